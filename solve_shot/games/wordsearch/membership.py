"""Which candidates are entries of the list: those that the grid holds, and those that look and stand like them.

A small fitted net weighs the signs. `tools/lines/fit.py` makes its weights.
"""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from solve_shot.games.wordsearch.candidates import Candidate
from solve_shot.games.wordsearch.sightlines import plain

Numbers = NDArray[np.float64]

WEIGHTS_FILE = Path(__file__).with_name("membership.npz")
ROUNDS = 2  # each compares every candidate with the entries of the round before
# What titles, headings and buttons say.
LABELS = re.compile(
    r"WORDS?|(WORD)?SEARCH|FIND|FOUND|HINTS?|GAME|NEW|LEVEL|SCORE|TIME|PUZZLE|LEFT|RESET|MENU|BANK|LIST|NAME|DATE|CLUES"
    r"|SOLVE|NEXT|BACK|PLAY|SHUFFLE|RESTART|PAUSE|QUIT|HELP|PRINT|SHARE|UNDO|SETTINGS|SUBMIT|EXIT|PAGE"
)


def chances_of_being_listed(candidates: Sequence[Candidate]) -> Numbers:
    chances = first_guess(candidates)
    for _ in range(ROUNDS if candidates else 0):
        chances = weighed(signs(candidates, chances), _weights())
    return chances


def first_guess(candidates: Sequence[Candidate]) -> Numbers:
    return _logistic(np.array([candidate.evidence for candidate in candidates]) - 1)


def weighed(rows: Numbers, weights: Sequence[Numbers]) -> Numbers:
    hidden, hidden_bias, last, last_bias = weights
    return _logistic(np.maximum(rows @ hidden + hidden_bias, 0) @ last + last_bias)


def signs(candidates: Sequence[Candidate], chances: Numbers) -> Numbers:
    """A row for each candidate, given each one's chance of being an entry."""
    others = chances * (1 - np.eye(len(candidates)))
    own = np.array([_own_signs(candidate) for candidate in candidates])
    return np.column_stack([own, *_likeness(candidates, others), *_company(candidates, others)])


def _own_signs(candidate: Candidate) -> list[float]:
    written, letters = " ".join(word.text for word in candidate.words), plain(candidate.text)
    return [
        min(candidate.evidence, 12) / 6,
        min(candidate.evidence, 2) / 3,
        bool(candidate.place),
        min(candidate.cost, 10) / 5,
        min(len(letters), 8) / 4,
        len(letters) < 3,
        not letters,
        min(len(candidate.words) - 1, 4) / 2,
        candidate.confidence,
        candidate.struck,
        any(LABELS.fullmatch(plain(word.text)) for word in candidate.words),
        any(LABELS.fullmatch(plain(word.text)) for word in candidate.phrase.words),
        bool(re.search(r"[:/?]|\w\.\w", written)),
        bool(re.search(r"[:/]|\D \d+$", candidate.phrase.text)),
        float(np.log(candidate.box.width / candidate.box.height + 0.5)),
    ]


def _likeness(candidates: Sequence[Candidate], others: Numbers) -> list[Numbers]:
    """How much of the list looks like each candidate, in each of several ways."""
    firsts = [max(candidate.words, key=lambda word: len(word.text)) for candidate in candidates]
    sizes = np.log([word.size for word in firsts])
    pitches = np.log([word.box.width / max(len(word.text), 1) for word in firsts])
    cases = np.array([word.text.islower() + 2.0 * word.text.isupper() for word in firsts])
    pens, grounds = np.array([word.pen for word in firsts]), np.array([word.ground for word in firsts])
    shares = others / (others.sum(axis=1, keepdims=True) + 1e-3)
    alike = [
        _near(_apart(sizes), 0.08),
        _near(_apart(sizes), 0.25),
        _near(_apart(pitches), 0.2),
        _near(_apart(cases), 0.1),
    ]
    colours = [_near(np.linalg.norm(_apart(colour), axis=-1), 45) for colour in (pens, grounds)]
    return [
        np.log1p(others.sum(axis=1)) / 2,
        2 * (sizes - shares @ sizes).clip(-1, 1),
        *((shares * like).sum(axis=1) for like in (*alike, *colours)),
        (others * colours[0] * colours[1] * alike[1]).max(axis=1),
    ]


def _company(candidates: Sequence[Candidate], others: Numbers) -> list[Numbers]:
    """How each candidate stands among the entries. Distances are in the size of their type."""
    size = np.average([candidate.words[0].size for candidate in candidates], weights=others.sum(axis=0) + 1e-6)
    left, top, width, height = np.array([candidate.box for candidate in candidates]).T / size
    across, down = _apart(left + width / 2), _apart(top + height / 2)
    gap = (np.abs(across) - (width + width[:, None]) / 2).clip(0)
    aligned = np.maximum.reduce([_near(_apart(edge), 0.5) for edge in (left, left + width / 2, left + width)])
    column, row = aligned * (np.abs(down) > 0.5) * _near(down, 5), _near(down, 0.35) * _near(gap, 14)
    stacked = (np.abs(down) > 0.5) * _near(gap, 2)
    leadings = np.where((stacked > 0.5) & (others > 0.5), np.abs(down), 9).min(axis=1)
    leading = np.average(leadings, weights=others.sum(axis=0) * (leadings < 9) + 1e-6)
    same_line = np.array([[other.phrase is candidate.phrase for other in candidates] for candidate in candidates])
    lengths = np.array([len(candidate.text) for candidate in candidates]) * same_line * (1 - np.eye(len(candidates)))
    lettered = np.array([len(candidate.text) > 2 for candidate in candidates])
    sides = [column * (down > 0), column * (down < 0), row * (across > 0), row * (across < 0)]
    near = [_near(np.hypot(gap, down), reach) for reach in (2, 4, 10)]
    in_step = stacked * _near(np.abs(down) / leading - 1, 0.15)
    above, below, before, after, *rest = (
        (others * way).max(axis=1) for way in (*sides, *near, in_step, in_step * aligned)
    )
    return [
        above, below, above * below, np.maximum(before, after), before * after, *rest,
        np.log1p((others * row).sum(axis=1)),
        ((1 - others) * lettered * (np.abs(down) > 0.5) * _near(down, 1.6) * _near(gap, 0.5)).sum(axis=1).clip(max=2),
        np.minimum(*((others * near[2] * (way * down > -0.5)).max(axis=1) for way in (1, -1))),
        np.log1p((lengths * (1 - others)).sum(axis=1)) / 2,
        np.log1p((lengths * others).sum(axis=1)) / 2,
    ]  # fmt: skip


def _apart(values: Numbers) -> Numbers:
    return values[:, None] - values


def _near(distances: Numbers, reach: float) -> Numbers:
    return np.exp(-0.5 * np.square(distances / reach))


def _logistic(scores: Numbers) -> Numbers:
    return 0.5 + 0.5 * np.tanh(scores / 2)


@cache
def _weights() -> list[Numbers]:
    with np.load(WEIGHTS_FILE) as arrays:
        return [arrays[name] for name in arrays.files]
