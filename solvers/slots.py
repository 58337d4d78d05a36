"""The slots of a board whose words cross."""

from collections.abc import Iterable
from typing import Literal

from solve_shot.solvers.board import Board, Cell, Path

Bar = tuple[Cell, Cell]  # the two cells that it parts, in reading order
Direction = Literal["across", "down"]


def slot_paths(board: Board, bars: Iterable[Bar] = ()) -> list[tuple[int, Direction, Path]]:
    """Each slot's number, direction and cells, by number and with across before down."""
    barred, found = set(bars), []
    steps: dict[Direction, Cell] = {"across": (0, 1), "down": (1, 0)}
    for direction, (down, right) in steps.items():
        ending_at: dict[Cell, Path] = {}
        for cell in board.tiles:
            before = cell[0] - down, cell[1] - right
            ending_at[cell] = (*(() if (before, cell) in barred else ending_at.pop(before, ())), cell)
        found += [(path[0], direction, path) for path in ending_at.values() if len(path) > 1]
    found.sort()
    numbers = {start: n for n, start in enumerate(dict.fromkeys(start for start, _, _ in found), 1)}
    return [(numbers[start], direction, path) for start, direction, path in found]
