"""Crosswords: clues to answer, a grid to fill, or a list to place."""

from __future__ import annotations

from typing import TYPE_CHECKING

from solve_shot.games.crossword.fields import BARS, CLUE_BOOK, CLUES, MIN_SCORE
from solve_shot.games.game import Clues, FileFormat, Game
from solve_shot.games.shared_fields import WORDS

if TYPE_CHECKING:
    from solve_shot.solvers.board import Board

_TEXT = rb"(?:\xef\xbb\xbf)?\s{0,99}"
FORMATS = tuple(
    FileFormat(suffix, signature, f"{__name__}.formats.{module}", written=suffix in (".puz", ".ipuz"))
    for suffix, module, signature in (
        (".puz", "across_lite", rb".{0,52}ACROSS&DOWN\0"),
        (".txt", "across_text", _TEXT + rb"<ACROSS PUZZLE"),
        (".ipuz", "ipuz", _TEXT + rb"(?:ipuz\()?\s{0,99}\{.*ipuz\.org"),
        (".jpz", "jpz", rb"PK\x03\x04|" + _TEXT + rb"<.{0,20000}rectangular-puzzle"),
        (".xd", "xd", rb"[^\0]{0,20000}[\r\n][ \t]{0,9}[AD]\d{1,4}\. [^\r\n]{0,1000}~"),
    )
)


def _claim(board: Board, clues: Clues) -> float:
    return 0.98 if board.has_empty_cells or clues.keys() & {"clues", "bars"} else 0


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
