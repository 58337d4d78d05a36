"""Wordle: the next guess in each board's next row, and the words that fit under the picture."""

from dataclasses import replace

import numpy as np

from solve_shot.games.tile_colours import draw_tile
from solve_shot.games.wordle.view import SCALES, WordleView
from solve_shot.overlay.canvas import Canvas
from solve_shot.overlay.figure import TILE, board_figure
from solve_shot.overlay.palette import BLACK, LIGHT, Colour
from solve_shot.overlay.pen import Pen, blank
from solve_shot.overlay.stage import LEAST_PITCH, LEAST_WIDTH, Stage
from solve_shot.overlay.subject import Subject
from solve_shot.solvers.board import EMPTY
from solve_shot.solvers.wordle.puzzle import LENGTHS, MAX_GUESSES, Guesses, is_won

# Not a colour that these games give a tile, so that the suggestion cannot pass for a guess that was played.
_SUGGESTED: Colour = (200, 170, 250)


def paint(subject: Subject[WordleView]) -> Canvas[WordleView]:
    puzzle = subject.view.puzzle
    if puzzle.board_count not in (1, len(subject.slots)):  # the picture's boards are not these
        subject = replace(subject, image=None)
    canvas = Canvas(subject, _drawn)
    view, words = canvas.view, [word._replace(colour=_SUGGESTED) for word in canvas.waiting]
    is_drawn = (len(puzzle.marks), 0) in canvas.board.points
    if words and not view.is_lost and (is_drawn or len(puzzle.marks) < puzzle.turns):
        for first, marks in zip(_next_rows(canvas, is_drawn), puzzle.marks_by_board, strict=True):
            _keep_in_view(canvas, first + 0.7j)
            for place, letter in enumerate("" if is_won(marks) else words[0].entry.word):
                if letter != EMPTY:
                    canvas.board.pen.fill((point := first + place * canvas.board.points[0, 1]) + TILE, _SUGGESTED)
                    canvas.board.pen.text(point, letter, 0.6, BLACK)
    if view.hinted:
        for line in view.hint_text():
            canvas.panel.note(line)
        return canvas
    if words:
        canvas.panel.title(canvas.tag(words[0])._replace(number=None))
    else:
        canvas.panel.tags([canvas.tag(word)._replace(number=None) for word in canvas.played])
    for line in view.remarks():
        canvas.panel.note(line)
    if review := view.review_lines():
        canvas.panel.preformatted(review)
        canvas.panel.note(SCALES)
    return canvas


def _next_rows(canvas: Canvas[WordleView], is_drawn: bool) -> list[complex]:
    """For each board, the first tile of the row after the guesses. A picture's slots are the boards' first rows."""
    puzzle, grid = canvas.view.puzzle, canvas.subject.grid
    if is_drawn or not grid:
        return [corner + 1j * len(puzzle.marks) for corner in _corners(puzzle)]
    across, down = np.linalg.norm(grid.lattice.steps, axis=1) / grid.lattice.pitch
    tops = [grid.lattice.places(slot.centres[0]) for slot in canvas.subject.slots] if puzzle.boards else [np.zeros(2)]
    return [complex(column * across, (row + len(puzzle.marks)) * down) for row, column in tops]


def _keep_in_view(canvas: Canvas[WordleView], point: complex) -> None:
    stage = canvas.stage
    bottom = min(len(stage.pixels), int(canvas.board.pen.on_image([point])[0, 1]))
    canvas.stage = stage._replace(needed=range(stage.needed.start, max(stage.needed.stop, bottom)))


def _size(puzzle: Guesses) -> tuple[int, int]:
    """The rows and columns of one drawn board."""
    return min(puzzle.board.height, MAX_GUESSES) + 1, min(puzzle.length, LENGTHS[-1])


def _corners(puzzle: Guesses) -> list[complex]:
    (rows, columns), count = _size(puzzle), len(puzzle.marks_by_board)
    abreast = 2 if count <= 4 else 4
    return [complex(n % abreast * (columns + 0.5), n // abreast * (rows + 0.5)) for n in range(count)]


def _drawn(subject: Subject[WordleView]) -> Stage:
    puzzle, corners = subject.view.puzzle, _corners(subject.view.puzzle)
    (rows, columns), is_over = _size(puzzle), bool(subject.view.advice.review)
    width, height = max(corner.real for corner in corners) + columns, corners[-1].imag + rows - is_over
    pitch = max(LEAST_WIDTH / (max(width, 6) + 0.6), LEAST_PITCH)
    pixels = blank(
        across := max(LEAST_WIDTH, round(width * pitch + pitch / 2)), round((height + 0.6) * pitch), LIGHT.paper
    )
    pen = Pen(pixels, np.eye(3)).zoomed(complex(across / 2 - (width - 1) / 2 * pitch, 0.8 * pitch), pitch)
    figure = board_figure(pen, puzzle.board, LIGHT)
    next_row = {(rows - 1, column): complex(column, rows - 1) for column in range(columns)}
    for corner, marks in zip(corners, puzzle.marks_by_board, strict=True):
        for (row, column), letter in figure.letters.items():
            if row < len(marks) or not is_won(marks):
                draw_tile(pen, corner + figure.points[row, column], letter, "".join(marks[row : row + 1])[column:][:1])
        for point in () if is_over or is_won(marks) else next_row.values():
            pen.stroke(corner + point + TILE, 0.02, LIGHT.played)
    furthest = {(rows, columns): complex(width - 1, height - 1)}  # so that its bounds take in every board
    figure = replace(figure, points={**figure.points, **next_row, **furthest}, doubtful=subject.doubtful)
    return Stage(pixels, LIGHT, figure, None, range(len(pixels)))
