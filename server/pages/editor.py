"""The form in which a reading is corrected, or a puzzle is typed."""

from typing import NamedTuple

from flask import Blueprint, make_response, redirect, render_template, request, url_for
from werkzeug import Response
from werkzeug.exceptions import ServiceUnavailable

from solve_shot import GAMES, InputError, Puzzle
from solve_shot.server.desk import FORM_BYTES, IMAGE_EXPIRED, Attempt, desk
from solve_shot.server.draft import FORM_FIELDS, USUAL_SIZE, Cell, CellsError, Draft, parse_size
from solve_shot.server.errors import error_code
from solve_shot.server.preferences import Preferences

blueprint = Blueprint("editor", __name__)

MAX_DOUBTS_LISTED = 12  # more are still marked in the grid


class Reading(NamedTuple):
    """What a cell was read as, and might be."""

    choices: tuple[str, ...]
    doubtful: bool


@blueprint.get("/type")
def start() -> str:
    """Asks for the game, and then gives an empty grid of its usual size."""
    chosen, game = Preferences.remembered(), request.args.get("game")
    if game not in GAMES:
        return render_template("choose_game.html", chosen=chosen, error=None)
    size = parse_size(request.args, GAMES[game].usual_size)
    return _page(Draft(game, chosen.lang, hint=chosen.hint).resized(*size), None)


@blueprint.get("/answers/<attempt_id>/edit")
def correct(attempt_id: str) -> str:
    attempt = desk().fetch(attempt_id)
    draft = Draft.of(attempt.result.puzzle, hint=attempt.hint)
    needs_board = draft.game not in GAMES or GAMES[draft.game].needs_board
    return _page(draft if draft.cells or not needs_board else draft.resized(*USUAL_SIZE), attempt_id)


@blueprint.post("/type")
@blueprint.post("/answers/<attempt_id>/edit")
def submit(attempt_id: str | None = None) -> Response:
    """The form holds the whole puzzle, so it is solved even if all that was kept of it has expired."""
    request.max_content_length = FORM_BYTES
    draft = Draft.posted(request.form)
    try:
        size = parse_size(request.form, draft.size)
        if size != draft.size or "resize" in request.form:
            return make_response(_page(draft.resized(*size), attempt_id))
        with desk().admission.admitted(0):
            attempt = _solved(draft, attempt_id)
    except ServiceUnavailable as busy:
        return make_response(_page(draft, attempt_id, busy.description), 503)
    except InputError as error:
        return make_response(_page(draft, attempt_id, error), error_code(error))
    return redirect(url_for("answer.show", attempt_id=desk().keep(attempt)), 303)


def _solved(draft: Draft, attempt_id: str | None) -> Attempt:
    before = desk().find(attempt_id)
    puzzle = draft.puzzle(before.result.puzzle if before else Puzzle())
    shot = before.result.shot if before else None
    result = desk().solve(shot, board=puzzle) if shot else desk().solve(puzzle)
    if result.error:
        raise result.error
    if not before and draft.pictured:
        result.remarks += (IMAGE_EXPIRED,)
    image_id = before.image_id if before and (result.shot or before.image_expired) else None
    return Attempt(result, draft.hint, image_id)


def _page(draft: Draft, attempt_id: str | None, error: InputError | str | None = None) -> str:
    attempt = desk().find(attempt_id)
    readings = _readings(attempt, draft) if attempt else {}
    return render_template(
        "editor.html",
        draft=draft,
        fields=FORM_FIELDS.values(),
        attempt_id=attempt_id if attempt else None,
        shot=attempt.result.shot if attempt else None,
        readings=readings,
        doubts=[cell for cell, reading in readings.items() if reading.doubtful][:MAX_DOUBTS_LISTED],
        error=error,
        faulty=set(error.cells) if isinstance(error, CellsError) else set(),
    )


def _readings(attempt: Attempt, draft: Draft) -> dict[Cell, Reading]:
    """One for each cell, if the form's grid is still the one in the screenshot."""
    shot, doubtful = attempt.result.shot, set(attempt.result.doubtful)
    if not shot or not shot.grid or (shot.grid.lattice.height, shot.grid.lattice.width) != draft.size:
        return {}
    readings = dict.fromkeys(shot.grid.lattice.cells, Reading((), doubtful=False))
    for cell, letter in shot.grid.letters.items():
        choices = dict.fromkeys(text for text in (letter.text, *letter.runners_up[:3]) if text != "?")
        readings[cell] = Reading(tuple(choices), cell in doubtful)
    return readings
