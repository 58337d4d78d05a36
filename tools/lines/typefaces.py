"""The fonts in which lines are drawn. docs/data.md lists their packages."""

import random
import re
import subprocess
from collections import defaultdict
from functools import cache, lru_cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

# How often each family is drawn: lists are mostly set in plain or rounded sans.
TRAINING = {
    **dict.fromkeys(["Roboto", "Inter", "Liberation Sans", "Nimbus Sans"], 6),
    **dict.fromkeys(["Lato", "Noto Sans", "DejaVu Sans", "URW Gothic", "Liberation Serif", "Comic Neue", "Carlito"], 3),
    **dict.fromkeys(["League Spartan", "Quicksand", "Sora", "Roboto Condensed", "Nimbus Sans Narrow", "PT Sans"], 2),
    **dict.fromkeys(["DejaVu Sans Mono", "Liberation Mono", "Gillius ADF", "Dosis", "Roboto Slab", "Comfortaa"], 2),
    **dict.fromkeys(["Andika", "Cantarell", "Courier Prime", "JetBrains Mono", "Fira Code", "Hack", "Play", "B612"], 1),
    **dict.fromkeys(["Averia Sans GWF", "DejaVu Serif", "Noto Serif", "C059", "URW Bookman", "P052", "PT Serif"], 1),
    **dict.fromkeys(["CMU Serif", "CMU Typewriter Text", "Jura", "Yanone Kaffeesatz", "Bebas Neue", "FreeMono"], 1),
    **dict.fromkeys(["Old Standard TT", "PT Sans Narrow", "Oxygen-Sans", "League Mono", "Dustismo", "Z003"], 1),
    **dict.fromkeys(["Breip", "DkgHandwriting", "Humor Sans", "Rufscript", "Tomson Talks", "Domestic Manners"], 1),
    **dict.fromkeys(["Delphine", "Steve", "Penguin Attack"], 1),
}
MEASURING = {
    **dict.fromkeys(["Open Sans", "Cabin", "Karla", "Manrope", "Clear Sans"], 3),
    **dict.fromkeys(["Vollkorn", "Go", "Go Mono", "Tuffy", "Inconsolata", "Caladea", "Open Sans Condensed"], 1),
}
EM = 32
BASELINE = 44
CANVAS_HEIGHT = 68
ICONS = [chr(code) for code in range(0xF000, 0xF0F0) if code % 16 < 15 and not 0xF031 <= code <= 0xF035]
TICKS = "\uf00c\uf058\uf05d\uf046\uf096\uf10c\uf111\uf005\uf006\uf14a\uf0c8\uf1db\uf0da\uf004"


@cache
def _files() -> dict[str, list[str]]:
    command = ["fc-list", "--format", "%{family[0]}\t%{file}\n"]
    files = defaultdict(list)
    for line in sorted(subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()):
        family, file = line.split("\t")
        if file.endswith(("ttf", "otf")) and not re.search("Thin|Hairline|ExtraLight", file):
            files[family].append(file)
    return files


def random_font(rng: random.Random, families: dict[str, int]) -> str:
    files = _files()[rng.choices(list(families), list(families.values()))[0]]
    return rng.choices(files, [0.15 if re.search("Italic|Oblique", file) else 1 for file in files])[0]


def icon_font() -> str:
    return _files()["FontAwesome"][0]


@lru_cache(1024)
def sized(file: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def has(file: str, character: str) -> bool:
    mask = glyph(file, character)[0]
    return character == " " or (mask.any() and not np.array_equal(mask, glyph(file, "\U000e01ff")[0]))


@cache
def glyph(file: str, character: str, size: int = EM) -> tuple[np.ndarray, float]:
    """Its mask, which starts a quarter of an em before its place, and how far it moves the pen."""
    font = sized(file, size)
    advance = font.getlength(character)
    image = Image.new("L", (int(advance) + EM // 2 + 2, CANVAS_HEIGHT))
    ImageDraw.Draw(image).text((EM // 4, BASELINE), character, 255, font, anchor="ls")
    return np.asarray(image), advance
