"""NYT Strands: theme words that cover the board."""

from __future__ import annotations

from typing import TYPE_CHECKING

from solve_shot.clues import parse_number
from solve_shot.fields import Field
from solve_shot.games.game import Clues, Game
from solve_shot.games.shared_fields import THEME

if TYPE_CHECKING:
    from solve_shot.solvers.board import Board

SHAPE = (8, 6)
COUNT = Field(
    "count",
    lambda text: parse_number(text, "The count"),
    "Number of words",
    "how many words the board holds, with the spangram",
    "7",
    kind="number",
)


def _claim(board: Board, clues: Clues) -> float:
    shaped = (board.height, board.width) == SHAPE
    if clues.get("count") or clues.get("theme"):
        return 0.94 if shaped or clues.get("count") else 0.8
    return 0.6 if shaped and len(board.tiles) == board.height * board.width else 0


GAME = Game(
    "strands",
    "Strands",
    "Theme words that cover the board",
    fields=(THEME, COUNT),
    solver="solve_shot.solvers.strands.solver:StrandsPuzzle",
    claim=_claim,
    usual_size=SHAPE,
    wordy=True,
)
