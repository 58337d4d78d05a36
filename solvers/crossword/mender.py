"""Bettering a fill by taking out the words around a weak or open gap, and filling that corner again."""

import random
from collections import deque
from collections.abc import Iterable, Sequence

from solvers.crossword.filler import Filler, Style, Wanted
from solvers.crossword.network import Fill, Gap, Meter, crossings_of

STYLE = Style(taste=5, whim=0.7)
CORNER_SIZES = (5, 9, 14, 20, 30)
WORK_PER_GAP = 400
OPEN = -100.0  # the worth of a gap with no word
STALE_ROUNDS = 3  # tries for each gap, without a gain, after which a fill is as good as it gets
MAX_RUNNERS_UP = 100


class Mender:
    def __init__(self, gaps: Sequence[Gap], wanted: Wanted, chance: random.Random, meter: Meter) -> None:
        self.gaps, self.wanted, self.chance, self.meter = gaps, wanted, chance, meter
        self.crossings = crossings_of(gaps)
        self.runners_up: deque[Fill] = deque(maxlen=MAX_RUNNERS_UP)  # the latest whole fills that were passed over

    def is_whole(self, fill: Fill) -> bool:
        return len(fill) == len(self.gaps) and self._placed(fill, fill) == list(self.wanted)

    def rating(self, fill: Fill) -> float:
        return sum(self._worth(fill, gap) for gap in range(len(self.gaps)))

    def mended(self, fill: Fill, work: float, enough: float = 1.0) -> Fill:
        """The best fill that this much work makes of it, or the first whose every word has `enough` merit."""
        until, stale = self.meter.work + work, 0
        tries = {gap: 0 for gap in range(len(self.gaps)) if self.gaps[gap].options}
        while stale < STALE_ROUNDS * len(tries) + 10 and self.meter.allows(until):
            self.meter.work += 100 + 2 * len(tries)
            needs = {gap: (enough - self._merit(fill, gap)) / (1 + tried) for gap, tried in tries.items()}
            if max(needs.values(), default=0) <= 0:
                break
            weakest = max(needs, key=needs.__getitem__)
            corner = self._corner(fill, weakest, CORNER_SIZES[tries[weakest] % len(CORNER_SIZES)])
            tries[weakest] += 1
            stale += 1
            if (changed := self._refilled(fill, corner)) is not None:
                gain = sum(self._worth(changed, gap) - self._worth(fill, gap) for gap in corner)
                if gain >= 0:
                    fill, changed, stale = changed, fill, 0 if gain > 1e-9 else stale
                if self.is_whole(changed):
                    self.runners_up.append(changed)
        return fill

    def _merit(self, fill: Fill, gap: int) -> float:
        return float(self.gaps[gap].bank.merit[fill[gap]]) if gap in fill else OPEN

    def _worth(self, fill: Fill, gap: int) -> float:
        return float(self.gaps[gap].bank.worth[fill[gap]]) if gap in fill else OPEN

    def _placed(self, fill: Fill, among: Iterable[int]) -> Wanted:
        """The wanted words that the fill has in these gaps."""
        words = [(self.gaps[gap].bank, fill[gap]) for gap in among if self.wanted and gap in fill]
        return [(bank, copies) for bank, copies in self.wanted if any(b is bank and copies >> w & 1 for b, w in words)]

    def _corner(self, fill: Fill, centre: int, size: int) -> list[int]:
        """Gaps around this one, nearest first. Those that hold a word which it could take count as near."""
        _, bank, options = self.gaps[centre]
        rivals = [g for g, word in fill.items() if self.gaps[g].bank is bank and options >> word & 1 and g != centre]
        corner = [centre]
        if rivals and self.chance.random() < len(rivals) / options.bit_count():
            corner.append(self.chance.choice(rivals))
        for gap in corner:
            near = [c.other for c in self.crossings[gap] if c.other not in corner and self.gaps[c.other].options]
            corner += self.chance.sample(near, len(near))
            if len(corner) >= size:
                break
        return corner[:size]

    def _refilled(self, fill: Fill, corner: list[int]) -> Fill | None:
        """The fill with another word in the corner's first gap, and whatever else that takes within the corner."""
        rest = {gap: word for gap, word in fill.items() if gap not in corner}
        free = {self.gaps[gap].bank: self.gaps[gap].bank.everything for gap in corner}
        for gap, word in rest.items():
            if (bank := self.gaps[gap].bank) in free:
                free[bank] ^= 1 << word
        gaps = [self._hemmed_in(gap, rest, free[self.gaps[gap].bank]) for gap in corner]
        wanted = self._placed(fill, corner)
        if corner[0] in fill:
            gaps[0] = gaps[0]._replace(options=gaps[0].options & ~(1 << fill[corner[0]]))
        filler = Filler(gaps, wanted, STYLE, self.chance, self.meter)
        found = filler.next_fill(WORK_PER_GAP * len(corner))
        if not found and any(gap not in fill for gap in corner):
            found = filler.partial_fill()
        changed = rest | {corner[place]: word for place, word in (found or {}).items()}
        return changed if found and len(self._placed(changed, corner)) >= len(wanted) else None

    def _hemmed_in(self, gap: int, rest: Fill, free: int) -> Gap:
        """The gap with only the options that suit the words which stay."""
        squares, bank, options = self.gaps[gap]
        for position, _, other, other_position in self.crossings[gap]:
            if other in rest:
                options &= bank.index[position][self.gaps[other].bank.letters[rest[other], other_position]]
        return Gap(squares, bank, options & free)
