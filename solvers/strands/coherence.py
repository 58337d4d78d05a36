"""How well a cover's words hang together. Each cover's theme words are a padded row of places in `words`."""

from typing import NamedTuple

import numpy as np

from solve_shot.solvers.lexicon import Trait
from solve_shot.solvers.meaning import Meanings, Vectors, unit
from solve_shot.solvers.strands.arrays import PAD, Flags, Floats, Ints
from solve_shot.solvers.strands.features import Features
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
    features = {}
    for trait in (Trait.PLURAL, Trait.INFLECTED, Trait.NOUN, Trait.VERB, Trait.ADJECTIVE):
        having = np.pad(pieces.having(trait)[head], (0, 1))[rows].sum(axis=1)
        features[f"cover: mixed {str(trait.name).lower()}"] = having * (counts - having) / counts.clip(min=1)
    category = np.pad(pieces.category[head].astype(np.intp), (0, 1))[rows]
    alike = (category[:, :, None] == category[:, None, :]) & (category[:, :, None] > 0)
    features["cover: shared categories"] = (alike.sum(axis=(1, 2)) - (category > 0).sum(axis=1)) / counts.clip(min=1)
    letters = np.pad(words.letters, (0, 1))[rows]
    features["cover: uneven lengths"] = ((letters**2).sum(axis=1) - letters.sum(axis=1) ** 2 / counts.clip(min=1)) / 10
    return features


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
