"""Choosing the strands that are worth a search, and searching them."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from solvers.lexicon import NOT_PLAYABLE
from solvers.puzzle import Puzzle
from solvers.strands.cover import Coverer, item_prices
from solvers.strands.features import Weights, score, spangram_features, theme_word_features
from solvers.strands.layout import Floats, Ints, best, salts
from solvers.strands.phrases import joins, spanning_phrases
from solvers.strands.pieces import NO_LOCK, Pieces, Strands, codes_of

import os

E = lambda k, v: type(v)(os.environ.get(k, v))
# How many of each a search of effort 1 keeps.
WORDS = E("WORDS", 1_000)
PHRASES = E("PHRASES", 4_000)  # of each number of pieces
SPANGRAMS = E("SPANGRAMS", 4_000)
BEAM = E("BEAM", 1_000)
COVERS = E("COVERS", 400)

_COMPOUND_PARTS = 300
_UNCLAIMED_SCORE = E("UN", -2.3)  # of a cell that is left to the spangram


class Cover(NamedTuple):
    spangram: int
    words: tuple[int, ...]


class Found(NamedTuple):
    spangrams: Strands
    words: Strands
    covers: list[Cover]


class Scored(NamedTuple):
    strands: Strands
    worth: Floats


class Candidates:
    """A puzzle's possible theme words, priced against one another."""

    def __init__(self, puzzle: Puzzle, pieces: Pieces, shortest: int, weights: Weights) -> None:
        self.puzzle, self.pieces, self.shortest, self.weights = puzzle, pieces, shortest, weights
        self.singles = pieces.whole[:, None]
        words = Strands.joined(pieces, [self.singles, self._compounds()])
        words = words[self._allowed(words)]
        scores = score(theme_word_features(words), weights)
        distinct = _distinct(words, scores)
        words, scores = words[distinct], scores[distinct]
        unclaimed = np.repeat(np.float32([_UNCLAIMED_SCORE, -10]), [pieces.layout.size, len(pieces.locks)])
        self.prices = item_prices(words, scores, unclaimed)
        self.words = Scored(words, scores - self.prices[words.items].sum(axis=1))

    def search(self, effort: int, stopped: Callable[[], bool]) -> Found:
        """The best covers that a search of this width finds, no two of them with the same words."""
        words, worth = self.words
        kept = best(np.where(words.lock == NO_LOCK, worth, np.inf), WORDS * min(effort, 4))
        words, worth = words[kept], worth[kept]
        spangrams, spangram_worth = self._spangrams(effort, stopped)
        groups = Coverer(words, worth, stopped).covers(spangrams, spangram_worth, self.puzzle.count, BEAM * effort)

        ranked = [
            (total, row) for rows, totals in groups for row, total in zip(rows.tolist(), totals.tolist(), strict=True)
        ]
        spangram_codes, word_codes = spangrams.code.tolist(), words.code.tolist()
        covers: dict[frozenset[int], Cover] = {}
        for _, (spangram, *rest) in sorted(ranked, reverse=True):
            codes = frozenset([spangram_codes[spangram], *(word_codes[word] for word in rest)])
            if len(codes) > len(rest) and len(covers) < COVERS:
                covers.setdefault(codes, Cover(spangram, tuple(rest)))
        return Found(spangrams, words, list(covers.values()))

    def _allowed(self, strands: Strands) -> np.typing.NDArray[np.bool_]:
        barred = codes_of(sorted(self.puzzle.banned | self.puzzle.locked))
        return (strands.lock != NO_LOCK) | ((strands.letters >= self.shortest) & ~np.isin(strands.code, barred))

    def _compounds(self) -> Ints:
        """Pairs of everyday words, for theme words that the dictionary lacks: PAWPRINT."""
        pieces, free = self.pieces, self.pieces.whole
        plain = free[(pieces.letters[free] >= 3) & (pieces.level[free] <= 35) & ~pieces.having(NOT_PLAYABLE)[free]]
        plain = plain[pieces.lock[plain] == NO_LOCK]
        plain = plain[best(pieces.zipf[plain] + pieces.letters[plain], _COMPOUND_PARTS)]
        followers = [plain[np.isin(pieces.first[plain], near)] for near in pieces.layout.neighbours]
        stem, piece = joins(pieces, plain[:, None], followers)
        return np.column_stack([plain[stem], piece])

    def _spangrams(self, effort: int, stopped: Callable[[], bool]) -> Scored:
        pieces, weights = self.pieces, self.weights
        singles = self.singles[Strands(pieces, self.singles).spans]
        phrases = list(spanning_phrases(pieces, self.prices, weights, PHRASES * effort, stopped))
        strands = Strands.joined(pieces, [singles, *(group.parts for group in phrases)])
        worth = np.concatenate([-self.prices[pieces.paths[singles[:, 0]]].sum(axis=1), *(g.worth for g in phrases)])
        kept = np.flatnonzero(self._allowed(strands))
        kept = kept[best(worth[kept], 2 * SPANGRAMS * effort)]
        strands = strands[kept]
        lock_prices = np.where(strands.lock == NO_LOCK, 0, self.prices[pieces.layout.size + strands.lock])
        worth = worth[kept] + score(spangram_features(strands), weights) - lock_prices
        kept = _distinct(strands, worth)[: SPANGRAMS * effort]
        return Scored(strands[kept], worth[kept])


def _distinct(strands: Strands, scores: Floats) -> Ints:
    """The places of the strands, best first, less those that repeat a better one's letters and items."""
    order = np.argsort(-scores, kind="stable")
    identity = strands.code + salts(strands.item_count)[strands.items].sum(axis=1)
    return order[np.sort(np.unique(identity[order], return_index=True)[1])]
