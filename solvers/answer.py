"""What every solver gives back. A game that has more to say subclasses these, and its fields reach the JSON."""

from dataclasses import dataclass
from typing import Any, Literal

from solve_shot.solvers.board import Cell, Path
from solve_shot.solvers.notice import Notice


class _Marks:
    """What only some games say of a word. As in the JSON, it is empty in the others."""

    blanks: tuple[Cell, ...] = ()
    chance: float = 0.0
    cost: float | None = None
    doubtful: bool = False
    gain: int | None = None
    guessed: bool = False
    leave: str = ""
    leave_worth: float | None = None
    line: tuple[Any, ...] = ()
    outcome: int | None = None
    pangram: bool = False
    quartile: bool = False
    rebus: tuple[str, ...] = ()
    risks: tuple[str, ...] = ()
    spangram: bool = False
    swap: str | None = None
    swipe: tuple[int, ...] = ()
    wins: float | None = None


class _Findings:
    """What only some games say of the whole puzzle."""

    by_board: tuple[Any, ...] = ()
    candidates: tuple[str, ...] = ()
    chances: tuple[float, ...] = ()
    highest: Any = None
    hint: tuple[str, ...] = ()
    in_bag: int | None = None
    own_move: Any = None
    pairs: tuple[str, ...] = ()
    review: tuple[Any, ...] = ()
    slots: tuple[Any, ...] = ()
    swaps: tuple[Any, ...] = ()
    unseen: str | None = None


@dataclass(frozen=True)
class Entry(_Marks):
    """One word of a solution."""

    word: str
    path: Path
    played: bool = False  # the player has it already: locked, struck off, coloured or filled in
    bonus: bool = False  # the game does not need it
    score: int | None = None


Solution = tuple[Entry, ...]


@dataclass(frozen=True)
class Answer(_Findings):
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
