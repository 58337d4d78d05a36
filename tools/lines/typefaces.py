"""The fonts in which lines are drawn. docs/data.md lists their packages."""

import random
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

MEASURING = {
    **dict.fromkeys(["Open Sans", "Cabin", "Karla", "Manrope", "Clear Sans"], 3),
    **dict.fromkeys(["Vollkorn", "Go", "Go Mono", "Tuffy", "Inconsolata", "Caladea", "Open Sans Condensed"], 1),
}
EM = 32
BASELINE = 44
CANVAS_HEIGHT = 68
ICONS = [chr(code) for code in range(0xF000, 0xF0F0) if code % 16 < 15 and not 0xF031 <= code <= 0xF035]
TICKS = "\uf00c\uf058\uf05d\uf046\uf096\uf10c\uf111\uf005\uf006\uf14a\uf0c8\uf1db\uf0da\uf004"


def random_font(rng: random.Random, families: dict[str, float]) -> Path:
    files = files_of(rng.choices(list(families), list(families.values()))[0])
    return rng.choices(files, [0.15 if is_slanted(file) else 1 for file in files])[0]


def icon_font() -> Path:
    return files_of("FontAwesome")[0]


@lru_cache(1024)
def sized(file: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def has(file: Path, character: str) -> bool:
    mask = glyph(file, character)[0]
    return character == " " or (mask.any() and not np.array_equal(mask, glyph(file, MISSING)[0]))


@cache
def glyph(file: Path, character: str, size: int = EM) -> tuple[np.ndarray, float]:
    """Its mask, which starts a quarter of an em before its place, and how far it moves the pen."""
    font = sized(file, size)
    advance = font.getlength(character)
    image = Image.new("L", (int(advance) + EM // 2 + 2, CANVAS_HEIGHT))
    ImageDraw.Draw(image).text((EM // 4, BASELINE), character, 255, font, anchor="ls")
    return np.asarray(image), advance
