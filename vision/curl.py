"""Following a board across a page that is not flat, where no one lattice fits all of its letters."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solve_shot.vision.lattice import Lattice, Points
from solve_shot.vision.letter_lattice import MAX_SIDE, ON_POINT, LetterLattice, row_steps

DEGREE = 4
MIN_LETTERS = 40
FLAT = 0.04  # of a cell: letters that stray less than this from their places lie flat


class Bend(NamedTuple):
    """A smooth shift of (row, column) places, fitted to some and held level a little way beyond them."""

    first: Points
    last: Points
    weights: NDArray[np.floating[Any]]

    @classmethod
    def fitted(cls, places: Points, targets: Points) -> "Bend":
        bend = cls(places.min(axis=0), places.max(axis=0), np.empty(0))
        return bend._replace(weights=np.linalg.lstsq(bend._terms(places), targets - places)[0])

    def __call__(self, places: Points) -> Points:
        return np.asarray(places + self._terms(places) @ self.weights)

    def _terms(self, places: Points) -> NDArray[np.float64]:
        near = places.clip(self.first - 1.5, self.last + 1.5)
        rows, columns = np.moveaxis((near - self.first) / (self.last - self.first) - 0.5, -1, 0)
        return np.stack([rows**i * columns**j for i in range(DEGREE + 1) for j in range(DEGREE + 1 - i)], axis=-1)


def follow_curl(found: LetterLattice) -> tuple[Lattice, Bend] | None:
    """The lattice through the whole board's corners, and where on it each cell really lies. None if it lies flat."""
    sound = found.taken & (found.weights > 0.3)
    if sound.sum() < MIN_LETTERS or min(sound.shape) <= DEGREE:
        return None
    cells, points = np.argwhere(sound).astype(np.float64), found.glyphs.centres[found.members[sound]]
    places = found.lattice.places(points)
    strayed, left = (np.abs(fit - cells).max(axis=1).mean() for fit in (places, Bend.fitted(places, cells)(places)))
    if strayed < max(FLAT, 1.6 * left):
        return None

    cells, points = _whole_board(found, cells, points)
    cells -= cells.min(axis=0)
    height, width = (cells.max(axis=0) + 1).astype(int).tolist()
    corners = np.array([(0, 0), (0, width - 1), (height - 1, width - 1), (height - 1, 0)], np.float64)
    corners = found.lattice.centres(Bend.fitted(cells, found.lattice.places(points))(corners))
    lattice = Lattice.through(corners, height, width)
    return lattice, Bend.fitted(cells, lattice.places(points))


def _whole_board(found: LetterLattice, cells: Points, points: Points) -> tuple[Points, Points]:
    """These cells and their letters' points, with each further row and column that the bend leads to."""
    lattice, glyphs = found.lattice, found.glyphs[found.glyphs.letter > 0.5]
    shares = glyphs.heights / row_steps(lattice, np.rint(lattice.places(glyphs.centres)).astype(np.intp))
    usual = np.median(found.seated.heights / row_steps(lattice, np.argwhere(found.taken)))
    letters = glyphs.centres[np.abs(shares / usual - 1) < 0.35]
    for _ in range(MAX_SIDE):
        places = Bend.fitted(lattice.places(points), cells)(lattice.places(letters))
        nearest, first, last = np.rint(places), cells.min(axis=0), cells.max(axis=0)
        on, within = np.abs(places - nearest).max(axis=1) < ON_POINT, (nearest >= first) & (nearest <= last)
        kept = within.all(axis=1)
        for axis in (0, 1):
            for beyond in (first[axis] - 1, last[axis] + 1):
                line, length = (nearest[:, axis] == beyond) & within[:, 1 - axis], (last - first)[1 - axis] + 1
                if len(np.unique(nearest[line & on], axis=0)) > 0.55 * length and (line & ~on).sum() < 0.25 * length:
                    kept |= line
        if not (kept & ~within.all(axis=1)).any():
            break
        cells, points = nearest[kept & on], letters[kept & on]
    return cells, points
