"""Whether the tiles that are left look like words that were pushed into a heap."""

import numpy as np
from numpy.typing import NDArray

from solvers.wordbrain.heaps import Frame, Heaps, column_heights, with_sides
from solvers.wordbrain.weights import Features
from solvers.wordbrain.words import Spelling

_ALL, _BUT_FIRST, _BUT_LAST = slice(None), slice(1, None), slice(-1)
# Each way for two spots to touch: the parts of a heap that line up, and how often words go that way, and back.
_TOUCHING = (
    ((_ALL, _BUT_LAST), (_ALL, _BUT_FIRST), 2.0, 1.0),
    ((_BUT_LAST, _ALL), (_BUT_FIRST, _ALL), 1.0, 1.0),
    ((_BUT_LAST, _BUT_LAST), (_BUT_FIRST, _BUT_FIRST), 1.0, 0.3),
    ((_BUT_FIRST, _BUT_LAST), (_BUT_LAST, _BUT_FIRST), 1.0, 0.3),
)


class Outlook:
    def __init__(self, frame: Frame, spelling: Spelling) -> None:
        chances = frame.spells * spelling.shares
        chances[1:] /= chances[1:].sum(axis=1, keepdims=True)
        self._letters = chances.T  # what each kind of tile counts as
        self._affinity = chances @ spelling.affinity @ chances.T
        # The real part is for the second tile's following the first, and the imaginary for its coming before.
        self._pairs = {
            (onward, back): (onward * self._affinity + 1j * back * self._affinity.T).astype(np.complex64).ravel()
            for *_, one, other in _TOUCHING
            for onward, back in ((one, other), (other, one))
        }
        self._stacked = np.log1p(0.3 * (self._affinity - 1)) * np.outer(*[frame.spells.any(axis=1)] * 2)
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
        for here, there, onward, back in _TOUCHING:
            support[here] += self._pairs[onward, back].take(rows[here] + heaps[there])
            support[there] += self._pairs[back, onward].take(rows[there] + heaps[here])
            neighbours[here] += present[there]
            neighbours[there] += present[here]
        scale = 1 / np.maximum(neighbours, 1, dtype=np.float32)
        fit = (support.real * scale + 0.3) * (support.imag * scale + 0.3)
        yield "touching pairs", (np.log(fit) * present).sum(axis=(0, 1))
        yield "stacked pairs", self._stacked.take(rows[:, :-1] + heaps[:, 1:]).sum(axis=(0, 1))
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
