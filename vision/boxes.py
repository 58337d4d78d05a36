"""Small closed shapes: the squares, discs and dashes of which crosswords and answer slots are made."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from solve_shot.vision.lattice import Points
from solve_shot.vision.picture import Picture, grain

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Outlines = list[tuple[Sequence[MatLike], int]]  # at each contrast, with the pixels that it takes off every side

EDGE_STEPS = (5, 14, 40)  # in levels of one channel: from near-black on black to an edge among noise
SMALLEST_SIDE = 8  # in pixels of the small picture
MOST_OUTLINES = 12_000  # at one contrast; more are a texture's
LIKE_SIZE = 1.13
MOST_OBLONG = 2.8
ROUND = 0.85  # a disc fills 0.79 of its square, and a rounded tile over 0.9


@dataclass(frozen=True, eq=False)
class Boxes:
    """One row for each outline. A shape is often there several times, seen from inside and out and at each contrast."""

    centres: Points
    sizes: Floats  # width, height
    fills: Floats  # the share of its rectangle that the shape covers

    def __len__(self) -> int:
        return len(self.centres)

    def __getitem__(self, chosen: Flags | NDArray[np.intp]) -> "Boxes":
        return Boxes(self.centres[chosen], self.sizes[chosen], self.fills[chosen])

    @property
    def sides(self) -> Floats:
        return np.asarray(np.sqrt(self.sizes.prod(axis=1)))

    @property
    def flat(self) -> Flags:
        """Which are dashes."""
        return np.asarray(self.sizes[:, 0] > MOST_OBLONG * self.sizes[:, 1])

    def distinct(self) -> "Boxes":
        """One of each set of like boxes in the same place: the first, which was the most sharply drawn."""
        if not len(self):
            return self
        reach = float(np.median(self.sizes[:, 0])) / 3
        taken: set[tuple[int, int]] = set()
        kept = []
        for index, (x, y) in enumerate((self.centres // reach).astype(int).tolist()):
            if (x, y) not in taken:
                kept.append(index)
                taken.update((x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1))
        return self[np.array(kept)]

    def families(self, most: int) -> Iterator["Boxes"]:
        """Sets of boxes of one size, those that would cover the longest line first."""
        sizes = np.log(self.sizes[:, 0])
        ordered, reach = np.sort(sizes), np.log(LIKE_SIZE)
        counts = np.searchsorted(ordered, sizes + reach / 2) - np.searchsorted(ordered, sizes - reach / 2)
        weights = counts * self.sizes[:, 0]
        for _ in range(most):
            if not weights.any():
                return
            near = np.abs(sizes - sizes[weights.argmax()]) <= reach
            weights[near] = 0
            yield self[near].distinct()


def trace_outlines(picture: Picture) -> Outlines:
    """This is OpenCV's part of the work, which frees Python."""
    masks = _insides(picture.small, picture.small_grey) if min(picture.small.shape[:2]) > SMALLEST_SIDE else ()
    plain = ((mask, eaten) for mask, eaten in masks if not _is_texture(mask))
    return [(cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0], eaten) for mask, eaten in plain]


def _is_texture(mask: MatLike) -> bool:
    """Tracing takes kilobytes for each outline, so they are counted first, if there are top-left corners enough."""
    if np.count_nonzero((mask[1:, 1:] != mask[:-1, 1:]) & (mask[1:, 1:] != mask[1:, :-1])) < 1.5 * MOST_OUTLINES:
        return False
    regions, holes = cv2.connectedComponents(mask)[0], cv2.connectedComponents(cv2.bitwise_not(mask), connectivity=4)[0]
    return regions + holes > MOST_OUTLINES


def find_boxes(picture: Picture, traced: Outlines) -> Boxes:
    shapes = [box for outlines, eaten in traced for outline in _wide(outlines) if (box := _shape(outline, eaten))]
    table = np.array(shapes, np.float64).reshape(-1, 5)
    return Boxes((table[:, :2] + 0.5) / picture.scale - 0.5, table[:, 2:4] / picture.scale, table[:, 4])


def _wide(outlines: Sequence[MatLike]) -> Iterator[MatLike]:
    """Most are specks, too many to look at one by one."""
    if outlines:
        counts, x = np.fromiter(map(len, outlines), np.intp), np.concatenate(outlines)[:, 0, 0]
        right, left = (end.reduceat(x, counts.cumsum() - counts) for end in (np.maximum, np.minimum))
        yield from compress(outlines, (counts > 3) & (right - left + 1 >= SMALLEST_SIDE))


def _insides(colour: MatLike, grey: MatLike) -> Iterator[tuple[MatLike, int]]:
    """Masks in which a box may be one region, each with the pixels that it takes off every side."""
    red, green, blue = cv2.split(cv2.morphologyEx(colour, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)))
    edges = cv2.max(cv2.max(red, green), blue)
    for step in reversed(EDGE_STEPS):
        yield cv2.threshold(edges, step, 255, cv2.THRESH_BINARY_INV)[1], 1
    # Edges leave no room round a letter in a tight cell, and are weak in a blurred photo.
    around = cv2.blur(grey, (15, 15))
    for line in (cv2.subtract(around, grey), cv2.subtract(grey, around)):
        yield cv2.threshold(line, 8, 255, cv2.THRESH_BINARY_INV)[1], 0
    if grain(np.asarray(grey[::8], np.uint8)):  # it drowns faint lines, until it is smoothed away
        smooth = cv2.GaussianBlur(grey, (0, 0), 1.5)
        for line in (cv2.subtract(around, smooth), cv2.subtract(smooth, around)):
            yield cv2.threshold(line, 2, 255, cv2.THRESH_BINARY_INV)[1], 1


def _shape(outline: MatLike, eaten: int) -> tuple[float, ...] | None:
    """The centre, size and fill of an outline that is a square, a disc or a dash."""
    left, top, width, height = cv2.boundingRect(outline)
    if height > 2 * width:
        return None
    signed_area = cv2.contourArea(outline, oriented=True)
    area, whole = abs(signed_area), max(1, (width - 1) * (height - 1))
    growth = 2 * eaten if signed_area < 0 else -2 * eaten - 2  # a hole's outline runs the other way, and outside it
    x, y = left + (width - 1) / 2, top + (height - 1) / 2
    if max(width, height) > 1.5 * min(width, height) and width < MOST_OBLONG * height and area < 0.85 * whole:
        return None
    if width + growth > MOST_OBLONG * (height + growth):
        is_dash = signed_area > 0 and width + growth > 3 * max(2, height + growth) and area > 0.7 * whole
        return (x, y, width + growth, max(1, height + growth), 1) if is_dash else None
    if height < SMALLEST_SIDE or min(width, height) + growth < SMALLEST_SIDE or area < 0.45 * whole:
        return None
    if area > 0.92 * whole:
        return x, y, width + growth, height + growth, area / whole
    hull = cv2.convexHull(outline)  # a number or a letter that touches the edge takes a bite out of the region
    hull_area = cv2.contourArea(hull)
    (x, y), (across, down), angle = cv2.minAreaRect(hull)
    if abs(angle % 180 - 90) < 45:
        across, down = down, across
    fill = hull_area / (across * down)
    if area < (0.9 if fill < ROUND else 0.6) * hull_area or fill < 0.74:
        return None
    return x, y, across + 1 + growth, down + 1 + growth, fill
