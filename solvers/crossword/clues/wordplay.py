"""What a clue's own letters say: it never holds its answer, but it may hold the rest of a phrase."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.crossword.clues.clue import Clue
from solve_shot.solvers.crossword.clues.index import IDLE
from solve_shot.solvers.crossword.clues.keys import Floats, Ints, Keys, find, fitting, picked
from solve_shot.solvers.lexicon.lexicon import KEY_TYPE, MAX_WORD_LENGTH, RAREST_LEVEL, Lexicon


class Wordplay:
    def __init__(self, entries: Lexicon, keys: Keys, parts: Ints) -> None:
        """`keys` are of one length. `parts` has the places of their words in the entries."""
        self.entries, self.keys = entries, keys
        self.length = len(keys[0]) if len(keys) else 0
        self._part_bases = picked(entries.columns["base"], parts, -1)

    def measure(self, clue: Clue) -> dict[str, NDArray[Any]]:
        entries = self.entries
        said = [number for word in clue.words if word not in IDLE and (number := entries.find(word)) >= 0]
        is_said = np.zeros(len(entries) + 1, np.bool_)
        is_said[entries.columns["base"][said]] = True
        return {
            "echo": is_said.take(self._part_bases).max(axis=0),
            "fills blank": self._completing(clue.surroundings()),
            "joins": self._completing(clue.neighbours()),
        }

    def _completing(self, surroundings: Sequence[tuple[str, str]]) -> Floats:
        """How well known a longer entry each makes with these letters before and after it."""
        entries, best = self.entries, np.zeros(len(self.keys) + 1, np.float32)
        for before, after in surroundings:
            end = len(before) + self.length
            numbers, keys = _of_length(entries, end + len(after))
            span = slice(*keys.searchsorted(np.array([before.encode(), before.encode() + b"\xff"], KEY_TYPE)))
            numbers = numbers[span][fitting(keys[span], ("",) * end + tuple(after))]
            if len(numbers):
                middles = np.strings.slice(entries.keys[numbers], len(before), end)
                known = (entries.level[numbers] < RAREST_LEVEL) + entries.zipf[numbers] / 3 + len(before + after) / 8
                np.maximum.at(best, find(self.keys, middles), known.astype(np.float32) / 2)
        return best[:-1]


@lru_cache(maxsize=12)
def _of_length(lexicon: Lexicon, length: int) -> tuple[Ints, Keys]:
    numbers = np.flatnonzero(lexicon.lengths == min(length, MAX_WORD_LENGTH + 1))
    return numbers, lexicon.keys[numbers]
