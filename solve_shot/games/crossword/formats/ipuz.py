"""The ipuz format, which is JSON."""

import html
import json
import re
from collections.abc import Mapping
from typing import Any

from solve_shot import files
from solve_shot.clues import shorten
from solve_shot.games.crossword.formats import document
from solve_shot.games.crossword.formats.document import CREDITS, Document, cells_of, reading, tile_of
from solve_shot.games.crossword.formats.placing import FileClue, refusal
from solve_shot.solvers.answer import Solution
from solve_shot.solvers.board import EMPTY, Cell
from solve_shot.solvers.crossword.grid import bars_around, label
from solve_shot.solvers.crossword.puzzle import Crossword
from solve_shot.solvers.slots import Bar, slot_paths

SUFFIX = ".ipuz"
_BLOCK = "#"
_KINDS = {"acrostic": "an acrostic", "coded": "a codeword, or coded crossword"}


def parse(data: bytes) -> Crossword:
    with reading(data, SUFFIX):
        return document.puzzle_of(_document(_loaded(data)), SUFFIX, data)


def _loaded(data: bytes) -> Any:
    text = files.decode(data, "The .ipuz file is not UTF-8 text.").strip()
    return json.loads(text.removeprefix("ipuz(").removesuffix(";").removesuffix(")"))  # version 1 was a function call


def _document(file: Any) -> Document:
    kinds = [re.sub(r".*?//[^/]*/(?:ipuz/)?|#.*", "", kind) for kind in file["kind"]]
    if others := [_KINDS[kind] for kind in kinds if kind in _KINDS]:
        raise refusal(others[0])
    if not any(kind.startswith("crossword") for kind in kinds):
        raise refusal(f"another kind of puzzle, {shorten(', '.join(kinds))}")
    cells = cells_of(*_size(file))
    block, empty = file.get("block", _BLOCK), file.get("empty", 0)

    def grid(name: str, key: str, usual: object = None) -> dict[Cell, Any]:
        """A cell is its value, or an object that has it under this key."""
        rows = file.get(name) or ()
        squares = {(r, c): rows[r][c] for r, c in cells if r < len(rows) and c < len(rows[r])}
        return {cell: it.get(key, usual) if isinstance(it, dict) else it for cell, it in squares.items()}

    def tiles(values: Mapping[Cell, Any]) -> dict[Cell, str]:
        first = {cell: next(iter(value), None) if isinstance(value, list) else value for cell, value in values.items()}
        if 2 * sum(value == str(empty) for value in first.values()) > len(first):  # so it is no digit of an answer
            first = {cell: None if value == str(empty) else value for cell, value in first.items()}
        return {cell: tile_of(value not in (None, empty, block) and str(value)) for cell, value in first.items()}

    answers = grid("solution", "value")
    labels = {cell: it for cell, it in grid("puzzle", "cell", empty).items() if it not in (None, block)}
    labels = {cell: it for cell, it in labels.items() if answers.get(cell) != block}
    squares = {(row, column): file["puzzle"][row][column] for row, column in labels}
    marked = {cell: square for cell, square in squares.items() if isinstance(square, dict)}
    given = tiles({cell: square.get("value") for cell, square in marked.items()})
    played = given | {cell: tile for cell, tile in tiles(grid("saved", "value")).items() if tile != EMPTY}
    styles = {cell: square.get("style") or {} for cell, square in marked.items()}
    styles = {cell: file["styles"][style] if isinstance(style, str) else style for cell, style in styles.items()}
    bars = [bar for cell, style in styles.items() for bar in bars_around(cell, style.get("barred", ""))]
    stored = tiles(answers)
    if set(stored.values()) - {EMPTY}:  # a prefilled cell may be left out of the solution
        stored |= {cell: tile for cell, tile in given.items() if stored.get(cell, EMPTY) == EMPTY}
    marks = {str(mark): cell for cell, style in styles.items() for mark in (style.get("mark") or {}).values()}
    numbers = {tile: cell for cell, tile in given.items()} | marks | {str(it): cell for cell, it in labels.items()}
    credits = {name: document.without_markup(str(file.get(name) or "")) for name in CREDITS}
    solution = {cell: stored.get(cell, EMPTY) for cell in labels}
    return Document(solution, played, _clues(file, labels), credits, bars, numbers=numbers)


def _size(file: Any) -> tuple[int, int]:
    """The grid's own, since `dimensions` is sometimes wrong."""
    return len(file["puzzle"]), max(map(len, file["puzzle"]))


def _clues(file: Any, labels: Mapping[Cell, object]) -> list[FileClue]:
    clues = [_clue(name, clue) for name, listed in (file.get("clues") or {}).items() for clue in listed]
    if file.get("fakeclues"):  # their order and their cells say nothing
        return [clue._replace(number="", cells=()) for clue in clues]
    # Programs differ on whether cells count from 0 or from 1.
    counts = [[c._replace(cells=tuple((y - n, x - n) for x, y in c.cells)) for c in clues] for n in (1, 0)]
    return max(counts, key=lambda clues: sum(cell in labels for clue in clues for cell in clue.cells))


def _clue(heading: str, clue: Any) -> FileClue:
    if not isinstance(clue, dict):
        clue = {"clue": clue} if isinstance(clue, str) else dict(zip(("number", "clue"), clue, strict=False))
    number = next((str(it) for it in (clue.get("number"), *clue.get("numbers", ()), clue.get("label")) if it), "")
    text = document.with_lengths(document.without_markup(str(clue.get("clue") or "")), clue.get("enumeration"))
    is_shuffled = number and not re.search(r"\w", number)  # a bullet: the player must find its place
    cells = () if is_shuffled else tuple((int(x), int(y)) for x, y in clue.get("cells") or ())
    return FileClue(heading.partition(":")[0], number, text, cells)


def dump(puzzle: Crossword, solution: Solution) -> bytes:
    saving = document.saving(puzzle, solution, SUFFIX)
    file = _loaded(saving.original) if saving.original else _new_file(puzzle)
    height, width = _size(file)
    for name, tiles in (("solution", saving.solution), ("saved", saving.played)):
        if tiles and set(tiles.values()) != {EMPTY}:
            written = {cell: file.get("empty", 0) if tile == EMPTY else tile for cell, tile in tiles.items()}
            file[name] = [[written.get((r, c), file.get("block", _BLOCK)) for c in range(width)] for r in range(height)]
    return json.dumps(file).encode()


def _new_file(puzzle: Crossword) -> dict[str, Any]:
    board, slots = puzzle.board, slot_paths(puzzle.board, puzzle.bars)
    numbers = {path[0]: number for number, _, path in slots}
    bars: set[Bar] = set(puzzle.bars)

    def square(cell: Cell) -> object:
        sides = "".join(side for side in "RB" if bars.intersection(bars_around(cell, side)))
        number = numbers.get(cell, 0) if cell in board.tiles else _BLOCK
        return {"cell": number, "style": {"barred": sides}} if sides else number

    def clues(wanted: str) -> list[object]:
        texts = ((number, puzzle.clues.get(label(number, way), "")) for number, way, _ in slots if way == wanted)
        return [[number, html.escape(text, quote=False)] for number, text in texts]

    credits = document.credits_of(puzzle)
    return {
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/crossword#1"],
        **{name: html.escape(text, quote=False) for name, text in credits.items() if text},
        "dimensions": {"width": board.width, "height": board.height},
        "puzzle": [[square((row, column)) for column in range(board.width)] for row in range(board.height)],
        "clues": {"Across": clues("across"), "Down": clues("down")},
    }
