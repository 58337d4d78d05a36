"""Exact cover by beam search, on bitsets of the words that still fit."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from solve_shot.solvers.strands.arrays import PAD, Bits, Flags, Floats, Ints, best, bitsets, flags
from solve_shot.solvers.strands.pieces import Strands

_SWEEPS = 12
_LEAST_LOG = -60.0  # keeps a word's share from rounding to zero
_OUTLOOK_WEIGHT = 0.3  # a word's cells all tell of the same loss, so each counts in part
_CHUNK = 1_000


class Scored(NamedTuple):
    strands: Strands
    worth: Floats


def item_prices(words: Strands, scores: Floats, unclaimed: Floats) -> Floats:
    """What each item is worth to the words that compete for it; then a zero for PAD.

    A strand's worth is its score less its items' prices. Every cover pays the same in all, so prices change no
    ranking, but they make unfinished covers comparable. They are set so that exp(worth) adds up to 1 over the words
    on each cell, together with its being left to the spangram at the score in `unclaimed`.
    """
    holders = [np.flatnonzero(column) for column in flags(words.items, words.item_count).T[: len(unclaimed)]]
    prices = np.zeros(words.item_count + 1)
    prices[: len(unclaimed)] = unclaimed
    shares = np.exp((scores - prices[words.items].sum(axis=1)).clip(max=200))
    for _ in range(_SWEEPS):
        for item, held in enumerate(holders):
            total = shares[held].sum() + np.exp(unclaimed[item] - prices[item])
            shares[held] /= total
            prices[item] += np.log(total)
    return prices.astype(np.float32)


class Beam(NamedTuple):
    """Unfinished covers."""

    chosen: Ints  # the spangram, then the words
    worth: Floats
    fitting: Bits  # the words that clash with none of those chosen
    needed: Flags  # the cells and locks still to be covered


class Coverer:
    def __init__(self, words: Scored, stopped: Callable[[], bool]) -> None:
        (self.words, self.worth), self.stopped = words, stopped
        self.required = self.words.pieces.layout.size + len(self.words.pieces.locks)
        table = flags(self.words.items, self.words.item_count)
        self.holders = bitsets(table.T)
        self.covered = table[:, : self.required]
        self.shares = self.covered * np.exp(self.worth.clip(_LEAST_LOG, 0))[:, None]
        self.compatible = self._fitting(self.words)

    def covers(self, spangrams: Scored, count: int | None, width: int) -> list[list[int]]:
        """The covers found, best first: each is the place of its spangram, then those of its words."""
        strands, worth = spangrams
        needed = ~flags(strands.items, strands.item_count)[:, : self.required]
        beam = Beam(np.arange(len(strands))[:, None], worth, self._fitting(strands), needed)
        found: list[tuple[float, list[int]]] = []
        while len(beam.chosen):
            placed, done = beam.chosen.shape[1], ~beam.needed.any(axis=1)
            if count in (None, placed):
                found += zip(beam.worth[done].tolist(), beam.chosen[done].tolist(), strict=True)
            if count == placed:
                break
            beam = self._advanced(beam, np.flatnonzero(~done), count - placed if count else None, width)
        return [chosen for _, chosen in sorted(found, reverse=True)]

    def _fitting(self, strands: Strands) -> Bits:
        clashing = np.zeros((len(strands), self.holders.shape[1]), np.uint64)
        for items in strands.items.T:
            rows = np.flatnonzero(items != PAD)
            clashing[rows] |= self.holders[items[rows]]
        return ~clashing

    def _advanced(self, beam: Beam, states: Ints, to_place: int | None, width: int) -> Beam:
        """The most promising ways to add one word."""
        steps = [(np.zeros(0, np.intp), np.zeros(0, np.intp), np.zeros(0, np.float32))]
        for start in range(0, len(states), _CHUNK):
            if not self.stopped():
                steps.append(self._steps(beam, states[start : start + _CHUNK], to_place))
        parent, word, promise = map(np.concatenate, zip(*steps, strict=True))
        kept = best(promise, width)
        parent, word = parent[kept], word[kept]
        return Beam(
            np.column_stack([beam.chosen[parent], word]),
            beam.worth[parent] + self.worth[word],
            beam.fitting[parent] & self.compatible[word],
            beam.needed[parent] & ~self.covered[word],
        )

    def _steps(self, beam: Beam, states: Ints, to_place: int | None) -> tuple[Ints, Ints, Floats]:
        """For each state, the words that can cover its worst-served item, and the promise of each."""
        support = np.where(
            beam.needed[states], self._unpacked(beam.fitting[states]).astype(np.float32) @ self.shares, 1
        )
        alive = support.all(axis=1)
        states, support = states[alive], np.log(support[alive])
        item = np.where(beam.needed[states], support, np.inf).argmin(axis=1)
        state, word = np.nonzero(self._unpacked(beam.fitting[states] & self.holders[item]).view(np.bool_))
        # The word's own cells need no estimate any more.
        outlook = support.sum(axis=1)[state] - np.einsum("ij,ij->i", support[state], self.covered[word])
        promise = beam.worth[states[state]] + self.worth[word] + _OUTLOOK_WEIGHT * outlook
        if to_place:
            cells = self.words.pieces.layout.size
            left = beam.needed[states, :cells].sum(axis=1)[state] - self.words.sizes[word]
            sizes = self.words.sizes
            possible = (left >= (to_place - 1) * sizes.min(initial=cells)) & (
                left <= (to_place - 1) * sizes.max(initial=0)
            )
            state, word, promise = state[possible], word[possible], promise[possible]
        return states[state], word, promise

    def _unpacked(self, sets: Bits) -> np.typing.NDArray[np.uint8]:
        return np.unpackbits(sets.view(np.uint8), axis=1, count=len(self.words))
