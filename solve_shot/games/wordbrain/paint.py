"""WordBrain: each word on the board as it stands when that word's turn comes."""

from solve_shot.games.wordbrain.view import WordBrainView
from solve_shot.overlay.canvas import Canvas
from solve_shot.overlay.small_boards import SmallBoard, add_small_boards
from solve_shot.overlay.subject import Subject
from solve_shot.solvers.board import Board

_MOST_BOARDS = 24
_LARGEST_SIDE = 10


def paint(subject: Subject[WordBrainView]) -> Canvas[WordBrainView]:
    canvas = Canvas(subject)
    falls = canvas.view.falls(canvas.solution)
    small_boards = [SmallBoard(word, *fall) for word, fall in zip(canvas.words, falls, strict=True)]
    if not small_boards:
        return canvas
    if canvas.view.hinted and not canvas.waiting:
        _redraw(canvas, canvas.view.standing(canvas.solution))
        return canvas
    next_word = canvas.alone or (canvas.waiting or canvas.words)[0]
    word, standing, path = small_boards[next_word.number - 1]
    if standing == canvas.view.puzzle.board:
        canvas.spotlight(word)
    else:
        _redraw(canvas, standing)
        canvas.board.trail(path, word.colour)
    if canvas.alone or len(small_boards) == 1:
        canvas.panel.title(canvas.tag(word))
    else:
        add_small_boards(canvas, small_boards[:_MOST_BOARDS], _LARGEST_SIDE)
        canvas.name([small.word for small in small_boards[_MOST_BOARDS:]])
    return canvas


def _redraw(canvas: Canvas[WordBrainView], standing: Board) -> None:
    """Covers the tiles of the picture, and with them its doubts, which have moved."""
    board, theme = canvas.board.showing(standing.tiles), canvas.stage.theme
    board.pen.fill(board.bounds, theme.paper)
    board.draw_tiles(theme.tile, theme.faint)
    canvas.stage = canvas.stage._replace(board=board)
