"""A fill, slot by slot; or, where a fill is only a guess, what is forced and the likeliest words."""

from collections.abc import Sequence

from solve_shot import console, directions
from solve_shot.solvers.answer import Entry, Solution
from solve_shot.solvers.board import EMPTY
from solve_shot.solvers.crossword.puzzle import Crossword, CrosswordAnswer, Slot
from solve_shot.solvers.lock import Lock
from solve_shot.view import Offer, SlotView

ONE_OF_MANY = "One possible fill of many. The clues were not read, so it is unlikely to be the answer."


class CrosswordView(SlotView[Crossword]):
    solutions_heading = "Possible fills"

    @property
    def findings(self) -> CrosswordAnswer:
        """A hint has none."""
        return self.answer if isinstance(self.answer, CrosswordAnswer) else CrosswordAnswer(self.answer.status)

    @property
    def caveat(self) -> str | None:
        guessed = self.puzzle.pictured and not self.puzzle.words and self.answer.status == "partial"
        return ONE_OF_MANY if guessed else None

    def started_slots(self) -> list[Slot]:
        """The unfinished slots that have a letter and candidates."""
        return [slot for slot in self._slots() if slot.candidates and 0 < slot.pattern.count(EMPTY) < slot.length]

    def offers(self) -> Sequence[Offer]:
        started = set(self.started_slots())
        return [
            Offer(s.direction, str(s.number), s.pattern, tuple(Lock(word, s.path) for word in s.candidates), s.blamed)
            for s in self._slots()
            if s.blamed or s in started
        ]

    def whereabouts(self, entry: Entry) -> str:
        return next((slot.name for slot in self._slots() if slot.path == entry.path), directions.start(entry.path))

    def loose_ends(self, longest_leftover: int) -> list[str]:
        failed = ", ".join(slot.name for slot in self.findings.slots if slot.blamed)
        return super().loose_ends(longest_leftover) + [f"Could not be filled: {failed}"] * bool(failed)

    def next_word(self) -> Entry | None:
        if not self.caveat or self.hinted:
            return super().next_word()
        return max((entry for entry in self.answer.solutions[0] if not entry.played), key=self._sureness, default=None)

    def summary_lines(self) -> console.Text:
        if self.findings.forced:
            yield "With the letters that are forced:"
            yield from console.filled(self.puzzle.board, self.unwritten(self.findings.forced))
        for slot in self.started_slots():
            candidates = ", ".join(slot.candidates)
            yield from console.wrapped(f"{slot.number:>3} {slot.direction:<6}  {slot.pattern}  {candidates}", 12)
        yield f"\nTo see a possible fill, add --draw 1 ({len(self.answer.solutions)} found)."

    def lines(self, solution: Solution) -> console.Text:
        yield from console.filled(self.puzzle.board, self.unwritten(self.letters_of(solution)))
        words = {entry.path: entry.word for entry in solution}
        for slot in self._slots():
            word, place = console.plain(words.get(slot.path, slot.pattern)), directions.place(slot.start)
            yield f"{slot.number:>3} {slot.direction:<6}  {place:<17}  {slot.length:>2} letters  {word}"

    def _slots(self) -> list[Slot]:
        return sorted(self.findings.slots, key=lambda slot: (slot.direction, slot.number))

    def _sureness(self, entry: Entry) -> tuple[bool, float]:
        """Is the next letter forced, and how much of the word is there?"""
        unseen = self.hidden_places(entry)
        return entry.path[unseen[0]] in self.findings.forced, -len(unseen) / len(entry.path)


VIEW = CrosswordView
