"""A board as the player gives it, and the words of its answer."""

from dataclasses import dataclass

from solve_shot.solvers.answer import Entry
from solve_shot.solvers.position import Position


@dataclass(frozen=True, kw_only=True)
class StrandsPuzzle(Position):
    theme: str | None = None
    count: int | None = None  # of the words, with the spangram


@dataclass(frozen=True)
class ThemeWord(Entry):
    spangram: bool = False
