"""A turn in a game of the Scrabble family, and a move that answers it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from solve_shot.solvers.board import EMPTY, Board, Cell, Path
from solve_shot.solvers.language import ENGLISH, Language
from solve_shot.solvers.scrabble.rules import SCRABBLE, Layout, Rules

ACROSS, DOWN = (0, 1), (1, 0)


@dataclass(frozen=True)
class Position:
    board: Board  # letters and EMPTY; BLANK is a tile that could not be read
    rack: str
    premiums: Layout
    rules: Rules = SCRABBLE
    blanks: frozenset[Cell] = frozenset()  # played blanks
    own_values: Mapping[str, int] = field(default_factory=dict)  # where this game's tiles differ from the rules'
    language: Language = ENGLISH

    @cached_property
    def values(self) -> dict[str, int]:
        return {**self.rules.values_in(self.language.code), **self.own_values}

    @cached_property
    def letters(self) -> dict[Cell, str]:
        return {cell: tile for cell, tile in self.board.tiles.items() if tile != EMPTY}

    @property
    def centre(self) -> Cell:
        return self.board.height // 2, self.board.width // 2


@dataclass(frozen=True)
class Word:
    word: str
    path: Path
    chance: float  # that the game takes it


@dataclass(frozen=True)
class Move:
    words: tuple[Word, ...]  # the main one, then the cross-words
    tiles: Mapping[Cell, str]  # those that it plays
    blanks: tuple[Cell, ...]
    score: int
    leave: str
    leave_worth: float


def runs(cells: Mapping[Cell, object]) -> list[Path]:
    """Every unbroken line of two or more of these cells, across and down."""
    found = []
    for dr, dc in (ACROSS, DOWN):
        for r, c in cells:
            if (r - dr, c - dc) not in cells and (r + dr, c + dc) in cells:
                run = [(r, c)]
                while (following := (run[-1][0] + dr, run[-1][1] + dc)) in cells:
                    run.append(following)
                found.append(tuple(run))
    return found
