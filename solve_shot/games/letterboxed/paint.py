"""Letter Boxed: the chain's words, large. A word is typed as easily as traced, so the box shows only its letters."""

import cmath

import numpy as np

from solve_shot.games.letterboxed.view import LetterBoxedView
from solve_shot.overlay.canvas import Canvas
from solve_shot.overlay.figure import Figure
from solve_shot.overlay.palette import LIGHT, Theme
from solve_shot.overlay.pen import Pen, blank
from solve_shot.overlay.stage import LEAST_WIDTH, Stage
from solve_shot.overlay.subject import Subject
from solve_shot.solvers.letterboxed import MAX_LETTERS, SIDE_COUNTS

_REACH = 2.3  # from the middle of a drawn box to its letters
_WIDTH = 2 * _REACH + 1.1


def paint(subject: Subject[LetterBoxedView]) -> Canvas[LetterBoxedView]:
    canvas = Canvas(subject, _drawn)
    words = [canvas.alone] if canvas.alone else canvas.waiting
    if box := canvas.stage.ring:
        for word in reversed(words):
            box.light(canvas.view.places(word.entry), word.colour)
        for word in reversed(words):
            places = canvas.view.places(word.entry)
            box.start(places[0], word.colour)
            if len(words) > 1:
                box.number(places, word.number, word.colour)
    for word in words:
        canvas.panel.title(canvas.tag(word))
    canvas.mention("Played", canvas.played)
    return canvas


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
