"""All the legal moves on some boards, scored."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.board import Cell, Path
from solve_shot.solvers.lexicon import NO_WORD
from solve_shot.solvers.scrabble.kit import AS_BLANK, WALL, Boards, Kit, Numbers
from solve_shot.solvers.scrabble.lines import Lines, Spans
from solve_shot.solvers.scrabble.placing import Crossings, Placings, placings
from solve_shot.solvers.scrabble.rack import Racks

NOWHERE = -1


class Layings(NamedTuple):
    """The new tiles of some moves, with a row for each. Padding falls on the first wall."""

    places: NDArray[np.int16]
    codes: NDArray[np.uint8]

    def on(self, boards: Boards, kit: Kit) -> Boards:
        """Writes each row on its own board."""
        for places in (self.places, kit.twin[self.places]):
            np.put_along_axis(boards, places, self.codes, axis=1)
        boards[:, 0] = WALL
        return boards


class Moves:
    """Each array has a row for every move. Those with columns have one for each tile that it plays, then padding.

    On each board the player has the leave in `held`, and may pass, or swap as many tiles as `swappable` says; such
    moves have NO_WORD. Moves that differ only in where a blank lies count as one, with the blank where it costs least.
    In an endgame that can matter, so `every_blank` adds the others, and those that spend a blank to keep its letter.
    """

    def __init__(
        self,
        kit: Kit,
        boards: Boards,
        racks: Racks,
        held: Numbers,
        swappable: Numbers | int = 0,
        *,
        every_blank: bool = False,
    ) -> None:
        self.kit, self.boards, self.racks, self.held = kit, boards, racks, held
        self.lines = Lines(kit, boards)
        self.crossings = Crossings(kit, self.lines)
        found = self._distinct(placings(kit, self.lines, self.crossings, racks, held))
        board, leave = self._swaps(np.broadcast_to(swappable, len(held)))
        self.word = np.concatenate([found.word, np.full(len(board), NO_WORD)])
        self.board = np.concatenate([found.end // kit.size, board])
        self.leave = np.concatenate([found.leave, leave])
        self.spent = racks.sizes[held][self.board] - racks.sizes[self.leave]
        self.start = np.concatenate([found.end - kit.spelt.lengths[found.word], 0 * board])

        shape = len(self), kit.rack_size
        self.score, self.squares = np.zeros(len(self), np.intp), np.full(shape, NOWHERE)  # empty ones, by rank
        self.letters, self.is_real = np.zeros(shape, np.uint8), np.ones(shape, bool)
        if len(found.word):
            weights = self._score(slice(len(found.word)))
            if every_blank and racks.holds[held, -1].any():
                self._vary_blanks(weights)

    def __len__(self) -> int:
        return len(self.word)

    def _distinct(self, found: Placings) -> Placings:
        """Without moves that repeat another in the other direction."""
        kit, lines, sizes = self.kit, self.lines, self.racks.sizes
        board, last = found.end // kit.size, lines.rank[found.end] - 1
        is_down = lines.place[last] >= kit.first_down
        # One tile that makes two words is named for the longer.
        cross_length = (lines.run_end - lines.run_start)[lines.twin[last]]
        is_single = sizes[found.leave] == sizes[self.held][board] - 1
        repeats = is_single & (cross_length + is_down > kit.spelt.lengths[found.word])
        return found.only(np.flatnonzero(~(repeats | (is_down & kit.is_symmetric & lines.is_opening[board]))))

    def _swaps(self, most: Numbers) -> tuple[Numbers, Numbers]:
        """Each one's board and leave. Only a whole rack may be swapped from."""
        racks, held = self.racks, self.held
        many = np.where(most > 0, held - racks.bare[racks.owner[held]], 0) + 1
        board = np.arange(len(held)).repeat(many)
        leave = np.arange(len(board)) + (held + 1 - many.cumsum())[board]
        is_allowed = racks.sizes[held][board] - racks.sizes[leave] <= most[board]
        return board[is_allowed], leave[is_allowed]

    def _score(self, plays: slice) -> Numbers:
        """Gives the weight of each new tile, which depends on the span alone."""
        kit, lines, racks, width = self.kit, self.lines, self.racks, self.squares.shape[1]
        named = lines.rank[self.start[plays]] * width + self.spent[plays] - 1
        is_used = np.zeros(len(lines.square) * width, bool)
        is_used[named] = True
        span = (is_used.cumsum() - 1)[named]
        first, last = np.divmod(np.flatnonzero(is_used), width)
        spans = Spans(lines, first, last + 1)
        squares = np.where(np.arange(width) <= last[:, None], first[:, None] + np.arange(width), NOWHERE)
        weights = spans.weights(squares) * (squares != NOWHERE)

        # The heaviest squares come first, so that they get the real tiles.
        heaviest = np.argsort(-weights, kind="stable") + width * np.arange(len(first))[:, None]
        squares, weights = squares.take(heaviest), weights.take(heaviest)
        offsets = (lines.square[squares] - spans.start[:, None]) * (squares != NOWHERE)
        self.squares[plays] = squares.take(span, axis=0)
        self.letters[plays] = letters = kit.spelt.letters_at(self.word[plays], offsets.take(span, axis=0))
        leave = self.held[self.board[plays]]
        blanked = np.flatnonzero(racks.counts[leave, -1] != racks.counts[self.leave[plays], -1])
        leave = leave[blanked]
        for tile, letter in enumerate(letters[blanked].T if len(blanked) else ()):
            self.is_real[blanked, tile], leave = racks.holds[leave, letter], racks.after[leave, letter]
        weights, values = weights.take(span, axis=0), kit.values.take(letters) * self.is_real[plays]
        self.score[plays] = spans.fixed[span] + np.einsum("mt,mt->m", weights, values)
        return np.asarray(weights)

    def _vary_blanks(self, weights: Numbers) -> None:
        """Each tile in turn is the letter itself or a blank, as far as the rack allows."""
        racks, blank = self.racks, self.kit.blank
        move = np.flatnonzero(racks.holds[self.held[self.board[: len(weights)]], blank])
        leave, is_real = self.held[self.board[move]], self.is_real[move] | True
        for tile in range(weights.shape[1]):
            letter, is_padding = self.letters[move, tile], self.squares[move, tile] == NOWHERE
            real, blanked = (
                np.flatnonzero(racks.holds[leave, letter] | is_padding),
                np.flatnonzero(racks.holds[leave, blank] & ~is_padding),
            )
            after_real = np.where(is_padding, leave, racks.after[leave, letter])[real]
            both, leave = np.append(real, blanked), np.append(after_real, racks.after[leave[blanked], blank])
            move, is_real = move[both], is_real[both]
            is_real[len(real) :, tile] = False
        changes = (is_real.astype(np.intp) - self.is_real[move]) * (self.squares[move] != NOWHERE)
        is_new = changes.any(axis=1)
        score = self.score[move] + (changes * weights[move] * self.kit.values[self.letters[move]]).sum(axis=1)
        rows = np.append(np.arange(len(self)), move[is_new])
        self.word, self.board, self.spent, self.start = (
            self.word[rows],
            self.board[rows],
            self.spent[rows],
            self.start[rows],
        )
        self.squares, self.letters = self.squares[rows], self.letters[rows]
        self.leave, self.score = np.append(self.leave, leave[is_new]), np.append(self.score, score[is_new])
        self.is_real = np.concatenate([self.is_real, is_real[is_new]])

    def layings(self, moves: Numbers) -> Layings:
        places = np.append(self.lines.place, 0)[self.squares[moves]].astype(np.int16)
        return Layings(places, (self.letters[moves] + AS_BLANK * ~self.is_real[moves]).astype(np.uint8))

    def boards_after(self, moves: Numbers) -> Boards:
        return self.layings(moves).on(self.boards[self.board[moves]], self.kit)

    def formed(self, moves: Numbers | slice) -> Numbers:
        """For each move: its main word and its cross-words, padded with NO_WORD."""
        return np.column_stack([self.word[moves], self.crossings.words(self.squares[moves], self.letters[moves])])

    def words(self, move: int, formed: Numbers) -> list[tuple[int, Path]]:
        """One move's main word and then its cross-words, each with its cells. `formed` is its row of `formed`."""
        crossed = zip(self.lines.run_start[self.lines.twin[self.squares[move]]], formed[1:], strict=True)
        return [
            (int(word), self.kit.path(word, start))
            for start, word in [(self.start[move], formed[0]), *sorted(crossed)]
            if word != NO_WORD
        ]

    def blanks(self, move: int) -> tuple[Cell, ...]:
        squares = self.squares[move]
        return tuple(sorted(map(self.kit.cell, self.lines.square[squares[(squares != NOWHERE) & ~self.is_real[move]]])))


def greatest(values: NDArray[Any], groups: Numbers, count: int) -> Numbers:
    """For each group, the place of its first greatest value. No group is empty."""
    tops = np.full(count, values.min())
    np.maximum.at(tops, groups, values)
    places, best = np.flatnonzero(values == tops[groups])[::-1], np.zeros(count, np.intp)
    best[groups[places]] = places
    return best
