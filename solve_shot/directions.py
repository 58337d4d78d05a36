"""Places and directions in words. Rows and columns count from 1 here, as people count them."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from solve_shot.solvers.board import Cell, Path


class Direction(NamedTuple):
    name: str
    arrow: str
    compass: str  # for a terminal that has no arrows


_DIRECTIONS = {
    (0, 1): Direction("right", "→", "E"),
    (1, 1): Direction("down-right", "↘", "SE"),
    (1, 0): Direction("down", "↓", "S"),
    (1, -1): Direction("down-left", "↙", "SW"),
    (0, -1): Direction("left", "←", "W"),
    (-1, -1): Direction("up-left", "↖", "NW"),
    (-1, 0): Direction("up", "↑", "N"),
    (-1, 1): Direction("up-right", "↗", "NE"),
}


def place(cell: Cell) -> str:
    return f"row {cell[0] + 1}, column {cell[1] + 1}"


def steps(path: Path) -> Iterator[Direction]:
    for before, after in pairwise(path):
        leap = f"({place(after)})"
        yield _DIRECTIONS.get((after[0] - before[0], after[1] - before[1]), Direction(leap, leap, leap))


def start(path: Path) -> str:
    """Where a path starts, and which way it sets off."""
    return ", ".join([place(path[0]), *(step.name for step in steps(path[:2]))]) if path else ""
