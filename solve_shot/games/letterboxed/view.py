"""A chain of words, to be played in order."""

from solve_shot.solvers.answer import Entry
from solve_shot.solvers.letterboxed import Box
from solve_shot.solvers.lock import Lock
from solve_shot.view import Changes, View


class LetterBoxedView(View[Box]):
    in_order = True
    small_boards = True
    solutions_heading = "Chains, shortest and plainest first"

    @property
    def ring(self) -> str:
        return "".join(self.puzzle.side_of)

    def places(self, entry: Entry) -> list[int]:
        """The word's letters, as places in `ring`."""
        return [self.ring.index(letter) for letter in entry.word]

    def took(self, entry: Entry) -> Changes:
        """The words before it in its chain must have been played too."""
        chain = next((solution for solution in self.answer.solutions if entry in solution), (entry,))
        return {"lock": tuple(Lock(each.word) for each in chain[: chain.index(entry) + 1])}

    def untried(self, entry: Entry) -> Changes:
        """The words played after it go with it."""
        words = [self.puzzle.language.fold(lock.word) for lock in self.puzzle.lock]
        kept = words.index(entry.word) if entry.word in words else len(words)
        return super().untried(entry) | {"lock": self.puzzle.lock[:kept]}

    def hidden_places(self, entry: Entry) -> list[int]:
        """After the first word, a word's first letter is known."""
        return list(range(bool(self.puzzle.lock), len(entry.word)))


VIEW = LetterBoxedView
