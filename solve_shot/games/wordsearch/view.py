"""Words by where they start and which way they run."""

from collections.abc import Iterable

from solve_shot import console
from solve_shot.solvers.answer import Entry, Solution
from solve_shot.solvers.lock import Lock
from solve_shot.solvers.notice import Notice
from solve_shot.solvers.wordsearch import WordSearch
from solve_shot.view import Changes, View

MISREAD_LIST = Notice("misread-list", "Some listed words are not on the board. Check the list.", doubt="words")


class WordSearchView(View[WordSearch]):
    def check(self) -> Iterable[Notice]:
        return [MISREAD_LIST] * bool(self.answer.missing and "words" in self.puzzle.pictured_clues)

    def refused(self, entry: Entry) -> Changes:
        """Of a word that lies in several places, the others stay."""
        if any(other.word == entry.word and other != entry for best in self.answer.solutions for other in best):
            return {"ban": (*self.puzzle.ban, str(Lock(entry.word, entry.path)))}
        return super().refused(entry)

    def lines(self, solution: Solution) -> console.Text:
        return self.listed(solution, list(map(self.whereabouts, solution)))


VIEW = WordSearchView
