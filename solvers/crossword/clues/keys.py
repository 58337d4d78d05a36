"""Looking things up among thousands of folded words at once."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.lexicon.lexicon import KEY_ENCODING, MAX_WORD_LENGTH

Floats = NDArray[np.float32]
Ints = NDArray[np.intp]
Keys = NDArray[np.bytes_]  # as in a lexicon
Pattern = tuple[str, ...]  # for each square, the letters that it may be; empty for any


def find(keys: NDArray[Any], wanted: NDArray[Any]) -> Ints:
    """The place of each wanted key among the sorted keys, or -1."""
    if not len(keys):
        return np.full(len(wanted), -1)
    places = keys.searchsorted(wanted).clip(max=len(keys) - 1)
    return np.where(keys[places] == wanted, places, -1)


def fitting(keys: Keys, pattern: Pattern) -> NDArray[np.bool_]:
    """Which of these keys, all of the pattern's length, fit it."""
    codes, left = codes_of(keys), None
    for place, letters in enumerate(pattern[:MAX_WORD_LENGTH]):
        if letters:
            is_wanted = np.zeros(256, np.bool_)
            is_wanted[list(letters.encode(KEY_ENCODING, "replace"))] = True
            left = np.flatnonzero(is_wanted[codes[:, place]]) if left is None else left[is_wanted[codes[left, place]]]
    fits = np.zeros(len(keys), np.bool_)
    fits[slice(None) if left is None else left] = True
    return fits


def spread(first: NDArray[Any], counts: NDArray[Any]) -> Ints:
    """The places in some spans, one span after another."""
    return np.asarray(np.arange(counts.sum()) + (first - np.cumsum(counts) + counts).repeat(counts))


def codes_of(keys: Keys) -> NDArray[np.uint8]:
    """A row of bytes for each key."""
    return np.ascontiguousarray(keys).view(np.uint8).reshape(-1, MAX_WORD_LENGTH)


def picked(values: NDArray[Any], places: Ints, absent: Any) -> NDArray[Any]:
    """The values at these places, as `find` gives them."""
    return np.where(places < 0, absent, values[places])
