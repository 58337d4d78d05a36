"""The answer, and what the player says the game made of it."""

from dataclasses import replace

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response
from werkzeug.exceptions import BadRequest

from solve_shot import Entry, Puzzle, Result
from solve_shot.clues import parse_locks
from solve_shot.fields import Field
from solve_shot.server.attempts import IMAGE_EXPIRED, Attempt, Verdict, store
from solve_shot.server.jobs import admitted, jobs
from solve_shot.server.progress import Progress
from solve_shot.server.puzzle_form import FORM_FIELDS
from solve_shot.view import Changes

blueprint = Blueprint("answer", __name__, url_prefix="/answers/<attempt_id>")

LONGER_SECONDS = 20


@blueprint.get("")
def show(attempt_id: str) -> tuple[str, int]:
    attempt = store().fetch(attempt_id)
    if attempt.result.status == "no-board":
        return render_template("no_board.html", attempt_id=attempt_id, result=attempt.result), 422
    progress = Progress.at(attempt, request.args)
    remarks = progress.shown.remarks + (IMAGE_EXPIRED,) * attempt.image_expired
    notes = dict.fromkeys(notice.text for notice in remarks if not notice.doubt)
    facts = {"notes": notes, "clues_read": _clues_read(attempt.result.puzzle), "longer": LONGER_SECONDS}
    page = render_template("answer.html", attempt_id=attempt_id, progress=progress, **facts)
    return page, 200


@blueprint.post("/verdicts")
@admitted
def judge(attempt_id: str) -> Response:
    """Says what the game made of a word, and solves again. The words stepped past on the way to it stay played."""
    before = Progress.at(store().fetch(attempt_id), request.args)
    result = before.attempt.result
    for entry in before.passed:
        result = _changed(result, result.view.took(entry))
    action, word, changes = _verdict(before, result)
    verdict = Verdict(action, word, url_for(".show", attempt_id=attempt_id, **before.query), len(before.passed))
    return _go_on(before, replace(_solved_again(before.attempt, _changed(result, changes)), verdict=verdict))


@blueprint.post("/untried")
@admitted
def take_back(attempt_id: str) -> Response:
    before = Progress.at(store().fetch(attempt_id), request.args)
    word, result = request.form["word"], before.attempt.result
    attempt = _solved_again(before.attempt, _changed(result, result.view.untried(Entry(word, ()))))
    verdict = Verdict("You took back", word, url_for(".show", attempt_id=attempt_id, **before.query))
    return _go_on(before, replace(attempt, verdict=verdict))


@blueprint.post("/longer")
@admitted
def search_longer(attempt_id: str) -> Response:
    before = store().fetch(attempt_id)
    return redirect_to(_solved_again(before, before.result, improve=True, time_limit=LONGER_SECONDS))


@blueprint.post("/spoil")
def spoil(attempt_id: str) -> Response:
    """Shows all of an answer that was only hinted at."""
    return redirect_to(replace(store().fetch(attempt_id), hint=False, verdict=None))


def redirect_to(attempt: Attempt, **place: int | None) -> Response:
    """Keeps the attempt, and sends the browser to its page."""
    return redirect(url_for("answer.show", attempt_id=store().keep(attempt), **place), 303)  # type: ignore[arg-type]


def _clues_read(puzzle: Puzzle) -> list[tuple[Field, str]]:
    """The short ones, since the picture is cut down to the board and a misreading would go unseen."""
    read = (field for name, field in FORM_FIELDS.items() if name in puzzle.pictured_clues and name in puzzle.given)
    return [(field, field.format(puzzle.given[field.name])) for field in read if field.kind in ("letters", "choice")]


def _verdict(progress: Progress, result: Result) -> tuple[str, str, Changes]:
    """The word in hand is named by its place, since a page of hints must not hold it."""
    form, view, entry = request.form, result.view, progress.entry
    match form.get("verdict"):
        case "took" | "refused" if not (entry and progress.entry_is_shown):
            raise BadRequest("Look at the word before you say what the game made of it.")
        case "took" if entry:
            return "The game took", entry.word, view.took(entry)
        case "refused" if entry:
            return "The game refused", entry.word, view.refused(entry)
        case "replied":
            word = form.get("word", "").strip().upper()
            codes = "".join(code for name, code in form.items() if name.startswith("reply-"))
            return "You played", word, view.replied(word, codes)
    for other in (other for other in progress.rest_of_move if other.word == form.get("refused")):
        return "The game refused", other.word, view.refused(other)
    if len(locks := parse_locks(form.get("lock", ""))) != 1:
        raise BadRequest("Give one word that the game took.")
    return "The game took", locks[0].word, view.took(_as_found(Entry(*locks[0]), result))


def _as_found(written: Entry, result: Result) -> Entry:
    """A word that was typed has no tiles, but a solution may know them."""
    fold = result.puzzle.language.fold
    found = (entry for solution in result.solutions for entry in solution if fold(entry.word) == fold(written.word))
    return written if written.path else next(found, written)


def _changed(result: Result, changes: Changes) -> Result:
    return replace(result, puzzle=result.puzzle.changed(**changes))


def _solved_again(before: Attempt, changed: Result, **options: object) -> Attempt:
    result = jobs().solve(replace(changed.shot, puzzle=changed.puzzle) if changed.shot else changed.puzzle, **options)
    if result.error:
        raise result.error
    return replace(before, result=result, verdict=None)


def _go_on(before: Progress, attempt: Attempt) -> Response:
    """A player who had asked to see a guess goes on seeing one."""
    after = Progress(attempt, 0 if before.view.caveat and before.solution is not None else None)
    return redirect_to(attempt, solution=after.solution, step=after.step_after(before))
