"""The strips that go above and below the picture: notes, numbered words and small boards.

They are measured in points, of which a phone's screen has 390 across.
"""

import re
from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from solve_shot.overlay.lettering import width_of, wrapped
from solve_shot.overlay.palette import AMBER, BLACK, Colour, Theme
from solve_shot.overlay.pen import Pen, Pixels, Point, blank, rounded

PHONE_WIDTH = 390
_MARGIN = 8
_MOST_LINES = 6


class Tag(NamedTuple):
    """A word's name, as it is shown beside its number."""

    number: int | None
    text: str
    colour: Colour
    ink: Colour = BLACK

    @property
    def full_text(self) -> str:
        return f"{self.number}  {self.text}" if self.number else self.text


class Card(NamedTuple):
    tag: Tag
    draw: Callable[[Pen], None]  # on a plane whose origin is the card's top-left corner


class Panel:
    def __init__(self, picture: Pixels, theme: Theme) -> None:
        height, self._pixel_width = picture.shape[:2]
        self._unit = min(self._pixel_width, max(1.1 * height, 720)) / PHONE_WIDTH
        self.width = self._pixel_width / self._unit - 2 * _MARGIN
        self.theme = theme
        self.above: list[Pixels] = []
        self.below: list[Pixels] = []

    def alert(self, text: str) -> None:
        """What the player must read before trusting the picture."""
        self._paragraph(self.above, text, 13, BLACK, AMBER, padding=7)

    def note(self, text: str) -> None:
        self._paragraph(self.below, text, 12.5, self.theme.faint, self.theme.paper, padding=3)

    def title(self, tag: Tag) -> None:
        """One word, large."""
        pen = self._strip(self.below, 50, self.theme.paper)
        width = min(self.width, 24 * width_of(tag.full_text) + 32)
        _draw_tag(pen, tag, complex(self.width / 2, 28), width, 24)

    def tags(self, tags: Sequence[Tag], largest: float = 20) -> None:
        size, gap = min(largest, float(np.interp(len(tags), [6, 14, 36, 120], [20, 16, 13, 9]))), 4
        leading, x, y, places = 1.6 * size + gap, 0.0, 0.0, []
        for tag in tags:
            width = min(self.width, size * (width_of(tag.full_text) + 1.1))
            if x + width > self.width:
                x, y = 0, y + leading
            places.append((complex(x + width / 2, y + _MARGIN + 0.8 * size), width))
            x += width + gap
        if tags:
            pen = self._strip(self.below, y + leading + _MARGIN, self.theme.paper)
            for tag, (centre, width) in zip(tags, places, strict=True):
                _draw_tag(pen, tag, centre, width, size)

    def drawing(self, height: float) -> Pen:
        """A strip to draw on, whose origin is its middle."""
        return self._strip(self.below, height, self.theme.paper).zoomed(complex(self.width, height) / 2, 1)

    def table(self, rows: Sequence[tuple[str, str]]) -> None:
        """Lines that each have a name, and as much of a text as fits beside it."""
        size, indent = 12.5, 74
        for name, text in rows:
            pen = self._strip(self.below, 19, self.theme.paper)
            _from_left(pen, 11j, name, size, self.theme.faint, indent - 4)
            line = next(wrapped(text, (self.width - indent) / size)).rstrip(",")
            _from_left(pen, indent + 11j, line, size, self.theme.ink, self.width - indent)

    def preformatted(self, lines: Sequence[str]) -> None:
        """Lines whose words keep their columns, as in a terminal."""
        advance = min(8.5, self.width / max(map(len, lines)))
        for line in lines:
            pen = self._strip(self.below, 2.3 * advance if line else advance, self.theme.paper)
            for run in re.finditer(r"\S+(?: \S+)*", line):
                _from_left(pen, advance * (run.start() + 1.4j), run[0], 1.6 * advance, self.theme.ink, self.width)

    def cards(self, cards: Sequence[Card], size: Point, room: float, most_columns: int, least_columns: int = 3) -> None:
        """Drawings of this size, each under its tag: as large as will fit a height of `room` points."""
        if not cards:
            return
        gap, phones = 7, self.width / (PHONE_WIDTH - 2 * _MARGIN)
        for columns in range(round(least_columns * phones), round(most_columns * phones) + 1):
            width = (self.width + gap) / columns - gap
            text = min(18, width / 6.5)
            head, unit = 1.6 * text + 3, width / size.real
            height, rows = head + unit * size.imag + gap, -(-len(cards) // columns)
            if rows * height <= room:
                break
        pen = self._strip(self.below, rows * height + _MARGIN - gap / 2, self.theme.paper)
        indent = max(0, columns - len(cards)) * (width + gap) / 2
        for place, (tag, draw) in enumerate(cards):
            corner = complex(indent + place % columns * (width + gap), _MARGIN + place // columns * height)
            _draw_tag(pen, tag, corner + complex(width / 2, 0.8 * text), width, text)
            draw(pen.zoomed(corner + 1j * head, unit))

    def close(self) -> None:
        if self.below:
            self._strip(self.below, _MARGIN - 2, self.theme.paper)

    def _paragraph(
        self, strips: list[Pixels], text: str, size: float, ink: Colour, paper: Colour, padding: float
    ) -> None:
        lines = list(islice(wrapped(text, self.width / size), _MOST_LINES + 1))
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES:] = ["..."]
        leading = 1.3 * size
        pen = self._strip(strips, len(lines) * leading + 2 * padding, paper)
        for number, line in enumerate(lines):
            _from_left(pen, 1j * (padding + (number + 0.5) * leading), line, size, ink, self.width)

    def _strip(self, strips: list[Pixels], height: float, paper: Colour) -> Pen:
        strips.append(blank(self._pixel_width, round(height * self._unit), paper))
        return Pen(strips[-1], np.diag([self._unit, self._unit, 1])).zoomed(_MARGIN, 1)


def _draw_tag(pen: Pen, tag: Tag, centre: Point, width: float, size: float) -> None:
    pen.fill(centre + rounded(width, 1.6 * size, 0.45 * size), tag.colour)
    pen.text(centre, tag.full_text, size, tag.ink, room=width - 0.5 * size)


def _from_left(pen: Pen, start: Point, text: str, size: float, ink: Colour, room: float) -> None:
    pen.text(start + min(size * width_of(text), room) / 2, text, size, ink, room)
