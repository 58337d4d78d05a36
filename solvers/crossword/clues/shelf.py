"""Finding tens of thousands of words in a table by their numbers among the entries, since comparing letters is slow."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.crossword.clues.keys import Ints, Keys
from solve_shot.solvers.lexicon import Lexicon

FEW = 4000  # words, that are sooner found by their letters than a table is numbered


class Words(NamedTuple):
    """Some words, by their numbers among the English entries. One that is not there has -1."""

    numbers: Ints
    keys: Keys | None = None  # needed only for those that have -1


class Shelf:
    """A table's sorted keys, which may repeat."""

    def __init__(self, keys: Keys, entries: Lexicon | None) -> None:
        self.keys, self._entries = keys, entries

    def spans(self, words: Words) -> tuple[Ints, Ints]:
        """For each word, its first row and how many it has."""
        numbers, known = words.numbers, words.numbers >= 0
        first, counts = np.zeros((2, len(numbers)), np.intp)
        if len(numbers) > FEW and self._entries:
            first[:], counts[:] = (column[numbers] for column in self._by_entry)
        elif self._entries:
            first[known], counts[known] = self._searched(self._entries.keys[numbers[known]])
        if words.keys is not None:
            first[~known], counts[~known] = self._searched(words.keys[~known])
        return first, counts

    def places(self, words: Words) -> Ints:
        """Each word's row, or -1."""
        first, counts = self.spans(words)
        return np.where(counts > 0, first, -1)

    def _searched(self, keys: Keys) -> tuple[Ints, Ints]:
        first = self.keys.searchsorted(keys)
        return first, self.keys.searchsorted(keys, "right") - first

    @cached_property
    def _by_entry(self) -> tuple[NDArray[np.int32], NDArray[np.uint16]]:
        assert self._entries
        numbers, rows, sizes = np.unique(self._entries.find_keys(self.keys), return_index=True, return_counts=True)
        first, counts = np.zeros(len(self._entries) + 1, np.int32), np.zeros(len(self._entries) + 1, np.uint16)
        first[numbers], counts[numbers] = rows, sizes * (numbers >= 0)
        return first, counts
