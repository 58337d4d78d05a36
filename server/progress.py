"""How far a player has gone through an answer, which is all in the page's address."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from werkzeug.datastructures import MultiDict

from solve_shot import Entry, Result
from solve_shot.server.attempts import Attempt
from solve_shot.server.wording import counted
from solve_shot.view import SlotView, View

WORDS_A_PAGE = 60


@dataclass(frozen=True)
class Progress:
    """A step is a word of one solution; or, where each solution is one move, a solution."""

    attempt: Attempt
    solution: int | None = None  # None is the best; or, if that is only a guess, what is certain
    step: int | None = None  # None is the whole solution
    reveal: int = 0  # how many hints of the next word are shown
    past: int = 0  # a bit for each step that the player left by going on to the next

    @classmethod
    def at(cls, attempt: Attempt, query: MultiDict[str, str]) -> "Progress":
        """The place that an address names. What is out of range is passed over."""
        solution, step, reveal = (query.get(name, type=int) for name in ("solution", "step", "reveal"))
        start = cls(attempt)
        if attempt.hint:
            return replace(start, reveal=min(max(0, reveal or 0), start.whole_reveal))
        if solution in range(len(attempt.result.solutions)) and not start.view.one_move:
            start = replace(start, solution=solution)
        if step not in range(len(start.entries)):
            step = 0 if start.view.one_move and start.entries else None
        past = query.get("past", "")
        return replace(start, past=int(past, 16) if re.fullmatch(r"[0-9a-f]+", past) else 0).to(step)

    def to(self, step: int | None) -> "Progress":
        """Going back to a word takes back having passed it, and those after it."""
        return replace(self, step=step, past=self.past & ((1 << (step or 0)) - 1))

    def onward(self) -> "Progress | None":
        """From the whole solution, it is the first word that is still to play."""
        if self.step is None:
            waiting = (step for step, entry in enumerate(self.entries) if not entry.played)
            return self.to(next(waiting, 0)) if self.entries else None
        if self.step + 1 == len(self.entries):
            return None
        return replace(self, step=self.step + 1, past=self.past | 1 << self.step)

    @property
    def picture_query(self) -> dict[str, Any]:
        return {"solution": self.solution, "step": self.step, "reveal": self.reveal or None}

    @property
    def query(self) -> dict[str, Any]:
        return self.picture_query | {"past": f"{self.past:x}" if self.past else None}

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
    def drawn(self) -> tuple[int | None, int | None]:
        """The solution and the word of it that the picture is of."""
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
        solutions = self.attempt.result.solutions
        if not solutions or self.attempt.hint or self.withheld:
            return ()
        return tuple(move[0] for move in solutions) if self.view.one_move else solutions[self.solution or 0]

    @property
    def sure_steps(self) -> list[tuple[int, Entry]]:
        """The best solution's words that are still to play, and no guess."""
        best = enumerate(self.attempt.result.solutions[0])
        return [(step, entry) for step, entry in best if self.view.is_sure(entry) and not entry.played]

    @property
    def rest_of_move(self) -> tuple[Entry, ...]:
        """The other words that the move in hand makes, any of which the game may refuse."""
        return self.attempt.result.solutions[self.step][1:] if self.view.one_move and self.step is not None else ()

    @property
    def page(self) -> range:
        """The steps that are listed: a big board has thousands."""
        first = (self.step or 0) // WORDS_A_PAGE * WORDS_A_PAGE
        return range(first, min(first + WORDS_A_PAGE, len(self.entries)))

    @property
    def entry(self) -> Entry | None:
        """The word in hand, which a hint may not show yet."""
        if self.attempt.hint:
            return self.view.next_word()
        return None if self.step is None else self.entries[self.step]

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
        return self.view.meaning_clue() if self.hinting and not self.entry_is_shown else ""

    @property
    def hint_whereabouts(self) -> str:
        """Which slot a word is for gives nothing away, but which way a path sets off would."""
        view = self.view if isinstance(self.view, SlotView) else self.shown.view
        return view.whereabouts(entry) if (entry := view.next_word()) else ""

    @cached_property
    def passed(self) -> list[Entry]:
        """The words before the one in hand that the player has played without saying so."""
        if self.step is None or self.view.one_move:
            return []
        word = self.entries[self.step].word
        before = (e for i, e in enumerate(self.entries[: self.step]) if self.view.in_order or self.past >> i & 1)
        return [entry for entry in before if not entry.played and entry.word != word and self.view.is_sure(entry)]

    @property
    def summary(self) -> str:
        if not self.attempt.result.solutions:
            return "No answer yet"
        if self.withheld:
            return "Only what is certain"
        if not self.view.next_word():
            return "Every word is played"
        if self.attempt.hint:
            return "Hints only"
        if self.view.one_move:
            return self.view.solutions_heading
        words = counted(sum(not entry.bonus for entry in self.entries), "word")
        return f"{words} · solution {self.solution + 1}" if self.solution else words

    def step_after(self, before: "Progress") -> int | None:
        """Where to go on in this attempt, once the player has dealt with the word in hand of another."""
        if before.step is None or self.view.one_move:
            return None
        skipped = {(entry.word, entry.path) for entry in before.entries[: before.step]}
        waiting = [((e.word, e.path) in skipped, step) for step, e in enumerate(self.entries) if not e.played]
        return min(waiting)[1] if waiting else None
