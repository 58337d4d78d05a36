"""The five long words, then the others by their points, and the unlikely ones last."""

from itertools import groupby

from solve_shot import console
from solve_shot.solvers.answer import Entry, Solution
from solve_shot.solvers.board import Cell
from solve_shot.solvers.quartiles import Quartiles
from solve_shot.view import View


class QuartilesView(View[Quartiles]):
    numbered = False

    @property
    def suspects(self) -> list[Cell]:
        """The tiles that no long word takes."""
        if self.answer.status != "partial" or self.hinted:
            return []
        used = {cell for entry in self.answer.solutions[0] if entry.quartile for cell in entry.path}
        return sorted(self.puzzle.board.tiles.keys() - used)

    def marks(self, entry: Entry) -> list[str]:
        return ["quartile"] * entry.quartile + super().marks(entry)

    def whereabouts(self, entry: Entry) -> str:
        return "-".join(self.puzzle.board.tiles[cell] for cell in entry.path)

    def remarks(self) -> list[str]:
        words = [entry for best in self.answer.solutions[:1] for entry in best if not entry.bonus and not entry.played]
        points = sum(entry.score or 0 for entry in words)
        return (
            [f"{len(words)} word{'s' * (len(words) > 1)} to find, for {points} points"]
            if words and not self.hinted
            else []
        )

    def lines(self, solution: Solution) -> console.Text:
        long = [entry for entry in solution if entry.quartile]
        yield from self.listed(long, list(map(self.whereabouts, long)))
        for heading, entries in groups(solution):
            yield from console.word_run(heading, entries)
        yield from console.word_run("Found", [entry for entry in solution if entry.played and not entry.quartile])
        yield from console.word_run("Bonus, unlikely to be taken", [entry for entry in solution if entry.bonus])


def groups(solution: Solution) -> list[tuple[str, list[Entry]]]:
    """The likely words that are not among the five, under headings that give their points."""
    others = (entry for entry in solution if not (entry.quartile or entry.played or entry.bonus))
    return [(f"{n} point{'s' * (n != 1)}", list(entries)) for n, entries in groupby(others, lambda entry: entry.score)]


VIEW = QuartilesView
