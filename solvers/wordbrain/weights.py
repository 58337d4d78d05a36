"""The fitted weights, which `tools.fit_wordbrain` writes."""

import json
from functools import cache
from pathlib import Path

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

Weights = dict[str, dict[str, float]]  # by model, then by feature


@cache
def fitted() -> Weights:
    weights: Weights = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return weights
