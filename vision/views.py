"""The ways to look at one image: as it is, levelled, flattened, closer, and turned."""

from collections.abc import Callable, Iterator

import cv2
import numpy as np
from numpy.typing import NDArray

from solve_shot.vision.decode import KEPT_SIDE
from solve_shot.vision.lattice import Lattice, Points, project
from solve_shot.vision.letter_grid.curl import Bend, follow_curl
from solve_shot.vision.picture import SEARCH_SIDE, Picture
from solve_shot.vision.survey import Survey
from solve_shot.vision.writing.glyphs import Glyphs
from solve_shot.vision.writing.letters import Reader

LEVEL = 0.025  # a board whose edges slope by less than this is read as it lies
SMALL_LETTERS = 9  # pixels, in the small copy, under which some are missed
LEGIBLE = 0.75
NOISE = 45  # in grey levels from pixel to pixel; a page of fine print has half as much
CROWDED = 1500  # glyphs, past which a closer look costs too much
PLAINLY_UPRIGHT = 60  # letters that are none when turned
MESH = 120  # points each way at which a bend is worked out


def views(picture: Picture, reader: Reader, stopped: Callable[[], bool] = bool) -> Iterator[Survey]:
    """Surveys to try in turn, until one shows a game. A screenshot needs only the first."""
    plain = Survey(picture, reader, stopped=stopped)
    closer = Survey(Picture(picture.rgb, 2 * SEARCH_SIDE), reader, stopped=stopped)
    can_zoom = closer.picture.scale > 1.2 * picture.scale
    if can_zoom and plain.found and np.median(plain.found.seated.heights) * picture.scale < SMALL_LETTERS:
        plain, can_zoom = closer, False
    yield (levelled := _levelled(plain))
    if plain.has_board_of(16):
        return
    if levelled is not plain:  # it may have been cropped round a few letters of a crossword
        yield plain
    if np.abs(np.diff(picture.small_grey[::4].astype(np.int16), n=2, prepend=0, append=0)).mean() > NOISE:
        return
    if lattice := _turned_lattice(plain):
        yield _squared(plain, lattice)
    elif can_zoom and len(plain.glyphs) < CROWDED and closer.found:
        yield _levelled(closer)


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
    # The board is searched for at no smaller a scale than before.
    side = int(min(max(warped.shape) * picture.scale, 2 * SEARCH_SIDE))
    return Survey(Picture(warped, max(side, SEARCH_SIDE)), survey.reader, to_image, stopped=survey.stopped)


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


def _turned_lattice(survey: Survey) -> Lattice | None:
    """The board, if turning the picture to one of the four ways that its rows may run shows one."""
    picture = survey.picture
    small, tilt, rivals = Picture(picture.small), _tilt(survey.glyphs), []
    frame = np.array([(0, 0), (small.width, 0), (small.width, small.height), (0, small.height)])
    quarters = np.pi / 2 * np.arange(4)
    if _upright_letters(survey.glyphs) > max(PLAINLY_UPRIGHT, len(survey.glyphs) / 7):
        quarters = quarters[:1]
    for angle in [*(tilt + quarters if abs(tilt) > 0.1 else ()), *quarters[1:]]:
        turn = np.array([[np.cos(angle), -np.sin(angle), 0], [np.sin(angle), np.cos(angle), 0], [0, 0, 1]])
        corners = project(turn.T, frame)
        turn[:2, 2] = turn[:2, :2] @ corners.min(axis=0)
        rgb = _warped(small, turn, np.ptp(corners, axis=0))
        trial = Survey(Picture(rgb, max(rgb.shape)), survey.reader, stopped=survey.stopped)
        if trial.found and trial.found.members.size >= 9 and trial.tiles and trial.tiles.legibility > LEGIBLE:
            to_image = np.diag([1 / picture.scale, 1 / picture.scale, 1]) @ turn
            rivals.append((_merit(trial), trial.tiles.lattice.moved(to_image)))
            if trial.tiles.legibility > 0.93 and trial.found.members.size >= 16:
                break
    upright = _merit(survey) * picture.scale**0.5
    return max((rival for rival in rivals if rival[0] > upright), key=lambda rival: rival[0], default=(0, None))[1]


def _upright_letters(glyphs: Glyphs) -> int:
    return int(
        ((glyphs.chances.max(axis=1) > 0.9) & (glyphs.letter > 0.9) & np.isin(glyphs.capitals, [*"AEFGKRTY"])).sum()
    )


def _merit(survey: Survey) -> float:
    return (
        survey.found.merit * float(survey.tiles.predictions.clarity.mean()) ** 2 if survey.found and survey.tiles else 0
    )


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
