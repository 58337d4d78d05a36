"""Measures of a crossword's pattern, which is an array of flags that are true for its open cells."""

import cv2
import numpy as np
from numpy.typing import NDArray

from solve_shot.vision.scene import HOLE, Grid

Flags = NDArray[np.bool_]
Counts = NDArray[np.int_]


def pattern_of(grid: Grid) -> Flags:
    return grid.each(lambda cell: cell.text != HOLE)


def _beside(cells: Flags) -> tuple[Flags, Flags, Flags, Flags]:
    """Whether the cell above, below, to the left and to the right of each is open."""
    wide = np.zeros((cells.shape[0] + 2, cells.shape[1] + 2), bool)
    wide[1:-1, 1:-1] = cells
    return wide[:-2, 1:-1], wide[2:, 1:-1], wide[1:-1, :-2], wide[1:-1, 2:]


def neighbours(cells: Flags) -> Counts:
    return np.asarray(np.sum(_beside(cells), axis=0))


def starts(cells: Flags) -> Flags:
    """The cells that would have a clue number."""
    above, below, left, right = _beside(cells)
    return cells & ((below & ~above) | (right & ~left))


def crossings(cells: Flags) -> Flags:
    """The cells that lie in two slots."""
    above, below, left, right = _beside(cells)
    return cells & (above | below) & (left | right)


def two_letter_slots(cells: Flags) -> int:
    above, below, left, right = _beside(cells)
    down, across = (cells & below & ~above)[:-1] & ~below[1:], (cells & right & ~left)[:, :-1] & ~right[:, 1:]
    return int(down.sum() + across.sum())


def stubs(cells: Flags) -> Flags:
    """The loose ends of two-letter slots, which a wheel's crossword seldom has: a cell is missing or spurious."""
    ends = np.zeros_like(cells)
    for turns in range(4):
        wide = np.pad(np.rot90(cells, turns), ((0, 0), (0, 2)))
        ends |= np.rot90(wide[:, 1:-1] & ~wide[:, 2:], -turns)
    return np.asarray(ends & cells & (neighbours(cells) == 1))


def cohesion(cells: Flags) -> float:
    """The share of the cells that are in the largest connected set."""
    islands = np.asarray(cv2.connectedComponents(cells.astype(np.uint8), connectivity=4)[1])
    return float(np.bincount(islands[cells]).max() / cells.sum())


def is_criss_cross(cells: Flags) -> bool:
    """Whether the words mostly cross without lying side by side."""
    side_by_side = cv2.morphologyEx(np.pad(cells, 1).astype(np.uint8), cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))
    return bool(np.count_nonzero(side_by_side) < 0.4 * cells.sum())


def is_stacked(cells: Flags) -> bool:
    """Whether every cell rests on another, or on the floor."""
    floor = np.flatnonzero(cells.any(axis=1)).max(initial=0)
    return not (cells[:floor] & ~cells[1 : floor + 1]).any()


def symmetric(cells: Flags) -> bool:
    """Whether there are blocks, and a half turn leaves them in place."""
    return bool(not cells.all() and (cells == cells[::-1, ::-1]).all())
