"""Crosswords: clues to answer, a grid to fill, or a list to place."""

from __future__ import annotations

from typing import TYPE_CHECKING

from solve_shot.games.crossword.fields import BARS, CLUE_BOOK, CLUES, MIN_SCORE
from solve_shot.games.crossword.formats import FORMATS
from solve_shot.games.game import Clues, Game
from solve_shot.games.shared_fields import WORDS

if TYPE_CHECKING:
    from solve_shot.solvers.board import Board


def _claim(board: Board, clues: Clues) -> float:
    is_grid = board.has_empty_cells and not (board.bonuses or board.blanks)
    return 0.98 if is_grid or clues.keys() & {"clues", "bars"} else 0


GAME = Game(
    "crossword",
    "Crossword",
    "Answer clues, fill a grid, or place a list",
    fields=(WORDS, CLUES, BARS, CLUE_BOOK, MIN_SCORE),
    solver="solve_shot.solvers.crossword.solver:Crossword",
    claim=_claim,
    usual_size=(5, 5),
    empty_cell="_",
    findings=("slots",),
    formats=FORMATS,
    installer="solve_shot.solvers.crossword.clues.reference",
)
