"""Which language some words look like, from its short words and its runs of three letters.

No language's lexicon is built for it, since each takes seconds and only one will be wanted.
"""

import zlib
from collections.abc import Sequence
from functools import cache
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.cache import Arrays, cached_arrays, log
from solve_shot.solvers.language import ENGLISH, LANGUAGES, Language
from solve_shot.solvers.lexicon import hunspell
from solve_shot.solvers.lexicon.built_in import built_in, edition, source_of
from solve_shot.solvers.lexicon.lexicon import MAX_WORD_LENGTH, keys_of

COMMON_WORDS = 20_000  # they give the runs of letters, and stand in for a dictionary that is not installed
LONGEST_LISTED = 7
LISTED_SHARE = 0.5  # of the words that are played
SYMBOLS = 27  # a word's edge, and A to Z


def likeness(words: Sequence[str]) -> dict[Language, float]:
    """The log-likelihood of the words in each language, the likeliest first. Accents count for nothing."""
    keys, model, found = _keys(words), _model(), {}
    threes, within = _threes(keys)
    for code, language in LANGUAGES.items():
        spelt = np.exp((model[f"{code}-threes"][threes] * within).sum(axis=1, dtype=np.float64))
        listed = model[f"{code}-words"]
        is_listed = listed.take(np.searchsorted(listed, keys.astype(listed.dtype)), mode="clip") == keys
        found[language] = float(np.log(LISTED_SHARE * is_listed / len(listed) + (1 - LISTED_SHARE) * spelt).sum())
    return dict(sorted(found.items(), key=lambda item: -item[1]))


def _keys(words: Sequence[str]) -> NDArray[np.bytes_]:
    plain = ENGLISH.fold_all(list(words))
    return keys_of([word for word in plain if word.isascii() and word.isalpha() and len(word) < MAX_WORD_LENGTH])


def _threes(keys: NDArray[np.bytes_]) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    """By word and place: the number of the three symbols that end there, and whether the word reaches so far."""
    letters = keys.view(np.uint8).reshape(-1, MAX_WORD_LENGTH).astype(np.intp) % 32
    padded = np.pad(letters, ((0, 0), (2, 0)))
    threes = (padded[:, :-2] * SYMBOLS + padded[:, 1:-1]) * SYMBOLS + letters
    return threes, np.arange(MAX_WORD_LENGTH) <= np.strings.str_len(keys)[:, None]


@cache
def _model() -> Arrays:
    editions = " ".join(map(edition, LANGUAGES.values()))
    return cached_arrays(f"likeness-{zlib.crc32(editions.encode()):08x}", _build)


def _build() -> Arrays:
    import wordfreq  # slow to import, and needed once

    log.info("Learning to tell the languages apart; this happens once.")
    model: dict[str, NDArray[np.generic]] = {}
    for code, language in LANGUAGES.items():
        common = np.unique(_keys(list(islice(wordfreq.iter_wordlist(language.corpus or code, "small"), COMMON_WORDS))))
        threes, within = _threes(common)
        counts = np.bincount(threes[within], minlength=SYMBOLS**3).reshape(-1, SYMBOLS) + 0.2
        listed = np.union1d(common, _short_words(language))
        model[f"{code}-words"] = listed[np.strings.str_len(listed) <= LONGEST_LISTED].astype(f"S{LONGEST_LISTED}")
        model[f"{code}-threes"] = np.log(counts / counts.sum(axis=1, keepdims=True)).ravel().astype(np.float32)
    return model


def _short_words(language: Language) -> NDArray[np.bytes_]:
    if language == ENGLISH:
        return built_in().keys[built_in().playable]
    return _keys(list(hunspell.spelt(dic, LONGEST_LISTED)) if (dic := source_of(language)) else [])
