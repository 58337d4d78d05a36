"""A board on a canvas: its tiles, what is written on them, and the truth about each cell."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise
from random import Random
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from solve_shot.vision.lattice import Cell, Lattice
from solve_shot.vision.picture import Pixels
from tools.render.painter.canvas import Canvas, Point, rounded, scaled, turned
from tools.render.painter.colours import BLACK, WHITE, any_colour, near
from tools.render.painter.finishes import REACH, Finish, restyled
from tools.render.painter.scenery import texture
from tools.render.painter.typefaces import CAP_HEIGHT, Face, unaccented
from tools.render.style import Colour, mix

Tiles = Mapping[Cell, str]  # as in a text puzzle: letters, or `_`. Blocks and holes are left out


class Mark(NamedTuple):
    """Something written in a cell: the middle of its ink and its size, in pixels."""

    text: str
    x: float
    y: float
    size: float


@dataclass
class Truth:
    kind: str = "none"  # one of `vision.cell_net.KINDS`
    letter: Mark | None = None
    number: Mark | None = None  # a tile's value, or a clue's number
    bonus: Mark | None = None
    emblem: Mark | None = None  # a badge that is no bonus
    lower: bool = False
    disc: bool = False
    turn: int = 0  # quarter turns anticlockwise
    bar_right: bool = False
    bar_below: bool = False


def oblong_shape(rng: Random) -> float:
    """A cell's height, in its widths. Most are nearly square, and tables' are often wide."""
    nearly_square = rng.choice([rng.uniform(0.8, 1.3), rng.uniform(0.62, 1.6)])
    return rng.choice([nearly_square, 3 ** rng.uniform(-1, rng.choice([-0.25, 0.7]))])


class Easel:
    def __init__(self, canvas: Canvas, first: Point, steps: Point, height: int, width: int) -> None:
        """`first` is the centre of the top-left cell."""
        self.canvas, self.rng, self.chance = canvas, canvas.rng, canvas.chance
        self.first, self.steps, self.height, self.width = first, steps, height, width
        self.pitch = min(steps)
        self.cells = [(row, column) for row in range(height) for column in range(width)]
        self.truth: defaultdict[Cell, Truth] = defaultdict(Truth)
        self.shifts: dict[Cell, Point] = {}  # in pixels, of what stands off its place
        self._widths: dict[int, float] = {}  # of columns that are not a step wide

    @property
    def lattice(self) -> Lattice:
        return Lattice.upright(self.first[0] - 0.5, self.first[1] - 0.5, *self.steps, self.height, self.width)

    def at(self, place: Point, right: float = 0, down: float = 0) -> Point:
        """The point of a (row, column) place."""
        x, y = np.add(self.first, self.shifts[place]) if place in self.shifts else self.first
        return x + (place[1] + right) * self.steps[0], y + (place[0] + down) * self.steps[1]

    def stagger(self, share: float) -> None:
        """Lets the columns differ in width by about this share, as in a table that is set to fit its letters."""
        edges = [0, *(self.rng.uniform(-share, share) * self.steps[0] for _ in range(self.width - 1)), 0]
        self._widths = {column: self.steps[0] + right - left for column, (left, right) in enumerate(pairwise(edges))}
        self.shifts = {(row, column): ((edges[column] + edges[column + 1]) / 2, 0) for row, column in self.cells}

    def rule(self, cells: Iterable[Cell], colour: Colour, line: float, gap: float = 0) -> None:
        """Frames each cell. With no gap, neighbours share their lines."""
        for cell in cells:
            size = self._widths.get(cell[1], self.steps[0]), self.steps[1]
            self.canvas.box(self.at(cell), tuple(side + (-gap or round(line)) for side in size), colour, line=line)

    def panel(self, colour: Colour, pad: float, radius: float = 0, line: float = 0, opacity: float = 1) -> None:
        """A box round the whole board. `pad` and `radius` are in cells."""
        size = (self.width + 2 * pad) * self.steps[0], (self.height + 2 * pad) * self.steps[1]
        middle = self.at(((self.height - 1) / 2, (self.width - 1) / 2))
        self.canvas.box(middle, size, colour, radius * self.pitch, line, opacity)

    def number(self, cell: Cell, text: str, face: Face, height: float, colour: Colour, corner: Point) -> None:
        """Small print whose outer corner is this far right and down of the cell's centre."""
        align, pixels = -int(np.sign(corner[0])), height * self.pitch
        x, y = self.at(cell, corner[0], corner[1] - np.sign(corner[1]) * height / 2)
        width = self.canvas.text((x, y), text, face, pixels, colour, align, room=0.45 * self.pitch)
        self.truth[cell].number = Mark(text, x + align * width / 2, y, pixels)


