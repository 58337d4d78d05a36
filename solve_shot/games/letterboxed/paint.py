"""Letter Boxed: the chain as arrows across the box, and each word on a small box of its own."""

import cmath
from functools import partial
from itertools import pairwise

import numpy as np

from solve_shot.games.letterboxed.view import LetterBoxedView
from solve_shot.overlay.canvas import Canvas, Word
from solve_shot.overlay.figure import Figure
from solve_shot.overlay.palette import BLACK, LIGHT, Theme
from solve_shot.overlay.panel import Card
from solve_shot.overlay.pen import Pen, blank
from solve_shot.overlay.stage import LEAST_WIDTH, Stage
from solve_shot.overlay.subject import Subject
from solve_shot.solvers.letterboxed import MAX_LETTERS, SIDE_COUNTS

_REACH = 2.3  # from the middle of a drawn box to its letters
_WIDTH = 2 * _REACH + 1.1
_ROOM_FOR_BOXES = 260
_ARROW = np.array([0.2, -0.16 + 0.15j, -0.08, -0.16 - 0.15j])


def paint(subject: Subject[LetterBoxedView]) -> Canvas[LetterBoxedView]:
    canvas = Canvas(subject, _drawn)
    words = [canvas.alone] if canvas.alone else canvas.waiting
    if canvas.stage.ring:
        _chain(canvas.stage.ring, canvas.view, words)
    if canvas.alone or len(words) == 1:
        canvas.name(words)
    else:
        cards = [Card(canvas.tag(word), partial(_small_box, canvas, word)) for word in words]
        canvas.panel.cards(cards, _WIDTH * (1 + 1j), _ROOM_FOR_BOXES, most_columns=4)
    canvas.mention("Played", canvas.played)
    return canvas


def _chain(box: Figure[int], view: LetterBoxedView, words: list[Word]) -> None:
    """Arrows from letter to letter; the first word's lie on top."""
    for word in reversed(words):
        for before, after in pairwise(box.points[place] for place in view.places(word.entry)):
            way = (after - before) / abs(after - before)
            ends = np.array([before + 0.4 * way, after - 0.6 * way])
            box.pen.stroke(ends, 0.11, BLACK, closed=False)
            box.pen.stroke(ends[1] + _ARROW * way, 0.05, BLACK)
            box.pen.stroke(ends, 0.07, word.colour, closed=False)
            box.pen.fill(ends[1] + _ARROW * way, word.colour)
    for word in reversed(words):
        places = view.places(word.entry)
        box.start(places[0], word.colour)
        if len(words) > 1:
            box.number(places, word.number, word.colour)


def _small_box(canvas: Canvas[LetterBoxedView], word: Word, pen: Pen) -> None:
    _chain(_box(pen.zoomed(_WIDTH * (1 + 1j) / 2, 1), canvas.view, canvas.stage.theme), canvas.view, [word])


def _box(pen: Pen, view: LetterBoxedView, theme: Theme) -> Figure[int]:
    """Draws a box centred on 0. Its sides go clockwise from the top, and each reads from the left or from the top."""
    side_of = list(view.puzzle.side_of.values())[:MAX_LETTERS]
    count = max(len(view.puzzle.sides), SIDE_COUNTS[0])
    half = _REACH * min(1, np.tan(np.pi / count))
    points = {}
    for place, side in enumerate(side_of):
        out = -1j * cmath.rect(1, 2 * cmath.pi * side / count)
        along = out * 1j if (out * 1j).real + (out * 1j).imag > 0 else -out * 1j
        offset = (place - side_of.index(side) + 1) / (side_of.count(side) + 1) * 2 - 1
        points[place] = _REACH * out + 1.1 * half * offset * along
    corners = -1j * np.exp(2j * np.pi * (np.arange(count) + 0.5) / count) * (_REACH - 0.5) / np.cos(np.pi / count)
    pen.fill(corners, theme.tile)
    figure = Figure(pen, points, dict(enumerate(view.ring[:MAX_LETTERS])), theme)
    figure.draw_letters(theme.ink)
    return figure


def _drawn(subject: Subject[LetterBoxedView]) -> Stage:
    pixels = blank(LEAST_WIDTH, LEAST_WIDTH, LIGHT.paper)
    pen = Pen(pixels, np.eye(3)).zoomed(LEAST_WIDTH * (1 + 1j) / 2, LEAST_WIDTH / (_WIDTH + 0.6))
    return Stage(pixels, LIGHT, None, _box(pen, subject.view, LIGHT), range(len(pixels)))
