"""Ragged rows of numbers held in rectangular arrays, and sets held as bits."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.intp]
Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]
Bits = NDArray[np.uint64]

PAD = -1  # fills out a row of numbers. A table that such rows index has a last entry that stands for nothing


def padded(values: Ints, lengths: Ints) -> Ints:
    """The values, cut into rows of these lengths."""
    rows = np.full((len(lengths), lengths.max(initial=1)), PAD)
    rows[np.arange(rows.shape[1]) < lengths[:, None]] = values
    return rows


def padded_rows(rows: Sequence[Sequence[int]]) -> Ints:
    return padded(np.fromiter(chain.from_iterable(rows), np.intp), np.fromiter(map(len, rows), np.intp))


def flags(rows: Ints, size: int) -> Flags:
    """For each row, which of the numbers below `size` it holds; then a spare column for PAD."""
    table = np.zeros((len(rows), size + 1), np.bool_)
    table[np.arange(len(rows))[:, None], rows] = True
    table[:, PAD] = False
    return table


def bitsets(table: Flags) -> Bits:
    """Each row of flags, packed into 64-bit blocks."""
    whole = np.pad(table, ((0, 0), (0, -table.shape[1] % 64)))
    return np.ascontiguousarray(np.packbits(whole, axis=1)).view(np.uint64)


def best(scores: Floats, count: int) -> Ints:
    """The places of the highest scores, highest first."""
    places = np.argpartition(-scores, count)[:count] if len(scores) > count else np.arange(len(scores))
    return places[np.argsort(-scores[places], kind="stable")]


def salts(count: int) -> Bits:
    """Fixed, well-mixed numbers, then a zero for PAD: a sum of them stands for a set."""
    mixed = np.arange(1, count + 1, dtype=np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ (mixed >> np.uint64(31))) * np.uint64(0xBF58476D1CE4E5B9)
    return np.append(mixed ^ (mixed >> np.uint64(29)), np.uint64(0))
