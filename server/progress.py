"""How far a player has gone through an answer, which is all in the page's address."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from typing import Any

from werkzeug.datastructures import MultiDict

from solve_shot import Entry, Result
from solve_shot.actions import Action, Prompt, Refused
from solve_shot.playing import advanced, history
from solve_shot.server.attempts import Attempt
from solve_shot.server.wording import counted
from solve_shot.view import SlotView, View

WORDS_A_PAGE = 60
_SAMPLED = 8


@dataclass(frozen=True)
class Progress:
    """A step is a word of one solution; or, where each solution is one move, a solution.

    A step that the player left by going on to the next is ticked. It joins the actions at the next solving.
    """

    attempt: Attempt
    solution: int | None = None  # None is the best; or, if that is only a guess, what is certain
    step: int | None = None  # None is the whole solution
    reveal: int = 0  # how many hints of the next word are shown
    past: int = 0  # a bit for each step that is ticked
    meaning: bool = False  # the hint that comes before any letter is shown
    found: bool = False  # the word is shown because the player thinks that they have it

    @classmethod
    def at(cls, attempt: Attempt, query: MultiDict[str, str]) -> "Progress":
        """The place that an address names. What is out of range is passed over."""
        solution, step, reveal = (query.get(name, type=int) for name in ("solution", "step", "reveal"))
        start = cls(attempt)
        if attempt.hint:
            return start.revealing(reveal or 0, meaning="meaning" in query, found="found" in query)
        if solution in range(len(attempt.result.solutions)) and not start.view.one_move:
            start = replace(start, solution=solution)
        if step not in range(len(start.entries)):
            step = 0 if start.view.one_move and start.entries else None
        past = query.get("past", "")
        return start.to(step).ticking(int(past, 16) if re.fullmatch(r"[0-9a-f]+", past) else 0)

    def to(self, step: int | None) -> "Progress":
        return replace(self, step=step)

    def revealing(self, reveal: int, **more: Any) -> "Progress":
        return replace(self, reveal=min(max(0, reveal), self.whole_reveal), **more)

    def ticking(self, past: int) -> "Progress":
        """A guess is never ticked; nor, where words go in order, is one whose turn has not come."""
        waiting = [step for step, entry in enumerate(self.entries[: past.bit_length()]) if not entry.played]

        def is_ticked(step: int) -> bool:
            return bool(past >> step & 1) and self.view.is_sure(self.entries[step])

        ticked = takewhile(is_ticked, waiting) if self.view.in_order else filter(is_ticked, waiting)
        return replace(self, past=0 if self.view.one_move else sum(1 << step for step in ticked))

    def unticking(self, step: int) -> "Progress":
        return self.ticking(self.past & ~(1 << step))

    def in_solution(self, number: int | None) -> "Progress":
        """The words that it shares with this one stay ticked."""
        other, ticked = Progress(self.attempt, number), {(e.word, e.path) for e in self.entries_at(self.ticked)}
        return other.ticking(sum(1 << step for step, e in enumerate(other.entries) if (e.word, e.path) in ticked))

    def onward(self) -> "Progress | None":
        """To the next word that was not played before this solving; from the whole solution, to the first to play."""
        if self.step is None:
            return self.to(next(iter(self.waiting), 0)) if self.entries else None
        if self.step + 1 == len(self.entries):
            return None
        later = (step for step in range(self.step + 1, len(self.entries)) if not self.entries[step].played)
        return self.to(next(later, self.step + 1)).ticking(self.past | 1 << self.step)

    @property
    def query(self) -> dict[str, Any]:
        more = {"past": self.past and f"{self.past:x}", "meaning": int(self.meaning), "found": int(self.found)}
        return self.picture_query | {name: value or None for name, value in more.items()}

    @property
    def picture_query(self) -> dict[str, Any]:
        past = f"{self.past:x}" if self.past and self.step is None else None
        return {"solution": self.solution, "step": self.step, "reveal": self.reveal or None, "past": past}

    @cached_property
    def view(self) -> View[Any]:
        """Of the whole answer."""
        return self.attempt.result.view

    @property
    def hinting(self) -> bool:
        return self.attempt.hint and bool(self.attempt.result.solutions)

    @cached_property
    def shown(self) -> Result:
        """The result, without what the player has not yet asked to see."""
        return self.attempt.result.as_hint(self.reveal) if self.hinting else self.attempt.result

    @property
    def pictured(self) -> Result:
        """What is shown, with the words that are ticked drawn as played."""
        if not self.past:
            return self.shown
        ticked, solutions = set(self.entries_at(self.ticked)), list(self.shown.solutions)
        number = self.solution or 0
        solutions[number] = tuple(replace(e, played=True) if e in ticked else e for e in solutions[number])
        return replace(self.shown, answer=replace(self.shown.answer, solutions=tuple(solutions)))

    @property
    def drawn(self) -> tuple[int | None, int | None]:
        """The solution and the step of it that the picture is of."""
        if self.view.one_move and self.step is not None:
            return self.step, 0
        return (self.solution or 0) if self.entries else None, self.step

    @property
    def withheld(self) -> bool:
        """Is the solution only a guess, for which the player has not asked?"""
        return bool(self.view.caveat) and self.solution is None and not (self.view.one_move or self.attempt.hint)

    @cached_property
    def entries(self) -> tuple[Entry, ...]:
        """One for each step."""
        view, solutions = self.view, self.attempt.result.solutions
        if not solutions or self.attempt.hint or self.withheld:
            return ()
        if view.one_move:
            return () if view.ending else tuple(view.steps(move)[0] for move in solutions)
        return tuple(view.steps(solutions[self.solution or 0]))

    def entries_at(self, steps: Iterable[int]) -> list[Entry]:
        return [self.entries[step] for step in steps]

    @cached_property
    def ticked(self) -> list[int]:
        return [step for step in range(self.past.bit_length()) if self.past >> step & 1]

    @cached_property
    def waiting(self) -> list[int]:
        """The steps that are still to play."""
        return [step for step, entry in enumerate(self.entries) if not (entry.played or self.past >> step & 1)]

    @property
    def leading(self) -> list[int]:
        """The steps, not yet ticked, without which the one in hand cannot have been played."""
        return [step for step in self.waiting if self.view.in_order and step < (self.step or 0)]

    def actions(self, *steps: int) -> list[Action]:
        """Those of the ticks and of these steps, in turn."""
        return list(map(self.view.took, self.entries_at(sorted({*self.ticked, *steps}))))

    @property
    def played(self) -> Result:
        """The position with the ticks among its actions, which is not yet solved."""
        return advanced(self.attempt.result, *self.actions())

    @property
    def action_in_hand(self) -> int | None:
        """Where in the history the word in hand was played."""
        names = [(self.entry.word, self.entry.path), (self.entry.word, ())] if self.entry else []
        for number, action in enumerate(history(self.attempt.result)):
            if (action.word, action.path) in names and not isinstance(action, Refused):
                return number
        return None

    @property
    def is_over(self) -> bool:
        """The game has ended, or would with the ticks."""
        is_all_ticked = self.past and not self.waiting and self.attempt.result.status == "solved"
        return bool(self.view.ending or is_all_ticked) and not self.withheld

    @property
    def sure_steps(self) -> list[tuple[int, Entry]]:
        """The best solution's words that are still to play, and no guess."""
        best = enumerate(self.view.steps(self.attempt.result.solutions[0]))
        return [(step, entry) for step, entry in best if self.view.is_sure(entry) and not entry.played]

    @property
    def rest_of_move(self) -> tuple[Entry, ...]:
        """The other words that the move in hand makes, any of which the game may refuse."""
        if not self.view.one_move or self.step is None:
            return ()
        return tuple(self.view.steps(self.attempt.result.solutions[self.step])[1:])

    @property
    def page(self) -> range:
        """The steps that are listed: a big board has thousands."""
        first = (self.step or 0) // WORDS_A_PAGE * WORDS_A_PAGE
        return range(first, min(first + WORDS_A_PAGE, len(self.entries)))

    @cached_property
    def entry(self) -> Entry | None:
        """The word in hand, which a hint may not show yet."""
        if self.attempt.hint:
            return None if self.view.ending else self.view.hinted_word()
        return None if self.step is None else self.entries[self.step]

    @property
    def has_meanings(self) -> bool:
        return any(self.view.meaning(entry) for entry in (self.entry, *self.entries[:_SAMPLED]) if entry)

    @property
    def whole_reveal(self) -> int:
        """The `reveal` that gives all of the word in hand."""
        return len(self.view.hidden_places(self.entry)) if self.entry else 0

    @property
    def entry_is_shown(self) -> bool:
        return bool(self.entry) and (not self.attempt.hint or self.reveal >= self.whole_reveal)

    @cached_property
    def meaning_clue(self) -> str:
        """The hint that comes before any letter, if there is one."""
        return self.view.meaning_clue() if self.hinting and self.entry and not self.entry_is_shown else ""

    @property
    def hint_whereabouts(self) -> str:
        """Which slot a word is for gives nothing away, but which way a path sets off would."""
        view = self.view if isinstance(self.view, SlotView) else self.shown.view
        return view.whereabouts(entry) if (entry := view.next_word()) else ""

    @cached_property
    def prompts(self) -> list[Prompt]:
        """Of a puzzle that was refused, only one that may be the remedy."""
        result = self.attempt.result
        prompts = replace(self.view, hinted=self.attempt.hint).prompts() if result.game else ()
        return [prompt for prompt in prompts if prompt.needed or result.status != "error"]

    @property
    def needed(self) -> Prompt | None:
        return next((prompt for prompt in self.prompts if prompt.needed), None)

    @property
    def summary(self) -> str:
        if self.needed:
            return self.needed.title
        if not self.attempt.result.solutions:
            return "No answer yet"
        if self.withheld:
            return "Only what is certain"
        if self.view.ending:
            return self.view.ending
        if self.attempt.hint:
            return "Hints only"
        if self.view.one_move:
            return self.view.solutions_heading
        words = counted(sum(not entry.bonus for entry in self.entries), self.view.step_name)
        return f"{words} · solution {self.solution + 1}" if self.solution else words

    def step_after(self, before: "Progress") -> int | None:
        """Where to go on in this attempt, once the player has dealt with the word in hand of another."""
        if before.step is None or self.view.one_move:
            return None
        skipped = {(entry.word, entry.path) for entry in before.entries[: before.step] if not self.view.in_order}
        entries = zip(self.waiting, self.entries_at(self.waiting), strict=True)
        return min((((e.word, e.path) in skipped, step) for step, e in entries), default=(True, None))[1]
