"""The picture that an answer is drawn on: the screenshot, made easy to read, or else a drawn board."""

from __future__ import annotations

import cmath
import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image

from solve_shot.overlay.figure import Figure, board_figure, drawn_ring, ring_width
from solve_shot.overlay.palette import DARK, LIGHT, Theme, theme_on
from solve_shot.overlay.pen import CIRCLE, Pen, Pixels, blank
from solve_shot.overlay.subject import Subject
from solve_shot.solvers.board import EMPTY, HOLE, Cell
from solve_shot.solvers.position import Position
from solve_shot.vision.lattice import Lattice, Points, project
from solve_shot.vision.picture import resized

if TYPE_CHECKING:
    from solve_shot.vision import scene

LEAST_WIDTH = 720
LEAST_PITCH = 36  # pixels to a cell, for the numbers on its corners to be legible
USUAL_PIXELS = 3_200_000  # more is slow to encode, and no phone shows it
MOST_PIXELS = 14_000_000
_SMALL_SHARE = 0.42  # a puzzle narrower than this share of its image is cut out and enlarged
_LONGEST_RING = 32  # the solver refuses fewer
_LEAST_CONTRAST = 8
_RING_UNIT = 1.75  # in letter heights: a disc of this width covers a letter


class Stage(NamedTuple):
    pixels: Pixels
    theme: Theme
    board: Figure[Cell] | None
    ring: Figure[int] | None
    needed: range  # the rows of pixels that hold the puzzle
    slots: Figure[Cell] | None = None  # loose ones, by slot and place


def pictured_stage(subject: Subject[Any]) -> Stage | None:
    """The screenshot, if there is one and it shows this puzzle."""
    image, board = subject.image, subject.view.puzzle.board
    lattice = subject.grid.lattice if subject.grid else None
    ring = subject.ring if subject.ring and subject.ring.is_nearly(subject.view.ring) else None
    if image and lattice and (lattice.height, lattice.width) == (board.height, board.width):
        return _pictured(subject, image, lattice, ring)
    return _pictured(subject, image, None, ring) if image and ring and not board.tiles else None


def _pictured(subject: Subject[Any], image: Image, lattice: Lattice | None, ring: scene.Figure | None) -> Stage:
    outlines = [lattice.outline] if lattice else []
    pitches = [lattice.pitch] if lattice else []
    if ring:
        outlines += [ring.centres + way * 1.4 * ring.size for way in (-1, 1)]
        pitches.append(ring.size * _RING_UNIT)
    outlines += [slot.centres + way * slot.size for slot in subject.slots for way in (-1, 1)]
    across = complex(*lattice.steps[0]) if lattice else ring.across if ring else 1
    outline, turns = np.concatenate(outlines), round(cmath.phase(across) / (math.pi / 2)) % 4  # anticlockwise
    pixels, matrix = _framed(image, outline, min(pitches), turns)

    pen, letters = Pen(pixels, matrix), subject.view.ring
    board = _board_on(pen, lattice, subject.view.puzzle) if lattice else None
    if board and subject.grid:
        _write_typed(board, subject.grid)
    circle = _ring_on(pen, ring, letters) if ring else None
    slots = _slots_on(pen, subject.slots, across / abs(across))
    heights = project(matrix, outline)[:, 1]
    margin = 0.035 * pixels.shape[1]
    needed = range(max(0, int(heights.min() - margin)), min(len(pixels), int(heights.max() + margin)))
    theme = board.theme if board else circle.theme if circle else LIGHT
    return Stage(pixels, theme, board and _doubting(board, subject), circle, needed, slots)


def _framed(image: Image, outline: Points, pitch: float, turns: int) -> tuple[Pixels, NDArray[np.float64]]:
    """The part of the image to show, upright and at a good size, and the homography from the image to it."""
    size = np.array(image.size)
    low, high = np.zeros(2, int), size
    extent, across = np.ptp(outline, axis=0), turns % 2
    if extent[across] < _SMALL_SHARE * size[across]:
        low = (outline.min(axis=0) - 0.2 * extent.max()).clip(0, size - 1).astype(int)
        high = (outline.max(axis=0) + 0.2 * extent.max()).clip(low + 1, size).astype(int)
        image = image.crop((*low.tolist(), *high.tolist()))  # Pillow refuses numpy's integers
    area = image.width * image.height
    scale = max(min(1, math.sqrt(USUAL_PIXELS / area)), LEAST_WIDTH / image.size[across], LEAST_PITCH / pitch)
    scale = min(scale, math.sqrt(MOST_PIXELS / area))
    pixels = np.array(image) if abs(scale - 1) < 0.05 else resized(np.asarray(image), scale)
    x, y = pixels.shape[1] / image.width, pixels.shape[0] / image.height
    matrix = np.array([[x, 0, x * (0.5 - low[0]) - 0.5], [0, y, y * (0.5 - low[1]) - 0.5], [0, 0, 1]])
    for _ in range(turns):
        matrix = np.array([[0, 1, 0], [-1, 0, pixels.shape[1] - 1], [0, 0, 1]]) @ matrix
        pixels = np.asarray(cv2.rotate(pixels, cv2.ROTATE_90_COUNTERCLOCKWISE), np.uint8)
    return pixels, matrix


