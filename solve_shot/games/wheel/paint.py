"""Letter wheels: the words written into their slots, and the first one's swipe."""

import numpy as np

from solve_shot.games.wheel.view import WheelView, swipe_of
from solve_shot.overlay.canvas import Canvas, Word
from solve_shot.overlay.figure import Figure
from solve_shot.overlay.palette import LIGHT
from solve_shot.overlay.pen import Pen, blank
from solve_shot.overlay.stage import LEAST_WIDTH, Stage
from solve_shot.overlay.subject import Subject
from solve_shot.solvers.lexicon import MAX_WORD_LENGTH

_MOST_LONGEST, _MOST_LISTED = 6, 60
_MOST_ABREAST = 9


def paint(subject: Subject[WheelView]) -> Canvas[WheelView]:
    puzzle = subject.view.puzzle
    is_row = puzzle.row or puzzle.is_bank
    canvas = Canvas(subject, _drawn_row) if is_row and not puzzle.board.tiles else Canvas(subject)
    needed = [word for word in canvas.waiting if not word.entry.bonus]
    words = [canvas.alone] if canvas.alone else needed
    for word in reversed(words):
        canvas.write_word(word, canvas.view.letters_of([word.entry]))
    _write_in_loose_slots(canvas, words)
    if words and (ring := canvas.stage.ring) and (swipe := swipe_of(words[0].entry)):
        if is_row:  # tiles are tapped, and a trail along a line would cover itself
            for turn, place in enumerate(swipe, 1):
                ring.number([place], turn, words[0].colour)
        else:
            ring.trail(swipe, words[0].colour)
    if not puzzle.is_list or canvas.alone:
        canvas.name(words)
    elif words:
        longest = [word for word in words[:_MOST_LONGEST] if len(word.entry.word) == len(words[0].entry.word)]
        canvas.panel.tags([canvas.tag(word)._replace(number=None) for word in longest])
        for remark in canvas.view.remarks():
            canvas.panel.note(remark)
        canvas.list_plainly("Then", words[len(longest) :], _MOST_LISTED)
    canvas.list_plainly("Bonus", [word for word in canvas.waiting if word.entry.bonus])
    return canvas


def _drawn_row(subject: Subject[WheelView]) -> Stage:
    letters = subject.view.ring[:MAX_WORD_LENGTH] or " "
    lines = -(-len(letters) // _MOST_ABREAST)
    columns = -(-len(letters) // lines)
    pitch = LEAST_WIDTH / (max(columns, 6) + 0.6)
    pixels = blank(LEAST_WIDTH, round((1.1 * lines + 0.6) * pitch), LIGHT.paper)
    pen = Pen(pixels, np.eye(3)).zoomed(complex(LEAST_WIDTH / 2 - (columns - 1) / 2 * pitch, 0.9 * pitch), pitch)
    points = {n: complex(n % columns, 1.1 * (n // columns)) for n in range(len(letters))}
    figure = Figure(pen, points, dict(enumerate(letters)))
    figure.draw_tiles(LIGHT.tile, LIGHT.ink)
    return Stage(pixels, LIGHT, None, figure, range(len(pixels)))


def _write_in_loose_slots(canvas: Canvas[WheelView], words: list[Word]) -> None:
    figure, pictured = canvas.stage.slots, canvas.subject.slots
    if not figure or [len(slot.cells) for slot in pictured] != list(canvas.view.puzzle.lengths):
        return
    seats = canvas.view.loose_seats(canvas.solution)
    for word in words:
        for place, letter in enumerate(word.entry.word if word.entry in seats else ""):
            if pictured[seats[word.entry]].cells[place].text != letter:
                figure.write((seats[word.entry], place), letter, word.colour)
