"""Which game an image shows, if any: one fitted model over every game's facts.

Each game's score is a weighted sum of its facts, "no game" scores 0, and the chances are their softmax.
`tools.fit_choice` writes the weights.
"""

import math
from collections.abc import Iterable, Mapping
from pathlib import Path

from solve_shot.games.reading import Candidate, Facts
from solve_shot.solvers.linear import Weights, load_weights

WEIGHTS_FILE = Path(__file__).with_name("choice.json")
BIAS = "bias"
RULES_OUT = "rules out {}"  # a score well over any that the game got when that rival was right
CONCLUSIVE = 6  # rules out the other rivals


def chances(facts: Mapping[str, Facts], fitted: Mapping[str, Weights] | None = None) -> dict[str, float]:
    """By game. What they leave is the chance of no game."""
    fitted = load_weights(WEIGHTS_FILE) if fitted is None else fitted
    scores = {game: score(own, fitted.get(game, {})) for game, own in facts.items()}
    highest = max([0, *scores.values()])
    total = math.exp(-highest) + sum(math.exp(each - highest) for each in scores.values())
    return {game: math.exp(each - highest) / total for game, each in scores.items()}


def score(facts: Facts, weights: Weights) -> float:
    """A fact that has not been fitted counts for nothing."""
    return float(sum(weights.get(name, 0) * holds for name, holds in {**facts, BIAS: 1}.items()))


def likeliest(game: str, candidates: Iterable[Candidate]) -> Candidate | None:
    """Of a game's rival cases for one scene."""
    weights = load_weights(WEIGHTS_FILE).get(game, {})
    return max(candidates, key=lambda candidate: score(candidate.facts, weights), default=None)


def rules_out(game: str, facts: Facts, rival: str) -> bool:
    """Whether the rival need not be asked."""
    weights = load_weights(WEIGHTS_FILE).get(game, {})
    return score(facts, weights) > weights.get(RULES_OUT.format(rival), CONCLUSIVE)
