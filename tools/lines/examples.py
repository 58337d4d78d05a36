"""Crops of single lines as the line finder would cut them, each part of their look chosen at random."""

from functools import reduce
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from solve_shot.vision.writing.box import Box
from solve_shot.vision.writing.line_net import FRAME_WIDTH, MARGIN, SYMBOLS, ink_of
from tools.lines.texts import random_words, symbols_of
from tools.render import degrade
from tools.render.painter.clutter import Room, artwork, doodles
from tools.render.painter.colours import any_colour
from tools.render.painter.scenery import backdrop
from tools.render.painter.typefaces import Typefaces
from tools.render.painter.writing import Word, Writing

STORED_SCALE = 80  # a strip is kept in bytes


class Example(NamedTuple):
    strip: np.ndarray
    symbols: list[int]
    marks: np.ndarray  # for each frame: whether it is struck, whether it is small, and its symbol; -1 outside the words


def example(rng: Random, fonts: Typefaces) -> Example:
    height, text = rng.uniform(6.5, 11) if rng.random() < 0.3 else rng.uniform(11, 24), " ".join(random_words(rng))
    canvas = backdrop(rng, fonts, (round(height * (12 + 1.5 * len(text))), round(4 * height)), any_colour(rng), 0)
    writing = Writing(canvas, height, chip=0.2)
    if rng.random() < 0.93:
        box, words = _written(writing, text)
    else:
        box, words = Box(3 * height, 1.4 * height, height * rng.uniform(1, 5), 1.2 * height), []
        rng.choice([artwork, doodles])(canvas, Room(box.left, box.top, box.right, box.bottom), box.height)

    loose = rng.choices([0.06, 0.17, 0.35], [5.5, 3.7, 0.8])[0] * box.height
    top, bottom = box.top - rng.uniform(-0.6, 1) * loose, box.bottom + rng.uniform(-0.6, 1) * loose
    left, right = (edge + way * rng.gauss(loose / 2, 0.08 * height) for edge, way in ((box.left, -1), (box.right, 1)))
    margin = MARGIN * (bottom - top)
    left, width, top, depth = left - 2 * margin, right - left + 4 * margin, top - margin, bottom - top + 2 * margin
    if box.height < 0.4 * height or not 4 < width < 20 * depth:
        return example(rng, fonts)
    slant, rise = (rng.gauss(0, 0.07), rng.gauss(0, 0.1) / max(width / depth, 3)) if rng.random() < 0.35 else (0, 0)
    squeeze = rng.uniform(0.87, 1.25)
    matrix = np.array([[squeeze, slant, left - slant * depth / 2], [rise, 1, top - rise * width / 2]])
    size, flags = (round(width / squeeze), round(depth)), cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    crop = cv2.warpAffine(np.asarray(canvas.image), matrix, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    strip = ink_of(degrade.worn(degrade.photographed(crop, rng) if rng.random() < 0.25 else crop, rng, height))

    marks = np.full((strip.shape[1] // FRAME_WIDTH, 3), -1, np.int8)
    for word in words:
        edges = [max(0, round((edge - left) / width * len(marks))) for edge in word.edges]
        for character, start, stop in zip(word.text, edges, edges[1:], strict=False):
            is_small = character.islower() if character.isalpha() and writing.face.has_lower_case else -1
            marks[start:stop] = word.struck, is_small, SYMBOLS.index(symbols_of(character)[0])
    symbols = [SYMBOLS.index(symbol) for symbol in symbols_of(" ".join(word.text for word in words))]
    return Example((strip * STORED_SCALE).astype(np.int8), symbols, marks)


def _written(writing: Writing, text: str) -> tuple[Box, list[Word]]:
    """Perhaps among other writing. The box may take in its tick."""
    rng, height = writing.canvas.rng, writing.height
    x, y, writing.numbered = 2 * height, 2.5 * height, False
    if not writing.chip and rng.random() < 0.3:  # the lines above and below
        for way in (-1, 1):
            writing.entry((x - rng.uniform(0, 3) * height, y + way * rng.uniform(1.45, 1.85) * height), text[::-1])
    if not writing.chip and rng.random() < 0.3:  # the words before and after
        writing.entry((x - writing.width_of(text[0] + " "), y), text[0])
        writing.entry((x + writing.width_of(text + " "), y), text[-1])
    words = writing.entry((x, y), text, found=rng.random() < 0.33)
    box, ticked = reduce(Box.union, (word.box for word in words)), writing.indent * height * (rng.random() < 0.5)
    return box._replace(left=box.left - ticked, width=box.width + ticked), words
