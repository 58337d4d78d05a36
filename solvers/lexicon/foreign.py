"""The words of every language but English, from two sources that check each other.

A Hunspell dictionary spells nearly every form, but also units and initials. simplemma lists forms that it has seen in
other dictionaries, with many misspellings. A word's level says how well the two and its frequency vouch for it.
"""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
import wordfreq
from simplemma.strategies.dictionaries import DefaultDictionaryFactory

from solve_shot.solvers.cache import Arrays
from solve_shot.solvers.language import ENGLISH, VOWELS, Language
from solve_shot.solvers.lexicon import hunspell
from solve_shot.solvers.lexicon.lexicon import MAX_WORD_LENGTH, NOT_PLAYABLE, Trait, keys_of, tabulate
from solve_shot.solvers.lexicon.offensive import is_offensive

UNCOMMON = 60  # the level of a word that both sources have, but that is seldom written
SPELT_ONLY = 70  # only the spelling rules make it
LISTED_ONLY = 80  # only the list of forms has it, or it may be an abbreviation
LONGEST_FORM = 15  # a longer word is taken only if it is in use
MOST_FORMS = 650_000  # beyond so many, the longest that nobody writes are left out
LEVEL_BY_ZIPF = ([2.2, 3, 3.8, 4.5], [UNCOMMON, 50, 35, 20, 10])  # the Zipf value at which each later level starts
SHORT, LONG = 3, 8  # letters: a short entry is often an abbreviation, and a long one is seldom a slip
EVERYDAY = 1e-5  # a word's share of all that is written

_NO_WORD = NOT_PLAYABLE.value
_NUMERAL = re.compile("m*(c[md]|d?c{0,3})(x[cl]|l?x{0,3})(i[xv]|v?i{0,3})")


class Row(NamedTuple):
    rarity: float  # less its share of all that is written
    spelling: str
    level: int = 0  # the least that it may have
    traits: int = 0


def columns(language: Language, dic: Path) -> Arrays:
    uses = wordfreq.get_frequency_dict(language.corpus or language.code)
    rows = sorted(_vouched(language, dic, uses))
    usable = re.compile(f"(?=.*[{VOWELS}Y])[{language.alphabet}]{{2,{MAX_WORD_LENGTH}}}").fullmatch
    folded = zip(language.fold_all([row.spelling for row in rows]), rows, strict=True)
    entries = [(word, row) for word, row in folded if usable(word) and not is_offensive(word, language)]
    entries += [
        (plain, row._replace(spelling=plain, traits=row.traits | Trait.VARIANT.value))
        for word, row in entries
        if (plain := language.written_out(word)) != word and usable(plain)
    ]
    # Of words with the same letters, the soundest stands for all, and is as common as the commonest.
    entries.sort(key=lambda entry: (entry[1].traits & _NO_WORD, entry[1].level))
    keys = keys_of([word for word, _ in entries])
    levels, traits, use = np.array([(row.level, row.traits, -row.rarity) for _, row in entries]).T
    kinds = np.unique(keys, return_inverse=True)[1]
    most = np.zeros(len(keys))
    np.maximum.at(most, kinds, use * (traits.astype(int) & _NO_WORD == 0))
    zipf = np.log10(np.maximum(most[kinds], use).clip(min=1e-9)) + 9

    starts, by_zipf = LEVEL_BY_ZIPF
    levels = np.maximum(levels, np.take(by_zipf, np.digitize(zipf, starts)))
    spellings = {n: shown for n, (word, row) in enumerate(entries) if (shown := row.spelling.upper()) != word}
    return tabulate(keys, {"zipf": zipf, "level": levels, "traits": traits}, spellings)


def _vouched(language: Language, dic: Path, uses: Mapping[str, float]) -> Iterator[Row]:
    forms = hunspell.spelt(dic, LONGEST_FORM)
    longest = (np.bincount(list(map(len, forms))).cumsum() <= MOST_FORMS).sum() - 1
    forms = {word for word in forms if len(word) <= longest or word.casefold() in uses}
    lemmas = dict(DefaultDictionaryFactory(0).get_dictionary(language.corpus or language.code).items())
    nouns = _nouns(lemmas, hunspell.stems(dic)) if language.capitalises_nouns else set()
    spelt = {word.lower() for word in forms if word.islower() or word in nouns}
    names = {word.lower() for word in forms if word.istitle()} - spelt
    listed = {word.lower() for word, lemma in lemmas.items() if (word + lemma).islower() or word in nouns}
    del forms, lemmas

    for word in spelt:
        use = uses.get(word.casefold(), 0)
        if word in listed or use >= 10 * EVERYDAY:
            yield Row(-use, word)
        elif _NUMERAL.fullmatch(word) or len(word) < SHORT:
            yield Row(-use, word, LISTED_ONLY, Trait.ABBREVIATION.value)
        elif len(word) == SHORT:
            yield Row(-use, word, LISTED_ONLY)
        else:
            yield Row(-use, word, 0 if use and len(word) > SHORT + 1 else SPELT_ONLY)
    english = wordfreq.get_frequency_dict(ENGLISH.code, "small")
    for word in listed - spelt - names:
        if word.isalpha() and len(word) >= SHORT and (use := uses.get(word.casefold(), 0)) > english.get(word, 0):
            yield Row(-use, word, 0 if use >= EVERYDAY or len(word) >= LONG else LISTED_ONLY)
    for word in names:
        if use := uses.get(word.casefold(), 0):
            yield Row(-use, word, traits=Trait.NAME.value)


def _nouns(lemmas: Mapping[str, str], stems: set[str]) -> set[str]:
    """The capitalised words that are no names: they can end a compound, or have other endings than -s."""
    declined = {lemma for word, lemma in lemmas.items() if word not in (lemma, lemma + "s") and len(lemma) > SHORT + 1}
    return {word for word, lemma in lemmas.items() if word.istitle() and (lemma.lower() in stems or lemma in declined)}
