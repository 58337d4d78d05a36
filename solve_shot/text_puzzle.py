"""The text form of a puzzle: optional `key: value` lines, then the rows."""

import csv
import re
import unicodedata
from collections import Counter
from typing import Any, NamedTuple

from solve_shot import limits
from solve_shot.clues import PARSERS, format_lock, shorten
from solvers.board import BLANK, EMPTY, HOLE, Board
from solvers.errors import InputError, TooLargeError
from solvers.puzzle import Lock, Puzzle

_DELIMITERS = "\t;,|"
_LETTERS = r"[^\W\d_]{1,4}"
_TILE = re.compile(rf"[._?]|{_LETTERS}(/{_LETTERS})+|{_LETTERS}-?|-{_LETTERS}")
_LOOKALIKES = str.maketrans({"…": "...", "■": "#", "█": "#", "\u2013": "-", "\u200b": "", "\ufeff": ""})


class _Line(NamedTuple):
    number: int
    text: str
    cells: list[str]  # empty where a spreadsheet has nothing
    separated: bool


def parse_puzzle(text: str) -> Puzzle:
    """Raises InputError, naming the line, if the text is no puzzle."""
    return read_puzzle(text)[0]


def read_puzzle(text: str) -> tuple[Puzzle, list[str]]:
    """The puzzle, and a notice for each line that was passed over as a title or a note."""
    if len(text) > limits.MAX_TEXT_BYTES:
        raise TooLargeError(f"A text puzzle may be {limits.MAX_TEXT_BYTES // 1024} kB at most.")
    clues: dict[str, Any] = {}
    lines: list[_Line] = []
    captions: list[_Line] = []
    for number, text_line in enumerate(unicodedata.normalize("NFC", text).splitlines(), 1):
        line = _split(number, text_line.translate(_LOOKALIKES))
        try:
            if header := re.fullmatch(r"""[\s,;"]*([^\W\d][\w ]*?)\s*:(.*)""", text_line.lstrip("\ufeff")):
                _add_clue(clues, header[1].lower(), header[2])
            elif any(line.cells) and not re.fullmatch(r"[-+=|\s]+|```\w*|sep=.", line.text):
                lines.append(line)
        except InputError as error:
            raise type(error)(f"Line {number}: {error}") from None

    for end in (0, -1):
        while len(lines) > 1 and _is_caption(lines[end], lines[1:] if end == 0 else lines[:-1]):
            captions.append(lines.pop(end))
    if not lines and not clues.get("wheel"):
        raise InputError("The puzzle has no rows. Write one line of letters for each row of the board.")
    notices = [f"Line {line.number}, {shorten(line.text)}, is no row and was passed over." for line in captions]
    return Puzzle(board=_board(lines), **clues), notices


def format_puzzle(puzzle: Puzzle) -> str:
    lines = []
    for key in PARSERS:
        if value := getattr(puzzle, key):
            items = value if isinstance(value, tuple) else (value,)
            lines.append(f"{key}: " + ", ".join(format_lock(i) if isinstance(i, Lock) else str(i) for i in items))
    # A row of one long tile needs a separator, or it would read as letters run together.
    rows = [row + "," if puzzle.board.width == 1 else row for row in puzzle.board.rows]
    return "\n".join(lines + rows) + "\n"


def check_size(height: int, width: int) -> None:
    if max(height, width) > limits.MAX_SIDE:
        raise TooLargeError(f"The board is {height}x{width}, and the limit is {limits.MAX_SIDE} cells a side.")


def _add_clue(clues: dict[str, Any], key: str, text: str) -> None:
    if key not in PARSERS:
        raise InputError(f"Unknown key {shorten(key)}: the keys are {', '.join(PARSERS)}.")
    if not (text := text.strip(' "' + _DELIMITERS)):
        return
    value = PARSERS[key](text)
    if isinstance(value, tuple):
        value = clues.get(key, ()) + value
    elif clues.get(key, value) != value:
        raise InputError(f"`{key}` is given twice. Keep one.")
    clues[key] = value


def _split(number: int, text: str) -> _Line:
    delimiter = next((mark for mark in _DELIMITERS if mark in text), None)
    cells = [text]
    if delimiter and len(text) < csv.field_size_limit():
        cells = next(csv.reader([text.replace("\0", " ")], delimiter=delimiter, skipinitialspace=True))
    cells = [cell.strip().strip('"') for cell in cells]
    filled = list(filter(None, cells))
    if len(filled) == 1 and not (delimiter and len(cells) == 2 and _is_tile(filled[0]) and text.endswith(",")):
        cells = filled[0].split()
        if len(cells) == 1:
            return _Line(number, filled[0], list(cells[0]), separated=False)
    elif any(" " in cell for cell in cells):
        cells = " ".join(cells).split()
    return _Line(number, text.strip(), cells, separated=True)


def _tile(cell: str) -> str:
    return HOLE if cell == "#" else cell.upper()


def _is_tile(cell: str) -> bool:
    return bool(_TILE.fullmatch(_tile(cell)))


def _is_caption(line: _Line, others: list[_Line]) -> bool:
    """Is this outer line prose, and not a row, even a faulty one?"""
    cells = list(filter(None, line.cells))
    if line.separated:
        wordy = sum(len(cell) > 2 or not _is_tile(cell) for cell in cells)
        return 2 * wordy > len(cells) or (wordy > 0 and len(cells) != len(list(filter(None, others[-1].cells))))
    capitalised = line.text[:1].isupper() and line.text[1:].islower()
    unlike = all(other.separated for other in others) or (
        capitalised and all(other.text.isupper() or other.text.islower() for other in others)
    )
    return unlike and all(len(cells) != len(list(filter(None, other.cells))) for other in others)


def _board(lines: list[_Line]) -> Board:
    check_size(len(lines), 0)
    margin = min((next(i for i, cell in enumerate(line.cells) if cell) for line in lines), default=0)
    rows = []
    for line in lines:
        cells = line.cells[margin:]
        while not cells[-1]:
            cells.pop()
        check_size(len(lines), len(cells))
        for cell in cells:
            if not cell:
                raise InputError(
                    f"Line {line.number} has a cell with nothing in it. "
                    f"Write {EMPTY} for an empty cell, or {HOLE} for a block or a hole."
                )
            if not _is_tile(cell):
                raise InputError(
                    f"Line {line.number}: {shorten(cell)} is not a tile. Use letters, {HOLE} for a block or a hole, "
                    f"{EMPTY} for an empty cell and {BLANK} for a blank."
                )
        rows.append(tuple(map(_tile, cells)))

    usual = Counter(map(len, rows)).most_common(1)
    for line, row in zip(lines, rows, strict=True):
        if len(row) != usual[0][0]:
            raise InputError(
                f"Line {line.number} has {len(row)} cells where other rows have {usual[0][0]}. "
                f"Make the rows equal, with {HOLE} for a hole; separate the cells if a tile has several letters."
            )
    return Board(tuple(rows))
