"""Measures of a crossword's pattern, which is an array of flags that are true for its open cells."""

import cv2
import numpy as np
from numpy.typing import NDArray

from solve_shot.vision.box_grid.boxes import Flags
from solve_shot.vision.grid import HOLE, Grid

Counts = NDArray[np.int_]


def pattern_of(grid: Grid) -> Flags:
    return np.array([[tile != HOLE for tile in row.split()] for row in grid.rows])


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


def squares(cells: Flags) -> Counts:
    """How many 2x2 squares of open cells each cell lies in."""
    whole = np.zeros((cells.shape[0] + 1, cells.shape[1] + 1), int)
    whole[1:-1, 1:-1] = cells[1:, 1:] & cells[1:, :-1] & cells[:-1, 1:] & cells[:-1, :-1]
    return np.asarray(whole[1:, 1:] + whole[1:, :-1] + whole[:-1, 1:] + whole[:-1, :-1])


def islands(cells: Flags) -> Counts:
    """A number from 1 for each connected set of cells; 0 for the blocks."""
    return np.asarray(cv2.connectedComponents(cells.astype(np.uint8), connectivity=4)[1], np.int_)


def cohesion(cells: Flags) -> float:
    """The share of the cells that are in the largest connected set."""
    return float(np.bincount(islands(cells)[cells]).max() / cells.sum())


def bounds(cells: Flags) -> Flags:
    """The smallest rectangle that holds the cells."""
    left, top, width, height = cv2.boundingRect(cells.astype(np.uint8))
    inside = np.zeros_like(cells)
    inside[top : top + height, left : left + width] = True
    return inside


def is_criss_cross(cells: Flags) -> bool:
    """Whether the words mostly cross without lying side by side."""
    return bool((squares(cells) > 0).sum() < 0.4 * cells.sum())


def is_stacked(cells: Flags) -> bool:
    """Whether every cell rests on another, or on the floor."""
    floor = np.flatnonzero(cells.any(axis=1)).max(initial=0)
    return not (cells[:floor] & ~cells[1 : floor + 1]).any()


def symmetric(cells: Flags) -> bool:
    """Whether there are blocks, and a half turn leaves them in place."""
    inside = cells[bounds(cells)]
    return bool(not inside.all() and (inside == inside[::-1]).all())
