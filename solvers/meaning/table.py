"""The table of word vectors: making it, mapping it from the cache, and looking text up in it."""

import os
import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.cache import Arrays, cache_folder, cached_arrays
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.lexicon import MAX_WORD_LENGTH, Lexicon, Trait, built_in
from solve_shot.solvers.meaning.folder import model_folder
from solve_shot.solvers.meaning.libraries import require_libraries
from solve_shot.solvers.meaning.vectors import Vectors, packed, unit
from solve_shot.solvers.notice import Notice

NOT_INSTALLED = Notice(
    "no-meanings",
    "Words were ranked without their meanings. Run `solve-shot --setup` once to download the model.",
    once=True,
)
FORMAT = 2  # raise it with any change to what `_build` makes
ASSOCIATIONS_FORMAT = 1  # and this for `_build_associations`

_WORDS = f"meanings-{FORMAT}"
_ASSOCIATIONS = f"associations-{FORMAT}-{ASSOCIATIONS_FORMAT}"
_ENDINGS = (("S", ""), ("ES", ""), ("IES", "Y"), ("ED", "E"), ("ED", ""), ("ING", "E"), ("ING", ""), ("LY", ""))
_SHORTEST_PART = 3
_HALF_WEIGHT_ZIPF = 5.8  # in a phrase, a word this common counts for half


class Meanings:
    def __init__(self, table: Arrays) -> None:
        self.table = table
        self._keys, self._vectors, self._zipf = table["keys"], table["vectors"], table["zipf"]

    def vectors(self, texts: Sequence[str]) -> Vectors:
        """A row of length 1 for each word or phrase, or of zeros if none of its words is known.

        Unrelated words have a dot product near 0, and words of one kind from about 0.2 to 0.6.
        """
        sums = np.zeros((len(texts), self._vectors.shape[1]), np.float32)
        for total, text in zip(sums, texts, strict=True):
            for word in re.split(r"[\s/,\u2010-\u2015-]+", text):
                for row in self._rows(ENGLISH.fold(word)):
                    total += self._vectors[row] / (1 + 10 ** (self._zipf[row] - _HALF_WEIGHT_ZIPF))
        return unit(sums)

    def has(self, keys: NDArray[np.bytes_]) -> NDArray[np.bool_]:
        return np.asarray(self._keys[self._keys.searchsorted(keys).clip(max=len(self._keys) - 1)] == keys)

    def listed(self, keys: NDArray[np.bytes_]) -> Vectors:
        """As `vectors`, but quick for thousands: only folded words that the table has as they stand are known."""
        rows = self._keys.searchsorted(keys).clip(max=len(self._keys) - 1)
        return unit(self._vectors[rows].astype(np.float32) * self.has(keys)[:, None])

    def _rows(self, word: str) -> list[int]:
        """The row of the word; failing that of its stem, or of the two words that it joins."""
        if len(word) > MAX_WORD_LENGTH:
            return []
        if (row := self.row_of(word)) is not None:
            return [row]
        cuts = range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1)
        pairs = [rows for cut in cuts if len(rows := self._find(word[:cut]) + self._find(word[cut:])) == 2]
        return max(pairs, key=lambda rows: self._zipf[rows].min(), default=[])

    def row_of(self, word: str) -> int | None:
        """The row of a folded word, or failing that of its stem."""
        return next(chain(self._find(word), self.stems(word)), None)

    def stems(self, word: str) -> Iterator[int]:
        """The rows of the words that this may be a form of."""
        for ending, base in _ENDINGS:
            if word.endswith(ending):
                yield from self._find(word.removesuffix(ending) + base)

    def _find(self, word: str) -> list[int]:
        key = word.encode()
        row = int(self._keys.searchsorted(key))
        return [row] if row < len(self._keys) and self._keys[row] == key else []


def load() -> Meanings | None:
    """The meanings, if they are installed. Never uses the network."""
    table = installed_table(_WORDS)
    return Meanings(table) if table else None


def load_associations() -> Meanings | None:
    """The same words with shorter vectors, which tell better what belongs together but do not compare with `embed`."""
    table = installed_table(_ASSOCIATIONS)
    return Meanings(table) if table else None


def install() -> None:
    """Downloads the model and tabulates the dictionary's meanings, unless that is done already."""
    install_table(_WORDS, _build)
    install_table(_ASSOCIATIONS, _build_associations)


def installed_table(name: str) -> Arrays | None:
    """What `install_table` has made under this name, with the model that is now in use."""
    try:
        return _mapped(cache_folder(), _table_name(name))
    except FileNotFoundError:
        return None


def install_table(name: str, build: Callable[[], Arrays]) -> None:
    """Keeps arrays that take the model long to make. The name must change whenever they would."""
    if installed_table(name):
        return
    cached_arrays(_table_name(name), build)
    if not installed_table(name):
        raise InputError(f"Word meanings cannot be saved in {cache_folder()}. Set SOLVE_SHOT_CACHE to another folder.")


@cache
def _mapped(folder: Path, name: str) -> Arrays:
    """Raises when the table is absent, so that only success is remembered and a running server sees an install."""

    def absent() -> Arrays:
        raise FileNotFoundError(folder / name)

    return cached_arrays(name, absent)


def _table_name(name: str) -> str:
    folder = model_folder()
    return name + (f"-{zlib.crc32(os.fsencode(folder)):08x}" if folder else "")


def _build() -> Arrays:
    require_libraries()
    from solve_shot.solvers.meaning.model import Model  # slow to import, and needed once

    model, lexicon = Model(model_folder()), built_in(ENGLISH)
    numbers = _vocabulary(lexicon)
    vectors = model.embed([lexicon.word(number).lower() for number in numbers.tolist()], "Learning word meanings")
    # All single words lean one way, which would make every pair look related.
    vectors = unit(vectors - vectors[lexicon.zipf[numbers] >= 3].mean(axis=0))
    return {
        "keys": lexicon.keys[numbers],
        "zipf": lexicon.zipf[numbers],
        "vectors": packed(vectors),
    }


def _build_associations() -> Arrays:
    from solve_shot.solvers.meaning.associations import associated  # slow to import, and needed once

    table, lexicon = _mapped(cache_folder(), _table_name(_WORDS)), built_in(ENGLISH)
    meanings, singulars = Meanings(table), np.arange(len(table["keys"]))
    for row in np.flatnonzero(lexicon.having(Trait.PLURAL)[lexicon.find_keys(table["keys"])]):
        singulars[row] = next(meanings.stems(table["keys"][row].decode()), row)
    vectors = associated(unit(table["vectors"].astype(np.float32)), table["zipf"], singulars, meanings.row_of)
    return {**table, "vectors": packed(vectors)}


def _vocabulary(lexicon: Lexicon) -> NDArray[np.intp]:
    """The words that are worth the model's time. A rare inflection borrows its stem's meaning."""
    least_zipf = np.select([lexicon.having(Trait.PLURAL | Trait.INFLECTED), lexicon.playable], [2.7, 1.7], 2.6)
    return np.flatnonzero(lexicon.zipf >= least_zipf)
