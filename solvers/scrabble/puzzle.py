"""A turn in a game of the Scrabble family, and a move that answers it."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from string import digits
from typing import Any

from solve_shot.solvers.answer import Entry
from solve_shot.solvers.board import BLANK, EMPTY, HOLE, Cell, Path
from solve_shot.solvers.letter_values import split_tiles
from solve_shot.solvers.position import Position
from solve_shot.solvers.scrabble.rules import RULES, Layout, Rules

ACROSS, DOWN = (0, 1), (1, 0)


@dataclass(frozen=True, kw_only=True)
class Scrabble(Position):
    """The board holds letters and empty squares. A `?` on it is a tile that could not be read."""

    rack: str = ""  # a tile of two letters is in brackets: [CH]EA
    rules: str | None = None
    letter_values: tuple[str, ...] = ()  # such as B4, where this game's tiles differ from the rules'
    order: str | None = None  # `leave` weighs what a move keeps on the rack
    lexicon: str | None = None  # the family of the game's word list; North American unless it is `collins`

    @cached_property
    def game(self) -> Rules:
        """The rules that were named; or else those whose usual board is most like this one."""
        if self.rules:
            return RULES[self.rules]
        fitting = [rules for rules in RULES.values() if self.usual_premiums(rules)] or RULES.values()
        return max(fitting, key=lambda rules: len(self.usual_premiums(rules).items() & self.board.bonuses.items()))

    def usual_premiums(self, rules: Rules) -> Layout:
        layout = rules.layouts.get(self.board.height, {}) if self.board.height == self.board.width else {}
        return {cell: bonus for cell, bonus in layout.items() if cell not in self.letters}

    @cached_property
    def premiums(self) -> Layout:
        """Those that no tile covers."""
        typed = {cell: bonus for cell, bonus in self.board.bonuses.items() if cell not in self.letters}
        return typed or self.usual_premiums(self.game)

    @cached_property
    def values(self) -> dict[str, int]:
        return {**self.game.tiles_in(self.language).values, **self._own_values}

    @cached_property
    def _own_values(self) -> dict[str, int]:
        own = {self.letters[cell]: value for cell, value in self.board.values.items() if value and cell in self.letters}
        tiles = {entry: entry.rstrip(digits) for entry in self.letter_values}
        return own | {self.language.fold(tile): int(entry.removeprefix(tile)) for entry, tile in tiles.items()}

    @property
    def unvalued(self) -> list[str]:
        """The tiles in play whose values neither the game's rules nor the player have given."""
        known = self.game.sets.get(self.language.code)
        real = {*self.held, *(tile for cell, tile in self.letters.items() if cell not in self.board.blanks)}
        return sorted(real - {BLANK, *self._own_values, *(known.values if known else ())})

    @cached_property
    def held(self) -> list[str]:
        """The rack's tiles, folded. Two letters that are no tile of the language are two tiles."""
        tiles = (self.language.fold(tile) or tile for tile in split_tiles(self.rack))
        return [part for tile in tiles for part in ([tile] if tile in self.language.long_tiles else tile)]

    @cached_property
    def long_tiles(self) -> tuple[str, ...]:
        """Those in play, and the rest of the game's set unless the board spells them with single tiles."""
        if not self.language.long_tiles:
            return ()
        known, shown = self.game.sets.get(self.language.code), {*self.held, *self.letters.values()}
        apart = {self.letters[a] + self.letters[b] for run in runs(self.letters) for a, b in pairwise(run)}
        in_set = known.bag.keys() - apart if known else set()
        return tuple(tile for tile in self.language.long_tiles if tile in shown or tile in in_set)

    @property
    def alphabet(self) -> tuple[str, ...]:
        """Every tile that a word may have."""
        return (*self.language.alphabet, *self.long_tiles)

    def tiles_of(self, word: str) -> list[str]:
        return re.findall("|".join([*self.long_tiles, "."]), word)

    @cached_property
    def letters(self) -> dict[Cell, str]:
        tiles = self.board.tiles.items()
        return {cell: self.language.fold(tile) or tile for cell, tile in tiles if tile != EMPTY}

    @property
    def centre(self) -> Cell:
        return self.board.height // 2, self.board.width // 2

    def word_paths(self) -> list[Path]:
        return runs(self.letters)

    def implied(self) -> dict[str, Any]:
        """A dot is how many people write an empty square, and a tile that prints 0 is a blank."""
        board = self.board
        grid = tuple(tuple(EMPTY if tile == HOLE else tile for tile in row) for row in board.grid)
        blanks = board.blanks | {cell for cell, value in board.values.items() if not value}
        return {"board": replace(board, grid=grid, bonuses=self.premiums, blanks=blanks), "rules": self.game.name}


@dataclass(frozen=True)
class Formed(Entry):
    """A word that a move makes. The main word speaks for the whole move."""

    doubtful: bool = False  # the game may refuse it; on the main word, any word of the move
    risks: tuple[str, ...] = ()  # the words that the game may refuse
    chance: float = 0.0  # that the game takes the whole move, if that is in doubt and has been fitted
    gain: int | None = None  # a move that is worth a try scores this much more than the first
    blanks: tuple[Cell, ...] = ()  # where the move plays them
    leave: str = ""  # what stays on the rack
    leave_worth: float | None = None  # in points


def runs(cells: Collection[Cell]) -> list[Path]:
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


def laid(puzzle: Scrabble, move: Entry) -> dict[Cell, str]:
    """The letters that a move's main word adds to the board."""
    return {
        cell: letter
        for cell, letter in zip(move.path, puzzle.tiles_of(move.word), strict=True)
        if cell not in puzzle.letters
    }
