"""Which game a typed puzzle is, when it does not say."""

from solve_shot.solvers.board import EMPTY
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.puzzle import Puzzle

STRANDS_SHAPE = (8, 6)
MAX_BOGGLE_CELLS = 36


def infer_game(puzzle: Puzzle) -> tuple[str, bool]:
    """The game, and whether the clues or the cells leave no doubt of it."""
    board = puzzle.board
    tiles = board.tiles.values()
    if puzzle.wheel:
        return "wheel", True
    if EMPTY in tiles:
        return "crossword", True
    if puzzle.words:
        return "wordsearch", True
    if lengths := puzzle.lengths or tuple(map(len, puzzle.hints)):
        return "wordsearch" if puzzle.theme and sum(lengths) != len(tiles) else "wordbrain", True
    if puzzle.count or puzzle.theme:
        return "strands", bool(puzzle.count) or (board.height, board.width) == STRANDS_SHAPE
    if any(len(tile) > 1 for tile in tiles):
        return "boggle", True
    if min(board.height, board.width) < 2:
        raise InputError(
            "This is neither an image nor a board whose game can be told. "
            "For a puzzle, add a line such as `game: wordsearch`, or its clues."
        )
    if (board.height, board.width) == STRANDS_SHAPE and len(tiles) == board.height * board.width:
        return "strands", False
    return "boggle" if len(tiles) <= MAX_BOGGLE_CELLS else "wordsearch", False
