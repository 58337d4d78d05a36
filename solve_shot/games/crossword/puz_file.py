"""Across Lite's .puz files, which hold two grids: the solution, and the player's letters so far."""

import struct
from collections.abc import Mapping

import puz

from solve_shot.solvers.answer import Solution
from solve_shot.solvers.board import EMPTY, HOLE, Board, Cell
from solve_shot.solvers.crossword.grid import slot_paths
from solve_shot.solvers.crossword.puzzle import Crossword, Origin
from solve_shot.solvers.errors import InputError

_BLOCKS = puz.BLACKSQUARE + puz.BLACKSQUARE2


def parse(data: bytes) -> Crossword:
    """The board is the player's grid. The solution, where the file has a whole one, goes with it as its answer."""
    file = _load(data)
    played, stored = _board(file, file.fill), _board(file, file.solution)
    played = stored.changed({cell: played.tiles.get(cell, EMPTY) for cell in stored.tiles})
    if not _has_solution(file):
        drafted = {} if _is_withheld(file) or _is_placeholder(file) else stored.tiles
        board = played.changed({cell: tile for cell, tile in drafted.items() if tile != EMPTY})
        return Crossword(board=board.trimmed()[0], pictured=_is_unsolved(file), origin=Origin(data))
    wrong = {cell: EMPTY for cell, tile in played.tiles.items() if tile not in (EMPTY, stored.tiles[cell])}
    origin = Origin(data, stored.trimmed()[0], len(wrong))
    return Crossword(board=played.changed(wrong).trimmed()[0], origin=origin)


def dump(puzzle: Crossword, solution: Solution) -> bytes:
    """A fill becomes the file's solution. Where the file has its own, that stays, and the fill becomes the player's."""
    file, (top, left) = _original(puzzle) or (_new_file(puzzle), (0, 0))
    board = _written_in(puzzle, solution)
    letters = {(top + r) * file.width + left + c: tile for (r, c), tile in board.tiles.items()}
    if _has_solution(file) or _is_unsolved(file) or file.is_solution_locked():
        file.fill = _grid(file.fill, letters)
    else:
        file.solution = _grid(file.solution, letters)
        file.solution_state = puz.SolutionState.Unlocked
        for place, tile in letters.items():
            if len(tile) > 1:
                file.rebus().add_rebus_squares(place, tile)
    try:
        return bytes(file.tobytes())
    except ValueError:
        raise InputError("A .puz file cannot hold these letters. Choose an image, such as .png.") from None


def _load(data: bytes) -> puz.Puzzle:
    try:
        file = puz.load(data)
    except (puz.PuzzleFormatError, struct.error, ValueError, IndexError) as error:
        cause = getattr(error, "message", "it is cut short or garbled")
        raise InputError(f"The .puz file is damaged ({cause}). Download or save it again.") from None
    if not len(file.solution) == len(file.fill) == file.width * file.height > 0:
        raise InputError("The .puz file has no whole grid. Download or save it again.")
    return file


def _is_withheld(file: puz.Puzzle) -> bool:
    return bool(file.solution_state != puz.SolutionState.Unlocked)


def _is_unsolved(file: puz.Puzzle) -> bool:
    """Has it clues with one right answer, which we know no better than from a picture of it?"""
    return _is_withheld(file) and any(clue.strip() for clue in file.clues)


def _is_placeholder(file: puz.Puzzle) -> bool:
    """The format demands a solution, so an empty pattern is often saved with X in every cell."""
    return len(set(file.solution) - set(_BLOCKS)) == 1


def _has_solution(file: puz.Puzzle) -> bool:
    whole = EMPTY not in map(_tile, file.solution)
    return whole and not _is_withheld(file) and not _is_placeholder(file)


def _tile(square: str) -> str:
    return HOLE if square in _BLOCKS else square.upper()[0] if square.isalnum() else EMPTY


def _board(file: puz.Puzzle, grid: str) -> Board:
    return Board(
        tuple(tuple(map(_tile, grid[start : start + file.width])) for start in range(0, len(grid), file.width))
    )


def _grid(squares: str, letters: Mapping[int, str]) -> str:
    written = {place: puz.BLANKSQUARE if tile == EMPTY else tile[0] for place, tile in letters.items()}
    return "".join(written.get(place, square) for place, square in enumerate(squares))


def _original(puzzle: Crossword) -> tuple[puz.Puzzle, Cell] | None:
    """The puzzle's own file, and where the board starts in it; unless blocks have moved, and so the clues."""
    if not puzzle.origin:
        return None
    file = _load(puzzle.origin.data)
    board, start = _board(file, file.solution).trimmed()
    return (file, start) if board.tiles.keys() == puzzle.board.tiles.keys() else None


def _new_file(puzzle: Crossword) -> puz.Puzzle:
    """A file with the letters that were given as the player's, and with empty clues."""
    file, board = puz.Puzzle(), puzzle.board
    file.height, file.width = board.height, board.width
    given = {r * board.width + c: tile for (r, c), tile in _written_in(puzzle, ()).tiles.items()}
    blocks = puz.BLACKSQUARE * (board.height * board.width)
    file.fill, file.solution = _grid(blocks, given), _grid(blocks, dict.fromkeys(given, EMPTY))
    file.clues = [""] * len(slot_paths(board))
    return file


def _written_in(puzzle: Crossword, solution: Solution) -> Board:
    """The board with the solution's letters, and with every cell empty that is still in doubt."""
    fold = puzzle.language.fold
    tiles = {cell: EMPTY if "/" in tile else fold(tile) or EMPTY for cell, tile in puzzle.board.tiles.items()}
    for entry in solution:
        letters = fold(entry.word)
        for cell in entry.path:
            size = len(tiles[cell])
            tiles[cell], letters = letters[:size] or tiles[cell], letters[size:]
    return puzzle.board.changed(tiles)
