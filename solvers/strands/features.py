"""What makes a strand likely as a theme word or as the spangram. tools/fit_strands.py fits the weights."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.lexicon import Trait
from solve_shot.solvers.linear import load_weights
from solve_shot.solvers.strands.arrays import PAD, Flags, Ints
from solve_shot.solvers.strands.layout import opposite
from solve_shot.solvers.strands.pieces import NO_LOCK, Pieces, Strands, codes_of

Features = dict[str, NDArray[Any]]  # a value for each strand, or for each cover

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
# "search" is set by hand, as rough log-probabilities. The models that rank and doubt are fitted.
WEIGHTS = load_weights(WEIGHTS_FILE)
SEARCH_WEIGHTS = WEIGHTS["search"]
FUNCTION_WORD_ZIPF = 5.9  # words this common are mostly grammar: THE, OF, MY
_LEADING_WORDS = ("AN", "AND", "MY", "OR", "OUR", "THE", "YOUR")  # something always follows these
_KINDS = (Trait.NAME, Trait.ABBREVIATION, Trait.PHRASE, Trait.UNLISTED, Trait.ALSO_NAME, Trait.VARIANT)
_FORMS = (Trait.NOUN, Trait.VERB, Trait.ADJECTIVE, Trait.ADVERB, Trait.PLURAL, Trait.INFLECTED)


def theme_word_features(strands: Strands) -> Features:
    pieces, parts = strands.pieces, strands.parts
    single, letters = strands.part_counts == 1, strands.letters
    features = {name: values * single for name, values in _word_features(pieces, parts[:, 0]).items()}
    features |= {
        "each": np.ones(len(strands)),
        "four letters": letters <= 4,
        "five letters": letters == 5,
        "letters past eight": (letters - 8).clip(min=0),
        "ambiguous": single & pieces.ambiguous[parts[:, 0]],
        "crosses itself": _crosses_itself(strands),
        "spans": strands.spans,
        "compound": ~single,
        "compound's rarity": ~single * (5 - pieces.zipf[parts]).clip(min=0).sum(axis=1),
        "compound's letters past nine": ~single * (letters - 9).clip(min=0),
        "compound of an inflection": ~single & pieces.having(Trait.PLURAL | Trait.INFLECTED)[parts[:, 0]],
        "compound's affinity": ~single * pair_features(pieces, parts[:, 0], strands.head)["affinity"],
    }
    return {f"word: {name}": values * (strands.lock == NO_LOCK) for name, values in features.items()}


def spangram_features(strands: Strands) -> Features:
    pieces, parts, counts, letters = strands.pieces, strands.parts, strands.part_counts, strands.letters
    single, first, head = counts == 1, parts[:, 0], strands.head
    ends = np.stack([pieces.first[first], pieces.last[head]], axis=1)
    features = {name: values * single for name, values in _word_features(pieces, first).items()}
    features |= {
        "one word": single,
        "two words": counts == 2,
        "three words": counts == 3,
        "letters": letters,
        "letters short of six": (6 - letters).clip(min=0),
        "letters short of nine": (9 - letters).clip(min=0),
        "letters past thirteen": (letters - 13).clip(min=0),
        "ends on opposite sides": opposite(pieces.layout.sides(ends)),
        "ends on a side": sum(pieces.layout.sides(end[:, None]) > 0 for end in ends.T),
        "crosses itself": _crosses_itself(strands),
        "starts with grammar": ~single & (pieces.zipf[first] >= FUNCTION_WORD_ZIPF),
        "ends with grammar": ~single & (pieces.zipf[head] >= FUNCTION_WORD_ZIPF),
        "ends in the air": ~single & np.isin(pieces.code[head], codes_of(_LEADING_WORDS)),
        "ends with an adjective": ~single & pieces.having(Trait.ADJECTIVE)[head],
        "starts with an adjective": ~single & pieces.having(Trait.ADJECTIVE)[first],
        "starts with a plural": ~single & pieces.having(Trait.PLURAL)[first],
        "ends with a letter": ~single & (pieces.letters[head] == 1),
        "ends with a noun": ~single & pieces.having(Trait.NOUN)[head],
        "ends with a plural": ~single & pieces.having(Trait.PLURAL)[head],
        "ends with an inflection": ~single & pieces.having(Trait.INFLECTED)[head],
    }
    # A locked word is certain. Of several that span, the longest is likeliest to be the spangram.
    locked = strands.lock != NO_LOCK
    named = {f"spangram: {name}": values * ~locked for name, values in features.items()}
    return named | {"spangram: locked letters": letters * locked}


def part_features(pieces: Pieces) -> Features:
    """Of each piece, as one word of a phrase."""
    every = np.arange(len(pieces))
    short, doubtful = pieces.letters <= 3, pieces.level > 35
    features = _word_features(pieces, every) | {
        "each": np.ones(len(pieces)),
        "one letter": pieces.letters == 1,
        "two letters": pieces.letters == 2,
        "three letters": pieces.letters == 3,
        "rare name": pieces.having(Trait.NAME) & (pieces.zipf < 3.7),
        "short and odd": short & doubtful,
        "two letters and no grammar": (pieces.letters == 2) & (pieces.zipf < FUNCTION_WORD_ZIPF),
    }
    return {f"part: {name}": values * (pieces.sizes > 0) for name, values in features.items()}


def pair_features(pieces: Pieces, first: Ints, second: Ints) -> Features:
    """Of pieces that follow one another in a phrase. All are zero where the second is PAD."""
    affinity, listed = np.zeros(len(first), np.float32), np.zeros(len(first), np.bool_)
    if pieces.pairs:
        real = np.flatnonzero(second != PAD)
        first, second = first[real], second[real]
        chance = pieces.zipf[first] + pieces.zipf[second] - 9
        affinity[real], listed[real] = pieces.pairs.affinity(
            pieces.pair_number[first], pieces.pair_number[second], chance
        )
    return {"affinity": affinity, "aversion": affinity.clip(max=0), "listed": listed}


def link_features(pieces: Pieces, first: Ints, second: Ints) -> Features:
    return {f"pair: {name}": values for name, values in pair_features(pieces, first, second).items()}


def phrase_features(strands: Strands) -> Features:
    """The sums over each spangram's parts and the links between them; zero for a single word."""
    pieces, parts, phrase = strands.pieces, strands.parts, strands.part_counts > 1
    features = {name: values[parts].sum(axis=1) * phrase for name, values in part_features(pieces).items()}
    links = link_features(pieces, parts[:, :-1].ravel(), parts[:, 1:].ravel())
    return features | {name: values.reshape(parts[:, 1:].shape).sum(axis=1) for name, values in links.items()}


def _word_features(pieces: Pieces, chosen: Ints) -> Features:
    zipf, level, traits = pieces.zipf[chosen], pieces.level[chosen], pieces.traits[chosen]
    is_phrase = traits & Trait.PHRASE.value > 0
    return {
        "zipf to 2": zipf.clip(0, 2) - 2,
        **{f"zipf {low} to {low + 1}": (zipf - low).clip(0, 1) for low in (2, 3, 4)},
        "zipf past 5": (zipf - 5).clip(min=0),
        "plainness": pieces.plainness[chosen] / 3,
        **{f"level past {limit}": (level > limit) & ~is_phrase for limit in (35, 50, 70)},
        **{str(trait.name).lower(): traits & trait.value > 0 for trait in (*_KINDS, *_FORMS)},
    }


def _crosses_itself(strands: Strands) -> Flags:
    corners = np.sort(strands.pieces.layout.corners(strands.paths), axis=1)
    return np.asarray(((corners[:, 1:] == corners[:, :-1]) & (corners[:, 1:] != PAD)).any(axis=1))
