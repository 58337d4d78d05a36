"""Synthetic examples for both nets: letters as games draw them, and what is no letter."""

import math
import random
import string
import unicodedata

import cv2
import numpy as np

from solve_shot.vision.writing.net import ACCENTS, CLASSES, DIGIT, NOTHING, PATCH_SIDE, QU, SEVERAL, SLASH, shape_of
from tools.render import degrade
from tools.render.painter.finishes import Finish
from tools.train.fonts import CANVAS, CAP_HEIGHT, Face, Typefaces, random_letter

MIDDLE = CANVAS // 2
STEPS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
LOPSIDED = "ABDEFGKPRTY"  # on their sides or their heads, these are no letters
_NOISE = np.random.default_rng(0).standard_normal((512, 512, 3)).astype(np.float32)
_BLACK = np.zeros((CANVAS, CANVAS, 3), np.float32)
_GRID = np.dstack(np.meshgrid(np.arange(CANVAS), np.arange(CANVAS))).astype(np.float32)


def _noise(rng: random.Random, side: int) -> np.ndarray:
    top, left = rng.randrange(512 - side), rng.randrange(512 - side)
    return _NOISE[top : top + side, left : left + side]


def _smooth_noise(rng: random.Random, waves: int) -> np.ndarray:
    return cv2.resize(_noise(rng, waves), (CANVAS, CANVAS), interpolation=cv2.INTER_CUBIC)


def _placed(mask: np.ndarray, scale: float, x: float, y: float, stretch: float = 1, degrees: float = 0) -> np.ndarray:
    """The mask on a fresh canvas, with its middle moved by (x, y)."""
    cos, sin = math.cos(math.radians(degrees)) * scale, math.sin(math.radians(degrees)) * scale
    linear = np.array([[cos * stretch, -sin], [sin * stretch, cos]])
    shift = np.array([MIDDLE + x, MIDDLE + y]) - linear @ (mask.shape[1] / 2, MIDDLE)
    return cv2.warpAffine(mask, np.column_stack([linear, shift]), (CANVAS, CANVAS))


def _restyled(rng: random.Random, mask: np.ndarray) -> np.ndarray:
    """Bolder, rounder, blocky, slanted or hand-drawn, since games use display faces that are not open."""
    if (style := rng.random()) < 0.12:
        mask = cv2.dilate(mask, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (rng.choice([2, 3, 4]),) * 2))
    elif style < 0.22:
        mask = cv2.threshold(cv2.GaussianBlur(mask, (0, 0), 1.5), rng.randint(50, 90), 255, cv2.THRESH_BINARY)[1]
    elif style < 0.24:
        blocks = cv2.resize(mask, (rng.randint(20, 32),) * 2, interpolation=cv2.INTER_AREA)
        mask = cv2.resize(
            np.uint8(255) * (blocks > 0.4 * blocks.max()), mask.shape, interpolation=cv2.INTER_NEAREST_EXACT
        )
    if rng.random() < 0.05:
        slant = rng.uniform(0.08, 0.25)
        mask = cv2.warpAffine(mask, np.array([[1, -slant, slant * MIDDLE], [0, 1, 0]]), mask.shape)
    if rng.random() < 0.2:
        mask = cv2.remap(mask, _GRID + _smooth_noise(rng, 5)[..., :2] * rng.uniform(0.5, 1.8), None, cv2.INTER_LINEAR)
    return mask


