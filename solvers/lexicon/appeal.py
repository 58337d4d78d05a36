"""What makes an editor choose a word, as features. A game with an edited list fits its own weights to them."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.lexicon.lexicon import KEY_TYPE, MAX_WORD_LENGTH, RAREST_LEVEL, Lexicon, Trait
from solve_shot.solvers.lexicon.trie import NO_WORD
from solve_shot.solvers.linear import load_weights, weighed

Numbers = NDArray[np.intp]

_DOUBLED = "="  # in place of a stem's ending: its last letter was doubled
# For each kind of derived word: its endings, each with what the stem has there.
DERIVATIONS = {
    "s": [("S", ""), ("ES", ""), ("IES", "Y")],
    "ed": [("ED", ""), ("ED", "E"), ("ED", _DOUBLED), ("IED", "Y")],
    "ing": [("ING", ""), ("ING", "E"), ("ING", _DOUBLED)],
    "er": [("ER", ""), ("ER", "E"), ("ER", _DOUBLED), ("IER", "Y")],
    "y": [("Y", ""), ("Y", "E"), ("Y", _DOUBLED)],
    "ly": [("LY", ""), ("ILY", "Y"), ("LY", "LE"), ("ALLY", "")],
    "able": [("ABLE", ""), ("ABLE", "E"), ("ABLE", _DOUBLED)],
}
_STARTS = ("un", "re", "non", "out", "en", "be")
_ENDS = ("a", "i", "o", "ae", "ie", "ee", "ic", "al", "ion", "man", "men")
_SHORTEST_STEM = 3
_ZIPFS = (0, 1.5, 2, 2.5, 3, 3.5, 4.5)
_LEVELS = (20, 35, 40, 50, 55, 60, 70, 80)
_TRAITS = tuple(trait for trait in Trait if trait not in Trait.CUSTOM | Trait.PHRASE | Trait.PLACE | Trait.COLLINS)
_SUBJECTS = {"animal": 6, "artefact": 7, "body": 9, "food": 14, "person": 19, "plant": 21, "unit": 24, "substance": 28}


def chances(lexicon: Lexicon, numbers: Numbers, weights: Path) -> NDArray[np.float64]:
    """For each word, the chance that the editor whom these weights describe would choose it."""
    log_odds = weighed(features(lexicon, numbers), load_weights(weights)["chosen"])
    return np.asarray(1 / (1 + np.exp(-log_odds.astype(np.float64))))


def features(lexicon: Lexicon, numbers: Numbers) -> dict[str, NDArray[np.float64] | NDArray[np.bool_]]:
    zipf, level, traits = lexicon.zipf[numbers].astype(np.float64), lexicon.level[numbers], lexicon.traits[numbers]
    keys, length = lexicon.keys[numbers], lexicon.lengths[numbers].clip(4, 9) - 4.0
    found: dict[str, NDArray[np.float64] | NDArray[np.bool_]] = {"bias": np.ones(len(numbers)), "length": length}
    found |= {f"zipf over {step}": np.maximum(zipf - step, 0) for step in _ZIPFS}
    found |= {f"level over {step}": level > step for step in _LEVELS}
    found |= {str(trait.name).lower(): traits & np.uint16(trait) != 0 for trait in _TRAITS}
    found |= {subject: lexicon.category[numbers] == category for subject, category in _SUBJECTS.items()}
    # The uses of a short or obscure word are often those of a name, or of a foreign word.
    defined = found["noun"] + found["verb"] + found["adjective"] + found["adverb"] > 0
    found |= {"defined": defined, "zipf, obscure": zipf * (level > 60), "zipf, undefined": zipf * ~defined}
    found |= {"zipf by length": np.minimum(zipf, 3) * length, "zipf, also name": zipf * found["also_name"]}
    found |= {"unseen": zipf == 0, "obscure by length": (level > 60) * length}

    stem_zipf, stem_level = np.zeros(len(numbers)), np.full(len(numbers), RAREST_LEVEL)
    for kind, endings in DERIVATIONS.items():
        found[f"stem and {kind}"] = derived = np.zeros(len(numbers), bool)
        for ending, stem_ending in endings:
            places, stems = stems_of(lexicon, numbers, ending, stem_ending)
            derived[places] = True
            if kind in ("s", "ed", "ing"):
                stem_zipf[places] = np.maximum(stem_zipf[places], lexicon.zipf[stems])
                stem_level[places] = np.minimum(stem_level[places], lexicon.level[stems])
    found |= {"stem's zipf": np.minimum(stem_zipf, 4), "everyday stem": stem_level <= 50}
    found["obscure, of an everyday stem"] = (level > 50) & (stem_level <= 50)
    found["inflected, by zipf"] = (stem_level < RAREST_LEVEL) * np.minimum(zipf, 3)

    # A real noun or verb is written with an -S too.
    plurals = lexicon.find_keys(np.strings.add(keys, b"S").astype(KEY_TYPE))
    found["plural's zipf"] = np.where(plurals == NO_WORD, 0, np.minimum(lexicon.zipf[plurals], 3.0))
    found["has no plural"] = plurals == NO_WORD
    found["plural's zipf, obscure"] = found["plural's zipf"] * (level > 50)
    found |= {f"starts {start}": np.strings.startswith(keys, start.upper().encode()) for start in _STARTS}
    found |= {f"ends {end}": np.strings.endswith(keys, end.upper().encode()) for end in _ENDS}
    return found


def stems_of(lexicon: Lexicon, numbers: Numbers, ending: str, stem_ending: str) -> tuple[Numbers, Numbers]:
    """The places of the words that are a playable stem with this ending, and those stems."""
    keys, kept = lexicon.keys[numbers], lexicon.lengths[numbers].astype(np.intp) - len(ending)
    places = np.flatnonzero(np.strings.endswith(keys, ending.encode()) & (kept + len(stem_ending) >= _SHORTEST_STEM))
    letters, kept = keys[places].view(np.uint8).reshape(-1, MAX_WORD_LENGTH), kept[places]
    if stem_ending == _DOUBLED:
        rows = np.arange(len(places))
        kept, stem_ending = np.where(letters[rows, kept - 1] == letters[rows, kept - 2], kept - 1, 0), ""
    cut = (letters * (np.arange(MAX_WORD_LENGTH) < kept[:, None])).view(KEY_TYPE)[:, 0]
    stems = lexicon.find_keys(np.strings.add(cut, stem_ending.encode()).astype(KEY_TYPE))
    real = (stems != NO_WORD) & lexicon.playable[stems]
    return places[real], stems[real]
