"""Bettering a fill by taking out the words around a weak or open gap, and filling that corner again."""

import math
import random
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from heapq import heappop, heappush

from solve_shot.solvers.crossword.bank import Bank, members
from solve_shot.solvers.crossword.filler import Filler, Style, Wanted
from solve_shot.solvers.crossword.forms import stem
from solve_shot.solvers.crossword.network import Fill, Gap, Meter, crossings_of

STYLE = Style(merit_weight=3.5, randomness=0.6)
CORNER_SIZES = (6, 12, 20, 30, 45)  # gaps taken out at a weak gap's first try, its second, and so on round
WORK_PER_GAP = 700
PLENTY = 500  # words in a bank, from which on a corner can afford to refuse the lesser ones
HIGHEST_FLOOR = 0.7
OPEN = -100.0  # the merit and the worth of a gap with no word
STALE_ROUNDS = 3  # tries for each gap, without a gain, after which a fill is as good as it gets
MAX_RUNNERS_UP = 100


class _Draft:
    """A fill that is changed in place, and knows which words it has used."""

    def __init__(self, gaps: Sequence[Gap], fill: Fill) -> None:
        self.gaps = gaps
        self.fill: Fill = {}
        self.used: dict[Bank, int] = defaultdict(int)
        self.homes: dict[tuple[Bank, int], int] = {}
        self.standing: dict[str, set[str]] = defaultdict(set)
        self.put(fill)

    def put(self, words: Fill) -> None:
        self.fill |= words
        for gap, word in words.items():
            self.used[self.gaps[gap].bank] |= 1 << word
            self.homes[self.gaps[gap].bank, word] = gap
            self.standing[stem(text := self.gaps[gap].bank.word(word))].add(text)

    def take(self, corner: Iterable[int]) -> Fill:
        words = {gap: self.fill.pop(gap) for gap in corner if gap in self.fill}
        for gap, word in words.items():
            self.used[self.gaps[gap].bank] ^= 1 << word
            self.standing[stem(text := self.gaps[gap].bank.word(word))].discard(text)
        return words


def _rid_of(corner: list[Gap], word: int) -> list[Gap]:
    """The corner without this word in its first gap, nor any much worse, which would lead the search astray."""
    floor = min(HIGHEST_FLOOR, math.floor(20 * corner[0].bank.merit[word]) / 20)
    gaps = [corner[0]._replace(options=corner[0].options & ~(1 << word)), *corner[1:]]
    return [gap.at_least(floor) if len(gap.bank.merit) >= PLENTY else gap for gap in gaps]


