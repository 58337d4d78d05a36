"""WordBrain: each word on the board as it stands when that word's turn comes."""

from solve_shot import showing
from solve_shot.overlay.scene import Scene
from solvers.board import Board

_MOST_BOARDS = 24


def paint(scene: Scene) -> None:
    falls = showing.falls(scene.result.puzzle.board, scene.solution)
    moves = [(word, *fall) for word, fall in zip(scene.words, falls, strict=True)]
    if not moves:
        return
    word, standing, path = moves[scene.alone.number - 1 if scene.alone else 0]
    if standing == scene.result.puzzle.board:
        scene.spotlight(word)
    else:
        _redraw(scene, standing)
        scene.board.showing(standing.tiles).trail(path, word.colour)
    if scene.alone or len(moves) == 1:
        scene.panel.title(scene.tag(word))
    else:
        scene.small_boards(moves[:_MOST_BOARDS])
        scene.name([move[0] for move in moves[_MOST_BOARDS:]])


def _redraw(scene: Scene, standing: Board) -> None:
    """Covers the tiles of the picture, and with them its doubts, which have moved."""
    scene.board.veil(1)
    scene.board.showing(standing.tiles).draw_tiles()
    scene.stage = scene.stage._replace(board=scene.board.showing(standing.tiles))
