"""Lattices of like boxes, upright or in perspective."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from solve_shot.vision.box_grid.boxes import Boxes, Flags, Floats
from solve_shot.vision.lattice import Lattice, Points, project

FAMILIES = 4
RADII = (1, 2, 3, 5, 8, 12, 18, 27, 40, 60)  # of the lattice, in cells, as it grows from its seed
SLACK = 0.2  # how far a box may lie from its place, in cells
MOST_SEEDS = 150
MOST_PLACES = 2500  # more is a pattern, and no puzzle that a screen could show


@dataclass(frozen=True, eq=False)
class Tiling:
    lattice: Lattice  # with a margin of one place, where boxes may have been missed
    boxed: Flags  # by row and column
    cover: Floats  # a box's width and height, in cells

    @property
    def weight(self) -> float:
        return float(self.boxed.sum() * self.lattice.pitch * self.cover.min())

    @property
    def inner(self) -> Lattice:
        """Without the margin."""
        return self.lattice.cropped(1, 1, self.lattice.height - 2, self.lattice.width - 2)


def find_tilings(boxes: Boxes, jump: int = 3) -> list[Tiling]:
    """The largest first. A part of one may lie as many as `jump` cells from the rest."""
    squares = boxes[~boxes.flat]
    found = [tiling for family in squares.families(FAMILIES) for tiling in _tilings(family, squares, jump)]
    kept: list[Tiling] = []
    for tiling in sorted(found, key=lambda tiling: -tiling.weight):
        if tiling.boxed.size <= MOST_PLACES and not any(_repeats(tiling, other) for other in kept):
            kept.append(tiling)
    return kept


def _repeats(tiling: Tiling, other: Tiling) -> bool:
    """Whether it is the inner outlines of the other's boxes, or their letters."""
    places = other.lattice.places(tiling.lattice.centres(np.argwhere(tiling.boxed)))
    inside = ((places > 0.5) & (places < np.array(other.boxed.shape) - 1.5)).all(axis=1)
    return bool(inside.mean() > 0.7)


def _tilings(family: Boxes, squares: Boxes, jump: int) -> Iterator[Tiling]:
    for _ in range(2):  # a page may show two grids, or a grid and a keyboard
        if len(family) < 3 or (seed := _seed(family)) is None:
            return
        tiling = _grown(*seed, squares, jump)
        if tiling is None:
            return
        yield tiling
        places = tiling.lattice.places(family.centres)
        family = family[((places < 0) | (places > np.array(tiling.boxed.shape) - 1)).any(axis=1)]


def _seed(family: Boxes) -> tuple[Floats, float] | None:
    """The lattice round a typical box with neighbours at right angles, and how much of a cell that box covers."""
    spread = np.linalg.norm(family.centres - np.median(family.centres, axis=0), axis=1)
    tried = family[np.argsort(spread)[:MOST_SEEDS]]
    offsets = (family.centres[None] - tried.centres[:, None]) @ (1, 1j)
    offsets *= np.where(offsets.real + offsets.imag < 0, -1, 1)  # a neighbour to the left or above does as well
    gaps = np.abs(offsets) / tried.sides[:, None]
    gaps[(gaps < 0.8) | (gaps > 1.6)] = np.inf
    level = np.abs(offsets.real) > np.abs(offsets.imag)
    beside, below, each = np.where(level, gaps, np.inf), np.where(level, np.inf, gaps), np.arange(len(tried))
    paired = np.flatnonzero(np.isfinite(beside.min(axis=1) + below.min(axis=1)))
    across, down = offsets[each, beside.argmin(axis=1)][paired], offsets[each, below.argmin(axis=1)][paired]
    square = np.abs(down / across - 1j) < 0.35
    paired, across, down = paired[square], across[square], down[square]
    if not len(paired):  # the last of a board's tiles may lie in one line
        paired = np.flatnonzero(np.isfinite(gaps.min(axis=1)))
        across = np.abs(offsets[each, gaps.argmin(axis=1)][paired]) + 0j
        down = across * 1j
    if not len(paired):
        return None
    oddness = np.abs(across[:, None] - across) + np.abs(down[:, None] - down)
    best = int(np.median(oddness, axis=1).argmin())
    right, under, (x, y) = across[best], down[best], tried.centres[paired[best]]
    matrix = np.array([[right.real, under.real, x], [right.imag, under.imag, y], [0, 0, 1]])
    return matrix, float(np.median(tried.sides[paired] / np.sqrt(np.abs(across * down))))


