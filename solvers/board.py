"""A board of tiles.

cell   a (row, column) place, counted from 0 at the top left
tile   what a cell shows: `A`, `QU`, `U/M` (either), `SUB-` (starts a word), `-ING` (ends one), `?` or `_`
bonus  what a cell multiplies: `2L`, `3L` or `4L` for a letter, and `2W`, `3W` or `4W` for a word
path   the cells that spell a word, in order
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

Cell = tuple[int, int]
Path = tuple[Cell, ...]

HOLE = "."  # a block, or no tile
EMPTY = "_"  # a cell to be filled
BLANK = "?"  # matches any letter

STRAIGHT_STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))
STEPS = (*STRAIGHT_STEPS, (1, 1), (-1, 1), (1, -1), (-1, -1))


@dataclass(frozen=True)
class Board:
    """Rows of equal length; some games have none."""

    grid: tuple[tuple[str, ...], ...] = ()
    values: Mapping[Cell, int] = field(default_factory=dict, hash=False)  # as printed on the tiles
    bonuses: Mapping[Cell, str] = field(default_factory=dict, hash=False)
    blanks: frozenset[Cell] = frozenset()  # letters that were played with a blank tile

    @classmethod
    def of(cls, rows: Iterable[str]) -> "Board":
        """The board with these rows, written as in a result: `["C A T", ". _ R"]`."""
        return cls(tuple(tuple(row.split()) for row in rows))

    @property
    def rows(self) -> list[str]:
        return [" ".join(row) for row in self.grid]

    @property
    def height(self) -> int:
        return len(self.grid)

    @property
    def width(self) -> int:
        return len(self.grid[0]) if self.grid else 0

    @cached_property
    def tiles(self) -> dict[Cell, str]:
        """Every cell that is no hole, in reading order."""
        return {(r, c): tile for r, row in enumerate(self.grid) for c, tile in enumerate(row) if tile != HOLE}

    @property
    def has_empty_cells(self) -> bool:
        return EMPTY in self.tiles.values()

    @cached_property
    def neighbours(self) -> dict[Cell, list[Cell]]:
        """The tiles that touch each tile, diagonals included."""
        return {(r, c): [(r + dr, c + dc) for dr, dc in STEPS if (r + dr, c + dc) in self.tiles] for r, c in self.tiles}

    def changed(self, tiles: Mapping[Cell, str]) -> "Board":
        rows = enumerate(self.grid)
        grid = tuple(tuple(tiles.get((r, c), tile) for c, tile in enumerate(row)) for r, row in rows)
        return replace(self, grid=grid)

    def trimmed(self) -> tuple["Board", Cell]:
        """The board without its outer rows and columns of holes, and where its first cell stood."""
        if not self.tiles:
            return Board(), (0, 0)
        rows, columns = zip(*self.tiles, strict=True)
        top, left = min(rows), min(columns)
        return self.cropped(top, left, max(rows) - top + 1, max(columns) - left + 1), (top, left)

    def cropped(self, top: int, left: int, height: int, width: int) -> "Board":
        kept = {(r + top, c + left): (r, c) for r in range(height) for c in range(width)}
        return Board(
            tuple(row[left : left + width] for row in self.grid[top : top + height]),
            {kept[cell]: value for cell, value in self.values.items() if cell in kept},
            {kept[cell]: bonus for cell, bonus in self.bonuses.items() if cell in kept},
            frozenset(kept[cell] for cell in self.blanks if cell in kept),
        )

    def leftover(self, paths: Iterable[Path]) -> str:
        """The letters that none of the paths uses, in reading order."""
        used = {cell for path in paths for cell in path}
        return "".join(tile for cell, tile in self.tiles.items() if cell not in used and tile != EMPTY)
