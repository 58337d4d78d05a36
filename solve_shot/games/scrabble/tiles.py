"""Tiles' letters and blanks, and whose tiles they are: a letter and its printed value each vouch for the other."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.language import Language
from solve_shot.solvers.lexicon import NO_WORD, Lexicon
from solve_shot.vision.scene import SeenCell

Floats = NDArray[np.float64]

MISREAD_LETTER = 3e-6  # the least chance of any letter
UNFORESEEN = 0.02  # the share of the net's doubt that goes to each letter, named by it or not
MISREAD_VALUE = 0.004
LOST_DIGIT = 0.3  # the chance that 10 is read as 0, where its 1 touches the letter
BLANK_SHARE = 0.03
ODD_INK = 60  # levels by which the ink of a blank differs from the other tiles', in an app that marks it so


class Faces(NamedTuple):
    """What the nets saw of some tiles. Each array has a row for every tile."""

    alphabet: tuple[str, ...]  # the tiles that there may be
    letters: Floats
    values: Floats
    marked: Floats  # as a blank, by a disc or by the colour of its ink

    @classmethod
    def of(cls, cells: Sequence[SeenCell], language: Language) -> "Faces":
        alphabet = (*language.alphabet, *language.long_tiles)
        places, letters = {tile: place for place, tile in enumerate(alphabet)}, np.zeros((len(cells), len(alphabet)))
        for row, cell in zip(letters, cells, strict=True):
            for text, chance in {cell.text: 1.0, **cell.chances}.items():
                if (tile := language.fold(text)) in places:
                    row[places[tile]] += chance
        values = np.array([cell.small_print.values for cell in cells], np.float64).reshape(len(cells), 101)
        marked = np.maximum([cell.small_print.ringed for cell in cells], 0.9 * _in_odd_ink(cells))
        return cls(alphabet, letters, values, marked)

    @property
    def are_valued(self) -> bool:
        """Some apps print no values on small tiles."""
        return bool(len(self.values)) and (self.values[:, -1] < 0.5).mean() >= 0.5

    def likelihoods(self, values: Mapping[str, int]) -> tuple[Floats, Floats]:
        """By tile and letter: of its being that letter's own tile, and of its being a blank played as that letter."""
        letters = self.letters + MISREAD_LETTER + UNFORESEEN * (1 - self.letters.max(axis=1, keepdims=True, initial=0))
        marked = self.marked[:, None].clip(0.02, 0.999)
        own, blank = np.ones((2, len(letters), 1))
        if self.are_valued:
            worth = np.array([values.get(letter, 0) for letter in self.alphabet])
            own = self.values[:, worth] + self.values[:, worth % 10] * (worth > 9) * LOST_DIGIT + MISREAD_VALUE
            blank = self.values[:, [0]] + self.values[:, [-1]] + MISREAD_VALUE / 4
        plain = 1 if self.are_valued else 0.02
        return letters * own * (1 - marked), letters * blank * BLANK_SHARE * np.maximum(marked * 20, plain)

    def fit(self, values: Mapping[str, int]) -> float:
        """The log-likelihood of these being the values."""
        return float(np.log(np.add(*self.likelihoods(values)).sum(axis=1)).sum())

    def printed(self) -> list[tuple[str, int]]:
        """The letters and values that are both beyond doubt."""
        clear = (self.letters.max(axis=1, initial=0) > 0.9) & (self.values[:, 1:-1].max(axis=1, initial=0) > 0.9)
        pairs = zip(self.letters[clear].argmax(axis=1), self.values[clear].argmax(axis=1), strict=True)
        return [(self.alphabet[letter], int(value)) for letter, value in pairs]


def _in_odd_ink(cells: Sequence[SeenCell]) -> NDArray[np.bool_]:
    """One or two tiles whose ink alone is of another hue. More, or two side by side, are the last move."""
    if len(cells) < 4:
        return np.zeros(len(cells), bool)
    inks, grounds, centres = (
        np.array(part, np.float64) for part in zip(*((c.ink, c.ground, c.centre) for c in cells), strict=True)
    )
    ink, ground = np.median(inks, axis=0), np.median(grounds, axis=0)
    way = (ground - ink) / (np.linalg.norm(ground - ink) + 1)  # a thin stroke's ink is mixed with its ground
    off = inks - ink - np.outer((inks - ink) @ way, way)
    odd = (np.linalg.norm(off, axis=1) > ODD_INK) & (np.abs(grounds - ground).max(axis=1) < ODD_INK / 3)
    apart = np.linalg.norm(centres - centres[:, None], axis=2)
    is_one_move = odd.sum() > 2 or (odd.sum() == 2 and apart[odd][:, odd].max() < 1.3 * apart[apart > 0].min())
    return np.asarray(odd & (not is_one_move))


def is_strange(cell: SeenCell, language: Language) -> bool:
    """Whether its letter has an accent that the language lacks."""
    return not cell.text.isascii() and cell.text not in language.accented


def is_word(word: str, lexicon: Lexicon) -> bool:
    return (number := lexicon.find(word)) != NO_WORD and bool(lexicon.playable[number])
