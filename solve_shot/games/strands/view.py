"""Theme words, of which one is the spangram."""

from dataclasses import replace

from solve_shot.solvers.answer import Answer, Entry
from solve_shot.solvers.strands.puzzle import StrandsPuzzle, ThemeWord
from solve_shot.view import View


class StrandsView(View[StrandsPuzzle]):
    has_phrases = True

    def hint(self, reveal: int) -> Answer:
        """The words already played stay in it, since their tiles are used up."""
        hint = super().hint(reveal)
        if not self.next_word():
            return hint
        played = tuple(entry for entry in self.answer.solutions[0] if entry.played)
        return replace(hint, solutions=(hint.solutions[0] + played,))

    def marks(self, entry: Entry) -> list[str]:
        return ["spangram"] * is_spangram(entry)


def is_spangram(entry: Entry) -> bool:
    return isinstance(entry, ThemeWord) and entry.spangram


VIEW = StrandsView
