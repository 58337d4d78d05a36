"""A crossword or a fill-in: a grid of boxes whose blocks, numbers or words are a crossword's."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from solve_shot.recognise import Guess
from solvers.language import Language
from solvers.lexicon import Lexicon
from solvers.lexicon.trie import NO_WORD
from solvers.puzzle import Puzzle
from vision.cells import Cells
from vision.grid import EMPTY, HOLE, Grid
from vision.pattern import is_criss_cross, islands, neighbours, pattern_of
from vision.reading import Reading

NUMBERED = 0.6  # how well the corners' print must match the starts of slots


def recognise(reading: Reading, given: Puzzle, lexicon: Callable[[], Lexicon]) -> Guess | None:
    if (grid := reading.cells) is None:
        return None
    return Guess(_certainty(grid, lexicon), Puzzle(), grid)


def runs_of(grid: Grid) -> list[str]:
    """What each slot holds, across and then down."""
    rows = [[tile[0] for tile in row.split()] for row in grid.rows]
    lines = map("".join, (*rows, *zip(*rows, strict=True)))
    return [run for line in lines for run in line.split(HOLE) if len(run) > 1]


def _certainty(grid: Cells, lexicon: Callable[[], Lexicon]) -> float:
    cells, runs = pattern_of(grid), runs_of(grid)
    if grid.digits > 0.5:
        return 0.02
    whole = np.bincount(islands(cells)[cells]).max() > 0.5 * cells.sum()
    lone = (cells & (neighbours(cells) == 0)).sum()
    if not whole or lone > cells.sum() / 30 or sum(len(run) == 2 for run in runs) > 0.35 * len(runs):
        return 0.1
    if grid.numbering > NUMBERED:
        return 0.95
    if cells.all():  # as in a sudoku or a Wordle
        return 0.05
    if not any(EMPTY in run for run in runs):  # as on a Boggle board with holes
        words = lexicon()
        known = sum(words.find(words.language.fold(run)) != NO_WORD for run in runs)
        return 0.95 if known > 0.5 * len(runs) else 0.15
    # A calendar or a keypad lacks boxes only at the ends of its lines.
    if len(runs) > sum(cells.shape) or is_criss_cross(cells):
        return 0.9
    return 0.3 if (cells == cells[::-1, ::-1]).all() and len(cells) == len(cells.T) else 0.15
