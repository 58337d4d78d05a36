"""Crosswords: letters written into the empty cells. A guess is drawn on a tile, and mostly only on request."""

from collections.abc import Mapping
from functools import partial

from solve_shot.games.crossword.view import CrosswordView
from solve_shot.overlay.canvas import Canvas
from solve_shot.overlay.figure import Figure
from solve_shot.overlay.palette import AMBER, BLACK, LIGHT, RED, Colour
from solve_shot.overlay.pen import rounded
from solve_shot.overlay.stage import drawn_stage
from solve_shot.overlay.subject import Subject
from solve_shot.solvers.board import EMPTY, Cell
from solve_shot.solvers.crossword.puzzle import Crossword
from solve_shot.solvers.slots import slot_paths

_MOST_SLOTS = 14
_MOST_CLUES = 3  # that are written out in full
_BAR = 0.13


def paint(subject: Subject[CrosswordView]) -> Canvas[CrosswordView]:
    view = subject.view
    canvas = Canvas(subject, partial(drawn_stage, draw_board=partial(_draw_ruled, puzzle=view.puzzle)))
    sure = view.letters_of(filter(view.is_sure, canvas.solution))
    if canvas.alone:
        canvas.write_word(canvas.alone, view.letters_of([canvas.alone.entry]))
        canvas.name([canvas.alone])
    elif view.caveat and not canvas.chosen:
        _write(canvas, sure)
        spelt = view.letters_of(filter(view.is_spelt, view.best))  # worth seeing, though it is not sure
        _write(canvas, {cell: letter for cell, letter in spelt.items() if cell not in sure}, AMBER)
        _list_candidates(canvas)
    else:
        _write(canvas, sure)
        if guesses := {cell: x for cell, x in view.letters_of(canvas.solution).items() if cell not in sure}:
            _write(canvas, guesses, AMBER)
            canvas.panel.note("The letters on tiles are guesses.")
    for slot in view.findings.slots:
        if slot.blamed:
            canvas.board.frame(slot.path, RED)
    for line in view.remarks():
        canvas.panel.alert(line)
    return canvas


def _write(canvas: Canvas[CrosswordView], letters: Mapping[Cell, str], tile: Colour | None = None) -> None:
    for cell, letter in canvas.view.unwritten(letters).items():
        canvas.board.write(cell, letter, tile)


def _list_candidates(canvas: Canvas[CrosswordView]) -> None:
    view, panel, slots = canvas.view, canvas.panel, canvas.view.open_slots()
    clued = [slot for slot in slots if slot.clue]
    if len(clued) <= _MOST_CLUES:  # the clue that the player is stuck on comes first
        for slot in clued:
            panel.note(f"{slot.name}: {slot.clue}")
            panel.table([("Perhaps", view.choices(slot))])
            for line in view.wordplay(slot):
                panel.note(line)
            slots.remove(slot)
    if len(view.slots) == 1 and slots:
        panel.note(f"The likeliest words: {view.choices(slots[0])}")
    elif slots:
        kept = sorted(slots, key=lambda slot: (not any(slot.reasons), not slot.clue, -max(slot.chances, default=0)))[
            :_MOST_SLOTS
        ]
        panel.note("The likeliest words, which are guesses:")
        panel.table([(slot.name, view.choices(slot)) for slot in slots if slot in kept])
        for slot in (slot for slot in slots if slot in kept):
            for line in view.wordplay(slot)[:1]:
                panel.note(f"{slot.name}: {line}")
        if len(slots) > len(kept):
            panel.note(f"And {len(slots) - len(kept)} more slots in the full list.")
    elif not view.puzzle.clues:
        panel.note("Send the clues with the grid, or write in a few letters, to get words that fit.")


def _draw_ruled(figure: Figure[Cell], puzzle: Crossword) -> None:
    figure.pen.fill(figure.bounds, BLACK)
    figure.pen.stroke(figure.bounds, 0.04, BLACK)
    square = rounded(0.95, 0.95, 0)
    for cell, letter in figure.letters.items():
        figure.pen.fill(figure.points[cell] + square, LIGHT.paper if letter == EMPTY else LIGHT.tile)
    for first, second in (bar for bar in puzzle.bars if figure.points.keys() >= {*bar}):
        shape = rounded(_BAR, 1, 0) if first[0] == second[0] else rounded(1, _BAR, 0)
        figure.pen.fill((figure.points[first] + figure.points[second]) / 2 + shape, BLACK)
    figure.draw_letters(BLACK)
    for start, number in {path[0]: str(n) for n, _, path in slot_paths(puzzle.board, puzzle.bars)}.items():
        figure.pen.text(figure.points[start] - 0.42 + 0.06 * len(number) - 0.34j, number, 0.2, LIGHT.faint)