class TileLook:
    """One app's tiles: their shape, outline, shadow and relief."""

    def __init__(self, easel: Easel, size: float, radius: float, *, flat: bool = False) -> None:
        rng, chance, pitch = easel.rng, easel.chance, easel.pitch
        self.easel, self.share, self.radius = easel, size, round(radius * size * pitch)
        self.size = round(size * easel.steps[0]), round(size * easel.steps[1])
        self.line = max(0.7, rng.uniform(0.01, 0.06) * pitch) if chance(0.35) else 0
        self.line_colour = any_colour(rng) if chance(0.5) else None
        self.opacity = 1.0
        self.shadow = round(rng.uniform(0.02, 0.08) * pitch) if not flat and chance(0.3) else 0
        self.relief = self._relief() if not flat else []
        self._sprites: dict[tuple[Colour, float], Image.Image] = {}

    @classmethod
    def any(cls, easel: Easel, *, round_share: float = 0.08) -> "TileLook":
        rng = easel.rng
        radius = 0.5 if easel.chance(round_share) else rng.choice([0, rng.uniform(0, 0.12), rng.uniform(0.08, 0.3)])
        return cls(easel, rng.triangular(0.72, 0.99, 0.94), radius, flat=easel.chance(0.45))

    def _relief(self) -> list[tuple[Colour, Pixels]]:
        rng, chance, (width, height) = self.easel.rng, self.easel.chance, self.size
        body, layers = rounded(width, height, self.radius), []
        if chance(0.4):
            slope = np.linspace(0, rng.uniform(15, 70), height)[:: rng.choice([1, -1]), None]
            layers.append((rng.choice([WHITE, BLACK]), np.repeat(slope, width, axis=1).astype(np.uint8)))
        if chance(0.4):
            glow = cv2.resize(np.pad([[np.uint8(rng.randint(60, 200))]], 1), self.size)
            layers.append(rng.choice([(WHITE, glow), *[(BLACK, texture(rng, self.size) // rng.randint(2, 6))] * 2]))
        if chance(0.55):
            depth, way = max(1, rng.uniform(0.03, 0.11) * height), rng.choice([1, 1, 1, -1])
            aside, soft = rng.choice([0, 1]), rng.choice([1, 3, 5])
            for colour, sign in ((WHITE, way), (BLACK, -way)):
                shift = np.array([[1, 0, sign * depth * aside], [0, 1, sign * depth]], float)
                edge = cv2.blur(cv2.subtract(body, cv2.warpAffine(body, shift, self.size)), (soft, soft))
                layers.append((colour, (edge * rng.uniform(0.1, 0.5)).astype(np.uint8)))
        return layers

    def lay(self, cells: Iterable[Cell], colour: Colour, opacity: float | None = None) -> None:
        opacity = self.opacity if opacity is None else opacity
        if (colour, opacity) not in self._sprites:
            self._sprites[colour, opacity] = self._sprite(colour, opacity)
        sprite = self._sprites[colour, opacity]
        for cell in cells:
            x, y = self.easel.at(cell)
            self.easel.canvas.image.paste(sprite, (round(x - self.size[0] / 2), round(y - self.size[1] / 2)), sprite)

    def _sprite(self, colour: Colour, opacity: float) -> Image.Image:
        (width, height), face = self.size, Image.new("RGB", self.size, colour)
        alpha = cv2.convertScaleAbs(body := rounded(width, height, self.radius), alpha=opacity)
        for tint, mask in self.relief:
            face.paste(tint, None, Image.fromarray(mask))
        if self.line:
            rim = rounded(width, height, self.radius, self.line)
            face.paste(self.line_colour or near(self.easel.rng, colour, 30, 80), None, Image.fromarray(rim))
            alpha = np.maximum(alpha, rim)
        face.putalpha(Image.fromarray(alpha))
        sprite = Image.new("RGBA", (width, height + self.shadow))
        if self.shadow and opacity == 1:
            sprite.paste((*mix(colour, BLACK, 0.6), 150), (0, self.shadow), Image.fromarray(body))
        sprite.alpha_composite(face)
        return sprite


class Lettering:
    """One app's letters, or one person's."""

    def __init__(self, easel: Easel, height: float, *, by_hand: bool = False) -> None:
        """`height` is a capital's, in cells."""
        rng, fonts = easel.rng, easel.canvas.fonts
        self.easel, self.height, self.by_hand = easel, height, by_hand
        self.face = fonts.hand(rng) if by_hand else fonts.choose(rng)
        self.offset = rng.gauss(0, 0.01), rng.gauss(0, 0.025)
        self.lower = easel.chance(0.1)
        self.stretch = rng.uniform(0.85, 1.12)
        self.style = rng.random() if not by_hand and easel.chance(0.55) else 1
        self.finish = Finish(rng) if not by_hand and easel.chance(fonts.finished) else None
        self.tilt = 9 if by_hand or easel.chance(fonts.finished / 4) else 0
        self.underlined = ""  # the letters of dice that look alike when turned
        self.room = 0.86  # the greatest width of the ink, in cells
        self.last_width = 0.0  # in cells
        self._masks: dict[tuple[str, float], Pixels] = {}

    def write(self, cell: Cell, text: str, colour: Colour, *, turn: int = 0, scale: float = 1) -> None:
        easel, rng = self.easel, self.easel.rng
        shown = self.face.nearest(text.lower() if self.lower else "Qu" if text == "QU" and self.stretch < 1 else text)
        height = self.height * easel.pitch * scale * (rng.uniform(0.85, 1.12) if self.by_hand else 1)
        height *= min(1, 1.25 * self.room * easel.steps[0] / (self.face.ink(shown).mask.shape[1] * height / CAP_HEIGHT))
        mask = self._mask(shown, height)
        self.last_width = cv2.boundingRect(mask)[2] / easel.steps[0]
        x, y = easel.at(cell, *self.offset)
        y -= self.face.ink(shown).lift * height * (not turn)
        if self.by_hand:
            x, y = x + rng.gauss(0, 0.06 * easel.pitch), y + rng.gauss(0, 0.04 * easel.pitch)
        if self.tilt or turn:
            mask = turned(mask, 90 * turn + rng.gauss(0, self.tilt))
        finish = self.finish if height > 9 else None
        layers = finish.layers(np.pad(mask, round(REACH * height)), height, colour) if finish else [(mask, colour)]
        for layer, paint in layers:
            easel.canvas.stamp(layer, (x, y), paint)
        truth = easel.truth[cell]
        y += (self.face.ink(shown).lift - self.face.ink(unaccented(shown)).lift) * height  # to the letter's body
        truth.kind, truth.turn = "digit" if text.isdigit() else "letter", turn
        truth.letter, truth.lower = Mark(shown.upper(), x, y, height), self.lower and self.face.has_lower_case

    def _mask(self, text: str, height: float) -> Pixels:
        if (text, height) not in self._masks:
            mask, scale = self.face.ink(text).mask, height / CAP_HEIGHT
            stretch = min(self.stretch, self.room * self.easel.steps[0] / (mask.shape[1] * scale))
            if text in self.underlined:
                mask = np.pad(mask, ((6, 6), (0, 0)))
                mask[-3:] = 255
            mask = restyled(self.easel.rng, mask, self.style)
            self._masks[text, height] = scaled(mask, len(mask) * scale, stretch)
        return self._masks[text, height]
