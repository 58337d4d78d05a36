"""How welcome each word is in a crossword."""

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.lexicon import Lexicon, Trait
from solve_shot.solvers.lexicon.lexicon import RAREST_LEVEL

GOOD = 0.5  # a word that most solvers know, or that the user listed without a score
FAIR = 0.2  # below this, a word is a last resort
SHARES = {Trait.NAME: 0.7, Trait.VARIANT: 0.7, Trait.UNLISTED: 0.5, Trait.ABBREVIATION: 0.3}
TECHNICAL_CATEGORIES = (5, 8, 18, 20, 26, 27)  # WordNet's animals, body, people, plants, states and substances
COUNTS_FROM = 1000  # scores this high are counts of uses, whose logarithms compare better


class Merits:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        # Lists score on scales of their own, so a score that a tenth of the list reaches counts as 1.
        scores = np.sort(lexicon.score[np.isfinite(lexicon.score)])
        low, high, top = scores[[0, len(scores) * 9 // 10, -1]].tolist() if len(scores) else (0, 0, 0)
        self._lowest, self._counted = min(low, 0), top > COUNTS_FROM
        self._high = float(self._levelled(np.array(high if high > self._lowest else top))) or 1.0

    def of(self, numbers: NDArray[np.intp]) -> NDArray[np.float64]:
        """The user's score decides, if there is one. Otherwise well-known words are best, and abbreviations poor."""
        lexicon = self._lexicon
        merit, traits = lexicon.familiarity(numbers), lexicon.traits[numbers]
        for trait, share in SHARES.items():
            merit[traits & np.uint16(trait) != 0] *= share
        merit = np.maximum(merit, GOOD * (traits & np.uint16(Trait.ALSO_NAME) != 0))  # ARABIC is rare only as a word
        phrases = traits & np.uint16(Trait.PHRASE) != 0  # only its subject hints at how well known one is
        merit[phrases] = np.where(np.isin(lexicon.category[numbers[phrases]] - 1, TECHNICAL_CATEGORIES), 0.1, 0.3)

        listed = traits & np.uint16(Trait.CUSTOM) != 0
        merit[listed & (lexicon.level[numbers] == RAREST_LEVEL)] = 0.6  # names and phrases that the user cared to add
        merit[listed] = GOOD + (1 - GOOD) * merit[listed]
        scores = lexicon.score[numbers].astype(np.float64)
        return np.where(np.isfinite(scores), np.clip(self._levelled(scores) / self._high, 0, 2), merit)

    def _levelled(self, scores: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.log1p(scores - self._lowest) if self._counted else scores - self._lowest
