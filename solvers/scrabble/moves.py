"""All of a position's legal moves, scored."""

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.lexicon import NO_WORD, Lexicon
from solve_shot.solvers.scrabble.lines import Lines
from solve_shot.solvers.scrabble.placing import Placings, cross_words, placings
from solve_shot.solvers.scrabble.position import Move, Position, Word
from solve_shot.solvers.scrabble.rack import Rack
from solve_shot.solvers.scrabble.rules import RACK_SIZE

FULL_BOARD = 15
SMALL_BAG = 52  # the tiles of a quick game on a smaller board


class Moves:
    """Each array has a row for every move. Those with columns have one for each tile that it plays, then padding.

    Moves that differ only in where a blank lies count as one, with the blank where it costs least.
    `chances` has, for each word of the lexicon, the chance that the game takes it; 0 rules the word out.
    """

    def __init__(self, position: Position, lexicon: Lexicon, chances: NDArray[np.floating]) -> None:
        self.position, self.lexicon, self.chances = position, lexicon, chances
        self.lines, self.rack = Lines(position), Rack(position.rack, position.language.alphabet)
        taken = chances > 0
        self.crossing = cross_words(self.lines, lexicon, taken)
        found = placings(self.lines, self.crossing, lexicon.trie, self.rack)
        self.word, self.end, self.leave = self._distinct(found.only(taken[found.word]))
        self.start = self.end - lexicon.lengths[self.word]
        self._score()

    def __len__(self) -> int:
        return len(self.word)

    def _distinct(self, found: Placings) -> Placings:
        """Without moves that repeat another in the other direction."""
        lines, premiums = self.lines, self.position.premiums
        is_down = found.end > lines.first_down
        if not self.position.letters:
            square_board = self.position.board.height == self.position.board.width
            symmetric = square_board and all(premiums.get(cell[::-1]) == bonus for cell, bonus in premiums.items())
            return found.only(~(is_down & symmetric))
        # One tile that makes two words is named for the longer.
        empty = np.flatnonzero(lines.empty)
        last_twin = lines.twin[empty[np.searchsorted(empty, lines.squares) - 1]]
        cross_length = (lines.run_end - lines.run_start)[last_twin][found.end]
        is_single = self.rack.sizes[found.leave] == len(self.position.rack) - 1
        return found.only(~(is_single & (cross_length + is_down > self.lexicon.lengths[found.word])))

    def _score(self) -> None:
        """A score is a fixed part plus each new tile's value times a weight, and both depend on the span alone."""
        lines, size = self.lines, len(self.position.rack)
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
        fixed += self.position.rules.bingo * (last - first >= RACK_SIZE)
        weights = (squares > 0) * lines.letter_factor[squares] * (word_factor[:, None] + cross_factor)

        # The heaviest squares come first, so that they get the real tiles.
        heaviest = np.argsort(-weights, kind="stable")
        squares, weights = np.take_along_axis(squares, heaviest, 1), np.take_along_axis(weights, heaviest, 1)
        self.squares = squares[span]
        self.letters = self.lexicon.letters[self.word[:, None], (squares - start[:, None]).clip(min=0)[span]]
        self.is_real = np.empty(self.letters.shape, bool)
        leave = np.full(len(self), self.rack.whole)
        for tile, letter in enumerate(self.letters.T):
            self.is_real[:, tile], leave = self.rack.holds[leave, letter], self.rack.after[leave, letter]
        values = np.array([self.position.values.get(letter, 0) for letter in self.position.language.alphabet])
        self.score = fixed[span] + np.einsum("mt,mt->m", weights[span], values[self.letters] * self.is_real)

    def formed(self, moves: NDArray[np.intp]) -> NDArray[np.intp]:
        """For each of these moves: its main word and its cross-words, padded with NO_WORD."""
        return np.column_stack([self.word[moves], self.crossing[self.squares[moves], self.letters[moves]]])

    def chance(self, moves: NDArray[np.intp]) -> NDArray[np.floating]:
        """That the game takes every word of each of these moves."""
        formed = self.formed(moves)
        return np.asarray(np.where(formed == NO_WORD, 1, self.chances[formed]).prod(axis=1))

    def leave_worths(self) -> NDArray[np.float64]:
        """By leave."""
        position = self.position
        tiles = sum(position.rules.bag.values()) if position.board.height >= FULL_BOARD else SMALL_BAG
        is_bag_empty = len(position.rack) < RACK_SIZE or len(position.letters) + 2 * RACK_SIZE >= tiles
        return self.rack.final_worth(position.values) if is_bag_empty else self.rack.worth()

    def move(self, number: int, leave_worth: float) -> Move:
        lines, alphabet = self.lines, self.position.language.alphabet
        tiles = zip(*(column[number].tolist() for column in (self.squares, self.letters, self.is_real)), strict=True)
        played = sorted(tile for tile in tiles if tile[0])
        words = [self._word(int(self.word[number]), int(self.start[number]))]
        for square, letter, _ in played:
            if (crossed := int(self.crossing[square, letter])) != NO_WORD:
                words.append(self._word(crossed, int(lines.run_start[lines.twin[square]])))
        return Move(
            tuple(words),
            {lines.cell(square): alphabet[letter] for square, letter, _ in played},
            tuple(lines.cell(square) for square, _, is_real in played if not is_real),
            int(self.score[number]),
            self.rack.tiles(self.leave[number]),
            leave_worth,
        )

    def _word(self, number: int, start: int) -> Word:
        word = self.lexicon.word(number)
        return Word(word, tuple(map(self.lines.cell, range(start, start + len(word)))), float(self.chances[number]))
