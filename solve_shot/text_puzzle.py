"""The text form of a puzzle: optional `key: value` lines, then the rows."""

import csv
import re
from collections import Counter
from functools import lru_cache
from typing import Any, NamedTuple

from solve_shot import limits
from solve_shot.clues import check_count, shorten, tidy
from solve_shot.fields import Field
from solve_shot.games import GAMES, KEYS
from solve_shot.puzzle import Puzzle
from solve_shot.solvers.board import BLANK, EMPTY, HOLE, Board, Cell
from solve_shot.solvers.errors import InputError, TooLargeError
from solve_shot.solvers.notice import Notice

_DELIMITERS = "\t;,|"
_LETTERS = r"[^\W\d_]{1,4}"
_TILE = re.compile(rf"[._?]|{_LETTERS}(/{_LETTERS})+|{_LETTERS}-?|-{_LETTERS}")
# After a tile: * for a played blank, its printed value, and its bonus. A bonus alone is an empty square.
_SCORED = re.compile(r"(?:([^\d*+]+)(\*)?(\d{1,2})?)?(?:(?:^|(?<=.)\+)([23][LW]))?")
_LOOKALIKES = str.maketrans({"…": "...", "\u2013": "-"} | dict.fromkeys("■█⬛", "#") | dict.fromkeys("□⬜", EMPTY))
_HEADER = re.compile(r"""[\s,;"*]{0,200}([^\W\d_][\w ]{0,40}?)[ *]{0,9}:\**(.*)""")
_RULE = re.compile(r"[-+=|:\s\[\],\u2500-\u257f]+|```\w*|sep=.")  # drawn round a table, or put before one
_WRAPPING = " \"'[]"
_MOST_CAPTIONS = 20
_SMALLER = "Check that this is a puzzle, or solve it in parts."
_KEYS = {key: field for key, field in KEYS.items() if field.kind != "file"}  # a puzzle must not open files
_KEYED = [field for field in _KEYS.values() if field.keys]

PASSED_OVER = Notice("passed-over", "Line {line}, {text}, is no row and was passed over.")
SPACES_AS_HOLES = Notice("spaces-as-holes", "The spaces in the rows were read as holes in the board.")


class _Line(NamedTuple):
    number: int
    text: str
    cells: list[str]  # empty where a spreadsheet has nothing
    separated: bool
    written: str = ""  # with its indent
    follows_list: bool = False  # it comes straight after a `words:` line


def parse_puzzle(text: str) -> Puzzle:
    """Raises InputError, naming the line, if the text is no puzzle."""
    return read_puzzle(text)[0]


def read_puzzle(text: str) -> tuple[Puzzle, list[Notice]]:
    """The puzzle, and a notice for each line that was passed over as a title or a note."""
    if len(text) > limits.MAX_TEXT_BYTES:
        raise TooLargeError(f"A text puzzle may be {limits.MAX_TEXT_BYTES // 1024} kB at most. {_SMALLER}")
    clues, lines = _headers_and_lines(text)
    captions: list[_Line] = []
    for end in () if clues and _shaped(lines) else (0, -1):
        while len(lines) > 1 and _is_caption(lines[end], lines[1:] if end == 0 else lines[:-1]):
            captions.append(_checked_caption(lines.pop(end)))
    if not lines and _needs_board(clues):
        raise InputError("The puzzle has no rows. Write one line of letters for each row of the board.")
    notices = [PASSED_OVER.about(line=line.number, text=shorten(line.text)) for line in captions]
    if shaped := _shaped(lines):
        lines, notices = shaped, [*notices, SPACES_AS_HOLES]
    has_digits = any(map(str.isdigit, "".join(clues.get("words", ())))) or any(EMPTY in line.cells for line in lines)
    return Puzzle(board=_board(lines, has_digits), **clues), notices


