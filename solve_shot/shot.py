"""An image and what was made of it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from solve_shot.puzzle import Puzzle
from solve_shot.solvers.notice import Notice

if TYPE_CHECKING:
    from PIL.Image import Image

    from solve_shot.vision.scene import Figure, Grid, Row


@dataclass(frozen=True)
class Shot:
    """Pass it back to `solve` to solve again, with corrections, without reading the pixels again."""

    image: Image  # upright by its EXIF, in RGB, without metadata, and reduced if it was very large
    reduction: float = 1.0  # the original's pixels to one of these
    puzzle: Puzzle | None = None  # None if no board was found
    grid: Grid | None = None  # where the board's cells lie on `image`, with each one's confidence and runners-up
    figure: Figure | None = None
    slots: tuple[Row, ...] = ()  # those that lie on no lattice
    notices: tuple[Notice, ...] = ()
    keys: Row | None = None  # the tiles of a rack, or the keys of a keyboard
