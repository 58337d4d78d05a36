"""A board's runs, numbered as its clues would be."""

from collections.abc import Collection, Hashable, Iterable, Mapping
from typing import NamedTuple

from solve_shot.solvers.answer import Entry
from solve_shot.solvers.board import BLANK, EMPTY, Cell, Path
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.language import Language
from solve_shot.solvers.position import Position
from solve_shot.solvers.slots import Bar, Direction, slot_paths

EXTRA = "X"  # in place of A or D, in the key of a file's clue that is for no plain slot
_SIDES = {"T": (-1, 0), "R": (0, 1), "B": (1, 0), "L": (0, -1)}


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
    def label(self) -> str:
        return label(self.number, self.direction)

    @property
    def pattern(self) -> str:
        return "".join(letters if len(letters) == 1 else EMPTY for letters in self.shown)

    @property
    def filled(self) -> bool:
        return EMPTY not in self.pattern

    def fits(self, word: str) -> bool:
        return len(word) == len(self.shown) and all(a in (b or a) for a, b in zip(word, self.shown, strict=True))


def label(number: int, direction: Direction) -> str:
    """A slot's key among the clues: 12A."""
    return f"{number}{direction[0].upper()}"


def bars_around(cell: Cell, sides: str) -> list[Bar]:
    """The bars on those of a cell's sides that are named: T, R, B or L."""
    others = [(cell[0] + down, cell[1] + right) for side, (down, right) in _SIDES.items() if side in sides]
    return [(min(cell, other), max(cell, other)) for other in others]


def letters_of(puzzle: Position, entries: Iterable[Entry]) -> dict[Cell, str]:
    """The letters that these words put in their cells."""
    letters = {}
    for entry in entries:
        rest, rebus = entry.word, entry.rebus
        for place, cell in enumerate(entry.path):
            size = len(rebus[place] if rebus else _squares(puzzle.board.tiles[cell], puzzle.language))
            letters[cell], rest = rest[:size], rest[size:]
    return letters


def runs_of(puzzle: Position, bars: Collection[Bar] = ()) -> list[Run]:
    """The board's runs, with the words that are locked to their cells written in."""
    slots = slot_paths(puzzle.board, bars)
    for row, column in (cell for bar in bars for cell in bar):
        if row >= puzzle.board.height or column >= puzzle.board.width:
            raise InputError(f"A bar is at {row}.{column}, outside the grid. Count rows and columns from 0.")
    shown = {cell: _squares(tile, puzzle.language) for cell, tile in puzzle.board.tiles.items()}
    for lock in puzzle.lock:
        if not lock.path:
            continue
        word = puzzle.language.fold(lock.word)
        run = next((_run(*slot, shown) for slot in slots if slot[2] == lock.path), None)
        if not run or not run.fits(word):
            raise InputError(
                f"The taken word {lock.word} does not fit a slot on those cells. Move it, or take it back."
            )
        letters = iter(word)
        shown |= {cell: [next(letters) for _ in shown[cell]] for cell in run.path}
    return [_run(*slot, shown) for slot in slots]


def _run(number: int, direction: Direction, path: Path, shown: Mapping[Cell, list[str]]) -> Run:
    squares = tuple((cell, place) for cell in path for place in range(len(shown[cell])))
    return Run(number, direction, path, squares, tuple(shown[cell][place] for cell, place in squares))


def _squares(tile: str, language: Language) -> list[str]:
    if tile in (EMPTY, BLANK):
        return [""]
    choices = [language.fold(choice) or choice for choice in tile.split("/") if choice] or [tile]  # a symbol stands
    if len(choices) == 1:
        return list(choices[0])
    if any(len(choice) != 1 for choice in choices):
        raise InputError(f"The cell {tile} cannot be crossed. Give it one reading, or a choice of single letters.")
    return ["".join(dict.fromkeys(choices))]
