"""What each game of the family fixes: its tiles' values and numbers, its bonus and its usual premium squares."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from solve_shot.solvers.board import Cell
from solve_shot.solvers.language import Language
from solve_shot.solvers.letter_values import by_letter

TILE_SETS = Path(__file__).with_name("tile_sets.txt")
RACK_SIZE = 7
LARGEST_RACK = 9
FULL_BOARD = 15
SMALL_BAG = 52  # the tiles of a quick game on a smaller board
Layout = Mapping[Cell, str]  # the premium squares, as 2L or 3W


class TileSet(NamedTuple):
    values: Mapping[str, int]
    bag: Mapping[str, int]  # how many there are of each tile


class Rules(NamedTuple):
    name: str
    title: str
    bingo: int  # for playing a whole rack
    layouts: Mapping[int, Layout]  # by the board's size
    least_to_swap: int = RACK_SIZE  # tiles in the bag
    last_round: bool = False  # once the bag is empty each side has one more turn, and tiles left over cost nothing

    @property
    def sets(self) -> Mapping[str, TileSet]:
        """By language, where they are known."""
        return _tile_sets()[self.name]

    def tiles_in(self, language: Language) -> TileSet:
        """Where this game's tiles for a language are not known, Scrabble's are the nearest."""
        return self.sets.get(language.code) or SCRABBLE.sets[language.code]

    def bag(self, height: int, width: int, language: Language) -> Mapping[str, int] | None:
        """The tiles of a game on such a board, if they are known."""
        known = self.sets.get(language.code if height == FULL_BOARD else f"{language.code}-{height}")
        return known.bag if known and height == width else None

    def tile_count(self, size: int, language: Language) -> int:
        bag = self.bag(size, size, language) or self.tiles_in(language).bag
        return sum(bag.values()) if size >= FULL_BOARD else SMALL_BAG


@cache
def _tile_sets() -> dict[str, dict[str, TileSet]]:
    sets: dict[str, dict[str, TileSet]] = {}
    for entry in TILE_SETS.read_text(encoding="utf-8").split("\n\n")[1:]:
        name, values, bag = entry.splitlines()
        game, language = name.split()
        sets.setdefault(game, {})[language] = TileSet(by_letter(values), by_letter(bag))
    return sets


def mirrored(cell: Cell, size: int) -> set[Cell]:
    """The squares that a board's symmetry makes alike."""
    last = size - 1
    return {(r, c) for y, x in (cell, cell[::-1]) for r in (y, last - y) for c in (x, last - x)}


def _layout(size: int, eighth: Mapping[str, list[Cell]]) -> Layout:
    return {square: bonus for bonus, cells in eighth.items() for cell in cells for square in mirrored(cell, size)}


SCRABBLE = Rules(
    "scrabble",
    "Scrabble",
    50,
    {
        15: _layout(
            15,
            {
                "3W": [(0, 0), (0, 7)],
                "2W": [(1, 1), (2, 2), (3, 3), (4, 4), (7, 7)],
                "3L": [(1, 5), (5, 5)],
                "2L": [(0, 3), (2, 6), (3, 7), (6, 6)],
            },
        ),
        21: _layout(  # Super Scrabble
            21,
            {
                "4W": [(0, 0)],
                "3W": [(0, 7), (3, 3), (3, 10)],
                "2W": [(1, 1), (2, 2), (4, 4), (5, 5), (6, 6), (7, 7), (10, 10), (1, 8), (2, 9)],
                "4L": [(2, 5)],
                "3L": [(1, 4), (4, 8), (8, 8)],
                "2L": [(0, 3), (0, 10), (3, 6), (5, 9), (6, 10), (9, 9)],
            },
        ),
    },
)
WWF = Rules(
    "wwf",
    "Words With Friends",
    35,
    {
        15: _layout(
            15,
            {"3W": [(0, 3)], "2W": [(1, 5), (3, 7)], "3L": [(0, 6), (3, 3), (5, 5)], "2L": [(1, 2), (2, 4), (4, 6)]},
        ),
        11: _layout(11, {"3W": [(0, 2)], "2W": [(1, 1), (1, 5)], "3L": [(0, 0), (2, 2), (3, 3)], "2L": [(2, 4)]}),
    },
    least_to_swap=1,
)
WORDFEUD = Rules(
    "wordfeud",
    "Wordfeud",
    40,
    {
        15: _layout(
            15,
            {
                "3W": [(0, 4)],
                "2W": [(2, 2), (3, 7), (4, 4)],
                "3L": [(0, 0), (1, 5), (3, 3), (5, 5)],
                "2L": [(0, 7), (1, 1), (2, 6), (4, 6)],
            },
        )
    },
)
CROSSPLAY = Rules(
    "crossplay",
    "Crossplay",
    40,
    {
        15: _layout(
            15,
            {
                "3W": [(0, 3)],
                "2W": [(1, 1), (3, 7)],
                "3L": [(0, 0), (1, 6), (4, 5)],
                "2L": [(0, 7), (2, 4), (3, 3), (5, 7)],
            },
        )
    },
    last_round=True,
)
RULES = {rules.name: rules for rules in (SCRABBLE, WWF, WORDFEUD, CROSSPLAY)}
