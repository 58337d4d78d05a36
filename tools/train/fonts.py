"""The training fonts' glyphs, as masks."""

import random
import string
import unicodedata
from functools import cache, cached_property
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from solve_shot.vision.writing.net import ACCENTS
from tools.render.painter import typefaces
from tools.train.families import HANDS, TRAINING, files_of, upright_files

CANVAS = 64
CAP_HEIGHT = 32
MISSING = "\U000e01ff"  # no font has it
_LETTERLIKE_ICONS = {0xF031, 0xF032, 0xF033, 0xF034, 0xF035, 0xF0CC, 0xF0CD, 0xF00D, 0xF10C, 0xF1DB, 0xF1DC, 0xF1A0}
_FOOD_AND_ANIMALS = [*range(0x1F330, 0x1F394), *range(0x1F400, 0x1F440)]
ACCENTED = [
    letter
    for base in "AEIOUNCYaeiouncy"
    for accent in ACCENTS[1:]
    if len(letter := unicodedata.normalize("NFC", base + accent)) == 1 and ord(letter) < 256
]


class Face:
    """One font's characters, each centred by its ink on a canvas two capitals high."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.masks: dict[str, np.ndarray] = {}

    @cached_property
    def font(self) -> ImageFont.FreeTypeFont:
        return typefaces.font_of(self.path, CAP_HEIGHT)

    @cached_property
    def has_lower_case(self) -> bool:
        return typefaces.has_lower_case(self.font)

    def has(self, letter: str) -> bool:
        """Some fonts draw an accented letter as a blank, or without its accent."""
        mask, others = self.mask(letter), (MISSING, " ", unicodedata.normalize("NFD", letter)[0])
        return not any(np.array_equal(mask, self.mask(other)) for other in others)

    def mask(self, text: str) -> np.ndarray:
        if text not in self.masks:
            self.masks[text] = self.draw(text)
        return self.masks[text]

    def draw(self, text: str, width: int = CANVAS) -> np.ndarray:
        image = Image.new("L", (3 * CANVAS + width, 3 * CANVAS))
        ImageDraw.Draw(image).text((CANVAS, 2 * CANVAS), text, 255, self.font, anchor="ls")
        x, y, w, h = cv2.boundingRect(np.asarray(image))
        if text in ACCENTED:  # centred by its body
            top, bottom = self.font.getbbox(unicodedata.normalize("NFD", text)[0], anchor="ls")[1::2]
            y, h = 2 * CANVAS + top, bottom - top
        left, top = x + (w - width) // 2, y + (h - CANVAS) // 2
        return np.asarray(image.crop((left, top, left + width, top + CANVAS)))


class Typefaces:
    def __init__(self) -> None:
        families = upright_files(TRAINING)
        self.families, self.weights = [list(map(Face, files)) for files in families], list(families.values())
        self.icons = [_centred(icon) for icon in _icons() if max(icon.shape) <= CANVAS]

    def choose(self, rng: random.Random) -> Face:
        return rng.choice(rng.choices(self.families, self.weights)[0])


@cache
def _icons() -> list[np.ndarray]:
    awesome = sorted(set(range(0xF000, 0xF2E0)) - _LETTERLIKE_ICONS)
    sources = {"FontAwesome": awesome, "Noto Emoji": _FOOD_AND_ANIMALS}
    return [icon for family, codes in sources.items() for icon in typefaces.pictograms(files_of(family)[0], codes)]


def _centred(icon: np.ndarray) -> np.ndarray:
    return np.pad(icon, [((CANVAS - side) // 2, (CANVAS - side + 1) // 2) for side in icon.shape])


def random_letter(rng: random.Random, face: Face, lower: bool, accented: float = 0.0) -> str:
    lower = lower and face.has_lower_case
    if rng.random() < accented and face.has(letter := rng.choice([a for a in ACCENTED if a.islower() == lower])):
        return letter
    return rng.choice(string.ascii_lowercase if lower else string.ascii_uppercase)


def painter_fonts() -> typefaces.Typefaces:
    """The training fonts, for the painter."""
    hands = [file for files in upright_files(HANDS) for file in files]
    return typefaces.Typefaces(upright_files(TRAINING), hands, _icons(), finished=0.15)
