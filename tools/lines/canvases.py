"""Squares crowded with words and with things that are none, from which the word finder learns."""

from functools import partial
from random import Random

import cv2
import numpy as np

from solve_shot.vision.picture import Pixels
from solve_shot.vision.writing.word_finder import STEP_ACROSS, STEP_DOWN
from tools.lines.texts import random_words
from tools.render import degrade
from tools.render.painter.canvas import Canvas
from tools.render.painter.clutter import Room, artwork, buttons, doodles
from tools.render.painter.colours import any_colour
from tools.render.painter.scenery import backdrop
from tools.render.painter.typefaces import Typefaces
from tools.render.painter.writing import Writing

SIDE = 224


def crowded(rng: Random, fonts: Typefaces) -> tuple[Pixels, np.ndarray]:
    """With how much of each output is a word's middle, and how far its ink reaches above and below."""
    canvas, maps = backdrop(rng, fonts, (SIDE, SIDE), any_colour(rng), 0), np.zeros((SIDE, SIDE, 3), np.float32)
    y, smallest, scenic = rng.uniform(-10, 30), 21, canvas.chance(0.25)
    while y < SIDE:
        band = Room(0, round(y), SIDE, round(y + rng.uniform(14, 80)))
        if scenic and canvas.chance(0.3):
            canvas.image.paste(backdrop(rng, fonts, (SIDE, SIDE), canvas.ground, 1).image.crop(band), band)
        elif canvas.chance(0.25):
            icons = partial(buttons, labels=[""] * rng.randint(3, 12))  # a row of them might pass for a word
            rng.choice([artwork, doodles, doodles, icons, icons])(canvas, band, rng.uniform(10, 50))
        else:
            height = 6.4 * rng.choice([2.7, 4, 7.8]) ** rng.random()
            band, smallest = band._replace(bottom=_block(canvas, maps, y, height)), min(smallest, height)
        y = band.bottom + rng.uniform(2, 25)
    pixels = np.asarray(canvas.image)
    if canvas.chance(0.3):
        turn = cv2.getRotationMatrix2D((SIDE / 2, SIDE / 2), rng.gauss(0, 2), 1)
        pixels = cv2.warpAffine(pixels, turn, (SIDE, SIDE), flags=cv2.INTER_CUBIC, borderValue=canvas.ground)
        maps = cv2.warpAffine(maps, turn, (SIDE, SIDE))
    maps = cv2.resize(maps, (SIDE // STEP_ACROSS, SIDE // STEP_DOWN), interpolation=cv2.INTER_AREA)
    maps[..., 1:] /= maps[..., :1] + 1e-6
    pixels = degrade.photographed(pixels, rng) if canvas.chance(0.3) else pixels
    return degrade.worn(pixels, rng, smallest), maps.transpose(2, 0, 1).astype(np.float16)


def _block(canvas: Canvas, maps: np.ndarray, y: float, height: float) -> float:
    """Some lines in one style, as of a list or a paragraph. Gives where they end."""
    rng, prose, ruled = canvas.rng, canvas.chance(0.3), canvas.chance(0.12)
    writing = Writing(canvas, height, listed=not prose, chip=0 if prose else 0.28)
    writing.numbered = False  # its numbers would be words that the maps lack
    leading, found = height * rng.uniform(*(2.3, 3.1) if writing.chip else (1.4, 2.6)), rng.choice([0, 0, 0.4, 0.8])
    for _ in range(rng.randint(1, 7)):
        x, y = rng.uniform(-30, 50), y + leading
        while x < SIDE - 10 and y < SIDE + height:
            text = " ".join(word.lower() if prose and canvas.chance(0.8) else word for word in random_words(rng))
            rows = np.arange(max(round(y - 0.73 * height), 0), min(round(y - 0.17 * height), SIDE))
            for box in (word.box for word in writing.entry((x, y), text, found=canvas.chance(found))):
                reaches = np.stack([np.ones(len(rows)), rows + 0.5 - box.top, box.bottom - rows - 0.5], axis=1)
                if box.height > 0.4 * height:
                    maps[rows, max(box.left, 0) : max(box.right, 0)] = reaches[:, None].clip(0.5)
            gap = 0 if prose else rng.choice([rng.uniform(0, 1.4), rng.uniform(0.7, 7)])
            x += writing.width_of(text + " ") + gap * height
            if ruled and not prose:
                corner = x - 0.4 * height, y + 0.4 * height
                canvas.line([(0, corner[1]), corner, (corner[0], corner[1] - leading)], 1, writing.ink)
    return y + 0.65 * height
