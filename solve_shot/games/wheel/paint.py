"""Letter wheels: the words written into their slots, and the first one's swipe."""

from solve_shot.games.wheel.view import WheelView, swipe_of
from solve_shot.overlay.canvas import Canvas, Word
from solve_shot.overlay.subject import Subject


def paint(subject: Subject[WheelView]) -> Canvas[WheelView]:
    canvas = Canvas(subject)
    needed = [word for word in canvas.waiting if not word.entry.bonus]
    words = [canvas.alone] if canvas.alone else needed
    for word in reversed(words):
        canvas.write_word(word, canvas.view.letters_of([word.entry]))
    _write_in_loose_slots(canvas, words)
    if words and canvas.stage.ring and swipe_of(words[0].entry):
        canvas.stage.ring.trail(swipe_of(words[0].entry), words[0].colour)
    canvas.name(words)
    canvas.list_plainly("Bonus", [word for word in canvas.waiting if word.entry.bonus])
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
