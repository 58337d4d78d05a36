"""Text and icons as masks."""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from random import Random
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from solve_shot.vision.picture import Pixels

CAP_HEIGHT = 36


class Ink(NamedTuple):
    mask: Pixels  # tight
    lift: float  # how far its middle is above that of a capital, in capitals' heights


class Face:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._inks: dict[str, Ink] = {}

    @cached_property
    def font(self) -> ImageFont.FreeTypeFont:
        top, bottom = ImageFont.truetype(self.path, 100).getbbox("H")[1::2]
        size = round(100 * CAP_HEIGHT / (bottom - top))
        return ImageFont.truetype(self.path, size, layout_engine=ImageFont.Layout.BASIC)

    def ink(self, text: str) -> Ink:
        if text not in self._inks:
            self._inks[text] = _drawn(self.font, text)
        return self._inks[text]


def _drawn(font: ImageFont.FreeTypeFont, text: str) -> Ink:
    image = Image.new("L", (round(font.getlength(text)) + CAP_HEIGHT, 3 * CAP_HEIGHT))
    ImageDraw.Draw(image).text((CAP_HEIGHT // 2, 2 * CAP_HEIGHT), text, 255, font, anchor="ls")
    x, y, width, height = cv2.boundingRect(pixels := np.asarray(image))
    mask = pixels[y : y + max(height, 1), x : x + max(width, 1)].copy()
    return Ink(mask, 1.5 - (y + height / 2) / CAP_HEIGHT)


class Typefaces:
    """Families of faces, each with how often it is drawn."""

    def __init__(
        self, families: Mapping[tuple[Path, ...], float], hands: Sequence[Path] = (), icons: Path | None = None
    ) -> None:
        self._families = [[Face(path) for path in family] for family in families]
        self._weights = list(families.values())
        self._hands = [Face(path) for path in hands]
        self.icons = [*_shapes(), *(_pictograms(icons) if icons else ())]

    def choose(self, rng: Random) -> Face:
        return rng.choice(rng.choices(self._families, self._weights)[0])

    def hand(self, rng: Random) -> Face:
        return rng.choice(self._hands) if self._hands else self.choose(rng)

    def icon(self, rng: Random) -> Pixels:
        return rng.choice(self.icons if rng.random() < 0.7 else _shapes())


def star(points: int = 5, waist: float = 0.42) -> Pixels:
    turns = np.arange(2 * points) * np.pi / points
    corners = 24 + 23 * np.c_[np.sin(turns), -np.cos(turns)] * np.tile([1, waist], points)[:, None]
    return np.asarray(cv2.fillPoly(np.zeros((48, 48), np.uint8), [corners.astype(np.int32)], (255,), cv2.LINE_AA))


@cache
def _shapes() -> list[Pixels]:
    return [star(points, waist) for points in (2, 3, 4, 5, 8) for waist in (0.45, 0.75, 1)]


def _pictograms(path: Path) -> list[Pixels]:
    font = ImageFont.truetype(path, CAP_HEIGHT + 4)
    letters = {0xF031, 0xF032, 0xF033, 0xF034, 0xF035, 0xF0CC, 0xF0CD, 0xF00D, 0xF10C, 0xF1DB, 0xF1DC, 0xF1A0}
    masks = (_drawn(font, chr(code)).mask for code in range(0xF000, 0xF2E0) if code not in letters)
    return [mask for mask in masks if min(mask.shape) > 16]
