"""The colours of a grid's cells, by which an app shows the slot in play."""

from collections.abc import Sequence

import numpy as np

from solve_shot.vision.lattice import Cell, Lattice
from solve_shot.vision.picture import Picture

# Around a cell's letter and inside its rules, in cells from its middle.
_SPOTS = [(down, across) for down in np.linspace(-0.33, 0.33, 5) for across in (-0.35, -0.28, 0.28, 0.35)]


def ground_colours(picture: Picture, lattice: Lattice) -> dict[Cell, Sequence[float]]:
    points = lattice.centres(np.array(lattice.cells)[:, None] + _SPOTS).round().astype(int)
    x, y = points.clip(0, (picture.width - 1, picture.height - 1)).transpose(2, 0, 1)
    return dict(zip(lattice.cells, np.median(picture.rgb[y, x], axis=1).tolist(), strict=True))
