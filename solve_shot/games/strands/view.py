"""Theme words, of which one is the spangram."""

from solve_shot.solvers.answer import Entry
from solve_shot.solvers.strands.puzzle import StrandsPuzzle, ThemeWord
from solve_shot.view import View


class StrandsView(View[StrandsPuzzle]):
    def marks(self, entry: Entry) -> list[str]:
        return ["spangram"] * is_spangram(entry)


def is_spangram(entry: Entry) -> bool:
    return isinstance(entry, ThemeWord) and entry.spangram


VIEW = StrandsView
