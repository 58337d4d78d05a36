"""Checking the player's letters: would another letter, or another word, suit the clues and the crossings far better?"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from solve_shot.solvers.crossword.clues.odds import Odds
from solve_shot.solvers.crossword.clues.unknown import Doubles, Spelling
from solve_shot.solvers.crossword.grid import Run

SLIP = 1e-4  # the odds that a square has one particular wrong letter, times the root of how common that letter is
WRONG_WORD = 2e-4  # and that a whole entry is another answer than the setter's
LEAST_ODDS = 1.4  # at which a mistake is named
MOST_UNKNOWN = 0.4  # the share of whole entries that may be strange to us; with more, the grid is not of our words
_ALL_BUT_RULED_OUT = 1e-12


class Written(NamedTuple):
    """A run with some of the player's letters in it."""

    run: Run
    odds: Odds  # of every entry of its length
    heard: Doubles  # for each place and letter, from the open slots that cross it


class Mistake(NamedTuple):
    odds: float
    runs: tuple[Run, ...]
    squares: tuple[Hashable, ...]


class _Weighed:
    """`gains` says, for each written place and each letter, how many times better the run would be with that there."""

    def __init__(self, written: Written, alphabet: str, spelling: Spelling) -> None:
        self.run, self.odds, heard = written
        shown = np.array([alphabet.find(letter) if len(letter) == 1 else -1 for letter in self.run.shown])
        self.places, open_places = np.flatnonzero(shown >= 0), np.flatnonzero(shown < 0)
        self.shown, self.letters = shown[self.places], self.odds.letters[:, self.places]
        self.misses = np.add.reduce(
            [column != x for column, x in zip(self.letters.T, self.shown, strict=True)], 0, "u1"
        )
        near = np.flatnonzero(self.misses <= 1)
        weights = np.exp(self.odds.scores[near], dtype=np.float64)
        weights *= heard[open_places, self.odds.letters[near][:, open_places]].prod(axis=1)
        heard = heard.copy()
        heard[self.places] = np.where(np.arange(len(alphabet)) == self.shown[:, None], 1, _ALL_BUT_RULED_OUT)
        totals = (spelling.weights(heard) / heard)[self.places]
        rows, places = np.nonzero((self.letters[near] != self.shown) | (self.misses[near, None] == 0))
        np.add.at(totals, (places, self.letters[near][rows, places]), weights[rows])
        self.gains = totals / totals[np.arange(len(totals)), self.shown, None].clip(min=1e-300)


def mistakes(written: Sequence[Written], alphabet: str, spelling: Spelling) -> list[Mistake]:
    """The likeliest first. One that shares a run with a likelier one is explained by it, and left out."""
    runs = [_Weighed(it, alphabet, spelling) for it in written if set(it.run.pattern) & set(alphabet)]
    is_strange = [it.misses.min(initial=1) > 0 for it in runs if it.run.filled]
    if sum(is_strange) > max(2, MOST_UNKNOWN * len(is_strange)):
        return []
    crossing = defaultdict(list)
    for it in runs:
        for row, place in enumerate(it.places):
            crossing[it.run.squares[place]].append((it, row))
    found, named = [], set[Hashable]()
    for mistake in sorted(
        [*_slips(crossing, spelling), *_wrong_words(runs, crossing, spelling)], key=lambda it: -it.odds
    ):
        if mistake.odds >= LEAST_ODDS and not any(named.intersection(run.squares) for run in mistake.runs):
            found.append(mistake)
            named.update(mistake.squares)
    return found


_Crossing = Mapping[Hashable, Sequence[tuple[_Weighed, int]]]


def _crossed(run: _Weighed, row: int, crossing: _Crossing, spelling: Spelling) -> Doubles:
    """The gains of the run that crosses this one here. Both favour common letters, which must not count twice."""
    gains = np.ones_like(spelling.usual)
    for other, other_row in crossing[run.run.squares[run.places[row]]]:
        if other is not run:
            gains = other.gains[other_row] * spelling.usual[run.shown[row]] / spelling.usual
    return gains


def _slips(crossing: _Crossing, spelling: Spelling) -> Iterator[Mistake]:
    for square, sharers in crossing.items():
        run, row = sharers[0]
        gains = np.delete(run.gains[row] * _crossed(run, row, crossing, spelling), run.shown[row])
        odds = SLIP * spelling.usual[run.shown[row]] ** 0.5 * gains.sum()
        yield Mistake(float(odds), tuple(it.run for it, _ in sharers), (square,))


def _wrong_words(runs: Sequence[_Weighed], crossing: _Crossing, spelling: Spelling) -> Iterator[Mistake]:
    for it in runs:
        if len(it.places) == len(it.run.shown) and (others := it.misses > 1).any():
            gains = (np.log(_crossed(it, row, crossing, spelling) + 1e-300) for row in range(len(it.places)))
            scores = it.odds.scores + sum(row.take(column) for row, column in zip(gains, it.letters.T, strict=True))
            total = 1 + np.exp(it.odds.scores, dtype=np.float64).sum()
            best = it.letters[np.where(others, scores, -np.inf).argmax()]
            squares = tuple(square for square, same in zip(it.run.squares, best == it.shown, strict=True) if not same)
            yield Mistake(WRONG_WORD * float(np.exp(scores[others].clip(max=200)).sum() / total), (it.run,), squares)
