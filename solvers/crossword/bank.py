"""The words of one length, indexed so that a set of them is one big integer."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.crossword.house_rules import HouseRules
from solve_shot.solvers.crossword.merit import FAIR

Letters = tuple[int, ...]  # places in the alphabet

MAX_UNIONS = 2**26  # bits kept of the sets that `having` has made


def bitset(chosen: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(chosen, bitorder="little").tobytes(), "little")


def members(words: int) -> NDArray[np.intp]:
    packed = np.frombuffer(words.to_bytes((words.bit_length() + 7) // 8, "little"), np.uint8)
    return np.unpackbits(packed, bitorder="little").view(np.bool_).nonzero()[0]


class Bank:
    """Word `n` is row `n` of `letters`, and bit `n` of a set of words."""

    def __init__(
        self,
        alphabet: str,
        letters: NDArray[np.int16],
        merit: NDArray[np.float64],
        scores: NDArray[np.float64] | None = None,
        rules: HouseRules | None = None,
    ) -> None:
        """`scores` are what a setter is told of the words' merit."""
        self.alphabet, self.letters, self.merit, self.rules = alphabet, letters, merit, rules
        self._scores, self._words = 100 * merit if scores is None else scores, dict[int, str]()
        # One bad word spoils a grid more than several dull ones.
        self.worth = merit - 3 * np.maximum(0, 1 - merit) ** 3 - 20 * np.maximum(0, FAIR - merit)
        self.length: int = letters.shape[1]
        self.everything = (1 << len(letters)) - 1
        self._floors: dict[float, int] = {}
        self._unions: dict[tuple[int, Letters], int] = {}

    @cached_property
    def index(self) -> list[list[int]]:
        """For each position and letter, the words that have that letter there."""
        columns = np.ascontiguousarray(self.letters.T)
        return [[bitset(column == letter) for letter in range(len(self.alphabet))] for column in columns]

    def word(self, number: int) -> str:
        if number not in self._words:
            self._words[number] = "".join(self.alphabet[letter] for letter in self.letters[number].tolist())
        return self._words[number]

    def score(self, number: int) -> int:
        return round(float(self._scores[number]))

    def having(self, position: int, letters: Letters) -> int:
        """The words with any of these letters at this position."""
        if (words := self._unions.get((position, letters))) is None:
            if len(self._unions) * (len(self.letters) + 2000) > MAX_UNIONS:
                self._unions.clear()
            words = 0
            for letter in letters:
                words |= self.index[position][letter]
            self._unions[position, letters] = words
        return words

    def at_least(self, merit: float) -> int:
        if merit not in self._floors:
            self._floors[merit] = bitset(self.merit >= merit)
        return self._floors[merit]

    def matching(self, shown: Iterable[str]) -> int:
        """The words that have, at each position, one of the letters shown there; any, where none is."""
        words = self.everything
        for position, letters in enumerate(shown):
            if letters:
                words &= self.having(position, tuple(self.alphabet.index(x) for x in letters if x in self.alphabet))
        return words


def spelled_out(words: Sequence[str], length: int, alphabet: str) -> NDArray[np.int16]:
    """Words of one length in the form of `Bank.letters`."""
    places = {letter: place for place, letter in enumerate(alphabet)}
    return np.array([places[letter] for word in words for letter in word], np.int16).reshape(-1, length)
