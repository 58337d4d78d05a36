"""How likely the game is to have laid a word along a path.

Its boards are built backwards, the last word first. A word's first letter is pushed in under any tile, lifting those
above, or into an empty column. Each further letter goes beside or under the one before it, or one row higher, with
equal chances. Most paths that spell a word by accident cannot come about so.
"""

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.wordbrain.heaps import Frame
from solve_shot.solvers.wordbrain.weights import Features


def path_features(frame: Frame, paths: NDArray[np.uint8], standing: NDArray[np.int8]) -> Features:
    """`standing` holds the heights of the columns that each path leaves, into which its word was pushed."""
    columns, heights = np.divmod(paths.astype(np.int8), frame.height)
    entered = heights.copy()  # the height of each letter before later ones lifted it
    for place in range(1, len(paths)):
        entered[:place] -= (columns[:place] == columns[place]) & (heights[:place] > heights[place])
    climbs = np.diff(entered, axis=0)
    misfits = ((climbs < 0) | (climbs > 1)).sum(axis=0)
    yield "misfit steps", misfits
    yield "misfit", misfits > 0
    yield "choices", _log_choices(frame, columns, entered, standing)
    yield "open columns", np.log(np.maximum((standing < frame.height).sum(axis=0), 1))
    starting_heights = np.maximum(standing[columns[0], np.arange(paths.shape[1])], 1)
    yield "starting heights", np.log(starting_heights, dtype=np.float32)
    yield "starts on top", entered[0] >= starting_heights

    yield "at the side", ((columns == 0) | (columns == frame.width - 1)).sum(axis=0)
    yield "left rough", np.abs(np.diff(standing, axis=0)).sum(axis=0)
    yield "left full", (standing == frame.height).sum(axis=0)


def _log_choices(
    frame: Frame, columns: NDArray[np.int8], entered: NDArray[np.int8], standing: NDArray[np.int8]
) -> NDArray[np.float32]:
    """The log of the number of places that each letter could have gone, summed over the word."""
    count = columns.shape[1]
    walls = np.full((1, count), frame.height, np.int8)
    filling = np.concatenate([walls, standing, walls]).ravel()
    product = np.ones(count, np.float32)
    for column, height in zip(columns[:-1], entered[:-1], strict=True):
        three = (column + np.arange(3)[:, None]) * count + np.arange(count)
        filling[three[1]] += 1
        tops = filling.take(three)
        product *= np.maximum(((tops - height + 1).clip(0, 2) * (tops < frame.height)).sum(axis=0), 1)
    return np.log(product)
