"""WordBrain: a word runs through touching tiles, which vanish; those above fall, and every tile gets used.

slot    the place for one answer: its length, and any letters that are known
heap    the tiles that are left at some moment, after the falls
move    one word, on certain tiles of a heap
line    the moves that lead to a heap; a solution is a line that leaves nothing
"""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from solve_shot.solvers.answer import Answer
    from solve_shot.solvers.puzzle import Puzzle
    from solve_shot.solvers.search import Search


def solve(puzzle: Puzzle, search: Search) -> Answer:
    from solve_shot.solvers.wordbrain import solver  # those who want only `gravity` do without numpy

    return solver.solve(puzzle, search)
