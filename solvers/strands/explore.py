"""The plan of the search: the whole board, then what is left once some likely words are taken as settled."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations, islice
from typing import NamedTuple

import numpy as np

from solve_shot.solvers.strands.arrays import best
from solve_shot.solvers.strands.candidates import Candidates, Rules
from solve_shot.solvers.strands.cover import Coverer, Scored
from solve_shot.solvers.strands.pieces import NO_LOCK, Parts, Pieces, Strands

# How many of each a search of effort 1 keeps.
WORDS_PER_CELL = 22
SPANGRAMS = 4_000
BEAM = 1_000
COVERS = 300

WIDER = 4  # the effort for a board that resists
_SEARCHES_BEFORE_WIDENING = 3  # which costs more than all of them
_SETTLED_SHARE = 0.3  # of the open cells
_PAIRED_WORDS = 4  # how many of the likeliest words are settled, two at a time


class Cover(NamedTuple):
    spangram: Parts
    words: tuple[Parts, ...]
    codes: tuple[int, ...]  # of the spangram, then of each word

    def strands(self, pieces: Pieces) -> Strands:
        return Strands.of(pieces, [self.spangram, *self.words])


class Explorer:
    """Gathers covers, no two of them with the same words."""

    def __init__(self, rules: Rules, pieces: Pieces, stopped: Callable[[], bool]) -> None:
        self.rules, self.pieces, self.stopped = rules, pieces, stopped
        self.whole = Candidates(rules, pieces.free, Strands.of(pieces, []))
        self.covers: list[Cover] = []
        self._seen: set[frozenset[int]] = set()

    def rounds(self, improve: bool = False) -> Iterator[None]:
        """Searches ever harder, pausing after each round so that the caller can judge the covers so far."""
        self.search_whole(1)
        yield
        for search in self._later_searches(improve):
            if self.stopped():
                return
            search()
            yield

    def _later_searches(self, improve: bool) -> Iterator[Callable[[], object]]:
        words = self.whole.likeliest_words().strands
        words = words[words.lock == NO_LOCK]
        surest = tuple(np.flatnonzero(np.cumsum(words.sizes) - words.sizes < _SETTLED_SHARE * words.sizes.sum()))
        # Any of the likeliest words may be a piece of the spangram, so different ones are settled in turn.
        choices: list[tuple[int, ...]] = list(combinations(range(min(len(words), _PAIRED_WORDS)), 2))
        if improve:
            choices += [choice for size in (1, 3, 2, 4) for choice in combinations(range(min(len(words), 8)), size)]
        searches = (
            partial(self._search_around, words[np.array(c, np.intp)]) for c in dict.fromkeys([surest, *choices])
        )
        yield from islice(searches, _SEARCHES_BEFORE_WIDENING)
        yield partial(self.search_whole, WIDER)
        yield from searches

    def search_whole(self, effort: int) -> bool:
        """Whether any cover is known afterwards."""
        self._search(self.whole, effort)
        return bool(self.covers)

    def _search_around(self, settled: Strands) -> None:
        """With these words fixed, there is room for rarer words and longer phrases on the other cells."""
        pieces = self.pieces
        taken = np.bitwise_or.reduce(pieces.cells[settled.parts.ravel()])
        free = pieces.free[~(pieces.cells[pieces.free] & taken).any(axis=1)]
        self._search(Candidates(self.rules, free, settled), 1)

    def _search(self, candidates: Candidates, effort: int) -> None:
        words, worth = candidates.words
        room = WORDS_PER_CELL * max(self.pieces.layout.size, 48) * effort
        kept = best(np.where(words.lock == NO_LOCK, worth, np.inf), room)
        words, spangrams = words[kept], candidates.spangrams(SPANGRAMS * effort, self.stopped)
        if self.stopped():
            return
        coverer = Coverer(Scored(words, worth[kept]), self.stopped)
        found = coverer.covers(spangrams, self.rules.puzzle.count, BEAM * effort)

        spangram_codes, word_codes = spangrams.strands.code.tolist(), words.code.tolist()
        enough, locks = len(self.covers) + COVERS, self.pieces.locks
        repeats = len(locks) - len(self.rules.puzzle.locked)  # no word comes twice, unless it is locked twice
        for spangram, *rest in found:
            codes = (spangram_codes[spangram], *(word_codes[word] for word in rest))
            if len(key := frozenset(codes)) + repeats == len(codes) and key not in self._seen:
                self._seen.add(key)
                self.covers.append(Cover(spangrams.strands.row(spangram), tuple(map(words.row, rest)), codes))
                if len(self.covers) == enough:
                    break
