"""Joins the English words with wordfreq's frequencies.

wordfreq's data may not be shipped as an extract, which is why this runs on the user's machine.
"""

import lzma
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
import wordfreq

from solve_shot.solvers.cache import Arrays
from solve_shot.solvers.language import Language
from solve_shot.solvers.lexicon.fragments import whole_words
from solve_shot.solvers.lexicon.lexicon import MAX_WORD_LENGTH, RAREST_LEVEL, Trait, keys_of, tabulate
from solve_shot.solvers.lexicon.offensive import is_offensive

# How far down wordfreq's list a word may be and still count without a dictionary. Further down, a short one is noise.
UNLISTED_WORDS = 100_000
UNLISTED_LONG_WORDS = 300_000
LONG = 6
APOSTROPHES_DROPPED = 0.05  # the share of a contraction's uses
LEAST_OWN_SHARE = 0.03


class Row(NamedTuple):
    spelling: str  # in lower case, as wordfreq has it
    level: int = RAREST_LEVEL
    traits: int = 0
    category: int = 0


def columns(language: Language, source: Path) -> Arrays:
    frequencies = wordfreq.get_frequency_dict(language.code)
    common = [word for word in islice(frequencies, UNLISTED_WORDS) if word.isalpha()]
    rows = list(_shipped_list(source))
    rare = [w for w in islice(frequencies, UNLISTED_WORDS, UNLISTED_LONG_WORDS) if w.isalpha() and len(w) >= LONG]
    listed = {row.spelling for row in rows}
    unlisted = whole_words([word for word in [*common, *rare] if word not in listed], listed, frequencies)
    rows += [Row(word, traits=Trait.UNLISTED.value) for word in unlisted]
    frequencies = _without_contractions(frequencies)

    usable = re.compile(f"[{language.alphabet}]{{2,{MAX_WORD_LENGTH}}}").fullmatch
    words: list[str] = []
    kept, uses, spellings = [], [], {}
    for row in rows:
        if is_offensive(row.spelling, language):
            continue
        shown = row.spelling.upper()
        folded = language.fold(shown)
        for word in dict.fromkeys([folded, language.written_out(folded)]):
            if usable(word):
                if word == folded != shown:
                    spellings[len(words)] = shown
                words.append(word)
                kept.append(row)
                uses.append(frequencies.get(row.spelling.casefold(), 1e-9))

    _, level, traits, category = map(np.array, zip(*((0, *row[1:]) for row in kept), strict=True))
    zipf = np.log10(uses) + 9
    return tabulate(keys_of(words), {"zipf": zipf, "level": level, "traits": traits, "category": category}, spellings)


def _shipped_list(source: Path) -> Iterator[Row]:
    for line in lzma.decompress(source.read_bytes()).decode().splitlines():
        spelling, level, traits, category = line.split("\t")
        yield Row(spelling, int(level), int(traits), int(category))


def _without_contractions(frequencies: dict[str, float]) -> dict[str, float]:
    """Most uses of "shes" and "wont" are contractions typed without their apostrophes."""
    mended = dict(frequencies)
    for contraction, uses in frequencies.items():
        if "'" in contraction and (word := contraction.replace("'", "")) in frequencies:
            mended[word] = max(mended[word] - APOSTROPHES_DROPPED * uses, frequencies[word] * LEAST_OWN_SHARE)
    return mended
