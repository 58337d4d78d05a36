"""Meanings as rows of numbers."""

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]


def unit(vectors: Vectors) -> Vectors:
    """The vectors scaled to length 1; zeros stay zeros."""
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(min=1e-9), np.float32)


def packed(vectors: Vectors) -> NDArray[np.int8]:
    """Unit vectors in a quarter of the room; `unit` brings them back."""
    return np.asarray(np.rint(vectors * (127 / np.abs(vectors).max(initial=1e-9))), np.int8)
