"""Wordle: the best next guess, from the colours of those so far."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from solve_shot.clues import parse_number
from solve_shot.fields import Field, flag
from solve_shot.games.game import Clues, Game
from solve_shot.games.marks import MARKS
from solve_shot.games.shared_fields import LENGTHS

if TYPE_CHECKING:
    from solve_shot.solvers.board import Board
    from solve_shot.vision.scene import Grid


ONE_SHADE = 12  # levels


def _claim(board: Board, clues: Clues) -> float:
    return 0.995 if clues.get("marks") or clues.get("boards") else 0


def _may_be(board: Grid) -> bool:
    """It has empty tiles, or tiles of unlike colours, or is a line of a board, or says everything twice."""
    cells = board.cells.values()
    shades = (max(levels) - min(levels) for levels in zip(*(cell.ground for cell in cells), strict=True))
    is_part = board.lattice.height < 4 or 2 * len(set(board.rows[0].split())) <= board.lattice.width
    return is_part or not all(cell.text.isalpha() for cell in cells) or max(shades) > ONE_SHADE


GAME = Game(
    "wordle",
    "Wordle",
    "The best next guess, on one board or several",
    fields=(
        MARKS,
        Field(
            "boards",
            partial(parse_number, what="The number of boards"),
            "Boards",
            "how many boards take each guess; put / between their colours",
            "4",
            kind="number",
        ),
        LENGTHS,
        flag("hard", "Hard mode", "guess only words that keep the greens and use the yellows"),
    ),
    solver="solve_shot.solvers.wordle:Guesses",
    claim=_claim,
    usual_size=(0, 0),
    form_size=(6, 5),
    played_rows=True,
    sign=lambda scene: scene.boards[1:] or list(filter(_may_be, scene.boards)),
    findings=("candidates", "chances", "by_board", "review", "hint"),
)
