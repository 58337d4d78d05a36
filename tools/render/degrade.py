"""What cameras, messengers and people do to a picture, for training, fitting and the benchmarks.

Each edit takes a `Rendered`, whose truth it carries along, or a plain image or array, and gives back the same kind.
Those that take an `rng` choose their own strength.
"""

import io
from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from random import Random
from typing import Any, NamedTuple, TypeVar

import cv2
import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from solve_shot.vision.lattice import Cell, Matrix, Points
from solve_shot.vision.picture import Pixels
from tools.render.fonts import DEFAULT_FONT
from tools.render.no_game import no_game
from tools.render.painter import colours
from tools.render.painter.canvas import Canvas
from tools.render.painter.clutter import Room, card, pen_mark
from tools.render.painter.scenery import noise
from tools.render.painter.typefaces import Typefaces
from tools.render.rendered import Rendered
from tools.render.style import Colour, Style

Subject = TypeVar("Subject", Rendered, Image.Image, Pixels)
_DESK = (118, 104, 92)
_PLAIN_TYPE = Typefaces({(DEFAULT_FONT,): 1})
_GRAIN = np.random.default_rng(0).normal(128, 16, (1400, 1400, 1)).repeat(3, axis=2).astype(np.uint8)


class Moved(NamedTuple):
    rgb: Pixels
    matrix: Matrix  # from the old pixels to these


def _edit(change: Callable[..., Pixels | Moved]) -> Callable[..., Any]:
    """Lets a function of pixels work on any subject."""

    @wraps(change)
    def edit(subject: Subject, *arguments: Any, **options: Any) -> Subject:
        changed = change(np.asarray(subject.image if isinstance(subject, Rendered) else subject), *arguments, **options)
        rgb, matrix = changed if isinstance(changed, Moved) else (changed, np.eye(3))
        if isinstance(subject, Rendered):
            lattice, ring = (truth and truth.moved(matrix) for truth in (subject.lattice, subject.ring))
            return Rendered(Image.fromarray(rgb), subject.puzzle, lattice, ring)
        return rgb if isinstance(subject, np.ndarray) else Image.fromarray(rgb)

    return edit


def size_of(subject: Subject) -> tuple[int, int]:
    image = subject.image if isinstance(subject, Rendered) else subject
    return image.shape[1::-1] if isinstance(image, np.ndarray) else image.size


def _shift(x: float, y: float) -> Matrix:
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]], float)


# Scalers and messengers


@_edit
def scale(rgb: Pixels, factor: float, how: Image.Resampling = Image.Resampling.LANCZOS) -> Moved:
    image = Image.fromarray(rgb).resize([max(1, round(side * factor)) for side in size_of(rgb)], how)
    zoom = np.diag([*np.divide(image.size, size_of(rgb)), 1])
    return Moved(np.asarray(image), _shift(-0.5, -0.5) @ zoom @ _shift(0.5, 0.5))


@_edit
def jpeg(rgb: Pixels, quality: int, offset: int = 0) -> Pixels:
    """Its blocks begin `offset` pixels before the corner, as in a crop of a larger picture."""
    file = io.BytesIO()
    padded = cv2.copyMakeBorder(rgb, offset, 0, offset, 0, cv2.BORDER_REPLICATE)
    Image.fromarray(padded).save(file, "JPEG", quality=quality)
    return np.asarray(Image.open(file))[offset:, offset:]


@_edit
def blur(rgb: Pixels, radius: float) -> Pixels:
    return cv2.GaussianBlur(rgb, (0, 0), radius)


def forwarded(subject: Subject, rng: Random) -> Subject:
    """Shrunk and compressed by one messenger after another."""
    for longest in sorted((rng.uniform(900, 1700) for _ in range(rng.randint(2, 4))), reverse=True):
        factor = min(longest / max(size_of(subject)), 1)
        subject = jpeg(scale(subject, factor, Image.Resampling.BICUBIC), rng.randint(40, 85))
    return subject


@_edit
def _shaken(rgb: Pixels, rng: Random, height: float) -> Pixels:
    path, turn, reach = np.zeros((9, 9), np.float32), rng.uniform(0, np.pi), min(4, height * rng.uniform(0.04, 0.12))
    for step in np.linspace(-reach, reach, 9):
        path[4 + round(step * np.sin(turn)), 4 + round(step * np.cos(turn))] += 1 / 9
    return cv2.filter2D(rgb, -1, path)


