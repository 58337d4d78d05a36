"""Crosswords: letters written into the empty cells. A guess is drawn only on request, and says what it is."""

from collections.abc import Mapping, Sequence
from functools import partial

from solve_shot.games.crossword.view import CrosswordView
from solve_shot.overlay.canvas import Canvas
from solve_shot.overlay.figure import Figure
from solve_shot.overlay.palette import BLACK, LIGHT, RED
from solve_shot.overlay.pen import rounded
from solve_shot.overlay.stage import drawn_stage
from solve_shot.overlay.subject import Subject
from solve_shot.solvers.board import EMPTY, Cell
from solve_shot.solvers.crossword.puzzle import Slot

_MOST_SLOTS = 14


def paint(subject: Subject[CrosswordView]) -> Canvas[CrosswordView]:
    view = subject.view
    canvas = Canvas(subject, partial(drawn_stage, draw_board=partial(_draw_ruled, slots=view.findings.slots)))
    if canvas.alone:
        canvas.write_word(canvas.alone, view.letters_of([canvas.alone.entry]))
        canvas.name([canvas.alone])
    elif view.caveat and not canvas.chosen:
        _write(canvas, view.findings.forced)
        _list_candidates(canvas)
    else:
        _write(canvas, view.letters_of(canvas.solution))
    for slot in view.findings.slots:
        if slot.blamed:
            canvas.board.frame(slot.path, RED)
    return canvas


def _write(canvas: Canvas[CrosswordView], letters: Mapping[Cell, str]) -> None:
    for cell, letter in canvas.view.unwritten(letters).items():
        canvas.board.write(cell, letter)


def _list_candidates(canvas: Canvas[CrosswordView]) -> None:
    slots = canvas.view.started_slots()
    # Where there are too many to list, those with the most letters have the surest candidates.
    kept = sorted(slots, key=lambda slot: slot.pattern.count(EMPTY) / slot.length)[:_MOST_SLOTS]
    canvas.panel.note("The likeliest words:" if slots else "Write in a few letters first, to get words that fit them.")
    canvas.panel.table([(slot.name, ", ".join(slot.candidates)) for slot in slots if slot in kept])
    if len(slots) > len(kept):
        canvas.panel.note(f"And {len(slots) - len(kept)} more slots in the full list.")


def _draw_ruled(figure: Figure[Cell], slots: Sequence[Slot]) -> None:
    figure.pen.fill(figure.bounds, BLACK)
    figure.pen.stroke(figure.bounds, 0.04, BLACK)
    square = rounded(0.95, 0.95, 0)
    for cell, letter in figure.letters.items():
        figure.pen.fill(figure.points[cell] + square, LIGHT.paper if letter == EMPTY else LIGHT.tile)
    figure.draw_letters(BLACK)
    for start, number in {slot.start: str(slot.number) for slot in slots}.items():
        figure.pen.text(figure.points[start] - 0.42 + 0.06 * len(number) - 0.34j, number, 0.2, LIGHT.faint)
