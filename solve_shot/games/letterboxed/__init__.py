"""Letter Boxed: the shortest chain of words that uses every letter round a square."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from solve_shot import clues
from solve_shot.fields import Field
from solve_shot.games.game import Clues, Game

if TYPE_CHECKING:
    from solve_shot.solvers.board import Board

SIDE_COUNT = 4


def _parse_sides(text: str) -> tuple[str, ...]:
    """`DKM, NPT, ...`, `DKM NPT ...`, `DKM-NPT-...`, or all the letters run together."""
    sides = clues.items(text)
    sides = re.findall(r"[^\s/-]+", sides[0]) if len(sides) == 1 else sides
    letters = "".join(sides := [clues.parse_letters(side) for side in sides])
    if len(sides) in (1, len(letters)) and len(letters) % SIDE_COUNT == 0:
        size = len(letters) // SIDE_COUNT
        return tuple(letters[start : start + size] for start in range(0, len(letters), size or 1))
    return tuple(sides)


def _claim(board: Board, given: Clues) -> float:
    return 1.0 if given.get("sides") else 0


GAME = Game(
    "letterboxed",
    "Letter Boxed",
    "A chain of words round a square",
    fields=(Field("sides", _parse_sides, "Sides", "the letters of each side", "DKM, NPT, RBS, IAO", ()),),
    solver="solve_shot.solvers.letterboxed:Box",
    claim=_claim,
    sign=lambda scene: scene.figures,
    usual_size=(0, 0),
)
