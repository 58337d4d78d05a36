"""Spelling Bee: the words under the picture, by length. Letters repeat, so no path is drawn on the hive."""

import cmath

import numpy as np

from solve_shot.games.bee.view import BeeView, groups, is_pangram
from solve_shot.overlay.canvas import Canvas
from solve_shot.overlay.figure import Figure
from solve_shot.overlay.palette import GOLD, LIGHT, WORD_COLOURS
from solve_shot.overlay.panel import Tag
from solve_shot.overlay.pen import CIRCLE, Pen, blank
from solve_shot.overlay.stage import LEAST_WIDTH, Stage
from solve_shot.overlay.subject import Subject
from solve_shot.solvers.bee import HIVE_SIZES

_HEXAGON = 0.54 * CIRCLE[::8]
_PITCH = 130
_MOST_WORDS = 200


def paint(subject: Subject[BeeView]) -> Canvas[BeeView]:
    canvas = Canvas(subject, _drawn)
    if hint := canvas.view.hint_text():
        canvas.panel.preformatted(hint)
    elif canvas.alone:
        canvas.name([canvas.alone])
    else:
        for remark in canvas.view.remarks():
            canvas.panel.note(remark)
        by_points = enumerate(entries for _, entries in groups(canvas.solution))
        tags = [
            Tag(None, f"{entry.word} +{entry.score}", GOLD)
            if is_pangram(entry)
            else Tag(None, entry.word, WORD_COLOURS[turn % 2 * 2])
            for turn, entries in by_points
            for entry in entries
        ]
        canvas.panel.tags(tags[:_MOST_WORDS])
        canvas.mention("Then", [word for word in canvas.waiting if not word.entry.bonus][_MOST_WORDS:])
        canvas.mention("Bonus", [word for word in canvas.waiting if word.entry.bonus])
    return canvas


def _drawn(subject: Subject[BeeView]) -> Stage:
    letters = subject.view.ring[: HIVE_SIZES[-1]]
    outer, radius = len(letters) - 1, max(1, (len(letters) - 1) / 5.6 if len(letters) > 7 else 1)
    points = {n: -1j * cmath.rect(radius, 2 * cmath.pi * (n - 1) / outer) if n else 0j for n in range(len(letters))}
    pixels = blank(LEAST_WIDTH, round((2 * radius + 1.4) * _PITCH), LIGHT.paper)
    pen = Pen(pixels, np.eye(3)).zoomed(complex(LEAST_WIDTH, len(pixels)) / 2, _PITCH)
    for place, point in points.items():
        pen.fill(point + _HEXAGON, LIGHT.tile if place else GOLD)
    figure = Figure(pen, points, dict(enumerate(letters)))
    figure.draw_letters(LIGHT.ink)
    return Stage(pixels, LIGHT, None, figure, range(len(pixels)))
