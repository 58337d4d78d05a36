"""What cameras and messengers do to a screenshot. Each function carries the truth along."""

import io
from dataclasses import replace
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from solve_shot.vision.lattice import Cell, Points
from tools.render.fonts import DEFAULT_FONT
from tools.render.painter.canvas import Canvas
from tools.render.painter.clutter import Room, card
from tools.render.painter.typefaces import Typefaces
from tools.render.rendered import Rendered

_DESK = (118, 104, 92)


def scale(rendered: Rendered, factor: float) -> Rendered:
    old = rendered.image
    image = old.resize((round(old.width * factor), round(old.height * factor)), Image.Resampling.LANCZOS)
    return _moved(rendered, image, np.diag([image.width / old.width, image.height / old.height, 1]))


def jpeg(rendered: Rendered, quality: int) -> Rendered:
    file = io.BytesIO()
    rendered.image.save(file, "JPEG", quality=quality)
    return replace(rendered, image=Image.open(file).convert("RGB"))


def blur(rendered: Rendered, radius: float) -> Rendered:
    return replace(rendered, image=rendered.image.filter(ImageFilter.GaussianBlur(radius)))


def rotate(rendered: Rendered, degrees: float) -> Rendered:
    """Turned clockwise. The truth's first corner is still the board's own top left."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return _warped(rendered, _outline(rendered) @ np.array([[cos, sin], [-sin, cos]]))


def tilt(rendered: Rendered, amount: float, seed: int = 0) -> Rendered:
    """Seen at a slant: each corner moves by up to this share of the image's shorter side."""
    shifts = np.random.default_rng(seed).uniform(-amount, amount, (4, 2)) * min(rendered.image.size)
    return _warped(rendered, _outline(rendered) + shifts)


def shadow(rendered: Rendered, depth: float, seed: int = 0) -> Rendered:
    """A soft edge across the image, beyond which this share of the light is lost."""
    rng, (width, height) = Random(seed), rendered.image.size
    turn = rng.uniform(0, 2 * np.pi)
    y, x = np.ogrid[:height, :width]
    beyond = (x - width * rng.uniform(0.3, 0.7)) * np.cos(turn) + (y - height * rng.uniform(0.3, 0.7)) * np.sin(turn)
    light = 1 - depth * (1 + np.tanh(beyond / (width * rng.uniform(0.02, 0.2)))) / 2
    shaded = np.asarray(rendered.image) * light[..., None].astype(np.float32)
    return replace(rendered, image=Image.fromarray(shaded.astype(np.uint8)))


def cut(rendered: Rendered, share: float) -> Rendered:
    """Cropped through the board's last row, of which this share is left."""
    assert rendered.lattice
    bottom = rendered.lattice.centres((rendered.lattice.height - 1.5 + share, 0))[1]
    return replace(rendered, image=rendered.image.crop((0, 0, rendered.image.width, round(bottom))))


def cover(rendered: Rendered, first: Cell, last: Cell, seed: int = 0) -> Rendered:
    """With a notification or a pop-up over these cells and those between them."""
    assert rendered.lattice
    image, lattice = rendered.image.copy(), rendered.lattice
    corners = lattice.centres([np.subtract(first, 0.45), np.add(last, 0.45)]).clip(4, np.subtract(image.size, 4))
    canvas = Canvas(image, Random(seed), Typefaces({(DEFAULT_FONT,): 1}), _DESK)
    card(canvas, Room(*corners.ravel()), lattice.pitch)
    return replace(rendered, image=image)


def beside(rendered: Rendered, other: Image.Image) -> Rendered:
    """With another screen to its right, as two puzzles on a page."""
    first = rendered.image
    image = Image.new("RGB", (first.width + other.width, max(first.height, other.height)), first.getpixel((0, 0)))
    image.paste(first)
    image.paste(other, (first.width, 0))
    return replace(rendered, image=image)


def _outline(rendered: Rendered) -> Points:
    return np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float64) * rendered.image.size


def _warped(rendered: Rendered, outline: Points) -> Rendered:
    outline = outline - outline.min(axis=0)
    matrix = cv2.getPerspectiveTransform(_outline(rendered).astype(np.float32), outline.astype(np.float32))
    size = outline.max(axis=0).round().astype(int).tolist()
    pixels = cv2.warpPerspective(np.asarray(rendered.image), matrix, size, borderValue=_DESK)
    return _moved(rendered, Image.fromarray(pixels), np.asarray(matrix, np.float64))


def _moved(rendered: Rendered, image: Image.Image, matrix: NDArray[np.float64]) -> Rendered:
    lattice, ring = rendered.lattice, rendered.ring
    return Rendered(image, rendered.puzzle, lattice and lattice.moved(matrix), ring and ring.moved(matrix))
