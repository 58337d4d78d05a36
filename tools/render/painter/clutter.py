"""What lies beside a board or over it: print, keys, buttons, labels, another board, banners and pop-ups."""

import string
from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

import numpy as np

from tools.render.painter import colours
from tools.render.painter.canvas import Canvas, Point
from tools.render.painter.colours import BLACK, any_colour, ink_on, near
from tools.render.painter.easel import Easel, Lettering, TileLook, Truth
from tools.render.painter.words import LETTERS, scrap
from tools.render.style import mix


class Room(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def middle(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def size(self) -> Point:
        return self.right - self.left, self.bottom - self.top


def print_lines(canvas: Canvas, room: Room, unit: float) -> None:
    """Prose, clues or a list of words. `unit` is the size of a cell."""
    rng, (width, _) = canvas.rng, room.size
    face, ink = canvas.fonts.choose(rng), ink_on(rng, canvas.ground)
    height, words = unit * rng.triangular(0.16, 0.7, 0.3), rng.choice([1, 1, 3, 6])
    leading, column = height * rng.uniform(1.5, 2.6), height * (words * 5 + rng.uniform(2, 5))
    for line in range(int(room.size[1] / leading + 0.4)):
        for place in range(max(1, round(width / column))):
            start = room.left + place * column, room.top + height * 0.6 + line * leading
            canvas.text(start, scrap(rng, words), face, height, ink, 1, room=column - height)


def heading(canvas: Canvas, room: Room, unit: float) -> None:
    """A bar across the screen, with a title or the current clue."""
    rng, ground = canvas.rng, canvas.ground
    if canvas.chance(0.8):
        ground = any_colour(rng) if canvas.chance(0.6) else near(rng, ground)
        canvas.box((canvas.image.width / 2, room.middle[1]), (canvas.image.width, room.size[1]), ground)
    ink, height = ink_on(rng, ground), min(unit * rng.uniform(0.25, 0.8), room.size[1] * 0.6)
    canvas.text(room.middle, scrap(rng, rng.choice([1, 3])), canvas.fonts.choose(rng), height, ink)
    for x in (room.left + unit / 2, room.right - unit / 2)[: rng.randrange(3)]:
        canvas.icon((x, room.middle[1]), height * 1.2, ink)


def buttons(canvas: Canvas, room: Room, unit: float, labels: Sequence[str] = ()) -> None:
    """A row of them, or in a tall room a column. Wide ones look much like cards, and yet hide nothing."""
    rng, face, is_column = canvas.rng, canvas.fonts.choose(canvas.rng), room.size[1] > room.size[0]
    labels = labels or rng.choice([[scrap(rng, 1) for _ in range(rng.randint(1, 4))]] * 2 + [[""] * rng.randint(1, 6)])
    step = room.size[is_column] / len(labels) * rng.choice([1, 1, 1, rng.uniform(0.5, 1)])
    across, down = (room.size[0], step) if is_column else (step, room.size[1])
    height = min(unit * rng.uniform(0.5, 1.6), 0.95 * down, across)
    size = across * rng.uniform(0.6, 0.97 if len(labels) > 1 else 0.8) if labels[0] else height, height
    fills = [rng.choice([colours.pale, colours.dark, colours.vivid, lambda _: canvas.ground])(rng) for _ in "abc"]
    fills = [(fill, ink_on(rng, fill), near(rng, fill, 30, 120)) for fill in fills[: rng.choice([1, 1, 3])]]
    radius, shaded, rimmed = height * rng.choice([0, 0.1, 0.25, 0.5]), canvas.chance(0.3), canvas.chance(0.3)
    for place, (label, (fill, ink, rim)) in enumerate(zip(labels, cycle(fills))):
        x, y = room.left + across / 2 + place * step * (not is_column), room.top + height / 2 + place * step * is_column
        canvas.box((x, y + height / 12), size, BLACK, radius, opacity=0.3 * shaded)
        canvas.box((x, y), size, fill, radius)
        if rimmed or colours.apart(fill, canvas.ground) < 15:
            canvas.box((x, y), size, rim, radius, max(0.8, height / 30))
        if label:
            canvas.text((x, y), label, face, height * 0.33, ink, room=0.85 * size[0])
        else:
            canvas.icon((x, y), height * 0.55, ink)


def keys(canvas: Canvas, room: Room, unit: float) -> None:
    """A keyboard, a rack or answer slots: like cells, but of another size."""
    rng = canvas.rng
    step = unit * rng.choice([rng.uniform(0.3, 0.8), rng.uniform(1.2, 2.2)])
    steps, lettered = (step, step * rng.choice([1, rng.uniform(1.2, 1.5)])), rng.choice([0, 0.2, 1, 1])
    rows, columns = (max(1, round(side / step)) for side, step in zip(room.size[::-1], steps[::-1], strict=True))
    easel = Easel(canvas, (room.left + step / 2, room.top + steps[1] / 2), steps, rows, columns)
    fill, cells = any_colour(rng, canvas.ground, gap=12), [cell for cell in easel.cells if canvas.chance(0.92)][:60]
    TileLook.any(easel).lay(cells, fill)
    lettering, ink = Lettering(easel, rng.uniform(0.35, 0.55)), ink_on(rng, fill)
    for cell in cells:
        if canvas.chance(lettered):
            lettering.write(cell, rng.choice(LETTERS), ink)


def artwork(canvas: Canvas, room: Room, unit: float) -> None:
    rng = canvas.rng
    for _ in range(rng.randint(1, 5)):
        size = min(unit * rng.uniform(0.5, 3), min(room.size) * 0.9)
        x, y = (rng.uniform(room[axis] + size / 2, room[axis + 2] - size / 2) for axis in (0, 1))
        canvas.icon((x, y), size, any_colour(rng, canvas.ground, gap=30))


def doodles(canvas: Canvas, room: Room, unit: float) -> None:
    """Arcs and hatching in ink, as on a worksheet, parts of which look like letters."""
    rng, ink, reach = canvas.rng, ink_on(canvas.rng, canvas.ground), min(unit, *room.size) / 2
    for _ in range(rng.randint(2, 4 + min(40, int(room.size[0] / reach * 2)))):
        x, y = (rng.uniform(room[axis] + reach, room[axis + 2] - reach) for axis in (0, 1))
        turns = rng.uniform(0, 7) + np.linspace(0, rng.uniform(1, 7), rng.choice([2, 3, 14, 14]))
        arc = np.c_[x + reach * rng.uniform(0.2, 1.5) * np.cos(turns), y + reach * rng.random() * np.sin(turns)]
        canvas.line(arc, rng.choice([1, 1, 2, 3]), ink)


def other_grid(canvas: Canvas, room: Room, unit: float) -> None:
    rng = canvas.rng
    step, paper, ink = unit * rng.uniform(0.5, 0.85), colours.pale(rng), colours.dark(rng)
    for row in range(int(room.size[1] / step)):
        for column in range(int(room.size[0] / step)):
            centre = room.left + (column + 0.5) * step, room.top + (row + 0.5) * step
            canvas.box(centre, (step, step), ink if canvas.chance(0.25) else paper)
            canvas.box(centre, (step + 1, step + 1), ink, line=1)


def edge_labels(easel: Easel) -> None:
    """The letters of the columns and the numbers of the rows."""
    rng, canvas = easel.rng, easel.canvas
    face, ink = canvas.fonts.choose(rng), mix(ink_on(rng, canvas.ground), canvas.ground, rng.uniform(0, 0.5))
    height, out, both = rng.uniform(0.18, 0.36) * easel.pitch, rng.uniform(0.72, 1), easel.chance(0.3)
    for row in (-out, easel.height - 1 + out)[: 1 + both]:
        for column, name in zip(range(easel.width), string.ascii_uppercase, strict=False):
            canvas.text(easel.at((row, column)), name, face, height, ink)
    for place in (-out, easel.width - 1 + out)[: 1 + both]:
        for number in range(easel.height):
            canvas.text(easel.at((number, place)), str(number + 1), face, height, ink)


def card(canvas: Canvas, room: Room, unit: float) -> None:
    """A notification, a toast or a pop-up."""
    rng, (width, height) = canvas.rng, room.size
    fill = rng.choice([colours.pale, colours.pale, colours.dark, colours.dark, any_colour])(rng)
    radius = unit * rng.uniform(0.08, 0.5)
    if canvas.chance(0.35):
        canvas.box((room.middle[0], room.middle[1] + unit / 20), (width + 3, height + 3), BLACK, radius, opacity=0.25)
    canvas.box(room.middle, room.size, fill, radius, opacity=rng.choice([1, 1, 1, 0.94]))
    if canvas.chance(0.5) or colours.apart(fill, canvas.ground) < 15:
        canvas.box(room.middle, room.size, near(rng, fill, 30, 120), radius, rng.uniform(0.6, 2))
    face, ink, size = canvas.fonts.choose(rng), ink_on(rng, fill), min(height / 2, unit * rng.uniform(0.14, 0.5))
    words = 1 if width < 10 * size else 3
    if width < 3 * unit or canvas.chance(0.5):
        canvas.text(room.middle, scrap(rng, words), face, size, ink, room=0.9 * width)
        return
    canvas.icon((room.left + 0.6 * unit, room.middle[1]), min(0.7 * unit, 0.6 * height), colours.vivid(rng))
    for down in (-0.9, 0.9) if height > 4 * size else (0,):
        start = room.left + 1.2 * unit, room.middle[1] + down * size
        canvas.text(start, scrap(rng, words), face, size, ink, 1, room=width - 1.5 * unit)


def pen_mark(canvas: Canvas, room: Room, unit: float) -> None:
    """A ring, an arrow or a scrawl, as a finger draws on a screenshot."""
    rng, along = canvas.rng, np.linspace(0, 1, 48)
    middle = complex(*(rng.uniform(room[axis], room[axis + 2]) for axis in (0, 1)))
    reach = unit * rng.uniform(1, 3) * np.exp(1j * rng.uniform(0, 2 * np.pi))
    turns, barb = 2 * np.pi * along * rng.uniform(1, 1.25), 0.45 * unit / abs(reach)
    ring = (np.cos(turns) + 1j * rng.uniform(0.35, 1) * np.sin(turns)) * (1 + 0.12 * along)
    arrow = [*(2 * (1 - along) + 0.2j * np.sin(np.pi * along)), barb * (1 + 0.7j), 0, barb * (1 - 0.7j)]
    scrawl = 2 * along - 1 + 1j * rng.uniform(0.1, 0.5) * np.sin(along * rng.uniform(6, 20))
    points = middle + reach * np.array(rng.choice([ring, arrow, scrawl]))
    ink = rng.choice([(235, 45, 40), colours.vivid(rng), any_colour(rng)])
    canvas.line(np.c_[points.real, points.imag], max(1, unit * rng.uniform(0.03, 0.11)), ink, rng.choice([1, 1, 0.7]))


def cover(easel: Easel, room: Room) -> None:
    """Lays a card over the board, and marks the cells whose middles it hides."""
    card(easel.canvas, room, easel.pitch)
    for cell in easel.cells:
        (left, top), (right, bottom) = easel.at(cell, -0.28, -0.28), easel.at(cell, 0.28, 0.28)
        across = (min(right, room.right) - max(left, room.left)) / (right - left)
        down = (min(bottom, room.bottom) - max(top, room.top)) / (bottom - top)
        if across > 0 and down > 0 and across * down > 0.35:
            easel.truth[cell] = Truth("covered")
