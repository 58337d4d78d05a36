"""Text and icons as masks."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from random import Random
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from solve_shot.vision.picture import Pixels
from solve_shot.vision.writing.net import COMPOSED

CAP_HEIGHT = 36
BASELINE = 1.45  # of a glyph, in capitals' heights from its top
STRAIGHT_QUOTES = str.maketrans("\u201c\u201d\u2019", '""\'')
_NORDIC = {ord(case(letter)): case(parts[0]) for parts, letter in COMPOSED.items() for case in (str.upper, str.lower)}
_IN_NO_FONT = "\U000e01ff"


class Ink(NamedTuple):
    mask: Pixels  # tight
    lift: float  # how far its middle is above that of a capital, in capitals' heights


class Face:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._inks: dict[str, Ink] = {}
        self._glyphs: dict[str, tuple[Pixels, float]] = {}

    @cached_property
    def font(self) -> ImageFont.FreeTypeFont:
        top, bottom = ImageFont.truetype(self.path, 100).getbbox("H")[1::2]
        size = round(100 * CAP_HEIGHT / (bottom - top if bottom - top > 30 else 72))  # a face of icons has no H
        return ImageFont.truetype(self.path, size, layout_engine=ImageFont.Layout.BASIC)

    @cached_property
    def has_lower_case(self) -> bool:
        """Some faces have only capitals, large and small."""
        _, top, _, bottom = self.font.getbbox("H")
        return self.font.getbbox("p")[3] > bottom + 0.1 * (bottom - top)

    @cached_property
    def is_slanted(self) -> bool:
        return bool(re.search("Italic|Oblique", ImageFont.truetype(self.path).getname()[1]))

    def ink(self, text: str) -> Ink:
        if text not in self._inks:
            self._inks[text] = _drawn(self.font, text)
        return self._inks[text]

    def glyph(self, character: str) -> tuple[Pixels, float]:
        """Its mask, which starts half a capital's height before the pen, and how far it moves the pen."""
        if character not in self._glyphs:
            image = Image.new("L", (round(advance := self.font.getlength(character)) + CAP_HEIGHT, 2 * CAP_HEIGHT))
            ImageDraw.Draw(image).text((CAP_HEIGHT / 2, BASELINE * CAP_HEIGHT), character, 255, self.font, "ls")
            self._glyphs[character] = np.asarray(image), advance
        return self._glyphs[character]

    def nearest(self, text: str) -> str:
        """What it can draw of the text. Some faces have a box or a blank for an accented letter, or drop its accent."""
        if text.isascii():
            return text
        if len(text) > 1:
            return "".join(map(self.nearest, text))
        plain = unaccented(text).translate(STRAIGHT_QUOTES)
        lacking = any(np.array_equal(self.ink(text).mask, self.ink(other).mask) for other in (_IN_NO_FONT, " ", plain))
        return plain if lacking else text

    def pictograms(self, codes: Iterable[int]) -> list[Pixels]:
        font = self.font.font_variant(size=CAP_HEIGHT + 4)
        return [mask for code in codes if min((mask := _drawn(font, chr(code)).mask).shape) > 16]


def unaccented(text: str) -> str:
    return unicodedata.normalize("NFD", text)[0].translate(_NORDIC) if len(text) == 1 else text


def _drawn(font: ImageFont.FreeTypeFont, text: str) -> Ink:
    image = Image.new("L", (round(font.getlength(text)) + CAP_HEIGHT, 3 * CAP_HEIGHT))
    ImageDraw.Draw(image).text((CAP_HEIGHT // 2, 2 * CAP_HEIGHT), text, 255, font, anchor="ls")
    x, y, width, height = cv2.boundingRect(pixels := np.asarray(image))
    mask = pixels[y : y + max(height, 1), x : x + max(width, 1)].copy()
    return Ink(mask, 1.5 - (y + height / 2) / CAP_HEIGHT)


class Typefaces:
    """Families of faces, each with how often it is drawn."""

    def __init__(
        self,
        families: Mapping[tuple[Path, ...], float],
        hands: Sequence[Path] = (),
        icons: Sequence[Pixels] = (),
        ticks: Sequence[Pixels] = (),
        finished: float = 0,
    ) -> None:
        """`ticks` mark a list's entries. `finished` is the share of lettering with an outline, a shadow or the like."""
        self.finished = finished
        self._families = [[Face(path) for path in family] for family in families]
        self._weights = list(families.values())
        self._hands = [Face(path) for path in hands]
        self.icons, self.ticks = [*_shapes(), *icons], ticks or _shapes()

    def choose(self, rng: Random, slanted: float = 0) -> Face:
        """A slanted face has this weight beside an upright one of its family."""
        family = rng.choices(self._families, self._weights)[0]
        return rng.choices(family, [slanted + 1e-9 if face.is_slanted else 1 for face in family])[0]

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
