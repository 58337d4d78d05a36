"""WordBrain: each word on the board as it stands when that word's turn comes."""

from solve_shot import showing
from solve_shot.overlay.scene import Scene
from solve_shot.overlay.small_boards import Move, add_small_boards
from solve_shot.solvers.board import Board

_MOST_BOARDS = 24
_LARGEST_SIDE = 10


def paint(scene: Scene) -> None:
    falls = showing.falls(scene.result.puzzle.board, scene.solution)
    moves = [Move(word, *fall) for word, fall in zip(scene.words, falls, strict=True)]
    if not moves:
        return
    next_word = scene.alone or (scene.waiting or scene.words)[0]
    word, standing, path = moves[next_word.number - 1]
    if standing == scene.result.puzzle.board:
        scene.spotlight(word)
    else:
        _redraw(scene, standing)
        scene.board.trail(path, word.colour)
    if scene.alone or len(moves) == 1:
        scene.panel.title(scene.tag(word))
    else:
        add_small_boards(scene, moves[:_MOST_BOARDS], _LARGEST_SIDE)
        scene.name([move.word for move in moves[_MOST_BOARDS:]])


def _redraw(scene: Scene, standing: Board) -> None:
    """Covers the tiles of the picture, and with them its doubts, which have moved."""
    board, theme = scene.board.showing(standing.tiles), scene.stage.theme
    board.pen.fill(board.bounds, theme.paper)
    board.draw_tiles(theme.tile, theme.faint)
    scene.stage = scene.stage._replace(board=board)
