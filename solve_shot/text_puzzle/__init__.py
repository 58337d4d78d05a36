"""The text form of a puzzle: optional `key: value` lines, then the rows."""

import re
from typing import Any

from solve_shot import limits
from solve_shot.clues import SMALLER, shorten, tidy
from solve_shot.games import GAMES
from solve_shot.puzzle import Puzzle
from solve_shot.solvers.board import EMPTY, Board
from solve_shot.solvers.errors import InputError, TooLargeError
from solve_shot.solvers.notice import Notice
from solve_shot.text_puzzle.captions import list_runs_on, rows_and_captions
from solve_shot.text_puzzle.cells import board_of, format_cell, is_tile
from solve_shot.text_puzzle.headers import add_clue, format_headers, header_of, with_keys
from solve_shot.text_puzzle.rows import Line, board_of_lines, split, with_holes_for_spaces

__all__ = ["board_of", "format_cell", "format_puzzle", "is_tile", "parse_puzzle", "read_puzzle"]

_RULE = re.compile(r"[-+=|:\s\[\],\u2500-\u257f]+|```\w*|sep=.")  # drawn round a table, or put before one
_MOST_CAPTIONS = 20

PASSED_OVER = Notice("passed-over", "Line {line}, {text}, is no row and was passed over.")
SPACES_AS_HOLES = Notice("spaces-as-holes", "The spaces in the rows were read as holes in the board.")


def parse_puzzle(text: str) -> Puzzle:
    """Raises InputError, naming the line, if the text is no puzzle."""
    return read_puzzle(text)[0]


def read_puzzle(text: str) -> tuple[Puzzle, list[Notice]]:
    """The puzzle, and a notice for each line that was passed over as a title or a note."""
    if len(text) > limits.MAX_TEXT_BYTES:
        raise TooLargeError(f"A text puzzle may be {limits.MAX_TEXT_BYTES // 1024} kB at most. {SMALLER}")
    clues, lines = _clues_and_lines(text)
    # The tip of a shaped board would pass for a title.
    rows, captions = (lines, []) if clues and with_holes_for_spaces(lines) else rows_and_captions(lines)
    if not rows and _needs_board(clues):
        raise InputError("The puzzle has no rows. Write one line of letters for each row of the board.")
    notices = [PASSED_OVER.about(line=line.number, text=shorten(line.text)) for line in captions]
    if shaped := with_holes_for_spaces(rows):
        rows, notices = shaped, [*notices, SPACES_AS_HOLES]
    lists_numbers = any(map(str.isdigit, "".join(clues.get("words", ()))))
    is_to_be_filled = any(EMPTY in row.cells for row in rows)  # its numbers may come as an option
    return Puzzle(board=board_of_lines(rows, lists_numbers or is_to_be_filled or "clues" in clues), **clues), notices


def format_puzzle(puzzle: Puzzle) -> str:
    lines, board = format_headers(puzzle), puzzle.board
    for row in range(board.height):
        # A row of one long tile needs a separator, or it would read as letters run together.
        lines.append(" ".join(format_cell(board, (row, c)) for c in range(board.width)) + "," * (board.width == 1))
    return "\n".join(lines) + "\n"


def _clues_and_lines(text: str) -> tuple[dict[str, Any], list[Line]]:
    clues: dict[str, Any] = {}
    lines: list[Line] = []
    list_line = -1
    for number, written in enumerate(with_keys(tidy(text).split("\n")), 1):
        if header := header_of(written):
            try:
                add_clue(clues, header)
            except InputError as error:
                raise type(error)(f"Line {number}: {error.notice.text}") from None
            list_line = number if header.name == "words" else -1
        elif written and not _RULE.fullmatch(written.strip()):
            line = split(number, written)._replace(follows_list=number == list_line + 1)
            if line.follows_list and not line.separated and "words" not in clues and line.cells:
                raise list_runs_on(line)
            if line.width:
                lines.append(line)
            if len(lines) > limits.MAX_SIDE + _MOST_CAPTIONS:
                raise TooLargeError(f"The text has more rows than the limit of {limits.MAX_SIDE}. {SMALLER}")
    return clues, lines


def _needs_board(clues: dict[str, Any]) -> bool:
    if "game" in clues:
        return GAMES[clues["game"]].needs_board
    return all(game.needs_board or not game.claim(Board(), clues) for game in GAMES.values())
