"""The board's rows and then its columns, laid end to end, so that one search finds words in both directions.

square  a place in that strip. Each cell is two squares, which are twins, and a wall stands between the lines.
anchor  an empty square beside a tile, or the centre of an empty board. Every move covers one.
"""

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.board import Cell
from solve_shot.solvers.scrabble.puzzle import Scrabble

Squares = NDArray[np.intp]


class Lines:
    """Each array has an item for every square."""

    def __init__(self, puzzle: Scrabble) -> None:
        height, self.width = puzzle.board.height, puzzle.board.width
        wall = height * self.width  # a cell of its own, past the last
        across = np.full((height, self.width + 1), wall)
        across[:, :-1] = np.arange(wall).reshape(height, self.width)
        down = np.full((self.width, height + 1), wall)
        down[:, :-1] = across[:, :-1].T
        self.cells = np.concatenate([[wall], across.ravel(), down.ravel()])
        self.first_down = 1 + across.size
        self.squares = np.arange(len(self.cells))
        is_wall = self.cells == wall
        twin_sums = np.bincount(self.cells, self.squares).astype(np.intp)
        self.twin = np.where(is_wall, 0, twin_sums[self.cells] - self.squares)

        bits = {letter: 1 << place for place, letter in enumerate(puzzle.alphabet)}
        letters, bonuses = puzzle.letters, puzzle.premiums
        self.filled = self._spread(dict.fromkeys(letters, 1)).astype(bool)
        self.empty = ~self.filled & ~is_wall
        # As bits, the letters that a word may have there. None runs through a wall, or a tile that was not read.
        self.letters = self._spread({cell: bits.get(tile, 0) for cell, tile in letters.items()}).astype(np.uint32)
        self.letters[self.empty] = sum(bits.values())
        self.letter_factor = self._spread({cell: int(b[0]) for cell, b in bonuses.items() if b[1] == "L"}, 1)
        self.word_factor = self._spread({cell: int(b[0]) for cell, b in bonuses.items() if b[1] == "W"}, 1)
        points = {cell: puzzle.values.get(tile, 0) for cell, tile in letters.items() if cell not in puzzle.board.blanks}
        self.points_before = np.concatenate([[0], np.cumsum(self._spread(points))])

        # Where the word starts and ends that a tile on this square would make with the tiles beside it.
        gaps = np.flatnonzero(~self.filled)
        self.run_start = gaps[np.searchsorted(gaps, self.squares) - 1] + 1
        self.run_end = gaps[np.searchsorted(gaps, self.squares, "right").clip(max=len(gaps) - 1)]
        self.joins = self.empty & (self.run_end - self.run_start > 1)
        self.anchor = self.joins | self.joins[self.twin] if letters else self._spread({puzzle.centre: 1}) > 0

    def _spread(self, numbers: dict[Cell, int], default: int = 0) -> NDArray[np.intp]:
        by_cell = np.full(self.cells[0] + 1, default)
        by_cell[[r * self.width + c for r, c in numbers]] = list(numbers.values())
        return np.asarray(by_cell[self.cells])

    def cell(self, square: int) -> Cell:
        return divmod(int(self.cells[square]), self.width)

    def points(self, start: Squares, end: Squares) -> NDArray[np.intp]:
        """Of the tiles that already lie on these stretches."""
        return np.asarray(self.points_before[end] - self.points_before[start])
