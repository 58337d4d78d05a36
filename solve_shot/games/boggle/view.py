"""The best dozen words with their paths, and then the rest."""

from solve_shot import console
from solve_shot.solvers.answer import Solution
from solve_shot.solvers.boggle import Boggle
from solve_shot.view import View

BEST_WORDS = 12


class BoggleView(View[Boggle]):
    numbered = False
    small_boards = True

    def lines(self, solution: Solution) -> console.Text:
        rest = solution[BEST_WORDS:]
        yield from super().lines(solution[:BEST_WORDS])
        yield from console.word_run(f"{len(rest)} more", [entry for entry in rest if not entry.played])
        yield from console.word_run("Played", [entry for entry in rest if entry.played])


VIEW = BoggleView
