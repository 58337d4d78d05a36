"""Where a board's cells lie in an image, in any perspective."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from solve_shot.vision.later import cached_property

Cell = tuple[int, int]  # row, column
Matrix = NDArray[np.floating[Any]]  # a homography
Points = NDArray[np.float64]  # the last axis is x, y


def project(matrix: Matrix, points: ArrayLike) -> Points:
    """The points under a homography."""
    moved = np.asarray(points, np.float64) @ matrix[:, :2].T + matrix[:, 2]
    return np.asarray(moved[..., :2] / moved[..., 2:])


@dataclass(frozen=True, eq=False)
class Lattice:
    matrix: Matrix  # from (column, row) to the (x, y) of that cell's centre
    height: int  # in rows
    width: int

    @classmethod
    def upright(cls, x: float, y: float, step_x: float, step_y: float, height: int, width: int) -> "Lattice":
        """The lattice whose top-left cell is centred on (x, y)."""
        return cls(np.array([[step_x, 0, x], [0, step_y, y], [0, 0, 1]], np.float64), height, width)

    @classmethod
    def through(cls, corners: ArrayLike, height: int, width: int) -> "Lattice":
        """The lattice whose corner cells have these centres, clockwise from the top left."""
        places = np.array(_corner_places(height, width), np.float32)
        matrix = cv2.getPerspectiveTransform(places, np.asarray(corners, np.float32))
        return cls(np.asarray(matrix, np.float64), height, width)

    @classmethod
    def fitted(cls, cells: ArrayLike, points: Points, height: int, width: int) -> "Lattice | None":
        """The plainest lattice that puts these cells on these points: upright, turned and skewed, or in perspective."""
        places = np.asarray(cells, np.float64)[:, ::-1]
        design = np.column_stack([places, np.ones(len(places))])
        solution, _, rank, _ = np.linalg.lstsq(design, points)
        if rank < 3 or np.linalg.det(solution[:2]) < 4:
            return None
        (step_x, x), (step_y, y) = (np.polyfit(places[:, axis], points[:, axis], 1) for axis in (0, 1))
        rivals = [np.array([[step_x, 0, x], [0, step_y, y], [0, 0, 1]]), np.vstack([solution.T, [0, 0, 1]])]
        if len(places) >= 12 and np.ptp(places, axis=0).min() > 1:
            matrix = cv2.findHomography(places, points)[0]
            if (
                matrix is not None
                and np.abs(matrix[2, :2] / (places.mean(axis=0) @ matrix[2, :2] + 1)) @ np.ptp(places, axis=0) < 0.6
            ):
                rivals.append(matrix)
        errors = [(np.square(project(m, places) - points).mean() + 0.05) / 0.6**n for n, m in enumerate(rivals)]
        return cls(np.asarray(rivals[int(np.argmin(errors))], np.float64), height, width)

    @property
    def cells(self) -> list[Cell]:
        return [(row, column) for row in range(self.height) for column in range(self.width)]

    def centres(self, cells: ArrayLike) -> Points:
        """The points of (row, column) places, which may be fractions or lie beyond the board."""
        return project(self.matrix, np.asarray(cells, np.float64)[..., ::-1])

    def places(self, points: ArrayLike) -> Points:
        """The (row, column) of points, as fractions."""
        return project(np.linalg.inv(self.matrix), points)[..., ::-1]

    def cells_at(self, points: Points) -> NDArray[np.intp]:
        """The cells in which those of the points lie that are on the board."""
        return np.rint(self.places(points[self.holds(points)])).astype(np.intp)

    def holds(self, points: ArrayLike) -> NDArray[np.bool_]:
        """Which points lie on the board."""
        places = self.places(points)
        return np.asarray(((places > -0.5) & (places < (self.height - 0.5, self.width - 0.5))).all(axis=-1))

    @property
    def corners(self) -> Points:
        return project(self.matrix, _corner_places(self.height, self.width))

    @property
    def outline(self) -> Points:
        """The corners of the board itself, half a cell beyond the corner cells' centres."""
        margin = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
        return project(self.matrix, _corner_places(self.height, self.width) + margin)

    @property
    def key(self) -> Hashable:
        """Equal for lattices that are the same but for rounding."""
        return self.height, self.width, self.outline.round(2).tobytes()

    @cached_property
    def steps(self) -> Points:
        """The vectors to the next column and to the next row, at the middle of the board."""
        return np.subtract(self.centres(self.middle + np.array([(0, 1), (1, 0)])), self.centres(self.middle))

    @property
    def middle(self) -> Points:
        """As a (row, column) place."""
        return np.array([(self.height - 1) / 2, (self.width - 1) / 2])

    @cached_property
    def pitch(self) -> float:
        """The distance between neighbouring cells, the lesser if rows and columns differ."""
        return float(np.linalg.norm(self.steps, axis=1).min())

    def cropped(self, top: int, left: int, height: int, width: int) -> "Lattice":
        return Lattice(self.matrix @ np.array([[1, 0, left], [0, 1, top], [0, 0, 1]], np.float64), height, width)

    def turned(self) -> "Lattice":
        """The same cells, with the right-hand column as the top row."""
        quarter = np.array([[0, -1, self.width - 1], [1, 0, 0], [0, 0, 1]])
        return Lattice(self.matrix @ quarter, self.width, self.height)

    def moved(self, matrix: Matrix) -> "Lattice":
        """The same cells after the image has gone through this homography."""
        return Lattice(matrix @ self.matrix, self.height, self.width)


def _corner_places(height: int, width: int) -> NDArray[np.int_]:
    return np.array([(0, 0), (width - 1, 0), (width - 1, height - 1), (0, height - 1)])
