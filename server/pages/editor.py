"""The form in which a reading is corrected, or a puzzle is typed."""

from dataclasses import replace
from typing import NamedTuple

from flask import Blueprint, make_response, redirect, render_template, request, url_for
from werkzeug import Response
from werkzeug.exceptions import ServiceUnavailable

from solve_shot import GAMES, InputError, Puzzle, Result
from solve_shot.fields import Field
from solve_shot.playing import play, resumed, settled, without
from solve_shot.server.attempts import IMAGE_EXPIRED, Attempt, Verdict, store
from solve_shot.server.correcting import added, rebased, unticked
from solve_shot.server.errors import error_code
from solve_shot.server.jobs import FORM_BYTES, jobs
from solve_shot.server.pages.answer import address, progress_at, redirect_to
from solve_shot.server.preferences import Preferences
from solve_shot.server.puzzle_form import FORM_FIELDS, USUAL_SIZE, Cell, CellsError, PuzzleForm, parse_size
from solve_shot.server.said import Said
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
    size = parse_size(request.args, _empty_size(game))
    return _page(PuzzleForm(game, chosen.lang, hint=chosen.hint).resized(*size), None)


@blueprint.get("/answers/<attempt_id>/edit")
def correct(attempt_id: str) -> str:
    """The form is of the game as it stands."""
    progress = progress_at(attempt_id)
    form = PuzzleForm.of(progress.played.puzzle, hint=progress.attempt.hint)
    return _page(form if form.cells else form.resized(*_empty_size(form.game)), attempt_id)


@blueprint.post("/type")
@blueprint.post("/answers/<attempt_id>/edit")
def submit(attempt_id: str = "") -> Response:
    """The form holds the whole puzzle, so it is solved even if all that was kept of it has expired."""
    request.max_content_length = FORM_BYTES
    form = PuzzleForm.posted(request.form)
    try:
        form = form.resized(*parse_size(request.form, form.size))
        if "resize" in request.form:
            return make_response(_page(form, attempt_id))
        if "corners" in request.form and attempt_id:
            return redirect(url_for("rereading.corners", attempt_id=store().keep(_noted(form, attempt_id))), 303)
        with jobs().limit.admitted(0):
            return redirect_to(_corrected(form, attempt_id) if store().find(attempt_id) else _typed(form))
    except ServiceUnavailable as busy:
        return make_response(_page(form, attempt_id, busy.description), 503)
    except InputError as error:
        return make_response(_page(form, attempt_id, error), error_code(error))


def _empty_size(game: str) -> tuple[int, int]:
    return max(GAMES[game].usual_size, GAMES[game].form_size) if game in GAMES else USUAL_SIZE


def _typed(form: PuzzleForm) -> Attempt:
    result = _checked(jobs().solve(form.puzzle(Puzzle())))
    return Attempt(result.with_remarks(*[IMAGE_EXPIRED] * form.pictured), form.hint)


def _corrected(form: PuzzleForm, attempt_id: str) -> Attempt:
    before = progress_at(attempt_id)
    shown = before.played
    opening, original, actions = rebased(form, shown)
    puzzle, shot = opening.puzzle(original), shown.shot
    start = _checked(jobs().solve(shot, board=puzzle, read=True) if shot else jobs().solve(puzzle, read=True))
    result = _checked(settled(resumed(start, actions), jobs().solve))
    if tried := added(form):
        result = play(result, *tried, solver=jobs().solve)
    # What the actions wrote on the board may be there still, as part of the start.
    unwanted = [*unticked(form, shown), *(action for action in shown.actions if action not in actions)]
    verdict = Verdict("You corrected", "the puzzle", address(attempt_id, before)).less(shown, result, *unwanted)
    said = _said(before.attempt, form, opening, shown)
    return Attempt(result, form.hint, before.attempt.image_id, verdict, said)


def _noted(form: PuzzleForm, attempt_id: str) -> Attempt:
    """The form's changes, kept for the reading that is to come."""
    before = progress_at(attempt_id)
    shown = before.played
    opening, _, actions = rebased(form, shown)
    start = without(shown, *unticked(form, shown)).opening
    result = replace(shown, start=start, actions=(*actions, *added(form)))
    said = _said(before.attempt, form, opening, shown)
    return replace(before.attempt, result=result, hint=form.hint, said=said, came_from=address(attempt_id, before))


def _said(before: Attempt, form: PuzzleForm, opening: PuzzleForm, shown: Result) -> Said:
    said = before.said.with_changes(shown, opening)
    return replace(said, unplayed=said.unplayed | {action.word for action in unticked(form, shown)})


def _checked(result: Result) -> Result:
    if result.error:
        raise result.error
    return result


def _page(form: PuzzleForm, attempt_id: str | None, error: InputError | str | None = None) -> str:
    attempt = store().find(attempt_id)
    result = attempt and (attempt.result.as_hint(0) if attempt.hint and attempt.result.solutions else attempt.result)
    readings = _readings(result, form) if result else {}
    return render_template(
        "editor.html",
        form=form,
        fields=_fields(form.game),
        attempt_id=attempt_id if attempt else None,
        back=address(attempt_id, progress_at(attempt_id)) if attempt_id and attempt else url_for("editor.start"),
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
