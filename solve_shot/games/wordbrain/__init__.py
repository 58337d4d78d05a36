"""WordBrain: words whose tiles vanish, so that the rest fall."""

from __future__ import annotations

from typing import TYPE_CHECKING

from solve_shot.games.game import Clues, Game
from solve_shot.games.shared_fields import HINTS, LENGTHS, THEME

if TYPE_CHECKING:
    from solve_shot.solvers.board import Board


def _claim(board: Board, clues: Clues) -> float:
    return 0.95 if clues.get("lengths") or clues.get("hints") else 0


GAME = Game(
    "wordbrain",
    "WordBrain",
    "Tiles vanish, and the rest fall",
    fields=(LENGTHS, HINTS, THEME),
    solver="solve_shot.solvers.wordbrain.solver:WordBrain",
    claim=_claim,
    empty_cell=".",
)