def _subject(rng: random.Random, fonts: Typefaces, face: Face, lower: bool) -> tuple[np.ndarray, int, int]:
    """What a cell holds: its mask, its class and its accent."""
    kind = rng.random()
    if kind < 0.80:
        letter = random_letter(rng, face, lower, accented=0.14)
        base, accent = unicodedata.normalize("NFD", letter).ljust(2)
        return face.mask(letter), CLASSES.index(base), ACCENTS.index(accent.strip())
    if kind < 0.86:
        text = rng.choice(string.digits) if rng.random() < 0.8 else str(rng.randrange(10, 130))
        return face.mask(text), DIGIT, 0
    if kind < 0.88:
        text = rng.choice(["QU", "Qu"] if face.has_lower_case else ["QU"])
        return _placed(face.draw(text, 2 * CANVAS), rng.uniform(0.65, 1), 0, 0), QU, 0
    if kind < 0.92:
        a, b, c = (random_letter(rng, face, lower=place > 0 and rng.random() < 0.3) for place in range(3))
        text = rng.choice([a + b, a + b, a + b + c, f"{a}/{b}", f"{a}{b}-", f"{a}{b}{c}-", f"-{a}{b}", f"-{a}{b}{c}"])
        scale = rng.uniform(0.65, 1) if len(text) == 2 else rng.uniform(0.45, 0.7)
        return _placed(face.draw(text, 3 * CANVAS), scale, 0, 0), QU if text.upper() == "QU" else SEVERAL, 0
    if kind < 0.925:
        return face.mask("/"), SLASH, 0
    if kind < 0.95:
        return np.ascontiguousarray(np.rot90(face.mask(rng.choice(LOPSIDED)), rng.randint(1, 3))), NOTHING, 0
    return rng.choice(fonts.icons) if kind < 0.99 else face.mask(rng.choice("+=%#*?<>&")), NOTHING, 0


def _tile(rng: random.Random, size: float, x: float = 0, y: float = 0, kind: int | None = None) -> np.ndarray:
    """The mask of a disc, or of a square with more or less rounded corners."""
    radius = int(size * (0, 0.1, 0.25, 0.5)[rng.randrange(4) if kind is None else kind])
    mask, reach = np.zeros((CANVAS, CANVAS), np.uint8), size / 2 - radius
    corners = [(round(MIDDLE + x + sign * reach), round(MIDDLE + y + sign * reach)) for sign in (-1, 1)]
    cv2.rectangle(mask, *corners, 255, cv2.FILLED)
    return cv2.rectangle(mask, *corners, 255, 2 * radius, cv2.LINE_AA) if radius else mask


def _rim(mask: np.ndarray, width: int) -> np.ndarray:
    return cv2.morphologyEx(mask, cv2.MORPH_GRADIENT, np.ones((width + 1, width + 1), np.uint8))


def _bar(rng: random.Random, width: float) -> np.ndarray:
    """A line from the middle towards one or two neighbours."""
    mask, first = np.zeros((CANVAS, CANVAS), np.uint8), rng.choice(STEPS)
    x, y = (MIDDLE + rng.randint(-2, 2) for _ in "xy")
    for dx, dy in [first, rng.choice([first, (-first[0], -first[1]), (-first[0], -first[1]), rng.choice(STEPS)])]:
        cv2.line(mask, (x, y), (x + dx * CANVAS, y + dy * CANVAS), 255, max(1, round(width)), cv2.LINE_AA)
    return mask


def _colour(rng: random.Random, *unlike: np.ndarray, gap: float = 0) -> np.ndarray:
    for _ in range(20):
        if (kind := rng.random()) < 0.5:
            level = rng.choice([0, 20, 240, 255, rng.randrange(256)])
            colour = np.array([level + rng.uniform(-10, 10) for _ in "rgb"]).clip(0, 255)
        else:
            colour = np.array([rng.uniform(120 if kind < 0.65 else 0, 255) for _ in "rgb"])
        if all(abs((colour - other) @ (0.3, 0.59, 0.11)) + 0.15 * np.ptp(colour - other) >= gap for other in unlike):
            break
    return colour


def _filled(colour: np.ndarray) -> np.ndarray:
    return cv2.add(_BLACK, (*map(float, colour), 0))


def _paint(canvas: np.ndarray, mask: np.ndarray, colour: np.ndarray, opacity: float = 1) -> None:
    share, fill = mask * np.float32(opacity / 255), _filled(colour)
    cv2.blendLinear(fill, canvas, share, 1 - share, canvas)


