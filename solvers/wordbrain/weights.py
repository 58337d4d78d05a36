"""The fitted weights, which `tools.fit_wordbrain` writes."""

import json
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

Features = Iterator[tuple[str, NDArray[Any]]]  # each one's name, and its value for every candidate
Weights = dict[str, dict[str, float]]  # by model, then by feature


@cache
def fitted() -> Weights:
    weights: Weights = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return weights


def weighed(features: Features, weights: Mapping[str, float]) -> NDArray[np.float32]:
    total = sum(values * np.float32(weights.get(name, 0)) for name, values in features)
    return np.asarray(total, np.float32)
