"""How welcome each word is in a crossword."""

import numpy as np
from numpy.typing import NDArray

from solvers.lexicon import Lexicon, Trait
from solvers.lexicon.lexicon import RAREST_LEVEL

GOOD = 0.5  # a word that most solvers know, or that the user listed without a score
FAIR = 0.2
COUNTS_FROM = 1000  # scores this high are counts of uses, whose logarithms compare better


def merits(lexicon: Lexicon) -> NDArray[np.float64]:
    merit = lexicon.familiarity(np.arange(len(lexicon)))
    merit[lexicon.having(Trait.NAME)] *= 0.7
    merit[lexicon.having(Trait.VARIANT)] *= 0.7
    merit[lexicon.having(Trait.ABBREVIATION)] *= 0.3
    merit[lexicon.having(Trait.PHRASE)] = 0.25  # nothing says how well known one is
    merit[lexicon.having(Trait.UNLISTED)] *= 0.5

    listed = lexicon.having(Trait.CUSTOM)
    merit[listed & (lexicon.level == RAREST_LEVEL)] = 0.7  # names and phrases that the user went out of the way to add
    merit = np.where(listed, GOOD + (1 - GOOD) * merit, merit)
    if (scored := np.isfinite(lexicon.score)).any():
        merit[scored] = _scaled(lexicon.score[scored].astype(np.float64))
    return merit


def _scaled(scores: NDArray[np.float64]) -> NDArray[np.float64]:
    """Lists score on scales of their own, so a score that a tenth of the list reaches counts as 1."""
    scores = scores - min(scores.min(), 0)
    if scores.max() > COUNTS_FROM:
        scores = np.log1p(scores)
    high = np.sort(scores)[len(scores) * 9 // 10] or scores.max() or 1
    return np.asarray(np.minimum(scores / high, 2))
