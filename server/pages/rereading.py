"""Reading a screenshot again: between corners that the player marks, or as another game."""

from collections.abc import Mapping
from dataclasses import replace

from flask import Blueprint, make_response, render_template, request
from werkzeug import Response

from solve_shot import InputError, Shot
from solve_shot.server.attempts import Attempt, store
from solve_shot.server.errors import error_code
from solve_shot.server.fields import number
from solve_shot.server.jobs import admitted, jobs
from solve_shot.server.pages.answer import redirect_to
from solve_shot.server.preferences import Preferences
from solve_shot.server.puzzle_form import USUAL_SIZE, parse_size

blueprint = Blueprint("rereading", __name__, url_prefix="/answers/<attempt_id>")

CORNERS = ("Top left", "Top right", "Bottom right", "Bottom left")
_FIRST_GUESS = ((20.0, 30.0), (80.0, 30.0), (80.0, 70.0), (20.0, 70.0))


@blueprint.get("/corners")
def corners(attempt_id: str) -> str:
    """Corners are given in percent of the image's sides, which a person can judge without JavaScript."""
    shot, game = store().fetch_shot(attempt_id), store().fetch(attempt_id).corrections.game
    points, (rows, columns) = list(_FIRST_GUESS), USUAL_SIZE
    if shot.grid:
        lattice = shot.grid.lattice
        points, rows, columns = (100 * lattice.corners / shot.image.size).tolist(), lattice.height, lattice.width
    values = {f"{axis}{i}": f"{v:.2f}" for i, point in enumerate(points) for axis, v in zip("xy", point, strict=True)}
    return _page(attempt_id, shot, values | {"rows": str(rows), "columns": str(columns), "game": game or ""})


@blueprint.post("/corners")
@admitted
def between_corners(attempt_id: str) -> Response:
    before, shot, form = store().fetch(attempt_id), store().fetch_shot(attempt_id), request.form
    across, down = (side * shot.reduction / 100 for side in shot.image.size)
    try:
        points = [[number(f"{name} {a}", form.get(f"{a}{i}", "")) for a in "xy"] for i, name in enumerate(CORNERS)]
        placing = {"corners": [(x * across, y * down) for x, y in points], "size": parse_size(form, (0, 0))}
        return redirect_to(_read_again(replace(before, corrections=replace(before.corrections, placing=placing)), shot))
    except InputError as error:
        return make_response(_page(attempt_id, shot, form, error), error_code(error))


@blueprint.post("/game")
@admitted
def as_game(attempt_id: str) -> Response:
    before, game = store().fetch(attempt_id), request.form["game"]
    result = before.result
    if game == result.game:  # the player says that the guess was right
        remarks = tuple(notice for notice in result.remarks if notice.doubt != "game")
        shot = result.shot and replace(result.shot, notices=tuple(n for n in result.shot.notices if n in remarks))
        result = replace(result, remarks=remarks, shot=shot)
    elif result.shot:
        return redirect_to(_read_again(before, result.shot))
    else:
        result = jobs().solve(result.puzzle.changed(lock=(), ban=()), game=game)
    return redirect_to(replace(before, result=result, verdict=None, corrections=replace(before.corrections, game=game)))


def _read_again(before: Attempt, shot: Shot) -> Attempt:
    """What the player has corrected is kept; and the words tried, if the board is as it was."""
    kept, old = replace(before.corrections, game=request.form.get("game") or None), before.result.puzzle
    lang = kept.lang or (None if shot.puzzle else Preferences.remembered().chosen_lang)
    result = jobs().read(shot, game=kept.game, lang=lang, **kept.clues, **kept.placing)
    if result.error and not result.puzzle.board.tiles:
        raise result.error
    if result.shot and result.shot.puzzle:
        shot = kept.applied(result.shot)
        same = shot.puzzle and (shot.puzzle.game, shot.puzzle.board) == (old.game, old.board)
        result = jobs().solve(shot, **{"lock": old.lock, "ban": old.ban} if same else {})
    return Attempt(result, before.hint, before.image_id, corrections=kept)


def _page(attempt_id: str, shot: Shot, values: Mapping[str, str], error: InputError | None = None) -> str:
    return render_template("corners.html", attempt_id=attempt_id, shot=shot, values=values, error=error, names=CORNERS)
