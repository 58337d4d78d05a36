"""Artwork on and behind a board, which means nothing for its reading."""

import cv2
import numpy as np

from tools.render.painter.canvas import Canvas, Point, scaled
from tools.render.painter.colours import BLACK, WHITE, any_colour, ink_on, near, vivid
from tools.render.painter.easel import Easel, Mark
from tools.render.style import mix


def figure(canvas: Canvas, centre: Point, height: float) -> None:
    """A cartoon: a shaded body, with lines drawn on it."""
    rng, colour = canvas.rng, any_colour(canvas.rng)
    lines = scaled(canvas.fonts.icon(rng), height, rng.uniform(0.7, 1.2))
    outlines = cv2.findContours((lines > 60).view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    canvas.stamp(cv2.drawContours(lines.copy(), outlines, -1, 255, cv2.FILLED), centre, colour)
    canvas.stamp(lines, centre, near(rng, colour, 30, 110))
    for _ in range(rng.randint(2, 8)):
        place = centre[0] + rng.gauss(0, height / 6), centre[1] + rng.gauss(0, height / 6)
        tint = mix(colour, rng.choice([BLACK, WHITE, vivid(rng)]), rng.uniform(0.2, 0.7))
        canvas.icon(place, height * rng.uniform(0.1, 0.35), tint)


def mascots(easel: Easel) -> None:
    """They show through the board's holes and stand out round it."""
    rng = easel.rng
    for _ in range(rng.randint(1, 3)):
        place = rng.uniform(-1.5, easel.height + 0.5), rng.uniform(-1.5, easel.width + 0.5)
        figure(easel.canvas, easel.at(place), easel.pitch * rng.uniform(1.6, 5))


def prizes(easel: Easel) -> None:
    """Cartoons in place of some obstacles."""
    for cell, truth in easel.truth.items():
        if truth.kind == "block" and easel.chance(0.6):
            figure(easel.canvas, easel.at(cell), easel.pitch * easel.rng.uniform(0.7, 0.95))


def emblems(easel: Easel) -> None:
    """Gems, or badges with a picture, on some tiles, in a corner that is free."""
    rng, canvas = easel.rng, easel.canvas
    right, down = (rng.choice([-1, 1]) * rng.uniform(0.3, 0.42) for _ in "xy")
    size, share, solid = rng.uniform(0.24, 0.42) * easel.pitch, rng.uniform(0.1, 0.4), rng.choice([0, 1])
    taken = [mark[1:3] for truth in easel.truth.values() for mark in (truth.number, truth.bonus) if mark]
    for cell, truth in easel.truth.items():
        place = easel.at(cell, right, down)
        is_free = all(np.hypot(place[0] - x, place[1] - y) > 0.35 * easel.pitch for x, y in taken)
        if truth.letter and not truth.bonus and easel.chance(share) and is_free:
            fill, icon = vivid(rng), canvas.fonts.icon(rng)
            canvas.disc(place, size, fill, opacity=solid)
            canvas.disc(place, size, near(rng, fill, 10, 90), size / 12, solid)
            mask = scaled(icon, 0.65 * size * len(icon) / max(icon.shape))
            canvas.stamp(mask, place, ink_on(rng, fill) if solid else fill)
            truth.emblem = Mark("", *place, size * rng.uniform(0.26, 0.55))
