"""Letter wheels: words from a ring of letters, for a small crossword or for loose slots."""

from __future__ import annotations

from typing import TYPE_CHECKING

from solve_shot.games.game import Clues, Game
from solve_shot.games.shared_fields import HINTS, LENGTHS, RING

if TYPE_CHECKING:
    from solve_shot.solvers.board import Board


def _claim(board: Board, clues: Clues) -> float:
    return 0.99 if clues.get("wheel") else 0


GAME = Game(
    "wheel",
    "Letter wheel",
    "Words from a ring of letters",
    fields=(RING, LENGTHS, HINTS),
    solver="solve_shot.solvers.wheel:Wheel",
    claim=_claim,
    sign=lambda scene: scene.figures,
    usual_size=(0, 0),
    empty_cell="_",
)
