"""What games do to their lettering: outlines, shadows, depth, bevels and gloss."""

from random import Random

import cv2
import numpy as np

from solve_shot.vision.picture import Pixels
from tools.render.painter.colours import BLACK, WHITE, any_colour, apart, ink_on
from tools.render.painter.scenery import noise
from tools.render.style import Colour, mix

REACH = 0.35  # how far a finish may spread beyond the ink, in capitals' heights


class Finish:
    """Its sizes are in capitals' heights."""

    def __init__(self, rng: Random) -> None:
        self.outline = rng.uniform(0.03, 0.14) if rng.random() < 0.5 else 0
        self.depth = rng.uniform(0.04, 0.16) if rng.random() < 0.55 else 0
        self.lean = rng.choice([0, 0, 1, 0.5, -0.5])
        self.haze = rng.uniform(0.03, 0.1) if rng.random() < 0.35 else 0
        self.bevel = rng.choice([-1, 1]) * rng.uniform(0.03, 0.06) if rng.random() < 0.3 else 0
        self.gloss = rng.uniform(0.2, 0.55) if rng.random() < 0.3 else 0
        self.hollow = self.outline > 0 and rng.random() < 0.2
        self.tint, self._rng = any_colour(rng), Random(rng.random())
        self._edges: dict[Colour, Colour] = {}

    def layers(self, mask: Pixels, height: float, ink: Colour) -> list[tuple[Pixels, Colour]]:
        """Masks and their colours, from the bottom up. The mask needs room round its ink."""
        if ink not in self._edges:
            self._edges[ink] = self.tint if apart(self.tint, ink) > 80 else ink_on(self._rng, ink)
        edge, layers = self._edges[ink], []
        body = _swollen(mask, self.outline * height) if self.outline else mask
        if self.hollow:
            return [(cv2.subtract(body, mask), ink)]
        if self.depth or self.haze:
            drop = self.depth * height
            shadow = np.maximum(*(_moved(body, self.lean * down, down) for down in (drop / 2, drop)))
            layers.append((cv2.GaussianBlur(shadow, (0, 0), self.haze * height) if self.haze else shadow, edge))
        if self.outline:
            layers.append((body, edge))
        layers.append((mask, ink))
        if self.gloss:
            slope = (np.arange(len(mask))[:, None] - len(mask) / 2) / height + 0.5
            layers.append(((mask * slope.clip(0, 1)).astype(np.uint8), mix(ink, self.tint, self.gloss)))
        for light, step in ((WHITE, self.bevel * height), (BLACK, -self.bevel * height)) if self.bevel else ():
            layers.append((cv2.subtract(mask, _moved(mask, step / 2, step)), mix(ink, light, 0.5)))
        return layers


def restyled(rng: Random, mask: Pixels, style: float) -> Pixels:
    """Games use display faces that are not open. By a `style` from 0 to 1, an open one is made more like them."""
    mask = np.pad(mask, 4)
    size = mask.shape[::-1]
    if style < 0.12:
        return cv2.dilate(mask, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 + int(style * 25),) * 2))
    if style < 0.22:  # rounder
        return cv2.threshold(cv2.GaussianBlur(mask, (0, 0), 1.6), 400 * style, 255, cv2.THRESH_BINARY)[1]
    if style < 0.24:  # of coarse pixels
        blocks = cv2.resize(mask, None, fx=0.35, fy=0.35, interpolation=cv2.INTER_AREA)
        return cv2.resize(np.uint8(255) * (blocks > 0.4 * blocks.max()), size, interpolation=cv2.INTER_NEAREST_EXACT)
    if style < 0.28:  # slanted
        slant = 4 * (style - 0.22)
        return cv2.warpAffine(mask, np.array([[1, -slant, slant * size[1] / 2], [0, 1, 0]]), size)
    if style < 0.4:  # drawn by hand
        x, y = (axis + noise(rng, 4, 4, size) * 1.2 for axis in np.indices(mask.shape, np.float32)[::-1])
        return cv2.remap(mask, x, y, cv2.INTER_LINEAR)
    if style < 0.44:  # chipped
        return (mask * (1 - 0.3 * noise(rng, 10, 10, size)).clip(0, 1)).astype(np.uint8)
    if style < 0.5:  # blocky, with slits for counters
        return cv2.dilate(mask, np.ones((3 + int(style * 1000) % 2, 4 + int(50 * (style - 0.44))), np.uint8))
    return mask


def _swollen(mask: Pixels, width: float) -> Pixels:
    return cv2.dilate(mask, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * max(1, round(width)) + 1,) * 2))


def _moved(mask: Pixels, right: float, down: float) -> Pixels:
    return cv2.warpAffine(mask, np.array([[1, 0, right], [0, 1, down]], float), mask.shape[::-1])
