"""The ways to look at one image: stood upright, as it is, levelled, flattened, and closer."""

from collections.abc import Callable, Iterator

import cv2
import numpy as np
from numpy.typing import NDArray

from solve_shot.vision.bearing import slant_of
from solve_shot.vision.boards import snapped
from solve_shot.vision.curl import Bend, follow_curl
from solve_shot.vision.lattice import Lattice, Matrix, Points, project
from solve_shot.vision.letter_lattice import LetterLattice, seated_on
from solve_shot.vision.looking import LazyScene
from solve_shot.vision.picture import SEARCH_SIDE, Picture, Pixels
from solve_shot.vision.writing.glyphs import quarter_turns
from solve_shot.vision.writing.letters import Reader

FEWEST_SMALL = 8  # letters, in a board that only a closer look shows
LEVEL = 0.025  # a board whose edges slope by less than this is read as it lies
SMALL_CELLS = 20  # pixels, in the small copy, under which letters are missed
PAGE, LARGE = 3.2, 0.1  # in widths: a picture with more print than the finders can get through, and a large tile
NOISE = 45  # in grey levels from pixel to pixel; a page of fine print has half as much
CROWDED = 1500  # glyphs, past which a closer look costs too much
SURROUNDINGS = 3.2  # in a board's sides: so far off may lie its list, or another board of the same game
NEAR = (1.3, 1.9)  # the same, across and down, for a closer look: a list may lie at the foot of a phone's screen
LONGEST_VIEW = 3300  # pixels
MESH = 120  # points each way at which a bend is worked out


def views(picture: Picture, reader: Reader, stopped: Callable[[], bool] = bool) -> Iterator[LazyScene]:
    """Scenes to try in turn, until one shows a game. A screenshot needs only the first."""
    for scene in _views(LazyScene(picture, reader, stopped=stopped)):
        if quarters := next((board.quarters for board in scene.boards), 0):
            yield _levelled(_whole(scene, _turn(quarters * np.pi / 2)))
        yield scene


def _views(plain: LazyScene) -> Iterator[LazyScene]:
    picture = plain.picture
    if window := _window(plain):
        yield _levelled(window)
    if plain.full_board(16) and not quarter_turns(picture):  # small letters on their heads are mostly letters too
        yield _levelled(plain)
        return
    if righted := _righted(plain, slant_of(picture.grey)):
        yield from _with_levelled(righted)
    yield from _with_levelled(plain)
    if np.abs(np.diff(picture.small_grey[::4].astype(np.int16), n=2, prepend=0, append=0)).mean() > NOISE:
        return
    closer = LazyScene(Picture(picture.rgb, 2 * SEARCH_SIDE), plain.reader, stopped=plain.stopped)
    if (
        closer.picture.scale > 1.2 * picture.scale
        and len(plain.glyphs) < CROWDED
        and not window
        and _weight(closer) > FEWEST_SMALL
    ):
        yield _levelled(_window(closer) or closer)


def _window(scene: LazyScene) -> LazyScene | None:
    """A closer look at a board of small cells and what lies round it, as in a chat, a split screen or a whole page."""
    lettered = [found.lattice for found in scene.letter_lattices[:1] if found.is_firm(16)]
    lattices = lettered + [boxes.lattice for boxes in scene.box_lattices[:1] if len(boxes.centres) > 24]
    picture = scene.picture
    if lattices and lattices[0].pitch * min(picture.scale, SEARCH_SIDE / max(scene.size)) <= SMALL_CELLS:
        every = [found.lattice for found in scene.letter_lattices] + [found.lattice for found in scene.box_lattices]
        alike = [like for like in every if abs(like.pitch / lattices[0].pitch - 1) < 0.1]
        outline = np.vstack([each.outline for each in lattices + alike])  # the letters may be those of a grid's clues
        margin, side = np.multiply(NEAR, np.ptp(lattices[0].outline, axis=0).max()), 2 * SEARCH_SIDE
    elif picture.height > PAGE * picture.width and (game := _game_on_page(scene, lettered)) is not None:
        outline, margin, side = game, np.full(2, 1.6 * picture.width), int(1.8 * SEARCH_SIDE)
    else:
        return None
    left, top = (outline.min(axis=0) - margin).clip(0).astype(int)
    right, bottom = (outline.max(axis=0) + margin).astype(int)
    part = np.ascontiguousarray(picture.rgb[top:bottom, left:right])
    if part.size == picture.rgb.size and picture.scale >= 1:
        return None
    to_image = np.array([[1.0, 0, left], [0, 1, top], [0, 0, 1]])
    return LazyScene(
        Picture(part, side),
        scene.reader,
        to_image,
        stopped=scene.stopped,
        cropped=part.size < picture.rgb.size,
    )


def _game_on_page(scene: LazyScene, lettered: list[Lattice]) -> Points | None:
    """A board of many or large letters, or a ring, needs only a screenful round it. A crossword's clues may run on."""
    if boards := lettered + [f.lattice for f in scene.letter_lattices[:1] if f.lattice.pitch > LARGE * scene.size[0]]:
        return boards[0].outline
    return next((ring.centres for ring in scene.figures if ring.on_disc or ring.on_tiles), None)


def _letters(scene: LazyScene) -> LetterLattice | None:
    return next(iter(scene.letter_lattices), None)


def _weight(scene: LazyScene) -> float:
    return float(found.weights.sum()) if (found := _letters(scene)) else 0.0


def _with_levelled(scene: LazyScene) -> Iterator[LazyScene]:
    yield (levelled := _levelled(scene))
    if levelled is not scene:  # it may have been cropped round a few letters of a crossword
        yield scene


