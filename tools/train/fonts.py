"""The training fonts' glyphs, as masks."""

import random
import string
import unicodedata
from pathlib import Path

import cv2
import numpy as np
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from solve_shot.vision.writing.net import ACCENTS
from tools.render.painter import typefaces

FONTS = Path("/usr/share/fonts")
CANVAS = 64
CAP_HEIGHT = 32

# The start of each family's file names, and how often it is drawn: games are mostly set in plain or rounded sans.
# Open Sans, Cabin, Karla, Manrope, Vollkorn, Go, Clear Sans, Tuffy, Inconsolata and Caladea are kept for measuring.
FAMILIES = {
    **dict.fromkeys(["Roboto-", "Inter-", "LiberationSans-", "NimbusSans-", "Lato-", "NotoSans-"], 4),
    **dict.fromkeys(["DejaVuSans.", "DejaVuSans-", "LeagueSpartan", "URWGothic", "Quicksand", "Sora", "ComicNeue"], 3),
    **dict.fromkeys(["DejaVuSansMono", "LiberationMono", "LiberationSerif", "Gillius", "Carlito", "Dosis"], 2),
    **dict.fromkeys(["RobotoSlab", "RobotoCondensed", "Comfortaa", "Andika", "Cantarell", "PT", "CourierPrime"], 2),
    **dict.fromkeys(["Courier Prime", "JetBrainsMono", "FiraCode", "Hack-", "Oxygen", "Play-", "B612", "Averia"], 1),
    **dict.fromkeys(["DejaVuSerif", "NotoSerif-", "C059", "URWBookman", "P052", "NimbusSansNarrow", "cmunrm"], 1),
    **dict.fromkeys(["cmuntt", "Jura", "Yanone", "BebasNeue", "Beteckna", "OldStandard", "FreeSans", "NimbusMono"], 1),
    **dict.fromkeys(["Breip", "dkg", "Humor", "Rufscript", "TomsonTalks"], 1),
}
ACCENTED = [
    letter
    for base in "AEIOUNCYaeiouncy"
    for accent in ACCENTS[1:]
    if len(letter := unicodedata.normalize("NFC", base + accent)) == 1 and ord(letter) < 256
]


class Face:
    """One font's characters, each centred by its ink on a canvas two capitals high."""

    def __init__(self, path: Path) -> None:
        top, bottom = ImageFont.truetype(path, 100).getbbox("H")[1::2]
        self.font = ImageFont.truetype(path, round(100 * CAP_HEIGHT / (bottom - top)))
        self.codes = set(TTFont(path, lazy=True).getBestCmap())
        self.masks: dict[str, np.ndarray] = {}
        # Some faces have only capitals, large and small.
        self.has_lower_case = self.font.getbbox("p")[3] > self.font.getbbox("H")[3] + 3

    def has(self, text: str) -> bool:
        return all(ord(character) in self.codes for character in text)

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
        files = sorted(FONTS.rglob("*.[ot]tf"))
        upright = [f for f in files if not any(w in f.name for w in ("Italic", "Obli", "Hairline", "Thin", "It."))]
        families = {name: [f for f in upright if f.name.startswith(name)] for name in FAMILIES}
        self.families = [[Face(f) for f in found] for found in families.values() if found]
        self.weights = [FAMILIES[name] for name, found in families.items() if found]
        icons = ImageFont.truetype(next(f for f in files if f.name == "fontawesome-webfont.ttf"), CAP_HEIGHT + 4)
        self.icons = [_icon(icons, chr(code)) for code in range(0xF000, 0xF2E0)]
        self.icons = [icon for icon in self.icons if icon.any()]

    def choose(self, rng: random.Random) -> Face:
        return rng.choice(rng.choices(self.families, self.weights)[0])


def _icon(font: ImageFont.FreeTypeFont, character: str) -> np.ndarray:
    image = Image.new("L", (CANVAS, CANVAS))
    ImageDraw.Draw(image).text((CANVAS / 2, CANVAS / 2), character, 255, font, anchor="mm")
    return np.asarray(image)


def random_letter(rng: random.Random, face: Face, lower: bool, accented: float = 0.0) -> str:
    lower = lower and face.has_lower_case
    if rng.random() < accented and face.has(letter := rng.choice([a for a in ACCENTED if a.islower() == lower])):
        return letter
    return rng.choice(string.ascii_lowercase if lower else string.ascii_uppercase)


HANDS = ("Breip", "dkg", "Humor", "Rufscript", "TomsonTalks", "SteveHand", "Delphine", "Domestic_M", "ComicNeue-Light")
MORE_FAMILIES = {"LeagueMono-Regular": 1, "LeagueMono-Bold": 1, "Dustismo.": 1, "dustismo_bold.": 1, "FreeSerif": 1}


def painter_fonts() -> typefaces.Typefaces:
    """The training fonts, for the painter."""
    files = sorted(FONTS.rglob("*.[ot]tf"))
    upright = [f for f in files if not any(w in f.name for w in ("Italic", "Obli", "Hairline", "Thin", "It."))]
    named = {name: tuple(f for f in upright if f.name.startswith(name)) for name in FAMILIES | MORE_FAMILIES}
    families = {found: (FAMILIES | MORE_FAMILIES)[name] for name, found in named.items() if found}
    icons = next(f for f in files if f.name == "fontawesome-webfont.ttf")
    return typefaces.Typefaces(families, [f for f in upright if f.name.startswith(HANDS)], icons)
