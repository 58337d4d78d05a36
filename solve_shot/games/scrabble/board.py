"""Which board of a scene is the one that is played on, and where its edges are."""

import numpy as np

from solve_shot.vision.scene import Grid, Scene

SIDES = range(7, 24)
MOST_LETTERED = 0.65
WHOLE_LINE = 0.75  # the share of an outer row or column that must be squares
STRAY_LINE = 0.8  # of the usual share of plain squares in a line


def find_board(scene: Scene) -> Grid | None:
    """The first that is solid, and of which much is empty."""
    for grid in scene.boards:
        grid = grid if scene.marked else _solid_part(grid)
        if (
            min(grid.lattice.height, grid.lattice.width) in SIDES
            and grid.each(lambda cell: cell.lettered).mean() < MOST_LETTERED
        ):
            return grid
    return None


def _solid_part(grid: Grid) -> Grid:
    """Outer lines with gaps go first. Tiles beside the board may then pass for more lines of it: if it would be square
    without them, and they are much less plain than the rest, they go too.
    """
    there = grid.each(lambda cell: max(cell.outlined, min(cell.open + cell.covered, 1)))
    plain = grid.each(lambda cell: cell.outlined or cell.lettered > 0.9 or (cell.covered > 0.5 and cell.open > 0.9))
    top = left = 0
    edges = np.s_[0], np.s_[-1], np.s_[:, 0], np.s_[:, -1]
    rests = np.s_[1:], np.s_[:-1], np.s_[:, 1:], np.s_[:, :-1]
    while min(there.shape) > 1:
        wholeness = [there[edge].mean() for edge in edges]
        if wholeness[side := int(np.argmin(wholeness))] >= WHOLE_LINE:
            break
        there, plain = there[rests[side]], plain[rests[side]]
        top, left = top + (side == 0), left + (side == 2)

    (height, width), side = plain.shape, min(plain.shape)
    shares = plain.mean(axis=int(height > width))
    start = int(np.convolve(shares + 4 * there.mean(axis=int(height > width)), np.ones(side), "valid").argmax())
    beyond = np.delete(shares, np.s_[start : start + side])
    if len(beyond) and beyond.mean() < STRAY_LINE * np.median(shares[start : start + side]):
        return grid.cropped(top + start * (height > width), left + start * (width > height), side, side)
    return grid.cropped(top, left, height, width)
