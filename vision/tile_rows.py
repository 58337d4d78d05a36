"""Rows of lettered tiles that lie beside a board, as a player's hand does. Some places may be blank or bare."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from solve_shot.vision.box_grid.boxes import ROUND, Boxes
from solve_shot.vision.lattice import Lattice
from solve_shot.vision.picture import Picture
from solve_shot.vision.places import see_places
from solve_shot.vision.squares import Squares
from solve_shot.vision.writing.glyphs import Glyphs
from solve_shot.vision.writing.letters import Reader

MOST_TILES = 8
MOST_ROWS = 2
SMALLEST_TILE = 0.7  # in the board's cells
LETTER_HEIGHTS = (0.28, 1.9)  # in the board's cells
STEPS = (1.3, 4.2)  # from tile to tile, in letter heights. The letters of a word are closer.
USUAL_STEP = 1.1  # in the tiles' sides
SLACK = 0.17  # how far a letter may lie from its place, in steps
PATCH = 32


class TileRow(NamedTuple):
    squares: Squares  # one row high, with the places to either side to which the row could reach
    likeness: NDArray[np.float64]  # of each place to the lettered tiles, in colour and outline, from 0 to 1


def find_tile_rows(picture: Picture, glyphs: Glyphs, boxes: Boxes, board: Lattice, reader: Reader) -> Iterator[TileRow]:
    """Those whose tiles have outlines first, and of them those with the most and largest letters."""
    places = board.places(glyphs.centres)
    outside = ((places < -0.5) | (places > (board.height - 0.5, board.width - 0.5))).any(axis=1)
    sized = (glyphs.heights > LETTER_HEIGHTS[0] * board.pitch) & (glyphs.heights < LETTER_HEIGHTS[1] * board.pitch)
    letters = glyphs[outside & sized & (glyphs.letter + glyphs.digit > 0.4)]
    boxes = boxes[~boxes.flat & (boxes.fills > ROUND) & (boxes.sides > SMALLEST_TILE * board.pitch)]
    # The gaps between tiles pass for the letter I, and would spoil the spacing.
    for chosen in (letters[np.flatnonzero(_around(letters, boxes).any(axis=1))], letters):
        rows = [row for line in _lines(chosen) if (row := _spaced(line, boxes))]
        rows.sort(key=lambda row: -len(row[1]) * row[0].pitch ** 0.3)
        yield from (_widened(picture, *row, reader) for row in rows[:MOST_ROWS])


def _around(letters: Glyphs, boxes: Boxes) -> NDArray[np.bool_]:
    """By letter and box: whether the box could be that letter's tile."""
    off, heights = np.abs(boxes.centres - letters.centres[:, None]).max(axis=2), letters.heights[:, None]
    return np.asarray(
        (off < 0.22 * boxes.sides) & (boxes.sides > STEPS[0] * heights) & (boxes.sides < STEPS[1] * heights)
    )


def _lines(letters: Glyphs) -> Iterator[Glyphs]:
    """Letters of one height that stand level and apart, from left to right."""
    while len(letters):
        tops, heights = letters.boxes[:, 1], letters.heights
        alike = (np.abs(tops - tops[:, None]) < 0.2 * heights) & (np.abs(np.log(heights / heights[:, None])) < 0.3)
        alike &= letters.dark == letters.dark[:, None]
        chosen = alike[(alike @ (heights**2 * letters.letter) + heights).argmax()]
        line, letters = letters[chosen], letters[~chosen]
        line = line[np.argsort(line.centres[:, 0])]
        height = np.median(line.heights)
        line = line[np.diff(line.centres[:, 0], prepend=-np.inf) > 0.3 * height]  # one letter may be found twice
        apart = np.diff(line.centres[:, 0], prepend=-np.inf, append=np.inf) > 0.9 * STEPS[0] * height
        if (lone := apart[:-1] & apart[1:]).any():
            yield line[lone]


