"""The numbers and badges on a board's tiles, found by their ink.

The board net sees a cell too small to place such print well, and a close-up that is off by half a digit is misread.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from solve_shot.vision.cell_chances import CellChances, Flags, read_print
from solve_shot.vision.cell_net import FLAGS, MARKS, close_ups
from solve_shot.vision.colour import grounds_and_inks
from solve_shot.vision.picture import Picture, Pixels, resized

Floats = NDArray[np.float32]
Marks = NDArray[np.float64]  # the row and column of the middle, the height and the width, in cells
Indexes = NDArray[np.intp]  # a row and a column for each box

SIDES = (56, 96)  # pixels to a cell
MARGIN = 0.25  # of a cell, for badges that overhang the board
HEIGHTS = (0.065, 0.33)
STROKE = 0.11  # no stroke of small print is as wide
FRINGE = 0.015  # of grey round a mark
FAINTEST = 22  # levels
LEAST_SHARE = 0.2  # of the tiles, that must have print in one place for it to be their numbers
MOST_MARKS = 600
MOST_CORNERS = 3
MOST_BADGES = 60
PLAIN_BADGE = 0.85
ZOOMS = (0.9, 1, 1.15)  # a true badge reads alike at each


def read_small_print(seen: CellChances, tiles: Flags) -> tuple[Floats, Floats, CellChances]:
    """Each cell's chances of each value and each bonus, and the same cells with their values painted out.

    Beside its 1, the letter net takes an I for an H.
    """
    if not tiles.any():
        return seen.values(), seen.bonuses(), seen
    boxes = _print_boxes(seen, tiles)
    values, numbers = _values(seen, tiles, boxes)
    bonuses, boxes = _badges(seen, np.delete(boxes, numbers, axis=0)), boxes[numbers]
    boxes = boxes[values[tuple(_cells(boxes, tiles.shape).T)][:, :-1].max(axis=1) > 0.8]  # and no part of a letter
    if not len(boxes):
        return values, bonuses, seen
    rgb, lattice = seen.picture.rgb.copy(), seen.lattice
    corners = boxes[:, None, :2] + (boxes[:, None, 2:] / 2 + FRINGE) * np.array([(-1, -1), (-1, 1), (1, 1), (1, -1)])
    grounds = grounds_and_inks(seen.picture, lattice.centres(_cells(boxes, tiles.shape)), lattice.pitch)[0]
    for outline, ground in zip(lattice.centres(corners), grounds.tolist(), strict=True):
        cv2.fillConvexPoly(rgb, outline.round().astype(np.int32), ground)
    return values, bonuses, seen._replace(picture=Picture(rgb))


def _print_boxes(seen: CellChances, tiles: Flags) -> Marks:
    """Runs of one or two small, thin marks, dark or light, on these cells and away from their middles."""
    lattice, grey = seen.lattice, seen.picture.grey
    side = int(np.clip(lattice.pitch, *SIDES))
    size = [round((cells + 2 * MARGIN) * side) for cells in (lattice.width, lattice.height)]
    start = 0.5 / side - 0.5 - MARGIN
    to_picture = lattice.matrix @ np.array([[1 / side, 0, start], [0, 1 / side, start], [0, 0, 1]])
    if (shrink := side / lattice.pitch) < 0.6:
        grey, to_picture = resized(grey, shrink), np.diag([shrink, shrink, 1]) @ to_picture
    flags = cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
    flat = cv2.warpPerspective(grey, to_picture, size, None, flags, cv2.BORDER_REPLICATE)

    runs = []
    for polarity in (cv2.MORPH_BLACKHAT, cv2.MORPH_TOPHAT):
        left, top, width, height, area = cv2.connectedComponentsWithStats(_ink(flat, polarity, side))[2][1:].T / side
        marks = np.column_stack([top + height / 2 - 0.5 - MARGIN, left + width / 2 - 0.5 - MARGIN, height, width])
        is_print = (height > HEIGHTS[0]) & (height < HEIGHTS[1]) & (width < 2.4 * height)
        is_print &= (area / side > 0.2 * width * height) & tiles[tuple(_cells(marks, tiles.shape).T)]
        runs.append(_runs(marks[is_print][:MOST_MARKS]))
    boxes = np.concatenate(runs)
    off_centre = np.abs(boxes[:, :2] - _cells(boxes, tiles.shape)).max(axis=1, initial=0)
    return np.asarray(boxes[(off_centre > 0.1) & (off_centre < 0.56)])


def _cells(boxes: Marks, shape: tuple[int, ...]) -> Indexes:
    return np.asarray(boxes[:, :2].round().clip(0, np.array(shape) - 1), np.intp)


def _ink(flat: cv2.typing.MatLike, polarity: int, side: int) -> Pixels:
    """Thin strokes, less the rules between cells, which print may touch."""
    window = np.ones((int(STROKE * side) | 1,) * 2, np.uint8)
    strokes = cv2.morphologyEx(flat, polarity, window)
    for line in ((1, side | 1), (side | 1, 1)):
        strokes = cv2.subtract(strokes, cv2.morphologyEx(strokes, cv2.MORPH_OPEN, np.ones(line, np.uint8)))
    return np.asarray(strokes > np.maximum(cv2.dilate(strokes, window) // 2, FAINTEST)).view(np.uint8)


def _runs(marks: Marks) -> Marks:
    """Two marks side by side become one box. More are text, and are dropped."""
    y, x, height, width = marks.T
    left, right, bottom = x - width / 2, x + width / 2, y + height / 2
    first, second = np.nonzero((np.abs(bottom - bottom[:, None]) < 0.2 * height) & (x > x[:, None]))
    gaps = (left[second] - right[first]) / height[first]
    beside = (gaps > -0.15) & (gaps < 0.9) & (np.abs(height[second] / height[first] - 0.93) < 0.3)  # the x of 2x is low
    first, second, is_close = first[beside], second[beside], gaps[beside] < 0.5
    neighbours = np.bincount(np.concatenate([first, second]), minlength=len(marks))
    in_text = neighbours[first] + neighbours[second] > 2
    right[first[is_close]] = right[second[is_close]]
    boxes = np.column_stack([y, (left + right) / 2, height, right - left])
    return np.asarray(np.delete(boxes, np.concatenate([second[is_close | in_text], first[in_text]]), axis=0))


def _values(seen: CellChances, tiles: Flags, boxes: Marks) -> tuple[Floats, list[int]]:
    """The chances, and which boxes are numbers: those in the one place on the tiles that most plainly has digits."""
    cells = _cells(boxes, tiles.shape)
    marks = np.column_stack([(boxes[:, :2] - cells)[:, ::-1], boxes[:, 2]])
    unlike = np.abs(marks - marks[:, None]) / (0.19, 0.045, 0.2)
    unlike[..., 2] /= marks[:, 2]
    unlike = unlike.max(axis=2)
    alike, fewest = unlike < 1, max(LEAST_SHARE * tiles.sum(), min(2, tiles.sum()))
    best, best_merit = None, LEAST_SHARE * tiles.sum()
    for _ in range(MOST_CORNERS if len(boxes) else 0):
        typical = (alike * (1 - 0.2 * unlike)).sum(axis=1).argmax()
        members = np.flatnonzero(alike[typical])
        if len(members) < fewest or best_merit > len(members):
            break
        members = members[np.argsort(unlike[typical, members])]
        chosen = members[np.unique(cells[members], axis=0, return_index=True)[1]]  # the most typical in each cell
        values = _read_at(seen, tiles, cells[chosen], marks[chosen])
        if (merit := (values[tiles][:, :-1].max(axis=1) ** 4).sum()) > best_merit:
            best, best_merit = (values, chosen.tolist()), merit
        alike[members] = alike[:, members] = False
    return best or (seen.values(), [])


def _read_at(seen: CellChances, tiles: Flags, cells: Indexes, found: Marks) -> Floats:
    """A tile where nothing was found is read where the others have their numbers."""
    marks, flags, at = seen.marks.copy(), seen.flags.copy(), tuple(cells.T)
    marks[..., MARKS.index("number"), :][at] = found
    flags[..., FLAGS.index("number")] = 0.2 * tiles
    flags[..., FLAGS.index("number")][at] = 0.8
    return seen._replace(marks=marks, flags=flags).values()


def _badges(seen: CellChances, boxes: Marks) -> Floats:
    """The board net's badges, and over them any pair of marks that plainly reads as one."""
    chances, cells = seen.bonuses(), _cells(boxes, seen.shown.shape)
    pairs = np.flatnonzero(boxes[:, 3] > 1.1 * boxes[:, 2])[:MOST_BADGES]
    if len(pairs):
        views = [close_ups(seen.picture.rgb, seen.lattice, boxes[pairs, :2], boxes[pairs, 2] * z) for z in ZOOMS]
        read = read_print(np.concatenate(views))["bonus"].reshape(len(ZOOMS), len(pairs), -1).mean(axis=0)
        clarity = np.sort(read[:, 1:5])[:, -2:].sum(axis=1) * (read.max(axis=1) > 0.5)
        for place in np.argsort(clarity):
            if clarity[place] > PLAIN_BADGE:
                chances[tuple(cells[pairs[place]])] = read[place] ** 2 / (read[place] ** 2).sum()  # the looks add up
    return chances
