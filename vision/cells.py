"""A crossword's grid: its blocks, empty cells and letters."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from vision.blocks import Places, open_cells
from vision.boxes import Flags, find_boxes
from vision.cutouts import Cutouts
from vision.grid import HOLE, Grid, Letter
from vision.letters import Script
from vision.pattern import bounds, crossings, starts
from vision.picture import Picture
from vision.tiling import Tiling, find_tilings

if TYPE_CHECKING:
    from vision.reading import Reading

FEWEST_CELLS = 5


@dataclass(frozen=True)
class Cells(Grid):
    """A trimmed grid, with what tells a crossword from other things that are made of boxes."""

    numbering: float = 0.0  # how well the small print in the cells' corners matches where slots start, up to 1
    digits: float = 0.0  # the share of what is written in the cells that is digits

    @property
    def pattern(self) -> Flags:
        return np.array([[tile != HOLE for tile in row.split()] for row in self.rows])


class Layout:
    """Which places of a tiling are cells, before any letter is read."""

    def __init__(self, picture: Picture, tiling: Tiling, *, blocks_drawn: bool = True) -> None:
        self.tiling = tiling
        self.cutouts: Cutouts = tiling.cutouts(picture)
        self.places = Places(tiling, self.cutouts)
        self.cells, self.unsure = open_cells(self.places, blocks_drawn=blocks_drawn)

    @property
    def numbering(self) -> float:
        numbered, wanted = self.cutouts.numbered.reshape(self.cells.shape) & self.cells, starts(self.cells)
        return float((numbered & wanted).sum() / max((numbered | wanted).sum(), 1))

    def read(self, script: Script) -> Cells:
        written, digits = self.cutouts.read(self.cells.ravel(), script)
        letters = dict.fromkeys(self.tiling.lattice.cells, Letter(HOLE))
        letters.update(zip(map(tuple, np.argwhere(self.cells).tolist()), written, strict=True))
        for row, column in np.argwhere(self.unsure & bounds(self.cells)).tolist():
            letters[row, column] = letters[row, column]._replace(confidence=0.5, doubtful=True)
        grid = Grid(self.tiling.lattice, letters).trimmed()
        return Cells(grid.lattice, grid.letters, self.numbering, digits)


def find_cells(reading: Reading) -> Cells | None:
    """The largest grid of boxes in which slots cross."""
    ring, picture = reading.ring, reading.picture
    for tiling in find_tilings(find_boxes(picture, *ring.clear_band(picture)) if ring else find_boxes(picture))[:2]:
        layout = Layout(picture, tiling, blocks_drawn=ring is None)
        if layout.cells.sum() >= FEWEST_CELLS and crossings(layout.cells).any():
            return layout.read(reading.script)
    return None
