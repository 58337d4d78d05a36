"""Judging whole covers: which is likeliest, and does even that one look like a real answer?"""

from itertools import islice
from typing import NamedTuple

import numpy as np

from solve_shot.solvers.linear import weighed
from solve_shot.solvers.strands.arrays import Flags, best, padded_rows
from solve_shot.solvers.strands.candidates import Rules
from solve_shot.solvers.strands.coherence import agreement_features, meaning_features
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

MOST_RANKED = 500
_PATHS_COMPARED = 20
_USUAL_CELL_SCORE = -1.6  # a real answer's search score, for each of its cells


class Ranking(NamedTuple):
    covers: list[Cover]  # best first
    chances: list[float]  # that each is the answer
    unfound: float  # the chance that none is


def rank(covers: list[Cover], pieces: Pieces, rules: Rules) -> Ranking:
    """There must be at least one cover."""
    weights = WEIGHTS["with meaning" if rules.meanings else "without meaning"]
    features = cover_features(covers, pieces, rules)
    scores = weighed(features, weights)
    order = best(scores, MOST_RANKED)
    unfound = 0.5 + 0.5 * float(np.tanh(weighed(doubt_features(features), weights)[order[0]] / 2))
    odds = np.exp(scores[order] - scores.max())
    return Ranking([covers[place] for place in order], (odds / odds.sum() * (1 - unfound)).tolist(), unfound)


def cover_features(covers: list[Cover], pieces: Pieces, rules: Rules) -> Features:
    spangram_places: dict[Parts, int] = {}
    word_places: dict[Parts, int] = {}
    spangram = np.array([spangram_places.setdefault(cover.spangram, len(spangram_places)) for cover in covers])
    rows = padded_rows([[word_places.setdefault(word, len(word_places)) for word in cover.words] for cover in covers])
    spangrams, words = Strands.of(pieces, list(spangram_places)), Strands.of(pieces, list(word_places))

    of_spangrams = spangram_features(spangrams) | phrase_features(spangrams)
    of_spangrams["spangram: ambiguous"] = _ambiguous(spangrams)
    features = {name: values[spangram] for name, values in of_spangrams.items()}
    features |= {name: np.append(values, [0])[rows].sum(axis=1) for name, values in theme_word_features(words).items()}
    features |= agreement_features(words, rows)
    # One ambiguous word shows that the board is home-made, and then more are no surprise.
    features["cover: any word ambiguous"] = features["word: ambiguous"] > 0
    features["cover: open cells"] = np.full(
        len(covers), pieces.layout.size - sum(len(lock.paths[0]) for lock in pieces.locks)
    )
    if rules.meanings:
        features |= meaning_features(rules.meanings, rules.puzzle.theme or "", spangrams, spangram, words, rows)
    return features


def doubt_features(features: Features) -> Features:
    """What says, of the best cover, that the real answer is some other: its score gives the log of those odds."""
    plain = {name: values for name, values in features.items() if name in SEARCH_WEIGHTS and "ambiguous" not in name}
    surplus = weighed(plain, SEARCH_WEIGHTS) - _USUAL_CELL_SCORE * features["cover: open cells"]
    doubts = {"doubt: each": np.ones(len(surplus)), "doubt: surplus": surplus}
    telling = ("word: compound", "word: level past 70", "part: each", "pair: listed", "cover: any word ambiguous")
    telling_meanings = ("meaning: least belonging", "meaning: belonging", "meaning: worst part to words")
    return doubts | {f"doubt: {name}": features[name] for name in (*telling, *telling_meanings) if name in features}


def _ambiguous(spangrams: Strands) -> Flags:
    """As `Pieces.ambiguous`, for whole phrases."""
    tracer, blanks = spangrams.pieces.tracer, spangrams.pieces.blanks

    def has_rival(strand: int) -> bool:
        entry = spangrams.entry(strand)
        paths = islice(tracer.paths(tracer.language.fold(entry.word)), _PATHS_COMPARED)
        return any({*path} != {*entry.path} and blanks.isdisjoint(path) for path in paths)

    return np.array([lock == NO_LOCK and has_rival(strand) for strand, lock in enumerate(spangrams.lock)])
