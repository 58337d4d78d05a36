"""What lies behind a board: a plain colour, a gradient, a texture, a pattern of doodles or a landscape."""

from functools import lru_cache
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageStat

from tools.render.painter.canvas import Canvas
from tools.render.painter.colours import any_colour, near
from tools.render.painter.typefaces import Typefaces
from tools.render.style import Colour

SIDE = 384
PICTURES = 300  # each is cut, turned and recoloured anew whenever it is used


def backdrop(rng: Random, fonts: Typefaces, size: tuple[int, int], colour: Colour, busy: float | None) -> Canvas:
    """`busy` is the chance of a picture. Otherwise it is mostly the colour, and with None it is nothing else."""
    if busy and rng.random() < busy:
        image = _picture(rng, fonts, size)
        red, green, blue = map(round, ImageStat.Stat(image.resize((8, 8), Image.Resampling.NEAREST)).mean)
        return Canvas(image, rng, fonts, (red, green, blue))
    image = Image.new("RGB", size, colour)
    if busy is not None and rng.random() < 0.2:
        ends = np.array([[colour], [near(rng, colour)]], np.uint8)
        image = Image.fromarray(cv2.resize(ends, size))
    elif busy is not None and rng.random() < 0.15:
        image = Image.blend(image, _picture(rng, fonts, size), rng.uniform(0.08, 0.3))
    return Canvas(image, rng, fonts, colour)


def texture(rng: Random, size: tuple[int, int]) -> NDArray[np.uint8]:
    """A mask of wood grain or of blotches."""
    grain = noise(rng, *rng.choice([(2, 24), (24, 2), (8, 8)]), size)
    return np.asarray((grain * 60 + 80).clip(0, 255), np.uint8)


def _picture(rng: Random, fonts: Typefaces, size: tuple[int, int]) -> Image.Image:
    whole = np.rot90(_painted(rng.randrange(PICTURES), fonts), rng.choice([0, 0, 0, 1, 2]))
    width, height = (max(8, round(side * SIDE / max(size) * rng.uniform(0.5, 1))) for side in size)
    left, top = rng.randint(0, SIDE - width), rng.randint(0, SIDE - height)
    part = whole[top : top + height, left : left + width][..., rng.sample(range(3), 3)]
    return Image.fromarray(cv2.resize(np.ascontiguousarray(part), size))


def noise(rng: Random, across: int, down: int, size: tuple[int, int] = (SIDE, SIDE)) -> NDArray[np.float32]:
    """Smooth, with about so many waves each way."""
    values = np.random.default_rng(rng.getrandbits(32)).standard_normal((down, across), np.float32)
    return np.asarray(cv2.resize(values, size, interpolation=cv2.INTER_CUBIC), np.float32)


@lru_cache(maxsize=PICTURES)
def _painted(seed: int, fonts: Typefaces) -> NDArray[np.uint8]:
    rng = Random(seed)
    ground = any_colour(rng)
    canvas = Canvas(Image.new("RGB", (SIDE, SIDE), ground), rng, fonts, ground)
    rng.choice([_landscape, _landscape, _landscape, _doodles, _heap, _heap])(canvas)
    pixels = np.asarray(canvas.image)
    return np.asarray(cv2.GaussianBlur(pixels, (0, 0), rng.uniform(1, 4))) if rng.random() < 0.25 else pixels


def _landscape(canvas: Canvas) -> None:
    """Layers with ragged or misty edges, each with its own grain."""
    rng, middle = canvas.rng, (SIDE / 2, SIDE / 2)
    slope = np.linspace(-1, 1, SIDE, dtype=np.float32)[:, None]
    for _ in range(rng.randint(3, 7)):
        tall, rough = rng.choice([0.25, 1, 1, 4]), rng.uniform(0.4, 1)
        waves = (rough**k * noise(rng, 3 << k, max(2, int((3 << k) * tall))) for k in range(6))
        field = sum(waves) + slope * rng.uniform(0, 5) + rng.uniform(-1.5, 1)
        mask = (field * rng.choice([40, 100, 1000])).clip(0, 255).astype(np.uint8)
        canvas.stamp(mask, middle, any_colour(rng), rng.uniform(0.4, 1))


def _doodles(canvas: Canvas) -> None:
    rng = canvas.rng
    colour, step, loose = near(rng, canvas.ground, 12, 80), rng.randint(14, 60), rng.choice([0, 0.4])
    for x in range(0, SIDE + step, step):
        for y in range(0, SIDE + step, step):
            place = x + rng.gauss(0, loose * step), y + rng.gauss(0, loose * step)
            if canvas.chance(0.6):
                canvas.icon(place, step * 0.6, colour)
            else:
                canvas.line([(place[0] + rng.gauss(0, step), place[1] + rng.gauss(0, step)) for _ in "abc"], 2, colour)


def _heap(canvas: Canvas) -> None:
    """Shapes of all sizes on top of one another, as in a cartoon."""
    rng = canvas.rng
    palette = [any_colour(rng) for _ in range(4)]
    for count in range(rng.randint(30, 200)):
        place, size = (rng.uniform(0, SIDE), rng.uniform(0, SIDE)), rng.uniform(40, 300) / (1 + count) ** 0.4
        colour = near(rng, rng.choice(palette))
        if canvas.chance(0.6):
            canvas.icon(place, size, colour, rng.uniform(0.5, 1))
        else:
            end = place[0] + rng.gauss(0, size), place[1] + rng.gauss(0, 2 * size)
            canvas.line([place, end], size * rng.uniform(0.03, 0.4), colour)
