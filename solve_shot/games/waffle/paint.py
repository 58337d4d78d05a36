"""Waffle: each swap's number on both of its tiles, and the finished board under the picture."""

from functools import partial

import numpy as np

from solve_shot.games.tile_colours import draw_tile
from solve_shot.games.waffle.view import WaffleView, goal_of
from solve_shot.overlay.canvas import Canvas, Word
from solve_shot.overlay.figure import Figure
from solve_shot.overlay.palette import BLACK
from solve_shot.overlay.stage import drawn_stage
from solve_shot.overlay.subject import Subject
from solve_shot.solvers.board import Cell
from solve_shot.solvers.waffle import Waffle

_FINISHED_PITCH = 26  # points
_BADGE_PLACES = (-0.3 - 0.3j, 0.3 + 0.3j, 0.3 - 0.3j, -0.3 + 0.3j)


def paint(subject: Subject[WaffleView]) -> Canvas[WaffleView]:
    view = subject.view
    canvas = Canvas(subject, partial(drawn_stage, draw_board=partial(_draw_board, view.puzzle)))
    if view.actions or subject.step:  # the picture shows neither the letters nor the colours of now
        _draw_board(view.before(canvas.solution, subject.step or 0), canvas.board)
        canvas.board.mark_doubts()
    if canvas.alone:
        _draw_swap(canvas.board, canvas.alone)
        canvas.panel.title(canvas.tag(canvas.alone)._replace(text="Hint: " * view.hinted + canvas.alone.entry.word))
        return canvas
    for cell, point in canvas.board.points.items():
        for word, place in zip((w for w in canvas.words if cell in w.entry.path), _BADGE_PLACES, strict=False):
            canvas.board.pen.disc(point + place, 0.235, BLACK)
            canvas.board.pen.disc(point + place, 0.215, word.colour)
            canvas.board.pen.text(point + place, str(word.number), 0.33, BLACK, room=0.36)
    canvas.name(canvas.words)
    if goal := goal_of(canvas.solution):
        board = view.puzzle.board
        pen = canvas.panel.drawing((board.height + 0.4) * _FINISHED_PITCH).zoomed(0, _FINISHED_PITCH)
        for (row, column), letter in goal.items():
            draw_tile(pen, complex(column - (board.width - 1) / 2, row - (board.height - 1) / 2), letter, "G")
    return canvas


def _draw_board(puzzle: Waffle, figure: Figure[Cell]) -> None:
    colours = puzzle.colours
    for cell, letter in puzzle.board.tiles.items():
        draw_tile(figure.pen, figure.points[cell], letter, colours.get(cell, ""), 1.07)


def _draw_swap(figure: Figure[Cell], word: Word) -> None:
    path = word.entry.path
    figure.pen.tint(figure.bounds, figure.theme.paper, 0.45)
    ends = np.array([figure.points[cell] for cell in path])
    figure.pen.stroke(ends, 0.13, BLACK, closed=False)
    figure.pen.stroke(ends, 0.08, word.colour, closed=False)
    for cell, letter in zip(path, word.entry.word.split(" ↔ "), strict=True):
        figure.showing({cell: letter}).write(cell, letter, word.colour)
        figure.frame([cell], figure.theme.ink, 0.06)
