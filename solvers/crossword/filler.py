"""The search for one fill after another.

It takes the gap with the fewest options for the trouble that it has caused, jumps back to the latest choice that is to
blame for a dead end, and restarts ever less often. Nothing is skipped, so its end proves that there is no more.
"""

import math
import random
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

import numpy as np

from solve_shot.solvers.crossword.bank import Bank
from solve_shot.solvers.crossword.guide import Guide
from solve_shot.solvers.crossword.network import Blame, Fill, Gap, Meter, Network, Standing

Move = tuple[int, int]  # a gap and a word
Wanted = Sequence[tuple[Bank, int]]  # words that must go somewhere, each as the set of its copies in a bank

FIRST_PATIENCE = 30  # dead ends before the first restart
PATIENCE_GROWTH = 1.2
GRACE = 40_000  # work allowed to a partial fill once time is up, so that there is something to show
TRIES = 6  # words tried in a gap before a partial fill gives something up


class Style(NamedTuple):
    merit_weight: float  # how much merit counts against ease of crossing
    randomness: float  # how much chance counts


class _Choice(NamedTuple):
    mark: tuple[int, int]
    move: Move
    rest: Iterator[Move]


class Filler:
    def __init__(
        self,
        gaps: Sequence[Gap],
        wanted: Wanted,
        style: Style,
        chance: random.Random,
        meter: Meter,
        standing: Standing | None = None,
    ) -> None:
        self._network = Network(gaps, meter, standing)
        self._guide = Guide(self._network, style.merit_weight)
        self._wanted, self._randomness, self._chance, self._meter = wanted, style.randomness, chance, meter
        self._trouble = [1.0 + len(crossings) for crossings in self._network.crossings]
        self._choices: list[_Choice] = []
        self._moves: Iterator[Move] = iter(())
        self._patience: float = FIRST_PATIENCE
        self._dead_ends = 0
        self._start = self._network.mark()
        self._blame = self._begin()

    @property
    def finished(self) -> bool:
        """Is it proved that there is no further fill?"""
        return self._blame == 0

    def next_fill(self, work: float) -> Fill | None:
        """A fill not given before, if this much work finds one. A later call goes on from where this one stopped."""
        until = self._meter.work + work
        while not self.finished and self._meter.allows(until):
            if self._blame is not None:
                self._back_up(self._blame)
            elif self._dead_ends > self._patience and self._choices:
                self._restart()
            elif not self._advance():
                self._patience = math.inf  # a restart could find this fill again
                self._blame = (1 << len(self._choices)) - 1
                return self._network.settled()
        return None

    def partial_fill(self) -> Fill:
        """One pass that leaves a gap open wherever the search would back up. The Filler is of no use afterwards."""
        network = self._network
        network.undo(self._start)
        for gap in [gap for gap, size in enumerate(network.sizes) if not size]:
            network.drop(gap)
        for gap in sorted(range(len(network.sizes)), key=network.sizes.__getitem__):
            while network.sizes[gap] and not self._attempt(gap, network.options[gap]):
                network.drop(self._chance.choice(network.clash))
        grace = self._meter.work + GRACE
        while (self._meter.work < grace or self._meter.allows()) and (moves := self._next_moves()):
            if not any(self._attempt(gap, 1 << word) for _, (gap, word) in zip(range(TRIES), moves, strict=False)):
                network.drop(network.clash[0])
        return network.settled()

    def _attempt(self, gap: int, options: int) -> bool:
        mark = self._network.mark()
        if self._network.restrict(gap, options, 0) is None:
            return True
        self._network.undo(mark)
        return False

    def _begin(self) -> Blame | None:
        network = self._network
        for peers in network.peers.values():
            if reduce(or_, (network.options[gap] for gap in peers)).bit_count() < len(peers):
                return 0
        return network.propagate(range(len(network.sizes))) if all(network.sizes) else 0

    def _advance(self) -> bool:
        """Makes one choice. False if none is left to make."""
        options, sizes = self._network.options, self._network.sizes
        move = next(((gap, word) for gap, word in self._moves if sizes[gap] > 1 and options[gap] >> word & 1), None)
        if move:
            depth = len(self._choices)
            self._choices.append(_Choice(self._network.mark(), move, self._moves))
            self._moves = iter(())
            self._blame = self._network.restrict(move[0], 1 << move[1], 1 << depth)
        elif any(not self._homes(bank, copies) for bank, copies in self._wanted):
            self._blame = (1 << len(self._choices)) - 1
        elif moves := self._next_moves():
            self._moves = moves
        else:
            return False
        return True

    def _back_up(self, blame: Blame) -> None:
        network, depth = self._network, blame.bit_length() - 1
        self._dead_ends += 1
        for gap in network.clash:
            self._trouble[gap] += 1
        mark, (gap, word), self._moves = self._choices[depth]
        del self._choices[depth:]
        network.undo(mark)
        self._blame = network.restrict(gap, network.options[gap] ^ 1 << word, network.blames[gap] | blame ^ 1 << depth)

    def _restart(self) -> None:
        self._network.undo(self._choices[0].mark)
        self._choices, self._moves, self._dead_ends = [], iter(()), 0
        self._patience *= PATIENCE_GROWTH

    def _homes(self, bank: Bank, copies: int) -> list[int]:
        """The gaps that can take a word, the tightest first."""
        network = self._network
        return sorted((g for g in network.peers[bank] if network.options[g] & copies), key=network.sizes.__getitem__)

    def _next_moves(self) -> Iterator[Move] | None:
        """The places for a wanted word that has none yet; or else the words for the tightest gap."""
        network = self._network
        for bank, copies in self._wanted:
            if (homes := self._homes(bank, copies)) and network.sizes[homes[0]] > 1:
                return iter([(gap, (network.options[gap] & copies).bit_length() - 1) for gap in homes])
        return self._tightest_moves()

    def _tightest_moves(self) -> Iterator[Move] | None:
        sizes = self._network.sizes
        self._meter.work += 20 + len(sizes) // 8
        ease = [size / trouble if size > 1 else math.inf for size, trouble in zip(sizes, self._trouble, strict=True)]
        if (least := min(ease, default=math.inf)) == math.inf:
            return None
        gap = ease.index(least)
        self._guide.ask_around(gap)
        words, weights = self._guide.weighed(gap)
        luck = (np.frombuffer(self._chance.randbytes(2 * len(words)), "<u2") + 0.5) / 2**16
        order = np.argsort(self._randomness * np.log(-np.log(luck)) - weights, kind="stable")
        return ((gap, int(word)) for word in words[order])
