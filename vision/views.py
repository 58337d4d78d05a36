"""The ways to look at one image: stood upright, as it is, levelled, flattened, and closer."""

from collections.abc import Callable, Iterator

import cv2
import numpy as np
from numpy.typing import NDArray

from solve_shot.vision.bearing import slant_of
from solve_shot.vision.decode import KEPT_SIDE
from solve_shot.vision.lattice import Lattice, Matrix, Points, project
from solve_shot.vision.letter_grid.curl import Bend, follow_curl
from solve_shot.vision.picture import SEARCH_SIDE, Picture, Pixels
from solve_shot.vision.survey import Survey
from solve_shot.vision.writing.glyphs import Glyphs, quarter_turns
from solve_shot.vision.writing.letters import Reader

FEWEST_SMALL = 8  # letters, in a board that only a closer look shows
LEVEL = 0.025  # a board whose edges slope by less than this is read as it lies
SMALL_LETTERS = 9  # pixels, in the small copy, under which some are missed
NOISE = 45  # in grey levels from pixel to pixel; a page of fine print has half as much
CROWDED = 1500  # glyphs, past which a closer look costs too much
MESH = 120  # points each way at which a bend is worked out


def views(picture: Picture, reader: Reader, stopped: Callable[[], bool] = bool) -> Iterator[Survey]:
    """Surveys to try in turn, until one shows a game. A screenshot needs only the first."""
    plain = Survey(picture, reader, stopped=stopped)
    closer = Survey(Picture(picture.rgb, 2 * SEARCH_SIDE), reader, stopped=stopped)
    can_zoom = closer.picture.scale > 1.2 * picture.scale
    if can_zoom and plain.found and np.median(plain.found.seated.heights) * picture.scale < SMALL_LETTERS:
        plain, can_zoom = closer, False
    if plain.has_board_of(16):
        yield _levelled(plain)
        return
    if righted := _righted(plain, slant_of(picture.grey)):
        yield from _with_levelled(righted)
    yield from _with_levelled(plain)
    if np.abs(np.diff(picture.small_grey[::4].astype(np.int16), n=2, prepend=0, append=0)).mean() > NOISE:
        return
    if not righted and abs(tilt := _tilt(plain.glyphs)) > 0.1 and (turned := _righted(plain, _turn(tilt))):
        yield _levelled(turned)
    elif can_zoom and len(plain.glyphs) < CROWDED and closer.found and closer.found.weights.sum() > FEWEST_SMALL:
        yield _levelled(closer)


def _with_levelled(survey: Survey) -> Iterator[Survey]:
    yield (levelled := _levelled(survey))
    if levelled is not survey:  # it may have been cropped round a few letters of a crossword
        yield survey


def _righted(survey: Survey, slant: Matrix | None) -> Survey | None:
    """All of the picture without this slant, and with its writing upright; None if it is so already."""
    level = survey if slant is None else _whole(survey, slant)
    if quarters := quarter_turns(level.picture):
        return _whole(level, _turn(quarters * np.pi / 2))
    return None if slant is None else level


def _turn(angle: float) -> Matrix:
    return np.array([[np.cos(angle), -np.sin(angle), 0], [np.sin(angle), np.cos(angle), 0], [0, 0, 1]])


def _whole(survey: Survey, to_picture: Matrix) -> Survey:
    """The view that this homography takes to the picture, moved and sized to hold all of it."""
    picture = survey.picture
    frame = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * (picture.width - 1, picture.height - 1)
    corners = project(np.linalg.inv(to_picture), frame)
    step = max(1.0, float(np.ptp(corners, axis=0).max()) / KEPT_SIDE)
    (left, top), extent = corners.min(axis=0), np.ptp(corners, axis=0) / step + 1.5
    to_picture = to_picture @ np.array([[step, 0, left], [0, step, top], [0, 0, 1]])
    return _seen_through(survey, _warped(picture, to_picture, extent), to_picture, cropped=False)


def _seen_through(survey: Survey, warped: Pixels, to_picture: Matrix, *, cropped: bool) -> Survey:
    """The board is searched for at no smaller a scale than before."""
    side = int(min(max(warped.shape) * survey.picture.scale, 2 * SEARCH_SIDE))
    to_image = to_picture if survey.to_image is None else survey.to_image @ to_picture
    picture = Picture(warped, max(side, SEARCH_SIDE))
    return Survey(picture, survey.reader, to_image, stopped=survey.stopped, cropped=cropped)


def marked_view(picture: Picture, reader: Reader, lattice: Lattice) -> Survey:
    """The survey of the board that the user marked."""
    survey = _squared(Survey(picture, reader), lattice)
    to_image = np.asarray(survey.to_image)
    return Survey(survey.picture, reader, to_image, lattice.moved(np.linalg.inv(to_image)))


