"""The answer, and what the player says the game made of it."""

from dataclasses import replace

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response
from werkzeug.exceptions import BadRequest

from solve_shot import Entry, Puzzle
from solve_shot.clues import parse_locks
from solve_shot.server.desk import IMAGE_EXPIRED, Attempt, Mark, admitted, desk
from solve_shot.server.walk import Walk

blueprint = Blueprint("answer", __name__, url_prefix="/answers/<attempt_id>")

LONGER_SECONDS = 20


@blueprint.get("")
def show(attempt_id: str) -> tuple[str, int]:
    attempt = desk().fetch(attempt_id)
    if attempt.result.status == "no-board":
        return render_template("no_board.html", attempt_id=attempt_id, attempt=attempt), 422
    walk = Walk.at(attempt, request.args)
    notices = dict.fromkeys(n.text for n in attempt.result.remarks + (IMAGE_EXPIRED,) * attempt.image_expired)
    page = render_template("answer.html", attempt_id=attempt_id, walk=walk, notices=notices, longer=LONGER_SECONDS)
    return page, 200


@blueprint.post("/marks")
@admitted
def mark(attempt_id: str) -> Response:
    """Locks or bans a word, or takes that back, and solves again."""
    before = Walk.at(desk().fetch(attempt_id), request.args)
    puzzle, said = _marked(before)
    attempt = replace(_solved_again(before.attempt, puzzle), mark=said)

    step = None if before.step is None else Walk(attempt).step_after(before)
    if not said and before.attempt.mark:
        words = [entry.word for entry in Walk(attempt).entries]
        step = words.index(before.attempt.mark.word) if before.attempt.mark.word in words else step
    return redirect(url_for(".show", attempt_id=desk().keep(attempt), step=step), 303)


@blueprint.post("/longer")
@admitted
def search_longer(attempt_id: str) -> Response:
    before = desk().fetch(attempt_id)
    attempt = _solved_again(before, before.result.puzzle, improve=True, time_limit=LONGER_SECONDS)
    return redirect(url_for(".show", attempt_id=desk().keep(attempt)), 303)


@blueprint.post("/spoil")
def spoil(attempt_id: str) -> Response:
    """Shows all of an answer that was only hinted at."""
    attempt = replace(desk().fetch(attempt_id), hint=False, mark=None)
    return redirect(url_for(".show", attempt_id=desk().keep(attempt)), 303)


def _solved_again(before: Attempt, puzzle: Puzzle, **options: object) -> Attempt:
    shot = before.result.shot
    result = desk().solve(replace(shot, puzzle=puzzle) if shot else puzzle, **options)
    return replace(before, result=result, mark=None)


def _marked(walk: Walk) -> tuple[Puzzle, Mark | None]:
    """The word in hand is named by its place, since a page of hints must not hold it."""
    result, entry, form = walk.attempt.result, walk.entry, request.form
    if word := form.get("undo"):
        return replace(result.puzzle, **result.view.untried(Entry(word, ()))), None
    if entry and form.get("verdict") == "refused":
        return replace(result.puzzle, **result.view.refused(entry)), Mark(entry.word, taken=False)
    written = [Entry(*lock) for lock in parse_locks(form.get("lock", ""))]
    for taken in [entry] if entry and form.get("verdict") == "took" else written:
        return replace(result.puzzle, **result.view.took(taken)), Mark(taken.word, taken=True)
    raise BadRequest("No word was chosen. Go back, and choose one.")
