"""Gaps and their crossings, kept arc consistent: no option has a letter that the crossing gap cannot take."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from functools import reduce
from heapq import heappop, heappush
from operator import or_
from typing import NamedTuple

from solve_shot.solvers.crossword.bank import Bank, Letters
from solve_shot.solvers.crossword.forms import stem

Fill = dict[int, int]  # a gap's place in the list, and its word's number in the bank
Standing = Mapping[str, Collection[str]]  # by stem, the words that stay in the rest of the grid
Blame = int  # a bitset of the depths of the choices that led to something; 0 if it holds whatever is chosen

MANY = 1500  # a gap with more options than this seldom rules a letter out, so it is not asked
FEW = 40  # a placed word is struck at once from gaps this tight; others learn of it when they try it


class Gap(NamedTuple):
    squares: tuple[Hashable, ...]
    bank: Bank
    options: int

    def at_least(self, merit: float) -> "Gap":
        """The gap with only the options of this much merit; as it is, if it has none."""
        return Gap(self.squares, self.bank, self.options & self.bank.at_least(merit) or self.options)


class Crossing(NamedTuple):
    position: int
    square: int
    other: int
    other_position: int


class Meter:
    """Counts the work of one puzzle's searches, and watches the clock."""

    def __init__(self, expired: Callable[[], bool]) -> None:
        self.work, self.expired = 0, expired

    def allows(self, until: float = math.inf) -> bool:
        return self.work < until and not self.expired()


def crossings_of(gaps: Sequence[Gap]) -> list[list[Crossing]]:
    """Each gap's crossings. The squares at which they cross are numbered from 0."""
    first: dict[Hashable, tuple[int, int]] = {}
    crossings: list[list[Crossing]] = [[] for _ in gaps]
    count = 0
    for gap, (squares, _, _) in enumerate(gaps):
        for position, square in enumerate(squares):
            other, other_position = first.setdefault(square, (gap, position))
            if other != gap:
                crossings[gap].append(Crossing(position, count, other, other_position))
                crossings[other].append(Crossing(other_position, count, gap, position))
                count += 1
    return crossings


class Network:
    """Every change goes on a trail, so that it can be undone."""

    def __init__(self, gaps: Sequence[Gap], meter: Meter, standing: Standing | None = None) -> None:
        self.meter, self._standing = meter, standing or {}
        self._placed: dict[str, dict[int, int]] = defaultdict(
            dict
        )  # by stem, each gap's options as it last had such a word
        self.banks = [gap.bank for gap in gaps]
        self.crossings = crossings_of(gaps)
        self.options = [gap.options for gap in gaps]
        self.sizes = [options.bit_count() for options in self.options]
        self.blames: list[Blame] = [0] * len(gaps)
        self.clash = (0, 0)  # the last gap that ran out of options, and the gap that did that to it
        self.peers: dict[Bank, list[int]] = defaultdict(list)
        for gap, bank in enumerate(self.banks):
            self.peers[bank].append(gap)

        alphabet = tuple(range(len(self.banks[0].alphabet))) if gaps else ()
        self._letters = [alphabet] * (sum(map(len, self.crossings)) // 2)
        self._gap_trail: list[tuple[int, int, int, Blame]] = []
        self._square_trail: list[tuple[int, Letters]] = []
        meter.work += 10 * len(gaps) + 3 * len(self._letters)

    def mark(self) -> tuple[int, int]:
        return len(self._gap_trail), len(self._square_trail)

    def undo(self, mark: tuple[int, int]) -> None:
        for _ in range(len(self._gap_trail) - mark[0]):
            gap, self.options[gap], self.sizes[gap], self.blames[gap] = self._gap_trail.pop()
        for _ in range(len(self._square_trail) - mark[1]):
            square, self._letters[square] = self._square_trail.pop()

    def drop(self, gap: int) -> None:
        """Leaves a gap open for good: it no longer binds any other."""
        for crossing in self.crossings[gap]:
            self.crossings[crossing.other] = [c for c in self.crossings[crossing.other] if c.other != gap]
        self.crossings[gap] = []
        self.peers[self.banks[gap]].remove(gap)
        self.options[gap] = self.sizes[gap] = 0

    def settled(self) -> Fill:
        return {gap: options.bit_length() - 1 for gap, options in enumerate(self.options) if self.sizes[gap] == 1}

    def taken(self, bank: Bank) -> int:
        """The words of this bank that have found their gaps."""
        return reduce(or_, [self.options[gap] for gap in self.peers[bank] if self.sizes[gap] == 1], 0)

    def restrict(self, gap: int, options: int, blame: Blame) -> Blame | None:
        """Gives a gap fewer options and follows that through. Returns the blame if some gap is left with none."""
        if not options:
            self.clash = gap, gap
            return blame
        self._set(gap, options, blame)
        return self.propagate([gap])

    def propagate(self, gaps: Iterable[int]) -> Blame | None:
        """Tight gaps go first: they fail soonest, and spare the loose ones a second look."""
        waiting = sorted((self.sizes[gap], gap) for gap in gaps)
        while waiting and waiting[0][0] <= MANY:
            size, gap = heappop(waiting)
            if size != self.sizes[gap]:
                continue  # it has narrowed since, and was seen to then
            for other, kept in self._consequences(gap):
                narrowed = self.options[other] & kept
                if not narrowed:
                    self.clash = other, gap
                    return self.blames[other] | self.blames[gap]
                if narrowed != self.options[other]:
                    self._set(other, narrowed, self.blames[other] | self.blames[gap])
                    heappush(waiting, (self.sizes[other], other))
        return None

    def _set(self, gap: int, options: int, blame: Blame) -> None:
        self._gap_trail.append((gap, self.options[gap], self.sizes[gap], self.blames[gap]))
        self.options[gap], self.sizes[gap], self.blames[gap] = options, options.bit_count(), blame

    def _consequences(self, gap: int) -> list[tuple[int, int]]:
        """Other gaps, each with the words that this gap's options still allow it."""
        options, bank, sizes, found = self.options[gap], self.banks[gap], self.sizes, []
        word = bank.letters[options.bit_length() - 1].tolist() if sizes[gap] == 1 else None
        if word and (objector := self._objector(gap)) is not None:
            return [(objector, 0)]
        index, tried = bank.index, 0
        for position, square, other, other_position in self.crossings[gap]:
            letters = self._letters[square]
            if len(letters) == 1:
                continue
            if word:
                kept: Letters = (word[position],)
            else:
                having = index[position]
                kept = tuple([letter for letter in letters if options & having[letter]])
                tried += len(letters)
            if len(kept) < len(letters):
                self._square_trail.append((square, letters))
                self._letters[square] = kept
                found.append((other, self.banks[other].having(other_position, kept)))
        if word:
            found += [
                (peer, bank.everything ^ options)
                for peer in self.peers[bank]
                if sizes[peer] <= FEW and self.options[peer] & options and peer != gap
            ]
        self.meter.work += 6 + 4 * len(found) + tried // 4
        return found

    def _objector(self, gap: int) -> int | None:
        """The gap that cannot keep its word, if this gap's breaks a house rule: this one, or one with another form."""
        bank = self.banks[gap]
        if not (rules := bank.rules):
            return None
        word = bank.word(self.options[gap].bit_length() - 1)
        if rules.refuses(word) or any(rules.are_kin(word, other) for other in self._standing.get(stem(word), ())):
            return gap
        placed = self._placed[stem(word)]
        placed[gap] = self.options[gap]
        for other, options in placed.items():
            if self.options[other] == options and rules.are_kin(word, self.banks[other].word(options.bit_length() - 1)):
                return other
        return None
