"""Letting a pattern's symmetry and its numbers settle the cells that the net is unsure of, and expose wrong ones."""

import numpy as np

from solve_shot.vision.box_grid.boxes import Flags
from solve_shot.vision.box_grid.pattern import starts
from solve_shot.vision.nets import Floats, log_odds

SURE = 2.0  # the log-odds below which a cell is in doubt
SUREST_CELL, SUREST_NUMBER, SYMMETRY = 7.0, 3.0, 5.0  # the most that each may weigh, in log-odds
NUMBERED = 0.6  # how well the small print must match the starts of slots
MOST_TRIED = 60


def numbering(cells: Flags, numbers: Floats) -> float:
    """How well the small print matches where slots start, up to 1."""
    numbered, wanted = (numbers > 0.5) & cells, starts(cells)
    return float((numbered & wanted).sum() / max((numbered | wanted).sum(), 3))


def mended(chances: Floats, numbers: Floats) -> tuple[Flags, Flags]:
    """The open cells and the doubtful places, from each one's chances of being open and of having a number."""
    odds = log_odds(chances, SUREST_CELL)
    cells = odds > 0
    if _is_symmetric(cells):
        odds = odds + odds[::-1, ::-1].clip(-SYMMETRY, SYMMETRY)
        cells = odds > 0
    if numbering(cells, numbers) < NUMBERED:
        return cells, np.abs(odds) < SURE

    def merit() -> float:
        return float(odds[cells].sum() + number_odds[starts(cells)].sum())

    number_odds, unsure = log_odds(numbers, SUREST_NUMBER), np.zeros_like(cells)
    weakest = np.argsort(np.abs(odds), axis=None)[:MOST_TRIED]
    for place in weakest[np.abs(odds.flat[weakest]) < SUREST_CELL]:
        before = merit()
        cells.flat[place] ^= True
        gain = merit() - before
        cells.flat[place] ^= gain <= 0
        unsure.flat[place] = abs(gain) < SURE
    return cells, unsure


def _is_symmetric(cells: Flags) -> bool:
    """Whether a half turn leaves so many of the blocks in place that the others must be misread."""
    blocks = ~cells
    return bool(blocks.sum() >= 12 and (blocks & cells[::-1, ::-1]).sum() <= blocks.sum() / 10 <= cells.sum() / 12)
