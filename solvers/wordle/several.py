"""Chooses one guess for several boards.

Every answer has to be played, so only the guesses that win no board are a loss. A word that is all but sure is played
at once, since its colours on the other boards come free. Otherwise a guess is judged by its chance of winning no board,
and by the doubt that it is expected to leave.
"""

from collections.abc import Sequence

import numpy as np

from solve_shot.solvers.colours import Letters, patterns
from solve_shot.solvers.wordle.planner import Floats, most_telling

SURE = 0.9
# In guesses, from simulated games: each bit of doubt, each board's next try failing, and all of those failing.
PER_BIT, PER_MISS, ALL_MISS = 0.2, 0.6, 1.0
LAST_CHANCE = 20.0  # what a guess that wins no board costs when there is none to spare
NEGLIGIBLE = 0.002
MOST_CANDIDATES = 1000  # of all boards
PAIRS = 1_200_000  # of a guess and a candidate
SURE_PAIRS = 50_000  # the guesses after a sure word are only for show

Field = tuple[Letters, Floats]  # a board's candidates and their chances, the likeliest first


def best_for_all(
    fields: Sequence[Field], probes: Letters, also: Letters, turns: int, count: int
) -> tuple[Letters, Floats]:
    """The best guesses and then `also`, each with its cost. Probes come the best known first."""
    kept = [min(np.searchsorted(own.cumsum(), 1 - NEGLIGIBLE) + 1, MOST_CANDIDATES // len(fields)) for _, own in fields]
    fields = [(words[:n], own[:n] / own[:n].sum()) for (words, own), n in zip(fields, kept, strict=True)]
    answers, chances = (np.concatenate(part) for part in zip(*fields, strict=True))
    room = (SURE_PAIRS if chances.max() > SURE else PAIRS) // len(answers)
    likeliest = answers[np.argsort(-chances, kind="stable")[: room // 2]]
    pool = np.concatenate([likeliest, probes[most_telling(probes, fields, room - len(likeliest))]])
    guesses = np.concatenate([pool[np.sort(np.unique(pool, axis=0, return_index=True)[1])], also])

    wins, bits, misses = np.array([_outlook(guesses, *field) for field in fields]).swapaxes(0, 1)
    costs = (1 - wins).prod(axis=0) * (LAST_CHANCE if turns == len(fields) else 1) + ALL_MISS * misses.prod(axis=0)
    costs += (PER_BIT * bits + PER_MISS * misses).sum(axis=0) / len(fields) ** 0.5
    offered = len(guesses) - len(also)
    best = np.lexsort((costs.round(9)[:offered], -wins.max(axis=0)[:offered].round(2).clip(SURE)))[:count]
    places = np.append(best, np.arange(offered, len(guesses)))
    return guesses[places], costs[places]


def _outlook(guesses: Letters, answers: Letters, chances: Floats) -> Floats:
    """For each guess on one board: its chance to win, the bits of doubt left, and the chance that the next fails."""
    rows = patterns(guesses, answers)
    order = np.argsort(rows, axis=1, kind="stable")
    rows, ordered = np.take_along_axis(rows, order, axis=1), chances[order].ravel()
    starts = np.flatnonzero(np.diff(rows.astype(np.int16), axis=1, prepend=np.int16(-1)))  # of those with one pattern
    groups, owners = np.add.reduceat(ordered, starts), starts // len(answers)
    wins = np.where(rows[:, -1] == 3 ** answers.shape[1] - 1, chances[order[:, -1]], 0)
    bits = np.bincount(owners, groups * np.log2(groups)) - chances @ np.log2(chances)
    return np.array([wins, bits, 1 - np.bincount(owners, ordered[starts])])
