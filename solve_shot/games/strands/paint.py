"""Strands, in the game's own manner: discs joined by bars, with the spangram in gold."""

from solve_shot.overlay.palette import UNLIKE_GOLD
from solve_shot.overlay.scene import Scene


def paint(scene: Scene) -> None:
    board = scene.board
    if scene.alone:
        scene.spotlight(scene.alone)
        scene.name([scene.alone])
        return
    scene.colour_apart(UNLIKE_GOLD)
    for word in scene.played:
        board.trail(word.entry.path, board.theme.played, played=True)
    for word in scene.waiting:
        if word.entry.spangram:
            board.halo(word.entry.path)
        board.trail(word.entry.path, word.colour)
    for word in scene.waiting:
        board.number(word.entry.path, word.number, word.colour)
    scene.name([*scene.waiting, *scene.played])
