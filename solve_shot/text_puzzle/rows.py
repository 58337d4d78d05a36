"""From lines to a board: how cells are separated, and what makes rows whole."""

import csv
import re
from collections import Counter
from typing import NamedTuple

from solve_shot.clues import check_size, shorten
from solve_shot.solvers.board import BLANK, EMPTY, HOLE, Board
from solve_shot.solvers.errors import InputError
from solve_shot.text_puzzle.cells import board_of, is_digit, is_tile, is_word, tile_of

DELIMITERS = "\t;,|"
MANY_TILES = 16
_WRAPPING = " \"'[]"
_LOOKALIKES = str.maketrans({"…": "...", "\u2013": "-"} | dict.fromkeys("■█⬛", "#") | dict.fromkeys("□⬜", EMPTY))


class Line(NamedTuple):
    number: int
    text: str
    cells: list[str]  # empty where a spreadsheet has nothing
    separated: bool
    written: str  # with its indent
    follows_list: bool = False  # it comes straight after a `words:` line

    @property
    def width(self) -> int:
        return sum(map(bool, self.cells))


def split(number: int, written: str) -> Line:
    text = written.translate(_LOOKALIKES)
    delimiter = next((mark for mark in DELIMITERS if mark in text), None)
    cells = [cell.strip().strip(_WRAPPING) for cell in (columns(text, delimiter) if delimiter else [text])]
    filled = list(filter(None, cells))
    if len(filled) == 1 and not (delimiter and len(cells) == 2 and is_tile(filled[0]) and text.endswith(",")):
        cells = [cell.strip(_WRAPPING) for cell in filled[0].split()]
        if len(cells) == 1:
            return Line(number, filled[0], list(cells[0]), separated=False, written=text)
    elif any(" " in cell for cell in cells):
        cells = " ".join(cells).split()
    return Line(number, text.strip(), cells, separated=True, written=text)


def columns(text: str, delimiter: str) -> list[str]:
    if len(text) >= csv.field_size_limit():
        return [text]
    return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))


def with_holes_for_spaces(lines: list[Line]) -> list[Line] | None:
    """The rows with holes for their spaces, if the spaces plainly give a shape: a row that is merely short does not."""
    texts = [line.written.rstrip() for line in lines]
    if not texts or not all(re.fullmatch(r"(?:[^\W\d]|[ .#?])+", text) for text in texts):
        return None
    if are_long_tiles(lines) and all(line.separated and line.width == lines[0].width for line in lines):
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


def board_of_lines(lines: list[Line], digits_allowed: bool) -> Board:
    check_size(len(lines), max((line.width for line in lines), default=0))
    margin = min((next(i for i, cell in enumerate(line.cells) if cell) for line in lines), default=0)
    rows = [_checked_cells(line, margin, digits_allowed) for line in lines]
    widths = Counter(map(len, rows))
    for line, row in zip(lines, rows, strict=True):
        if len(row) != (usual := max(widths, key=widths.__getitem__)):
            raise InputError(
                f"Line {line.number} has {len(row)} cell{'s' * (len(row) > 1)} where other rows have {usual}. "
                f"Make the rows equal, with {HOLE} for a hole; separate the cells if a tile has several letters."
            )
    tiles = [tile_of(cell) for row in rows for cell in row]
    if len(tiles) > 1 and 2 * sum(map(is_word, tiles)) > len(tiles) and not are_long_tiles(lines):
        raise InputError(f"Line {lines[0].number} holds words, not tiles. Write each row of the board on its own line.")
    return board_of(rows)


def are_long_tiles(lines: list[Line]) -> bool:
    """Whether so many cells, all short and nearly all of several letters, are parts of words and no sentence."""
    cells = [cell for line in lines for cell in line.cells if cell]
    return len(cells) >= MANY_TILES and all(map(is_tile, cells)) and 4 * sum(len(c) < 2 for c in cells) < len(cells)


def _checked_cells(line: Line, margin: int, digits_allowed: bool) -> list[str]:
    """Without the empty columns that a spreadsheet has on either side."""
    cells = line.cells[margin:]
    while not cells[-1]:
        cells.pop()
    for cell in cells:
        if not cell:
            raise InputError(
                f"Line {line.number} has a cell with nothing in it. "
                f"Write {EMPTY} for an empty cell, or {HOLE} for a block or a hole."
            )
        if not is_tile(cell) or (is_digit(cell) and not digits_allowed):
            raise InputError(
                f"Line {line.number}: {shorten(cell)} is not a tile. Use letters, {HOLE} for a block or a hole, "
                f"{EMPTY} for an empty cell and {BLANK} for a blank."
            )
    return cells
