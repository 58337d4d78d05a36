"""A screen to draw on, measured in points: 390 across, whatever its pixels."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from solve_shot.vision.lattice import Cell, Lattice
from tools.render.style import Colour, Style, mix

Point = tuple[float, float]
WIDTH = 390
MIDDLE = WIDTH / 2
MARGIN = 16
INNER_WIDTH = WIDTH - 2 * MARGIN
_LEAST_HEIGHT = 690


class Play(NamedTuple):
    """What the player has done that a puzzle does not record."""

    played: tuple[str, ...]
    path: Sequence[Cell]
    spangram: str | None


class Drawn(NamedTuple):
    board: Lattice | None
    ring: Sequence[Point] = ()  # the places of a figure's letters
    letter_size: float = 0


@lru_cache(maxsize=256)
def _font(path: Path, pixels: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, max(pixels, 1), layout_engine=ImageFont.Layout.BASIC)


class Page:
    """`top` and `bottom` bound the room that is still free."""

    def __init__(self, style: Style) -> None:
        self.style, self.theme, self.rng = style, style.theme, Random(style.seed)
        self.scale = min(style.size[0] / WIDTH, style.size[1] / _LEAST_HEIGHT)
        self.image = Image.new("RGB", style.size, self.theme.page)
        self.draw = ImageDraw.Draw(self.image)
        self.top, self.bottom = float(MARGIN), style.size[1] / self.scale - MARGIN
        self.faint = mix(self.theme.page, self.theme.text, 0.55)
        self.panel = mix(self.theme.page, self.theme.text, 0.1)

    def pixel(self, point: Point) -> Point:
        return self.image.width / 2 + (point[0] - MIDDLE) * self.scale, point[1] * self.scale

    def box(
        self,
        centre: Point,
        size: tuple[float, float],
        fill: Colour | None,
        radius: float = 0,
        outline: Colour | None = None,
    ) -> None:
        (x, y), half_width, half_height = self.pixel(centre), size[0] * self.scale / 2, size[1] * self.scale / 2
        bounds = [round(edge) for edge in (x - half_width, y - half_height, x + half_width, y + half_height)]
        self.draw.rounded_rectangle(bounds, int(radius * self.scale), fill, outline, max(1, round(self.scale)))

    def disc(self, centre: Point, radius: float, fill: Colour) -> None:
        self.draw.circle(self.pixel(centre), radius * self.scale, fill)

    def line(self, points: Sequence[Point], width: float, colour: Colour) -> None:
        if points:
            self.draw.line(list(map(self.pixel, points)), colour, max(1, round(width * self.scale)))
        for point in points:
            self.disc(point, width / 2, colour)

    def text(self, place: Point, text: str, size: float, colour: Colour | None = None, align: str = "m") -> None:
        """Capitals are centred on the place's height; `align` is l, m or r."""
        font, (x, y) = _font(self.style.font, round(size * self.scale)), self.pixel(place)
        baseline = y - font.getbbox("H", anchor="ls")[1] / 2
        self.draw.text((x, baseline), text, colour or self.theme.text, font, anchor=align + "s")

    def width_of(self, text: str, size: float) -> float:
        return _font(self.style.font, round(size * self.scale)).getlength(text) / self.scale

    def fitted(self, text: str, size: float, room: float) -> float:
        """The size, or a smaller one at which the text fits the room."""
        return size * min(1, room / max(self.width_of(text, size), 1))

    def titled(self, title: str) -> str:
        return title

    def labelled(self, labels: Sequence[str]) -> Sequence[str]:
        return labels

    def cased(self, text: str) -> str:
        return text.lower() if self.style.lower_case else text

    def take_top(self, height: float) -> float:
        """Uses up a strip of the free room, and gives the height of its middle."""
        self.top += height
        return self.top - height / 2

    def take_bottom(self, height: float) -> float:
        self.bottom -= height
        return self.bottom + height / 2
