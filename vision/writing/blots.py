"""A second look for the entries of a list whose letters were not told apart: struck, dimmed or coloured ones."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from solve_shot.vision.lattice import Lattice
from solve_shot.vision.picture import Picture, Pixels, resized
from solve_shot.vision.writing.text import Box, Phrase, around, overlap, phrase_of

HEIGHT = 16  # of the list's letters, in the copy that is searched
MAX_BLOTS = 24


def missed_phrases(picture: Picture, board: Lattice, listed: Sequence[Box], known: Sequence[Box]) -> list[Phrase]:
    """The marks of a word's size beside the listed words that no known box accounts for; not yet read."""
    height = float(np.median([box.height for box in listed]))
    size = np.array([board.height, board.width])
    missed = [
        blot
        for blot in _blots(picture, listed, height)
        if (np.abs(board.places((blot.x, blot.y)) - (size - 1) / 2) > size / 2).any()
        if _uncovered(blot, known) > 0.6 * height
        if any(_in_line(blot, box, height) for box in listed)
    ]
    return [phrase_of(_ink(around(picture.rgb, blot)), blot) for blot in missed[:MAX_BLOTS]]


def _uncovered(blot: Box, known: Sequence[Box]) -> int:
    """How many of its columns lie in no known box."""
    covered = (range(int(box.left), int(box.right)) for box in known if overlap(box, blot) > 0.5)
    return len(set(range(int(blot.left), int(blot.right))).difference(*covered))


def _in_line(blot: Box, box: Box, height: float) -> bool:
    in_column = blot.left < box.right and box.left < blot.right and abs(blot.y - box.y) < 7 * height
    return in_column or abs(blot.y - box.y) < 0.5 * height


def _blots(picture: Picture, listed: Sequence[Box], height: float) -> Iterator[Box]:
    """Runs of edges, in any colour, that are about as tall as the listed words."""
    left, top = int(min(box.left for box in listed) - 20 * height), int(min(box.top for box in listed) - 8 * height)
    right, bottom = max(box.right for box in listed) + 20 * height, max(box.bottom for box in listed) + 8 * height
    left, top, scale = max(left, 0), max(top, 0), HEIGHT / height
    edges = cv2.Canny(resized(picture.rgb[top : int(bottom), left : int(right)], scale), 35, 70)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(edges)
    small = (stats[:, 3] < 1.7 * HEIGHT) & (stats[:, 3] > 0.25 * HEIGHT)  # not frames, nor rules and specks
    small[0] = False
    runs = cv2.morphologyEx(
        np.take(small, np.asarray(labels, np.intp)).view(np.uint8), cv2.MORPH_CLOSE, np.ones((1, HEIGHT - 3), np.uint8)
    )
    for x, y, w, h, area in cv2.connectedComponentsWithStats(runs)[2][1:].tolist():
        if 0.6 * HEIGHT < h < 1.7 * HEIGHT and 1.2 * h < w < 16 * h and area > 0.45 * w * h:
            yield Box(left + x / scale, top + y / scale, w / scale, h / scale)


def _ink(crop: Pixels) -> Pixels:
    """How far each pixel lies from the ground's colour towards the writing's."""
    offsets = crop - np.median(crop[[0, -1]], axis=(0, 1))
    distances = np.linalg.norm(offsets, axis=-1)
    pen = np.median(offsets[distances >= np.percentile(distances, 88)], axis=0)
    return np.asarray((200 * offsets @ pen / (pen @ pen + 1)).clip(0, 255), np.uint8)
