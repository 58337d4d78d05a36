"""Spelling Bee: every word of seven letters' making that uses the one at the centre."""

from __future__ import annotations

from typing import TYPE_CHECKING

from solve_shot import clues
from solve_shot.fields import Field
from solve_shot.games.game import Clues, Game
from solve_shot.games.shared_fields import RING

if TYPE_CHECKING:
    from solve_shot.solvers.board import Board


def _claim(board: Board, given: Clues) -> float:
    return 1.0 if given.get("centre") else 0


GAME = Game(
    "bee",
    "Spelling Bee",
    "Words from a hive of letters",
    fields=(RING, Field("centre", clues.parse_letters, "Centre letter", "the letter that every word must use", "E")),
    solver="solve_shot.solvers.bee:Hive",
    claim=_claim,
    sign=lambda scene: scene.figures,
    usual_size=(0, 0),
    findings=("hint",),
)
