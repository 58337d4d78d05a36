"""Lettered places, such as a board's cells or a wheel's letters, and the marks that show a word on them."""

import cmath
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Generic, TypeVar

import numpy as np

from solve_shot.overlay.palette import AMBER, BLACK, LIGHT, WORD_COLOURS, Colour, Theme, mix, theme_on
from solve_shot.overlay.pen import CIRCLE, Pen, Point, Shape, rounded
from solve_shot.solvers.board import BLANK, EMPTY, Board, Cell

Place = TypeVar("Place", Cell, int)

TILE = rounded(0.9, 0.9, 0.14)
_DISC, _START = 0.36, 0.43  # radii
_ARROW = np.array([0.125, -0.115 + 0.11j, -0.07, -0.115 - 0.11j])
_SIDES = np.array([1j, 1j, -1j, -1j])
_CORNERS = (-1 - 1j, 1 - 1j, -1 + 1j, 1 + 1j)
_DOUBTS_CORNERS = (1 - 1j, -1 - 1j, 1 + 1j, -1 + 1j)
_PALE = 190  # on a darker ground, a line shows only with a casing
_STREAK = 0.39  # half of its width
_HALF_CIRCLE = np.exp(1j * np.linspace(np.pi / 2, 3 * np.pi / 2, 17))


