"""Which game an image shows, if any: one fitted model over every game's evidence.

Each reading's score is a weighted sum of its evidence, "no game" scores 0, and the chances are their softmax.
`tools.fit_choice` writes the weights.
"""

import math
from collections.abc import Mapping
from pathlib import Path

from solve_shot.games.reading import Evidence
from solve_shot.solvers.linear import Weights, load_weights, weighed

WEIGHTS_FILE = Path(__file__).with_name("choice.json")
BIAS = "bias"


def chances(evidence: Mapping[str, Evidence], fitted: Mapping[str, Weights] | None = None) -> dict[str, float]:
    """By game. What they leave is the chance of no game."""
    fitted = load_weights(WEIGHTS_FILE) if fitted is None else fitted
    scores = {game: _score(features, fitted.get(game, {})) for game, features in evidence.items()}
    highest = max([0, *scores.values()])
    total = math.exp(-highest) + sum(math.exp(score - highest) for score in scores.values())
    return {game: math.exp(score - highest) / total for game, score in scores.items()}


def _score(features: Evidence, fitted: Weights) -> float:
    """Evidence that has not been fitted counts at face value."""
    weights = {**dict.fromkeys(features, 1.0), **fitted}
    return float(weighed({**features, BIAS: 1.0}, weights))
