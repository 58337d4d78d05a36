"""A setter's candidates for each slot, ranked by whether the grid still fills with them."""

import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from solve_shot.solvers.crossword.grid import Run
from solve_shot.solvers.crossword.guide import Guide
from solve_shot.solvers.crossword.mender import Mender
from solve_shot.solvers.crossword.network import Fill, Meter, Network
from solve_shot.solvers.crossword.vocabulary import Task
from solve_shot.solvers.search import Search

CANDIDATES = 8
TRIED = 12  # words of each started slot
ROUNDS = 2
MERIT_WEIGHT = 2.5
WORK = 400_000
_ORDER = (True, None, False)


class Prospect(NamedTuple):
    word: str
    fillable: bool | None  # None if neither a fill with it was found, nor a proof that there is none


def prospects(task: Task, fills: Sequence[Fill], search: Search) -> dict[Run, list[Prospect]]:
    """`fills` are whole. Their words come first; a slot with a letter has others too, tried in the best fill."""
    verdicts: list[dict[int, bool | None]] = [{fill[gap]: True for fill in fills} for gap in range(len(task.gaps))]
    if started := [gap for gap, run in enumerate(task.runs) if any(run.shown) and task.gaps[gap].options]:
        meter = Meter(search.expired)
        network = Network(task.gaps, meter)
        for gap, words in _likeliest(network, started).items():
            verdicts[gap] = verdicts[gap] | {word: verdicts[gap].get(word) for word in words}
        if fills and network.propagate(range(len(task.gaps))) is None:
            _try(verdicts, network, Mender(task.gaps, task.wanted, random.Random(search.seed), meter), fills[0])
    ranked = (sorted(words.items(), key=lambda item: _ORDER.index(item[1]))[:CANDIDATES] for words in verdicts)
    return {
        run: [Prospect(gap.bank.word(word), fillable) for word, fillable in words]
        for run, gap, words in zip(task.runs, task.gaps, ranked, strict=True)
    }


def _likeliest(network: Network, started: list[int]) -> dict[int, list[int]]:
    """Good words that suit the crossing slots."""
    guide, found = Guide(network, MERIT_WEIGHT), {}
    near = {crossing.other for gap in started for crossing in network.crossings[gap] if network.sizes[crossing.other]}
    for gap in sorted(near, key=network.sizes.__getitem__) * ROUNDS:
        if network.meter.allows():
            guide.ask(gap)
    for gap in started:
        words, weights = guide.weighed(gap)
        best = words[np.argsort(-weights, kind="stable")[:TRIED]].tolist()
        bank = network.banks[gap]
        found[gap] = [word for word in best if not (bank.rules and bank.rules.refuses(bank.word(word)))]
    return found


def _try(verdicts: list[dict[int, bool | None]], network: Network, mender: Mender, fill: Fill) -> None:
    """Every slot's first candidate is tried before any slot's second."""
    until = network.meter.work + WORK
    waiting = sorted((place, gap, word) for gap, words in enumerate(verdicts) for place, word in enumerate(words))
    for _, gap, word in waiting:
        if verdicts[gap][word] is None and network.meter.allows(until):
            mark = network.mark()
            is_ruled_out = network.restrict(gap, network.options[gap] & 1 << word, 0) is not None
            network.undo(mark)
            verdicts[gap][word] = False if is_ruled_out else mender.takes(fill, gap, word) or None
