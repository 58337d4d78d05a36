"""The form in which a reading is corrected, or a puzzle is typed."""

from dataclasses import replace
from typing import NamedTuple

from flask import Blueprint, make_response, redirect, render_template, request, url_for
from werkzeug import Response
from werkzeug.exceptions import ServiceUnavailable

from solve_shot import GAMES, InputError, Puzzle, Result
from solve_shot.fields import Field
from solve_shot.server.attempts import IMAGE_EXPIRED, Attempt, store
from solve_shot.server.corrections import Corrections
from solve_shot.server.errors import error_code
from solve_shot.server.jobs import FORM_BYTES, jobs
from solve_shot.server.pages.answer import redirect_to
from solve_shot.server.preferences import Preferences
from solve_shot.server.puzzle_form import FORM_FIELDS, USUAL_SIZE, Cell, CellsError, PuzzleForm, parse_size
from solve_shot.text_puzzle import format_cell

blueprint = Blueprint("editor", __name__)

MAX_DOUBTS_LISTED = 12  # more are still marked in the grid
MOST_RUNNERS_UP = 3


class CellReading(NamedTuple):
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
    return _page(PuzzleForm(game, chosen.lang, hint=chosen.hint).resized(*size), None)


@blueprint.get("/answers/<attempt_id>/edit")
def correct(attempt_id: str) -> str:
    attempt = store().fetch(attempt_id)
    form = PuzzleForm.of(attempt.result.puzzle, hint=attempt.hint)
    usual_size = GAMES[form.game].usual_size if form.game in GAMES else USUAL_SIZE
    return _page(form if form.cells else form.resized(*usual_size), attempt_id)


@blueprint.post("/type")
@blueprint.post("/answers/<attempt_id>/edit")
def submit(attempt_id: str | None = None) -> Response:
    """The form holds the whole puzzle, so it is solved even if all that was kept of it has expired."""
    request.max_content_length = FORM_BYTES
    form = PuzzleForm.posted(request.form)
    try:
        form = form.resized(*parse_size(request.form, form.size))
        if "resize" in request.form:
            return make_response(_page(form, attempt_id))
        if "corners" in request.form and attempt_id:
            before = store().fetch(attempt_id)
            kept = replace(before, hint=form.hint, corrections=before.corrections.with_changes(before.result, form))
            return redirect(url_for("rereading.corners", attempt_id=store().keep(kept)), 303)
        with jobs().limit.admitted(0):
            return redirect_to(_solved(form, store().find(attempt_id)))
    except ServiceUnavailable as busy:
        return make_response(_page(form, attempt_id, busy.description), 503)
    except InputError as error:
        return make_response(_page(form, attempt_id, error), error_code(error))


def _solved(form: PuzzleForm, before: Attempt | None) -> Attempt:
    puzzle = form.puzzle(before.result.puzzle if before else Puzzle())
    shot = before.result.shot if before else None
    result = jobs().solve(shot, board=puzzle) if shot else jobs().solve(puzzle)
    if result.error:
        raise result.error
    if not before and form.pictured:
        result = result.with_remarks(IMAGE_EXPIRED)
    image_id = before.image_id if before and (result.shot or before.image_expired) else None
    corrections = before.corrections.with_changes(before.result, form) if before else Corrections()
    return Attempt(result, form.hint, image_id, corrections=corrections)


def _page(form: PuzzleForm, attempt_id: str | None, error: InputError | str | None = None) -> str:
    attempt = store().find(attempt_id)
    result = attempt and (attempt.result.as_hint(0) if attempt.hint and attempt.result.solutions else attempt.result)
    readings = _readings(result, form) if result else {}
    return render_template(
        "editor.html",
        form=form,
        fields=_fields(form.game),
        attempt_id=attempt_id if attempt else None,
        shot=result.shot if result else None,
        doubts=[notice for notice in result.remarks + result.reasons if notice.doubt] if result else [],
        readings=readings,
        doubtful=[cell for cell, reading in readings.items() if reading.doubtful][:MAX_DOUBTS_LISTED],
        error=error,
        faulty=set(error.cells) if isinstance(error, CellsError) else set(),
    )


def _fields(game: str) -> list[Field]:
    """Every game's, so that the game can be changed; the chosen one's first, and in its own words."""
    own = {field.name: field for field in (GAMES[game].fields if game in GAMES else ()) if field.name in FORM_FIELDS}
    return [*own.values(), *(field for name, field in FORM_FIELDS.items() if name not in own)]


def _readings(result: Result, form: PuzzleForm) -> dict[Cell, CellReading]:
    """One for each cell, if the form's grid is still the one in the screenshot."""
    grid, board = result.shot and result.shot.grid, result.puzzle.board
    if not grid or not (grid.lattice.height, grid.lattice.width) == (board.height, board.width) == form.size:
        return {}
    readings, doubtful = {}, set(result.doubtful)
    for cell in grid.lattice.cells:
        letter = grid.cells.get(cell)
        texts = [letter.text, *letter.runners_up[:MOST_RUNNERS_UP]] if letter else []
        # A tile's value and bonus stay with it, whatever its letter.
        alone = board.cropped(*cell, 1, 1)
        choices = (format_cell(alone.changed({(0, 0): t}), (0, 0)) if t.isalpha() else t for t in texts if t != "?")
        readings[cell] = CellReading(tuple(dict.fromkeys(choices)), cell in doubtful)
    return readings
