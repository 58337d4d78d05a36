"""A block of like tiles whose colours matter. It may be a single row, and few of its tiles may hold a letter."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from solve_shot.vision.box_grid.tiling import Tiling
from solve_shot.vision.colour import Colour, difference, usual_colour
from solve_shot.vision.grid import EMPTY, UNREAD, Grid, Letter
from solve_shot.vision.lattice import Cell, Lattice
from solve_shot.vision.picture import Picture
from solve_shot.vision.writing.letters import SURE_ALONE, Reader, Spot, see, settle

WIDTHS = range(4, 9)
MOST_ROWS = 14
TILE_SIDES = (0.7, 1.0)  # in cells
SAMPLE = 48  # the pixels across a tile as it is examined
ONE_COLOUR = 12  # a full board whose tiles differ by less has no colours that matter
INK = 26  # the least difference of a letter from its tile, in one channel


@dataclass(frozen=True, eq=False)
class ColouredTiles:
    grid: Grid  # every cell has a letter or EMPTY
    colours: Mapping[Cell, Colour]
    ground: Colour  # of the page around the tiles
    twins: int  # other such blocks in the picture
    cut_sides: frozenset[str]  # `top`, `bottom`, `left`, `right`: where the frame leaves no room to see another tile


class _Block(NamedTuple):
    lattice: Lattice
    size: NDArray[np.float64]  # a tile's width and height
    seen: int  # the number of tiles whose outlines were found


class _Face(NamedTuple):
    colour: Colour
    ink: tuple[float, float, float] | None  # the middle and the height of what is written on it


def find_coloured_tiles(picture: Picture, tilings: Sequence[Tiling], reader: Reader) -> ColouredTiles | None:
    """The largest block, but for rows of keys, which are longer."""
    blocks = [block for block in map(_block, tilings) if block]
    narrow = [block for block in blocks if block.lattice.width <= WIDTHS[-1] and block.lattice.height <= MOST_ROWS]
    best = max(narrow, key=_area, default=None)
    if not best or 4 * _area(best) < max(map(_area, blocks)):
        return None
    if (lattice := _with_faint_tiles(picture, best)).width not in WIDTHS:
        return None
    faces = {cell: _face(picture, lattice.centres(cell), best.size) for cell in lattice.cells}
    first = faces[0, 0]
    if (
        all(face.ink and difference(face.colour, first.colour) < ONE_COLOUR for face in faces.values())
        and lattice.height > 1
    ):
        return None
    return ColouredTiles(
        Grid(lattice, _letters(picture, lattice, faces, reader)),
        {cell: face.colour for cell, face in faces.items()},
        _ground(picture, lattice),
        twins=sum(_is_twin(block, best) for block in blocks),
        cut_sides=_cut_sides(picture, lattice),
    )


def _area(block: _Block) -> float:
    return float(block.seen * block.size.prod())


def _block(tiling: Tiling) -> _Block | None:
    """A button may lie in line with the tiles, but fills little of its row or column; a row of keys overshoots them."""
    columns = _full_lines(tiling.boxed.sum(axis=0))
    inside = tiling.boxed[:, columns].sum(axis=1)
    rows = _full_lines(inside * (tiling.boxed.sum(axis=1) - inside < 2))
    boxed = tiling.boxed[rows, columns]
    if boxed.mean() < 0.6 or boxed.shape[1] < WIDTHS[0] - 1:
        return None
    lattice = tiling.lattice.cropped(rows.start, columns.start, *boxed.shape)
    steps = np.linalg.norm(lattice.steps, axis=1)
    if len(boxed) == 1:  # one row says nothing of the step to the next
        steps[1] = steps[0]
    return _Block(lattice, np.clip(tiling.cover, *TILE_SIDES) * steps, int(boxed.sum()))


def _full_lines(counts: NDArray[np.int_]) -> slice:
    full = np.flatnonzero(counts >= 0.5 * counts.max()).tolist()
    return slice(full[0], full[-1] + 1)


def _is_twin(block: _Block, best: _Block) -> bool:
    apart = np.abs(block.lattice.corners.mean(axis=0) - best.lattice.corners.mean(axis=0)).max() > 3 * best.size[0]
    alike = block.lattice.width == best.lattice.width and abs(np.log(block.size[0] / best.size[0])) < 0.1
    return bool(apart and alike and block.lattice.height > 1)


def _with_faint_tiles(picture: Picture, block: _Block) -> Lattice:
    """Tiles may hardly differ from the page, so a next row or column counts if it has its letters."""
    lattice = block.lattice

    def is_lettered(cells: list[Cell]) -> bool:
        spots = []
        for centre in lattice.centres(cells):
            ink = _face(picture, centre, block.size).ink
            if not ink or np.abs(ink[:2] - centre).max() > 0.15 * block.size[1]:
                return False
            spots.append(Spot(*ink))
        seen = see(picture, spots)
        repeats = len(spots) > 1 and len(set(seen.chances.argmax(axis=1))) == 1  # as the edges of keys do
        return bool(seen.letter.mean() > 0.8 and not repeats)

    def row(number: int) -> list[Cell]:
        return [(number, column) for column in range(lattice.width)]

    while lattice.height < MOST_ROWS and is_lettered(row(-1)):
        lattice = lattice.cropped(-1, 0, lattice.height + 1, lattice.width)
    while lattice.height < MOST_ROWS and is_lettered(row(lattice.height)):
        lattice = lattice.cropped(0, 0, lattice.height + 1, lattice.width)
    while lattice.width <= WIDTHS[-1] and is_lettered([(0, -1)]):
        lattice = lattice.cropped(0, -1, lattice.height, lattice.width + 1)
    while lattice.width <= WIDTHS[-1] and is_lettered([(0, lattice.width)]):
        lattice = lattice.cropped(0, 0, lattice.height, lattice.width + 1)
    return lattice


def _face(picture: Picture, centre: NDArray[np.float64], size: NDArray[np.float64]) -> _Face:
    inner = np.maximum(0.86 * size, 1)
    patch = cv2.getRectSubPix(picture.rgb, inner.round().astype(int).tolist(), centre.tolist())
    patch = cv2.resize(patch, (SAMPLE, SAMPLE), interpolation=cv2.INTER_AREA)
    radii = np.hypot(*(np.indices((SAMPLE, SAMPLE)) - (SAMPLE - 1) / 2)) / (SAMPLE / 2)
    colour = usual_colour(patch[(radii > 0.6) & (radii < 0.98)])
    unlike = np.abs(patch.astype(int) - colour).max(axis=2)
    strongest = unlike[radii < 0.7].max()
    _, labels, stats, middles = cv2.connectedComponentsWithStats((unlike > strongest / 2).astype(np.uint8))
    central = [n for n in np.unique(labels[radii < 0.7]) if n and np.abs(middles[n] - SAMPLE / 2).max() < SAMPLE / 3]
    if strongest < INK or not central:
        return _Face(colour, None)
    start, end = stats[central, :2].min(axis=0), (stats[central, :2] + stats[central, 2:4]).max(axis=0)
    (x, y), height = centre + ((start + end) / 2 / SAMPLE - 0.5) * inner, (end - start)[1] / SAMPLE * inner[1]
    return _Face(colour, (float(x), float(y), float(height)) if height > 0.15 * size[1] else None)


def _letters(picture: Picture, lattice: Lattice, faces: dict[Cell, _Face], reader: Reader) -> dict[Cell, Letter]:
    letters = dict.fromkeys(lattice.cells, Letter(EMPTY))
    if inks := {cell: face.ink for cell, face in faces.items() if face.ink}:
        height = float(np.percentile([ink[2] for ink in inks.values()], 70))
        seen = see(picture, [Spot(x, y, height) for x, y, _ in inks.values()])
        unclear = seen.letter.mean() > 0.7 and seen.clarity.min() < SURE_ALONE
        read = settle(seen, reader, second_opinion=bool(unclear), lettered=0.99)
        unread = Letter(UNREAD, 0.0, doubtful=True)
        letters |= {cell: unread if letter.text == EMPTY else letter for cell, letter in zip(inks, read, strict=True)}
    return letters


def _ground(picture: Picture, lattice: Lattice) -> Colour:
    """Where four tiles meet, and at the block's corners, the page shows."""
    corners = lattice.centres([(r - 0.5, c - 0.5) for r in range(lattice.height + 1) for c in range(lattice.width + 1)])
    x, y = corners.round().astype(int).clip(0, (picture.width - 1, picture.height - 1)).T
    return usual_colour(picture.rgb[y, x])


def _cut_sides(picture: Picture, lattice: Lattice) -> frozenset[str]:
    (left, top), (right, bottom) = lattice.outline[[0, 2]]
    room = {"left": left, "top": top, "right": picture.width - right, "bottom": picture.height - bottom}
    return frozenset(side for side, pixels in room.items() if pixels < lattice.pitch)
