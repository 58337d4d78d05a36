"""Squares crowded with words and with things that are none, from which the word finder learns."""

import math
import random
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw

from solve_shot.vision.writing.word_finder import STEP_ACROSS, STEP_DOWN
from tools.lines.paints import Colour, against, mixed, random_colour, random_colours, scribble
from tools.lines.texts import random_words
from tools.lines.typefaces import ICONS, TICKS, icon_font, random_font, sized
from tools.render import degrade
from tools.render.painter.canvas import scaled
from tools.render.painter.scenery import backdrop
from tools.render.painter.typefaces import Typefaces

SIDE = 224


class Canvas(NamedTuple):
    pixels: np.ndarray
    maps: np.ndarray  # how much of each output is a word's middle, and how far its ink reaches above and below


def canvas(rng: random.Random, families: dict[str, float], painted: Typefaces) -> Canvas:
    ground, pen = (tuple(map(int, colour)) for colour in random_colours(rng))
    image, maps = Image.fromarray(_ground(rng, ground)), np.zeros((SIDE, SIDE, 3), np.float32)
    scenery = backdrop(rng, painted, image.size, ground, busy=1).image if rng.random() < 0.25 else None
    if scenery and rng.random() < 0.4:
        image = Image.blend(image, scenery, rng.uniform(0.08, 0.3))
    y, smallest = rng.uniform(-10, 30), SIDE
    while y < SIDE:
        size = round(math.exp(rng.uniform(math.log(9), math.log(rng.choice([24, 36, 70])))))
        if scenery and rng.random() < 0.3:
            band = 0, round(y), SIDE, round(y := y + rng.uniform(20, 110))
            image.paste(scenery.crop(band), band)
        elif rng.random() < 0.08:
            y = _line_art(rng, image, y, pen, painted) - rng.uniform(0, 8)
        elif rng.random() < 0.18:
            y = _things(rng, image, y, ground)
        else:
            y, smallest = (
                _block(rng, image, maps, y, size, ground, pen, random_font(rng, families)),
                min(smallest, size),
            )
        y += rng.uniform(2, 25)
    pixels = np.asarray(image)
    if rng.random() < 0.3:
        turn = cv2.getRotationMatrix2D((SIDE / 2, SIDE / 2), rng.gauss(0, 2), 1)
        pixels = cv2.warpAffine(pixels, turn, (SIDE, SIDE), flags=cv2.INTER_CUBIC, borderValue=ground)
        maps = cv2.warpAffine(maps, turn, (SIDE, SIDE))
    maps = cv2.resize(maps, (SIDE // STEP_ACROSS, SIDE // STEP_DOWN), interpolation=cv2.INTER_AREA)
    maps[..., 1:] /= maps[..., :1] + 1e-6
    pixels = degrade.photographed(pixels, rng) if rng.random() < 0.3 else pixels
    return Canvas(degrade.worn(pixels, rng, 0.7 * min(smallest, 30)), maps.transpose(2, 0, 1).astype(np.float16))


def _ground(rng: random.Random, ground: Colour) -> np.ndarray:
    pixels = np.full((SIDE, SIDE, 3), ground, np.uint8)
    if rng.random() < 0.3:
        for _ in range(rng.randint(3, 60)):
            patch = pixels[rng.randrange(SIDE - 20) :, rng.randrange(SIDE - 20) :][
                : rng.randint(10, 90), : rng.randint(10, 90)
            ]
            scribble(rng, patch, mixed(ground, tuple(random_colour(rng)), rng.uniform(0.03, 0.3)))
        pixels = cv2.GaussianBlur(pixels, (0, 0), rng.uniform(0.3, 2.5))
    return pixels


def _things(rng: random.Random, image: Image.Image, y: float, ground: Colour) -> float:
    """A band of icons, boxes, drawings or scenery. Gives where it ends."""
    draw, size, colour = ImageDraw.Draw(image), rng.randint(10, 60), against(rng, ground, 30)
    kind, step = rng.randrange(4), size * rng.uniform(1, 1.8)
    for x in np.arange(rng.uniform(0, 60), SIDE, step) if kind < 2 else ():
        if kind:
            draw.text((x, y), rng.choice(ICONS), colour, sized(icon_font(), size))
        else:
            draw.rounded_rectangle((x, y, x + size, y + size), size % 3 * size // 6, rng.choice([None, colour]), colour)
    if kind >= 2:
        band = np.array(image.crop((0, round(y), SIDE, round(y) + size)))
        for _ in range(rng.randint(5, 90)):
            patch = band[rng.randrange(size - 5) :, rng.randrange(SIDE - 10) :][:, : rng.randint(8, 80)]
            scribble(rng, patch, colour if kind == 2 else tuple(map(int, random_colour(rng))))
        image.paste(Image.fromarray(cv2.GaussianBlur(band, (3, 3), 0.6)), (0, round(y)))
    return y + size


def _line_art(rng: random.Random, image: Image.Image, y: float, pen: Colour, painted: Typefaces) -> float:
    """A band of hatching or of drawings in the writing's own ink, as on a worksheet. Gives where it ends."""
    draw, depth, x = ImageDraw.Draw(image), rng.randint(12, 70), rng.uniform(-20, 40)
    if rng.random() < 0.5:
        while x < SIDE:
            drawing = Image.fromarray(scaled(painted.icon(rng), depth))
            image.paste(pen, (round(x), round(y)), drawing)
            x += drawing.width + rng.uniform(-5, 40)
    else:
        for _ in range(rng.randint(4, 50)):
            x, level = rng.uniform(-20, SIDE), y + rng.uniform(0, depth)
            draw.line(_wavy(rng, x, x + rng.uniform(8, 120), level), pen, rng.choice([1, 1, 2]))
    return y + depth


def _wavy(rng: random.Random, start: float, stop: float, level: float) -> list[tuple[float, float]]:
    swing, length, phase = rng.uniform(0.5, 3), rng.uniform(1.5, 10), rng.uniform(0, 7)
    return [(x, level + swing * math.sin(x / length + phase)) for x in np.arange(start, stop, 2)]


def _block(
    rng: random.Random,
    image: Image.Image,
    maps: np.ndarray,
    y: float,
    size: int,
    ground: Colour,
    pen: Colour,
    file: Path,
) -> float:
    """Some lines in one style, as of a list or a paragraph. Gives where they end."""
    draw, font = ImageDraw.Draw(image), sized(file, size)
    chip = rng.choice([ground, mixed(ground, pen, 0.15), against(rng, ground, 30)]) if rng.random() < 0.2 else None
    pen = pen if rng.random() < 0.6 and not chip else against(rng, chip or ground, 40)
    dim = rng.choice([pen, mixed(chip or ground, pen, rng.uniform(0.3, 0.6)), against(rng, chip or ground, 30)])
    strike, found = rng.choice([None, dim, dim, against(rng, chip or ground, 40)]), rng.choice([0, 0, 0.4, 0.8])
    marker = rng.choice(TICKS) if rng.random() < 0.2 else ""
    tracking = size * rng.choice([0, 0, 0, 0, rng.uniform(-0.05, 0.1), rng.uniform(0, 0.35)])
    leading = size * (rng.uniform(1.6, 2.2) if chip else rng.choice([rng.uniform(0.98, 1.2), rng.uniform(1.1, 1.9)]))
    prose, ruled, bold = not chip and rng.random() < 0.35, rng.random() < 0.12, rng.random() < 0.15 and size > 16
    shade = rng.choice([(0, 0, 0), against(rng, pen)]) if rng.random() < 0.15 else None
    margin = rng.uniform(10, 80) if rng.random() < 0.12 else None  # of a frame that is drawn by hand
    for _ in range(rng.randint(1, 7)):
        y += leading
        x = margin + size * rng.uniform(0.4, 0.9) if margin else rng.uniform(-30, 50)
        if margin:
            draw.line([point[::-1] for point in _wavy(rng, y - leading, y + 4, margin)], pen, 1 + size % 3)
        while x < SIDE - 10 and y < SIDE + size:
            words = [word.lower() if prose and rng.random() < 0.8 else word for word in random_words(rng)]
            widths = [font.getlength(word) + tracking * (len(word) - 1) for word in words]
            space, is_found = max(font.getlength(" "), 0.25 * size) + 2 * tracking, rng.random() < found
            if chip:
                pad, end = (
                    size * rng.uniform(0.25, 0.7),
                    x + sum(widths) + space * (len(words) - 1) + 1.3 * size * bool(marker),
                )
                frame = (x - pad, y - 1.05 * size, end + pad, y + 0.42 * size)
                draw.rounded_rectangle(
                    frame,
                    max(0, int(min(size * (0.7 if size % 2 else 0.15), (end - x) / 2 + pad - 2, 0.73 * size - 2))),
                    chip,
                    pen if chip == ground else None,
                    1 + size // 25,
                )
            if marker and not prose:
                draw.text((x, y), marker, pen, sized(icon_font(), round(0.9 * size)), "ls")
                x += 1.3 * size
            for word, width in zip(words, widths, strict=True):
                _write(image, maps, word, font, x, y, tracking, dim if is_found else pen, shade, bold)
                if is_found and strike:
                    level = y - size * (0.24 + size % 4 * 0.04)
                    draw.line((x - 2, level, x + width + 2, level), strike, max(1, round(size / (8 + size % 3 * 6))))
                x += width + space
            x += 0 if prose else size * (1.4 * bool(chip) + rng.choice([rng.uniform(0.1, 1), rng.uniform(0.5, 5)]))
            if ruled and not prose:
                draw.rectangle((-5, y + 0.3 * size - leading, max(x - 0.4 * size, 0), y + 0.3 * size), None, pen)
    return y + 0.45 * size


def _write(
    image: Image.Image,
    maps: np.ndarray,
    word: str,
    font: object,
    x: float,
    y: float,
    tracking: float,
    pen: Colour,
    shade: Colour | None,
    bold: bool,
) -> None:
    size = font.size
    mask = Image.new("L", (round(font.getlength(word) + tracking * len(word)) + 2 * size, 2 * size))
    draw, place = ImageDraw.Draw(mask), size / 2
    for piece in word if tracking else [word]:
        draw.text((place, 1.4 * size), piece, 255, font, "ls", stroke_width=size / 30 * bold)
        place += font.getlength(piece) + tracking
    ink, left, top = np.asarray(mask), round(x - size / 2), round(y - 1.4 * size)
    if shade:
        outlined = size % 2 and size > 14
        reach, rim = (0, 3 + size // 30 * 2) if outlined else (1 + size // 20, 1)
        image.paste(shade, (left + reach, top + reach), Image.fromarray(cv2.dilate(ink, np.ones((rim, rim), np.uint8))))
    image.paste(pen, (left, top), mask)
    across, down, width, height = cv2.boundingRect((ink > 60).view(np.uint8))
    if height > 0.3 * size:
        rows = np.arange(round(y - 0.52 * size), round(y - 0.12 * size))
        rows = rows[(rows >= 0) & (rows < SIDE)]
        reaches = np.stack([np.ones(len(rows)), rows + 0.5 - top - down, top + down + height - rows - 0.5], axis=1)
        maps[rows, max(left + across, 0) : max(left + across + width, 0)] = reaches[:, None].clip(0.5)
