"""Boggle: the best word on the board itself, and the best dozen on small boards."""

from solve_shot.games.boggle.view import BEST_WORDS, BoggleView
from solve_shot.overlay.canvas import Canvas
from solve_shot.overlay.small_boards import SmallBoard, add_small_boards
from solve_shot.overlay.subject import Subject

_LARGEST_SIDE = 7  # that is legible a dozen times over


def paint(subject: Subject[BoggleView]) -> Canvas[BoggleView]:
    canvas = Canvas(subject)
    best, rest = canvas.waiting[:BEST_WORDS], canvas.waiting[BEST_WORDS:]
    if canvas.alone:
        canvas.spotlight(canvas.alone)
        canvas.name([canvas.alone])
    elif best:
        canvas.spotlight(best[0])
        add_small_boards(
            canvas, [SmallBoard(word, canvas.view.puzzle.board, word.entry.path) for word in best], _LARGEST_SIDE
        )
        canvas.mention("Then", rest)
    return canvas
