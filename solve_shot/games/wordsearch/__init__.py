"""Word search: words that run straight, with a list or without."""

from __future__ import annotations

from typing import TYPE_CHECKING

from solve_shot.clues import parse_words
from solve_shot.fields import Field, choice
from solve_shot.games.game import Clues, Game
from solve_shot.games.shared_fields import LENGTHS, THEME, WORDS

if TYPE_CHECKING:
    from solve_shot.solvers.board import Board

STRUCK = Field("struck", parse_words, "Already found", "the listed words that are struck off", "CAT", ())
DIRECTIONS = choice("directions", ("all", "straight"), "Directions", "straight leaves out the diagonals", setting=True)


def _claim(board: Board, clues: Clues) -> float:
    if clues.get("words"):
        return 0.97
    lengths = clues.get("lengths") or tuple(map(len, clues.get("hints", ())))
    if lengths and clues.get("theme") and sum(lengths) != len(board.tiles):
        return 0.96
    return 0.4 if min(board.height, board.width) > 1 else 0


GAME = Game(
    "wordsearch",
    "Word search",
    "Words in straight lines",
    fields=(WORDS, STRUCK, LENGTHS, THEME, DIRECTIONS),
    solver="solve_shot.solvers.wordsearch:WordSearch",
    claim=_claim,
    usual_size=(10, 10),
    wordy=True,
)
