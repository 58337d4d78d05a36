"""Wordle: the best next guess, from the colours of those so far."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from solve_shot.clues import shorten, tidy
from solve_shot.fields import Field, Reply, flag
from solve_shot.games.game import Clues, Game
from solve_shot.games.shared_fields import LENGTHS
from solve_shot.solvers.errors import InputError

if TYPE_CHECKING:
    from solve_shot.solvers.board import Board

# As people type colours, and as the games share them, in high contrast too.
_SPELLINGS = {"G": "G2🟩🟧", "Y": "Y1🟨🟦", "-": "-._XB0⬛⬜\u2013"}
_MARKS = str.maketrans({sign: mark for mark, signs in _SPELLINGS.items() for sign in signs} | {"\u2014": "--"})
REPLIES = (Reply("-", "grey", "#6b6f73"), Reply("Y", "yellow", "#e3bf3c"), Reply("G", "green", "#3f8a45"))


def parse_marks(text: str) -> tuple[str, ...]:
    rows = re.findall(r"""[^\s,;|"'\[\]]+""", tidy(text).upper().translate(_MARKS))
    if wrong := next((row for row in rows if row.strip("GY-")), None):
        raise InputError(f"Write each guess's colours as G, Y and -, as in -Y--G, not {shorten(wrong)}.")
    return tuple(rows)


def _claim(board: Board, clues: Clues) -> float:
    return 1.0 if clues.get("marks") else 0


GAME = Game(
    "wordle",
    "Wordle",
    "The best next guess",
    fields=(
        Field(
            "marks",
            parse_marks,
            "Colours",
            "each guess's colours: G green, Y yellow, - grey",
            "-Y--G, GG--G",
            (),
            replies=REPLIES,
        ),
        LENGTHS,
        flag("hard", "Hard mode", "guess only words that keep the greens and use the yellows"),
    ),
    solver="solve_shot.solvers.wordle:Guesses",
    claim=_claim,
    usual_size=(0, 0),
    form_size=(6, 5),
    findings=("candidates", "chances", "hint"),
)
