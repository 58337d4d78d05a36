"""Judging whole covers: do the words hang together, and fit the spangram and the theme?"""

from itertools import islice
from typing import NamedTuple

import numpy as np

from solvers.board import BLANK
from solvers.lexicon import Trait
from solvers.meaning import Meanings
from solvers.meaning.table import unit
from solvers.strands.candidates import Rules
from solvers.strands.explore import Cover
from solvers.strands.features import WEIGHTS, Features, phrase_features, score, spangram_features, theme_word_features
from solvers.strands.layout import PAD, Flags, Floats, Ints, padded_rows
from solvers.strands.pieces import NO_LOCK, Parts, Pieces, Strands

_PATHS_COMPARED = 20


class Ranking(NamedTuple):
    covers: list[Cover]  # best first
    chances: list[float]  # that each is the answer
    unfound: float  # the chance that none is


def rank(covers: list[Cover], pieces: Pieces, rules: Rules) -> Ranking:
    """There must be at least one cover."""
    scores = score(
        choice_features(covers, pieces, rules), WEIGHTS["with meaning" if rules.meanings else "without meaning"]
    )
    odds = np.exp(scores.astype(np.float64) - scores.max())
    chances, order = odds / odds.sum(), np.argsort(-scores[:-1], kind="stable")
    return Ranking([covers[place] for place in order], chances[order].tolist(), float(chances[-1]))


def choice_features(covers: list[Cover], pieces: Pieces, rules: Rules) -> Features:
    """The features of each cover, and last of their rival: an answer that the search has not found."""
    features = _cover_features(covers, pieces, rules.puzzle.theme, rules.meanings)
    open_cells = pieces.layout.size - sum(len(lock.paths[0]) for lock in pieces.locks)
    rival = {"unfound: open cells": np.append(np.zeros(len(covers)), open_cells)}
    return {name: np.append(values, 0) for name, values in features.items()} | rival


def _cover_features(covers: list[Cover], pieces: Pieces, theme: str | None, meanings: Meanings | None) -> Features:
    spangram_places: dict[Parts, int] = {}
    word_places: dict[Parts, int] = {}
    spangram = np.array([spangram_places.setdefault(cover.spangram, len(spangram_places)) for cover in covers])
    rows = padded_rows([[word_places.setdefault(word, len(word_places)) for word in cover.words] for cover in covers])
    spangrams, words = Strands.of(pieces, list(spangram_places)), Strands.of(pieces, list(word_places))

    of_spangrams = (
        spangram_features(spangrams) | phrase_features(spangrams) | {"spangram: ambiguous": _ambiguous(spangrams)}
    )
    features = {name: values[spangram] for name, values in of_spangrams.items()}
    features |= {name: np.append(values, 0)[rows].sum(axis=1) for name, values in theme_word_features(words).items()}
    features |= _agreement(words, rows)
    features["cover: any word ambiguous"] = features["word: ambiguous"] > 0
    if meanings:
        features |= _meaning(meanings, theme or "", spangrams, spangram, words, rows)
    return features


def _ambiguous(spangrams: Strands) -> Flags:
    tracer = spangrams.pieces.tracer
    blanks = {cell for cell, tile in tracer.board.tiles.items() if tile == BLANK}

    def has_rival(strand: int) -> bool:
        entry = spangrams.entry(strand)
        paths = islice(tracer.paths(tracer.language.fold(entry.word)), _PATHS_COMPARED)
        return any({*path} != {*entry.path} and blanks.isdisjoint(path) for path in paths)

    return np.array([lock == NO_LOCK and has_rival(strand) for strand, lock in enumerate(spangrams.lock)])


def _agreement(words: Strands, rows: Ints) -> Features:
    """A theme's words tend to be all plurals or none, all verbs or none, and of one WordNet category."""
    pieces, head, counts = words.pieces, words.head, (rows != PAD).sum(axis=1)
    features = {}
    for trait in (Trait.PLURAL, Trait.INFLECTED, Trait.NOUN, Trait.VERB, Trait.ADJECTIVE, Trait.NAME | Trait.ALSO_NAME):
        having = np.append(pieces.having(trait)[head], False)[rows].sum(axis=1)
        features[f"cover: mixed {str(trait.name).lower()}"] = having * (counts - having) / counts.clip(min=1)
    category = np.append(pieces.category[head], 0)[rows]
    alike = (category[:, :, None] == category[:, None, :]) & (category[:, :, None] > 0)
    features["cover: shared categories"] = (alike.sum(axis=(1, 2)) - (category > 0).sum(axis=1)) / counts.clip(min=1)
    return features


def _meaning(
    meanings: Meanings, theme: str, spangrams: Strands, spangram: Ints, words: Strands, rows: Ints
) -> Features:
    vectors = meanings.vectors([*(" ".join(words.words(word)) for word in range(len(words))), ""])
    real = rows != PAD
    counts = real.sum(axis=1).clip(min=1)
    others = real[:, :, None] & real[:, None, :] & ~np.eye(rows.shape[1], dtype=np.bool_)
    likeness = (vectors @ vectors.T)[rows[:, :, None], rows[:, None, :]] * others
    belonging = likeness.sum(axis=2) / (counts - 1).clip(min=1)[:, None]
    centre = unit(vectors[rows].sum(axis=1))

    phrases = meanings.vectors([" ".join(spangrams.words(strand)) for strand in range(len(spangrams))])[spangram]
    part_places, parts = np.unique(spangrams.parts, return_inverse=True)
    spelt = ["" if piece == PAD else spangrams.pieces.spelling(piece) for piece in part_places.tolist()]
    part_vectors = meanings.vectors(spelt)[parts.reshape(spangrams.parts.shape)[spangram]]
    part_fit: Floats = np.einsum("cpd,cd->cp", part_vectors, centre)
    is_part = spangrams.parts[spangram] != PAD
    neighbourly = np.einsum("cpd,cpd->c", part_vectors[:, 1:], part_vectors[:, :-1])
    clue = meanings.vectors([theme])[0]
    features = {
        "belonging": belonging.sum(axis=1),
        "mean belonging": belonging.sum(axis=1) / counts,
        "belonging to 0.15": belonging.clip(max=0.15).sum(axis=1),
        "least belonging": np.where(real, belonging, belonging.max()).min(axis=1),
        "nearest word": likeness.max(axis=2).clip(max=0.5).sum(axis=1),
        "near twins": (likeness.max(axis=2) - 0.7).clip(min=0).sum(axis=1),
        "unknown words": (real & ~vectors.any(axis=1)[rows]).sum(axis=1),
        "spangram to words": np.einsum("cd,cd->c", phrases, centre),
        "spangram to nearest word": np.einsum("cd,cwd->cw", phrases, vectors[rows]).max(axis=1),
        "best part to words": np.where(is_part, part_fit, -1).max(axis=1),
        "worst part to words": np.where(is_part, part_fit, 1).min(axis=1),
        "part to part": neighbourly / (is_part.sum(axis=1) - 1).clip(min=1),
        "theme to words": (vectors @ clue)[rows].sum(axis=1),
        "theme to spangram": phrases @ clue,
    }
    return {f"meaning: {name}": values for name, values in features.items()}
