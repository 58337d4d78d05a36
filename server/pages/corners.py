"""Marking where the board is, when it was not found or was found wrongly."""

from flask import Blueprint, make_response, redirect, render_template, request, url_for
from werkzeug import Response

from solve_shot import InputError, Result, Shot
from solve_shot.server.desk import Attempt, admitted, desk
from solve_shot.server.draft import USUAL_SIZE, parse_size
from solve_shot.server.errors import error_code
from solve_shot.server.fields import number
from solve_shot.server.preferences import Preferences

blueprint = Blueprint("corners", __name__, url_prefix="/answers/<attempt_id>/corners")

CORNERS = ("Top left", "Top right", "Bottom right", "Bottom left")
_FIRST_GUESS = ((20.0, 30.0), (80.0, 30.0), (80.0, 70.0), (20.0, 70.0))


@blueprint.get("")
def show(attempt_id: str) -> str:
    """Corners are given in percent of the image's sides, which a person can judge without JavaScript."""
    shot = desk().fetch_shot(attempt_id)
    points, (rows, columns) = list(_FIRST_GUESS), USUAL_SIZE
    if shot.grid:
        lattice = shot.grid.lattice
        points, rows, columns = (100 * lattice.corners / shot.image.size).tolist(), lattice.height, lattice.width
    values = {f"{axis}{i}": f"{v:.1f}" for i, point in enumerate(points) for axis, v in zip("xy", point, strict=True)}
    return _page(attempt_id, shot, values | {"rows": str(rows), "columns": str(columns)})


@blueprint.post("")
@admitted
def read_again(attempt_id: str) -> Response:
    before, shot = desk().fetch(attempt_id), desk().fetch_shot(attempt_id)
    try:
        result = _read(shot)
    except InputError as error:
        return make_response(_page(attempt_id, shot, request.form, str(error)), error_code(error))
    attempt = Attempt(result, before.hint, before.image_id)
    return redirect(url_for("answer.show", attempt_id=desk().keep(attempt)), 303)


def _read(shot: Shot) -> Result:
    points = [[number(f"{name} {a}", request.form.get(f"{a}{i}", "")) for a in "xy"] for i, name in enumerate(CORNERS)]
    across, down = (side * shot.reduction / 100 for side in shot.image.size)
    result = desk().solve(
        shot,
        corners=[(x * across, y * down) for x, y in points],
        size=parse_size(request.form, (0, 0)),
        game=request.form.get("game"),
        lang=None if shot.puzzle else Preferences.remembered().lang,
    )
    if result.error and not result.puzzle.board.tiles:
        raise result.error
    return result


def _page(attempt_id: str, shot: Shot, values: dict[str, str], error: str | None = None) -> str:
    return render_template("corners.html", attempt_id=attempt_id, shot=shot, values=values, error=error, names=CORNERS)
