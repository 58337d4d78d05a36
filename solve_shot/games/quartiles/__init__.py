"""Quartiles: words from tiles of a few letters each."""

from __future__ import annotations

from typing import TYPE_CHECKING

from solve_shot.games.game import Clues, Game

if TYPE_CHECKING:
    from solve_shot.solvers.board import Board


def _claim(board: Board, clues: Clues) -> float:
    long = sum(len(tile) > 1 and tile.isalpha() for tile in board.tiles.values())
    return 0.945 if long >= 12 and 4 * long > 3 * len(board.tiles) else 0


GAME = Game(
    "quartiles",
    "Quartiles",
    "The five long words, and all the others",
    fields=(),
    solver="solve_shot.solvers.quartiles:Quartiles",
    claim=_claim,
    usual_size=(5, 4),
    long_tiles=True,
    sign=lambda scene: [board for board in scene.boards if board.lattice.width in (3, 4, 5)],
)
