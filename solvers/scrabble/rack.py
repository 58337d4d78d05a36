"""Every part of a rack that a move can leave, and what each is worth to the next turn."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.board import BLANK
from solve_shot.solvers.language import ENGLISH, VOWELS, Language
from solve_shot.solvers.letter_values import join_tiles

# Roughly the points that keeping a tile adds to later turns, as tournament players reckon them in English.
KEPT_WORTH = {
    BLANK: 25, "S": 8, "Z": 4, "X": 3, "R": 1.5, "E": 1.5, "A": 1, "H": 1, "C": 0.5, "M": 0.5, "N": 0.5, "P": -0.5,
    "K": -1, "O": -1, "Y": -1, "I": -1.5, "J": -1.5, "B": -2, "F": -2, "G": -2.5, "W": -3.5, "U": -4, "V": -5.5,
    "Q": -9,
}  # fmt: skip
VOWEL_SHARE = 0.4  # of a rack that makes words easily
PAIR_COST = 4  # for each two tiles that are alike
IMBALANCE_COST = 1.6  # for the square of the number of vowels too many or too few
NOT_OUT_COST = 8  # with the bag empty, keeping any tile lets the opponent play again


def kept_worths(values: Mapping[str, int], language: Language) -> Mapping[str, float]:
    """Other languages go by the tiles' values, since the dear ones are hard to play."""
    if language == ENGLISH:
        return KEPT_WORTH
    return {tile: 1.5 - 0.7 * value for tile, value in values.items()} | {BLANK: KEPT_WORTH[BLANK]}


class Rack:
    """A leave is a number: 0 is no tiles and `whole` is all of them. The tables have a row for each leave."""

    def __init__(self, tiles: Iterable[str], alphabet: Sequence[str]) -> None:
        held = Counter(sorted(tiles))
        self.kinds = [*(tile for tile in held if tile != BLANK), BLANK]
        shape = [held[kind] + 1 for kind in self.kinds]
        self.counts = np.indices(shape).reshape(len(shape), -1).T
        self.sizes = self.counts.sum(axis=1)
        self.whole = len(self.counts) - 1

        places = [alphabet.index(kind) for kind in self.kinds[:-1]]
        self.holds = np.zeros((len(self.counts), len(alphabet)), bool)  # the letter itself, and not just a blank
        self.holds[:, places] = self.counts[:, :-1] > 0
        playable = self.holds | (self.counts[:, -1:] > 0)
        self.letters = (playable @ (1 << np.arange(len(alphabet)))).astype(np.uint32)  # as bits

        strides = np.zeros(len(alphabet), np.intp)
        strides[places] = np.cumprod(shape[:0:-1])[::-1]
        # The leave once a letter is played. A blank is spent only when the letter itself is gone.
        self.after = np.arange(len(self.counts))[:, None] - np.where(self.holds, strides, playable)

    def tiles(self, leave: int) -> str:
        return join_tiles(np.repeat(self.kinds, self.counts[leave]).tolist())

    def worth(self, kept_worths: Mapping[str, float]) -> NDArray[np.float64]:
        """Of each leave, while there are tiles to draw."""
        letters = self.counts[:, :-1]
        vowels = self.counts @ [kind in VOWELS for kind in self.kinds]
        imbalance = vowels - VOWEL_SHARE * letters.sum(axis=1)
        pairs = (letters * (letters - 1)).sum(axis=1) / 2
        kept = self.counts @ [kept_worths.get(kind, 0) for kind in self.kinds]
        return np.asarray(kept - PAIR_COST * pairs - IMBALANCE_COST * imbalance**2)

    def final_worth(self, values: Mapping[str, int]) -> NDArray[np.float64]:
        """Of each leave once the bag is empty, when tiles left over count against the player and for the opponent."""
        points = self.counts @ [values.get(kind, 0) for kind in self.kinds]
        return np.asarray(-2.0 * points - NOT_OUT_COST * (self.sizes > 0))
