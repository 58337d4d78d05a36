"""The text form of a puzzle: optional `key: value` lines, then the rows."""

import csv
import re
from collections import Counter
from typing import Any, NamedTuple

from solve_shot import limits
from solve_shot.clues import PARSERS, check_count, format_lock, shorten, tidy
from solve_shot.solvers.board import BLANK, EMPTY, HOLE, Board
from solve_shot.solvers.errors import InputError, TooLargeError
from solve_shot.solvers.puzzle import Lock, Puzzle

_DELIMITERS = "\t;,|"
_LETTERS = r"[^\W\d_]{1,4}"
_TILE = re.compile(rf"[._?]|{_LETTERS}(/{_LETTERS})+|{_LETTERS}-?|-{_LETTERS}")
_LOOKALIKES = str.maketrans({"…": "...", "\u2013": "-"} | dict.fromkeys("■█⬛", "#") | dict.fromkeys("□⬜", EMPTY))
_HEADER = re.compile(r"""[\s,;"*]{0,200}([^\W\d_][\w ]{0,40}?)[ *]{0,9}:\**(.*)""")
_RULE = re.compile(r"[-+=|:\s\[\],\u2500-\u257f]+|```\w*|sep=.")  # drawn round a table, or put before one
_WRAPPING = " \"'[]"
_MOST_CAPTIONS = 20
_SMALLER = "Check that this is a puzzle, or solve it in parts."


class _Line(NamedTuple):
    number: int
    text: str
    cells: list[str]  # empty where a spreadsheet has nothing
    separated: bool
    follows_list: bool = False  # it comes straight after a `words:` line


def parse_puzzle(text: str) -> Puzzle:
    """Raises InputError, naming the line, if the text is no puzzle."""
    return read_puzzle(text)[0]


def read_puzzle(text: str) -> tuple[Puzzle, list[str]]:
    """The puzzle, and a notice for each line that was passed over as a title or a note."""
    if len(text) > limits.MAX_TEXT_BYTES:
        raise TooLargeError(f"A text puzzle may be {limits.MAX_TEXT_BYTES // 1024} kB at most. {_SMALLER}")
    clues, lines = _headers_and_lines(text)
    captions: list[_Line] = []
    for end in (0, -1):
        while len(lines) > 1 and _is_caption(lines[end], lines[1:] if end == 0 else lines[:-1]):
            captions.append(_checked_caption(lines.pop(end)))
    if not lines and not clues.get("wheel") and clues.get("game") != "wheel":
        raise InputError("The puzzle has no rows. Write one line of letters for each row of the board.")
    notices = [f"Line {line.number}, {shorten(line.text)}, is no row and was passed over." for line in captions]
    return Puzzle(board=_board(lines), **clues), notices


def _headers_and_lines(text: str) -> tuple[dict[str, Any], list[_Line]]:
    clues: dict[str, Any] = {}
    lines: list[_Line] = []
    list_line = -1
    for number, written in enumerate(tidy(text).split("\n"), 1):
        if header := _HEADER.fullmatch(written):
            try:
                _add_clue(clues, key := header[1].lower(), header[2], quoted=_is_quoted(written))
            except InputError as error:
                raise type(error)(f"Line {number}: {error}") from None
            list_line = number if key == "words" else -1
        elif written and not _RULE.fullmatch(written.strip()):
            line = _split(number, written.translate(_LOOKALIKES))._replace(follows_list=number == list_line + 1)
            if line.follows_list and not line.separated and "words" not in clues and line.cells:
                raise _list_runs_on(line)
            lines += [line] * any(line.cells)
            if len(lines) > limits.MAX_SIDE + _MOST_CAPTIONS:
                raise TooLargeError(f"The text has more rows than the limit of {limits.MAX_SIDE}. {_SMALLER}")
    return clues, lines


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
        raise TooLargeError(
            f"The board is {height}x{width}, and the limit is {limits.MAX_SIDE} cells a side. {_SMALLER}"
        )


