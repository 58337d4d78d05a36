"""Pangrams, the other words by length, and the unlikely ones last. Hints count the words before they start one."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from solve_shot import console
from solve_shot.solvers.answer import Answer, Entry, Solution
from solve_shot.solvers.bee import Hive, HiveWord
from solve_shot.view import View

_MOST_BONUS_WORDS = 60
_COUNTING_HINTS = 2  # by first letter and length; by first two letters


class BeeView(View[Hive]):
    numbered = False
    hints_by_meaning = False  # counting the words spoils less

    @property
    def ring(self) -> str:
        return self.puzzle.letters

    def marks(self, entry: Entry) -> list[str]:
        return ["pangram"] * is_pangram(entry) + super().marks(entry)

    def remarks(self) -> list[str]:
        words = to_find(self.answer.solutions[0]) if self.answer.solutions and not self.hinted else []
        return [_tally(words)] if words else []

    def lines(self, solution: Solution) -> console.Text:
        yield from self.remarks()
        for heading, entries in groups(solution):
            yield from console.word_run(heading, entries)
        yield from console.word_run("Found", [entry for entry in solution if entry.played])
        bonus = [entry for entry in solution if entry.bonus]
        yield from console.word_run("Bonus, unlikely to be taken", bonus[:_MOST_BONUS_WORDS])
        if len(bonus) > _MOST_BONUS_WORDS:
            yield f"  and {len(bonus) - _MOST_BONUS_WORDS} more, which --json lists"

    def hidden_places(self, entry: Entry) -> list[int]:
        """The counting hints give no letter of the word; after them it has two already."""
        return [*_COUNTING_HINTS * [-1], *range(2, len(entry.word))]

    def hint(self, reveal: int) -> Answer:
        hint = super().hint(reveal)
        if not (words := to_find(self.answer.solutions[0]) if self.answer.solutions else []):
            return hint
        lines = [f"Hint: {_tally(words)}", *_by_letter_and_length(words)]
        if reveal > 1:
            starts = Counter(entry.word[:2] for entry in words)
            by_letter = groupby(sorted(starts), key=lambda start: start[0])
            lines += ["", *("  ".join(f"{start}-{starts[start]}" for start in group) for _, group in by_letter)]
        if reveal > _COUNTING_HINTS:
            lines += ["", f"One of {len(words[0].word)} letters starts with {hint.solutions[0][0].word}"]
        return self.worded(hint, lines)


def is_pangram(entry: Entry) -> bool:
    return isinstance(entry, HiveWord) and entry.pangram


def to_find(solution: Solution) -> list[Entry]:
    return [entry for entry in solution if not entry.played and not entry.bonus]


def groups(solution: Solution) -> list[tuple[str, list[Entry]]]:
    """The words to find, under headings that give their points."""

    def heading(entry: Entry) -> str:
        kind = "Pangram" if is_pangram(entry) else f"{len(entry.word)} letters"
        return f"{kind}, {entry.score} point{'s' * (entry.score != 1)}"

    return [(name, list(entries)) for name, entries in groupby(to_find(solution), key=heading)]


def _tally(words: Sequence[Entry]) -> str:
    points, pangrams = sum(entry.score or 0 for entry in words), sum(map(is_pangram, words))
    counts = ((len(words), "word"), (points, "point"), (pangrams, "pangram"))
    return ", ".join(f"{count:,} {what}{'s' * (count != 1)}" for count, what in counts) + " to find"


def _by_letter_and_length(words: Sequence[Entry]) -> list[str]:
    counts = Counter((entry.word[0], len(entry.word)) for entry in words)
    letters, lengths = (sorted(set(column)) for column in zip(*counts, strict=True))
    rows = [["", *lengths], *([letter, *(counts[letter, length] or "-" for length in lengths)] for letter in letters)]
    return ["".join(f"{cell:>4}" for cell in row)[3:] for row in rows]


VIEW = BeeView
