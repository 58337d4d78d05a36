"""Waffle: crossing words whose tiles are jumbled, and the fewest swaps that put them right."""

from __future__ import annotations

from typing import TYPE_CHECKING

from solve_shot.games.game import Clues, Game
from solve_shot.games.marks import MARKS

if TYPE_CHECKING:
    from solve_shot.solvers.board import Board


def _claim(board: Board, clues: Clues) -> float:
    """Without its colours it is still no other game's board, and the solver asks for them."""
    cells = {(r, c) for r in range(board.height) for c in range(board.width) if not (r % 2 and c % 2)}
    if min(board.height, board.width) < 5 or board.tiles.keys() != cells or board.has_empty_cells:
        return 0
    return 1.0 if clues.get("marks") else 0.7


GAME = Game(
    "waffle",
    "Waffle",
    "The finished board, in the fewest swaps",
    fields=(MARKS,),
    solver="solve_shot.solvers.waffle:Waffle",
    claim=_claim,
    usual_size=(5, 5),
    sign=lambda scene: [board for board in scene.boards if 3 <= min(board.lattice.height, board.lattice.width) <= 9],
    findings=("hint",),
)
