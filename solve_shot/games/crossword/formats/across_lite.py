"""Across Lite's .puz files."""

import struct
from collections.abc import Callable, Mapping

import puz

from solve_shot.games.crossword.formats import document
from solve_shot.games.crossword.formats.document import CREDITS, Document, cells_of, reading, tile_of, windows_text
from solve_shot.games.crossword.formats.placing import FileClue
from solve_shot.solvers.answer import Solution
from solve_shot.solvers.board import EMPTY, Cell
from solve_shot.solvers.crossword.grid import label
from solve_shot.solvers.crossword.puzzle import Crossword
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.notice import Notice
from solve_shot.solvers.slots import slot_paths

SUFFIX = ".puz"
FAULTS = (puz.PuzzleFormatError, struct.error)
_BLOCKS = puz.BLACKSQUARE + puz.BLACKSQUARE2
_NO_LETTER = "X"  # as other programs write a solution that is not provided
_VERSION, _SIZE, _GRIDS = 0x18, 0x2C, 0x34  # where they are in the file

UNSOUND = Notice(
    "checksums", "The file's checksums are missing or wrong. If anything looks garbled, download it again."
)


def parse(data: bytes) -> Crossword:
    with reading(data, SUFFIX, *FAULTS):
        file, is_sound = _loaded(data)
        decoded = (lambda text: windows_text(text.encode(puz.ENCODING))) if file.encoding == puz.ENCODING else str
        found = document_of(file, decoded)._replace(notices=() if is_sound else (UNSOUND,))
        return document.puzzle_of(found, SUFFIX, data)


def _loaded(data: bytes) -> tuple[puz.Puzzle, bool]:
    """The file, and whether its checksums hold. Many programs write none, and some no version."""
    start, mended = data.index(puz.ACROSSDOWN) - 2, bytearray(data)
    if not data[start + _VERSION :][:1].isdigit():
        mended[start + _VERSION : start + _VERSION + 4] = b"1.3\0"
    width, height, clues = struct.unpack_from("<BBH", data, start + _SIZE)
    if clues > 2 * width * height:  # its bytes are the wrong way round
        struct.pack_into(">H", mended, start + _SIZE + 2, clues)
    file = puz.Puzzle()
    try:
        file.load(bytes(mended))
    except puz.PuzzleFormatError:  # they are checked last
        if not file.fill or data.count(0, start + _GRIDS + 2 * width * height) < 3 + len(file.clues):
            raise
        return file, False
    return file, True


def document_of(file: puz.Puzzle, decoded: Callable[[str], str] = str) -> Document:
    if not len(file.solution) == len(file.fill) == file.width * file.height > 0:
        raise InputError("The file has no whole grid. Download or save it again.")
    rebus, is_given = file.rebus(), file.solution_state == puz.SolutionState.Unlocked
    places = {cell: n for n, cell in enumerate(cells_of(file.height, file.width)) if file.solution[n] not in _BLOCKS}
    solution = {
        cell: tile_of(is_given and decoded(rebus.get_rebus_solution(n) or file.solution[n]))
        for cell, n in places.items()
    }
    played = {cell: tile_of(decoded(rebus.fill[n] or file.fill[n].strip(_BLOCKS))) for cell, n in places.items()}
    across, down = puz.get_grid_numbering(file.solution, file.width, file.height)
    slots = [("across", slot) for slot in across] + [("down", slot) for slot in down]
    if any(file.clues) and (len(file.clues) < len(slots) or any(file.clues[len(slots) :])):
        raise InputError(
            f"The {SUFFIX} file has {len(file.clues)} clues for {len(slots)} slots, and its clues go by their order "
            "alone, so they cannot be placed. Save it again, or as .ipuz."
        )
    texts = list(map(decoded, file.clues))
    clues = [FileClue(way, str(slot["num"]), texts[slot["clue_index"]]) for way, slot in slots if any(texts)]
    credits = {name: decoded(getattr(file, name)) for name in CREDITS}
    return Document(solution, played, clues, credits, scrambled=file.is_solution_locked())


def dump(puzzle: Crossword, solution: Solution) -> bytes:
    if puzzle.bars:
        raise InputError("A .puz file cannot hold bars. Save the grid as .ipuz.")
    saving = document.saving(puzzle, solution, SUFFIX)
    file = _loaded(saving.original)[0] if saving.original else _new_file(puzzle)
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
    credits = document.credits_of(puzzle)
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
