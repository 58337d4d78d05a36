"""From no fill to the best few: good words first, then mending the weakest corners, then fresh starts."""

import random
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from solve_shot.solvers.crossword.filler import Filler, Style, Wanted
from solve_shot.solvers.crossword.mender import Mender
from solve_shot.solvers.crossword.merit import FAIR, GOOD
from solve_shot.solvers.crossword.network import Fill, Gap, Meter
from solve_shot.solvers.search import Search

CHOOSY = Style(merit_weight=3, randomness=0.4)
EAGER = Style(merit_weight=0.5, randomness=0.3)


class Effort(NamedTuple):
    """The work that each stage may take."""

    start: float  # a fill of good words only
    hunt: float  # any whole fill, where the start gave a partial one
    mending: float  # bettering one fill
    more: float  # other fills


class Found(NamedTuple):
    fills: list[Fill]  # best first
    whole: bool  # if not, there is one fill, which is partial
    exhaustive: bool  # there is no other whole fill


class FillSearch:
    takes_first_good = True  # when one fill is asked for

    def __init__(self, gaps: Sequence[Gap], wanted: Wanted, search: Search, effort: Effort) -> None:
        self.gaps, self.wanted, self.search, self.effort = gaps, wanted, search, effort
        self.meter, self.chance = Meter(search.expired), random.Random(search.seed)
        self.mender = Mender(gaps, wanted, self.chance, self.meter)
        self.thorough = Filler(gaps, wanted, EAGER, self.chance, self.meter)
        self.fair_gaps = [gap.at_least(FAIR) for gap in gaps]
        self.good_gaps = [gap.at_least(GOOD) for gap in self.fair_gaps]
        self.fair_mender = Mender(self.fair_gaps, wanted, self.chance, self.meter)

    @property
    def impossible(self) -> bool:
        """Is it plain, before any search, that no whole fill exists?"""
        return self.thorough.finished

    def run(self) -> Found:
        if not self.gaps:
            return Found([{}], whole=True, exhaustive=True)
        fill = self._hunted(self._fresh(self.effort.start))
        if not self.mender.is_whole(fill):
            fill = self.mender.mended(fill, self.effort.mending)
        if self.mender.is_whole(fill):
            return self._best(fill)
        return Found([fill], False, self.thorough.finished)

    def identity(self, fill: Fill) -> Hashable:
        """Fills with the same identity are one to the user."""
        return tuple(self.gaps[gap].bank.letters[fill[gap]].tobytes() for gap in sorted(fill))

    def _fresh(self, work: float) -> Fill:
        """A fill of good words, with fair ones only in the corners that need them. It may be partial."""
        filler = Filler(self.good_gaps, self.wanted, CHOOSY, self.chance, self.meter)
        if not self.thorough.finished and (fill := filler.next_fill(work)):
            return fill
        return self.fair_mender.mended(filler.partial_fill(), self.effort.mending, enough=0)

    def _hunted(self, fill: Fill) -> Fill:
        """Only the thorough search can prove that there is no fill, but mending does better on big grids."""
        mender, until = self.mender, self.meter.work + self.effort.hunt
        if not mender.is_whole(fill) and not self.thorough.finished and self.fair_gaps != self.gaps:
            fair = Filler(self.fair_gaps, self.wanted, CHOOSY, self.chance, self.meter)
            fill = fair.next_fill(min(4 * self.effort.start, self.effort.hunt / 2)) or fill
        while not mender.is_whole(fill) and not self.thorough.finished and self.meter.allows(until):
            turn = min(2 * self.effort.start, until - self.meter.work)
            fill = self.thorough.next_fill(turn) or mender.mended(fill, self.effort.mending / 2, enough=0)
        return fill

    def _best(self, first: Fill) -> Found:
        top, mender = self.search.top, self.mender
        if top == 1 and self.takes_first_good and not self.search.improve:
            return Found([mender.mended(first, self.effort.mending, enough=FAIR)], True, False)
        seen = [first, *self._next_in_line()]
        if self.thorough.finished:
            every = self._ranked(seen)
            return Found(every[:top], True, len(every) <= top)
        fills = self._champions(first)
        # Fills from fresh starts differ throughout, so those that differ in a corner only make up the number.
        known = set(map(self.identity, fills))
        spare = [fill for fill in self._ranked([*seen, *mender.runners_up]) if self.identity(fill) not in known]
        return Found(self._ranked(fills + spare[: top - len(fills)]), True, False)

    def _next_in_line(self) -> list[Fill]:
        """The fills that the thorough search comes to next: all there are, in a tight puzzle."""
        fills: list[Fill] = []
        until = self.meter.work + self.effort.more / 4
        while len(fills) < 20 + self.search.top and (fill := self.thorough.next_fill(until - self.meter.work)):
            fills.append(fill)
        return fills

    def _champions(self, first: Fill) -> list[Fill]:
        """The best that mending makes of each of several starts."""
        effort, meter, search = self.effort, self.meter, self.search
        fills, until = [self.mender.mended(first, effort.mending)], meter.work + effort.more
        for _ in range(2 * search.top):
            if meter.allows(until):
                fills = self._with_another(fills, effort.start / 2, min(until - meter.work, effort.mending / 2))
        mending = effort.mending
        while search.improve and meter.allows():
            mending = min(2 * mending, 16 * effort.mending)
            fills = self._with_another([self.mender.mended(fills[0], mending), *fills[1:]], effort.start, mending / 2)
        return fills

    def _with_another(self, fills: list[Fill], start: float, mending: float) -> list[Fill]:
        fill = self._fresh(start)
        rivals = [self.mender.mended(fill, mending)] if self.mender.is_whole(fill) else []
        return self._ranked(fills + rivals)[: self.search.top]

    def _ranked(self, fills: list[Fill]) -> list[Fill]:
        distinct = {self.identity(fill): fill for fill in fills}
        return sorted(distinct.values(), key=self.mender.rating, reverse=True)


def rough_fill(gaps: Sequence[Gap], search: Search) -> Fill:
    """Good words in one quick pass, with a gap left open wherever a search would be needed."""
    good = [gap.at_least(FAIR).at_least(GOOD) for gap in gaps]
    return Filler(good, [], EAGER, random.Random(search.seed), Meter(search.expired)).partial_fill()