def _levelled(survey: Survey) -> Survey:
    """The survey, or if its board is tilted, one of the picture warped to make it square."""
    if not (found := survey.found) or found.members.size < 9 or survey.hexagon or survey.square:
        return survey
    if curl := follow_curl(found):
        flat = _squared(survey, *curl)
        if flat.found and flat.found.weights.sum() > found.weights.sum():
            return flat
    if found.jitter > 0.08:  # letters that line up by chance, as in a list of clues
        return survey
    across, down = found.lattice.steps
    if abs(across[1]) < LEVEL * across[0] and abs(down[0]) > 0.08 * down[1] and min(found.members.shape) < 4:
        return survey  # level rows that are staggered are a keyboard's
    edges = np.abs(np.diff(found.lattice.outline[[0, 1, 2, 3, 0]], axis=0))
    if max((edges[::2, 1] / (edges[::2, 0] + 1)).max(), (edges[1::2, 0] / (edges[1::2, 1] + 1)).max()) < LEVEL:
        return survey
    squared = _squared(survey, found.lattice)
    return squared if squared.found and squared.found.weights.sum() > 0.8 * found.weights.sum() else survey


def _squared(survey: Survey, lattice: Lattice, bend: Bend | None = None) -> Survey:
    """The picture warped so that this lattice is upright, with as much of its surroundings as might hold a list."""
    picture, size = survey.picture, np.array([lattice.width, lattice.height])
    frame = np.array([(0, 0), (picture.width, 0), (picture.width, picture.height), (0, picture.height)])
    rim = np.linspace(frame, np.roll(frame, 1, axis=0), 8).reshape(-1, 2)
    places = lattice.places(rim + 1e-3)[:, ::-1]
    start = np.clip(places.min(axis=0), -1.2 * size.max(), -1)
    end = np.clip(places.max(axis=0), size, size + 1.2 * size.max())
    steps = np.linalg.norm(lattice.steps, axis=1)
    steps *= min(1.0, KEPT_SIDE / float(((end - start) * steps).max()))
    x, y = -start * steps
    upright = Lattice.upright(x, y, steps[0], steps[1], lattice.height, lattice.width)
    to_image = lattice.matrix @ np.linalg.inv(upright.matrix)
    extent = (end - start) * steps
    warped = _flattened(picture, lattice, bend, upright, extent) if bend else _warped(picture, to_image, extent)
    return _seen_through(survey, warped, to_image, cropped=True)


def _warped(picture: Picture, to_image: NDArray[np.float64], size: NDArray[np.float64]) -> NDArray[np.uint8]:
    ground = np.median(picture.rgb[::16, ::16], axis=(0, 1)).tolist()
    flags, (width, height) = cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR, np.maximum(size, 1).astype(int).tolist()
    return np.asarray(cv2.warpPerspective(picture.rgb, to_image, (width, height), flags=flags, borderValue=ground))


def _flattened(picture: Picture, lattice: Lattice, bend: Bend, upright: Lattice, size: Points) -> NDArray[np.uint8]:
    """The picture warped so that the bent lattice becomes the upright one."""
    coarse = (np.stack(np.meshgrid(*2 * [np.arange(MESH)]), axis=-1) + 0.5) / MESH * size - 0.5
    sources = lattice.centres(bend(upright.places(coarse))).astype(np.float32)
    width, height = np.maximum(size, 1).astype(int).tolist()
    x, y = (cv2.resize(sources[..., axis], (width, height)) for axis in (0, 1))
    return np.asarray(cv2.remap(picture.rgb, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE))


def _tilt(glyphs: Glyphs) -> float:
    """The angle, within 45 degrees, along which like-sized glyphs follow each other."""
    glyphs = glyphs[np.argsort(-glyphs.letter)[:600]]
    if len(glyphs) < 5:
        return 0.0
    points, sizes = glyphs.centres @ (1, 1j), glyphs.boxes[:, 2:].max(axis=1)
    offsets = points - points[:, None]
    alike = (np.abs(np.log(sizes / sizes[:, None])) < 0.35) & (np.abs(offsets) > 0.6 * sizes)
    nearest = offsets[np.arange(len(points)), np.where(alike, np.abs(offsets), np.inf).argmin(axis=1)]
    turns = np.exp(4j * np.angle(nearest)) * sizes * alike.any(axis=1)
    rough = turns.sum()
    return float(np.angle(turns[(turns * rough.conjugate()).real > 0.7 * np.abs(turns * rough)].sum()) / 4)
