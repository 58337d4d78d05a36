"""Where words stand, in any colour and however faint or struck. `tools/lines` makes the net's weights.

The net marks a band along the middle of each word, and says how far the word's ink reaches above and below it.
"""

import math
from collections.abc import Iterator

import cv2
import numpy as np
from numpy.typing import NDArray

from solve_shot.vision.lattice import Lattice
from solve_shot.vision.nets import Floats, run
from solve_shot.vision.picture import Picture, Pixels, resized
from solve_shot.vision.writing.box import Box
from solve_shot.vision.writing.stretches import Stretch, completed, whole_words

STEP_DOWN, STEP_ACROSS = 2, 4  # between the net's outputs, in pixels
BLOCK = 16  # its input's sides are multiples of this
# The copy that is searched is no smaller than these, in which the smallest print is some nine pixels high.
PITCH, UPRIGHT_WIDTH, WIDE_WIDTH = 42, 560, 1400
WIDEST_PITCH = 140  # but no print that matters is under a fifteenth of a cell
CLEAR_PRINT = 14  # pixels high
MOST_PIXELS = 2_200_000
BAND_PIXELS, OVERLAP = 900_000, 4 * BLOCK
MOST_WORDS = 700
FLAT = 128
_FAINTEST = 3
_LEVELS = np.arange(256, dtype=np.float32) - FLAT
_COMPRESSED = np.sign(_LEVELS) * np.log1p(np.abs(_LEVELS) / 6) / 2  # so that faint print counts beside strong


def find_stretches(picture: Picture, board: Lattice | None, *, page: bool = False) -> list[Stretch]:
    """Those outside the board. A `page` of print that proves small is searched again, larger."""
    scale = (UPRIGHT_WIDTH if picture.height > picture.width else WIDE_WIDTH) / picture.width
    scale = min(max(scale, PITCH / board.pitch), WIDEST_PITCH / board.pitch) if board else 1.3 * scale
    most = math.sqrt(MOST_PIXELS / (picture.width * picture.height))
    stretches = _found(picture, board, scale := min(scale, 2, most))
    heights = [box.height for box, *_ in stretches if box.width > 3 * box.height]
    closer = min(CLEAR_PRINT / float(np.median(heights)), 2, 1.6 * most) if page and len(heights) >= 10 else 0
    return _found(picture, board, closer) if closer > 1.25 * scale else stretches


def _found(picture: Picture, board: Lattice | None, scale: float) -> list[Stretch]:
    detail = detail_of(pixels := resized(picture.rgb, scale))
    if board:
        inner = board.outline + 0.1 * (board.corners - board.outline)
        cv2.fillConvexPoly(detail, (inner * scale).round().astype(np.int32), (FLAT,) * 3)
    detail = np.pad(detail, ((0, -len(detail) % BLOCK), (0, -detail.shape[1] % BLOCK), (0, 0)), constant_values=FLAT)
    rows, columns = _busy(detail)
    if not len(rows) or not len(columns):
        return []
    maps = _mapped(detail[rows].take(columns, axis=1))
    stretches = []
    for box, slope, _ in _stretches(*maps):
        row, column = min(max(int(box.y), 0), len(rows) - 1), int(box.x)
        moved = box._replace(left=box.left + int(columns[column]) - column, top=box.top + int(rows[row]) - row)
        stretches.append(completed(Stretch(moved, slope), pixels))
    return [stretch._replace(box=Box(*(side / scale for side in stretch.box))) for stretch in whole_words(stretches)]