def _backdrop(rng: random.Random, pitch: float) -> tuple[np.ndarray, list[np.ndarray]]:
    """The tile or the ruled cell, and the colours that lie right under the letter."""
    under = _colour(rng)
    canvas = _filled(under)
    if rng.random() < 0.15:
        canvas += _smooth_noise(rng, rng.choice([3, 6, 12])) * rng.uniform(5, 40)
    if (style := rng.random()) < 0.55:
        x, y, kind = rng.uniform(-3, 3), rng.uniform(-3, 3), rng.randrange(4)
        size = max(pitch * rng.uniform(0.8, 1), CAP_HEIGHT * (1.45 if kind == 3 else 1.15))
        own = _tile(rng, size, x, y, kind)
        others = sum(_tile(rng, size, x + dx * pitch, y + dy * pitch, kind) // 255 for dx, dy in STEPS if pitch < 66)
        tiles = np.maximum(own, np.uint8(255) * (np.asarray(others) > 0)).astype(np.uint8)
        if style < 0.4:
            _paint(canvas, tiles, under := _colour(rng))
            if rng.random() < 0.25:
                _paint(canvas, own, under := _colour(rng))
        if style > 0.25:
            _paint(canvas, np.maximum(_rim(own, width := rng.randint(1, 3)), _rim(tiles, width)), _colour(rng))
    colours = [under]
    for _ in range(rng.choices([0, 1, 2], [0.7, 0.22, 0.08])[0]):
        colour, opacity = _colour(rng), rng.uniform(0.3, 1)
        _paint(canvas, _bar(rng, CAP_HEIGHT * rng.uniform(0.5, 1.7)), colour, opacity)
        colours.append(under + opacity * (colour - under))
    return canvas, colours


def _decorate(rng: random.Random, canvas: np.ndarray, face: Face, ink: np.ndarray, pitch: float) -> None:
    """Point values and badges in the corners, and what a game or a pen draws over a letter."""
    for _ in range(rng.choices([0, 1, 2], [0.72, 0.2, 0.08])[0] if pitch > 40 else 0):
        x, y = (rng.choice([-1, 1]) * rng.uniform(0.5, 0.9) * CAP_HEIGHT for _ in "xy")
        if rng.random() < 0.25:
            _paint(canvas, _tile(rng, rng.uniform(10, 20), x * 1.2, y * 1.2), _colour(rng))
        number = face.mask(str(rng.choice([rng.randint(1, 9), rng.randint(1, 60)])))
        _paint(canvas, _placed(number, rng.uniform(0.25, 0.48), x, y), ink if rng.random() < 0.7 else _colour(rng))
    if (cover := rng.random()) < 0.12:
        _paint(canvas, _bar(rng, CAP_HEIGHT * rng.uniform(0.6, 1.6)), _colour(rng), rng.uniform(0.2, 0.65))
    elif cover < 0.2:
        _paint(canvas, _bar(rng, CAP_HEIGHT * rng.uniform(0.06, 0.36)), _colour(rng, ink, gap=40), rng.uniform(0.5, 1))
    elif cover < 0.22:
        _paint(canvas, _bar(rng, rng.uniform(1, 2.5)), ink, rng.uniform(0.5, 1))
    elif cover < 0.26:
        _paint(canvas, _rim(_bar(rng, CAP_HEIGHT * rng.uniform(1.1, 1.7)), rng.randint(1, 2)), _colour(rng))


def _captured(rng: random.Random, canvas: np.ndarray) -> np.ndarray:
    """The canvas as a small, soft, noisy or recompressed image would have it."""
    side = rng.choice([rng.randint(13, 32), PATCH_SIDE, rng.randint(32, 64)])
    patch = cv2.resize(canvas.clip(0, 255).astype(np.uint8), (side, side), interpolation=cv2.INTER_AREA)
    patch = degrade.worn(degrade.photographed(patch, rng) if rng.random() < 0.25 else patch, rng, side / 2)
    return cv2.resize(patch, (PATCH_SIDE, PATCH_SIDE), interpolation=cv2.INTER_LINEAR)


def cell_example(rng: random.Random, fonts: Typefaces) -> tuple[np.ndarray, np.ndarray]:
    """A patch, with its class and its accent."""
    face, lower = fonts.choose(rng), rng.random() < 0.25
    mask, label, accent = _subject(rng, fonts, face, lower)
    if rng.random() < 0.05:
        mask, label, accent = np.zeros_like(mask), NOTHING, 0
    scale, stretch = rng.triangular(0.72, 1.28), rng.triangular(0.75, 1.25)
    pitch = CAP_HEIGHT * max(scale, 0.9) * rng.uniform(1.7 if label in (QU, SEVERAL) else 1.25, 2.7)
    degrees = rng.gauss(0, 12 if rng.random() < 0.12 else 2)
    x, y = (rng.gauss(0, 3.5 if rng.random() < 0.25 else 1.3) for _ in "xy")
    letters = _placed(_restyled(rng, mask), scale, x, y, stretch, degrees)

    canvas, under = _backdrop(rng, pitch)
    ink = _colour(rng, *under, gap=rng.choice([25, 50, 80, 80]))
    for dx, dy in [(1, 0), (-1, 0), (0, 1), (0, -1)] if pitch < 50 else []:
        near = _placed(face.mask(random_letter(rng, face, lower)), scale, dx * pitch, dy * pitch, stretch)
        _paint(canvas, near, ink)
    if rng.random() < 0.06:  # patterned or chipped ink
        letters = (letters * (1 - 0.3 * _smooth_noise(rng, 14)[..., 0]).clip(0, 1)).astype(np.uint8)
    finish = Finish(rng) if rng.random() < 0.22 else None
    for layer in finish.layers(letters, CAP_HEIGHT * scale, tuple(ink)) if finish else [(letters, ink)]:
        _paint(canvas, *layer)
    _decorate(rng, canvas, face, ink, pitch)
    return _captured(rng, canvas), np.array([label, accent], np.int8)


def _junk(rng: random.Random, face: Face) -> np.ndarray:
    """What thresholding finds besides letters: tiles, frames, the holes in letters, scraps of artwork."""
    letter = face.mask(rng.choice(string.ascii_letters + string.digits))
    if (kind := rng.random()) < 0.3:
        return cv2.subtract(_tile(rng, rng.uniform(40, 60)), _placed(letter, rng.uniform(0.5, 1.1), 0, 0))
    if kind < 0.45:
        return _placed(_tile(rng, 40), 1, 0, 0, rng.uniform(0.5, 1.5))
    if kind < 0.55:
        return _rim(_tile(rng, 56, kind=rng.randrange(3)), rng.randint(1, 4))
    if kind < 0.75:
        inverse = 255 - face.mask(rng.choice("ABDOPQRabdegopq04689"))
        cv2.floodFill(inverse, None, (0, 0), 0, 127, 127, cv2.FLOODFILL_FIXED_RANGE)
        return inverse
    return np.uint8(255) * (_smooth_noise(rng, rng.randint(4, 14))[..., 0] > rng.uniform(0, 0.8))


def shape_example(rng: random.Random, fonts: Typefaces) -> tuple[np.ndarray, np.ndarray]:
    while True:
        face = fonts.choose(rng)
        mask, label, _ = _subject(rng, fonts, face, lower=rng.random() < 0.4)
        if rng.random() < 0.2:
            mask, label = _junk(rng, face), NOTHING
        elif label in (QU, SEVERAL):  # only letters that touch are one component
            mask, label = cv2.dilate(mask, np.ones((1, rng.randint(2, 5)), np.uint8)), SEVERAL
        degrees = rng.gauss(0, 15 if rng.random() < 0.25 else 2)
        mask = _placed(_restyled(rng, mask), 1, rng.random(), rng.random(), rng.triangular(0.75, 1.25), degrees)
        side = rng.choice([rng.randint(14, 30), rng.randint(24, 64), 64])
        grey = cv2.resize(mask, (side, side), interpolation=cv2.INTER_AREA) + _noise(rng, side)[..., 0] * rng.uniform(
            0, 15
        )
        _, labels, stats, _ = cv2.connectedComponentsWithStats((grey > rng.uniform(50, 190)).astype(np.uint8))
        if len(stats) < 2:
            continue
        largest = 1 + int(stats[1:, 4].argmax())
        x, y, width, height, area = stats[largest]
        if height >= 6 and (label == NOTHING or area > 0.7 * stats[1:, 4].sum()):
            blot = np.uint8(255) * (labels[y : y + height, x : x + width] == largest)
            return shape_of(blot), np.array([label, 0], np.int8)
