"""A crossword's grid: its blocks, empty cells and letters."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from vision.blocks import Places, open_cells
from vision.boxes import ROUND, Flags, find_boxes
from vision.cutouts import FAINTEST_LETTER, Cutouts
from vision.grid import HOLE, Grid, Letter
from vision.letters import Script
from vision.pattern import cohesion, crossings, is_criss_cross, is_stacked, starts, two_letter_slots
from vision.tiling import Tiling, find_tilings

if TYPE_CHECKING:
    from vision.reading import Reading
    from vision.ring import Ring

FEWEST_CELLS = 5
MOST_TILES_ACROSS = 10


@dataclass(frozen=True)
class Cells(Grid):
    """A trimmed grid, with what tells a crossword from other things that are made of boxes."""

    numbering: float = 0.0  # how well the small print in the cells' corners matches where slots start, up to 1
    digits: float = 0.0  # the share of what is written in the cells that is digits


def find_cells(reading: Reading) -> Cells | None:
    """The largest grid of boxes in which slots cross."""
    ring, picture = reading.ring, reading.picture
    tilings = find_tilings(find_boxes(picture, *ring.clear_band(picture)) if ring else find_boxes(picture))
    for tiling in [tiling for tiling in tilings if min(tiling.boxed.shape) > 3][:2]:
        cutouts = tiling.cutouts(picture)
        cells, unsure = open_cells(Places(tiling, cutouts, printed=ring is None), blocks_drawn=ring is None)
        if cells.sum() >= FEWEST_CELLS and crossings(cells).any() and (ring is None or _suits(ring, tiling, cells)):
            return _read(tiling, cutouts, cells, unsure, reading.script)
    return None


def _suits(ring: Ring, tiling: Tiling, cells: Flags) -> bool:
    """A wheel's crossword is large and hangs together. Loose slots may lie on a lattice too, but apart or stacked."""
    pitch, longer_step = np.sort(np.linalg.norm(tiling.lattice.steps, axis=1))
    if longer_step > 1.08 * pitch or np.ptp(np.argwhere(cells), axis=0).min() < 2:
        return False
    large = max(cells.shape) * pitch > np.ptp(ring.centres, axis=0).max()
    thin = is_criss_cross(cells) and two_letter_slots(cells) < cells.sum() / 8
    return bool(large and thin and cohesion(cells) > 0.5 and tiling.boxed[cells].mean() > 0.4)


def find_tiles(reading: Reading) -> Cells | None:
    """Large lettered tiles that stand in stacks, however few of them are left."""
    picture = reading.picture
    boxes, least = find_boxes(picture), min(picture.width, picture.height) / MOST_TILES_ACROSS / 2.2
    tilings = find_tilings(boxes[(boxes.sides > least) & (boxes.fills > ROUND)], jump=6)
    for tiling in sorted(tilings, key=lambda tiling: -tiling.weight * tiling.lattice.pitch)[:2]:
        cutouts = tiling.cutouts(picture)
        places = Places(tiling, cutouts)
        inked = cutouts.peaks.reshape(tiling.boxed.shape) > FAINTEST_LETTER
        tiles = inked & places.boxed
        tiles |= places.lettered & ((places.sides == 4) | places.like(tiles))
        if tiles.sum() >= max(3, 0.8 * places.boxed.sum()) and is_stacked(tiles):
            return _read(tiling, cutouts, tiles, np.zeros_like(tiles), reading.script)
    return None


def _read(tiling: Tiling, cutouts: Cutouts, cells: Flags, unsure: Flags, script: Script) -> Cells:
    written, digits = cutouts.read(cells.ravel(), script)
    letters = dict.fromkeys(tiling.lattice.cells, Letter(HOLE))
    letters.update(zip(((r, c) for r, c in np.argwhere(cells).tolist()), written, strict=True))
    for row, column in np.argwhere(unsure).tolist():
        letters[row, column] = letters[row, column]._replace(confidence=0.5, doubtful=True)
    numbered, wanted = cutouts.numbered.reshape(cells.shape) & cells, starts(cells)
    grid = Grid(tiling.lattice, letters).trimmed()
    return Cells(
        grid.lattice, grid.letters, float((numbered & wanted).sum() / max((numbered | wanted).sum(), 1)), digits
    )
