"""A picture to paint on, in pixels."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

import cv2
import numpy as np
from PIL import Image

from solve_shot.vision.picture import Pixels, resized
from tools.render.painter.typefaces import CAP_HEIGHT, Face, Typefaces
from tools.render.style import Colour

Point = tuple[float, float]


@lru_cache(maxsize=512)
def rounded(width: int, height: int, radius: int, line: float = 0) -> Pixels:
    """The mask of a rounded box, or of its outline."""
    radius = min(radius, width // 2, height // 2)
    x, y = (np.abs(np.arange(n, dtype=np.float32) - (n - 1) / 2) - (n / 2 - radius) for n in (width, height))
    y = y[:, None]
    depth = radius - np.hypot(x.clip(min=0), y.clip(min=0)) - np.maximum(x, y).clip(max=0) + 0.5
    cover = depth.clip(0, 1) - ((depth - line).clip(0, 1) if line else 0)
    return np.asarray(cover * 255, np.uint8)


def scaled(mask: Pixels, height: float, stretch: float = 1) -> Pixels:
    size = max(1, round(mask.shape[1] * stretch * height / len(mask))), max(1, round(height))
    if height < len(mask) / 2:
        mask = resized(mask, 2 * height / len(mask))
    return np.asarray(cv2.resize(mask, size, interpolation=cv2.INTER_LINEAR), np.uint8)


def turned(mask: Pixels, degrees: float) -> Pixels:
    return np.asarray(Image.fromarray(mask).rotate(degrees, Image.Resampling.BILINEAR, expand=True))


class Canvas:
    def __init__(self, image: Image.Image, rng: Random, fonts: Typefaces, ground: Colour) -> None:
        """`ground` is the usual colour of what is already there."""
        self.image, self.rng, self.fonts, self.ground = image, rng, fonts, ground

    def chance(self, share: float) -> bool:
        return self.rng.random() < share

    def stamp(self, mask: Pixels, centre: Point, colour: Colour, opacity: float = 1) -> None:
        height, width = mask.shape
        left, top = round(centre[0] - width / 2), round(centre[1] - height / 2)
        shown = mask if opacity >= 1 else cv2.convertScaleAbs(mask, alpha=opacity)
        self.image.paste(colour, (left, top, left + width, top + height), Image.fromarray(shown))

    def box(
        self, centre: Point, size: Point, colour: Colour, radius: float = 0, line: float = 0, opacity: float = 1
    ) -> None:
        width, height = max(1, round(size[0])), max(1, round(size[1]))
        self.stamp(rounded(width, height, round(radius), round(line, 1)), centre, colour, opacity)

    def disc(self, centre: Point, width: float, colour: Colour, line: float = 0, opacity: float = 1) -> None:
        self.box(centre, (width, width), colour, width, line, opacity)

    def icon(self, centre: Point, height: float, colour: Colour, opacity: float = 1) -> None:
        self.stamp(scaled(self.fonts.icon(self.rng), height), centre, colour, opacity)

    def text(
        self, place: Point, text: str, face: Face, height: float, colour: Colour, align: int = 0, room: float = 1e9
    ) -> float:
        """Capitals are `height` high. An `align` of 1 starts at the place, and -1 ends there. Gives the width."""
        mask, lift = face.ink(text)
        stretch = min(1.0, room / (mask.shape[1] * height / CAP_HEIGHT))
        mask = scaled(mask, len(mask) * height / CAP_HEIGHT, stretch)
        self.stamp(mask, (place[0] + align * mask.shape[1] / 2, place[1] - lift * height), colour)
        return float(mask.shape[1])

    def line(self, points: Sequence[Point], width: float, colour: Colour, opacity: float = 1, hollow: int = 0) -> None:
        """`hollow` leaves only an outline that thick."""
        corners = np.array(points)
        origin = corners.min(axis=0) - width - 2
        size = np.ptp(corners, axis=0) + 2 * width + 4
        mask, path = np.zeros(size[::-1].astype(int), np.uint8), [(corners - origin).astype(np.int32)]
        cv2.polylines(mask, path, False, (255,), max(1, round(width)), cv2.LINE_AA)
        if hollow:
            cv2.polylines(mask, path, False, (0,), max(1, round(width) - 2 * hollow), cv2.LINE_AA)
        x, y = origin + size / 2
        self.stamp(mask, (x, y), colour, opacity)