def _mapped(detail: Pixels) -> Floats:
    """A large picture goes through the net in bands, since that takes 60 bytes for each pixel."""
    height, bands = max(BAND_PIXELS // detail.shape[1] // BLOCK, 8) * BLOCK, []
    for top in range(0, len(detail), height):
        start = max(top - OVERLAP, 0)
        maps = maps_of(run("words", pixels=inputs_of(detail[start : top + height + OVERLAP])[None])[0])[0]
        bands.append(maps[:, (top - start) // STEP_DOWN :][:, : height // STEP_DOWN])
    return np.concatenate(bands, axis=1)


def detail_of(rgb: Pixels) -> Pixels:
    """How each pixel's brightness and colour differ from its surroundings', about FLAT."""
    colours = cv2.cvtColor(rgb, cv2.COLOR_RGB2YCrCb)
    return np.asarray(cv2.addWeighted(colours, 1, cv2.blur(colours, (11, 11)), -1, FLAT), np.uint8)


def inputs_of(detail: Pixels) -> Floats:
    return np.ascontiguousarray(cv2.LUT(detail, _COMPRESSED).transpose(2, 0, 1), np.float32)


def maps_of(outputs: Floats) -> Floats:
    """For each picture, the score of being a word's middle, and the logs of the reach above and below."""
    count, _, height, width = outputs.shape
    return outputs.reshape(count, 3, -1, height, width).swapaxes(2, 3).reshape(count, 3, -1, width)


def _busy(detail: Pixels) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The rows and columns that may hold writing. Most of a screen is flat, or has only level and upright edges."""
    changes = (cv2.absdiff(detail[1:, 1:], before) for before in (detail[:-1, 1:], detail[1:, :-1]))
    marked = cv2.inRange(cv2.min(*changes), np.full(3, 0), np.full(3, _FAINTEST)) == 0
    counts = (np.append(0, np.count_nonzero(marked, axis=axis)) for axis in (1, 0))
    near = (np.convolve(count, np.ones(15), "same").reshape(-1, BLOCK).max(axis=1) > 8 for count in counts)
    rows, columns = (np.flatnonzero(np.repeat(blocks, BLOCK)) for blocks in near)
    return rows, columns


def _stretches(scores: Floats, above: Floats, below: Floats) -> Iterator[Stretch]:
    above, below = np.exp(above), np.exp(below)
    middles = STEP_DOWN * np.arange(len(scores), dtype=np.float32)[:, None] + (below - above) / 2
    leaps = np.maximum(*(np.abs(middles - np.roll(middles, 1, axis)) for axis in (0, 1)))  # from one line to the next
    bands = (scores > -0.4) & (leaps < np.maximum(0.14 * (above + below), 1.8))
    _, labels, stats, _ = cv2.connectedComponentsWithStats(bands.view(np.uint8), connectivity=4)
    for label in (1 + np.argsort(-stats[1:, 4], kind="stable")[:MOST_WORDS]).tolist():
        left, top, width, height, area = stats[label].tolist()
        part = np.s_[top : top + height, left : left + width]
        band = np.where(labels[part] == label, scores[part], -np.inf)
        if area >= 3 and band.max() >= 0.3:
            ys, xs = np.nonzero(band > 0.2 * band.max() - 0.5)  # without its unsure parts, such as scenery that adjoins
            own = ys + top, xs + left
            yield _stretch((own[1] + 0.5) * STEP_ACROSS, (own[0] + 0.5) * STEP_DOWN, above[own], below[own])


def _stretch(x: NDArray[np.float64], y: NDArray[np.float64], above: Floats, below: Floats) -> Stretch:
    """From the points of one band, and how far the ink reaches at each."""
    left, width = float(x.min()) - STEP_ACROSS / 2, float(np.ptp(x)) + STEP_ACROSS
    is_long = width > 7 * (above + below).mean() and np.ptp(x) > 0
    slope = float((x - x.mean()) @ y / np.square(x - x.mean()).sum()) if is_long else 0.0
    level, quarter = y - slope * (x - left - width / 2), len(x) // 4
    top, bottom = float(np.sort(level - above)[quarter]), float(np.sort(level + below)[-1 - quarter])
    return Stretch(Box(left, top, width, max(bottom - top, 4)), slope)
