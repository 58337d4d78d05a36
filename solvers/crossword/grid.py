"""A board's runs, numbered as its clues would be."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from solve_shot.solvers.board import BLANK, EMPTY, Board, Cell, Path
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.language import Language
from solve_shot.solvers.position import Position

Direction = Literal["across", "down"]


class Run(NamedTuple):
    """A square holds one letter, so a tile such as QU is two squares. Runs that share a square cross there."""

    number: int
    direction: Direction
    path: Path
    squares: tuple[Hashable, ...]
    shown: tuple[str, ...]  # for each square, the letters that it may be; empty for any

    @property
    def name(self) -> str:
        return f"{self.number} {self.direction}"

    @property
    def pattern(self) -> str:
        return "".join(letters if len(letters) == 1 else EMPTY for letters in self.shown)

    @property
    def filled(self) -> bool:
        return EMPTY not in self.pattern

    def fits(self, word: str) -> bool:
        return len(word) == len(self.shown) and all(a in (b or a) for a, b in zip(word, self.shown, strict=True))


def slot_paths(board: Board) -> list[tuple[int, Direction, Path]]:
    """Each slot's number, direction and cells, by number and with across before down."""
    rows = [[(r, c) for c in range(board.width)] for r in range(board.height)]
    lines: dict[Direction, Iterable[Sequence[Cell]]] = {"across": rows, "down": zip(*rows, strict=True)}
    found = sorted(
        (path[0], direction, path)
        for direction in lines
        for line in lines[direction]
        for is_open, cells in groupby(line, board.tiles.__contains__)
        if is_open and len(path := tuple(cells)) > 1
    )
    numbers = {start: n for n, start in enumerate(dict.fromkeys(start for start, _, _ in found), 1)}
    return [(numbers[start], direction, path) for start, direction, path in found]


def runs_of(puzzle: Position) -> list[Run]:
    """The board's runs, with the words that are locked to their cells written in."""
    slots = slot_paths(puzzle.board)
    shown = {cell: _squares(tile, puzzle.language) for cell, tile in puzzle.board.tiles.items()}
    for lock in puzzle.lock:
        if not lock.path:
            continue
        word = puzzle.language.fold(lock.word)
        run = next((_run(*slot, shown) for slot in slots if slot[2] == lock.path), None)
        if not run or not run.fits(word):
            raise InputError(f"The locked word {lock.word} does not fit a slot on those cells. Move it, or unlock it.")
        letters = iter(word)
        shown |= {cell: [next(letters) for _ in shown[cell]] for cell in run.path}
    return [_run(*slot, shown) for slot in slots]


def _run(number: int, direction: Direction, path: Path, shown: Mapping[Cell, list[str]]) -> Run:
    squares = tuple((cell, place) for cell in path for place in range(len(shown[cell])))
    return Run(number, direction, path, squares, tuple(shown[cell][place] for cell, place in squares))


def _squares(tile: str, language: Language) -> list[str]:
    if tile in (EMPTY, BLANK):
        return [""]
    choices = [language.fold(choice) for choice in tile.split("/")]
    if len(choices) == 1:
        return list(choices[0])
    if any(len(choice) != 1 for choice in choices):
        raise InputError(f"The cell {tile} cannot be crossed. Give it one reading, or a choice of single letters.")
    return ["".join(dict.fromkeys(choices))]
