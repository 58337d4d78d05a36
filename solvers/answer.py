"""What a solver gives back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from solve_shot.solvers.board import Cell, Path


@dataclass(frozen=True)
class Entry:
    """One word of a solution."""

    word: str
    path: Path
    played: bool = False  # the player has it already: locked, struck off, coloured or filled in
    spangram: bool = False
    bonus: bool = False  # a wheel's word that fills no slot
    swipe: tuple[int, ...] = ()  # a wheel's word, as places in `Puzzle.wheel`


Solution = tuple[Entry, ...]


@dataclass(frozen=True)
class Slot:
    """A crossword's run of cells."""

    number: int
    start: Cell
    direction: Literal["across", "down"]
    length: int
    pattern: str
    candidates: tuple[str, ...] = ()
    blamed: bool = False


@dataclass(frozen=True)
class Answer:
    """There are solutions, best first, exactly when it is not `unsolved`; a message, when it is not `solved`."""

    status: Literal["solved", "partial", "unsolved"]
    solutions: tuple[Solution, ...] = ()
    message: str | None = None
    notices: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    leftover: str | None = None
    slots: tuple[Slot, ...] = ()
    forced: Mapping[Cell, str] = field(default_factory=dict)  # a crossword's letters that every fill shares
    exhaustive: bool = False
