"""Tiles' letters and blanks, and whose tiles they are: a letter and its printed value each vouch for the other."""

from collections.abc import Mapping, Sequence
from itertools import product
from math import prod
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.board import Cell
from solve_shot.solvers.lexicon import NO_WORD, Lexicon
from solve_shot.solvers.scrabble.puzzle import runs
from solve_shot.vision.squares import Squares

Floats = NDArray[np.float64]

MISREAD_LETTER = 3e-6  # the least chance of any letter
UNFORESEEN = 0.02  # the share of the net's doubt that goes to each letter, named by it or not
MISREAD_VALUE = 0.004
LOST_DIGIT = 0.3  # the chance that 10 is read as 0, where its 1 touches the letter
BLANK_SHARE = 0.03
LEAST_RIVAL = 1e-4  # a letter that is less likely is not tried: the word may be one that we lack
MOST_SPELLINGS = 500
WORD_ODDS = 100  # of a run of letters that is a word, against one that is not


class Faces(NamedTuple):
    """What the nets saw of some tiles. Each array has a row for every tile."""

    letters: Floats
    values: Floats
    ringed: Floats

    @classmethod
    def at(cls, squares: Squares, cells: Sequence[Cell]) -> "Faces":
        at = tuple(np.array(cells, np.intp).reshape(-1, 2).T)
        return cls(*(array[at].astype(np.float64) for array in (squares.letters, squares.values, squares.ringed)))

    @property
    def are_valued(self) -> bool:
        """Some apps print no values on small tiles."""
        return bool(len(self.values)) and (self.values[:, -1] < 0.5).mean() >= 0.5

    def likelihoods(self, values: Mapping[str, int]) -> tuple[Floats, Floats]:
        """By tile and letter: of its being that letter's own tile, and of its being a blank played as that letter."""
        letters = self.letters + MISREAD_LETTER + UNFORESEEN * (1 - self.letters.max(axis=1, keepdims=True, initial=0))
        ringed = self.ringed[:, None].clip(0.02, 0.999)
        own, blank = np.ones((2, len(letters), 1))
        if self.are_valued:
            worth = np.array([values[letter] for letter in ascii_uppercase])
            own = self.values[:, worth] + self.values[:, worth % 10] * (worth > 9) * LOST_DIGIT + MISREAD_VALUE
            blank = self.values[:, [0]] + self.values[:, [-1]] + MISREAD_VALUE / 4
        plain = 1 if self.are_valued else 0.02
        return letters * own * (1 - ringed), letters * blank * BLANK_SHARE * np.maximum(ringed * 20, plain)

    def fit(self, values: Mapping[str, int]) -> float:
        """The log-likelihood of these being the values."""
        return float(np.log(np.add(*self.likelihoods(values)).sum(axis=1)).sum())

    def printed(self) -> list[tuple[str, int]]:
        """The letters and values that are both beyond doubt."""
        clear = (self.letters.max(axis=1, initial=0) > 0.9) & (self.values[:, 1:-1].max(axis=1, initial=0) > 0.9)
        pairs = zip(self.letters[clear].argmax(axis=1), self.values[clear].argmax(axis=1), strict=True)
        return [(ascii_uppercase[letter], int(value)) for letter, value in pairs]


def with_words(chances: Mapping[Cell, Floats], lexicon: Lexicon) -> dict[Cell, Floats]:
    """Each tile's chances of A to Z, weighed by the words that each letter would make. The least sure goes first."""
    letters = {cell: ascii_uppercase[int(row.argmax())] for cell, row in chances.items()}
    crossing: dict[Cell, list[tuple[Cell, ...]]] = {cell: [] for cell in chances}
    for run in runs(chances):
        for cell in run:
            crossing[cell].append(run)
        letters |= _nearest_word({cell: chances[cell] / chances[cell].max() for cell in run}, lexicon)

    weighed = {cell: row / row.sum() for cell, row in chances.items()}
    for cell in 2 * sorted(chances, key=lambda cell: weighed[cell].max()):
        odds = chances[cell] / chances[cell].sum()
        if len(rivals := np.flatnonzero(odds > LEAST_RIVAL)) > 1:
            for run, rival in product(crossing[cell], rivals):
                word = "".join(ascii_uppercase[rival] if other == cell else letters[other] for other in run)
                odds[rival] *= WORD_ODDS if is_word(word, lexicon) else 1
            weighed[cell], letters[cell] = odds / odds.sum(), ascii_uppercase[int(odds.argmax())]
    return weighed


def _nearest_word(run: Mapping[Cell, Floats], lexicon: Lexicon) -> dict[Cell, str]:
    """The likeliest word that a run of unsure letters may be. A letter that is misread once is often misread twice."""
    rivals = [np.flatnonzero(row > 1 / WORD_ODDS) for row in run.values()]
    if not 1 < prod(map(len, rivals)) <= MOST_SPELLINGS:
        return {}
    spellings = product(
        *([(row[n], ascii_uppercase[n]) for n in own] for row, own in zip(run.values(), rivals, strict=True))
    )
    for spelling in sorted(spellings, key=lambda spelling: -prod(chance for chance, _ in spelling)):
        if is_word(word := "".join(letter for _, letter in spelling), lexicon):
            return dict(zip(run, word, strict=True))
    return {}


def is_word(word: str, lexicon: Lexicon) -> bool:
    return (number := lexicon.find(word)) != NO_WORD and bool(lexicon.playable[number])
