"""A board as it was read."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from solve_shot.vision.lattice import Cell, Lattice

HOLE = "."
EMPTY = "_"
UNREAD = "?"


class Letter(NamedTuple):
    """What one cell shows: a tile as in a text puzzle, in upper case."""

    text: str
    confidence: float = 1.0
    runners_up: tuple[str, ...] = ()
    doubtful: bool = False


@dataclass(frozen=True)
class Grid:
    lattice: Lattice
    letters: Mapping[Cell, Letter]  # a hole may be left out

    @property
    def rows(self) -> list[str]:
        hole, columns = Letter(HOLE), range(self.lattice.width)
        return [" ".join(self.letters.get((r, c), hole).text for c in columns) for r in range(self.lattice.height)]

    @property
    def doubtful(self) -> list[Cell]:
        return sorted(cell for cell, letter in self.letters.items() if letter.doubtful)

    def changed(self, letters: Mapping[Cell, Letter]) -> "Grid":
        return Grid(self.lattice, {**self.letters, **letters})

    def trimmed(self) -> "Grid":
        """The grid without its outer rows and columns of holes."""
        filled = [cell for cell, letter in self.letters.items() if letter.text != HOLE] or [(0, 0)]
        rows, columns = zip(*filled, strict=True)
        top, left = min(rows), min(columns)
        lattice = self.lattice.cropped(top, left, max(rows) - top + 1, max(columns) - left + 1)
        kept = ((r, c) for r, c in lattice.cells if (r + top, c + left) in self.letters)
        return Grid(lattice, {(r, c): self.letters[r + top, c + left] for r, c in kept})
