"""Words by where they start and which way they run."""

from collections.abc import Iterable

from solve_shot import console
from solve_shot.solvers.answer import Solution
from solve_shot.solvers.notice import Notice
from solve_shot.solvers.wordsearch import WordSearch
from solve_shot.view import View

MISREAD_LIST = Notice("misread-list", "Some listed words are not on the board. Check the list.", doubt="words")


class WordSearchView(View[WordSearch]):
    def check(self) -> Iterable[Notice]:
        return [MISREAD_LIST] * bool(self.answer.missing and "words" in self.puzzle.pictured_clues)

    def lines(self, solution: Solution) -> console.Text:
        return self.listed(solution, list(map(self.whereabouts, solution)))


VIEW = WordSearchView
