"""The words of every language but English, from two sources that check each other.

A Hunspell dictionary spells nearly every form, but also units and initials. simplemma lists forms that it has seen in
other dictionaries, with many misspellings. A word's level says how well the two and its frequency vouch for it.
"""

import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
import wordfreq
from simplemma.strategies.dictionaries import DefaultDictionaryFactory

from solve_shot.solvers.cache import Arrays
from solve_shot.solvers.language import ENGLISH, VOWELS, Language
from solve_shot.solvers.lexicon import hunspell
from solve_shot.solvers.lexicon.lexicon import MAX_WORD_LENGTH, NOT_PLAYABLE, Trait, keys_of, tabulate
from solve_shot.solvers.lexicon.offensive import offensive_among

UNCOMMON = 60  # the level of a word that both sources have, but that is seldom written
SPELT_ONLY = 70  # only the spelling rules make it
LISTED_ONLY = 80  # only the list of forms has it, or it may be an abbreviation
LONGEST_FORM = 12  # a longer word is taken only if it is listed and in use
MOST_FORMS = 650_000  # beyond so many, the longest that nobody writes are left out
LEVEL_BY_ZIPF = ([2.2, 3, 3.8, 4.5], [UNCOMMON, 50, 35, 20, 10])  # the Zipf value at which each later level starts
SHORT, LONG = 3, 8  # letters: a short entry is often an abbreviation, and a long one is seldom a slip
EVERYDAY = 1e-5  # a word's share of all that is written

_NUMERAL = re.compile("m*(c[md]|d?c{0,3})(x[cl]|l?x{0,3})(i[xv]|v?i{0,3})")


class Group(NamedTuple):
    """Words, in lower case, for which the sources vouch alike."""

    words: Collection[str]
    level: int = 0  # the least that they may have
    traits: int = 0


def columns(language: Language, dic: Path) -> Arrays:
    frequencies = wordfreq.get_frequency_dict(language.corpus or language.code)
    groups = _vouched(language, dic, frequencies)
    written = [word for group in groups for word in sorted(group.words)]
    levels, traits = np.repeat([group[1:] for group in groups], [len(group.words) for group in groups], axis=0).T
    uses = np.array([frequencies.get(word.casefold(), 1e-9) for word in written])
    folded, shown = language.fold_all(written), "\n".join(written).upper().split("\n")

    usable = re.compile(f"(?=.*[{VOWELS}Y])[{language.alphabet}]{{2,{MAX_WORD_LENGTH}}}").fullmatch
    barred = offensive_among(folded, language)
    kept = [n for n, word in enumerate(folded) if usable(word) and word not in barred]
    plain = language.written_out("\n".join(folded)).split("\n")
    others = [n for n in kept if plain[n] != folded[n] and usable(plain[n])]
    keys = keys_of([*(folded[n] for n in kept), *(plain[n] for n in others)])
    rows, is_written_out = np.array(kept + others), np.arange(len(keys)) >= len(kept)
    levels, traits, uses = levels[rows], traits[rows] | Trait.VARIANT.value * is_written_out, uses[rows]

    # Of words with the same letters, the soundest stands for all, and is as common as the commonest.
    is_no_word = traits & NOT_PLAYABLE.value != 0
    order = np.lexsort((-uses, is_written_out, levels, is_no_word))
    kinds, most = np.unique(keys, return_inverse=True)[1], np.zeros(len(keys))
    np.maximum.at(most, kinds, uses * ~is_no_word)
    zipf = np.log10(np.maximum(most[kinds], uses)) + 9
    starts, by_zipf = LEVEL_BY_ZIPF
    facts = {"zipf": zipf, "level": np.maximum(levels, np.take(by_zipf, np.digitize(zipf, starts))), "traits": traits}
    places = np.argsort(order).tolist()
    accented = {places[place]: shown[n] for place, n in enumerate(kept) if shown[n] != folded[n]}
    return tabulate(keys[order], {name: column[order] for name, column in facts.items()}, accented)


def _vouched(language: Language, dic: Path, frequencies: Mapping[str, float]) -> list[Group]:
    def use(word: str) -> float:
        return frequencies.get(word.casefold(), 0)

    forms = hunspell.spelt(dic, LONGEST_FORM)
    longest = int((np.bincount(list(map(len, forms))).cumsum() <= MOST_FORMS).sum()) - 1
    forms = {word for word in forms if len(word) <= longest or word.casefold() in frequencies}
    lemmas = DefaultDictionaryFactory(0).get_dictionary(language.corpus or language.code)
    spelt, listed = set(filter(str.islower, forms)), set(filter(str.islower, lemmas))
    if language.capitalises_nouns:
        nouns = _nouns(lemmas, hunspell.stems(dic))
        spelt.update(map(str.lower, nouns & forms))
        listed.update(map(str.lower, nouns))
    names = set(map(str.lower, filter(str.istitle, forms))) - spelt

    unlisted = {word for word in spelt - listed if use(word) < 10 * EVERYDAY}
    initials = {word for word in unlisted if len(word) < SHORT or _NUMERAL.fullmatch(word)}
    short = {word for word in unlisted if len(word) == SHORT} - initials
    unseen = {word for word in unlisted - initials - short if len(word) == SHORT + 1 or not use(word)}
    english = wordfreq.get_frequency_dict(ENGLISH.code, "small")
    seen = {word for word in listed - spelt - names if use(word) > english.get(word, 0) and word.isalpha()}
    slips = {word for word in seen if len(word) < LONG and use(word) < EVERYDAY}
    return [
        Group(spelt - initials - short - unseen | {word for word in seen - slips if len(word) >= SHORT}),
        Group(unseen, SPELT_ONLY),
        Group(short | {word for word in slips if len(word) >= SHORT}, LISTED_ONLY),
        Group(initials, LISTED_ONLY, Trait.ABBREVIATION),
        Group(list(filter(use, names)), traits=Trait.NAME),
    ]


def _nouns(lemmas: Mapping[str, str], stems: set[str]) -> set[str]:
    """The capitalised words that are no names: they can end a compound, or have other endings than -s."""
    capitalised = {word: lemmas[word] for word in filter(str.istitle, lemmas)}
    declined = {lemma for word, lemma in capitalised.items() if word not in (lemma, lemma + "s")}
    return {
        word
        for word, lemma in capitalised.items()
        if lemma.lower() in stems or (lemma in declined and len(lemma) > SHORT + 1)
    }
