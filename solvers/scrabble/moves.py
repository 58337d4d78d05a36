"""All of a position's legal moves, scored."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.board import Cell, Path
from solve_shot.solvers.lexicon import NO_WORD, Lexicon
from solve_shot.solvers.scrabble.lines import Lines
from solve_shot.solvers.scrabble.placing import Placings, cross_words, placings
from solve_shot.solvers.scrabble.puzzle import Scrabble
from solve_shot.solvers.scrabble.rack import Rack, kept_worths
from solve_shot.solvers.scrabble.rules import RACK_SIZE
from solve_shot.solvers.scrabble.spelling import spelling


class Moves:
    """Each array has a row for every move. Those with columns have one for each tile that it plays, then padding.

    Moves that differ only in where a blank lies count as one, with the blank where it costs least.
    `taken` says of each word of the lexicon whether it may be played.
    """

    def __init__(self, puzzle: Scrabble, lexicon: Lexicon, taken: NDArray[np.bool_]) -> None:
        self.puzzle, self.lexicon = puzzle, lexicon
        self.lines, self.rack = Lines(puzzle), Rack(puzzle.held, puzzle.alphabet)
        self.spelt, taken = spelling(lexicon, puzzle.long_tiles), taken & ~lexicon.written_out
        self.crossing = cross_words(self.lines, self.spelt, puzzle.alphabet, taken)
        found = placings(self.lines, self.crossing, self.spelt.trie, self.rack)
        self.word, self.end, self.leave = self._distinct(found.only(taken[found.word]))
        self.start = self.end - self.spelt.lengths[self.word]
        self._score()

    def __len__(self) -> int:
        return len(self.word)

    def _distinct(self, found: Placings) -> Placings:
        """Without moves that repeat another in the other direction."""
        if not len(found.word):
            return found
        lines, premiums = self.lines, self.puzzle.premiums
        is_down = found.end > lines.first_down
        if not self.puzzle.letters:
            square_board = self.puzzle.board.height == self.puzzle.board.width
            symmetric = square_board and all(premiums.get(cell[::-1]) == bonus for cell, bonus in premiums.items())
            return found.only(~(is_down & symmetric))
        # One tile that makes two words is named for the longer.
        empty = np.flatnonzero(lines.empty)
        last_twin = lines.twin[empty[np.searchsorted(empty, lines.squares) - 1]]
        cross_length = (lines.run_end - lines.run_start)[last_twin][found.end]
        is_single = self.rack.sizes[found.leave] == len(self.puzzle.held) - 1
        return found.only(~(is_single & (cross_length + is_down > self.spelt.lengths[found.word])))

    def _score(self) -> None:
        """A score is a fixed part plus each new tile's value times a weight, and both depend on the span alone."""
        lines, size = self.lines, len(self.puzzle.held)
        spans, span = np.unique(self.start * len(lines.cells) + self.end, return_inverse=True)
        start, end = np.divmod(spans, len(lines.cells))
        empty = np.flatnonzero(lines.empty)
        first, last = np.searchsorted(empty, start), np.searchsorted(empty, end)
        nth = first[:, None] + np.arange(size)
        squares = np.where(nth < last[:, None], empty.take(nth, mode="clip"), 0)  # padded with a wall

        word_factor = lines.word_factor[squares].prod(axis=1)
        cross_factor = (lines.word_factor * lines.joins[lines.twin])[squares]
        cross_points = lines.points(lines.run_start, lines.run_end)[lines.twin][squares]
        fixed = word_factor * lines.points(start, end) + (cross_factor * cross_points).sum(axis=1)
        fixed += self.puzzle.game.bingo * (last - first >= RACK_SIZE)
        weights = (squares > 0) * lines.letter_factor[squares] * (word_factor[:, None] + cross_factor)

        # The heaviest squares come first, so that they get the real tiles.
        heaviest = np.argsort(-weights, kind="stable")
        squares, weights = np.take_along_axis(squares, heaviest, 1), np.take_along_axis(weights, heaviest, 1)
        self.squares = squares[span]
        self.letters = self.spelt.letters[self.word[:, None], (squares - start[:, None]).clip(min=0)[span]]
        self.is_real = np.empty(self.letters.shape, bool)
        leave = np.full(len(self), self.rack.whole)
        for tile, letter in enumerate(self.letters.T):
            self.is_real[:, tile], leave = self.rack.holds[leave, letter], self.rack.after[leave, letter]
        values = np.array([self.puzzle.values.get(letter, 0) for letter in self.puzzle.alphabet])
        self.score = fixed[span] + np.einsum("mt,mt->m", weights[span], values[self.letters] * self.is_real)

    def formed(self) -> NDArray[np.intp]:
        """For each move: its main word and its cross-words, padded with NO_WORD."""
        return np.column_stack([self.word, self.crossing[self.squares, self.letters]])

    @cached_property
    def leave_worths(self) -> NDArray[np.float64]:
        """By leave."""
        puzzle = self.puzzle
        in_bag = puzzle.game.tile_count(puzzle.board.height, puzzle.language) - len(puzzle.letters) - 2 * RACK_SIZE
        is_bag_empty = len(puzzle.held) < RACK_SIZE or in_bag <= 0
        if is_bag_empty:
            return self.rack.final_worth(puzzle.values)
        return self.rack.worth(kept_worths(puzzle.values, puzzle.language))

    def words(self, move: int) -> list[tuple[int, Path]]:
        """One move's main word and then its cross-words, each with its cells."""
        lines, squares = self.lines, self.squares[move]
        crossed = zip(lines.run_start[lines.twin[squares]], self.crossing[squares, self.letters[move]], strict=True)
        return [
            (int(word), tuple(map(lines.cell, range(start, start + int(self.spelt.lengths[word])))))
            for start, word in [(self.start[move], self.word[move]), *sorted(crossed)]
            if word != NO_WORD
        ]

    def blanks(self, move: int) -> tuple[Cell, ...]:
        squares = self.squares[move]
        return tuple(sorted(map(self.lines.cell, squares[(squares > 0) & ~self.is_real[move]])))
