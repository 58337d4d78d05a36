"""Across Lite's .puz files."""

import struct
from collections.abc import Mapping

import puz

from solve_shot.games.crossword.formats import document
from solve_shot.games.crossword.formats.document import CREDITS, Document, Start, cells_of, reading, tile_of
from solve_shot.solvers.answer import Solution
from solve_shot.solvers.board import EMPTY, Cell
from solve_shot.solvers.crossword.grid import label
from solve_shot.solvers.crossword.puzzle import Crossword
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.slots import slot_paths

SUFFIX = ".puz"
FAULTS = (puz.PuzzleFormatError, struct.error)
_BLOCKS = puz.BLACKSQUARE + puz.BLACKSQUARE2
_NO_LETTER = "X"  # as other programs write a solution that is not provided


def parse(data: bytes) -> Crossword:
    with reading(data, SUFFIX, *FAULTS):
        return document.puzzle_of(document_of(puz.load(data)), SUFFIX, data)


def document_of(file: puz.Puzzle) -> Document:
    if not len(file.solution) == len(file.fill) == file.width * file.height > 0:
        raise InputError("The file has no whole grid. Download or save it again.")
    rebus, is_given = file.rebus(), file.solution_state == puz.SolutionState.Unlocked
    places = {cell: n for n, cell in enumerate(cells_of(file.height, file.width)) if file.solution[n] not in _BLOCKS}
    solution = {
        cell: tile_of(is_given and (rebus.get_rebus_solution(n) or file.solution[n])) for cell, n in places.items()
    }
    played = {cell: tile_of(rebus.fill[n] or file.fill[n].strip(_BLOCKS)) for cell, n in places.items()}
    across, down = puz.get_grid_numbering(file.solution, file.width, file.height)
    clues: dict[Start, str] = {
        (divmod(slot["cell"], file.width), "down" if slots is down else "across"): file.clues[slot["clue_index"]]
        for slots in (across, down)
        for slot in slots
        if slot["clue_index"] < len(file.clues)
    }
    credits = {name: getattr(file, name) for name in CREDITS}
    return Document(solution, played, clues, credits, scrambled=file.is_solution_locked())


def dump(puzzle: Crossword, solution: Solution) -> bytes:
    if puzzle.bars:
        raise InputError("A .puz file cannot hold bars. Save the grid as .ipuz.")
    saving = document.saving(puzzle, solution, SUFFIX)
    file = puz.load(saving.original) if saving.original else _new_file(puzzle)
    if saving.solution is not None:
        is_given = set(saving.solution.values()) != {EMPTY}
        file.solution = _grid(file, saving.solution, puz.BLANKSQUARE if is_given else _NO_LETTER)
        file.solution_state = puz.SolutionState.Unlocked if is_given else puz.SolutionState.NotProvided
        for place, tile in _long_tiles(file, saving.solution).items():
            file.rebus().add_rebus_squares(place, tile)
    if saving.played is not None:
        file.fill = _grid(file, saving.played, puz.BLANKSQUARE)
        for place, tile in _long_tiles(file, saving.played).items():
            file.rebus().set_rebus_fill(place, tile)
    try:
        return bytes(file.tobytes())
    except (ValueError, puz.PuzzleFormatError):
        raise InputError("A .puz file cannot hold these letters. Save the grid as .ipuz.") from None


def _new_file(puzzle: Crossword) -> puz.Puzzle:
    clues = [puzzle.clues.get(label(number, direction), "") for number, direction, _ in slot_paths(puzzle.board)]
    credits = puzzle.origin.credits if puzzle.origin else {}
    is_latin = max("".join([" ", *clues, *credits.values()])) <= "\xff"
    file = puz.Puzzle("1.3" if is_latin else "2.0")  # the older version opens in more programs, but has no UTF-8
    file.encoding = puz.ENCODING if is_latin else puz.ENCODING_UTF8
    file.height, file.width, file.clues = puzzle.board.height, puzzle.board.width, clues
    file.solution = file.fill = puz.BLACKSQUARE * (file.height * file.width)
    for name, text in credits.items():
        setattr(file, name, text)
    return file


def _grid(file: puz.Puzzle, tiles: Mapping[Cell, str], empty: str) -> str:
    written = {row * file.width + column: empty if tile == EMPTY else tile[0] for (row, column), tile in tiles.items()}
    return "".join(written.get(place, block) for place, block in enumerate(file.solution))


def _long_tiles(file: puz.Puzzle, tiles: Mapping[Cell, str]) -> dict[int, str]:
    return {row * file.width + column: tile for (row, column), tile in tiles.items() if len(tile) > 1}
