"""A block of like tiles whose colours matter. It may be a single row, and few of its tiles may hold a letter."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from solve_shot.vision.box_grid.boxes import LIKE_SIZE, Boxes
from solve_shot.vision.colour import Colour, difference, usual_colour
from solve_shot.vision.grid import EMPTY, UNREAD, Grid, Letter
from solve_shot.vision.lattice import Cell, Lattice
from solve_shot.vision.picture import Picture
from solve_shot.vision.writing.letters import SURE_ALONE, Reader, Spot, see, settle

WIDTHS = range(4, 9)
MOST_ROWS = 14
MOST_BOXES = 400  # of one size
FAMILIES = 5
PITCHES = (0.93, 1.6)  # in tiles
IN_LINE = 0.14  # how far a tile may be from its place, in tiles
SAMPLE = 48  # the pixels across a tile as it is examined
ONE_COLOUR = 12  # a full board whose tiles differ by less has no colours that matter
INK = 45  # the least difference of a letter from its tile, in one channel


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


def find_coloured_tiles(picture: Picture, boxes: Boxes, reader: Reader) -> ColouredTiles | None:
    boxes = boxes[~boxes.flat & (boxes.sides > min(picture.width, picture.height) / 45)]
    blocks = [block for family in _families(boxes) for block in _blocks(family)]
    best = max(blocks, key=lambda block: block.seen * block.size.prod(), default=None)
    if not best or best.lattice.width not in WIDTHS or best.lattice.height > MOST_ROWS:
        return None
    lattice = _with_faint_rows(picture, best)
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


def _families(boxes: Boxes) -> Iterator[Boxes]:
    """Boxes of one width and one height. Keys may be as wide as tiles, but are taller."""
    for family in boxes.families(FAMILIES):
        while WIDTHS[0] <= len(family) <= MOST_BOXES:
            heights = np.log(family.sizes[:, 1])
            alike = np.abs(heights - heights[:, None]) < np.log(LIKE_SIZE)
            usual = alike[alike.sum(axis=1).argmax()]
            yield family[usual]
            family = family[~usual]


def _blocks(boxes: Boxes) -> Iterator[_Block]:
    """Each set of tiles that adjoin in rows and columns, across a missed one if need be."""
    size = np.median(boxes.sizes, axis=0)
    offsets = (boxes.centres - boxes.centres[:, None]) / size
    pitch = np.zeros(2)
    for axis in (0, 1):
        gaps = offsets[..., axis][np.abs(offsets[..., 1 - axis]) < IN_LINE]
        gaps = gaps[(gaps > PITCHES[0]) & (gaps < PITCHES[1])]
        if not len(gaps) and axis == 0:
            return
        pitch[axis] = np.median(gaps) if len(gaps) else pitch[0]
    steps = np.rint(offsets / pitch)
    adjoin = (np.abs(offsets - steps * pitch) < IN_LINE).all(axis=2) & (np.abs(steps).sum(axis=2) <= 2)
    free = np.ones(len(boxes), bool)
    while free.any():
        members = np.arange(len(boxes)) == free.argmax()
        while ((grown := adjoin[members].any(axis=0)) != members).any():
            members = grown
        free &= ~members
        if members.sum() >= WIDTHS[0] and (block := _fitted(boxes.centres[members], pitch * size, size)):
            yield block


def _fitted(centres: NDArray[np.float64], pitch: NDArray[np.float64], size: NDArray[np.float64]) -> _Block | None:
    places = np.rint((centres - centres.min(axis=0)) / pitch).astype(int)
    # A button may lie in line with the tiles, but fills little of its row or column; a row of keys overshoots them.
    in_columns = _in_full_lines(places[:, 0])
    kept = in_columns & (np.bincount(places[:, 1], ~in_columns)[places[:, 1]] < 2)
    if not kept.any():
        return None
    kept[kept] = _in_full_lines(places[kept, 1])
    centres, places = centres[kept], places[kept]
    places -= places.min(axis=0)
    width, height = (places.max(axis=0) + 1).tolist()
    if len(places) < 0.6 * width * height:
        return None
    (step_x, x), (step_y, y) = (
        np.polyfit(places[:, axis], centres[:, axis], 1) if places[:, axis].any() else (pitch[axis], centres[0, axis])
        for axis in (0, 1)
    )
    return _Block(Lattice.upright(x, y, step_x, step_y, height, width), size, len(places))


def _in_full_lines(places: NDArray[np.int_]) -> NDArray[np.bool_]:
    counts = np.bincount(places)
    full = np.flatnonzero(counts >= 0.5 * counts.max())
    return np.asarray((places >= full[0]) & (places <= full[-1]))


def _is_twin(block: _Block, best: _Block) -> bool:
    apart = np.abs(block.lattice.corners.mean(axis=0) - best.lattice.corners.mean(axis=0)).max() > 3 * best.size[0]
    alike = block.lattice.width == best.lattice.width and abs(np.log(block.size[0] / best.size[0])) < 0.1
    return bool(apart and alike and block.lattice.height > 1)


def _with_faint_rows(picture: Picture, block: _Block) -> Lattice:
    """Tiles may hardly differ from the page, so a next row counts if it has a letter in every place."""
    lattice = block.lattice

    def is_lettered(row: int) -> bool:
        centres = lattice.centres([(row, column) for column in range(lattice.width)])
        inks = [ink for centre in centres if (ink := _face(picture, centre, block.size).ink)]
        if len(inks) < lattice.width or np.abs(np.array(inks)[:, :2] - centres).max() > 0.15 * block.size[1]:
            return False
        return bool(see(picture, [Spot(*ink) for ink in inks]).letter.mean() > 0.8)

    while lattice.height < MOST_ROWS and is_lettered(-1):
        lattice = lattice.cropped(-1, 0, lattice.height + 1, lattice.width)
    while lattice.height < MOST_ROWS and is_lettered(lattice.height):
        lattice = lattice.cropped(0, 0, lattice.height + 1, lattice.width)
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
