"""Quartiles: words from tiles of a few letters each."""

from __future__ import annotations

from typing import TYPE_CHECKING

from solve_shot.games.game import Clues, Game

if TYPE_CHECKING:
    from solve_shot.solvers.board import Board
    from solve_shot.vision.scene import Grid


def _claim(board: Board, clues: Clues) -> float:
    long = sum(len(tile) > 1 and tile.isalpha() for tile in board.tiles.values())
    return 0.945 if long >= 12 and 4 * long > 3 * len(board.tiles) else 0


def may_be(board: Grid) -> bool:
    """A square of square cells, each with one clear letter, is not worth reading again."""
    lattice, (across, down) = board.lattice, (abs(complex(*step)) for step in board.lattice.steps)
    plain = sum(len(cell.text) == 1 and not cell.doubtful for cell in board.cells.values())
    is_odd = across > 1.1 * down or lattice.height > lattice.width or plain < 0.7 * len(board.cells)
    return 3 <= lattice.width <= 5 and 3 <= lattice.height <= 7 and is_odd


GAME = Game(
    "quartiles",
    "Quartiles",
    "The five long words, and all the others",
    fields=(),
    solver="solve_shot.solvers.quartiles:Quartiles",
    claim=_claim,
    usual_size=(5, 4),
    long_tiles=True,
    wordy=True,
    sign=lambda scene: list(filter(may_be, scene.boards)),
)
