"""A fill, slot by slot; or, where clues decide the answer, what is sure and each slot's likeliest words."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from solve_shot import console, directions
from solve_shot.actions import Action, Prompt, Took
from solve_shot.fields import Field
from solve_shot.games.crossword.play import RubbedOut
from solve_shot.solvers.answer import Answer, Entry, Solution
from solve_shot.solvers.board import EMPTY, Cell, Path
from solve_shot.solvers.crossword.grid import label, letters_of
from solve_shot.solvers.crossword.puzzle import Crossword, CrosswordAnswer, CrosswordEntry, Slot
from solve_shot.solvers.crossword.report import named
from solve_shot.solvers.lock import Lock
from solve_shot.solvers.notice import Notice
from solve_shot.view import OWN_WORD, UNSETTLED, Offer, SlotView

WITH_GUESSES = "This has guesses in it, which may well be wrong."
GUESSED_HINT = Notice("guessed-hint", "This hint is only a guess.")
BARRED = Notice("barred", "The grid was read as barred: thick lines end its words.", "--bars corrects them.")
_FILLS = {True: "", None: "?", False: " (no fill)"}


def is_guessed(entry: Entry) -> bool:
    return isinstance(entry, CrosswordEntry) and entry.guessed


class CrosswordView(SlotView[Crossword]):
    hints_by_meaning = False  # a clue says it already
    solutions_heading = "Possible fills"
    has_phrases = True

    @property
    def findings(self) -> CrosswordAnswer:
        """A hint has none."""
        return self.answer if isinstance(self.answer, CrosswordAnswer) else CrosswordAnswer(self.answer.status)

    @cached_property
    def slots(self) -> dict[Path, Slot]:
        """Across, and then down."""
        return {slot.path: slot for slot in sorted(self.findings.slots, key=lambda slot: (slot.direction, slot.number))}

    @property
    def best(self) -> Solution:
        return self.answer.solutions[0] if self.answer.solutions else ()

    @property
    def caveat(self) -> str | None:
        return WITH_GUESSES if any(map(is_guessed, self.best)) else None

    @property
    def ending(self) -> str:
        return "" if self.findings.suspects else super().ending

    @property
    def longer(self) -> str:
        return "" if self.findings.is_ranked else super().longer

    @property
    def suspects(self) -> list[Cell]:
        """In a picture, the slip may be ours."""
        return list(self.findings.suspects) if self.puzzle.pictured else []

    def remarks(self) -> list[str]:
        suspects = [slot.name for slot in self.findings.slots if slot.suspect]
        return [f"Probably wrong, and framed in red: {named(suspects)}."] * bool(suspects)

    def check(self) -> Iterable[Notice]:
        if self.puzzle.bars:  # a whole answer bears them out
            yield BARRED if self.answer.status == "solved" else BARRED._replace(doubt="bars")

    def is_sure(self, entry: Entry) -> bool:
        return not is_guessed(entry)

    def is_spelt(self, entry: Entry) -> bool:
        """Is it its cryptic clue's likeliest word, and spelt by the clue's own letters?"""
        slot = self.slots.get(entry.path)
        return bool(slot and slot.reasons and slot.reasons[0] and slot.candidates[0] == entry.word)

    def sure_letters(self) -> dict[Cell, str]:
        return self.unwritten(self.letters_of(filter(self.is_sure, self.best)))

    def letters_of(self, entries: Iterable[Entry]) -> dict[Cell, str]:
        return letters_of(self.puzzle, entries)

    def open_slots(self) -> list[Slot]:
        """Those with a choice of words: a clued grid's that are not sure, and a setter's that are started."""
        if self.findings.is_ranked:
            sure = {entry.path for entry in self.best if self.is_sure(entry)}
            return [slot for slot in self.slots.values() if slot.candidates and slot.path not in sure]
        return [slot for slot in self.slots.values() if slot.candidates and 0 < slot.pattern.count(EMPTY) < slot.length]

    def choices(self, slot: Slot) -> str:
        if slot.chances:
            shares = (f" {chance:.0%}" if 0.005 < chance < 0.995 else "" for chance in slot.chances)
            return ", ".join(word + share for word, share in zip(slot.candidates, shares, strict=True))
        if slot.fillable:
            return ", ".join(word + _FILLS[fills] for word, fills in zip(slot.candidates, slot.fillable, strict=True))
        return ", ".join(slot.candidates)

    def wordplay(self, slot: Slot) -> list[str]:
        """How a cryptic clue spells its candidates."""
        return [f"{word} is {reason}." for word, reason in zip(slot.candidates, slot.reasons, strict=False) if reason]

    def offers(self) -> Sequence[Offer]:
        listed = set(self.open_slots())
        return [
            Offer(
                slot.direction,
                str(slot.number),
                slot.pattern,
                tuple(Lock(word, slot.path) for word in slot.candidates),
                slot.is_hopeless,
                " \u2014 ".join([slot.clue or "", *self.wordplay(slot)[:1]]),
            )
            for slot in self.slots.values()
            if slot.is_hopeless or (slot in listed and not (self.puzzle.origin and self.puzzle.origin.answer))
        ]

    def took(self, entry: Entry) -> Action:
        return Took(entry.word, entry.path, tiles=entry.rebus)

    def prompts(self) -> Sequence[Prompt]:
        slots = {label(slot.number, slot.direction): slot for slot in self.slots.values() if EMPTY in slot.pattern}
        titles = {key: f"{slot.name}: {slot.pattern}" for key, slot in slots.items()}
        where = Field("slot", str, "Its slot", "", kind="choice", choices=tuple(slots), titles=titles)

        def written(lock: Sequence[Lock], slot: str | None) -> list[Action]:
            return self.own_words([word._replace(path=slots[slot].path) if slot in slots else word for word in lock])

        def rubbed_out() -> list[Action]:
            return [RubbedOut("the doubted letters", self.findings.suspects)]

        own = [Prompt("own-word", "I wrote another word", written, (OWN_WORD, where))] if slots else []
        return [Prompt("rub-out", "Rub out the doubted letters", rubbed_out)] * bool(self.findings.suspects) + own

    def marks(self, entry: Entry) -> list[str]:
        slot = self.slots.get(entry.path)
        reason = dict(zip(slot.candidates, slot.reasons, strict=False)).get(entry.word) if slot else None
        marks = is_guessed(entry) and "guessed", slot and slot.suspect and "probably wrong", reason
        return [mark for mark in marks if mark] + [f"score {entry.score}"] * (entry.score is not None)

    def whereabouts(self, entry: Entry) -> str:
        if not (slot := self.slots.get(entry.path)):
            return directions.start(entry.path)
        return f"{slot.name}: {slot.clue}" if slot.clue else slot.name

    def loose_ends(self, longest_leftover: int) -> list[str]:
        failed = ", ".join(slot.name for slot in self.findings.slots if slot.is_hopeless)
        return super().loose_ends(longest_leftover) + [f"Could not be filled: {failed}"] * bool(failed)

    def next_word(self) -> Entry | None:
        """A sure one if there is any; otherwise the best guess, at a clue for choice."""
        return max((entry for entry in self.best if not entry.played), key=self._sureness, default=None)

    def hint(self, reveal: int) -> Answer:
        hint = super().hint(reveal)
        if not self.findings.is_ranked and not self.caveat:
            return hint
        # The rest of the grid does not bear on a hint that is sure, and no other must pass for the answer.
        is_guess = any(is_guessed(entry) for solution in hint.solutions for entry in solution)
        others = tuple(reason for reason in hint.reasons if reason != UNSETTLED)
        return replace(hint, reasons=(GUESSED_HINT,) * is_guess + others)

    def start_of(self, entry: Entry, reveal: int) -> Entry:
        places, letters = self.hidden_places(entry), self.letters_of([entry])
        path = entry.path[: places[reveal - 1] + 1] if reveal <= len(places) else entry.path
        squares = tuple(letters[cell] for cell in path)
        rebus = squares if entry.rebus else ()
        return CrosswordEntry("".join(squares), path, guessed=is_guessed(entry), rebus=rebus)

    def hint_lines(self) -> console.Text:
        for line in super().hint_lines():
            yield (
                line.replace("Hint: the next word starts", "A guess: the next word may start") if self.caveat else line
            )

    def summary_lines(self) -> console.Text:
        letters, tiles = self.sure_letters(), self.puzzle.board.tiles
        if letters:
            yield "With the answers that are sure:"
            yield from console.filled(self.puzzle.board, letters)
        sure, listed = {e.path: e for e in self.best if self.is_sure(e) and not e.played}, set(self.open_slots())
        for slot in self.slots.values():
            pattern = "".join(letters.get(cell, tiles[cell]) for cell in slot.path)
            if slot.path in sure:
                yield from _line(slot, f"{sure[slot.path].word}  {slot.clue or ''}")
            elif slot in listed and slot.clue:
                yield from _line(slot, f"{pattern}  {slot.clue}")
                yield from console.wrapped(f"{'':14}perhaps {self.choices(slot)}", 14)
                yield from (line for how in self.wordplay(slot) for line in console.wrapped(f"{'':14}{how}", 14))
            elif slot in listed:
                yield from _line(slot, f"{pattern}  {self.choices(slot)}")
        if len(self.slots) > 1:
            yield "\nTo see the guesses in the grid too, add --draw 1."

    def lines(self, solution: Solution) -> console.Text:
        yield from console.filled(self.puzzle.board, self.unwritten(self.letters_of(solution)))
        entries = {entry.path: entry for entry in solution}
        width = max((len(entry.word) for entry in solution), default=0)
        for slot in self.slots.values():
            entry = entries.get(slot.path, Entry(slot.pattern, slot.path))
            marks = "".join(f"({mark})  " for mark in self.marks(entry))
            yield from _line(slot, f"{entry.word:<{width}}  {marks}{slot.clue or directions.place(slot.start)}")
        if started := [slot for slot in self.open_slots() if len(slot.fillable) > 1 and not self.puzzle.words]:
            yield "\nWords for the started slots (? if no fill with it was found):"
            for slot in started:
                yield from _line(slot, f"{slot.pattern}  {self.choices(slot)}")

    def _sureness(self, entry: Entry) -> tuple[bool, bool, bool, float]:
        slot = self.slots.get(entry.path)
        chances = dict(zip(slot.candidates, slot.chances, strict=False)) if slot else {}
        return (
            self.is_sure(entry),
            self.is_spelt(entry),
            bool(slot and slot.clue),
            chances.get(entry.word, 0) * is_guessed(entry),
        )


def _line(slot: Slot, text: str) -> console.Text:
    return console.wrapped(f"{slot.number:>3} {slot.direction:<6}  {text}", 14)


VIEW = CrosswordView