def _grown(matrix: Floats, cover: float, squares: Boxes, jump: int) -> Tiling | None:
    count = 0
    for radius in RADII:
        members, places = _members(matrix, cover, squares, SLACK, radius, jump=1)
        if len(members) < 3:
            return None
        if len(members) == count and radius > 3:
            break
        matrix, count = _fitted(places, members.centres), len(members)
    misses = np.abs(_places(matrix, members) - places).max(axis=1)
    slack = float(np.clip(6 * np.median(misses), 0.08, SLACK))
    members, places = _members(matrix, cover, squares, slack, RADII[-1], jump)
    if len(members) < 3:
        return None
    matrix = _fitted(places, members.centres)
    (left, top), (right, bottom) = places.min(axis=0) - 1, places.max(axis=0) + 1
    lattice = Lattice(matrix, 0, 0).cropped(int(top), int(left), int(bottom - top + 1), int(right - left + 1))
    boxed = np.zeros((lattice.height, lattice.width), bool)
    boxed[places[:, 1] - top, places[:, 0] - left] = True
    covers = np.median(members.sizes / _steps(matrix, places), axis=0)
    return Tiling(lattice, boxed, covers.clip(max=1))


def _members(
    matrix: Floats, cover: float, squares: Boxes, slack: float, radius: int, jump: int
) -> tuple[Boxes, NDArray[np.int_]]:
    """The boxes on the lattice, with their (column, row), that join its seed over gaps of at most `jump` cells."""
    exact = _places(matrix, squares)
    misses = np.abs(exact - exact.round()).max(axis=1)
    near = np.flatnonzero((misses < slack) & (np.abs(exact).max(axis=1) < radius + 0.5))
    places = exact[near].round().astype(int)
    wider, taller = np.log(squares.sizes[near] / _steps(matrix, places) / cover).T
    odd = np.maximum(np.abs(wider + taller) / 2, np.abs(wider - taller) * 0.6)  # a key may have a cell's area
    fitting = np.argsort(odd + misses[near])
    fitting = fitting[odd[fitting] < 0.12]
    fitting = fitting[np.unique(places[fitting] @ (1, 1000), return_index=True)[1]]
    near, places = near[fitting], places[fitting]
    taken = np.zeros((2 * radius + 1, 2 * radius + 1), np.uint8)
    spots = tuple((places + radius).T)
    taken[spots] = taken[radius, radius] = 1
    groups = cv2.connectedComponents(cv2.dilate(taken, np.ones((jump + 1, jump + 1), np.uint8)))[1]
    joined = groups[spots] == groups[radius, radius]
    return squares[near[joined]], places[joined]


def _places(matrix: Floats, boxes: Boxes) -> Points:
    return project(np.linalg.inv(matrix).astype(np.float64), boxes.centres)


def _steps(matrix: Floats, places: NDArray[np.int_]) -> Floats:
    """The width and height of the cell at each place."""
    ahead = project(matrix, places[:, None] + np.eye(2)) - project(matrix, places)[:, None]
    return np.asarray(np.linalg.norm(ahead, axis=2))


def _fitted(places: NDArray[np.int_], centres: Points) -> Floats:
    """The homography through the boxes, with no more perspective than they show."""
    middle, unit = centres.mean(axis=0), centres.std(axis=0).max() / max(places.std(axis=0).max(), 0.1)
    seen = (centres - middle) / unit
    plain, none = np.c_[places, np.ones(len(places))], np.zeros((len(places), 3))
    terms = np.block([[plain, none, -places * seen[:, :1]], [none, plain, -places * seen[:, 1:]]])
    restraint = np.diag([1e-6] * 6 + [3.0] * 2)
    solution = np.linalg.solve(terms.T @ terms + restraint, terms.T @ seen.T.ravel() + 1e-6 * np.eye(3).ravel()[:8])
    to_pixels = np.array([[unit, 0, middle[0]], [0, unit, middle[1]], [0, 0, 1]])
    return np.asarray(to_pixels @ np.append(solution, 1).reshape(3, 3))
