"""What can be said of a crossword whose clues we do not read: likely words, and the few letters beyond doubt."""

from collections.abc import Hashable, Mapping, Sequence

import numpy as np

from solve_shot.solvers.board import EMPTY, Cell
from solve_shot.solvers.crossword.bank import members
from solve_shot.solvers.crossword.grid import Run
from solve_shot.solvers.crossword.guide import Guide
from solve_shot.solvers.crossword.merit import GOOD
from solve_shot.solvers.crossword.network import Gap, Meter, Network
from solve_shot.solvers.crossword.vocabulary import Task
from solve_shot.solvers.search import Search

CANDIDATES = 8
ROUNDS = 2
MERIT_WEIGHT = 2.5
MIN_SHOWN = 4  # letters
SURELY_ENOUGH = 6


def candidates(task: Task, search: Search) -> dict[Run, list[str]]:
    """Each started run's likeliest words. A crossing only weighs on them, since its own answer may be unknown to us."""
    network = Network(task.gaps, Meter(search.expired))
    guide, found = Guide(network, MERIT_WEIGHT), {}
    started = [gap for gap, run in enumerate(task.runs) if any(run.shown) and network.sizes[gap]]
    near = {crossing.other for gap in started for crossing in network.crossings[gap] if network.sizes[crossing.other]}
    for gap in sorted(near, key=network.sizes.__getitem__) * ROUNDS:
        if not search.expired():
            guide.ask(gap)
    for gap in started:
        words, weights = guide.weighed(gap)
        best = words[np.argsort(-weights, kind="stable")[:CANDIDATES]]
        found[task.runs[gap]] = [task.gaps[gap].bank.word(word) for word in best]
    return found


def forced_letters(task: Task, fills: Sequence[Mapping[Run, str]]) -> dict[Cell, str]:
    """Letters on which all the words that fit a well-started run agree, and which the crossing run can take.

    Nothing is deduced from them in turn: one answer in nine is in no dictionary, and its error would spread.
    """
    claims: dict[Hashable, str] = {}
    for run, gap in zip(task.runs, task.gaps, strict=True):
        if _is_trusted(run, gap):
            first = gap.bank.word(gap.options.bit_length() - 1)
            for position, square in enumerate(run.squares):
                if run.pattern[position] == EMPTY and _with(gap, position, first[position]) == gap.options:
                    claims[square] = first[position]

    cells: dict[Hashable, Cell] = {(cell, 0): cell for run in task.runs for cell in run.path}
    for run, gap in zip(task.runs, task.gaps, strict=True):
        for position, square in enumerate(run.squares):
            written = {fill[run][position] for fill in fills if run in fill}
            if (letter := claims.get(square)) and (written - {letter} or not _with(gap, position, letter)):
                del claims[square]
    return {cells[square]: letter for square, letter in claims.items()}


def _is_trusted(run: Run, gap: Gap) -> bool:
    """With fewer letters shown, or only obscure words to fit them, the answer is too often one that we lack."""
    shown = len(run.pattern) - run.pattern.count(EMPTY)
    if not gap.options or shown < max(MIN_SHOWN, len(run.pattern) / 2):
        return False
    return shown >= SURELY_ENOUGH or bool(gap.bank.merit[members(gap.options)].max() >= GOOD)


def _with(gap: Gap, position: int, letter: str) -> int:
    return gap.options & gap.bank.having(position, (gap.bank.alphabet.index(letter),))
