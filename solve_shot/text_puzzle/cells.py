"""How one cell is written: its tile, and any value, bonus or mark of a played blank."""

import re
from functools import lru_cache

from solve_shot.solvers.board import EMPTY, HOLE, Board, Cell

_LETTERS = r"[^\W\d_]{1,4}"
_TILE = re.compile(rf"[._?]|{_LETTERS}(/{_LETTERS})+|{_LETTERS}-?|-{_LETTERS}")
# After a tile: * for a played blank, its printed value, and its bonus. A bonus alone is an empty square.
_SCORED = re.compile(r"(?:([^\d*+]+)(\*)?(\d{1,2})?)?(?:(?:^|(?<=.)\+)([234][LW]))?")


@lru_cache(maxsize=1024)
def tile_of(cell: str) -> str:
    scored = _SCORED.fullmatch(cell.upper())
    tile = (scored[1] or EMPTY) if scored and cell else cell
    return HOLE if tile == "#" else tile


@lru_cache(maxsize=1024)
def is_tile(cell: str) -> bool:
    tile = tile_of(cell)
    return is_digit(tile) or (bool(_TILE.fullmatch(tile)) and not any(map(str.isnumeric, tile)))


def is_digit(cell: str) -> bool:
    """A tile only where the list has numbers; elsewhere it is a slip, or part of a title."""
    return len(cell) == 1 and cell in "0123456789"


def is_word(cell: str) -> bool:
    """Is it more like a word of a sentence than a tile?"""
    return len(cell) > 2 and (cell.isalpha() or not is_tile(cell))


def board_of(rows: list[list[str]]) -> Board:
    """The board whose cells are written so. Each must be a tile."""
    cells = {(r, c): cell.upper() for r, row in enumerate(rows) for c, cell in enumerate(row)}
    scored = {place: match for place, cell in cells.items() if len(cell) > 1 and (match := _SCORED.fullmatch(cell))}
    return Board(
        tuple(tuple(map(tile_of, row)) for row in rows),
        {place: int(match[3]) for place, match in scored.items() if match[3]},
        {place: match[4] for place, match in scored.items() if match[4]},
        frozenset(place for place, match in scored.items() if match[2]),
    )


def format_cell(board: Board, cell: Cell) -> str:
    tile = f"{board.grid[cell[0]][cell[1]]}{'*' * (cell in board.blanks)}{board.values.get(cell, '')}"
    bonus = board.bonuses.get(cell)
    return tile if not bonus else bonus if tile == EMPTY else f"{tile}+{bonus}"
