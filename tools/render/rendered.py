"""A drawn screenshot and the truth about it."""

import io
from dataclasses import dataclass

import numpy as np
from PIL import Image

from solve_shot.puzzle import Puzzle
from solve_shot.shot import Shot
from solve_shot.vision.lattice import Lattice, Points
from solve_shot.vision.scene import Figure, Grid


@dataclass(frozen=True, eq=False)
class Rendered:
    image: Image.Image
    puzzle: Puzzle  # as a reader should find it, without outer rows and columns of holes
    lattice: Lattice | None  # None for a wheel with loose slots
    ring: Figure | None = None

    @property
    def corners(self) -> Points:
        """The centres of the corner cells, clockwise from the top left."""
        return self.lattice.corners if self.lattice else np.empty((0, 2))

    @property
    def shot(self) -> Shot:
        """What a faultless reader would make of the image."""
        grid = Grid.of(self.puzzle.board.rows, self.lattice) if self.lattice else None
        return Shot(self.image, puzzle=self.puzzle, grid=grid, figure=self.ring)

    def png(self) -> bytes:
        file = io.BytesIO()
        self.image.save(file, "PNG", compress_level=1)
        return file.getvalue()
