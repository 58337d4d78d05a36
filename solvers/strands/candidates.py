"""Choosing the theme words and the spangrams that are worth a search."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from solve_shot.solvers.lexicon import NOT_PLAYABLE
from solve_shot.solvers.linear import weighed
from solve_shot.solvers.meaning import Meanings, unit
from solve_shot.solvers.strands.arrays import Flags, Floats, Ints, best, flags, salts
from solve_shot.solvers.strands.cover import Scored, item_prices
from solve_shot.solvers.strands.features import SEARCH_WEIGHTS, spangram_features, theme_word_features
from solve_shot.solvers.strands.phrases import followers_among, joins, spanning_phrases
from solve_shot.solvers.strands.pieces import NO_LOCK, Strands, codes_of
from solve_shot.solvers.strands.puzzle import StrandsPuzzle

MOST_WORDS = 10_000
_COMPOUND_PARTS = 300
# The score of a cell that no theme word claims: strict when seeking a cover, lenient when a letter may be wrong.
STRICT, LENIENT = -4.2, -2.5
_UNCLAIMED_LOCK = -10.0
_BELONGING_WEIGHT = 25.0
_THEME_SHARE = 0.5  # the theme says as much of the subject as this many sure words


class Rules(NamedTuple):
    """What every search of one puzzle shares."""

    puzzle: StrandsPuzzle
    shortest: int
    meanings: Meanings | None

    def allowed(self, strands: Strands) -> Flags:
        barred = codes_of(sorted(self.puzzle.banned | self.puzzle.locked))
        playable = (strands.letters >= self.shortest) & ~np.isin(strands.code, barred)
        return np.asarray(playable | (strands.lock != NO_LOCK))


class Candidates:
    """The strands that can be made of the `free` pieces, the `settled` words and the locks."""

    def __init__(self, rules: Rules, free: Ints, settled: Strands, unclaimed: float = STRICT) -> None:
        self.rules, self.free, self.pieces = rules, free, settled.pieces
        pieces, self._unclaimed = settled.pieces, unclaimed
        self._singles = np.append(free[pieces.in_dictionary[free]], np.flatnonzero(pieces.lock != NO_LOCK))[:, None]
        words = Strands.joined(pieces, [self._singles, self._compounds(), settled.parts])
        words = words[rules.allowed(words)]
        scores = weighed(theme_word_features(words), SEARCH_WEIGHTS)
        distinct = _distinct(words, scores)[:MOST_WORDS]
        words, scores = words[distinct], scores[distinct]
        self._price(words, scores)
        if rules.meanings and not pieces.tracer.stopped():
            self._price(words, scores + _BELONGING_WEIGHT * self._belonging(rules.meanings))

    def _price(self, words: Strands, scores: Floats) -> None:
        counts = [self.pieces.layout.size, len(self.pieces.locks)]
        unclaimed = np.repeat([self._unclaimed, _UNCLAIMED_LOCK], counts)
        self.prices = item_prices(words, scores, unclaimed)
        self.words = Scored(words, scores - self.prices[words.items].sum(axis=1))

    def _compounds(self) -> Ints:
        """Pairs of everyday words, for theme words that the dictionary lacks: PAWPRINT."""
        pieces = self.pieces
        everyday = pieces.in_dictionary & (pieces.letters >= 3) & (pieces.level <= 35) & ~pieces.having(NOT_PLAYABLE)
        plain = self.free[everyday[self.free]]
        plain = plain[best(np.add(pieces.zipf, pieces.letters, dtype=np.float32)[plain], _COMPOUND_PARTS)]
        stem, piece = joins(pieces, plain[:, None], followers_among(pieces, plain))
        return np.column_stack([plain[stem], piece])

    def _belonging(self, meanings: Meanings) -> Floats:
        """How near each word is in meaning to the theme, and to the likely words on the other cells."""
        (words, worth), size = self.words, self.pieces.layout.size
        vectors, part_rows = self.pieces.vectors(meanings)
        rows, scale = part_rows[words.parts], 1 / words.part_counts
        cells = flags(words.paths, size)[:, :size]
        shares = cells * (np.exp(worth.clip(max=0)) / words.sizes).astype(np.float32)[:, None]
        likely = best(worth, 300)
        by_cell = shares[likely].T @ unit(vectors[rows[likely]].sum(axis=1))
        theme = meanings.vectors([self.rules.puzzle.theme or ""])[0]
        support = ((vectors @ by_cell.T)[rows].sum(axis=1) * ~cells).sum(axis=1)
        support += _THEME_SHARE * (vectors @ theme)[rows].sum(axis=1)
        return np.asarray(scale * support / max(shares[likely].sum(), 1), np.float32)

    def likeliest_words(self) -> Scored:
        """The locks, then words that do not clash, each the likeliest of those that the ones before it leave."""
        words, worth = self.words
        table = flags(words.items, words.item_count)
        fitting, chosen = np.lexsort((-worth, words.lock == NO_LOCK)), []
        while len(fitting):
            chosen.append(word := fitting[0])
            repeats = (words.code[fitting] == words.code[word]) & (words.lock[fitting] == NO_LOCK)
            fitting = fitting[~table[np.ix_(fitting, table[word])].any(axis=1) & ~repeats]
        return Scored(words[np.array(chosen, np.intp)], worth[chosen])

    def spangrams(self, width: int, stopped: Callable[[], bool]) -> Scored:
        """The best `width` words, locks and phrases that span the board."""
        pieces = self.pieces
        singles = Strands(pieces, self._singles)
        singles = singles[singles.spans]
        phrases = list(spanning_phrases(pieces, self.free, self.prices, width, stopped))
        strands = Strands.joined(pieces, [singles.parts, *(group.parts for group in phrases)])
        worth = np.concatenate([-self.prices[singles.items].sum(axis=1), *(group.worth for group in phrases)])
        kept = np.flatnonzero(self.rules.allowed(strands))
        kept = kept[best(worth[kept], 2 * width)]
        strands = strands[kept]
        worth = worth[kept] + weighed(spangram_features(strands), SEARCH_WEIGHTS)
        kept = _distinct(strands, worth)[:width]
        return Scored(strands[kept], worth[kept])


def _distinct(strands: Strands, scores: Floats) -> Ints:
    """The places of the strands, best first, less those that repeat a better one's letters and items."""
    order = np.argsort(-scores, kind="stable")
    identity = strands.code + salts(strands.item_count)[strands.items].sum(axis=1)
    return order[np.sort(np.unique(identity[order], return_index=True)[1])]
