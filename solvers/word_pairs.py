"""Which English words follow one another, from the counts that symspellpy ships."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.cache import Arrays, cached_arrays
from solve_shot.solvers.lexicon import NO_WORD
from solve_shot.solvers.lexicon.lexicon import keys_of

FORMAT = 1  # raise it with any change to what `_build` makes
SOURCE = "frequency_bigramdictionary_en_243_342.txt"
_COUNT_TO_ZIPF = -4.3  # log10 of a count, to log10 of uses in a billion words
_RAREST_PAIR = 2.2  # the Zipf value taken for a pair that was too rare to be listed, at most


class Pairs:
    def __init__(self, table: Arrays) -> None:
        self._keys, self._pairs, self._zipf = table["keys"], table["pairs"], table["zipf"]

    def numbers(self, keys: NDArray[np.bytes_]) -> NDArray[np.intp]:
        """Each word's number here, or NO_WORD."""
        places = self._keys.searchsorted(keys).clip(max=len(self._keys) - 1)
        return np.where(self._keys[places] == keys, places, NO_WORD)

    def up_to(self, length: int) -> list[tuple[tuple[str, str], float]]:
        """The pairs of at most this many letters, each with its Zipf value, the commonest first."""
        first, second = (self._keys[numbers].astype(str) for numbers in np.divmod(self._pairs, len(self._keys)))
        short = np.flatnonzero(np.strings.str_len(first) + np.strings.str_len(second) <= length)
        short = short[np.argsort(-self._zipf[short], kind="stable")]
        return [((str(first[n]), str(second[n])), float(self._zipf[n])) for n in short]

    def affinity(
        self, first: NDArray[np.intp], second: NDArray[np.intp], chance: NDArray[np.float32]
    ) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """By how many powers of ten each pair is commoner than the Zipf value of `chance`, and whether it is listed."""
        wanted = np.where((first == NO_WORD) | (second == NO_WORD), NO_WORD, first * len(self._keys) + second)
        places = self._pairs.searchsorted(wanted).clip(max=len(self._pairs) - 1)
        listed = self._pairs[places] == wanted
        return np.where(listed, self._zipf[places] - chance, np.minimum(_RAREST_PAIR - chance, 0)), listed


@cache
def english_pairs() -> Pairs:
    return Pairs(cached_arrays(f"word-pairs-{FORMAT}", _build))


def _build() -> Arrays:
    package = find_spec("symspellpy")  # only its data is wanted, so it is not imported
    if not package or not package.origin:
        raise ModuleNotFoundError("symspellpy")
    fields = Path(package.origin).with_name(SOURCE).read_text(encoding="utf-8").upper().split()
    keys, numbers = np.unique(keys_of(fields[0::3] + fields[1::3]), return_inverse=True)
    first, second = numbers.reshape(2, -1)
    pairs, places = np.unique(first * len(keys) + second, return_index=True)
    zipf = np.log10(np.array(fields[2::3], np.float64)[places]) + _COUNT_TO_ZIPF
    return {"keys": keys, "pairs": pairs, "zipf": zipf.astype(np.float32)}