def _board_on(pen: Pen, lattice: Lattice, puzzle: Position) -> Figure[Cell]:
    """Oblong cells get their own spacing, so that discs stay round."""
    across, down = np.linalg.norm(lattice.steps, axis=1) / lattice.pitch
    plane = Pen(pen.pixels, pen.matrix @ lattice.matrix @ np.diag([1 / across, 1 / down, 1]))
    figure = board_figure(plane, puzzle.board, LIGHT, complex(across, down))
    coloured = {cell for lock in puzzle.lock for cell in lock.path}  # by the game, against its own theme
    plain = [cell for cell in figure.letters if cell not in coloured] or figure.points
    return replace(figure, theme=_theme_under(plane, [figure.points[cell] for cell in plain]))


def _write_typed(board: Figure[Cell], pictured: scene.Grid) -> None:
    """The letters that were typed or played since the picture was taken. Any that it shows there are covered."""
    for cell, seen in pictured.cells.items():
        if (letter := board.letters.get(cell, seen.text)) != seen.text and seen.text != HOLE:
            if seen.text != EMPTY:
                board.cover(cell)
            if letter != EMPTY:
                board.showing({cell: EMPTY}).write(cell, letter)


def _ring_on(pen: Pen, ring: scene.Figure, letters: str) -> Figure[int]:
    unit = ring.size * _RING_UNIT * ring.across
    plane, points = pen.zoomed(0, unit), [complex(x, y) / unit for x, y in ring.centres]
    doubtful = [place for place, read in enumerate(ring.cells) if read.doubtful and read.text == letters[place]]
    return Figure(plane, dict(enumerate(points)), dict(enumerate(letters)), _theme_under(plane, points), doubtful)


def _slots_on(pen: Pen, slots: Sequence[scene.Row], across: complex) -> Figure[Cell] | None:
    if not slots:
        return None
    unit = 1.1 * slots[0].size * across
    points = {(n, i): complex(*xy) / unit for n, slot in enumerate(slots) for i, xy in enumerate(slot.centres.tolist())}
    return Figure(pen.zoomed(0, unit), points, dict.fromkeys(points, EMPTY))


def _theme_under(pen: Pen, points: list[complex]) -> Theme:
    """Dark if the letters are lighter than their ground, or if there are none and the ground is dark."""
    some = np.array(points[:: 1 + len(points) // 100])
    ground = pen.ground(np.add.outer(some, 0.36 * CIRCLE[::6]).ravel())
    middles = pen.sample(np.add.outer(some, np.outer([0.06, 0.12, 0.18], CIRCLE[::4])).ravel())
    contrast = float(middles.mean() - np.mean(ground))
    return theme_on(ground) if abs(contrast) < _LEAST_CONTRAST else DARK if contrast > 0 else LIGHT


def _doubting(board: Figure[Cell], subject: Subject[Any]) -> Figure[Cell]:
    return replace(board, doubtful={cell for cell in subject.doubtful if cell in board.points})


def draw_tiles(figure: Figure[Cell]) -> None:
    figure.draw_tiles(LIGHT.tile, LIGHT.ink)


def drawn_stage(subject: Subject[Any], draw_board: Callable[[Figure[Cell]], None] = draw_tiles) -> Stage:
    """A plain board and ring, for a puzzle with no picture."""
    board, letters = subject.view.puzzle.board, subject.view.ring[:_LONGEST_RING]
    ring_side = 1.3 * ring_width(letters) if letters else 0
    columns, rows = max(board.width, ring_side) + 0.8, board.height + ring_side + 0.8 + 0.3 * bool(letters)
    pitch = max(LEAST_PITCH, min(120, 900 / columns, 1100 / rows))
    width = max(LEAST_WIDTH, round(columns * pitch))
    pixels = blank(width, round(rows * pitch), LIGHT.paper)
    pen = Pen(pixels, np.eye(3)).zoomed(complex(width / 2, 0.4 * pitch), pitch)

    figure, ring = None, None
    if board.tiles:
        figure = board_figure(pen.zoomed(complex(0.5 - board.width / 2, 0.5), 1), board, LIGHT)
        draw_board(figure)
    if letters:
        ring = drawn_ring(pen.zoomed(1j * (board.height + 0.3 + ring_side / 2), 1.3), letters, LIGHT)
    return Stage(pixels, LIGHT, figure and _doubting(figure, subject), ring, range(len(pixels)))
