"""Reading a screenshot again: between corners that the player marks, or as another game."""

from collections.abc import Mapping
from dataclasses import replace

from flask import Blueprint, make_response, render_template, request
from werkzeug import Response

from solve_shot import InputError, Result, Shot
from solve_shot.actions import Action
from solve_shot.playing import history, resumed, settled
from solve_shot.server.attempts import Attempt, Verdict, store
from solve_shot.server.errors import error_code
from solve_shot.server.fields import number
from solve_shot.server.jobs import admitted, jobs
from solve_shot.server.pages.answer import address, progress_at, redirect_to
from solve_shot.server.preferences import USUAL_LANG
from solve_shot.server.progress import Progress
from solve_shot.server.puzzle_form import USUAL_SIZE, parse_size
from solve_shot.server.said import Said, cell_at, point_of

blueprint = Blueprint("rereading", __name__, url_prefix="/answers/<attempt_id>")

CORNERS = ("Top left", "Top right", "Bottom right", "Bottom left")
FEWEST_MARKED = 2  # rows, and columns
_FIRST_GUESS = ((20.0, 30.0), (80.0, 30.0), (80.0, 70.0), (20.0, 70.0))


@blueprint.get("/corners")
def corners(attempt_id: str) -> str:
    """Corners are given in percent of the image's sides, which a person can judge without JavaScript."""
    shot, said = store().fetch_shot(attempt_id), store().fetch(attempt_id).said
    points, size = list(_FIRST_GUESS), USUAL_SIZE
    if shot.grid:
        size = _markable((shot.grid.lattice.height, shot.grid.lattice.width))
        points = (100 * shot.grid.lattice.cropped(0, 0, *size).corners / shot.image.size).clip(0, 100).tolist()
    if said.corners:
        across, down = _percent(shot)
        points = [(x / across, y / down) for x, y in said.corners]
    rows, columns = _markable(said.size or size)
    values = {f"{axis}{i}": f"{v:.2f}" for i, point in enumerate(points) for axis, v in zip("xy", point, strict=True)}
    return _page(attempt_id, shot, values | {"rows": str(rows), "columns": str(columns), "game": said.game or ""})


@blueprint.post("/corners")
@admitted
def between_corners(attempt_id: str) -> Response:
    before, shot, form = progress_at(attempt_id), store().fetch_shot(attempt_id), request.form
    across, down = _percent(shot)
    try:
        points = [[number(f"{name} {a}", form.get(f"{a}{i}", "")) for a in "xy"] for i, name in enumerate(CORNERS)]
        marked, size = tuple((x * across, y * down) for x, y in points), parse_size(form, (0, 0))
        said = replace(before.attempt.said, corners=marked, size=size, game=form.get("game") or None)
        undo = before.attempt.came_from or address(attempt_id, before)
        return redirect_to(_read_again(before, said, Verdict("You marked", "the corners", undo)))
    except InputError as error:
        return make_response(_page(attempt_id, shot, form, error), error_code(error))


@blueprint.post("/game")
@admitted
def as_game(attempt_id: str) -> Response:
    before = progress_at(attempt_id)
    said, result = replace(before.attempt.said, game=request.form["game"]), before.played
    verdict = Verdict("You chose", "the game", address(attempt_id, before))
    if said.game != result.game:
        return redirect_to(_read_again(before, said, verdict))
    shot = result.shot and replace(result.shot, notices=tuple(n for n in result.shot.notices if n.doubt != "game"))
    result = settled(replace(result, shot=shot), jobs().solve)
    return redirect_to(replace(before.attempt, result=result, verdict=verdict, said=said))


def _read_again(before: Progress, said: Said, verdict: Verdict) -> Attempt:
    """All that was said is said again, and all that was played is played again."""
    old = before.played
    start = _start(old, said)
    if start.status == "read":
        actions = [_moved(action, old.shot, start.shot) for action in history(old)]
        result = settled(resumed(start, actions), jobs().solve)
    else:  # the game waits for a better reading
        result = replace(start, start=old.opening, actions=old.actions)
    return Attempt(result, before.attempt.hint, before.attempt.image_id, verdict.less(old, result), said)


def _start(old: Result, said: Said) -> Result:
    if not old.shot:
        return jobs().solve(old.opening.changed(lock=(), ban=()), game=said.game, read=True)
    # A language that was found by itself holds too, since marked cells may not be enough to find it again.
    if not said.lang and old.opening.language.code != USUAL_LANG:
        said = replace(said, lang=old.opening.language.code)
    result = jobs().read(replace(old.shot, puzzle=old.opening if old.opening.game else None), **said.options)
    if result.error and not result.puzzle.board.tiles:
        raise result.error
    return jobs().solve(said.applied(result.shot), read=True) if result.shot and result.shot.puzzle else result


def _moved(action: Action, old: Shot | None, new: Shot | None) -> Action:
    """To the cells that now lie where its own did."""
    path = [cell_at(new, point) for cell in action.path if new and (point := point_of(old, cell))]
    return replace(action, path=tuple(filter(None, path))) if path and all(path) else action


def _percent(shot: Shot) -> list[float]:
    """Of the original's width and height, in its pixels."""
    return [side * shot.reduction / 100 for side in shot.image.size]


def _markable(size: tuple[int, int]) -> tuple[int, int]:
    return max(size[0], FEWEST_MARKED), max(size[1], FEWEST_MARKED)


def _page(attempt_id: str, shot: Shot, values: Mapping[str, str], error: InputError | None = None) -> str:
    back = store().fetch(attempt_id).came_from or address(attempt_id, progress_at(attempt_id))
    return render_template(
        "corners.html", attempt_id=attempt_id, back=back, shot=shot, values=values, error=error, names=CORNERS
    )
