"""A board's geometry, for many paths at once."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.board import Board, Path
from solve_shot.solvers.strands.arrays import PAD, Flags, Ints, flags, padded


class Layout:
    """Cells are numbered in reading order, and a path is a padded row of those numbers."""

    def __init__(self, board: Board) -> None:
        self.cells = list(board.tiles)
        self.size = len(self.cells)
        self.number = {cell: number for number, cell in enumerate(self.cells)}
        rows, columns = np.array(self.cells).T
        self.touching: Flags = np.maximum(abs(rows - rows[:, None]), abs(columns - columns[:, None])) == 1
        sides = (rows == 0) + 2 * (rows == board.height - 1) + 4 * (columns == 0) + 8 * (columns == board.width - 1)
        self._sides = np.pad(sides, (0, 1)).astype(np.uint8)

        # For each diagonal step, the corner that it passes through and the cells on either side of it.
        corners: dict[tuple[int, int], int] = {}
        self._corner, self._left, self._right = np.full((3, self.size + 1, self.size + 1), PAD, np.int16)
        for (r, c), start in self.number.items():
            for s, d in board.neighbours[r, c]:
                if r != s and c != d and (r, d) in self.number and (s, c) in self.number:
                    step = start, self.number[s, d]
                    self._corner[step] = corners.setdefault((r + s, c + d), len(corners))
                    self._left[step], self._right[step] = self.number[r, d], self.number[s, c]
        self.corner_count = len(corners)

    def numbered(self, paths: Sequence[Path]) -> Ints:
        cells = np.fromiter(map(self.number.__getitem__, chain.from_iterable(paths)), np.intp)
        return padded(cells, np.fromiter(map(len, paths), np.intp))

    def path(self, numbers: Ints) -> Path:
        return tuple(self.cells[number] for number in numbers.tolist() if number != PAD)

    def sides(self, paths: Ints) -> NDArray[np.uint8]:
        """The sides that each path touches, as a bit for each."""
        return np.asarray(np.bitwise_or.reduce(self._sides[paths], axis=1))

    def corners(self, paths: Ints) -> Ints:
        """The corner that each step passes through; PAD for a step that nothing could cross."""
        return self._corner[paths[:, :-1], paths[:, 1:]].astype(np.intp)

    def open_corners(self, paths: Ints) -> Ints:
        """Only the corners where another path could cross, since this one uses neither cell beside them."""
        steps, rows = (paths[:, :-1], paths[:, 1:]), np.arange(len(paths))[:, None]
        used = flags(paths, self.size)
        return np.where(used[rows, self._left[steps]] | used[rows, self._right[steps]], PAD, self.corners(paths))


def opposite(sides: NDArray[np.uint8]) -> Flags:
    """Whether two opposite sides are among these."""
    return np.asarray((sides & 3 == 3) | (sides & 12 == 12))