def _spaced(line: Glyphs, boxes: Boxes) -> tuple[Lattice, NDArray[np.intp]] | None:
    """The even spacing that seats the most of these letters, and the places that they have on it."""
    height, (x, y) = float(np.median(line.heights)), line.centres.T
    around = _around(line, boxes)
    side = float(np.median(boxes.sides[around.any(axis=0)])) if around.any() else 0.0
    gaps = np.diff(x)
    steps = np.append(gaps[:, None] / np.arange(1, MOST_TILES if side else 4), USUAL_STEP * side)
    steps = steps[(steps > max(STEPS[0] * height, 0.97 * side)) & (steps < (1.5 * side or STEPS[1] * height))]
    if not len(steps):
        return None
    exact = (x - x[:, None]) / steps[:, None, None]  # by step, first letter and letter
    misses = np.abs(exact - exact.round())
    seated = (misses < SLACK * (1 + np.abs(exact) / 6)) & (exact >= 0) & (exact < 2 * MOST_TILES)
    fitness = -np.abs(np.log(steps / (USUAL_STEP * side))) if side else 2 * np.log(steps)  # half a step seats as many
    merits = (seated * (1 - misses)).sum(axis=2) + fitness[:, None]
    best, first = np.unravel_index(merits.argmax(), merits.shape)
    members = seated[best, first]
    places = exact[best, first, members].round().astype(np.intp)
    if places[-1] >= MOST_TILES or (len(places) < 2 and not around[members].any()):
        return None
    step = float(np.polyfit(places, x[members], 1)[0]) if places[-1] else float(steps[best])
    start = np.median(np.column_stack([x[members] - places * step, y[members]]), axis=0)
    letter, box = np.nonzero(around[members])
    if len(box):  # a letter may be set off its tile's centre
        start = np.median(boxes.centres[box] - np.outer(places[letter], (step, 0)), axis=0)
    return Lattice.upright(start[0], start[1], step, step, 1, int(places[-1]) + 1), places


def _widened(picture: Picture, row: Lattice, lettered: NDArray[np.intp], reader: Reader) -> TileRow:
    spare = MOST_TILES - row.width
    (_, left), (_, right) = row.places([(0, 0), (picture.width, 0)])
    first, last = max(-spare, min(int(left + 0.3), 0)), min(MOST_TILES - 1, max(int(right - 0.3), row.width - 1))
    row = row.cropped(0, first, 1, last - first + 1)
    return TileRow(Squares.of(see_places(picture, row), reader), _likeness(picture, row, lettered - first))


def _likeness(picture: Picture, row: Lattice, lettered: NDArray[np.intp]) -> NDArray[np.float64]:
    size = (round(row.width * row.pitch), round(1.1 * row.pitch))
    strip = cv2.getRectSubPix(picture.rgb, size, row.corners.mean(axis=0).tolist())
    strip = cv2.resize(strip, (row.width * PATCH, PATCH), interpolation=cv2.INTER_AREA)
    edges = cv2.morphologyEx(strip, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).max(axis=2)
    colours, outlines, near = (
        np.array(np.split(np.asarray(image), row.width, axis=1), np.float64)
        for image in (strip, edges, cv2.dilate(edges, np.ones((3, 3), np.uint8)))
    )
    rim = PATCH // 5
    inside = np.s_[:, rim:-rim, rim:-rim]
    unlike = np.abs(colours[:, None] - colours[lettered]).max(axis=4)[:, *inside]
    distance = np.quantile(unlike, 0.3, axis=(2, 3)).min(axis=1)  # the letter and its value cover less than the rest
    outline = outlines[lettered].min(axis=0, keepdims=True)
    outline[inside] = 0
    outlined = np.minimum(near, outline).sum(axis=(1, 2)) / max(outline.sum(), 1)
    return np.asarray(np.exp(-((distance / 22) ** 2)) * outlined)
