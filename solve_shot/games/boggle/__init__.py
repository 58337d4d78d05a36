"""The Boggle family: every word that runs through touching tiles."""

from __future__ import annotations

from typing import TYPE_CHECKING

from solve_shot.fields import choice
from solve_shot.games.game import Clues, Game
from solve_shot.games.shared_fields import WORDS

if TYPE_CHECKING:
    from solve_shot.solvers.board import Board

USUAL_TILES = 36
_APPS = ("boggle", "bigboggle", "wordhunt", "squaredle", "wordament", "ruzzle", "wordblitz", "spellcast", "values")
_TITLES = {"bigboggle": "Big Boggle", "wordhunt": "Word Hunt", "wordblitz": "Word Blitz", "values": "The tiles' values"}
_SCORING = choice("scoring", _APPS, "Scoring", "whose points and shortest word count", setting=True, titles=_TITLES)


def _claim(board: Board, clues: Clues) -> float:
    if clues.get("scoring") or board.values or board.bonuses:
        return 0.94
    if any(len(tile) > 1 for tile in board.tiles.values()) and not clues.get("theme"):
        return 0.93
    return 0.5 if min(board.height, board.width) > 1 and len(board.tiles) <= USUAL_TILES else 0


GAME = Game(
    "boggle",
    "Boggle",
    "Every word through touching tiles",
    fields=(WORDS, _SCORING),
    solver="solve_shot.solvers.boggle.solver:Boggle",
    claim=_claim,
    wordy=True,
    scored_tiles=True,
    joined_tiles=("QU",),
    app_field=_SCORING,
)
