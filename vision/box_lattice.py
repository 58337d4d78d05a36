"""Lattices of like boxes, upright or in perspective."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from solve_shot.vision.boxes import Boxes, Floats
from solve_shot.vision.lattice import Lattice, Points, project

FAMILIES = 4
RADII = (1, 2, 3, 5, 8, 12, 18, 27, 40, 60)  # of the lattice, in cells, as it grows from its seed
SLACK = 0.2  # how far a box may lie from its place, in cells
JUMP = (6, 3)  # the most columns and rows that may lie between two parts of a board
MOST_SEEDS = 150
MOST_PLACES = 2500  # more is a pattern, and no puzzle that a screen could show


@dataclass(frozen=True, eq=False)
class BoxLattice:
    lattice: Lattice
    centres: Points  # of the boxes on it
    cover: float  # a box's shorter side, in cells

    @property
    def weight(self) -> float:
        return len(self.centres) * self.lattice.pitch * self.cover


def find_box_lattices(boxes: Boxes) -> list[BoxLattice]:
    """The largest first."""
    squares = boxes[~boxes.flat]
    every = [found for family in squares.families(FAMILIES) for found in _lattices(family, squares)]
    kept: list[BoxLattice] = []
    for found in sorted(every, key=lambda found: -found.weight):
        repeats = any(other.lattice.holds(found.centres).mean() > 0.7 for other in kept)  # as inner outlines do
        if found.lattice.height * found.lattice.width <= MOST_PLACES and not repeats:
            kept.append(found)
    return kept


def _lattices(family: Boxes, squares: Boxes) -> Iterator[BoxLattice]:
    for _ in range(2):  # a page may show two grids, or a grid and a keyboard
        if len(family) < 3 or not (seed := _seed(family)) or not (found := _grown(*seed, squares)):
            return
        yield found
        family = family[~found.lattice.holds(family.centres)]


def _seed(family: Boxes) -> tuple[Floats, float] | None:
    """The lattice round a typical box with neighbours at right angles, and how much of a cell that box covers."""
    spread = np.linalg.norm(family.centres - np.median(family.centres, axis=0), axis=1)
    tried = family[np.argsort(spread)[:MOST_SEEDS]]
    offsets = (family.centres[None] - tried.centres[:, None]) @ (1, 1j)
    offsets *= np.where(offsets.real + offsets.imag < 0, -1, 1)  # a neighbour to the left or above does as well
    gaps = np.hypot(offsets.real / tried.sizes[:, :1], offsets.imag / tried.sizes[:, 1:])
    gaps[(gaps < 0.8) | (gaps > 1.6)] = np.inf
    level = np.abs(offsets.real) > np.abs(offsets.imag)
    beside, below, each = np.where(level, gaps, np.inf), np.where(level, np.inf, gaps), np.arange(len(tried))
    paired = np.flatnonzero(np.isfinite(beside.min(axis=1) + below.min(axis=1)))
    across, down = offsets[each, beside.argmin(axis=1)][paired], offsets[each, below.argmin(axis=1)][paired]
    square = np.abs(down / across * np.divide(*tried.sizes[paired].T) - 1j) < 0.35
    paired, across, down = paired[square], across[square], down[square]
    if not len(paired):  # the last of a board's tiles may lie in one line
        paired = np.flatnonzero(np.isfinite(gaps.min(axis=1)) & (np.ptp(tried.sizes, axis=1) < 0.4 * tried.sides))
        across = np.abs(offsets[each, gaps.argmin(axis=1)][paired]) + 0j
        down = across * 1j
    if not len(paired):
        return None
    oddness = np.abs(across[:, None] - across) + np.abs(down[:, None] - down)
    best = int(np.median(oddness, axis=1).argmin())
    right, under, (x, y) = across[best], down[best], tried.centres[paired[best]]
    matrix = np.array([[right.real, under.real, x], [right.imag, under.imag, y], [0, 0, 1]])
    return matrix, float(np.median(tried.sides[paired] / np.sqrt(np.abs(across * down))))


def _grown(matrix: Floats, cover: float, squares: Boxes) -> BoxLattice | None:
    count = 0
    for radius in RADII:
        members, places = _members(matrix, cover, squares, SLACK, radius, jump=(1, 1))
        if len(members) < 3:
            return None
        if len(members) == count and radius > 3:
            break
        matrix, count = _fitted(places, members.centres), len(members)
    misses = np.abs(_places(matrix, members) - places).max(axis=1)
    slack = float(np.clip(6 * np.median(misses), 0.08, SLACK))
    members, places = _members(matrix, cover, squares, slack, RADII[-1], JUMP)
    if len(members) < 3:
        return None
    matrix = _fitted(places, members.centres)
    (left, top), (width, height) = places.min(axis=0).tolist(), (np.ptp(places, axis=0) + 1).tolist()
    cover = float(np.median(members.sizes / _steps(matrix, places), axis=0).clip(max=1).min())
    return BoxLattice(Lattice(matrix, 0, 0).cropped(top, left, height, width), members.centres, cover)


def _members(
    matrix: Floats, cover: float, squares: Boxes, slack: float, radius: int, jump: tuple[int, int]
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
    groups = cv2.connectedComponents(cv2.dilate(taken, np.ones(np.add(jump, 1), np.uint8)))[1]
    joined = groups[spots] == groups[radius, radius]
    return squares[near[joined]], places[joined]


def _places(matrix: Floats, boxes: Boxes) -> Points:
    return project(np.linalg.inv(matrix).astype(np.float64), boxes.centres)


def _steps(matrix: Floats, places: NDArray[np.int_]) -> Floats:
    """The width and height of the cell at each place."""
    onward = project(matrix, places[:, None] + np.eye(2)) - project(matrix, places)[:, None]
    return np.asarray(np.linalg.norm(onward, axis=2))


def _fitted(places: NDArray[np.int_], centres: Points) -> Floats:
    """Boxes in one line say nothing of the step to the next, which is then taken to be square."""
    if lattice := Lattice.fitted(places[:, ::-1], centres, 0, 0):
        return np.asarray(lattice.matrix, np.float64)
    steps = places @ (1, 1j)
    (start, step), *_ = np.linalg.lstsq(np.column_stack([np.ones(len(steps)), steps]), centres @ (1, 1j))
    return np.array([[step.real, -step.imag, start.real], [step.imag, step.real, start.imag], [0, 0, 1]])
