"""Waffle: crossing words whose tiles are jumbled, and the fewest swaps that put them right."""

from __future__ import annotations

from typing import TYPE_CHECKING

from solve_shot.games.game import Clues, Game
from solve_shot.games.marks import MARKS

if TYPE_CHECKING:
    from solve_shot.solvers.board import Board
    from solve_shot.vision.scene import Grid


def _claim(board: Board, clues: Clues) -> float:
    """Without its colours it is still no other game's board, and the solver asks for them."""
    cells = {(r, c) for r in range(board.height) for c in range(board.width) if not (r % 2 and c % 2)}
    if min(board.height, board.width) < 5 or board.tiles.keys() != cells or board.has_empty_cells:
        return 0
    return 1.0 if clues.get("marks") else 0.7


def _may_be(board: Grid) -> bool:
    """It has some holes; or only its full rows or columns were seen."""
    short, long = sorted((board.lattice.height, board.lattice.width))
    holes = sum(not cell.text.isalpha() for cell in board.cells.values())
    return short >= 3 and long <= 9 and (holes > 2 or long == 2 * short - 1)


GAME = Game(
    "waffle",
    "Waffle",
    "The finished board, in the fewest swaps",
    fields=(MARKS,),
    solver="solve_shot.solvers.waffle:Waffle",
    claim=_claim,
    usual_size=(5, 5),
    sign=lambda scene: list(filter(_may_be, scene.boards)),
    findings=("hint",),
)