@_edit
def _sharpened(rgb: Pixels, rng: Random, _: float) -> Pixels:
    amount = rng.uniform(0.4, 1.8)
    return cv2.addWeighted(rgb, 1 + amount, blur(rgb, rng.uniform(0.7, 2)), -amount, 0)


@_edit
def _jagged(rgb: Pixels, rng: Random, height: float) -> Pixels:
    factor = min(1, max(rng.uniform(0.5, 0.9), 9 / height))
    return cv2.resize(cv2.resize(rgb, None, fx=factor, fy=factor), size_of(rgb), interpolation=cv2.INTER_NEAREST_EXACT)


# Colours


@_edit
def tinted(rgb: Pixels, rng: Random) -> Pixels:
    """By a night mode, which is warm, or by a wrong white balance."""
    loss = rng.uniform(0.12, 0.55)
    warm, cool = (1, 1 - loss * rng.uniform(0.3, 0.6), 1 - loss), (1 - 0.7 * loss, 1 - loss * rng.uniform(0, 0.4), 1)
    return cv2.transform(rgb, np.diag(rng.choice([warm, warm, cool])) * rng.uniform(0.8, 1))


@_edit
def greyed(rgb: Pixels, _: Random | None = None) -> Pixels:
    return cv2.cvtColor(cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)


@_edit
def washed_out(rgb: Pixels, rng: Random) -> Pixels:
    """With little colour and contrast, as on a dimmed screen or when HDR is shown as if it were not."""
    colour, contrast = rng.uniform(0.35, 0.9), rng.uniform(0.4, 0.8)
    black = rng.choice([0, rng.uniform(0, 255), 255]) * (1 - contrast)
    levels = black + contrast * 255 * np.linspace(0, 1, 256) ** rng.uniform(0.6, 1.1)
    return cv2.LUT(cv2.addWeighted(rgb, colour, greyed(rgb), 1 - colour, 0), levels.astype(np.uint8))


# Cameras


@_edit
def rotate(rgb: Pixels, degrees: float, ground: Colour = _DESK) -> Moved:
    """Turned clockwise. The truth's first corner is still the board's own top left."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return _warped(rgb, _outline(rgb) @ np.array([[cos, sin], [-sin, cos]]), ground)


@_edit
def tilt(rgb: Pixels, amount: float, seed: int = 0, ground: Colour = _DESK) -> Moved:
    """Seen at a slant: each corner moves by up to this share of the image's shorter side."""
    shifts = np.random.default_rng(seed).uniform(-amount, amount, (4, 2)) * min(size_of(rgb))
    return _warped(rgb, _outline(rgb) + shifts, ground)


def _outline(rgb: Pixels) -> Points:
    return np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float64) * size_of(rgb)


def _warped(rgb: Pixels, outline: Points, ground: Colour) -> Moved:
    outline = outline - outline.min(axis=0)
    matrix = cv2.getPerspectiveTransform(_outline(rgb).astype(np.float32), outline.astype(np.float32))
    size = outline.max(axis=0).round().astype(int).tolist()
    return Moved(cv2.warpPerspective(rgb, matrix, size, borderValue=ground), np.asarray(matrix, np.float64))


def _lit(rgb: Pixels, light: ArrayLike) -> Pixels:
    """`light` is a picture of any size, from 0 to 1, with one channel or three."""
    levels = (np.clip(light, 0, 1) * np.full(3, 255, np.float32)).astype(np.uint8)
    return cv2.multiply(rgb, cv2.resize(levels, size_of(rgb)), scale=1 / 255)


@_edit
def shadow(rgb: Pixels, depth: float, seed: int = 0) -> Pixels:
    """A soft edge across the image, beyond which this share of the light is lost."""
    rng = Random(seed)
    turn, down, across = rng.uniform(0, 2 * np.pi), *np.ogrid[0:1:64j, 0:1:64j]
    tall = len(rgb) / rgb.shape[1]
    beyond = (across - rng.uniform(0.3, 0.7)) * np.cos(turn) + (down - rng.uniform(0.3, 0.7)) * tall * np.sin(turn)
    return _lit(rgb, 1 - depth * (1 + np.tanh(beyond / rng.uniform(0.02, 0.2)))[..., None] / 2)


