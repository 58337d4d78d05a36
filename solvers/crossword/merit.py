"""How welcome each word is in a crossword."""

import codecs

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.crossword.entries import GLOSSARY_LEVEL, IDIOM_LEVEL, TERM_LEVEL
from solve_shot.solvers.lexicon import NO_WORD, Lexicon, Trait
from solve_shot.solvers.lexicon.lexicon import RAREST_LEVEL, keys_of

GOOD = 0.5  # a word that most solvers know, or that the user listed without a score
FAIR = 0.2  # below this, a word is a last resort
SHARES = {Trait.NAME: 0.7, Trait.VARIANT: 0.7, Trait.UNLISTED: 0.5, Trait.ABBREVIATION: 0.3}
TECHNICAL_CATEGORIES = (5, 8, 18, 20, 26, 27)  # WordNet's animals, body, people, plants, states and substances
STOCK_ENTRY = 0.35  # the least for what grids rely on, abbreviated though it may be
PHRASE_MERITS = ((GLOSSARY_LEVEL, IDIOM_LEVEL, TERM_LEVEL), (0.55, 0.4, 0.22))
LEAST_UNLISTED_ZIPF = 2.5  # rarer strings are mostly surnames and foreign words
COUNTS_FROM = 1000  # scores this high are counts of uses, whose logarithms compare better
# In ROT13: words that are not offensive, but that a setter would want only from their own list.
_COARSE = (
    "NANY NAHF NEFR NEFRF NFF NFFRF OBBO OBBOF PBPX PBPXF QVPX QVPXF RARZN CRAVF CEVPX ENCR ENCRQ ENCRF FRZRA GVG GVGF"
)


class Merits:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        # Lists score on scales of their own, so a score that a tenth of the list reaches counts as 1.
        scores = np.sort(lexicon.score[np.isfinite(lexicon.score)])
        low, high, top = scores[[0, len(scores) * 9 // 10, -1]].tolist() if len(scores) else (0, 0, 0)
        self._lowest, self._counted = min(low, 0), top > COUNTS_FROM
        self._high = float(self._levelled(np.array(high if high > self._lowest else top))) or 1.0

    @property
    def usable(self) -> NDArray[np.bool_]:
        """For each word, whether a fill may have it. Some are known only in case they answer a clue: OF THE."""
        lexicon = self._lexicon
        is_rare = lexicon.having(Trait.UNLISTED) & (lexicon.zipf < LEAST_UNLISTED_ZIPF)
        usable = ~((is_rare | lexicon.having(Trait.PHRASE)) & (lexicon.level == RAREST_LEVEL))
        coarse = lexicon.find_keys(keys_of(codecs.decode(_COARSE, "rot13").split()))
        coarse = coarse[coarse != NO_WORD]
        usable[coarse] = lexicon.having(Trait.CUSTOM)[coarse]
        return np.asarray(usable)

    def of(self, numbers: NDArray[np.intp]) -> NDArray[np.float64]:
        """The user's score decides, if there is one. Otherwise well-known words are best, and abbreviations poor."""
        lexicon = self._lexicon
        merit, traits = lexicon.familiarity(numbers), lexicon.traits[numbers]
        for trait, share in SHARES.items():
            merit[traits & np.uint16(trait) != 0] *= share
        merit = np.maximum(merit, GOOD * (traits & np.uint16(Trait.ALSO_NAME) != 0))  # ARABIC is rare only as a word
        level = lexicon.level[numbers]
        merit = np.maximum(merit, STOCK_ENTRY * (level == GLOSSARY_LEVEL))
        merit[(level == GLOSSARY_LEVEL) & (traits == 0)] = STOCK_ENTRY  # the frequency of a foreign word misleads
        phrases = traits & np.uint16(Trait.PHRASE) != 0  # only its source and subject hint at how well known one is
        is_technical = np.isin(lexicon.category[numbers[phrases]] - 1, TECHNICAL_CATEGORIES) & (
            level[phrases] > IDIOM_LEVEL
        )
        merit[phrases] = np.where(is_technical, 0.1, np.interp(level[phrases], *PHRASE_MERITS))

        listed = traits & np.uint16(Trait.CUSTOM) != 0
        merit[listed & (lexicon.level[numbers] == RAREST_LEVEL)] = 0.6  # names and phrases that the user cared to add
        merit[listed] = GOOD + (1 - GOOD) * merit[listed]
        scores = lexicon.score[numbers].astype(np.float64)
        return np.where(np.isfinite(scores), np.clip(self._levelled(scores) / self._high, 0, 2), merit)

    def _levelled(self, scores: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.log1p(scores - self._lowest) if self._counted else scores - self._lowest
