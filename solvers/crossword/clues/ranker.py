"""The fitted model of which entry answers a clue: a small net over each entry's facts and matches, and the clue's cues.

Scores are log odds among one clue's answers. `tools/fit_crossword.py` fits the weights.
"""

import json
from functools import cache
from typing import NamedTuple

import numpy as np

from solve_shot.solvers.crossword.clues.clue import CUES
from solve_shot.solvers.crossword.clues.keys import Floats
from solve_shot.solvers.crossword.clues.stock import FACTS, KINDS, MATCHES
from solve_shot.solvers.crossword.forms import DATA

WEIGHTS = DATA / "ranker.json"
SETTINGS = ("with model", "with book")  # they follow the cues
NAMES = {"facts": FACTS, "matches": MATCHES, "cues": CUES + SETTINGS, "agreements": CUES + SETTINGS}


class Ranker(NamedTuple):
    """In `facts`, `matches` and `cues`, the first row adds straight to the score and the others are hidden units."""

    facts: Floats
    matches: Floats
    cues: Floats
    agreements: Floats  # how much each cue calls for each of KINDS
    bias: Floats
    output: Floats
    unknown: Floats  # by cue, then for the length's logarithm, its square, and 1

    def score(self, facts: Floats, weighed_facts: Floats, matches: Floats | None, cues: Floats) -> Floats:
        """`weighed_facts` is `self.facts @ facts`, which serves every clue."""
        units = weighed_facts + (self.cues @ cues + self.bias)[:, None]
        if matches is not None:
            units += self.matches @ matches
        hidden = np.maximum(units[1:], 0, out=units[1:])
        return np.asarray(units[0] + self.output @ hidden + self.agreements @ cues @ facts[: len(KINDS)])

    def unknown_score(self, length: int, cues: Floats) -> float:
        """Of the answer being none of the known entries."""
        return float(self.unknown @ np.concatenate([cues, length_terms(length)]))


def length_terms(length: int) -> Floats:
    return np.asarray(np.log(min(length, 15) / 5) ** np.array([1, 2, 0]), np.float32)


@cache
def fitted() -> Ranker:
    weights = json.loads(WEIGHTS.read_text())
    tables = {part: np.array([weights[part][name] for name in NAMES[part]], np.float32).T for part in NAMES}
    return Ranker(**tables, **{part: np.array(weights[part], np.float32) for part in Ranker._fields[len(NAMES) :]})
