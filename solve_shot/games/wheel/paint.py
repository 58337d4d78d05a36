"""Letter wheels: the words written into their slots, and a small wheel for each that shows how to swipe it."""

from functools import partial

from solve_shot.games.wheel.view import WheelView, swipe_of
from solve_shot.overlay.canvas import Canvas, Word
from solve_shot.overlay.figure import drawn_ring, ring_width
from solve_shot.overlay.panel import Card
from solve_shot.overlay.pen import Pen
from solve_shot.overlay.subject import Subject

_MOST_WHEELS = 20
_ROOM_FOR_WHEELS = 230  # points; the puzzle itself takes most of the screen


def paint(subject: Subject[WheelView]) -> Canvas[WheelView]:
    canvas = Canvas(subject)
    needed = [word for word in canvas.waiting if not word.entry.bonus]
    words = [canvas.alone] if canvas.alone else needed
    for word in reversed(words):
        canvas.write_word(word, canvas.view.letters_of([word.entry]))
    _write_in_loose_slots(canvas, words)
    if words and canvas.stage.ring and swipe_of(words[0].entry):
        canvas.stage.ring.trail(swipe_of(words[0].entry), words[0].colour)
    if canvas.alone and canvas.stage.ring:
        canvas.name(words)
        return canvas
    _small_wheels(canvas, words[:_MOST_WHEELS])
    if not canvas.alone:
        canvas.name(words[_MOST_WHEELS:])
        canvas.mention("Bonus", [word for word in canvas.waiting if word.entry.bonus])
    return canvas


def _write_in_loose_slots(canvas: Canvas[WheelView], words: list[Word]) -> None:
    figure, pictured = canvas.stage.slots, canvas.subject.slots
    if not figure or [len(slot.cells) for slot in pictured] != list(canvas.view.puzzle.lengths):
        return
    seats = canvas.view.loose_seats(canvas.solution)
    for word in words:
        for place, letter in enumerate(word.entry.word if word.entry in seats else ""):
            if pictured[seats[word.entry]].cells[place].text != letter:
                figure.write((seats[word.entry], place), letter, word.colour)


def _small_wheels(canvas: Canvas[WheelView], words: list[Word]) -> None:
    letters = canvas.view.ring
    size = ring_width(letters) * (1 + 1j)

    def draw(word: Word, pen: Pen) -> None:
        ring = drawn_ring(pen.zoomed(size / 2, 1), letters, canvas.stage.theme)
        if swipe_of(word.entry):
            ring.trail(swipe_of(word.entry), word.colour)

    cards = [Card(canvas.tag(word), partial(draw, word)) for word in words]
    canvas.panel.cards(cards, size, _ROOM_FOR_WHEELS, most_columns=5)
