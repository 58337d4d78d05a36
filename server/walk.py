"""Walking through an answer: what is shown at each place in it."""

from dataclasses import dataclass, replace
from functools import cached_property

from werkzeug.datastructures import MultiDict

from solve_shot import Entry, Result
from solve_shot.server.desk import Attempt
from solve_shot.server.wording import counted

WORDS_A_PAGE = 60


@dataclass(frozen=True)
class Walk:
    attempt: Attempt
    solution: int | None = None  # None is the best, or for a clued crossword only what is forced
    step: int | None = None  # None is the whole solution
    reveal: int = 0  # how many tiles of the next word a hint shows

    @classmethod
    def at(cls, attempt: Attempt, query: MultiDict[str, str]) -> "Walk":
        """The place that an address names. What is out of range is passed over."""
        solution, step, reveal = (query.get(name, type=int) for name in ("solution", "step", "reveal"))
        if attempt.hint:
            return cls(attempt, reveal=max(0, reveal or 0))
        walk = cls(attempt, solution if solution in range(len(attempt.result.solutions)) else None)
        return replace(walk, step=step if step in range(len(walk.entries)) else None)

    @property
    def query(self) -> dict[str, int | None]:
        return {"solution": self.solution, "step": self.step, "reveal": self.reveal or None}

    @cached_property
    def shown(self) -> Result:
        """The result, without what the player has not yet asked to see."""
        result = self.attempt.result
        if not self.attempt.hint or not result.solutions:
            return result
        hint = result.as_hint(max(1, self.reveal))
        return hint if self.reveal else replace(hint, answer=replace(hint.answer, solutions=()))

    @property
    def clued(self) -> bool:
        """Is a solution only one of many, to be shown on request?"""
        return bool(self.attempt.result.view.caveat)

    @cached_property
    def entries(self) -> tuple[Entry, ...]:
        solutions = self.attempt.result.solutions
        if not solutions or self.attempt.hint or (self.clued and self.solution is None):
            return ()
        return solutions[self.solution or 0]

    @property
    def summary(self) -> str:
        if not self.attempt.result.solutions:
            return "No answer yet"
        if self.clued and self.solution is None:
            return "Clues are not read"
        if not self.next_to_play:
            return "Every word is played"
        if self.attempt.hint:
            return "Hints only"
        words = counted(sum(not entry.bonus for entry in self.entries), "word")
        return f"{words} · solution {self.solution + 1}" if self.solution else words

    @property
    def page(self) -> range:
        """The steps that are listed: a big Boggle board has thousands."""
        first = (self.step or 0) // WORDS_A_PAGE * WORDS_A_PAGE
        return range(first, min(first + WORDS_A_PAGE, len(self.entries)))

    @cached_property
    def next_to_play(self) -> Entry | None:
        return self.attempt.result.view.next_word()

    @property
    def entry(self) -> Entry | None:
        """The word in hand, which a hint may not show yet."""
        if self.attempt.hint:
            return self.next_to_play
        return None if self.step is None else self.entries[self.step]

    @property
    def whole_reveal(self) -> int:
        """The `reveal` that gives all of the word in hand."""
        return len(self.attempt.result.view.hidden_places(self.entry)) if self.entry else 0

    @property
    def next_step(self) -> int | None:
        """From the whole solution, it is the first word that is still to play."""
        if self.step is None:
            return next((i for i, entry in enumerate(self.entries) if not entry.played), 0 if self.entries else None)
        return self.step + 1 if self.step + 1 < len(self.entries) else None

    def step_after(self, before: "Walk") -> int | None:
        """Where to go on in this solution, once the player has dealt with the word in hand of another."""
        passed = {entry.word for entry in before.entries[: before.step or 0]}
        waiting = [(entry.word in passed, i) for i, entry in enumerate(self.entries) if not entry.played]
        return min(waiting)[1] if waiting else None