def _add_clue(clues: dict[str, Any], key: str, text: str, *, quoted: bool) -> None:
    if key not in PARSERS:
        raise InputError(f"Unknown key {shorten(key)}: the keys are {', '.join(PARSERS)}.")
    text = text.strip(" " + _DELIMITERS)
    if key != "theme" or quoted:
        text = text.strip(' "')
    if not text:
        return
    value = PARSERS[key](text)
    if isinstance(value, tuple):
        check_count(len(value := clues.get(key, ()) + value))
    elif clues.get(key, value) != value:
        raise InputError(f"`{key}` is given twice. Keep one.")
    clues[key] = value


def _is_quoted(header: str) -> bool:
    """Has a spreadsheet put quotes round the whole line, or round the value in the next column?"""
    return bool(re.match(r'[\s,;]*"|[^:]*:[,;\t]"', header))


def _split(number: int, text: str) -> _Line:
    delimiter = next((mark for mark in _DELIMITERS if mark in text), None)
    cells = [text]
    if delimiter and len(text) < csv.field_size_limit():
        cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    cells = [cell.strip().strip(_WRAPPING) for cell in cells]
    filled = list(filter(None, cells))
    if len(filled) == 1 and not (delimiter and len(cells) == 2 and _is_tile(filled[0]) and text.endswith(",")):
        cells = [cell.strip(_WRAPPING) for cell in filled[0].split()]
        if len(cells) == 1:
            return _Line(number, filled[0], list(cells[0]), separated=False)
    elif any(" " in cell for cell in cells):
        cells = " ".join(cells).split()
    return _Line(number, text.strip(), cells, separated=True)


def _tile(cell: str) -> str:
    return HOLE if cell == "#" else cell.upper()


def _is_tile(cell: str) -> bool:
    tile = _tile(cell)
    return bool(_TILE.fullmatch(tile)) and not any(map(str.isnumeric, tile))


def _is_word(cell: str) -> bool:
    """Is it more like a word of a sentence than a tile?"""
    return len(cell) > 2 and (cell.isalpha() or not _is_tile(cell))


def _width(line: _Line) -> int:
    return sum(map(bool, line.cells))


def _is_caption(line: _Line, others: list[_Line]) -> bool:
    """Is this outer line prose, and not a row, even a faulty one?"""
    misfit = min(abs(_width(line) - _width(other)) for other in others)
    if line.separated:
        words, strays = sum(map(_is_word, line.cells)), sum(not _is_tile(cell) for cell in line.cells if cell)
        return words > 0 and (2 * words > _width(line) or bool(misfit and 2 * (words + strays) >= _width(line)))
    capitalised = line.text[:1].isupper() and line.text[1:].islower()
    if all(other.separated for other in others):
        return len(line.text) > 2 and (capitalised or misfit > 1)
    # A phone's keyboard capitalises a row too, so among small letters a title must be of quite another length.
    return capitalised and misfit > (0 if others[len(others) // 2].text.isupper() else 1)


def _checked_caption(line: _Line) -> _Line:
    """Clues must not be lost as if they were a title."""
    if line.follows_list:
        raise _list_runs_on(line)
    first = re.match(r"[\W_]*([^\W_]*)(.*)", line.text.lower())
    if first and first[1] in PARSERS and first[2]:
        raise InputError(f"Line {line.number}: write a clue with a colon, as in `{first[1]}: ...`, or remove the line.")
    return line


def _list_runs_on(line: _Line) -> InputError:
    return InputError(
        f"Line {line.number}, {shorten(line.text)}, seems to go on with the list. "
        "Keep the words on one line, separated by commas, or start each line with `words:`."
    )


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
    tiles = [tile for row in rows for tile in row]
    if len(tiles) > 1 and 2 * sum(map(_is_word, tiles)) > len(tiles):
        raise InputError(f"Line {lines[0].number} holds words, not tiles. Write each row of the board on its own line.")
    return Board(tuple(rows))
