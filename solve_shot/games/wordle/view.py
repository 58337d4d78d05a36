"""The guess to play, and the words that still fit with their chances."""

from collections.abc import Sequence
from dataclasses import replace

from solve_shot import console
from solve_shot.games.marks import REPLIES
from solve_shot.solvers.answer import Answer, Entry, Solution
from solve_shot.solvers.board import EMPTY, Cell
from solve_shot.solvers.wordle import Advice, Fitting, Guess, Guesses
from solve_shot.solvers.wordle.puzzle import is_won
from solve_shot.view import Table, View

MOST_CANDIDATES, MOST_OF_EACH = 12, 5
SCALES = "Skill is 100 for the best guess, and 0 for one that wastes a turn. Luck is 50 for middling colours."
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
        return len(self.puzzle.marks) == self.puzzle.turns and bool(self.open_boards())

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
        return list(self.advice.suspects)

    def marks(self, entry: Entry) -> list[str]:
        if not isinstance(entry, Guess) or entry.played or not self.puzzle.marks:
            return []
        if self.is_lost:
            return ["too late: no guesses are left"]
        what = " a board" * (self.puzzle.board_count > 1)
        return [f"{_percent(entry.chance)} to win{what}" if entry.chance else "to narrow it down"]

    def remarks(self) -> list[str]:
        advice = self.advice
        if not (advice.candidates and self.puzzle.marks and self.next_word()):
            return []
        boards = [f"Board {n}, {_named(fitting, MOST_OF_EACH)}" for n, fitting in enumerate(advice.by_board, 1)]
        return boards or [_named(Fitting(advice.candidates, advice.chances), MOST_CANDIDATES)]

    def tables(self) -> Sequence[Table]:
        rows = [(t.guess, f"{t.left:,}", t.best, str(t.skill), str(t.luck)) for t in self.advice.review]
        return [Table("Review", [("Guess", "Words left", "Best", "Skill", "Luck"), *rows])] if rows else []

    def review_lines(self) -> list[str]:
        rows = [row for table in self.tables() for row in table.rows]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return ["   ".join(map(str.ljust, row, widths)).rstrip() for row in rows]

    def lines(self, solution: Solution) -> console.Text:
        for entry in solution:
            marks = "".join(f"  ({mark})" for mark in self.marks(entry))
            yield f"{'Answer' if entry.played else 'Next guess'}: {console.styled(entry.word, console.BOLD)}{marks}"
        yield from [""] * bool(remarks := self.remarks())
        for remark in remarks:
            yield from console.wrapped(remark)
        if review := self.review_lines():
            yield from ["", *review, "", *console.wrapped(SCALES, indent=0)]

    def open_boards(self) -> Sequence[str]:
        boards = self.puzzle.marks_by_board
        return [str(n) * (len(boards) > 1) for n, marks in enumerate(boards, 1) if not is_won(marks)]

    @property
    def word_length(self) -> int:
        return self.puzzle.length

    def hinted_word(self) -> Entry | None:
        if self.next_word() and (fitting := self._nearest()[1]).candidates:
            return Guess(fitting.candidates[0], (), chance=fitting.chances[0])
        return self.next_word()

    def hidden_places(self, entry: Entry) -> list[int]:
        """The count of words comes first, and then each letter that is not yet green."""
        marks = self.puzzle.marks_by_board[self._nearest()[0]]
        return [-1, *(place for place in range(self.puzzle.length) if all(row[place] != "G" for row in marks))]

    def _nearest(self) -> tuple[int, Fitting]:
        """The open board whose answer is surest, which is the one that a hint is of."""
        advice = self.advice
        boards = enumerate(advice.by_board or [Fitting(advice.candidates, advice.chances)])
        return max(boards, key=lambda pair: (not pair[1].won, pair[1].chances[:1]))

    def hint(self, reveal: int) -> Answer:
        """Its letters are the likeliest answer's, since the best guess may be no answer at all."""
        hint, entry, (board, fitting) = super().hint(1), self.next_word(), self._nearest()
        words, where = fitting.candidates, f" board {board + 1}" * (self.puzzle.board_count > 1)
        if not entry:
            return hint
        if not words:
            return self.worded(hint, ["Hint: mend the colours first."])
        hidden = self.hidden_places(entry)[reveal:]
        pattern = "".join(EMPTY if place in hidden else letter for place, letter in enumerate(words[0]))
        likely = sum(chance >= LIKELY for chance in fitting.chances)
        lines = [
            f"Hint: {_fitting(len(words))}{where}" + f", of which {likely} are likely" * (1 < likely < len(words)) + "."
        ]
        lines += [f"The likeliest is {' '.join(pattern)}"] * (reveal > 1)
        return self.worded(replace(hint, solutions=((Entry(pattern, ()),),)), lines)

    def start_of(self, entry: Entry, reveal: int) -> Entry:
        return Entry(EMPTY * self.puzzle.length, ())


def _named(fitting: Fitting, most: int) -> str:
    words, chances = fitting.candidates, fitting.chances
    if fitting.won or not words:
        return f"won with {words[0]}" if words else "no word fits"
    named = [f"{word} {_percent(chance)}" for word, chance in zip(words, chances[:most], strict=False)]
    more = len(words) - len(named)
    return f"{_fitting(len(words))}: {', '.join(named)}" + f" and {more:,} more" * (more > 0)


def _fitting(count: int) -> str:
    return "1 word fits" if count == 1 else f"{count:,} words fit"


def _percent(chance: float) -> str:
    return "<1%" if chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


VIEW = WordleView
