"""Examples for the shape net and the letter net: letters as games draw them, and what is no letter."""

import string
import unicodedata
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from solve_shot.vision.picture import Picture, Pixels
from solve_shot.vision.writing.net import ACCENTS, CLASSES, COMPOSED, DIGIT, NOTHING, QU, SEVERAL, SLASH, shape_of
from solve_shot.vision.writing.patches import Spot, cut_patches, halved
from tools.render.painter.canvas import rounded, scaled, turned
from tools.render.painter.easel import Mark
from tools.render.painter.finishes import restyled
from tools.render.painter.scenery import noise
from tools.render.painter.typefaces import Face, Typefaces
from tools.train.boards import FAMILIES, capture, rare_tile

LOPSIDED = "ABDEFGKPRTY"  # on their sides or their heads, these are no letters
_PARTS = {letter: parts for parts, letter in COMPOSED.items()}
_WEIGHTS = {
    "specimens": 14,
    "traced": 4,
    "field": 4,
    "premium": 5,
    "crossword": 2,
    "wheel": 1,
    "guesses": 1,
    "numbers": 1,
}


def _labels(text: str, *, lower: bool = False) -> tuple[int, int]:
    """Its class and its accent."""
    if text.isdigit():
        return DIGIT, 0
    if len(text) > 1:
        return QU if text.upper() == "QU" else SEVERAL, 0
    if not text.isalpha():
        return SLASH if text == "/" else NOTHING, 0
    base, accent = _PARTS.get(text.upper(), unicodedata.normalize("NFD", text).ljust(2))
    return CLASSES.index(base.lower() if lower or text.islower() else base), ACCENTS.index(accent.strip())


def letter_examples(rng: Random, fonts: Typefaces) -> tuple[Pixels, NDArray[np.int8]]:
    """The letter net's patches from one small board, with a few of its empty cells."""
    family = FAMILIES[rng.choices(list(_WEIGHTS), list(_WEIGHTS.values()))[0]]._replace(rows=(4, 4), columns=(4, 5))
    rgb, lattice, easel = capture(rng, fonts, family, rng.randint(20, 56), spoilt=False)
    wanted = [
        (truth.letter, _labels("" if truth.turn else truth.letter.text, lower=truth.lower))
        for truth in easel.truth.values()
        if truth.letter and (not truth.turn or truth.letter.text in LOPSIDED)
    ]
    zoom = lattice.pitch / easel.pitch
    if not wanted or (usual := wanted[0][0].size) * zoom < 6:
        return letter_examples(rng, fonts)
    empty = [cell for cell, truth in easel.truth.items() if not truth.letter and not truth.bonus]
    wanted += [(Mark("", *easel.at(cell), usual), _labels("")) for cell in rng.sample(empty, min(len(empty), 2))]
    marks, numbers = np.array([mark[1:] for mark, _ in wanted]), np.random.default_rng(rng.getrandbits(32))
    points = marks[:, :2] - 0.5 + numbers.normal(0, usual * rng.choice([0.03, 0.04, 0.1]), (len(marks), 2))
    are_long = np.array([len(mark.text) > 1 for mark, _ in wanted])  # a finder may have gone by one of their letters
    points[:, 0] += are_long * marks[:, 2] * numbers.triangular(-0.7, 0, 0.7, len(marks))
    points = lattice.centres(easel.lattice.places(points)) + 0.5
    heights = marks[:, 2] * zoom * numbers.triangular(0.78, 1, 1.32, len(marks))
    spots = [Spot(*point, height) for point, height in zip(points, heights, strict=True)]
    return halved(cut_patches(Picture(rgb), spots)), np.array([labels for _, labels in wanted], np.int8)


def _junk(rng: Random, fonts: Typefaces, face: Face) -> Pixels:
    """What thresholding finds besides letters: tiles, frames, the holes in letters, icons and scraps of artwork."""
    side = rng.randint(45, 65)
    tile = rounded(side, side, round(side * rng.choice([0, 0.1, 0.25, 0.5])))
    if (kind := rng.random()) < 0.24:
        letter = face.ink(rng.choice(string.ascii_letters + string.digits)).mask
        letter = scaled(letter, side * rng.uniform(0.3, 0.75) * len(letter) / max(letter.shape))
        return cv2.subtract(tile, np.pad(letter, [((side - n) // 2, (side - n + 1) // 2) for n in letter.shape]))
    if kind < 0.35:
        return scaled(tile, side, rng.uniform(0.5, 1.5))
    if kind < 0.43:
        return rounded(side, side, rng.choice([0, 5, 13]), rng.uniform(1, 4))
    if kind < 0.58:
        inverse = 255 - np.pad(face.ink(rng.choice("ABDOPQRabdegopq04689")).mask, 2)
        return cv2.floodFill(inverse, None, (0, 0), 0, 127, 127, cv2.FLOODFILL_FIXED_RANGE)[1]
    if kind < 0.68:
        return turned(face.ink(rng.choice(LOPSIDED)).mask, 90 * rng.randint(1, 3))
    if kind < 0.82:
        return rng.choice(fonts.icons)
    return np.uint8(255) * (noise(rng, waves := rng.randint(4, 14), waves, (64, 64)) > rng.uniform(0, 0.8))


def shape_example(rng: Random, fonts: Typefaces) -> tuple[Pixels, NDArray[np.int8]]:
    face, text = fonts.choose(rng), rare_tile(rng)
    text = face.nearest(text.lower() if face.has_lower_case and len(text) == 1 and rng.random() < 0.4 else text)
    mask, label = (_junk(rng, fonts, face), NOTHING) if rng.random() < 0.25 else (face.ink(text).mask, _labels(text)[0])
    mask = np.pad(mask, 4)
    if label in (QU, SEVERAL):  # only letters that touch are one component
        mask, label = cv2.dilate(mask, np.ones((1, rng.randint(2, 5)), np.uint8)), SEVERAL
    mask = turned(restyled(rng, mask, rng.random()), rng.gauss(0, 15 if rng.random() < 0.25 else 2))
    zoom = rng.choice([rng.uniform(0.2, 0.42), rng.uniform(0.33, 0.9), 0.9])
    mask = scaled(mask, zoom * len(mask), rng.triangular(0.75, 1.25))
    grey = mask + noise(rng, *mask.shape[::-1], mask.shape[::-1]) * rng.uniform(0, 15)
    _, blots, stats, _ = cv2.connectedComponentsWithStats((grey > rng.uniform(50, 190)).astype(np.uint8))
    if len(stats) > 1:
        x, y, width, height, area = stats[largest := 1 + int(stats[1:, 4].argmax())]
        if height >= 6 and (label == NOTHING or area > 0.7 * stats[1:, 4].sum()):
            blot = np.uint8(255) * (blots[y : y + height, x : x + width] == largest)
            return shape_of(blot), np.array([label], np.int8)
    return shape_example(rng, fonts)
