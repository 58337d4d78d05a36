"""Scores that are weighted sums of named features, and the files that hold fitted weights."""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Weights = Mapping[str, float]  # by feature


def weighed(features: Mapping[str, Any] | Iterable[tuple[str, ArrayLike]], weights: Weights) -> NDArray[np.float32]:
    """Each feature has a value for every candidate. One with no weight counts for nothing."""
    pairs = features.items() if isinstance(features, Mapping) else features
    return np.asarray(sum(np.multiply(values, np.float32(weights.get(name, 0))) for name, values in pairs), np.float32)


@cache
def load_weights(path: Path) -> dict[str, Weights]:
    """By model."""
    weights: dict[str, Weights] = json.loads(path.read_text(encoding="utf-8"))
    return weights
