"""Chooses the guess after which the fewest further guesses are expected.

Every guess gets a quick estimate from how it splits the candidates. The best few are then played out against each row
of colours that could come back.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.colours import MARKS, Letters, colours, keeps_hints, patterns

Places = NDArray[np.intp]
Floats = NDArray[np.float64]

LOSS = 8.0  # losing is as bad as this many more guesses
MOST_CANDIDATES = 600
PAIRS = 500_000  # of a guess and a candidate, in the first estimate
PLAYED_OUT = 10
FOLLOW_UPS = 250  # the guesses that are tried after those, beside the candidates
NEGLIGIBLE = 0.002  # the share of the chance that may be left out of the plan


def best_guesses(
    candidates: Letters, chances: Floats, probes: Letters, also: Letters, turns: int, count: int, *, hard: bool
) -> tuple[Letters, Floats]:
    """The best guesses and then `also`, each with the guesses expected in all.

    Candidates come likeliest first. Probes are the other words worth guessing, the best known first.
    """
    kept = min(int(np.searchsorted(chances.cumsum(), 1 - NEGLIGIBLE)) + 1, MOST_CANDIDATES, len(candidates))
    candidates, chances = candidates[:kept], chances[:kept] / chances[:kept].sum()
    words = np.concatenate([candidates, probes[most_telling(probes, [(candidates, chances)], PAIRS // kept)], also])
    plan, everything, offered = _Plan(words, chances, hard), np.arange(kept), len(words) - len(also)

    costs = plan.estimates(np.arange(len(words)), everything, turns)
    order, rated = np.argsort(costs[:offered].round(9), kind="stable"), np.arange(offered, len(words))
    for guess in np.append(first := order[:PLAYED_OUT], rated).tolist():
        costs[guess] = plan.played_out(guess, order[:FOLLOW_UPS], everything, turns)
    ranked = np.append(first[np.argsort(costs[first].round(9), kind="stable")], order[PLAYED_OUT:count])
    places = np.append(ranked[:count], rated)
    return words[places], costs[places]


def most_telling(probes: Letters, fields: Sequence[tuple[Letters, Floats]], count: int) -> Places:
    """The probes whose letters are most in doubt among each board's candidates, in their own order."""
    share = np.array([chances @ (words[:, :, None] == np.arange(32)).any(axis=1) for words, chances in fields])
    letters = np.sort(probes, axis=1)
    worth = (share * (1 - share)).sum(axis=0)[letters] * (np.diff(letters.astype(np.intp), prepend=-1) != 0)
    return np.sort(np.argsort(-worth.sum(axis=1), kind="stable")[:count])


class _Plan:
    """The first words are the candidates. Costs are numbers of guesses, weighted by the answers' chances."""

    def __init__(self, words: Letters, chances: Floats, hard: bool) -> None:
        self._words, self._chances, self._hard = words, chances, hard
        self._patterns = patterns(words, words[: len(chances)])
        self._won = len(MARKS) ** words.shape[1] - 1

    def estimates(self, guesses: Places, answers: Places, turns: int) -> Floats:
        """Of answers that get the same colours the likeliest takes one more guess, the next two, and the rest more."""
        rows = self._patterns[guesses][:, answers]
        order = np.argsort(rows, axis=1, kind="stable")
        rows = np.take_along_axis(rows, order, axis=1)
        columns = np.arange(len(answers), dtype=np.int16)
        starts = np.maximum.accumulate(np.where(np.diff(rows, axis=1, prepend=rows[:, :1]) != 0, columns, 0), axis=1)
        further = np.where(rows == self._won, 0, self._further_guesses(len(answers), turns - 1)[columns - starts])
        return np.asarray(((1 + further) * self._chances[answers][order]).sum(axis=1))

    def _further_guesses(self, count: int, turns: int) -> Floats:
        """For the answers of one group, likeliest first."""
        ranks = np.arange(count)
        guesses = np.where(ranks == 0, 1, 2 + (0.3 if self._hard else 0.2) * np.log(ranks.clip(1)))
        risks = ranks >= turns if turns < 2 else np.clip(0.25 * (guesses - 2) / (turns - 1) ** 3, 0, 1)
        return np.asarray(guesses + LOSS * risks)

    def played_out(self, guess: int, pool: Places, answers: Places, turns: int) -> float:
        """The cost of this guess, if the best by estimate follows it."""
        row = self._patterns[guess, answers]
        cost = float(self._chances[answers].sum())
        for pattern in np.unique(row[row != self._won]):
            group = answers[row == pattern]
            if len(group) <= 2 or turns <= 1:
                cost += float(self._chances[group] @ self._further_guesses(len(group), turns - 1))
            else:
                cost += float(self.estimates(self._allowed(guess, pool, group), group, turns - 1).min())
        return cost

    def _allowed(self, guess: int, pool: Places, group: Places) -> Places:
        if self._hard:
            marks = colours(self._words[[guess]], self._words[group[:1]])[:, 0, 0]
            pool = pool[keeps_hints(self._words[pool], self._words[guess], marks)]
        return np.concatenate([group, pool])
