"""Which style to expect of a level, before any word is known."""

import numpy as np

from solve_shot.solvers.linear import weighed
from solve_shot.solvers.wordbrain.level import Level
from solve_shot.solvers.wordbrain.weights import Weights

FITTED_STYLES = ("common", "pictures", "theme")
USUAL_ODDS = 3.0  # the log odds of the game's own styles together, against a level of any words
_LEAST_SHARE = 0.02  # of each, since other games and other packs have other habits
_SENTENCE_ODDS, _GIVEN_THEME_ODDS = -0.5, 7.0


def level_features(level: Level) -> dict[str, float]:
    """Pictures have short names. They and the common words come on square boards, the latter only on the largest."""
    lengths = [slot.length for slot in level.slots] + [len(entry.path) for entry in level.played]
    board, mean = level.board, sum(lengths) / len(lengths)
    return {
        "each": 1,
        "mean length": mean - 6,
        "shortest": min(lengths) - 4,
        "words past ten": max(len(lengths) - 10, 0),
        "long words": mean > 6.2,
        "eight wide": board.width >= 8,
        "oblong": board.height > board.width,
    }


def style_odds(level: Level, weights: Weights, *, theme_given: bool) -> dict[str, float]:
    """The log odds of each style, against a level of any words."""
    merits = np.array([weighed(level_features(level), weights[f"odds of {style}"]) for style in FITTED_STYLES])
    shares = np.exp(merits - np.logaddexp.reduce(merits)) + _LEAST_SHARE
    odds = dict(zip(FITTED_STYLES, (USUAL_ODDS + np.log(shares)).tolist(), strict=True))
    return odds | {"sentence": _SENTENCE_ODDS} | ({"theme": _GIVEN_THEME_ODDS} if theme_given else {})
