"""Whether the tiles that are left look like words that were pushed into a heap."""

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.wordbrain.heaps import Heaps, column_heights, with_sides
from solve_shot.solvers.wordbrain.weights import Features
from solve_shot.solvers.wordbrain.words import Spelling, Tiles

_ALL, _BUT_FIRST, _BUT_LAST = slice(None), slice(1, None), slice(-1)
# Each way for two spots to touch: the parts of a heap that line up, and how often words go that way, and back.
_TOUCHING = (
    ((_ALL, _BUT_LAST), (_ALL, _BUT_FIRST), 2.0, 1.0),
    ((_BUT_LAST, _ALL), (_BUT_FIRST, _ALL), 1.0, 1.0),
    ((_BUT_LAST, _BUT_LAST), (_BUT_FIRST, _BUT_FIRST), 1.0, 0.3),
    ((_BUT_FIRST, _BUT_LAST), (_BUT_LAST, _BUT_FIRST), 1.0, 0.3),
)


class Outlook:
    def __init__(self, spelling: Spelling, tiles: Tiles) -> None:
        self._kinds = len(tiles.letters)
        self._letters = tiles.letters.T
        # The real part is for the second tile's following the first, and the imaginary for its coming before.
        self._pairs = {
            (onward, back): (onward * tiles.affinity + 1j * back * tiles.affinity.T).astype(np.complex64).ravel()
            for *_, one, other in _TOUCHING
            for onward, back in ((one, other), (other, one))
        }
        self._shares = spelling.shares[:, None]
        self._precision = np.linalg.inv(spelling.covariance + np.diag(spelling.shares) * np.float32(0.05))

    def features(self, heaps: Heaps, words_left: int, *, with_shape: bool = True) -> Features:
        """Most signs grow clearer as the heap dwindles, so each has a second weight for that."""
        standing = column_heights(heaps)
        shape = self._shape(standing, heaps.shape[1]) if with_shape else ()
        heaps = heaps[:, : max(standing.max(), 1)]
        for name, values in (
            ("tiles", standing.sum(axis=0)),
            *shape,
            *self._neighbours(heaps),
            *self._letter_mix(heaps),
        ):
            yield name, values
            yield f"{name}, late", values / np.float32(words_left)

    @staticmethod
    def _shape(standing: NDArray[np.int8], tallest: int) -> Features:
        heights = standing.astype(np.float32)
        yield "rough", np.abs(np.diff(heights, axis=0)).sum(axis=0)
        yield "uneven", heights.std(axis=0)
        yield "full columns", (standing == tallest).sum(axis=0)
        yield "thin columns", (standing == 1).sum(axis=0)
        yield "islands", ((standing[:-1] == 0) & (standing[1:] > 0)).sum(axis=0) + (standing[0] > 0)

    def _neighbours(self, heaps: Heaps) -> Features:
        """Has each tile a neighbour that could follow it, and one that could come before it?"""
        present = (heaps != 0).view(np.uint8)
        rows = heaps.astype(np.uint16) * self._kinds
        support, neighbours = np.zeros(heaps.shape, np.complex64), np.zeros_like(present)
        for here, there, onward, back in _TOUCHING:
            support[here] += self._pairs[onward, back].take(rows[here] + heaps[there])
            support[there] += self._pairs[back, onward].take(rows[there] + heaps[here])
            neighbours[here] += present[there]
            neighbours[there] += present[here]
        scale = 1 / np.maximum(neighbours, 1, dtype=np.float32)
        fit = (support.real * scale + 0.3) * (support.imag * scale + 0.3)
        yield "touching pairs", (np.log(fit) * present).sum(axis=(0, 1))
        yield "contacts", (neighbours * present).sum(axis=(0, 1), dtype=np.float32)

    def _letter_mix(self, heaps: Heaps) -> Features:
        """However tiles fall, they can only ever touch those of their own column and the two beside it.

        `odd mix` is their distance from the letters of typical words, knowing that vowels make up for each other and
        that Q brings U. `odd letters` is the same without that knowledge; it is the difference that tells.
        """
        width, _, count = heaps.shape
        bins = (np.arange(width)[:, None, None] * self._kinds + heaps) * count + np.arange(count)
        bags = np.bincount(bins.ravel(), minlength=width * self._kinds * count).astype(np.float32)
        by_column = self._letters @ bags.reshape(width, self._kinds, count)
        for name, letters in ("near", with_sides(by_column)), ("all", by_column.sum(axis=0, keepdims=True)):
            size = letters.sum(axis=1, keepdims=True)
            excess = letters - self._shares * size
            scaled = excess / (size + 2)
            yield f"odd mix, {name}", (scaled * (self._precision @ excess)).sum(axis=(0, 1))
            yield f"odd letters, {name}", (scaled * excess / self._shares).sum(axis=(0, 1))
