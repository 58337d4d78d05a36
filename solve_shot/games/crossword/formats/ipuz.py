"""The ipuz format, which is JSON."""

import html
import json
from collections.abc import Iterator, Mapping
from typing import Any

from solve_shot import files
from solve_shot.games.crossword.formats import document
from solve_shot.games.crossword.formats.document import CREDITS, Document, Start, cells_of, reading, tile_of
from solve_shot.solvers.answer import Solution
from solve_shot.solvers.board import EMPTY, Cell
from solve_shot.solvers.crossword.grid import bars_around, label
from solve_shot.solvers.crossword.puzzle import Crossword
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.slots import Bar, slot_paths

SUFFIX = ".ipuz"
_BLOCK = "#"


def parse(data: bytes) -> Crossword:
    with reading(data, SUFFIX):
        return document.puzzle_of(_document(_loaded(data)), SUFFIX, data)


def _loaded(data: bytes) -> Any:
    text = files.decode(data, "The .ipuz file is not UTF-8 text.").strip()
    return json.loads(text.removeprefix("ipuz(").removesuffix(";").removesuffix(")"))  # version 1 was a function call


def _document(file: Any) -> Document:
    if not any("/crossword" in kind for kind in file["kind"]):
        raise InputError("This .ipuz file holds another kind of puzzle than a crossword. Send a screenshot of it.")
    cells = cells_of(int(file["dimensions"]["height"]), int(file["dimensions"]["width"]))
    block, empty = file.get("block", _BLOCK), str(file.get("empty", 0))

    def grid(name: str, key: str, usual: object = None) -> dict[Cell, Any]:
        """A cell is its value, or an object that has it under this key."""
        squares = {(row, column): file[name][row][column] for row, column in cells} if file.get(name) else {}
        return {cell: it.get(key, usual) if isinstance(it, dict) else it for cell, it in squares.items()}

    def tiles(values: Mapping[Cell, Any]) -> dict[Cell, str]:
        first = {cell: next(iter(value), None) if isinstance(value, list) else value for cell, value in values.items()}
        return {cell: tile_of(str(value) not in (empty, block) and value) for cell, value in first.items()}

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
    clues = dict(_clues(file.get("clues") or {}, {str(number): cell for cell, number in labels.items()}))
    credits = {name: document.without_markup(str(file.get(name) or "")) for name in CREDITS}
    return Document({cell: stored.get(cell, EMPTY) for cell in labels}, played, clues, credits, bars)


def _clues(lists: Mapping[str, list[Any]], starts: Mapping[str, Cell]) -> Iterator[tuple[Start, str]]:
    """One that belongs to no plain slot gets a start outside the grid, and so counts as lost."""
    for place, (heading, clue) in enumerate((name, clue) for name in lists for clue in lists[name]):
        if isinstance(clue, dict):
            counted = f" ({clue['enumeration']})" if clue.get("enumeration") else ""
            clue = [clue.get("number"), f"{clue.get('clue') or ''}{counted}"]
        number, text = (None, clue) if isinstance(clue, str) else clue[:2]
        direction = heading.partition(":")[0].lower()
        start = starts.get(str(number)) if direction in ("across", "down") else None
        yield (start or (-1, place), "down" if direction == "down" else "across"), document.without_markup(str(text))


def dump(puzzle: Crossword, solution: Solution) -> bytes:
    saving = document.saving(puzzle, solution, SUFFIX)
    file = _loaded(saving.original) if saving.original else _new_file(puzzle)
    height, width = (int(file["dimensions"][side]) for side in ("height", "width"))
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

    credits = puzzle.origin.credits if puzzle.origin else {}
    return {
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/crossword#1"],
        **{name: html.escape(text, quote=False) for name, text in credits.items() if text},
        "dimensions": {"width": board.width, "height": board.height},
        "puzzle": [[square((row, column)) for column in range(board.width)] for row in range(board.height)],
        "clues": {"Across": clues("across"), "Down": clues("down")},
    }
