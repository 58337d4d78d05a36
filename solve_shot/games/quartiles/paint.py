"""Quartiles: each long word's tiles in its colour, and the other words under the picture."""

from collections.abc import Iterable

from solve_shot.games.quartiles.view import QuartilesView, groups
from solve_shot.overlay.canvas import Canvas, Word
from solve_shot.overlay.palette import BLACK
from solve_shot.overlay.panel import Tag
from solve_shot.overlay.pen import rounded
from solve_shot.overlay.subject import Subject


def paint(subject: Subject[QuartilesView]) -> Canvas[QuartilesView]:
    canvas = Canvas(subject)
    view, theme = canvas.view, canvas.stage.theme
    if alone := canvas.alone:
        _light(canvas, alone, range(1, len(alone.entry.path) + 1))
        canvas.name([alone])
        return canvas
    long = [word for word in canvas.waiting if word.entry.quartile]
    for word in long:
        _light(canvas, word, [word.number] * len(word.entry.path))
    canvas.panel.tags([Tag(word.number, view.whereabouts(word.entry), word.colour) for word in long], 17)
    for heading, entries in groups(canvas.solution):
        canvas.panel.note(f"{heading}:")
        canvas.panel.tags([Tag(None, entry.word, theme.tile, theme.ink) for entry in entries], 13)
    canvas.mention("Bonus", [word for word in canvas.waiting if word.entry.bonus])
    return canvas


def _light(canvas: Canvas[QuartilesView], word: Word, numbers: Iterable[int]) -> None:
    board = canvas.board
    across, down = (abs(board.points.get(cell, 1)) for cell in ((0, 1), (1, 0)))
    for cell, number in zip(word.entry.path, numbers, strict=True):
        point = board.points[cell]
        if cell not in board.doubtful:
            board.pen.fill(point + rounded(0.9 * across, 0.88 * down, 0.14), word.colour)
            board.pen.text(point + 0.1j, board.letters[cell], 0.36, BLACK, room=0.8 * across)
        board.pen.disc(corner := point - complex(0.45 * across - 0.16, 0.44 * down - 0.16), 0.14, BLACK)
        board.pen.text(corner, str(number), 0.22, word.colour)
