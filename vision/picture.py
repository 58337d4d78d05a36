"""An image at the sizes at which it is read. Points are (x, y) in the pixels of `Picture.rgb`."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

from solve_shot.vision.later import cached_property

Pixels = NDArray[np.uint8]  # rows, columns and, if in colour, R, G, B

Outcome = TypeVar("Outcome")

SEARCH_SIDE = 1280
SMALLEST_SEARCH_SIDE = 600
LONGEST = 2.3  # in widths: a longer picture is a scrolled page, and is searched as closely as a phone's screen


class Picture:
    """An image, with a copy at the size at which things are looked for."""

    def __init__(self, rgb: Pixels, search_side: int = SEARCH_SIDE) -> None:
        self.rgb = rgb
        self.height, self.width = rgb.shape[:2]
        side = min(max(self.height, self.width), LONGEST * min(self.height, self.width))
        side = max(side, max(self.height, self.width) / 3)
        self.scale = 2.0 if side < SMALLEST_SEARCH_SIDE else min(1.0, search_side / side)  # of `small` to `rgb`
        self._kept: dict[Hashable, Any] = {}

    def once(self, key: Hashable, work: Callable[[], Outcome]) -> Outcome:
        """What this work gave when it was first asked for. It must not hold the picture, which could then linger."""
        if key not in self._kept:
            self._kept[key] = work()
        outcome: Outcome = self._kept[key]
        return outcome

    @cached_property
    def small(self) -> Pixels:
        return resized(self.rgb, self.scale)

    @cached_property
    def small_grey(self) -> Pixels:
        return resized(self.grey, self.scale)

    @cached_property
    def grey(self) -> Pixels:
        return np.asarray(cv2.cvtColor(self.rgb, cv2.COLOR_RGB2GRAY), np.uint8)


def resized(pixels: Pixels, scale: float) -> Pixels:
    """Halving and then interpolating is as smooth as OpenCV's area average at other scales, and much faster."""
    size = (max(1, round(pixels.shape[1] * scale)), max(1, round(pixels.shape[0] * scale)))
    smaller: cv2.typing.MatLike = pixels
    while smaller.shape[1] > 1.7 * size[0] and min(smaller.shape[:2]) > 1:
        smaller = cv2.resize(smaller, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.resize(smaller, size, interpolation=cv2.INTER_CUBIC if scale > 1 else cv2.INTER_LINEAR))


def grain(pixels: Pixels) -> float:
    """The usual change from one pixel to the next: 0 in a screenshot, and a few levels in a photo."""
    return float(np.median(cv2.absdiff(pixels[:, 1::8], pixels[:, :-1:8]))) if pixels.shape[1] > 1 else 0.0


def flicker(mask: cv2.typing.MatLike) -> float:
    """How often a mask changes from one pixel to the next: near 0.5 for noise, and under 0.2 for fine print."""
    rows = np.asarray(mask)[::8]
    return np.count_nonzero(rows[:, 1:] != rows[:, :-1]) / max(rows[:, 1:].size, 1)
