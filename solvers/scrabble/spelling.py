"""A lexicon's words as tiles spell them, in a game where some tiles have two letters."""

import zlib
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.cache import Arrays, cached_arrays, forget
from solve_shot.solvers.lexicon import Lexicon, Trie
from solve_shot.solvers.lexicon.trie import build_trie

WORTH_CACHING = 50_000  # words


class Spelling(NamedTuple):
    """Words keep the lexicon's numbers."""

    letters_of: Callable[[NDArray[np.intp]], NDArray[np.uint8]]  # a row for each: its tiles' places in the alphabet
    lengths: NDArray[np.uint8]  # in tiles
    trie: Trie

    def letters_at(self, words: NDArray[np.intp], places: NDArray[np.intp]) -> NDArray[np.uint8]:
        """`places` has a row for each word."""
        letters = self.letters_of(words)
        return np.asarray(letters.take(places + letters.shape[1] * np.arange(len(words))[:, None]))


def spelling(lexicon: Lexicon, long_tiles: tuple[str, ...]) -> Spelling:
    """Where a tile has two letters, the two single tiles may not stand for it."""
    if not long_tiles:
        return Spelling(lexicon.letters_of, lexicon.lengths, lexicon.trie)
    arrays = _kept(lexicon, long_tiles)
    return Spelling(arrays["letters"].__getitem__, arrays["lengths"], Trie(*(arrays[name] for name in Trie._fields)))


@lru_cache(maxsize=1)
def _kept(lexicon: Lexicon, long_tiles: tuple[str, ...]) -> Arrays:
    if len(lexicon) < WORTH_CACHING:
        return _joined(lexicon, long_tiles)
    name = f"tiles-{lexicon.language.code}-{''.join(long_tiles)}-{zlib.crc32(lexicon.keys.tobytes()):08x}"
    arrays = cached_arrays(name, partial(_joined, lexicon, long_tiles))
    forget("tiles-", but=3)
    return arrays


def _joined(lexicon: Lexicon, long_tiles: tuple[str, ...]) -> Arrays:
    alphabet = lexicon.language.alphabet
    tiles = [*alphabet, *long_tiles]
    text = "\n".join(map(lexicon.word, range(len(lexicon))))
    for place, tile in reversed(list(enumerate(tiles))):
        text = text.replace(tile, chr(ord(" ") + place))  # no letter is among these, and none is the padding
    keys = np.array(text.encode().split(b"\n"), lexicon.keys.dtype)
    letters = keys.view(np.uint8).reshape(len(keys), -1).clip(min=ord(" ")) - np.uint8(ord(" "))
    lengths = np.strings.str_len(keys).astype(np.uint8)
    return {"letters": letters, "lengths": lengths, **build_trie(letters, lengths, np.argsort(keys))._asdict()}
