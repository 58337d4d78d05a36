"""Where tiles stand after others have vanished."""

from collections.abc import Iterable

from solve_shot.solvers.board import Board, Cell


def places(board: Board, gone: Iterable[Cell]) -> dict[Cell, Cell]:
    """For each remaining tile, by its cell in `board`, where it stands once `gone` have vanished and the rest fallen.

    Tiles fall to the bottom row, through any holes that the board came with.
    """
    vanished = set(gone)
    free_row = [board.height - 1] * board.width
    fallen = {}
    for row, column in reversed(board.tiles):
        if (row, column) not in vanished:
            fallen[row, column] = (free_row[column], column)
            free_row[column] -= 1
    return dict(reversed(fallen.items()))
