"""The guess to play, and the words that still fit with their chances."""

from collections.abc import Sequence
from dataclasses import replace

from solve_shot import console
from solve_shot.games.wordle import REPLIES
from solve_shot.solvers.answer import Answer, Entry, Solution
from solve_shot.solvers.board import EMPTY, Cell
from solve_shot.solvers.wordle import TURNS, Advice, Guess, Guesses
from solve_shot.view import View

MOST_CANDIDATES = 12
LIKELY = 0.005  # the chance from which a hint counts a word as likely


class WordleView(View[Guesses]):
    numbered = False
    one_move = True
    hints_by_meaning = False  # a guess is not the answer
    solutions_heading = "Guesses, best first"
    replies = REPLIES
    step_name = "guess"

    @property
    def is_lost(self) -> bool:
        """A game with more rows than the usual turns plainly allows more."""
        return len(self.puzzle.marks) == TURNS and set(self.puzzle.marks[-1]) != {"G"}

    @property
    def ending(self) -> str:
        if self.is_lost:
            return "No guesses are left"
        return f"Won in {len(self.puzzle.marks)}" if super().ending else ""

    @property
    def advice(self) -> Advice:
        return self.answer if isinstance(self.answer, Advice) else Advice(self.answer.status)

    @property
    def suspects(self) -> list[Cell]:
        return [self.advice.suspect] if self.advice.suspect else []

    def marks(self, entry: Entry) -> list[str]:
        if not isinstance(entry, Guess) or entry.played or not self.puzzle.marks:
            return []
        if self.is_lost:
            return ["too late: no guesses are left"]
        return [f"{_percent(entry.chance)} to win" if entry.chance else "to narrow it down"]

    def remarks(self) -> list[str]:
        words, chances = self.advice.candidates, self.advice.chances
        if not (words and self.puzzle.marks and self.next_word()):
            return []
        named = [f"{word} {_percent(chance)}" for word, chance in zip(words, chances[:MOST_CANDIDATES], strict=False)]
        more = len(words) - len(named)
        return [f"{_fitting(len(words))}: {', '.join(named)}" + f" and {more:,} more" * (more > 0)]

    def lines(self, solution: Solution) -> console.Text:
        for entry in solution:
            marks = "".join(f"  ({mark})" for mark in self.marks(entry))
            yield f"{'Answer' if entry.played else 'Next guess'}: {console.styled(entry.word, console.BOLD)}{marks}"
        for remark in self.remarks():
            yield ""
            yield from console.wrapped(remark)

    def open_boards(self) -> Sequence[str]:
        return [] if "G" * self.puzzle.length in self.puzzle.marks else [""]

    @property
    def word_length(self) -> int:
        return self.puzzle.length

    def hinted_word(self) -> Entry | None:
        if self.next_word() and self.advice.candidates:
            return Guess(self.advice.candidates[0], (), chance=self.advice.chances[0])
        return self.next_word()

    def hidden_places(self, entry: Entry) -> list[int]:
        """The count of words comes first, and then each letter that is not yet green."""
        return [
            -1,
            *(place for place in range(self.puzzle.length) if all(row[place] != "G" for row in self.puzzle.marks)),
        ]

    def hint(self, reveal: int) -> Answer:
        """Its letters are the likeliest answer's, since the best guess may be no answer at all."""
        hint, entry, words = super().hint(1), self.next_word(), self.advice.candidates
        if not entry:
            return hint
        if not words:
            return self.worded(hint, ["Hint: mend the colours first."])
        hidden = self.hidden_places(entry)[reveal:]
        pattern = "".join(EMPTY if place in hidden else letter for place, letter in enumerate(words[0]))
        likely = sum(chance >= LIKELY for chance in self.advice.chances)
        lines = [f"Hint: {_fitting(len(words))}" + f", of which {likely} are likely" * (1 < likely < len(words)) + "."]
        lines += [f"The likeliest is {' '.join(pattern)}"] * (reveal > 1)
        return self.worded(replace(hint, solutions=((Entry(pattern, ()),),)), lines)

    def start_of(self, entry: Entry, reveal: int) -> Entry:
        return Entry(EMPTY * self.puzzle.length, ())


def _fitting(count: int) -> str:
    return "1 word fits" if count == 1 else f"{count:,} words fit"


def _percent(chance: float) -> str:
    return "<1%" if chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


VIEW = WordleView
