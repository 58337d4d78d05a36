"""What every solver gives back. A game that has more to say subclasses these, and its fields reach the JSON."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from solve_shot.solvers.board import Path
from solve_shot.solvers.notice import Notice


class _EmptyWhereAbsent:
    """As in the JSON, what applies only to another game is empty."""

    if not TYPE_CHECKING:  # so that our own code is still held to each game's type

        def __getattr__(self, name):
            if name.startswith("_"):
                raise AttributeError(name)
            return ()


@dataclass(frozen=True)
class Entry(_EmptyWhereAbsent):
    """One word of a solution."""

    word: str
    path: Path
    played: bool = False  # the player has it already: locked, struck off, coloured or filled in
    bonus: bool = False  # the game does not need it
    score: int | None = None


Solution = tuple[Entry, ...]


@dataclass(frozen=True)
class Answer(_EmptyWhereAbsent):
    """There are solutions, best first, exactly when it is not `unsolved`; and reasons, when it is not `solved`."""

    status: Literal["solved", "partial", "unsolved"]
    solutions: tuple[Solution, ...] = ()
    reasons: tuple[Notice, ...] = ()
    notices: tuple[Notice, ...] = ()
    missing: tuple[str, ...] = ()
    leftover: str | None = None
    exhaustive: bool = False

    @property
    def message(self) -> str | None:
        return " ".join(map(str, self.reasons)) or None