def _righted(scene: LazyScene, slant: Matrix | None) -> LazyScene | None:
    """All of the picture without this slant, and with its writing upright; None if it is so already."""
    level = scene if slant is None else _whole(scene, slant)
    if quarters := quarter_turns(level.picture):
        return _whole(level, _turn(quarters * np.pi / 2))
    return None if slant is None else level


def _turn(angle: float) -> Matrix:
    return np.array([[np.cos(angle), -np.sin(angle), 0], [np.sin(angle), np.cos(angle), 0], [0, 0, 1]])


def _whole(scene: LazyScene, to_picture: Matrix) -> LazyScene:
    """The view that this homography takes to the picture, moved and sized to hold all of it."""
    picture = scene.picture
    frame = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * (picture.width - 1, picture.height - 1)
    corners = project(np.linalg.inv(to_picture), frame)
    step = max(1.0, float(np.ptp(corners, axis=0).max()) / LONGEST_VIEW)
    (left, top), extent = corners.min(axis=0), np.ptp(corners, axis=0) / step + 1.5
    to_picture = to_picture @ np.array([[step, 0, left], [0, step, top], [0, 0, 1]])
    return _seen_through(scene, _warped(picture, to_picture, extent), to_picture, cropped=scene.cropped)


def _seen_through(scene: LazyScene, warped: Pixels, to_picture: Matrix, *, cropped: bool) -> LazyScene:
    """The board is searched for at no smaller a scale than before."""
    side = int(min(max(warped.shape) * scene.picture.scale, 2 * SEARCH_SIDE))
    to_image = to_picture if scene.to_image is None else scene.to_image @ to_picture
    picture = Picture(warped, max(side, SEARCH_SIDE))
    return LazyScene(picture, scene.reader, to_image, stopped=scene.stopped, cropped=cropped)


def marked_view(picture: Picture, reader: Reader, marked: Lattice, stopped: Callable[[], bool] = bool) -> LazyScene:
    """The scene of the board that the user marked, which snaps to the letters or the outlines there."""
    scene = LazyScene(picture, reader, stopped=stopped)
    found = [boxes.lattice for boxes in scene.box_lattices] + [letters.lattice for letters in scene.letter_lattices]
    through = (letters.lattice for letters in [seated_on(marked, scene.glyphs)] if letters and letters.is_firm(4))
    lattice = snapped(marked, [*found, *through]) or marked
    if not _is_level(lattice):
        scene = _squared(scene, lattice)
        lattice = lattice.moved(np.linalg.inv(np.asarray(scene.to_image)))
    return LazyScene(scene.picture, reader, scene.to_image, lattice, stopped)


def _is_level(lattice: Lattice) -> bool:
    edges = np.abs(np.diff(lattice.outline[[0, 1, 2, 3, 0]], axis=0))
    return bool(max((edges[::2, 1] / (edges[::2, 0] + 1)).max(), (edges[1::2, 0] / (edges[1::2, 1] + 1)).max()) < LEVEL)


def _levelled(scene: LazyScene) -> LazyScene:
    """The scene, or if its board is tilted, one of the picture warped to make it square."""
    if not (found := _letters(scene)) or found.members.size < 9:
        return scene
    if not (curl := follow_curl(found)) and _is_level(found.lattice):
        return scene
    if not scene.full_board(16):  # a few letters of a figure, or of a level board of boxes, may lie on a skewed lattice
        around = (boxes.lattice for boxes in scene.box_lattices if _is_level(boxes.lattice))
        if any(lattice.holds(found.seated.centres).mean() > 0.7 for lattice in around) or any(
            len(figure.cells) >= 6 and found.weights.sum() < len(figure.cells) + 2 for figure in scene.figures
        ):
            return scene
    if curl:
        flat = _squared(scene, *curl)
        if _weight(flat) > _weight(scene):
            return flat
    if found.jitter > 0.08 or _is_level(found.lattice):  # with such jitter, letters line up by chance
        return scene
    across, down = found.lattice.steps
    if abs(across[1]) < LEVEL * across[0] and abs(down[0]) > 0.08 * down[1] and min(found.members.shape) < 4:
        return scene  # level rows that are staggered are a keyboard's
    squared = _squared(scene, found.lattice)
    return squared if _weight(squared) > 0.8 * _weight(scene) else scene


def _squared(scene: LazyScene, lattice: Lattice, bend: Bend | None = None) -> LazyScene:
    """The picture warped so that this lattice is upright, with its surroundings."""
    picture, size = scene.picture, np.array([lattice.width, lattice.height])
    frame = np.array([(0, 0), (picture.width, 0), (picture.width, picture.height), (0, picture.height)])
    rim = np.linspace(frame, np.roll(frame, 1, axis=0), 8).reshape(-1, 2)
    places = lattice.places(rim + 1e-3)[:, ::-1]
    steps = np.linalg.norm(lattice.steps, axis=1)
    reach = SURROUNDINGS * (size * steps).max() / steps
    start, end = np.clip(places.min(axis=0), -reach, -1), np.clip(places.max(axis=0), size, size + reach)
    steps *= min(1.0, LONGEST_VIEW / float(((end - start) * steps).max()))
    x, y = -start * steps
    upright = Lattice.upright(x, y, steps[0], steps[1], lattice.height, lattice.width)
    to_image = lattice.matrix @ np.linalg.inv(upright.matrix)
    extent = (end - start) * steps
    warped = _flattened(picture, lattice, bend, upright, extent) if bend else _warped(picture, to_image, extent)
    return _seen_through(scene, warped, to_image, cropped=True)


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
