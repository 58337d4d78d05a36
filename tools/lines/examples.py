"""Crops of single lines as the line finder would cut them, each part of their look chosen at random."""

import random
from functools import cache
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from solve_shot.vision.writing.line_net import FRAME_WIDTH, MARGIN, SYMBOLS, ink_of
from tools.lines.paints import random_colour, random_colours, scribble
from tools.lines.texts import random_words, symbols_of
from tools.lines.typefaces import BASELINE, CANVAS_HEIGHT, EM, ICONS, TICKS, glyph, has, icon_font, random_font, sized
from tools.render import degrade

PAD = 30  # of the canvas, at each end
STORED_SCALE = 80  # a strip is kept in bytes
_NOISE = np.random.default_rng(0).standard_normal((160, 2400, 1), np.float32)
_CLOUDS = cv2.resize(np.random.default_rng(1).standard_normal((20, 240, 3), np.float32), (2400, 160))


class Example(NamedTuple):
    strip: np.ndarray
    symbols: list[int]
    marks: np.ndarray  # for each frame: whether it is struck, whether it is small, and its symbol; -1 outside the words


def example(rng: random.Random, families: dict[str, float]) -> Example:
    font = random_font(rng, families)
    words = [word for word in random_words(rng) if all(has(font, character) for character in word)]
    words = words if rng.random() < 0.93 else []
    writing, spans = _written(rng, font, words)
    x, y, width, height = cv2.boundingRect((writing > 90).view(np.uint8))
    if height < 9 or width > 20 * height:
        return example(rng, families)
    struck = [rng.random() < 0.8 for _ in words] if rng.random() < 0.27 else [False] * len(words)
    layers = _layers(
        rng, writing, (x, y, width, height), [(span[0], span[-1]) for span, s in zip(spans, struck, strict=True) if s]
    )

    loose = rng.choices([0.06, 0.17, 0.35], [5.5, 3.7, 0.8])[0] * height
    top, bottom = y - rng.uniform(-0.6, 1) * loose, y + height + rng.uniform(-0.6, 1) * loose
    left, right = x - rng.gauss(loose / 2, 0.08 * height), x + width + rng.gauss(loose / 2, 0.08 * height)
    margin = MARGIN * (bottom - top)
    left, right, top, bottom = left - 2 * margin, right + 2 * margin, top - margin, bottom + margin
    shown = rng.uniform(6.5, 11) if rng.random() < 0.3 else rng.uniform(11, 24)  # the writing's height in pixels
    scale, stretch = shown / height, rng.uniform(0.8, 1.15)
    size = (max(4, round((right - left) * scale * stretch)), round((bottom - top) * scale))
    crop = _coloured(rng, cv2.resize(_cut(rng, layers, left, top, right, bottom), size, interpolation=cv2.INTER_AREA))
    strip = ink_of(degrade.worn(crop, rng, shown))

    marks = np.full((strip.shape[1] // FRAME_WIDTH, 3), -1, np.int8)
    for word, span, is_struck in zip(words, spans, struck, strict=True):
        edges = [max(0, round((edge - left) / (right - left) * len(marks))) for edge in span]
        for character, start, stop in zip(word, edges, edges[1:], strict=False):
            is_small = character.islower() if character.isalpha() and _has_both_cases(font) else -1
            marks[start:stop] = is_struck, is_small, SYMBOLS.index(symbols_of(character)[0])
    symbols = [SYMBOLS.index(symbol) for symbol in symbols_of(" ".join(words))]
    return Example((strip * STORED_SCALE).astype(np.int8), symbols, marks)


@cache
def _has_both_cases(font: Path) -> bool:
    return has_lower_case(sized(font, EM))


def _written(rng: random.Random, font: Path, words: list[str]) -> tuple[np.ndarray, list[list[float]]]:
    """The words, perhaps with icons, and the edges of their letters. With no words, things that are none."""
    canvas, pen, spans = np.zeros((CANVAS_HEIGHT, 2400), np.uint8), float(PAD), []

    def put(mask: np.ndarray, advance: float) -> None:
        nonlocal pen
        place = canvas[:, round(pen) - EM // 4 :][:, : mask.shape[1]]
        np.maximum(place, mask, out=place)
        pen += advance

    def icon() -> None:
        nonlocal pen
        if words and rng.random() < 0.2:
            put(*glyph(font, "•" if has(font, "•") else " "))
        else:
            put(*glyph(icon_font(), rng.choice(TICKS if rng.random() < 0.6 else ICONS), rng.choice([24, 28, 32, 36])))
        pen += rng.uniform(0.15, 0.7) * EM

    tracking = (
        EM * rng.choices([rng.uniform(-0.02, 0.04), rng.uniform(-0.07, 0.15), rng.uniform(0.1, 0.4)], [6, 3, 1])[0]
    )
    for _ in range(rng.random() < 0.1 if words else rng.choice([0, 0, 1, 1, 2, 3])):
        icon()
    for word in words:
        edges = [pen]
        for character in word:
            mask, advance = glyph(font, character)
            put(mask, advance + tracking + rng.uniform(-0.5, 0.5))
            edges.append(pen - tracking)
        spans.append(edges)
        pen += max(glyph(font, " ")[1], 0.24 * EM) + max(tracking, 0) + rng.choice([0, 0, rng.uniform(0, 0.6 * EM)])
        if rng.random() < 0.04:
            icon()
    if not words and (pen == PAD or rng.random() < 0.3):
        pen += rng.uniform(20, 120)
        for _ in range(rng.randint(1, 9)):
            scribble(rng, canvas[14:54, PAD : int(pen)], 255)
    writing = canvas[:, : int(pen) + PAD]
    if rng.random() < 0.15:
        writing = cv2.dilate(writing, np.ones((2, 2), np.uint8), iterations=rng.choice([1, 1, 2]))
    return writing, spans


def _layers(
    rng: random.Random, writing: np.ndarray, box: tuple[int, ...], struck: list[tuple[float, float]]
) -> np.ndarray:
    """Masks from the bottom up: a chip or scenery, a shadow or an outline, the writing, and lines through it."""
    x, y, width, height = box
    under, shadow, strikes = (np.zeros_like(writing) for _ in range(3))
    kind = rng.random()
    if kind < 0.2:
        across, down = round(rng.uniform(0.15, 0.9) * height), round(rng.uniform(0.1, 0.5) * height)
        cv2.rectangle(
            under, (x - across, y - down), (x + width + across, y + height + down), 255, rng.choice([-1, 1, 2])
        )
    elif kind < 0.25:
        level = BASELINE + rng.randint(2, 9)
        cv2.line(strikes, (x, level), (x + width, level), 255, rng.randint(1, 3))  # underlined, which is not struck
    elif kind < 0.33:
        for _ in range(rng.randint(1, 5)):
            scribble(rng, under, rng.randint(40, 130))
    kind = rng.random()
    if kind < 0.12:
        shadow = cv2.blur(np.roll(writing, (rng.randint(1, 4), rng.randint(0, 3)), (0, 1)), (rng.randint(1, 5),) * 2)
    elif kind < 0.24:
        shadow = cv2.dilate(writing, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (rng.choice([3, 5, 7]),) * 2))
        shadow |= np.roll(shadow, rng.choice([0, 0, 2, 3]), axis=0)
    level, thickness, tilt = (
        BASELINE - rng.uniform(0.22, 0.42) * EM,
        rng.choice([1, 1, 2, 2, 2, 3, 4]),
        rng.random() < 0.2,
    )
    for start, stop in struck:
        ends = [
            (round(end), round(level + tilt * rng.uniform(-6, 6)))
            for end in (start - rng.uniform(0, 6), stop + rng.uniform(0, 6))
        ]
        cv2.line(strikes, *ends, 255, thickness, cv2.LINE_AA)
    if rng.random() < 0.3:  # the lines above and below
        leading, other = max(round(rng.uniform(1, 1.3) * EM), height + 2), np.roll(writing, rng.randrange(200), axis=1)
        writing = writing.copy()
        writing[leading:] |= other[:-leading]
        writing[:-leading] |= other[leading:, ::-1]
    if rng.random() < 0.3:  # the words before and after
        writing, space = writing.copy(), round(rng.uniform(0.24, 0.45) * EM)
        reach = min(width, PAD - space - 6)
        if x >= space + reach and x + width + space + reach <= writing.shape[1]:
            writing[:, x + width + space :][:, :reach] |= writing[:, x : x + reach]
            writing[:, x - space - reach : x - space] |= writing[:, x + width - reach : x + width]
    return cv2.merge([under, shadow, writing, strikes])


def _cut(rng: random.Random, layers: np.ndarray, left: float, top: float, right: float, bottom: float) -> np.ndarray:
    width, height = right - left, bottom - top
    slant, rise = (
        (rng.gauss(0, 0.07), rng.gauss(0, 0.1) * height / max(width, 3 * height)) if rng.random() < 0.35 else (0, 0)
    )
    matrix = np.array([[1, slant, left - slant * height / 2], [rise, 1, top - rise * width / 2]])
    return cv2.warpAffine(layers, matrix, (round(width), round(height)), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)


def _coloured(rng: random.Random, layers: np.ndarray) -> np.ndarray:
    ground, pen = random_colours(rng)
    masks = layers.astype(np.float32) / 255
    crop = np.broadcast_to(ground, (*layers.shape[:2], 3))
    other = pen if rng.random() < 0.4 else random_colour(rng)
    if masks[len(masks) // 2, :, 0].mean() > 0.6:  # a filled chip is the writing's ground
        crop, other = np.broadcast_to(other, crop.shape), ground
    shade = np.full(3, 0 if pen.mean() > 110 else rng.choice([130, 255]), np.float32)
    shade += (random_colour(rng) - shade) * rng.choice([0, 0.4])
    strike = pen if rng.random() < 0.65 else random_colours(rng)[1]
    if np.abs(strike - ground).max() < 50:
        strike = pen
    crop = crop.copy()
    if masks[..., 2].max() < 0.9 or rng.random() < 0.3:
        masks[..., 2] **= rng.uniform(0.6, 1.3)
    for place, colour in enumerate([other, shade, pen, strike]):
        if (mask := masks[..., place : place + 1]).any():
            crop += mask * (colour - crop)
    contrast = np.abs(pen - ground).mean()
    for texture, chance, strength in ((_CLOUDS, 0.25, 0.2), (_NOISE, 0.3, 0.08)):
        if rng.random() < chance:
            patch = texture[rng.randrange(80) :, rng.randrange(1000) :][: len(crop), : crop.shape[1]]
            crop += patch * np.float32(rng.uniform(0, strength) * contrast)
    return crop.clip(0, 255).astype(np.uint8)
