"""Crosswords: letters written into the empty cells. A guess is drawn only on request, and says what it is."""

from collections.abc import Mapping

from solve_shot import showing
from solve_shot.overlay.palette import RED
from solve_shot.overlay.scene import Scene
from solve_shot.solvers.board import EMPTY, Cell

_MOST_SLOTS = 14


def paint(scene: Scene) -> None:
    result, board = scene.result, scene.board
    if scene.alone:
        scene.write_word(scene.alone)
        scene.name([scene.alone])
    elif showing.is_guess(result) and not scene.chosen:
        _write(scene, result.answer.forced)
        _list_candidates(scene)
    else:
        _write(scene, showing.written(result, scene.solution))
    for slot in result.answer.slots:
        if slot.blamed:
            board.frame(showing.slot_path(slot), RED)


def _write(scene: Scene, letters: Mapping[Cell, str]) -> None:
    for cell, letter in letters.items():
        if showing.is_open(scene.result, cell):
            scene.board.write(cell, letter)


def _list_candidates(scene: Scene) -> None:
    slots = showing.started_slots(scene.result)
    # Where there are too many to list, those with the most letters have the surest candidates.
    kept = sorted(slots, key=lambda slot: slot.pattern.count(EMPTY) / slot.length)[:_MOST_SLOTS]
    scene.panel.note("The likeliest words:" if slots else "Write in a few letters first, to get words that fit them.")
    scene.panel.table([(showing.slot_name(slot), ", ".join(slot.candidates)) for slot in slots if slot in kept])
    if len(slots) > len(kept):
        scene.panel.note(f"And {len(slots) - len(kept)} more slots in the full list.")
