"""Words by where they start and which way they run."""

from collections.abc import Sequence
from contextlib import suppress

from solve_shot import console
from solve_shot.actions import Action, Refused
from solve_shot.solvers.answer import Entry, Solution
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.lexicon import built_in
from solve_shot.solvers.spacing import message_in
from solve_shot.solvers.wordsearch import WordSearch
from solve_shot.view import View

LONGEST_MESSAGE = 150


class WordSearchView(View[WordSearch]):
    hints_by_meaning = False  # the list names the words
    has_phrases = True

    def numbers(self, entries: Sequence[Entry]) -> list[int]:
        """A word that lies in several places has one number."""
        seen: dict[str, int] = {}
        return [seen.setdefault(entry.word, len(seen) + 1) for entry in entries]

    def loose_ends(self, longest_leftover: int) -> list[str]:
        """The letters left over are filler, unless they spell a message."""
        lines, letters = super().loose_ends(0), self.puzzle.language.fold(self.answer.leftover or "")
        with suppress(InputError):  # a list needs no dictionary, so there may be none
            if 0 < len(letters) <= LONGEST_MESSAGE and (message := message_in(letters, built_in(self.puzzle.language))):
                lines.append(f"Left over: {message}")
        return lines

    def refused(self, entry: Entry) -> Action:
        """Of a word that lies in several places, the others stay."""
        places = sum(other.word == entry.word and not other.played for best in self.answer.solutions for other in best)
        return Refused(entry.word, entry.path if places > 1 else ())

    def lines(self, solution: Solution) -> console.Text:
        return self.listed(solution, list(map(self.whereabouts, solution)))


VIEW = WordSearchView
