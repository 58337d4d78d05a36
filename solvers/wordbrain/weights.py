"""The fitted weights, which `tools.fit_wordbrain` writes."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from solve_shot.solvers.linear import load_weights

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

Features = Iterator[tuple[str, NDArray[Any]]]  # each one's name, and its value for every candidate
Weights = dict[str, Mapping[str, float]]  # by model, then by feature


def fitted() -> Weights:
    return load_weights(WEIGHTS_FILE)
