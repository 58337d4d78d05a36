"""Strands, in the game's own manner: discs joined by bars, with the spangram in gold."""

from solve_shot.games.strands.view import StrandsView, is_spangram
from solve_shot.overlay.canvas import Canvas
from solve_shot.overlay.palette import GOLD, UNLIKE_GOLD
from solve_shot.overlay.subject import Subject


def paint(subject: Subject[StrandsView]) -> Canvas[StrandsView]:
    canvas = Canvas(subject)
    board = canvas.board
    for word in canvas.waiting:
        if is_spangram(word.entry):
            canvas.words[word.number - 1] = word._replace(colour=GOLD)
    canvas.colour_apart(UNLIKE_GOLD)
    if canvas.alone:
        canvas.alone = canvas.words[canvas.alone.number - 1]
        canvas.spotlight(canvas.alone)
    for word in canvas.played:
        if word != canvas.alone:
            board.trail(word.entry.path, board.theme.played, played=True)
    if canvas.alone:
        canvas.name([canvas.alone])
        return canvas
    for word in canvas.waiting:
        if is_spangram(word.entry):
            board.halo(word.entry.path)
        board.trail(word.entry.path, word.colour)
    for word in canvas.waiting:
        board.number(word.entry.path, word.number, word.colour)
    canvas.name([*canvas.waiting, *canvas.played])
    return canvas
