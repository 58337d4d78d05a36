"""A chain of words, to be played in order."""

from solve_shot.solvers.answer import Entry
from solve_shot.solvers.letterboxed import Box
from solve_shot.view import View


class LetterBoxedView(View[Box]):
    in_order = True
    solutions_heading = "Chains, shortest and plainest first"

    @property
    def ring(self) -> str:
        return "".join(self.puzzle.side_of)

    def places(self, entry: Entry) -> list[int]:
        """The word's letters, as places in `ring`."""
        return [self.ring.index(letter) for letter in entry.word]

    def hidden_places(self, entry: Entry) -> list[int]:
        """After the first word, a word's first letter is known."""
        return list(range(bool(self.puzzle.lock), len(entry.word)))


VIEW = LetterBoxedView