@_edit
def photographed(rgb: Pixels, rng: Random) -> Pixels:
    """Uneven, tinted light, perhaps a shadow's edge, haze and grain."""
    light = 1 - rng.uniform(0, 0.1) * (2 + noise(rng, 3, 3, (32, 32)))
    if rng.random() < 0.45:
        light *= 1 - rng.uniform(0.15, 0.55) * (noise(rng, 3, 3, (32, 32)) * rng.uniform(1, 8)).clip(0, 1)
    lit = _lit(rgb, light[..., None] * [rng.uniform(0.82, 1) for _ in "rgb"] * rng.uniform(0.67, 1))
    grain = cv2.resize(_GRAIN[rng.randrange(99) :, rng.randrange(99) :][: len(rgb), : rgb.shape[1]], size_of(rgb))
    graininess, haze = rng.uniform(0, 0.4), rng.uniform(0, 40)
    return cv2.addWeighted(lit, 1 - haze / 255, grain, graininess, haze - 128 * graininess)


@_edit
def moire(rgb: Pixels, rng: Random, height: float = 24) -> Pixels:
    """Curved bands, in which a screen's three colours beat against a camera's. `height` is that of the writing."""
    down, across = (np.arange(side, dtype=np.float32) for side in rgb.shape[:2])
    for period in rng.sample([rng.uniform(2.5, 7), height * rng.uniform(0.3, 3)], rng.randint(1, 2)):
        turn, apart = rng.uniform(0, np.pi), rng.choice([0, rng.uniform(0.5, 2.1), 2.1])
        bend = noise(rng, 3, 3, size_of(rgb)) * rng.uniform(0, 0.06) * max(rgb.shape)
        phase = (down[:, None] * float(np.sin(turn)) + across * float(np.cos(turn)) + bend) * (2 * np.pi / period)
        waves = cv2.merge([np.sin(phase + channel * apart) for channel in range(3)])
        rgb = _lit(rgb, 1 - rng.uniform(0.02, 0.11) * (1 + waves))
    return rgb


def on_monitor(subject: Subject, rng: Random) -> Subject:
    """A photo of a screen, with its bezel."""
    width, height = size_of(subject)
    rim = round(width * rng.uniform(0.02, 0.08))
    subject = _pasted(subject, Image.new("RGB", (width + 2 * rim, height + 2 * rim), colours.dark(rng)), rim, rim)
    subject = tilt(subject, rng.uniform(0.03, 0.1), rng.getrandbits(32), colours.middling(rng))
    subject = moire(blur(subject, rng.uniform(0.4, 1.3) * width / 1000), rng, width / 40)
    return jpeg(photographed(subject, rng), rng.randint(60, 92))


def worn(subject: Subject, rng: Random, height: float, *, least: float = 0) -> Subject:
    """A little of everything, each now and then, for training.

    `height` is that of the writing, in pixels. With a `least`, the picture may shrink until the writing is that high.
    """
    if rng.random() < 0.2:
        subject = rng.choice([tinted, greyed, washed_out])(subject, rng)
    if rng.random() < 0.25:
        subject = blur(subject, rng.uniform(0.3, rng.choice([0.4 + 0.04 * height, 0.1 + 0.12 * height])))
    if least and height > least and rng.random() < 0.3:
        subject = scale(subject, factor := max(rng.uniform(0.35, 0.9), least / height), Image.Resampling.BILINEAR)
        height *= factor
    if rng.random() < 0.2:
        subject = rng.choice([_shaken, _sharpened, _sharpened, _jagged, moire, moire])(subject, rng, height)
    for _ in range(rng.choices([0, 1, 2], [0.62, 0.3, 0.08])[0]):
        subject = jpeg(subject, rng.randint(20 if height > 8 else 35, 90), rng.randrange(8))
    return subject


# What people do


@_edit
def _pasted(rgb: Pixels, page: Image.Image, left: int, top: int) -> Moved:
    page.paste(Image.fromarray(rgb), (left, top))
    return Moved(np.asarray(page), _shift(left, top))