class Mender:
    def __init__(self, gaps: Sequence[Gap], wanted: Wanted, chance: random.Random, meter: Meter) -> None:
        self.gaps, self.wanted, self.chance, self.meter = gaps, wanted, chance, meter
        self.crossings = crossings_of(gaps)
        self.runners_up: deque[Fill] = deque(maxlen=MAX_RUNNERS_UP)  # the latest whole fills that were passed over

    def is_whole(self, fill: Fill) -> bool:
        return len(fill) == len(self.gaps) and len(self._wanted_in(fill)) == len(self.wanted)

    def rating(self, fill: Fill) -> float:
        """Higher is better, among fills of the same gaps."""
        return sum(float(self.gaps[gap].bank.worth[word]) - OPEN for gap, word in fill.items())

    def mended(self, fill: Fill, work: float, enough: float = 1.0) -> Fill:
        """The best fill that this much work makes of it, or the first whose every word has `enough` merit."""
        until, stale, draft = self.meter.work + work, 0, _Draft(self.gaps, fill)
        tries = {gap: 0 for gap in range(len(self.gaps)) if self.gaps[gap].options}

        def urgency(gap: int) -> float:
            merit = float(self.gaps[gap].bank.merit[draft.fill[gap]]) if gap in draft.fill else OPEN
            return (merit - enough) / (1 + tries[gap])

        waiting = sorted((urgency(gap), gap) for gap in tries)
        self.meter.work += 3 * len(tries)
        while waiting and waiting[0][0] < 0 and stale < STALE_ROUNDS * len(tries) + 10 and self.meter.allows(until):
            then, weakest = heappop(waiting)
            if then != urgency(weakest):
                continue  # its word has changed since, and it waits under that one
            corner = self._corner(draft, weakest, CORNER_SIZES[tries[weakest] % len(CORNER_SIZES)])
            stale = 0 if self._refill(draft, corner) else stale + 1
            tries[weakest] += 1
            for gap in corner:
                heappush(waiting, (urgency(gap), gap))
        return draft.fill

    def takes(self, fill: Fill, gap: int, word: int) -> bool:
        """Can the corner around this gap of a whole fill be filled again, with this word there?"""
        for size in CORNER_SIZES[1::2]:
            draft = _Draft(self.gaps, fill)
            old = draft.take(corner := self._corner(draft, gap, size))
            first, *rest = (self._hemmed_in(draft, other) for other in corner)
            gaps = [first._replace(options=first.options & 1 << word), *rest]
            self.meter.work += 2 * len(fill) + 10 * len(corner)
            filler = Filler(gaps, self._wanted_in(old), STYLE, self.chance, self.meter, draft.standing)
            if filler.next_fill(WORK_PER_GAP * len(corner) / 2):
                return True
        return False

    def _wanted_in(self, fill: Fill) -> Wanted:
        return [
            (bank, copies)
            for bank, copies in self.wanted
            if any(self.gaps[gap].bank is bank and copies >> word & 1 for gap, word in fill.items())
        ]

    def _corner(self, draft: _Draft, centre: int, size: int) -> list[int]:
        """Gaps around this one, nearest first. Where words are scarce, one that holds a word it could take is near."""
        _, bank, options = self.gaps[centre]
        taken, corner = options & draft.used[bank], [centre]
        if self.chance.random() < taken.bit_count() / options.bit_count():
            rival = draft.homes[bank, self.chance.choice(members(taken).tolist())]
            corner += [rival] if rival != centre else []
        for gap in corner:
            near = [c.other for c in self.crossings[gap] if c.other not in corner and self.gaps[c.other].options]
            corner += self.chance.sample(near, len(near))
            if len(corner) >= size:
                break
        return corner[:size]

    def _refill(self, draft: _Draft, corner: list[int]) -> bool:
        """Tries another word in the corner's first gap, and keeps the outcome if it is no worse. Is it better?"""
        old = draft.take(corner)
        gaps, wanted = [self._hemmed_in(draft, gap) for gap in corner], self._wanted_in(old)
        if corner[0] in old:
            gaps = _rid_of(gaps, old[corner[0]])
        filler = Filler(gaps, wanted, STYLE, self.chance, self.meter, draft.standing)
        found = filler.next_fill(WORK_PER_GAP * len(corner))
        if not found and len(old) < len(corner):
            found = filler.partial_fill()
        new = {corner[place]: word for place, word in (found or {}).items()}
        self.meter.work += 100 + 10 * len(corner)

        gain = self.rating(new) - self.rating(old) if len(self._wanted_in(new)) >= len(wanted) else OPEN
        kept, passed_over = (new, old) if gain >= 0 else (old, new)
        if len(passed_over) == len(corner) and self.is_whole(other := draft.fill | passed_over):
            self.runners_up.append(other)
        draft.put(kept)
        return gain > 1e-9

    def _hemmed_in(self, draft: _Draft, gap: int) -> Gap:
        """The gap with only the options that suit the words which stay."""
        squares, bank, options = self.gaps[gap]
        for position, _, other, other_position in self.crossings[gap]:
            if other in draft.fill:
                options &= bank.index[position][self.gaps[other].bank.letters[draft.fill[other], other_position]]
        return Gap(squares, bank, options & ~draft.used[bank])
