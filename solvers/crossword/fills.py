"""From one fill to the best few: good words first, then mending the weakest corners, then fresh starts."""

import math
import random
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from solvers.crossword.bank import bitset
from solvers.crossword.filler import Filler, Style, Wanted
from solvers.crossword.mender import Mender
from solvers.crossword.merit import FAIR, GOOD
from solvers.crossword.network import Fill, Gap, Meter
from solvers.search import Search

CHOOSY = Style(taste=4, whim=0.5)
EAGER = Style(taste=2, whim=0.3)


class Effort(NamedTuple):
    """The work that each stage may take."""

    choosy: float  # a fill of good words only; then of fair ones
    first: float  # any fill, before a partial one is made
    mending: float
    more: float  # other fills
    last: float  # any fill, after a partial one was made


class Found(NamedTuple):
    fills: list[Fill]  # best first
    whole: bool
    exhaustive: bool  # there is no other whole fill


class FillSearch:
    def __init__(self, gaps: Sequence[Gap], wanted: Wanted, search: Search, effort: Effort) -> None:
        self.gaps, self.wanted, self.search, self.effort = gaps, wanted, search, effort
        self.meter, self.chance = Meter(search.expired), random.Random(search.seed)
        self.mender = Mender(gaps, wanted, self.chance, self.meter)
        self.floors = self._floors()
        self.thorough = self._filler(gaps, EAGER)

    def whole_fills(self) -> Found:
        """The best fills, or none."""
        first = self._fresh() or self.thorough.next_fill(self.effort.first)
        return self._best(first) if first else Found([], False, self.thorough.finished)

    def fills(self) -> Found:
        """The best fills, or else the best partial one."""
        # The time limit may pass at any moment, and there must be something to show.
        if (found := self.whole_fills()).whole:
            return found
        partial = self.mender.mended(self._filler(self.gaps, CHOOSY).partial_fill(), self.effort.mending)
        if whole := partial if self.mender.is_whole(partial) else self.thorough.next_fill(self.effort.last):
            return self._best(whole)
        if self.search.improve:
            partial = self.mender.mended(partial, math.inf)
        return Found([partial], self.mender.is_whole(partial), self.thorough.finished)

    def identity(self, fill: Fill) -> Hashable:
        """Fills with the same identity are one to the user."""
        return tuple(self.gaps[gap].bank.letters[fill[gap]].tobytes() for gap in sorted(fill))

    def _filler(self, gaps: Sequence[Gap], style: Style) -> Filler:
        return Filler(gaps, self.wanted, style, self.chance, self.meter)

    def _floors(self) -> list[list[Gap]]:
        """The gaps with good words only, and with fair ones too, where that leaves anything out."""
        floors, wider = [], list(self.gaps)
        for floor in (FAIR, GOOD):
            kept = {bank: bitset(bank.merit >= floor) for bank in {gap.bank for gap in self.gaps}}
            # A gap whose letters allow no such word keeps what it has.
            gaps = [gap._replace(options=gap.options & kept[gap.bank] or gap.options) for gap in wider]
            if gaps != wider:
                floors.append(wider := gaps)
        return floors[::-1]

    def _fresh(self) -> Fill | None:
        """A fill from the highest floor that has not yet failed."""
        while self.floors:
            if fill := self._filler(self.floors[0], CHOOSY).next_fill(self.effort.choosy):
                return fill
            del self.floors[0]
        return None

    def _best(self, first: Fill) -> Found:
        search, mender = self.search, self.mender
        if search.top == 1 and not search.improve:
            return Found([mender.mended(first, self.effort.mending, enough=FAIR)], True, False)
        fills = self._distinct([mender.mended(first, self.effort.mending)])
        others = [first, *self._neighbours()]
        until, starts = math.inf if search.improve else self.meter.work + self.effort.more, 1
        while not self.thorough.finished and self.meter.allows(until) and (search.improve or starts < 2 * search.top):
            work = min(until - self.meter.work, self.effort.first)
            if fill := self._fresh() or self._filler(self.gaps, CHOOSY).next_fill(work):
                fills = self._distinct([*fills, mender.mended(fill, min(until - self.meter.work, self.effort.mending))])
            if search.improve:
                fills = self._distinct([mender.mended(fills[0], self.effort.mending), *fills[1:]])
            starts += 1
        # Fills from fresh starts differ throughout, so those that differ in a corner only make up the number.
        known = set(map(self.identity, fills))
        spare = [fill for fill in self._distinct([*others, *mender.runners_up]) if self.identity(fill) not in known]
        best = self._distinct(fills + spare[: search.top - len(fills)])
        return Found(best, True, self.thorough.finished and len(self._distinct(fills + spare)) < search.top)

    def _neighbours(self) -> list[Fill]:
        """The fills that the thorough search comes to next: all there are, in a tight puzzle."""
        fills: list[Fill] = []
        until = self.meter.work + self.effort.more / 4
        while len(fills) < 4 * self.search.top and (fill := self.thorough.next_fill(until - self.meter.work)):
            fills.append(fill)
        return fills

    def _distinct(self, fills: list[Fill]) -> list[Fill]:
        ranked = sorted(fills, key=self.mender.rating, reverse=True)
        return list({self.identity(fill): fill for fill in ranked}.values())[: self.search.top]