def _shaped(lines: list[_Line]) -> list[_Line] | None:
    """The rows with holes for their spaces, if the spaces plainly give a shape: a row that is merely short does not."""
    texts = [line.written.rstrip() for line in lines]
    if not texts or not all(re.fullmatch(r"(?:[^\W\d]|[ .#?])+", text) for text in texts):
        return None
    margin = min(len(text) - len(text.lstrip()) for text in texts)
    texts = [text[margin:] for text in texts]
    if not any(text[1::2].strip() for text in texts):
        texts = [text[::2] for text in texts]
    elif any(re.search(r"(?:^| )\S \S(?: |$)|[a-z]", text) for text in texts):
        return None  # its cells are not run together, or it is prose
    counts, gaps = (
        {len(text.replace(" ", "")) for text in texts},
        {re.sub(r"\S", "x", text).rstrip("x") for text in texts},
    )
    is_padded = len({len(line.written) for line in lines}) == 1
    if not (len(gaps) > 2 or (len(counts) > 1 and (len(gaps) > 1 or is_padded))):
        return None
    check_size(len(texts), width := max(map(len, texts)))
    rows = (list(text.ljust(width).replace(" ", HOLE)) for text in texts)
    return [line._replace(cells=row) for line, row in zip(lines, rows, strict=True)]


def _needs_board(clues: dict[str, Any]) -> bool:
    if "game" in clues:
        return GAMES[clues["game"]].needs_board
    return all(game.needs_board or not game.claim(Board(), clues) for game in GAMES.values())


def _headers_and_lines(text: str) -> tuple[dict[str, Any], list[_Line]]:
    clues: dict[str, Any] = {}
    lines: list[_Line] = []
    list_line = -1
    for number, written in enumerate(tidy(text).split("\n"), 1):
        if header := _header(written):
            try:
                _add_clue(clues, *header, quoted=_is_quoted(written))
            except InputError as error:
                raise type(error)(f"Line {number}: {error.notice.text}") from None
            list_line = number if header[0] == "words" else -1
        elif written and not _RULE.fullmatch(written.strip()):
            written = written.translate(_LOOKALIKES)
            line = _split(number, written)._replace(written=written, follows_list=number == list_line + 1)
            if line.follows_list and not line.separated and "words" not in clues and line.cells:
                raise _list_runs_on(line)
            lines += [line] * any(line.cells)
            if len(lines) > limits.MAX_SIDE + _MOST_CAPTIONS:
                raise TooLargeError(f"The text has more rows than the limit of {limits.MAX_SIDE}. {_SMALLER}")
    return clues, lines


def format_puzzle(puzzle: Puzzle) -> str:
    values = ((field, getattr(puzzle, key)) for key, field in _KEYS.items())
    lines = [_format_clue(field, value) for field, value in values if value != field.default]
    board = puzzle.board
    for row in range(board.height):
        # A row of one long tile needs a separator, or it would read as letters run together.
        lines.append(" ".join(format_cell(board, (row, c)) for c in range(board.width)) + "," * (board.width == 1))
    return "\n".join(lines) + "\n"


def _format_clue(field: Field, value: object) -> str:
    return field.format(value) if field.keys else f"{field.name}: {field.format(value)}"


def check_size(height: int, width: int) -> None:
    if max(height, width) > limits.MAX_SIDE:
        raise TooLargeError(
            f"The board is {height}x{width}, and the limit is {limits.MAX_SIDE} cells a side. {_SMALLER}"
        )


def _header(line: str) -> tuple[str, str] | None:
    """The name of the field that the line gives, and its text."""
    for field in _KEYED:
        if re.match(rf"\s{{0,200}}(?:{field.keys})\s{{0,9}}:", line, re.IGNORECASE):
            return field.name, line
    header = _HEADER.fullmatch(line)
    return (header[1].lower().replace(" ", "_"), header[2]) if header else None


def _add_clue(clues: dict[str, Any], key: str, text: str, *, quoted: bool) -> None:
    if not (field := _KEYS.get(key)):
        raise InputError(f"Unknown key {shorten(key)}: the keys are {', '.join(_KEYS)}.")
    text = text.strip(" " + _DELIMITERS)
    if (field.kind != "prose" and not field.keys) or quoted:
        text = text.strip(' "')
    if not text:
        return
    value = field.parse(text)
    if field.keys:
        if twice := value.keys() & clues.get(key, {}).keys():
            raise InputError(f"`{min(twice)}` is given twice. Keep one.")
        check_count(len(value := clues.get(key, {}) | value))
    elif isinstance(value, tuple):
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
    if len(filled) == 1 and not (delimiter and len(cells) == 2 and is_tile(filled[0]) and text.endswith(",")):
        cells = [cell.strip(_WRAPPING) for cell in filled[0].split()]
        if len(cells) == 1:
            return _Line(number, filled[0], list(cells[0]), separated=False)
    elif any(" " in cell for cell in cells):
        cells = " ".join(cells).split()
    return _Line(number, text.strip(), cells, separated=True)