@dataclass(frozen=True, eq=False, repr=False)
class Figure(Generic[Place]):
    """Neighbouring places are about one unit of the pen apart."""

    pen: Pen
    points: Mapping[Place, Point]
    letters: Mapping[Place, str]
    theme: Theme = LIGHT
    doubtful: Collection[Place] = ()  # their letters are never painted over, so that they can be checked
    values: Mapping[Place, int] = field(default_factory=dict)  # printed again where a disc hides them
    badged: set[Point] = field(default_factory=set)
    linked: set[Point] = field(default_factory=set)  # the middles of the trails' links

    @property
    def bounds(self) -> Shape:
        """The corners of a box around the places' cells."""
        points = np.array(list(self.points.values()))
        x, y = (np.array([axis.min() - 0.5, axis.max() + 0.5]) for axis in (points.real, points.imag))
        return np.asarray(x[[0, 1, 1, 0]] + 1j * y[[0, 0, 1, 1]], np.complex128)

    def showing(self, letters: Mapping[Place, str]) -> "Figure[Place]":
        return replace(self, letters=letters, doubtful=())

    def draw_tiles(self, colour: Colour, ink: Colour) -> None:
        for place in self.letters:
            self.pen.fill(self.points[place] + TILE, colour)
        self.draw_letters(ink)

    def draw_letters(self, colour: Colour) -> None:
        for place, letter in self.letters.items():
            if letter != EMPTY:
                self.pen.text(self.points[place], letter, 0.54, colour, room=0.76)

    def trail(self, path: Sequence[Place], colour: Colour, *, played: bool = False) -> None:
        """A word that winds: lettered discs joined by arrows, the first one larger and inverted.

        A played word has neither arrows nor a start.
        """
        edge = colour if played else mix(colour, BLACK, 0.6)
        links = [(self.points[before], self.points[after]) for before, after in pairwise(path)]
        self.linked.update((before + after) / 2 for before, after in links)
        for before, after in links:
            way = (after - before) / abs(after - before)
            ends = np.array([before + _DISC * way, after - _DISC * way])[[0, 1, 1, 0]]
            self.pen.fill(ends + 0.125 * way * _SIDES, edge)
            self.pen.fill(ends + 0.1 * way * _SIDES, colour)
        for place in path:
            self._disc(place, _DISC, colour, edge, self.theme.faint if played else BLACK)
        if played:
            return
        self.start(path[0], colour)
        for before, after in links:
            way = (after - before) / abs(after - before)
            # Just short of the next disc, where the arrows of two crossing links cannot meet.
            arrow = after - (_DISC + 0.11) * way + _ARROW * way
            self.pen.stroke(arrow, 0.1, colour)
            self.pen.fill(arrow, BLACK)
        for place in filter(self.values.__contains__, path):
            self.pen.disc(corner := self.points[place] + 0.33 + 0.22j, 0.13, self.theme.paper)
            self.pen.text(corner, str(self.values[place]), 0.19, self.theme.ink, room=0.21)

    def light(self, places: Sequence[Place], colour: Colour) -> None:
        """A word's letters, with no path between them."""
        for place in places:
            self._disc(place, _DISC, colour, mix(colour, BLACK, 0.6), BLACK)

    def halo(self, path: Sequence[Place]) -> None:
        """A heavy ring for each disc of a trail, which sets it apart by more than its colour."""
        for place in path:
            self.pen.stroke(self.points[place] + (_DISC + 0.05) * CIRCLE, 0.06, self.theme.ink)

    def streak(self, path: Sequence[Place], colour: Colour, *, played: bool = False) -> None:
        """A straight word: a tinted band over its own letters, round at its start and pointed at its end."""
        first, last = self.points[path[0]], self.points[path[-1]]
        way = (last - first) / abs(last - first) if last != first else 1
        tip = np.array([0.22 - 1j * _STREAK, 0.62, 0.22 + 1j * _STREAK])
        end = -_STREAK * _HALF_CIRCLE if played or last == first else tip
        band = np.concatenate([first + _STREAK * _HALF_CIRCLE * way, last + end * way])
        if played:
            self.pen.tint(band, self.theme.paper, 0.45)
            self.pen.stroke(band, 0.025, self.theme.faint)
            return
        ground = self.pen.ground(band)
        if self.theme == LIGHT:
            self.pen.tint(band, mix(BLACK, colour, max(ground) / 255), 0.5, np.minimum)  # as dim as the paper is
        else:
            self.pen.tint(band, colour, 0.3, np.maximum)
        if min(ground) > _PALE:
            self.pen.stroke(band, 0.055, mix(colour, BLACK, 0.4))
        else:
            self.pen.stroke(band, 0.11, BLACK)
            self.pen.stroke(band, 0.055, colour)

    def start(self, place: Place, colour: Colour) -> None:
        self._disc(place, _START, self.theme.ink, colour, self.theme.paper, rim=0.075)

    def number(self, path: Sequence[Place], number: int, colour: Colour) -> None:
        """A badge on a corner of the word's first letter, away from other badges, the edge and the word."""
        first = self.points[path[0]]
        onward = self.points[path[1]] - first if len(path) > 1 else 1 + 1j

        def drawbacks(corner: Point) -> tuple[bool, bool, float]:
            point = first + 0.39 * corner
            return self._is_taken(point), self._is_off(point, 0.21), (corner / onward).real

        point = first + 0.39 * min(_CORNERS, key=drawbacks)
        self.badged.add(point)
        self._badge(point, str(number), colour)

    def write(self, place: Place, letter: str, colour: Colour | None = None) -> None:
        """A letter in an empty cell, in an ink that suits the cell; or on a tile of this colour."""
        point = self.points[place]
        if not colour and self.letters[place] != EMPTY:  # it shows a ?, which must be covered
            colour = WORD_COLOURS[0]
        if colour:
            self.pen.fill(point + 0.92 * TILE, colour)
        ink = BLACK if colour else theme_on(self.pen.ground(point + 0.25 * CIRCLE)).pencil
        self.pen.text(point + 0.04j * (not colour), letter, 0.62, ink, room=0.76)

    def cover(self, place: Place) -> None:
        """Paints out a letter in the colour of its ground."""
        point = self.points[place]
        self.pen.fill(point + 0.9 * TILE, self.pen.ground(point + 0.82 * TILE))

    def frame(self, path: Sequence[Place], colour: Colour, width: float = 0.09) -> None:
        """An outline around a run of cells across or down."""
        first, last = self.points[path[0]], self.points[path[-1]]
        box = (first + last) / 2 + rounded(abs((last - first).real) + 0.96, abs((last - first).imag) + 0.96, 0.16)
        self.pen.stroke(box, width + 0.04, self.theme.paper)
        self.pen.stroke(box, width, colour)

    def mark_doubts(self) -> None:
        """Before any word is drawn, so that no path is hidden. A hole gets no frame, which would look like a tile."""
        for place in filter(self.letters.__contains__, self.doubtful):
            self.frame([place], AMBER, 0.07)

    def badge_doubts(self) -> None:
        """What each was read as. After the words are drawn, on a corner that they leave free."""
        for place in self.doubtful:
            read, point = self.letters.get(place, "").strip(EMPTY + BLANK), self.points[place]
            if place in self.letters:
                corners = (point + 0.47 * corner for corner in _DOUBTS_CORNERS)
                point = min(corners, key=lambda at: (self._is_off(at, 0.33), self._is_taken(at, *self.linked)))
            self.pen.fill(point + rounded(0.66 if read else 0.44, 0.44, 0.2), BLACK)
            self.pen.fill(point + rounded(0.62 if read else 0.4, 0.4, 0.18), AMBER)
            self.pen.text(point, f"{read}?", 0.38, BLACK, room=0.54)
            self.badged.add(point)

    def _is_off(self, point: Point, reach: float) -> bool:
        return not all(self.pen.reaches(point + reach * corner) for corner in _CORNERS)

    def _is_taken(self, point: Point, *others: Point) -> bool:
        return any(abs(point - other) < 0.43 for other in (*self.badged, *others))

    def _disc(self, place: Place, radius: float, fill: Colour, edge: Colour, ink: Colour, rim: float = 0.025) -> None:
        point = self.points[place]
        if place in self.doubtful:
            self.pen.stroke(point + (radius + 0.03) * CIRCLE, 0.07, fill)
            return
        self.pen.disc(point, radius + 0.025, edge)
        self.pen.disc(point, radius + 0.025 - rim, fill)
        self.pen.text(point, self.letters[place], 0.5, ink, room=0.58)

    def _badge(self, point: Point, text: str, colour: Colour) -> None:
        self.pen.disc(point, 0.215, BLACK)
        self.pen.disc(point, 0.19, colour)
        self.pen.text(point, text, 0.29, BLACK, room=0.32)


def board_figure(pen: Pen, board: Board, theme: Theme, spacing: Point = 1 + 1j) -> Figure[Cell]:
    """The top-left cell is centred on 0."""
    cells = ((row, column) for row, tiles in enumerate(board.grid) for column in range(len(tiles)))
    points = {cell: complex(cell[1] * spacing.real, cell[0] * spacing.imag) for cell in cells}
    return Figure(pen, points, board.tiles, theme, values=board.values)


def ring_width(letters: str) -> float:
    return 2 * max(1.0, len(letters) / 4.6) + 1.1


def drawn_ring(pen: Pen, letters: str, theme: Theme) -> Figure[int]:
    """Draws a wheel centred on 0, clockwise from the top."""
    outer = ring_width(letters) / 2
    points = {n: -1j * cmath.rect(outer - 0.55, 2 * cmath.pi * n / len(letters)) for n in range(len(letters))}
    figure = Figure(pen, points, dict(enumerate(letters)), theme)
    pen.disc(0, outer, theme.tile)
    figure.draw_letters(theme.ink)
    return figure
