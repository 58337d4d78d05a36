"""Lines of writing as lists, labels and paragraphs show them, with the place of every word and letter."""

from typing import NamedTuple

import cv2
import numpy as np

from solve_shot.vision.writing.box import Box
from tools.render.painter.canvas import Canvas, Point, scaled
from tools.render.painter.colours import any_colour, ink_on, near
from tools.render.painter.finishes import Finish
from tools.render.painter.typefaces import BASELINE, CAP_HEIGHT
from tools.render.style import mix


class Word(NamedTuple):
    text: str
    box: Box  # of its ink
    edges: list[float]  # where each letter starts, and where the last one ends
    struck: bool


class Writing:
    """One list's or one paragraph's style. `height` is a capital's, in pixels, and the other sizes are shares of it."""

    def __init__(self, canvas: Canvas, height: float, *, listed: bool = True, chip: float = 0.22) -> None:
        """Only what is `listed` may have a marker. `chip` is the chance of a box round each entry."""
        rng, chance, ground = canvas.rng, canvas.chance, canvas.ground
        self.canvas, self.height, self.face = canvas, height, canvas.fonts.choose(rng, slanted=0.15)
        self.chip = rng.choice([ground, near(rng, ground), any_colour(rng, ground, gap=30)]) if chance(chip) else None
        self.rimmed, self.rounding = self.chip == ground or chance(0.3), rng.choice([0.25, 2])
        under = self.chip or ground
        self.ink = ink_on(rng, under)
        self.dim = rng.choice([self.ink, mix(under, self.ink, rng.uniform(0.3, 0.6)), any_colour(rng, under, gap=45)])
        self.strike = rng.choice([None, self.dim, self.dim, any_colour(rng, under, gap=55)])
        self.strike_level, self.strike_width = rng.uniform(0.3, 0.58), rng.uniform(0.03, 0.12)
        self.strike_tilt = 0.25 * chance(0.2)
        self.tick = rng.choice(canvas.fonts.ticks) if listed and chance(0.2) else None
        self.numbered = listed and self.tick is None and chance(0.09)
        self.tracking = rng.uniform(*rng.choices([(-0.03, 0.05), (-0.1, 0.2), (0.1, 0.5)], [7, 2, 1])[0])
        self.finish, self.bold, self.underlined = Finish(rng) if chance(0.18) else None, chance(0.15), chance(0.04)
        self.indent = 2.2 * (self.numbered or self.tick is not None)

    def width_of(self, text: str) -> float:
        """With its marker and its chip."""
        return self.height * (sum(map(self._step, text)) + self.indent + 1.6 * bool(self.chip))

    def _step(self, character: str) -> float:
        advance = self.face.glyph(character)[1] / CAP_HEIGHT
        return self.tracking + (max(advance, 0.33) + max(self.tracking, 0) if character == " " else advance)

    def entry(self, start: Point, text: str, *, found: bool = False, number: int = 1) -> list[Word]:
        """`start` is its left edge and its baseline. One that is `found` is dimmed, struck through or both."""
        canvas, height, (x, y) = self.canvas, self.height, start
        if self.chip:
            middle, size = (x + self.width_of(text) / 2, y - 0.45 * height), (self.width_of(text), 2.15 * height)
            canvas.box(middle, size, self.chip, self.rounding * height)
            canvas.box(middle, size, self.ink, self.rounding * height, 0.6 + height / 20, opacity=float(self.rimmed))
            x += 0.8 * height
        if self.tick is not None:
            canvas.stamp(scaled(self.tick, 1.1 * height), (x + 0.8 * height, y - height / 2), self.ink)
        elif self.numbered:
            canvas.text((x + 1.7 * height, y - height / 2), f"{number}.", self.face, height, self.ink, -1)
        x, words = x + self.indent * height, []
        for word in text.split():
            words.append(self._word((x, y), self.face.nearest(word), found))
            x = words[-1].edges[-1] + height * (self._step(" ") + self.tracking)
        return words

    def _word(self, start: Point, text: str, found: bool) -> Word:
        canvas, height, (x, y) = self.canvas, self.height, start
        pens = np.cumsum([0, *map(self._step, text)]).clip(0)
        mask = np.zeros((2 * CAP_HEIGHT, round((pens.max() + 4) * CAP_HEIGHT)), np.uint8)
        for character, pen in zip(text, pens, strict=False):
            glyph = self.face.glyph(character)[0]
            place = mask[:, round(pen * CAP_HEIGHT) :][:, : glyph.shape[1]]
            np.maximum(place, glyph[:, : place.shape[1]], out=place)
        mask = cv2.dilate(mask, np.ones((3, 3), np.uint8)) if self.bold else mask
        mask = cv2.resize(mask, None, fx=height / CAP_HEIGHT, fy=height / CAP_HEIGHT, interpolation=cv2.INTER_AREA)
        left, top, ink = round(x - height / 2), round(y - BASELINE * height), self.dim if found else self.ink
        for layer, paint in self.finish.layers(mask, height, ink) if self.finish and height > 10 else [(mask, ink)]:
            canvas.stamp(layer, (left + mask.shape[1] / 2, top + len(mask) / 2), paint)
        across, down, width, depth = cv2.boundingRect((mask > 0.3 * mask.max()).view(np.uint8))
        box, struck = Box(left + across, top + down, width, depth), bool(found and self.strike)
        if struck:
            ends = (box.left - canvas.rng.uniform(0, 0.25) * height, box.right + canvas.rng.uniform(0, 0.25) * height)
            levels = (y - height * (self.strike_level + canvas.rng.uniform(-1, 1) * self.strike_tilt) for _ in ends)
            canvas.line(list(zip(ends, levels, strict=True)), self.strike_width * height, self.strike)
        elif self.underlined:
            canvas.box((box.x, y + 0.25 * height), (width, height / 12), ink)
        edges = x + height * np.append(pens[:-1], pens[-1] - self.tracking)
        return Word(text, box, edges.tolist(), struck)
