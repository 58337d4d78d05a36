"""Wordle: the next guess in the board's next row, and the words that fit under the picture."""

from dataclasses import replace

import numpy as np
from PIL.ImageColor import getrgb

from solve_shot.games.wordle.view import WordleView
from solve_shot.overlay.canvas import Canvas
from solve_shot.overlay.figure import TILE, board_figure
from solve_shot.overlay.palette import BLACK, LIGHT, WHITE, Colour, is_dark
from solve_shot.overlay.pen import Pen, blank
from solve_shot.overlay.stage import LEAST_WIDTH, Stage
from solve_shot.overlay.subject import Subject
from solve_shot.solvers.board import EMPTY
from solve_shot.solvers.wordle import LENGTHS, MAX_GUESSES, TURNS

# Not a colour that these games give a tile, so that the suggestion cannot pass for a guess that was played.
_SUGGESTED: Colour = (200, 170, 250)


def paint(subject: Subject[WordleView]) -> Canvas[WordleView]:
    canvas = Canvas(subject, _drawn)
    view, row = canvas.view, len(canvas.view.puzzle.marks)
    words = [word._replace(colour=_SUGGESTED) for word in canvas.waiting]
    if words and (row < TURNS or not subject.image):
        first, step = _next_row(canvas, subject)
        _keep_in_view(canvas, first + 0.7j)
        for place, letter in enumerate(words[0].entry.word):
            if letter != EMPTY:
                canvas.board.pen.fill(first + place * step + TILE, _SUGGESTED)
                canvas.board.pen.text(first + place * step, letter, 0.6, BLACK)
    if view.hinted:
        for line in view.hint_text():
            canvas.panel.note(line)
        return canvas
    for word in words or canvas.played:
        canvas.panel.title(canvas.tag(word)._replace(number=None))
    for line in view.remarks():
        canvas.panel.note(line)
    return canvas


def _next_row(canvas: Canvas[WordleView], subject: Subject[WordleView]) -> tuple[complex, complex]:
    """The first tile of the row after the guesses, and the step to the next tile."""
    points, board = canvas.board.points, canvas.view.puzzle.board
    down = 1.0
    if subject.grid and subject.grid.lattice.height == board.height:
        down = float(np.linalg.norm(subject.grid.lattice.steps[1])) / subject.grid.lattice.pitch
    return 1j * down * board.height, points[0, 1]


def _keep_in_view(canvas: Canvas[WordleView], point: complex) -> None:
    stage = canvas.stage
    bottom = min(len(stage.pixels), int(canvas.board.pen.on_image([point])[0, 1]))
    canvas.stage = stage._replace(needed=range(stage.needed.start, max(stage.needed.stop, bottom)))


def _drawn(subject: Subject[WordleView]) -> Stage:
    view, puzzle = subject.view, subject.view.puzzle
    rows, columns = min(puzzle.board.height, MAX_GUESSES) + 1, min(puzzle.length, LENGTHS[-1])
    pitch = LEAST_WIDTH / (max(columns, 6) + 0.6)
    pixels = blank(LEAST_WIDTH, round((rows + 0.6) * pitch), LIGHT.paper)
    pen = Pen(pixels, np.eye(3)).zoomed(complex(LEAST_WIDTH / 2 - (columns - 1) / 2 * pitch, 0.8 * pitch), pitch)
    figure = board_figure(pen, puzzle.board, LIGHT)
    fills = {reply.code: _rgb(reply.colour) for reply in view.replies}
    for (row, column), letter in figure.letters.items():
        fill = fills.get("".join(puzzle.marks[row : row + 1])[column : column + 1], LIGHT.tile)
        pen.fill(figure.points[row, column] + TILE, fill)
        pen.text(figure.points[row, column], letter, 0.6, WHITE if is_dark(fill) else BLACK)
    next_row = {(rows - 1, column): complex(column, rows - 1) for column in range(columns)}
    for point in next_row.values():
        pen.stroke(point + TILE, 0.02, LIGHT.played)
    figure = replace(figure, points={**figure.points, **next_row}, doubtful=subject.doubtful)
    return Stage(pixels, LIGHT, figure, None, range(len(pixels)))


def _rgb(css: str) -> Colour:
    red, green, blue, *_ = getrgb(css)
    return red, green, blue
