"""The net that reads a line of writing, and the form of its input. `tools/lines` makes its weights.

It gives each thin slice of the line, a frame, its chances of showing each symbol or none (CTC). So a line can be scored
against any string, and not only read.
"""

import string
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from solve_shot.vision.nets import Floats, run, sigmoid, softmax
from solve_shot.vision.picture import Pixels

# None, then letters in either case. An accent is a combining mark after its letter.
SYMBOLS = "\0" + string.ascii_uppercase + string.digits + " ,.:-'/()?!&\"\u0300\u0301\u0302\u0303\u0308\u0327"
NONE = 0
LETTERS = slice(1, 27)
STRIP_HEIGHT = 24
MARGIN = 0.2  # of a strip above and below its writing, in the writing's heights; it is twice that at the ends
FRAME_WIDTH = 2
STRIDE = 4  # the net steps this far, and gives two frames each time
_GAP = 24  # between strips that go through the net together
_LUMA_AND_CHROMA = np.array([[0.3, 0.59, 0.11], [0.25, -0.25, 0], [0.12, 0.12, -0.24]], np.float32).T


class Frames(NamedTuple):
    """A row for each frame."""

    chances: Floats  # of each of SYMBOLS
    struck: Floats  # the chance that a line runs through the word there
    lower: Floats  # and that the letter there is a small one

    def part(self, start: int, stop: int) -> "Frames":
        return Frames(self.chances[start:stop], self.struck[start:stop], self.lower[start:stop])


def ink_of(crop: Pixels, height: int = STRIP_HEIGHT) -> Floats:
    """A crop in any colours as a strip of this height, with its ground at about 0 and its writing at about 1."""
    size = (max(STRIDE, round(crop.shape[1] * height / len(crop))), height)
    scaled = cv2.resize(crop, size, interpolation=cv2.INTER_AREA if len(crop) > height else cv2.INTER_CUBIC)
    colours = scaled.reshape(-1, 3).astype(np.float32) @ _LUMA_AND_CHROMA
    colours -= np.median(colours[::5], axis=0)
    ink = (colours @ np.linalg.eigh(colours.T @ colours)[1][:, -1]).reshape(height, -1)
    rim = height // 8
    middle = ink[rim:-rim]
    # Bold writing can cover most of a crop, but not its rim.
    ground = np.median(np.concatenate([ink[:rim], ink[-rim:], middle[:, :2], middle[:, -2:]], axis=None))
    ink -= ground
    ink *= 1 if (middle * np.abs(middle)).sum() > 0 else -1
    pen = np.partition(middle.ravel(), -middle.size // 25)[-middle.size // 25]
    ink[:, : rim + 1] = ink[:, -rim - 1 :] = 0  # the edge of whatever stands beside it would pass for an I
    return np.asarray((ink / max(pen, 6)).clip(-1.5, 1.5), np.float32)


def frames_of(strips: Sequence[Floats]) -> list[Frames]:
    if not strips:
        return []
    lefts = np.cumsum([0, *((strip.shape[1] + _GAP) // STRIDE * STRIDE for strip in strips)])
    row = np.zeros((1, 1, STRIP_HEIGHT, lefts[-1]), np.float32)
    for left, strip in zip(lefts, strips, strict=False):
        row[..., left : left + strip.shape[1]] = strip
    scores = run("line", pixels=row)[0][0, :, 0].T.reshape(-1, len(SYMBOLS) + 2)
    frames = Frames(softmax(scores[:, :-2]), *sigmoid(scores[:, -2:].T))
    spans = zip(lefts, strips, strict=False)
    return [frames.part(left // FRAME_WIDTH, (left + strip.shape[1]) // FRAME_WIDTH) for left, strip in spans]
