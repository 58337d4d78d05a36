"""How an imagined app looks."""

import colorsys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Literal, NamedTuple

from tools.render.fonts import DEFAULT_FONT

Colour = tuple[int, int, int]
PHONES = ((750, 1334), (828, 1792), (1080, 1920), (1080, 2400), (1170, 2532), (720, 1520))


class Theme(NamedTuple):
    page: Colour
    text: Colour  # on the page
    tile: Colour
    letter: Colour  # on a tile
    accent: Colour


LIGHT = Theme((250, 250, 252), (28, 30, 36), (236, 238, 243), (24, 26, 32), (52, 104, 214))
DARK = Theme((18, 18, 20), (240, 240, 242), (52, 54, 62), (244, 244, 246), (86, 150, 232))
TEAL = Theme((18, 66, 76), (236, 246, 244), (253, 246, 222), (58, 48, 40), (226, 122, 58))
WOOD = Theme((70, 124, 88), (250, 252, 246), (238, 204, 146), (40, 28, 16), (40, 84, 56))
PLUM = Theme((242, 234, 250), (58, 34, 88), (108, 66, 168), (255, 255, 255), (206, 72, 128))
THEMES = (LIGHT, DARK, TEAL, WOOD, PLUM)


def mix(first: Colour, second: Colour, share: float) -> Colour:
    """The first colour with this share of the second."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


def shade(hue: float, lightness: float, saturation: float) -> Colour:
    red, green, blue = (round(255 * part) for part in colorsys.hls_to_rgb(hue % 1, lightness, saturation))
    return red, green, blue


def is_dark(colour: Colour) -> bool:
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2] < 140


@dataclass(frozen=True)
class Style:
    size: tuple[int, int] = (750, 1334)  # a wide size gives a desktop capture, with the app in its middle
    font: Path = DEFAULT_FONT
    theme: Theme = LIGHT
    cells: Literal["tiles", "ruled", "bare"] = "tiles"  # Strands is always bare, and WordBrain never
    bordered: bool = False
    letter_size: float = 0.56  # the font's size, in cells
    lower_case: bool = False
    points: bool = False  # Boggle's values in the tiles' corners
    badges: bool = False  # and its bonus marks
    chrome: bool = True  # status bar, title and buttons
    word_list: Literal["columns", "chips", "commas"] = "columns"
    found: Literal["bars", "cells"] = "bars"  # how a word search shows struck words on its board
    keyboard: bool = True  # under a crossword; otherwise its clues
    varied: bool = False  # the seed then chooses the whole look and layout, and few of the fields above count
    seed: int = 0  # of what varies within one style: colours of bars, badges, the cursor

    @classmethod
    def random(cls, seed: int, fonts: Sequence[Path] = (), *, varied: bool = False) -> "Style":
        rng = Random(seed)
        return cls(
            size=rng.choice(PHONES),
            font=rng.choice(fonts or [DEFAULT_FONT]),
            theme=rng.choice(THEMES) if rng.random() < 0.6 else _random_theme(rng),
            cells=rng.choice(["tiles", "ruled", "bare"]),
            bordered=rng.random() < 0.4,
            letter_size=rng.uniform(0.46, 0.7),
            lower_case=rng.random() < 0.12,
            points=rng.random() < 0.4,
            badges=rng.random() < 0.3,
            chrome=rng.random() < 0.9,
            word_list=rng.choice(["columns", "columns", "chips", "commas"]),
            found=rng.choice(["bars", "cells"]),
            keyboard=rng.random() < 0.6,
            varied=varied,
            seed=seed,
        )


def _random_theme(rng: Random) -> Theme:
    def ground_and_ink() -> tuple[Colour, Colour]:
        hue, dark = rng.random(), rng.random() < 0.5
        ground = shade(hue, rng.uniform(0.1, 0.32) if dark else rng.uniform(0.78, 0.97), rng.uniform(0.1, 0.7))
        return ground, shade(hue, 0.96 if dark else 0.14, 0.3)

    return Theme(*ground_and_ink(), *ground_and_ink(), shade(rng.random(), 0.45, 0.65))
