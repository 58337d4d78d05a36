"""The best dozen words with their paths and then the rest; or, where every word is wanted, all of them by length."""

from itertools import groupby

from solve_shot import console, directions
from solve_shot.solvers.answer import Entry, Solution
from solve_shot.solvers.boggle.order import FIRST_BATCH
from solve_shot.solvers.boggle.solver import Boggle
from solve_shot.view import View


class BoggleView(View[Boggle]):
    numbered = False
    small_boards = True

    def lines(self, solution: Solution) -> console.Text:
        if bonuses := sorted(self.puzzle.board.bonuses.items()):
            places = "; ".join(f"{bonus} at {directions.place(cell)}" for cell, bonus in bonuses)
            yield from [*console.wrapped(f"Bonus tiles: {places}"), ""]
        rest = solution
        if self.puzzle.app.points:
            yield from super().lines(solution[:FIRST_BATCH])
            rest = solution[FIRST_BATCH:]
        for name, entries in self.groups([entry for entry in rest if not entry.played]):
            yield from console.word_run(name, entries)
        yield from console.word_run("Played", [entry for entry in rest if entry.played])

    def groups(self, entries: list[Entry]) -> list[tuple[str, list[Entry]]]:
        """Words that are only listed, under their headings."""
        if self.puzzle.app.points:
            return [(f"{len(entries)} more", entries)]
        headed = groupby(entries, lambda entry: "Bonus" if entry.bonus else f"{len(entry.word)} letters")
        return [(name, list(group)) for name, group in headed]


VIEW = BoggleView
