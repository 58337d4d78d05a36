"""Which language some words look like, from its common words and its runs of three letters. It needs no dictionary."""

from collections.abc import Sequence
from functools import cache
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.cache import Arrays, cached_arrays
from solve_shot.solvers.language import ENGLISH, LANGUAGES, Language
from solve_shot.solvers.lexicon.lexicon import MAX_WORD_LENGTH, keys_of

COMMON_WORDS = 20_000  # as many of each language, so that none is favoured
COMMON_SHARE = 0.5  # of the words that are played
SYMBOLS = 27  # a word's edge, and A to Z


def likeness(words: Sequence[str]) -> dict[Language, float]:
    """The log-likelihood of the words in each language, the likeliest first. Accents count for nothing."""
    keys, model, found = _keys(words), _model(), {}
    threes, within = _threes(keys)
    for code, language in LANGUAGES.items():
        spelt = np.exp((model[f"{code}-threes"][threes] * within).sum(axis=1, dtype=np.float64))
        common = np.isin(keys, model[f"{code}-words"]) / COMMON_WORDS
        found[language] = float(np.log(COMMON_SHARE * common + (1 - COMMON_SHARE) * spelt).sum())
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
    return cached_arrays(f"likeness-1-{''.join(LANGUAGES)}", _build)


def _build() -> Arrays:
    import wordfreq  # slow to import, and needed once

    model: dict[str, NDArray[np.generic]] = {}
    for code, language in LANGUAGES.items():
        keys = np.unique(_keys(list(islice(wordfreq.iter_wordlist(language.corpus or code, "small"), COMMON_WORDS))))
        threes, within = _threes(keys)
        counts = np.bincount(threes[within], minlength=SYMBOLS**3).reshape(-1, SYMBOLS) + 0.2
        model[f"{code}-words"] = keys
        model[f"{code}-threes"] = np.log(counts / counts.sum(axis=1, keepdims=True)).ravel().astype(np.float32)
    return model
