"""Some boards' strips end to end, and what a word on each stretch of them would score.

run   tiles that lie side by side
span  the squares of one word: some empty ones, and the runs among and beside them
"""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.board import Cell, Path
from solve_shot.solvers.scrabble.kit import VACANT, Boards, Numbers, Pieces
from solve_shot.solvers.scrabble.rules import RACK_SIZE


class Lines:
    """`codes`, `filled`, `empty` and `rank` are by square. The rest are by empty square, in their order."""

    def __init__(self, kit: Pieces, boards: Boards) -> None:
        self.kit, self.codes = kit, boards.ravel()
        self.filled, self.empty = self.codes < VACANT, self.codes == VACANT
        self.rank = self.empty.cumsum() - self.empty  # how many empty squares come before it
        gaps = np.flatnonzero(~self.filled)
        among_gaps = np.flatnonzero(self.empty[gaps])
        self.square = gaps[among_gaps]
        self.board = self.square // kit.size
        self.place = self.square - self.board * kit.size  # in its own strip
        self.twin = self.rank[self.square - self.place + kit.twin[self.place]]
        # Where the word starts and ends that a tile here would make with the tiles beside it.
        self.run_start, self.run_end = gaps[among_gaps - 1] + 1, gaps[among_gaps + 1]
        self.joins = self.run_end - self.run_start > 1
        self.crosses = self.joins[self.twin]  # a tile here makes a word in the other direction
        self.is_opening = np.asarray(~self.filled.reshape(boards.shape).any(axis=1))  # by board

    @cached_property
    def _points_before(self) -> Numbers:
        return self.kit.points.take(self.codes).cumsum()

    def points(self, start: Numbers, end: Numbers) -> Numbers:
        """Of the tiles that already lie on these stretches."""
        return np.asarray(self._points_before[end - 1] - self._points_before[start - 1])

    @cached_property
    def letter_factor(self) -> Numbers:
        return np.asarray(self.kit.letter_factor[self.place])

    @cached_property
    def cross_factor(self) -> Numbers:
        """By how much the word in the other direction counts, if there is one."""
        return np.asarray(self.kit.word_factor[self.place] * self.crosses)


class Spans:
    """Each has `count` empty squares, from the `first` by rank. A move scores `fixed`, plus its weighted tiles."""

    def __init__(self, lines: Lines, first: Numbers, count: Numbers) -> None:
        self.lines, self.first, self.count, self.beyond = lines, first, count, first + count
        self.start, self.end = lines.run_start[first], lines.run_end[self.beyond - 1]
        self.word_factor = np.exp(self.total(np.log(lines.kit.word_factor)[lines.place])).round().astype(np.intp)
        self.fixed = (
            self.word_factor * lines.points(self.start, self.end)
            + self.total(lines.cross_factor * lines.points(lines.run_start, lines.run_end)[lines.twin])
            + lines.kit.rules.bingo * (count >= RACK_SIZE)
        )

    def weights(self, squares: Numbers) -> Numbers:
        """Of tiles on these empty squares, which have a row for each span."""
        lines = self.lines
        return np.asarray(lines.letter_factor[squares] * (self.word_factor[:, None] + lines.cross_factor[squares]))

    def total(self, by_empty_square: NDArray[Any]) -> NDArray[Any]:
        before = np.concatenate([[0], by_empty_square.cumsum()])
        return np.asarray(before[self.beyond] - before[self.first])


def score_of(pieces: Pieces, path: Path, values: Mapping[Cell, int]) -> int:
    """Of a word on these cells, whose new tiles have these values."""
    lines, is_down = Lines(pieces, pieces.board), path[0][1] == path[1][1]
    squares = np.flatnonzero(np.isin(pieces.cells, [r * pieces.width + c for r, c in values]))
    ranks = lines.rank[squares[(squares >= pieces.first_down) == is_down]]
    span = Spans(lines, ranks[:1], np.array([len(ranks)]))
    return int(span.fixed[0] + span.weights(ranks[None])[0] @ [values[cell] for cell in sorted(values)])
