"""A crossword as the player gives it, and what its answer holds beyond words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from solve_shot.solvers.answer import Answer
from solve_shot.solvers.board import Board, Cell, Path
from solve_shot.solvers.position import Position


class Origin(NamedTuple):
    """The .puz file that a crossword came from."""

    data: bytes  # the file itself, so that writing it again loses nothing
    answer: Board | None = None  # its solution, if that is whole and not scrambled
    mistakes: int = 0  # how many of the player's letters differ from that, and were left off the board


@dataclass(frozen=True, kw_only=True)
class Crossword(Position):
    words: tuple[str, ...] = ()  # a fill-in's list
    clues: Mapping[str, str] = field(default_factory=dict, hash=False)  # by slot: {"12A": "Bright, as a day"}
    origin: Origin | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Slot:
    """A numbered run of cells, and what is known of its word."""

    number: int
    start: Cell
    direction: Literal["across", "down"]
    length: int
    pattern: str
    candidates: tuple[str, ...] = ()
    blamed: bool = False

    @property
    def name(self) -> str:
        return f"{self.number} {self.direction}"

    @property
    def path(self) -> Path:
        (row, column), down = self.start, self.direction == "down"
        return tuple((row + place, column) if down else (row, column + place) for place in range(self.length))


@dataclass(frozen=True)
class CrosswordAnswer(Answer):
    slots: tuple[Slot, ...] = ()
    forced: Mapping[Cell, str] = field(default_factory=dict)  # the letters that every fill shares
