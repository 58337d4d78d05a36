"""Crosswords: a grid to finish or to fill, or a list to place."""

from __future__ import annotations

from typing import TYPE_CHECKING

from solve_shot.games.crossword.fields import CLUES
from solve_shot.games.game import Clues, FileFormat, Game
from solve_shot.games.shared_fields import WORDS

if TYPE_CHECKING:
    from solve_shot.solvers.board import Board


def _claim(board: Board, clues: Clues) -> float:
    return 0.98 if board.has_empty_cells else 0


GAME = Game(
    "crossword",
    "Crossword",
    "Finish a grid, or place a list",
    fields=(WORDS, CLUES),
    solver="solve_shot.solvers.crossword.solver:Crossword",
    claim=_claim,
    usual_size=(5, 5),
    empty_cell="_",
    findings=("slots",),
    formats=(FileFormat(".puz", rb".{0,52}ACROSS&DOWN\0", "solve_shot.games.crossword.puz_file", written=True),),
)