@lru_cache(maxsize=1024)
def _tile(cell: str) -> str:
    scored = _SCORED.fullmatch(cell.upper())
    tile = (scored[1] or EMPTY) if scored and cell else cell
    return HOLE if tile == "#" else tile


@lru_cache(maxsize=1024)
def is_tile(cell: str) -> bool:
    tile = _tile(cell)
    return _is_digit(tile) or (bool(_TILE.fullmatch(tile)) and not any(map(str.isnumeric, tile)))


def _is_digit(cell: str) -> bool:
    """A tile only where the list has numbers; elsewhere it is a slip, or part of a title."""
    return len(cell) == 1 and cell in "0123456789"


def _is_word(cell: str) -> bool:
    """Is it more like a word of a sentence than a tile?"""
    return len(cell) > 2 and (cell.isalpha() or not is_tile(cell))


def _width(line: _Line) -> int:
    return sum(map(bool, line.cells))


def _is_caption(line: _Line, others: list[_Line]) -> bool:
    """Is this outer line prose, and not a row, even a faulty one?"""
    misfit = min(abs(_width(line) - _width(other)) for other in others)
    if line.separated:
        words, strays = (
            sum(map(_is_word, line.cells)),
            sum(_is_digit(cell) or not is_tile(cell) for cell in line.cells if cell),
        )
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
    if first and first[1] in _KEYS and first[2]:
        raise InputError(f"Line {line.number}: write a clue with a colon, as in `{first[1]}: ...`, or remove the line.")
    return line


def _list_runs_on(line: _Line) -> InputError:
    return InputError(
        f"Line {line.number}, {shorten(line.text)}, seems to go on with the list. "
        "Keep the words on one line, separated by commas, or start each line with `words:`."
    )


def _board(lines: list[_Line], has_digits: bool) -> Board:
    check_size(len(lines), max(map(_width, lines), default=0))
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
            if not is_tile(cell) or (_is_digit(cell) and not has_digits):
                raise InputError(
                    f"Line {line.number}: {shorten(cell)} is not a tile. Use letters, {HOLE} for a block or a hole, "
                    f"{EMPTY} for an empty cell and {BLANK} for a blank."
                )
        rows.append(cells)

    usual = Counter(map(len, rows)).most_common(1)
    for line, row in zip(lines, rows, strict=True):
        if len(row) != usual[0][0]:
            raise InputError(
                f"Line {line.number} has {len(row)} cells where other rows have {usual[0][0]}. "
                f"Make the rows equal, with {HOLE} for a hole; separate the cells if a tile has several letters."
            )
    tiles = [_tile(cell) for row in rows for cell in row]
    if len(tiles) > 1 and 2 * sum(map(_is_word, tiles)) > len(tiles):
        raise InputError(f"Line {lines[0].number} holds words, not tiles. Write each row of the board on its own line.")
    return board_of(rows)


def board_of(rows: list[list[str]]) -> Board:
    """The board whose cells are written so. Each must be a tile."""
    cells = {(r, c): cell.upper() for r, row in enumerate(rows) for c, cell in enumerate(row)}
    scored = {place: match for place, cell in cells.items() if len(cell) > 1 and (match := _SCORED.fullmatch(cell))}
    return Board(
        tuple(tuple(map(_tile, row)) for row in rows),
        {place: int(match[3]) for place, match in scored.items() if match[3]},
        {place: match[4] for place, match in scored.items() if match[4]},
        frozenset(place for place, match in scored.items() if match[2]),
    )


def format_cell(board: Board, cell: Cell) -> str:
    tile = f"{board.grid[cell[0]][cell[1]]}{'*' * (cell in board.blanks)}{board.values.get(cell, '')}"
    bonus = board.bonuses.get(cell)
    return tile if not bonus else bonus if tile == EMPTY else f"{tile}+{bonus}"
