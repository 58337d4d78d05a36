"""What the tiles say of a line, apart from its words: the paths that it took, and the heap that it leaves."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solvers.wordbrain.heaps import Frame, Heaps, Scores
from solvers.wordbrain.words import Spelling

Features = Iterator[tuple[str, NDArray[Any]]]

_ALL, _BUT_FIRST, _BUT_LAST = slice(None), slice(1, None), slice(-1)
# Each way for two spots to touch, as the parts of a heap that line up.
_TOUCHING = (
    ((_ALL, _BUT_LAST), (_ALL, _BUT_FIRST)),
    ((_BUT_LAST, _ALL), (_BUT_FIRST, _ALL)),
    ((_BUT_LAST, _BUT_LAST), (_BUT_FIRST, _BUT_FIRST)),
    ((_BUT_LAST, _BUT_FIRST), (_BUT_FIRST, _BUT_LAST)),
)


def weighed(features: Iterable[tuple[str, NDArray[Any]]], weights: Mapping[str, float]) -> Scores:
    return np.sum([values * np.float32(weights.get(name, 0)) for name, values in features], axis=0, dtype=np.float32)


def column_heights(heaps: Heaps) -> NDArray[np.int8]:
    return np.asarray((heaps != 0).sum(axis=1, dtype=np.int8))


def path_features(frame: Frame, paths: NDArray[np.uint8], left: Heaps) -> Features:
    """The game's own paths wander in a way of their own. `left` is what each path leaves."""
    columns, heights = np.divmod(paths.astype(np.int8), frame.height)
    across, up = np.diff(columns, axis=0), np.diff(heights, axis=0)
    standing = column_heights(left)
    yield "upright steps", (across == 0).sum(axis=0)
    yield "level steps", (up == 0).sum(axis=0)
    yield "straight on", ((across[1:] == across[:-1]) & (up[1:] == up[:-1])).sum(axis=0)
    yield "sharp turns", (across[1:] * across[:-1] + up[1:] * up[:-1] < 0).sum(axis=0)
    yield "columns", np.ptp(columns, axis=0)
    yield "rows", np.ptp(heights, axis=0)
    yield "rise", up.sum(axis=0)
    yield "first height", heights[0]
    yield "height", heights.sum(axis=0)
    yield "on the floor", (heights == 0).sum(axis=0)
    yield "at the side", ((columns == 0) | (columns == frame.width - 1)).sum(axis=0)
    beneath = np.take_along_axis(standing, columns, axis=0)
    yield "on top", (heights >= beneath).sum(axis=0)
    yield "first on top", heights[0] >= beneath[0]
    yield "column height", beneath.sum(axis=0)
    yield "left rough", np.abs(np.diff(standing, axis=0)).sum(axis=0)
    yield "left empty", (standing == 0).sum(axis=0)
    yield "left full", (standing == frame.height).sum(axis=0)


class Outlook:
    """Judges whether a heap looks like one that words were poured into."""

    def __init__(self, frame: Frame, spelling: Spelling) -> None:
        chances = frame.spells * spelling.shares
        chances[1:] /= chances[1:].sum(axis=1, keepdims=True)
        self._letters = chances.T  # what each kind of tile counts as
        self._affinity = chances @ spelling.affinity @ chances.T
        self._pairs = (self._affinity + 1j * self._affinity.T).astype(np.complex64).ravel()
        self._shares = spelling.shares[:, None]
        self._precision = np.linalg.inv(spelling.covariance + np.diag(spelling.shares) * np.float32(0.05))

    def features(self, heaps: Heaps, words_left: int) -> Features:
        """Most signs grow clearer as the heap dwindles, so each has a second weight for that."""
        standing = column_heights(heaps)
        heaps = heaps[:, : max(standing.max(), 1)]
        for name, values in (*self._shape(standing), *self._neighbours(heaps), *self._columns(heaps, standing)):
            yield name, values
            yield f"{name}, late", values / np.float32(words_left)

    @staticmethod
    def _shape(standing: NDArray[np.int8]) -> Features:
        heights = standing.astype(np.float32)
        steps = np.diff(heights, axis=0)
        yield "tiles", heights.sum(axis=0)
        yield "rough", np.abs(steps).sum(axis=0)
        yield "cliffs", np.maximum(np.abs(steps) - 2, 0).sum(axis=0)
        yield "uneven", heights.std(axis=0)
        yield "empty columns", (standing == 0).sum(axis=0)
        yield "thin columns", (standing == 1).sum(axis=0)
        yield "islands", ((standing[:-1] == 0) & (standing[1:] > 0)).sum(axis=0) + (standing[0] > 0)

    def _neighbours(self, heaps: Heaps) -> Features:
        """Has each tile a neighbour that could follow it, and one that could come before it?"""
        present = (heaps != 0).view(np.uint8)
        rows = heaps.astype(np.uint16) * len(self._affinity)
        support, neighbours = np.zeros(heaps.shape, np.complex64), np.zeros_like(present)
        for here, there in _TOUCHING:
            support[here] += self._pairs.take(rows[here] + heaps[there])
            support[there] += self._pairs.take(rows[there] + heaps[here])
            neighbours[here] += present[there]
            neighbours[there] += present[here]
        scale = 1 / np.maximum(neighbours, 1, dtype=np.float32)
        fit = (support.real * scale + 0.3) * (support.imag * scale + 0.3)
        yield "touching pairs", (np.log(fit) * present).sum(axis=(0, 1))
        yield "contacts", (neighbours * present).sum(axis=(0, 1), dtype=np.float32)

    def _columns(self, heaps: Heaps, standing: NDArray[np.int8]) -> Features:
        """However tiles fall, they can only ever touch those of their own column and the two beside it."""
        width, _, count = heaps.shape
        kinds = len(self._affinity)
        bins = (np.arange(width)[:, None, None] * kinds + heaps) * count + np.arange(count)
        bags = np.bincount(bins.ravel(), minlength=width * kinds * count).astype(np.float32).reshape(width, kinds, -1)
        bags[:, 0] = 0
        near, sizes = with_sides(bags), np.maximum(with_sides(standing.astype(np.float32)), 1)[:, None]
        mix, itself = near / sizes, self._affinity.diagonal()[:, None] / sizes
        fit = (self._affinity @ mix - itself).clip(0) + 0.1
        fit *= (self._affinity.T @ mix - itself).clip(0) + 0.1
        yield "pairs in reach", (np.log(fit) * bags).sum(axis=(0, 1))
        for name, bag in ("near", near), ("all", bags.sum(axis=0, keepdims=True)):
            letters = self._letters @ bag
            size = letters.sum(axis=1, keepdims=True)
            excess = letters - self._shares * size
            scaled = excess / (size + 2)
            yield f"odd mix, {name}", (scaled * (self._precision @ excess)).sum(axis=(0, 1))
            yield f"odd letters, {name}", (scaled * excess / (self._shares * np.float32(1.05))).sum(axis=(0, 1))
            yield f"repeats, {name}", (letters * letters / (size + 2)).sum(axis=(0, 1))


def with_sides(columns: NDArray[Any]) -> NDArray[Any]:
    """Each column's values, added to those of the two beside it."""
    total = columns.copy()
    total[1:] += columns[:-1]
    total[:-1] += columns[1:]
    return total
