"""Boggle: the best word on the board itself, and the best dozen on small boards."""

from solve_shot.overlay.scene import Scene
from solve_shot.overlay.small_boards import Move, add_small_boards
from solve_shot.showing import BEST_BOGGLE_WORDS

_LARGEST_SIDE = 7  # that is legible a dozen times over


def paint(scene: Scene) -> None:
    best, rest = scene.waiting[:BEST_BOGGLE_WORDS], scene.waiting[BEST_BOGGLE_WORDS:]
    if scene.alone:
        scene.spotlight(scene.alone)
        scene.name([scene.alone])
    elif best:
        scene.spotlight(best[0])
        add_small_boards(
            scene, [Move(word, scene.result.puzzle.board, word.entry.path) for word in best], _LARGEST_SIDE
        )
        scene.mention("Then", rest)
