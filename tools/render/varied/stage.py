"""A page that the painter can work on, and the things that apps and newspapers put round a puzzle."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

from PIL import ImageDraw

from solve_shot.solvers.board import Board
from solve_shot.vision.lattice import Lattice
from tools.render import chrome
from tools.render.page import MARGIN, WIDTH, Page
from tools.render.painter import clutter, colours
from tools.render.painter.clutter import Room
from tools.render.painter.easel import Easel
from tools.render.painter.scenery import backdrop
from tools.render.painter.typefaces import Typefaces
from tools.render.style import Style, mix

_TITLES = ("Daily Puzzle", "Word Garden", "LEVEL 24", "Round 2", "Puzzles", "Brain Break", "Chapter 7", "")
_ADVERTS = ("Install now", "Play the number one game", "SALE ENDS SOON", "Remove ads")


@cache
def _typefaces(font: Path) -> Typefaces:
    return Typefaces({(font,): 1})


class Stage(Page):
    """`left` and `right` bound the free room too."""

    def __init__(self, style: Style, *, busy: float = 0.1, printed: float = 0.0) -> None:
        """These are the chances of scenery and of a printed page."""
        rng = Random(f"stage {style.seed}")
        self.printed = rng.random() < printed
        ground = (colours.pale if self.printed else rng.choice([colours.pale, colours.dark, colours.any_colour]))(rng)
        self.canvas = backdrop(rng, _typefaces(style.font), style.size, ground, 0 if self.printed else busy)
        self.busy = self.canvas.ground != ground
        ground = self.canvas.ground
        text = colours.dark(rng) if colours.lightness(ground) > 130 else colours.pale(rng)
        super().__init__(replace(style, theme=style.theme._replace(page=ground, text=text)))
        self.image = self.canvas.image
        self.draw = ImageDraw.Draw(self.image)
        self.left, self.right = (edge := rng.choice([2, 8, MARGIN, 30])), WIDTH - edge

    def chance(self, share: float) -> bool:
        return self.rng.random() < share

    def room(self, left: float, top: float, right: float, bottom: float) -> Room:
        """These points' room, in pixels."""
        return Room(*self.pixel((left, top)), *self.pixel((right, bottom)))

    def strip(self, height: float, *, above: bool) -> Room:
        y = (self.take_top if above else self.take_bottom)(height + 10)
        return self.room(MARGIN, y - height / 2, WIDTH - MARGIN, y + height / 2)

    def dress(self, *labels: str) -> None:
        """A heading, a score, an advert and buttons; or on paper, a headline."""
        rng = self.rng
        if self.printed:
            self.text((WIDTH / 2, self.take_top(50)), rng.choice(_TITLES), rng.uniform(18, 34))
            return
        score = rng.choice(["", f"Score {rng.randrange(900)}", f"0:{rng.randrange(60):02}"])
        chrome.heading(self, rng.choice(_TITLES), score)
        if self.chance(0.25):
            advert, fill = self.strip(44, above=False), colours.vivid(rng)
            self.canvas.box(advert.middle, advert.size, fill)
            self.text((WIDTH / 2, self.bottom + 27), rng.choice(_ADVERTS), 17, colours.ink_on(rng, fill))
        if labels and self.chance(0.5):
            chrome.buttons(self, labels)
        elif self.chance(0.6):
            y, fill, count = self.take_bottom(54), colours.any_colour(rng, self.theme.page, gap=30), rng.randint(2, 5)
            for place in range(count):
                x = WIDTH * (place + 0.5) / count
                self.box((x, y), (40, 40), fill, 20 if count % 2 else 8)
                self.canvas.icon(self.pixel((x, y)), 22 * self.scale, colours.ink_on(rng, fill))

    def plain_ground(self) -> None:
        """Lays a card under the free room, so that writing can be read over scenery."""
        if self.busy:
            size = WIDTH - 8, self.bottom - self.top + 8
            self.box((WIDTH / 2, (self.top + self.bottom) / 2), size, self.theme.page, 12)

    def column(self, width: float) -> tuple[float, float]:
        """Uses up one side of the free room, and gives its left and right."""
        if self.chance(0.7):
            self.right -= width
            return self.right + 14, self.right + width
        self.left += width
        return self.left - width + 6, self.left - 12

    def columns_of_print(self, height: float, *, above: bool = False) -> None:
        clutter.print_lines(self.canvas, self.strip(height, above=above), 22 * self.scale)

    def easel(self, board: Board, largest: float = 130, *, uneven: float = 0) -> Easel:
        """The board's place in the free room. `uneven` is the chance of cells that are not square."""
        rng, tall = self.rng, self.rng.uniform(0.85, 1.3) if self.chance(uneven) else 1
        across, down = self.right - self.left, max(self.bottom - self.top - 12, 60)
        pitch = min(across / (board.width + 0.5), down / tall / (board.height + 1), largest)
        pitch *= rng.choice([1, 1, rng.uniform(0.75, 1)])
        slack = down - pitch * tall * (board.height + 1)
        x = (self.left + self.right - pitch * (board.width - 1)) / 2
        y = self.top + 6 + pitch * tall + slack * rng.uniform(0.2, 0.8)
        steps = int(pitch * self.scale), int(pitch * tall * self.scale)
        first = [
            round(edge) + step / 2
            for edge, step in zip(self.pixel((x - pitch / 2, y - pitch * tall / 2)), steps, strict=True)
        ]
        return Easel(self.canvas, (first[0], first[1]), steps, board.height, board.width)

    def faded(self, share: float) -> tuple[int, int, int]:
        return mix(self.theme.text, self.theme.page, share)


def lattice_of(easel: Easel, board: Board) -> Lattice:
    """Without the board's outer rows and columns of holes."""
    trimmed, (top, left) = board.trimmed()
    return easel.lattice.cropped(top, left, trimmed.height, trimmed.width)
