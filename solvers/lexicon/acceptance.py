"""The chance that a tile game takes a word. In English it is fitted, for each family of word lists."""

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.cache import Arrays
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.lexicon import appeal
from solve_shot.solvers.lexicon.lexicon import (
    ACCEPTANCE,
    AMERICAN,
    COLLINS,
    KEY_TYPE,
    LONGEST_SHORT_WORD,
    Lexicon,
    Trait,
)
from solve_shot.solvers.lexicon.trie import NO_WORD
from solve_shot.solvers.linear import load_weights, weighed

SETTLED = 0.999  # the chance of a short word, on which a family's lists agree
RECALLED = 0.97  # and of one that is known to be in Collins-style lists alone
LONGEST_GAME_WORD = 8  # Moby's list has longer words only as forms of these
_UNFITTED = ([60, 70, 80], [0.99, 0.92, 0.6])  # by level, in the other languages
_PREFIXES = ("UN", "RE", "DE", "BE", "EN", "UP", "OUT", "MIS", "PRE", "NON", "DIS", "OVER")


def chances(lexicon: Lexicon) -> Arrays:
    """By family, a chance for each of the lexicon's words."""
    if lexicon.language != ENGLISH:
        return dict.fromkeys((AMERICAN, COLLINS), np.interp(lexicon.level, *_UNFITTED).astype(np.float16))
    numbers, columns = np.flatnonzero(judged(lexicon)), {}
    known = features(lexicon, numbers)
    for family, weights in load_weights(ACCEPTANCE).items():
        columns[family] = np.where(lexicon.having(Trait.COLLINS), RECALLED, SETTLED).astype(np.float16)
        columns[family][numbers] = np.minimum(1 / (1 + np.exp(-weighed(known, weights))), SETTLED)
    return columns


def judged(lexicon: Lexicon) -> NDArray[np.bool_]:
    """For each word, whether its chance is fitted."""
    return lexicon.playable & (lexicon.lengths > LONGEST_SHORT_WORD)


def features(lexicon: Lexicon, numbers: appeal.Numbers) -> dict[str, NDArray[np.float64] | NDArray[np.bool_]]:
    """What makes an editor choose a word; and whether it, or a word of its family, is known to be a game's."""
    found, keys, lengths = appeal.features(lexicon, numbers), lexicon.keys[numbers], lexicon.lengths[numbers]
    is_game_word = lexicon.having(Trait.GAME_WORD)
    is_new = ~is_game_word[numbers]

    def number_of(words: NDArray[np.bytes_]) -> appeal.Numbers:
        return lexicon.find_keys(words.astype(KEY_TYPE))

    stems = np.full(len(numbers), NO_WORD)  # of the inflected words
    for kind, endings in appeal.DERIVATIONS.items():
        found[f"game word and {kind}"] = derived = np.zeros(len(numbers), bool)
        for ending, stem_ending in endings:
            places, own = appeal.stems_of(lexicon, numbers, ending, stem_ending)
            derived[places] |= is_game_word[own]
            if kind in ("s", "ed", "ing"):
                stems[places] = np.where(stems[places] == NO_WORD, own, stems[places])
    for prefix in _PREFIXES:
        rests = number_of(np.strings.replace(keys, prefix.encode(), b"", 1))
        found[f"{prefix.lower()} and game word"] = np.strings.startswith(keys, prefix.encode()) & is_game_word[rests]

    # A word's forms stand or fall with it.
    heads = np.where(stems == NO_WORD, numbers, stems)
    defined = lexicon.having(Trait.NOUN | Trait.VERB | Trait.ADJECTIVE | Trait.ADVERB)
    found |= {f"head's level over {step}": lexicon.level[heads] > step for step in (50, 60, 70)}
    found |= {"head is defined": defined[heads], "head is a variant": lexicon.having(Trait.VARIANT)[heads]}
    found |= {"head is unseen": lexicon.zipf[heads] == 0, "head's zipf": np.minimum(lexicon.zipf[heads], 3.0)}
    found["ends ings"] = np.strings.endswith(keys, b"INGS")
    found["spelt with ise"] = np.any(
        [np.strings.endswith(keys, end) for end in (b"ISE", b"ISES", b"ISED", b"ISING")], 0
    )

    # Of a short word, its absence from Moby's list says much; of a long one, nothing.
    is_long = lengths > LONGEST_GAME_WORD
    new = {name: values * is_new for name, values in found.items() if name != "game_word"}
    short = {f"{name}, short": new[name] * ~is_long for name in new if name.startswith(("bias", "game", "head", "lev"))}
    return {**new, **short, "game word": ~is_new, "game word, obscure": ~is_new & (lexicon.level[numbers] > 70)}
