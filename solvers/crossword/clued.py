"""What can be said of a crossword whose clues we do not read: likely words, and the few letters beyond doubt."""

from collections.abc import Mapping, Sequence

import numpy as np

from solvers.board import EMPTY, Cell
from solvers.crossword.grid import Run
from solvers.crossword.guide import Guide
from solvers.crossword.merit import GOOD
from solvers.crossword.network import Meter, Network
from solvers.crossword.vocabulary import Task

CANDIDATES = 8
TASTE = 5
MIN_SHOWN = 0.7  # of a run's letters; with fewer, its answer is too often one that no dictionary has


def candidates(task: Task, meter: Meter) -> dict[Run, list[str]]:
    """Each started run's likeliest words. A crossing only weighs on them, since its own answer may be unknown to us."""
    network = Network(task.gaps, meter)
    guide, found = Guide(network, TASTE), {}
    started = [gap for gap, run in enumerate(task.runs) if any(run.shown) and network.sizes[gap]]
    near = {crossing.other for gap in started for crossing in network.crossings[gap] if network.sizes[crossing.other]}
    for gap in sorted(near, key=network.sizes.__getitem__):
        if not meter.expired():
            guide.ask(gap)
    for gap in started:
        words, weights = guide.weighed(gap)
        best = words[np.argsort(-weights, kind="stable")[:CANDIDATES]]
        found[task.runs[gap]] = [task.gaps[gap].bank.word(word) for word in best]
    return found


def forced_letters(task: Task, fills: Sequence[Mapping[Run, str]]) -> dict[Cell, str]:
    return {}
