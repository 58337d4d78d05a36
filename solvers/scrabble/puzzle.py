"""A turn in a game of the Scrabble family."""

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
from solve_shot.solvers.scrabble.rules import RACK_SIZE, RULES, Layout, Rules

ACROSS, DOWN = (0, 1), (1, 0)


@dataclass(frozen=True, kw_only=True)
class Scrabble(Position):
    """The board holds letters and empty squares. A `?` on it is a tile that could not be read."""

    rack: str = ""  # a tile of two letters is in brackets: [CH]EA
    rules: str | None = None
    letter_values: tuple[str, ...] = ()  # such as B4, where this game's tiles differ from the rules'
    scores: tuple[int, ...] = ()  # the player's and the opponent's
    bag: int | None = None  # how many tiles the game says are left in it
    move: str | None = None  # the player's own, to be reviewed
    kept: str | None = None  # between the player's move and their next rack, the tiles that they did not play
    order: str | None = None  # `win`, unless it is `score` or `leave`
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

    @property
    def lead(self) -> int:
        """The scores are taken to be level if they are not known."""
        return self.scores[0] - self.scores[1] if self.scores else 0

    @property
    def plays_to_win(self) -> bool:
        return self.order in (None, "win")

    @property
    def family(self) -> str:
        return self.lexicon or "american"

    @property
    def rack_size(self) -> int:
        return max(RACK_SIZE, len(self.held))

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
    tiles = zip(move.path, puzzle.tiles_of(move.word), strict=True) if move.path else ()
    return {cell: letter for cell, letter in tiles if cell not in puzzle.letters}
