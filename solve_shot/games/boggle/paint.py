"""Boggle: the best word on the board itself, and the best few on small boards."""

from functools import partial

from solve_shot.games.boggle.view import BoggleView
from solve_shot.overlay.canvas import Canvas
from solve_shot.overlay.figure import Figure
from solve_shot.overlay.palette import BLACK, GOLD, LIGHT
from solve_shot.overlay.small_boards import SmallBoard, add_small_boards
from solve_shot.overlay.stage import draw_tiles, drawn_stage
from solve_shot.overlay.subject import Subject
from solve_shot.solvers.board import Board, Cell

_SMALL_BOARDS, _MORE_WORDS = 6, 18  # that fit one phone screen
_LARGEST_SIDE = 7  # that is legible on a small board


def paint(subject: Subject[BoggleView]) -> Canvas[BoggleView]:
    puzzle = subject.view.puzzle
    canvas = Canvas(subject, partial(drawn_stage, draw_board=partial(_draw_board, puzzle.board)))
    words = canvas.waiting
    if canvas.alone:
        canvas.spotlight(canvas.alone)
        canvas.name([canvas.alone])
    elif words and not puzzle.app.points:
        canvas.spotlight(longest := max(words, key=lambda word: (not word.entry.bonus, len(word.entry.word))))
        canvas.panel.title(canvas.tag(longest)._replace(number=None))
        for name, entries in canvas.view.groups([word.entry for word in words]):
            canvas.panel.note(f"{name}: {', '.join(entry.word for entry in entries)}")
    elif words:
        canvas.spotlight(words[0])
        small_boards = [SmallBoard(word, puzzle.board, word.entry.path) for word in words[:_SMALL_BOARDS]]
        add_small_boards(canvas, small_boards, _LARGEST_SIDE)
        canvas.list_plainly("Then", words[_SMALL_BOARDS:], _MORE_WORDS)
        canvas.panel.note(f"Scored as {puzzle.app.title}.")
    return canvas


def _draw_board(board: Board, figure: Figure[Cell]) -> None:
    draw_tiles(figure)
    for cell, value in board.values.items():
        figure.pen.text(figure.points[cell] + 0.33 + 0.34j, str(value), 0.17, LIGHT.ink)
    for cell, bonus in board.bonuses.items():
        figure.pen.disc(corner := figure.points[cell] - 0.36 - 0.36j, 0.15, GOLD)
        figure.pen.text(corner, bonus, 0.16, BLACK, room=0.25)
