"""What games do to their lettering: outlines, shadows, depth, bevels and gloss."""

from random import Random

import cv2
import numpy as np

from solve_shot.vision.picture import Pixels
from tools.render.painter.colours import BLACK, WHITE, any_colour, apart, ink_on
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


def _swollen(mask: Pixels, width: float) -> Pixels:
    return cv2.dilate(mask, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * max(1, round(width)) + 1,) * 2))


def _moved(mask: Pixels, right: float, down: float) -> Pixels:
    return cv2.warpAffine(mask, np.array([[1, 0, right], [0, 1, down]], float), mask.shape[::-1])
