"""Judging whole covers: which is likeliest, and does even that one look like a real answer?"""

from itertools import islice
from typing import NamedTuple

import numpy as np

from solve_shot.solvers.linear import weighed
from solve_shot.solvers.strands.arrays import Flags, Floats, best, padded_rows
from solve_shot.solvers.strands.candidates import Rules
from solve_shot.solvers.strands.coherence import agreement_features, company_of, meaning_features, partner_features
from solve_shot.solvers.strands.explore import Cover
from solve_shot.solvers.strands.features import (
    SEARCH_WEIGHTS,
    WEIGHTS,
    Features,
    phrase_features,
    spangram_features,
    theme_word_features,
)
from solve_shot.solvers.strands.pieces import NO_LOCK, Parts, Pieces, Strands
from solve_shot.solvers.strands.shapes import shape_features

MOST_RANKED = 500
_PATHS_COMPARED = 20
_USUAL_CELL_SCORE = -1.6  # a real answer's search score, for each of its cells
_USUAL_BELONGING, _BELONGING_WORTH = 0.2, 20.0  # a rare word is no surprise if it suits the others


class Ranking(NamedTuple):
    covers: list[Cover]  # best first
    chances: list[float]  # that each is the answer
    unfound: float  # the chance that none is


def rank(covers: list[Cover], pieces: Pieces, rules: Rules) -> Ranking:
    """There must be at least one cover."""
    kind = "with meaning" if rules.meanings else "without meaning"
    features = cover_features(covers, pieces, rules)
    scores = weighed(features, WEIGHTS[f"rank {kind}"])
    order = best(scores, MOST_RANKED)
    unfound = 0.5 + 0.5 * float(np.tanh(weighed(features, WEIGHTS[f"doubt {kind}"])[order[0]] / 2))
    odds = np.exp(scores[order] - scores.max())
    return Ranking([covers[place] for place in order], (odds / odds.sum() * (1 - unfound)).tolist(), unfound)


def cover_features(covers: list[Cover], pieces: Pieces, rules: Rules) -> Features:
    """Those named `doubt` do not rank: they help to say whether the best cover is a real answer at all."""
    spangram_places: dict[Parts, int] = {}
    word_places: dict[Parts, int] = {}
    spangram = np.array([spangram_places.setdefault(cover.spangram, len(spangram_places)) for cover in covers])
    rows = padded_rows([[word_places.setdefault(word, len(word_places)) for word in cover.words] for cover in covers])
    spangrams, words = Strands.of(pieces, list(spangram_places)), Strands.of(pieces, list(word_places))

    of_spangrams = spangram_features(spangrams) | phrase_features(spangrams)
    of_spangrams |= shape_features(spangrams, "spangram")
    of_words = theme_word_features(words) | shape_features(words, "word")
    of_spangrams["spangram: ambiguous"] = _ambiguous(spangrams)
    features = {name: values[spangram] for name, values in of_spangrams.items()}
    features |= {name: np.append(values, [0])[rows].sum(axis=1) for name, values in of_words.items()}
    features |= agreement_features(words, rows) | partner_features(spangrams[spangram], words, rows)
    # One ambiguous word shows that the board is home-made, and then more are no surprise.
    features["cover: any word ambiguous"] = features["word: ambiguous"] > 0
    # A wrong letter or a missing word spoils only part of a cover, so each part is judged for what its cells are worth.
    spangram_surplus = _surplus(spangrams, of_spangrams)[spangram]
    word_surpluses = np.append(_surplus(words, of_words), [0])[rows]
    open_cells = pieces.layout.size - sum(len(lock.paths[0]) for lock in pieces.locks)
    features |= {
        "doubt: each": np.ones(len(covers)),
        "doubt: open cells": np.full(len(covers), np.log1p(open_cells)),
        "doubt: spangram's surplus": spangram_surplus,
        "doubt: spangram's shortfall": spangram_surplus.clip(max=0),
        "doubt: words' surplus": word_surpluses.sum(axis=1),
        "doubt: worst word's shortfall": word_surpluses.min(axis=1).clip(max=0),
    }
    if rules.meanings:
        company = company_of(rules.meanings, words, rows)
        features |= meaning_features(rules.meanings, rules.puzzle.theme or "", spangrams, spangram, company, rows)
        excused = word_surpluses + _BELONGING_WORTH * (company.belonging - _USUAL_BELONGING)
        open_words = np.append(words.lock == NO_LOCK, [False])[rows]
        features["doubt: worst word's shortfall, with its meaning"] = (excused * open_words).min(axis=1).clip(max=0)
    return features


def _surplus(strands: Strands, features: Features) -> Floats:
    """By how much each strand scores more than a real answer's usually does on so many cells."""
    scores = weighed({name: values for name, values in features.items() if "ambiguous" not in name}, SEARCH_WEIGHTS)
    return np.asarray((scores - _USUAL_CELL_SCORE * strands.sizes) * (strands.lock == NO_LOCK), np.float32)


def _ambiguous(spangrams: Strands) -> Flags:
    """As `Pieces.ambiguous`, for whole phrases."""
    tracer, blanks = spangrams.pieces.tracer, spangrams.pieces.blanks

    def has_rival(strand: int) -> bool:
        entry = spangrams.entry(strand)
        paths = islice(tracer.paths(tracer.language.fold(entry.word)), _PATHS_COMPARED)
        return any({*path} != {*entry.path} and blanks.isdisjoint(path) for path in paths)

    return np.array([lock == NO_LOCK and has_rival(strand) for strand, lock in enumerate(spangrams.lock)])
