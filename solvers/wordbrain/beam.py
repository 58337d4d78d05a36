"""A beam search: one word at each step, keeping the likeliest heaps, and merging the lines that leave the same one."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.board import EMPTY
from solve_shot.solvers.lexicon import NO_WORD
from solve_shot.solvers.linear import weighed
from solve_shot.solvers.wordbrain.dealing import path_features
from solve_shot.solvers.wordbrain.game import Game
from solve_shot.solvers.wordbrain.guesses import guesses
from solve_shot.solvers.wordbrain.heaps import (
    Heaps,
    Indices,
    Scores,
    Spots,
    column_heights,
    fingerprints,
    heights_without,
    kinds_at,
    without,
)
from solve_shot.solvers.wordbrain.moves import trace
from solve_shot.solvers.wordbrain.viable import viable

# What a line loses for each word out of its slot's place, and for each hint met out of its place.
OUT_OF_TURN, HINT_OUT_OF_TURN = 0.7, 5.0
WORDS_PER_HEAP = 6  # how many words are traced for each heap that can be kept
MOVES_PER_HEAP = 3  # how many of their paths are played
PATHS_PER_HEAP, _HEAPS_GUESSED_ON = 40, 50  # the same for guesses, which are made on the best heaps only
_LETTERS_AT_ONCE = 150_000  # arrays of this size stay in the processor's cache
_HEAPS_AT_ONCE = 1500


class Plan(NamedTuple):
    """How to search."""

    width: int
    any_order: bool = False  # the game's slots are in playing order, but a typed or misread list may not be
    loose: bool = False  # the board may be from a game that lays its words in another way
    prose: bool = False  # the words make a sentence
    gap: int | None = None  # the turn of an answer that the dictionary lacks


class Moves(NamedTuple):
    parents: Indices  # the heap that each is played on
    slots: Indices
    words: Indices  # places in the slot's vocabulary, or NO_WORD for a guess
    paths: NDArray[np.uint8]  # a row of spots for each, padded to the longest slot
    gains: Scores
    favours: Scores  # the part of each gain that only steers the search

    def only(self, kept: Indices | slice) -> "Moves":
        return Moves._make(column[kept] for column in self)


class Layer(NamedTuple):
    """The heaps after so many words, the most promising first."""

    heaps: Heaps
    open_slots: NDArray[np.int64]  # as bits
    scores: Scores  # of the best line to each
    promise: Scores  # that score, with the outlook for the heap
    moves: Moves  # all that lead to these heaps, in their order
    first_move: Indices  # where each heap's moves start, and where the last one's end


class StoppedError(Exception):
    """Time ran out within a step."""


class Beam:
    def __init__(self, game: Game, plan: Plan, stopped: Callable[[], bool] = lambda: False) -> None:
        self.game, self.plan, self.stopped = game, plan, stopped
        self.complete = True  # nothing was passed over
        self._longest = max(slot.length for slot in game.slots)
        zero, all_open = np.zeros(1, np.float32), np.array([(1 << len(game.slots)) - 1])
        none = np.zeros(0, np.intp)
        moves = Moves(none, none, none, np.zeros((0, self._longest), np.uint8), zero[:0], zero[:0])
        self.layers = [Layer(game.frame.start, all_open, zero, zero, moves, np.zeros(2, np.intp))]

    @property
    def finished(self) -> bool:
        return len(self.layers) > len(self.game.slots)

    def run(self) -> "Beam":
        try:
            while not self.finished and (layer := self._next_layer()):
                self.layers.append(layer)
        except StoppedError:
            self.complete = False
        return self

    def _next_layer(self) -> Layer | None:
        turns = list(self._turns())
        limit = WORDS_PER_HEAP * self.plan.width // ((len(turns) + 1) // 2)
        played = [
            self._play(moves.only(slice(start, start + _HEAPS_AT_ONCE)))
            for slot, parents, penalty in turns
            for moves in [self._moves(slot, parents, penalty, limit)]
            for start in range(0, len(moves.parents), _HEAPS_AT_ONCE)
        ]
        if not any(len(moves.parents) for moves, _, _ in played):
            return None
        moves, heaps, prints = zip(*played, strict=True)
        joined = Moves(*map(np.concatenate, zip(*moves, strict=True)))
        return self._best_heaps(joined, np.concatenate(heaps, axis=2), np.concatenate(prints))

    def _check_time(self) -> None:
        if self.stopped():
            raise StoppedError

    def _turns(self) -> Iterator[tuple[int, Indices, float]]:
        """Each slot that may be filled next, the heaps in which it may, and the price of its being out of turn."""
        slots, turn, open_slots = self.game.slots, len(self.layers) - 1, self.layers[-1].open_slots
        for number, slot in enumerate(slots):
            due = slot.length == slots[turn].length
            earlier_twins = sum(1 << earlier for earlier in range(number) if slots[earlier] == slot)
            parents = np.flatnonzero(open_slots & (earlier_twins | 1 << number) == 1 << number)
            if len(parents) and due:
                yield number, parents, 0 if slot.turn in (None, turn) else HINT_OUT_OF_TURN
            elif len(parents) and self.plan.any_order:
                yield number, parents, OUT_OF_TURN

    def _moves(self, slot: int, parents: Indices, penalty: float, limit: int) -> Moves:
        frame, vocabulary = self.game.frame, self.game.vocabularies[self.game.slots[slot]]
        if self.plan.gap == len(self.layers) - 1 and not self.game.slots[slot].pattern.strip(EMPTY):
            return self._laid(self._guesses(slot, parents[:_HEAPS_GUESSED_ON]), slot)
        parents, words, spots = self._best_words(slot, parents, limit)
        traced = []
        for start in range(0, max(len(words), 1), 8 * _HEAPS_AT_ONCE):
            self._check_time()
            batch = spots[:, start : start + 8 * _HEAPS_AT_ONCE]
            owners, paths, complete = trace(frame, batch, 3 * min(limit, 8 * _HEAPS_AT_ONCE))
            self.complete &= complete
            traced.append((owners + start, paths.T))
        owners, paths = map(np.concatenate, zip(*traced, strict=True))
        parents, words = parents[owners], words[owners]
        moves = self._padded(parents, slot, words, paths, vocabulary.gains[words] - penalty)
        links = self._links(parents, vocabulary.words.numbers[words])
        moves = self._laid(moves._replace(gains=moves.gains + links, favours=vocabulary.favours[words] + links), slot)
        if len(parents) <= (most := limit * MOVES_PER_HEAP // WORDS_PER_HEAP):
            return moves
        self.complete = False
        return moves.only(np.argpartition(-self.layers[-1].promise[parents] - moves.gains, most)[:most])

    def _links(self, parents: Indices, numbers: Indices) -> Scores:
        """In a sentence, what each word gains by following the last word of the best line to its heap."""
        layer, game = self.layers[-1], self.game
        if not self.plan.prose or len(self.layers) == 1:
            return np.zeros(len(parents), np.float32)
        last, before = layer.moves.only(layer.first_move[parents]), np.empty_like(numbers)
        for slot in np.unique(last.slots).tolist():
            these = last.slots == slot
            before[these] = game.vocabularies[game.slots[slot]].words.numbers[last.words[these]]
        return game.weights["line"]["chance"] * game.styles.links(before, numbers)

    def _laid(self, moves: Moves, slot: int) -> Moves:
        """With the chances of their paths among their gains."""
        frame, paths = self.game.frame, moves.paths[:, : self.game.slots[slot].length].T.copy()
        if self.plan.loose:
            return moves._replace(gains=moves.gains + self.game.loose_letter * len(paths))
        standing = heights_without(frame, column_heights(self.layers[-1].heaps).take(moves.parents, axis=1), paths)
        layings = weighed(path_features(frame, paths, standing), self.game.weights["line"])
        return moves._replace(gains=moves.gains + layings)

    def _guesses(self, slot: int, parents: Indices) -> Moves:
        layer, length, limit = self.layers[-1], self.game.slots[slot].length, PATHS_PER_HEAP * self.plan.width
        owners, paths, gains = guesses(self.game, layer.heaps[..., parents], layer.promise[parents], length, limit)
        self.complete = False
        return self._padded(parents[owners], slot, np.full(len(owners), NO_WORD), paths, gains)

    def _padded(self, parents: Indices, slot: int, words: Indices, paths: NDArray[np.uint8], gains: Scores) -> Moves:
        padded = np.zeros((len(paths), self._longest), np.uint8)
        padded[:, : paths.shape[1]] = paths
        return Moves(parents, np.full(len(words), slot), words, padded, gains, np.zeros_like(gains))

    def _best_words(self, slot: int, parents: Indices, limit: int) -> tuple[Indices, Indices, Spots]:
        """The most promising pairs of a heap and a word, best first, and the spots that each letter may take.

        The best heaps come first and set a bar, which spares the others most of the trie.
        """
        frame, layer, vocabulary = self.game.frame, self.layers[-1], self.game.vocabularies[self.game.slots[slot]]
        heaps, words, promise = parents[:0], parents[:0], layer.promise[:0]
        by_letter = []
        bar, start, count = -np.inf, 0, 1 + 4 * _LETTERS_AT_ONCE // len(vocabulary)
        while len(batch := parents[start : start + min(count, _HEAPS_AT_ONCE)]):
            self._check_time()
            by_letter.append(frame.spots_by_letter(layer.heaps.take(batch, axis=2)))
            seen = vocabulary.sightings(frame, by_letter[-1], bar - layer.promise[batch])
            heaps, words = np.concatenate([heaps, seen.heaps + start]), np.concatenate([words, seen.words])
            promise = np.concatenate([promise, layer.promise[batch[seen.heaps]] + vocabulary.gains[seen.words]])
            start += len(batch)
            count = 1 + min(4 * len(batch), _LETTERS_AT_ONCE * len(batch) // (1 + seen.tried // 3))
            self.complete &= seen.complete
            if len(promise) > 1.25 * limit:
                best = np.argpartition(-promise, limit)[:limit]
                heaps, words, promise, bar = heaps[best], words[best], promise[best], promise[best].min()
                self.complete = False
        order = np.argsort(-promise, kind="stable")
        heaps, words = heaps[order], words[order]
        return parents[heaps], words, np.hstack(by_letter)[vocabulary.words.letters[words].T, heaps]

    def _play(self, moves: Moves) -> tuple[Moves, Heaps, NDArray[np.uint64]]:
        """Of one slot's moves, those that leave a viable heap; that heap; and its fingerprint."""
        self._check_time()
        game, layer, slot = self.game, self.layers[-1], int(moves.slots[0])
        paths = moves.paths[:, : game.slots[slot].length].T.copy()
        heaps = layer.heaps.take(moves.parents, axis=2)
        open_slots = layer.open_slots[moves.parents] ^ 1 << slot
        left, kinds = without(heaps, paths), kinds_at(heaps, paths)
        gains = moves.gains
        if moves.words[0] != NO_WORD:
            gains = gains + game.for_blanks(game.slots[slot], moves.words, kinds)
        kept = np.flatnonzero(game.frame.respects_pins(game.slots[slot], kinds) & viable(game, left, open_slots))
        left = left.take(kept, axis=2)
        return moves._replace(gains=gains).only(kept), left, fingerprints(left) ^ open_slots[kept].view(np.uint64)

    def _best_heaps(self, moves: Moves, heaps: Heaps, prints: NDArray[np.uint64]) -> Layer:
        layer = self.layers[-1]
        width = self.plan.width * (5 if self.plan.gap == len(self.layers) - 1 else 1)  # most guesses die at once
        scores = layer.scores[moves.parents] + moves.gains
        by_score = np.argsort(-scores)
        _, first, leads_to = np.unique(prints[by_score], return_index=True, return_inverse=True)
        best_moves = by_score[first]
        promise = scores[best_moves] + self._outlook(heaps.take(best_moves, axis=2))
        ranking = np.argsort(-promise)
        self.complete &= len(ranking) <= width

        places = np.argsort(ranking)[leads_to]
        grouped = np.argsort(places, kind="stable")
        first_move = np.searchsorted(places[grouped], np.arange(min(len(ranking), width) + 1))
        chosen = best_moves[ranking[:width]]
        return Layer(
            heaps.take(chosen, axis=2),
            layer.open_slots[moves.parents[chosen]] ^ 1 << moves.slots[chosen],
            scores[chosen],
            promise[ranking[:width]],
            moves.only(by_score[grouped[: first_move[-1]]]),
            first_move,
        )

    def _outlook(self, heaps: Heaps) -> Scores:
        outlook = np.zeros(heaps.shape[2], np.float32)
        if words_left := len(self.game.slots) - len(self.layers):
            for start in range(0, len(outlook), _HEAPS_AT_ONCE):
                self._check_time()
                batch = slice(start, start + _HEAPS_AT_ONCE)
                features = self.game.outlook.features(heaps[..., batch], words_left, with_shape=not self.plan.loose)
                outlook[batch] = weighed(features, self.game.weights["heap"])
        return outlook
