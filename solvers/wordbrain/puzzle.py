"""A level as the player gives it."""

from dataclasses import dataclass

from solve_shot.solvers.position import Position


@dataclass(frozen=True, kw_only=True)
class WordBrain(Position):
    lengths: tuple[int, ...] = ()
    hints: tuple[str, ...] = ()  # patterns such as C__, one for each slot
    theme: str | None = None
