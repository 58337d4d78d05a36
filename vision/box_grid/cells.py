"""A crossword's grid: its blocks, empty cells and letters."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from solve_shot.vision.box_grid.blocks import Places, open_cells
from solve_shot.vision.box_grid.boxes import ROUND, Boxes, Flags
from solve_shot.vision.box_grid.cutouts import FAINTEST_LETTER, Cutouts
from solve_shot.vision.box_grid.pattern import (
    bounds,
    cohesion,
    crossings,
    is_criss_cross,
    is_stacked,
    starts,
    two_letter_slots,
)
from solve_shot.vision.box_grid.tiling import Tiling, find_tilings
from solve_shot.vision.grid import HOLE, Grid, Letter
from solve_shot.vision.picture import Picture
from solve_shot.vision.writing.letters import Reader

if TYPE_CHECKING:
    from solve_shot.vision.ring import Ring

FEWEST_CELLS = 5
MOST_TILES_ACROSS = 10
NUMBERED = 0.6  # how well the corners' print must match the starts of slots


@dataclass(frozen=True)
class Cells(Grid):
    """A trimmed grid, with what tells a crossword from other things that are made of boxes."""

    numbering: float = 0.0  # how well the small print in the cells' corners matches where slots start, up to 1
    digits: float = 0.0  # the share of what is written in the cells that is digits
    colours: int = 1  # how many colours are each found in several empty cells


def find_cells(picture: Picture, boxes: Boxes, ring: Ring | None, reader: Reader) -> Cells | None:
    """The largest grid of boxes in which slots cross."""
    tilings = find_tilings(boxes.between(*ring.clear_band(picture)) if ring else boxes)
    for tiling in [tiling for tiling in tilings if min(tiling.boxed.shape) > 3][:2]:
        cutouts = tiling.cutouts(picture)
        places = Places(tiling, cutouts, printed=ring is None)
        cells, unsure = open_cells(places, blocks_drawn=ring is None)
        if cells.sum() >= FEWEST_CELLS and crossings(cells).any() and (ring is None or _suits(ring, tiling, cells)):
            grid = _read(tiling, cutouts, cells, unsure, reader)
            if ring is None and _may_be_turned(grid, cutouts, cells):
                grid = _upright(tiling, cutouts, cells, reader) or grid
            shades = np.bincount(places.shades[cells & places.framed & ~places.marked])
            return replace(grid, colours=int((shades >= 3).sum()))
    return None


def _may_be_turned(grid: Cells, cutouts: Cutouts, cells: Flags) -> bool:
    """Whether there are numbers that start no slots, or letters that are hard to read."""
    if grid.numbering > NUMBERED:
        return False
    illegible = len(grid.doubtful) > max(cutouts.lettered[cells.ravel()].sum() / 5, 1)
    numbers = (cutouts.corners_inked[cells.ravel()] == 1).sum()
    return bool(numbers > starts(cells).sum() / 2 or (illegible and not cells[bounds(cells)].all()))


def _upright(tiling: Tiling, cutouts: Cutouts, cells: Flags, reader: Reader) -> Cells | None:
    """The grid read another way up, if its numbers and letters are much the better for it."""
    ways = [(tiling, cutouts, cells)]
    for _ in range(3):
        tiling, cells = tiling.turned(), np.rot90(cells)
        ways.append((tiling, tiling.cutouts(cutouts.picture), cells))
    merits = [_numbering(cut, flags) ** 2 + cut.clarity(flags.ravel()) for _, cut, flags in ways]
    if max(merits) < max(merits[0] + 0.12, 0.5):
        return None
    tiling, cutouts, _ = ways[int(np.argmax(merits))]
    return _read(tiling, cutouts, *open_cells(Places(tiling, cutouts, printed=True)), reader)


def _suits(ring: Ring, tiling: Tiling, cells: Flags) -> bool:
    """A wheel's crossword is large and hangs together. Loose slots may lie on a lattice too, but apart or stacked."""
    pitch, longer_step = np.sort(np.linalg.norm(tiling.lattice.steps, axis=1))
    foreshortened = longer_step < 1.3 * pitch and np.ptp(tiling.cover) < 0.04  # then the gutters are still alike
    if (longer_step > 1.08 * pitch and not foreshortened) or np.ptp(np.argwhere(cells), axis=0).min() < 2:
        return False
    large = max(cells.shape) * pitch > np.ptp(ring.centres, axis=0).max()
    thin = is_criss_cross(cells) and two_letter_slots(cells) < cells.sum() / 8
    return bool(large and thin and cohesion(cells) > 0.5 and tiling.boxed[cells].mean() > 0.4)


def find_tiles(picture: Picture, boxes: Boxes, reader: Reader) -> Cells | None:
    """Large lettered tiles that stand in stacks, however few of them are left."""
    least = min(picture.width, picture.height) / MOST_TILES_ACROSS / 2.2
    tilings = find_tilings(boxes[(boxes.sides > least) & (boxes.fills > ROUND)], jump=6)
    for tiling in sorted(tilings, key=lambda tiling: -tiling.weight * tiling.lattice.pitch)[:2]:
        cutouts = tiling.cutouts(picture)
        places = Places(tiling, cutouts)
        inked = cutouts.peaks.reshape(tiling.boxed.shape) > FAINTEST_LETTER
        tiles = inked & places.boxed
        tiles |= places.lettered & ((places.sides == 4) | places.like(tiles))
        bands = np.cumsum(~tiles.any(axis=1))  # buttons as large as tiles may lie on the lattice, past an empty row
        board = (bands == np.bincount(bands, tiles.sum(axis=1)).argmax())[:, None]
        tiles &= board
        if tiles.sum() >= max(3, 0.8 * (places.boxed & board).sum(), places.boxed.sum() / 2) and is_stacked(tiles):
            return _read(tiling, cutouts, tiles, np.zeros_like(tiles), reader)
    return None


def _read(tiling: Tiling, cutouts: Cutouts, cells: Flags, unsure: Flags, reader: Reader) -> Cells:
    numbering = _numbering(cutouts, cells)
    # The second reader is slow, and a plain board that is full of letters is read as a lattice of letters too.
    is_full = cutouts.lettered[cells.ravel()].all() and cells[bounds(cells)].all() and numbering < NUMBERED
    written, digits = cutouts.read(cells.ravel(), reader, second_opinion=not is_full)
    letters = dict.fromkeys(tiling.lattice.cells, Letter(HOLE))
    letters.update(zip(((r, c) for r, c in np.argwhere(cells).tolist()), written, strict=True))
    for row, column in np.argwhere(unsure).tolist():
        letters[row, column] = letters[row, column]._replace(confidence=0.5, doubtful=True)
    grid = Grid(tiling.lattice, letters).trimmed()
    return Cells(grid.lattice, grid.letters, numbering, digits)


def _numbering(cutouts: Cutouts, cells: Flags) -> float:
    """A circled cell tells nothing, as its circle hides any number."""
    telling = cells.ravel() & (cutouts.corners_inked < 4)
    numbered, wanted = cutouts.numbered & telling, starts(cells).ravel() & telling
    return float((numbered & wanted).sum() / max((numbered | wanted).sum(), 3))