def in_chat(subject: Subject, rng: Random) -> Subject:
    """As one message among others."""
    width, height = size_of(subject)
    size = rng.choice([(828, 1792), (1080, 2340), (1170, 2532)])
    page = no_game("chat", Style(size, seed=rng.getrandbits(32)))
    factor = min(rng.uniform(0.55, 0.8) * size[0] / width, rng.uniform(0.55, 0.7) * size[1] / height)
    width, height, gap = round(width * factor), round(height * factor), size[0] // 30
    top = round((size[1] - height) * rng.uniform(0.3, 0.55))
    page.paste(page.getpixel((0, top)), (0, top - gap, size[0], top + height + gap))
    return _pasted(scale(subject, factor), page, rng.choice([gap, size[0] - gap - width]), top)


def in_split_screen(subject: Subject, rng: Random) -> Subject:
    """Beside another app, or over or under it."""
    width, height = size_of(subject)
    beside, first, bar = rng.random() < 0.65, rng.random() < 0.5, round(width * rng.uniform(0.005, 0.03))
    size = (round(width * rng.uniform(0.7, 1.6)), height) if beside else (width, round(height * rng.uniform(0.4, 0.8)))
    kind = rng.choice(["prose", "chat", "icons", "picture", "spreadsheet", "month"])
    other = no_game(kind, Style(size, seed=rng.getrandbits(32)))
    way = np.array([beside, not beside])
    page = Image.new("RGB", tuple((width, height) + way * np.add(size, bar)), colours.dark(rng))
    page.paste(other, tuple(first * way * (width + bar, height + bar)))
    return _pasted(subject, page, *(not first) * way * np.add(size, bar))


def atop_page(subject: Subject, rng: Random) -> Subject:
    """At the head of a long, scrolled capture of prose."""
    width, height = size_of(subject)
    prose = no_game("prose", Style((width, round(width * rng.uniform(1.8, 5))), seed=rng.getrandbits(32)))
    page = Image.new("RGB", (width, height + prose.height))
    page.paste(prose, (0, height))
    return _pasted(subject, page, 0, 0)


def scribbled(subject: Subject, rng: Random) -> Subject:
    """With a ring, an arrow or a scrawl over the board, or over the middle if none is known."""
    width, height = size_of(subject)
    room, unit = Room(0.1 * width, 0.3 * height, 0.9 * width, 0.7 * height), min(height, width) / 9
    if isinstance(subject, Rendered) and (subject.lattice or subject.ring):
        points = subject.lattice.outline if subject.lattice else subject.ring.centres
        room = Room(*points.min(axis=0), *points.max(axis=0))
        unit = min(unit, subject.lattice.pitch * 1.3) if subject.lattice else unit
    return _painted_over(subject, rng, pen_mark, room, unit)


def cover(rendered: Rendered, first: Cell, last: Cell, seed: int = 0) -> Rendered:
    """With a notification or a pop-up over these cells and those between them."""
    assert rendered.lattice
    corners = rendered.lattice.centres([np.subtract(first, 0.45), np.add(last, 0.45)])
    room = Room(*corners.clip(4, np.subtract(rendered.image.size, 4)).ravel())
    return _painted_over(rendered, Random(seed), card, room, rendered.lattice.pitch)


@_edit
def _painted_over(rgb: Pixels, rng: Random, paint: Callable[..., None], room: Room, unit: float) -> Pixels:
    paint(canvas := Canvas(Image.fromarray(rgb), rng, _PLAIN_TYPE, _DESK), room, unit)
    return np.asarray(canvas.image)


def cut(rendered: Rendered, share: float, side: str = "bottom") -> Rendered:
    """Cropped through the board's outer row or column, of which this share is left."""
    assert rendered.lattice
    lattice, frame = rendered.lattice, [0, 0, *rendered.image.size]
    edge = ("left", "top", "right", "bottom").index(side)
    place = (0.5 - share,) * 2 if edge < 2 else (lattice.height - 1.5 + share, lattice.width - 1.5 + share)
    frame[edge] = round(np.clip(lattice.centres(place)[edge % 2], 0, frame[2 + edge % 2]))
    return replace(rendered, image=rendered.image.crop(frame), lattice=lattice.moved(_shift(-frame[0], -frame[1])))
