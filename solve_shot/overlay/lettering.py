"""Text as masks, in the font that the package ships. Sizes are in pixels."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

FONT = Path(__file__).with_name("data") / "Inter-SemiBold.otf"
_CAPITAL_HEIGHT = 0.727  # of the font's size
_MEASURING_SIZE = 200


class Stamp(NamedTuple):
    mask: NDArray[np.float32]  # ink, from 0 to 1
    left: float  # where its corner lies from the middle of the text's capitals
    top: float


@lru_cache(maxsize=64)
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=128)
def stamp(text: str, size: int) -> Stamp:
    font = _font(max(size, 1))
    left, top, right, bottom = map(int, font.getbbox(text, anchor="ms"))
    image = Image.new("L", (right - left + 2, bottom - top + 2))
    ImageDraw.Draw(image).text((1 - left, 1 - top), text, 255, font, anchor="ms")
    return Stamp(np.divide(np.asarray(image), 255, dtype=np.float32), left - 1, top - 1 + _CAPITAL_HEIGHT * size / 2)


@lru_cache(maxsize=1024)
def width_of(text: str) -> float:
    """At size 1."""
    return _font(_MEASURING_SIZE).getlength(text) / _MEASURING_SIZE


def wrapped(text: str, room: float) -> Iterator[str]:
    """Lines that are no wider than the room, at size 1, unless one word is."""
    line: list[str] = []
    for word in text.split():
        if line and sum(map(width_of, line)) + len(line) * width_of(" ") + width_of(word) > room:
            yield " ".join(line)
            line = []
        line.append(word)
    yield " ".join(line)
