"""Words for the slots, each with its swipe, and then the bonus words."""

from collections.abc import Sequence
from itertools import groupby

from solve_shot import console, directions
from solve_shot.solvers.answer import Entry, Solution
from solve_shot.solvers.board import EMPTY
from solve_shot.solvers.wheel import SwipedWord, Wheel
from solve_shot.view import SlotView


class WheelView(SlotView[Wheel]):
    @property
    def ring(self) -> str:
        return self.puzzle.wheel or ""

    def marks(self, entry: Entry) -> list[str]:
        return super().marks(entry) + ["may be refused"] * entry.doubtful

    def remarks(self) -> list[str]:
        return [f"Two words that use every letter: {', '.join(self.answer.pairs)}"] if self.answer.pairs else []

    def whereabouts(self, entry: Entry) -> str:
        return ""  # the game puts a swiped word in its place

    def slot_of(self, entry: Entry) -> Sequence[str]:
        """For a loose slot, the most telling of the patterns that the word fits."""
        if entry.path:
            return super().slot_of(entry)
        letters = self.puzzle.language.fold(entry.word)
        fitting = [pattern for pattern in self.puzzle.hints if EMPTY in pattern and self.fits(letters, pattern)]
        return min(fitting, key=lambda pattern: pattern.count(EMPTY), default=EMPTY * len(letters))

    def loose_seats(self, solution: Solution) -> dict[Entry, int]:
        """Each word's place among `lengths`. The slots that show most choose first, and the rest go by the alphabet."""
        puzzle, seats = self.puzzle, dict[Entry, int]()
        in_order = tuple(map(len, puzzle.hints)) == puzzle.lengths
        patterns = puzzle.hints if in_order else [EMPTY * length for length in puzzle.lengths]
        words = sorted(
            (entry for entry in solution if not entry.bonus and not entry.path), key=lambda entry: entry.word
        )
        for place, pattern in sorted(enumerate(patterns), key=lambda slot: slot[1].count(EMPTY) - len(slot[1])):
            fitting = [entry for entry in words if entry not in seats and self.fits(entry.word, pattern)]
            seats |= dict.fromkeys(fitting[:1], place)
        return seats

    def fits(self, letters: str, pattern: str) -> bool:
        fold = self.puzzle.language.fold
        return len(pattern) == len(letters) and all(fold(a) in ("", b) for a, b in zip(pattern, letters, strict=True))

    def start_of(self, entry: Entry, reveal: int) -> Entry:
        start = super().start_of(entry, reveal)
        return SwipedWord(start.word, start.path, swipe=swipe_of(entry)[: len(start.word)])

    def lines(self, solution: Solution) -> console.Text:
        seated = [entry for entry in solution if not entry.bonus]
        if any(entry.path for entry in seated):
            yield from console.filled(self.puzzle.board, self.unwritten(self.letters_of(seated)))
        if not self.puzzle.is_list:
            yield from self.listed(seated, [directions.start(entry.path) for entry in seated])
        else:
            for remark in self.remarks():
                yield from console.wrapped(remark)
            for length, entries in groupby((e for e in seated if not e.doubtful), lambda entry: len(entry.word)):
                yield from console.word_run(f"{length} letters", list(entries))
            yield from console.word_run("May be refused", [entry for entry in seated if entry.doubtful])
        yield from console.word_run("Bonus", [entry for entry in solution if entry.bonus and not entry.played])


def swipe_of(entry: Entry) -> tuple[int, ...]:
    return entry.swipe if isinstance(entry, SwipedWord) else ()


VIEW = WheelView
