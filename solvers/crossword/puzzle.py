"""A crossword as the player gives it, and what its answer holds beyond words."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

from solve_shot.solvers.answer import Answer, Entry
from solve_shot.solvers.board import Board, Cell, Path
from solve_shot.solvers.language import Language
from solve_shot.solvers.notice import Notice
from solve_shot.solvers.position import Position
from solve_shot.solvers.slots import Bar, Direction, slot_paths

if TYPE_CHECKING:
    from solve_shot.solvers.crossword.clues.book import ClueBook


class Origin(NamedTuple):
    """The file that a crossword came from."""

    suffix: str
    data: bytes  # the file itself, so that writing it again loses nothing
    corner: Cell  # where the board starts in the file's grid
    cells: frozenset[Cell]  # the board's; with others, it is no longer the file's puzzle
    credits: Mapping[str, str]
    extras: Mapping[str, Path] = {}  # the cells of each clue that is for no plain slot, if the file names them
    notices: tuple[Notice, ...] = ()  # of what is unusual in it
    answer: Board | None = None  # its solution, if that is whole and not scrambled
    mistakes: frozenset[Cell] = frozenset()  # where the player's letters differ from that, and were left off the board
    is_draft: bool = False  # a setter has yet to finish its solution and its clues
    withheld: Literal["scrambled", "absent"] | None = None


@dataclass(frozen=True, kw_only=True)
class Crossword(Position):
    words: tuple[str, ...] = ()  # a fill-in's list
    clues: Mapping[str, str] = field(default_factory=dict, hash=False)  # by slot: {"12A": "Bright, as a day"}
    bars: tuple[Bar, ...] = ()
    clue_book: Callable[[Language], ClueBook] | None = None
    min_score: float | None = None
    origin: Origin | None = field(default=None, repr=False, hash=False)

    @property
    def is_clued(self) -> bool:
        """Has it one right answer, which its clues decide, whether or not we have them?"""
        if self.words or (self.origin and self.origin.is_draft):
            return False
        return bool(self.clues or self.pictured or (self.origin and self.origin.withheld))

    def word_paths(self) -> list[Path]:
        return [] if self.words else [path for _, _, path in slot_paths(self.board, self.bars)]


@dataclass(frozen=True)
class CrosswordEntry(Entry):
    guessed: bool = False  # a person should not rely on it
    rebus: tuple[str, ...] = ()  # each cell's share of the word, where a file puts several letters in an empty cell


@dataclass(frozen=True)
class Slot:
    """A numbered run of cells, and what is known of its word."""

    number: int
    start: Cell
    direction: Direction
    length: int
    pattern: str
    candidates: tuple[str, ...] = ()
    blamed: bool = False
    clue: str | None = None
    chances: tuple[float, ...] = ()  # of the candidates being the answer; there are none for a cryptic clue
    reasons: tuple[str, ...] = ()  # for each candidate of a cryptic clue, how the clue spells it; or nothing
    suspect: bool = False  # the player's own letters in it are probably wrong
    fillable: tuple[bool | None, ...] = ()  # of a setter's: whether the grid fills with each, or None if that is open

    @property
    def name(self) -> str:
        return f"{self.number} {self.direction}"

    @property
    def is_hopeless(self) -> bool:
        """No word could be found for it."""
        return self.blamed and not self.suspect

    @property
    def path(self) -> Path:
        (row, column), down = self.start, self.direction == "down"
        return tuple((row + place, column) if down else (row, column + place) for place in range(self.length))


@dataclass(frozen=True)
class CrosswordAnswer(Answer):
    slots: tuple[Slot, ...] = ()
    suspects: tuple[Cell, ...] = ()  # the player's letters that are probably wrong
    is_ranked: bool = False  # the candidates are the likeliest answers, and not words that a fill may have
