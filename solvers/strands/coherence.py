"""How well a cover's words hang together. Each cover's theme words are a padded row of places in `words`."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.lexicon import Trait
from solve_shot.solvers.meaning import Meanings, Vectors, unit
from solve_shot.solvers.strands.arrays import PAD, Flags, Floats, Ints
from solve_shot.solvers.strands.features import FUNCTION_WORD_ZIPF, Features, pair_features
from solve_shot.solvers.strands.pieces import Strands

# A spangram names a class of things, so its last word tends to be near these.
_GENERIC = "category kinds types things items supplies equipment activities collection features styles"
# Theme words are seldom near these.
_UNTHEMELIKE = {
    "ideas": "notion aspect tendency principle reason extent belief",
    "business": "policy finance contract committee budget revenue sector",
    "harm": "hatred disease corpse abuse sin misery crime",
    "names": "john smith mary david london jones peter",
    "venues": "shop room garden party festival club station market season",
}


def agreement_features(words: Strands, rows: Ints) -> Features:
    """A theme's words tend to be all plurals or none, all verbs or none, and of one WordNet category."""
    pieces, head, counts = words.pieces, words.head, (rows != PAD).sum(axis=1)

    def scatter(values: NDArray[Any]) -> Floats:
        each = np.pad(values.astype(np.float32), (0, 1))[rows]
        return np.asarray((each**2).sum(axis=1) - each.sum(axis=1) ** 2 / counts.clip(min=1))

    features: Features = {
        f"mixed {str(trait.name).lower()}": scatter(pieces.having(trait)[head])
        for trait in (Trait.PLURAL, Trait.INFLECTED, Trait.NOUN, Trait.VERB, Trait.ADJECTIVE)
    }
    category = np.pad(pieces.category[head].astype(np.intp), (0, 1))[rows]
    alike = (category[:, :, None] == category[:, None, :]) & (category[:, :, None] > 0)
    features |= {
        "only some plural": features["mixed plural"] > 0,
        "shared categories": (alike.sum(axis=(1, 2)) - (category > 0).sum(axis=1)) / counts.clip(min=1),
        "uneven lengths": scatter(words.letters) / 10,
        "uneven plainness": scatter(pieces.plainness[head]) / 8,
        "uneven frequencies": scatter(pieces.zipf[head]) / 2,
    }
    return {f"cover: {name}": values for name, values in features.items()}


def partner_features(spangrams: Strands, words: Strands, rows: Ints) -> Features:
    """How the words go with their cover's spangram, whose parts often make phrases with them: TACO and SHELLS."""
    pieces, heads = words.pieces, np.append(words.head, PAD)[rows]
    parts = np.where(pieces.zipf[spangrams.parts] < FUNCTION_WORD_ZIPF, spangrams.parts, PAD)
    part, head = np.broadcast_arrays(parts[:, :, None], heads[:, None, :])
    real, affinity = (part != PAD) & (head != PAD), np.zeros(part.shape, np.float32)
    for first, second in (part, head), (head, part):
        affinity[real] = np.maximum(affinity[real], pair_features(pieces, first[real], second[real])["affinity"])
    plural = pieces.having(Trait.PLURAL)
    plurals = plural[heads].sum(axis=1) / (rows != PAD).sum(axis=1).clip(min=1)
    return {
        "cover: pairs with the spangram": affinity.max(axis=1).sum(axis=1) / 2,
        "cover: plurals under a plural": plurals * plural[spangrams.head],
    }


class Company(NamedTuple):
    """The meanings of each cover's theme words."""

    total: Vectors  # their sum
    known: Flags  # whether each word has one
    belonging: Floats  # each word's mean likeness to the others


def company_of(meanings: Meanings, words: Strands, rows: Ints) -> Company:
    piece_vectors, vector_rows = words.pieces.vectors(meanings)
    vectors = np.pad(unit(piece_vectors[vector_rows[words.parts]].sum(axis=1)), ((0, 1), (0, 0)))[rows]
    total, known = vectors.sum(axis=1), np.asarray(vectors.any(axis=2))
    likeness = np.einsum("cwd,cd->cw", vectors, total) - known
    return Company(total, known, likeness / ((rows != PAD).sum(axis=1, keepdims=True) - 1).clip(min=1))


def meaning_features(
    meanings: Meanings, theme: str, spangrams: Strands, spangram: Ints, company: Company, rows: Ints
) -> Features:
    """`spangram` is each cover's place in `spangrams`."""
    piece_vectors, vector_rows = spangrams.pieces.vectors(meanings)
    clue, generic, *unthemelike = meanings.vectors([theme, _GENERIC, *_UNTHEMELIKE.values()])
    real, (total, known, belonging) = rows != PAD, company
    phrases = meanings.vectors([" ".join(spangrams.words(strand)) for strand in range(len(spangrams))])[spangram]
    parts, is_part = piece_vectors[vector_rows[spangrams.parts[spangram]]], spangrams.parts[spangram] != PAD
    part_fit = np.einsum("cpd,cd->cp", parts, unit(total))
    features = {
        "belonging": belonging.sum(axis=1),
        "least belonging": np.where(real, belonging, belonging.max()).min(axis=1),
        "unknown words": (real & ~known).sum(axis=1),
        "spangram to words": np.einsum("cd,cd->c", phrases, unit(total)),
        "best part to words": np.where(is_part, part_fit, -1).max(axis=1),
        "worst part to words": np.where(is_part, part_fit, 1).min(axis=1),
        "part to part": np.einsum("cpd,cpd->c", parts[:, 1:], parts[:, :-1]) / (is_part.sum(axis=1) - 1).clip(min=1),
        "generic last part": piece_vectors[vector_rows[spangrams.head[spangram]]] @ generic,
        "theme to answers": (total + 2 * phrases) @ clue,
        **{f"words like {name}": total @ kind for name, kind in zip(_UNTHEMELIKE, unthemelike, strict=True)},
    }
    return {f"meaning: {name}": values for name, values in features.items()}
