"""The answer, and what the player does in the game."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response
from werkzeug.exceptions import BadRequest

from solve_shot import Entry, Puzzle
from solve_shot.actions import Action, Replied
from solve_shot.fields import Field
from solve_shot.playing import history, play, settled, without
from solve_shot.server.attempts import IMAGE_EXPIRED, Attempt, Verdict, store
from solve_shot.server.jobs import admitted, jobs
from solve_shot.server.progress import Progress
from solve_shot.server.puzzle_form import FORM_FIELDS

blueprint = Blueprint("answer", __name__, url_prefix="/answers/<attempt_id>")

LONGER_SECONDS = 20


def progress_at(attempt_id: str) -> Progress:
    return Progress.at(store().fetch(attempt_id), request.args)


@blueprint.get("")
def show(attempt_id: str) -> tuple[str, int]:
    progress = progress_at(attempt_id)
    attempt = progress.attempt
    if attempt.result.status == "no-board":
        return render_template("no_board.html", attempt_id=attempt_id, result=attempt.result), 422
    remarks = progress.shown.remarks + (IMAGE_EXPIRED,) * attempt.image_expired
    facts = {
        "notes": dict.fromkeys(notice.text for notice in remarks if not notice.doubt),
        "clues_read": _clues_read(attempt.result.puzzle),
        "history": history(attempt.result),
        "longer": LONGER_SECONDS,
    }
    return render_template("answer.html", attempt_id=attempt_id, progress=progress, **facts), 200


@blueprint.post("/verdicts")
@admitted
def act(attempt_id: str) -> Response:
    """Plays the words that are ticked and then what the form says, and solves again."""
    before = progress_at(attempt_id)
    earlier, actions = _actions(before)
    result = play(before.attempt.result, *earlier, *actions, solver=jobs().solve)
    said = [f"{len(earlier):,} more counted as played"] * bool(earlier) + [action.remark for action in actions]
    words = ", ".join(action.word for action in actions)
    verdict = Verdict(actions[-1].heading, words, address(attempt_id, before), tuple(filter(None, said)))
    return _go_on(before, replace(before.attempt, result=result, verdict=verdict))


@blueprint.post("/untried")
@admitted
def take_back(attempt_id: str) -> Response:
    before = progress_at(attempt_id)
    done, number = history(before.attempt.result), request.form.get("action", type=int)
    if number is None or number not in range(len(done)):
        raise BadRequest("Choose a word to take back.")
    action, said = done[number], before.attempt.said
    result = settled(without(before.played, action), jobs().solve)
    verdict = Verdict("You took back", action.word, address(attempt_id, before)).less(before.played, result, action)
    said = replace(said, unplayed=said.unplayed | {action.word})
    return _go_on(before, replace(before.attempt, result=result, verdict=verdict, said=said))


@blueprint.post("/longer")
@admitted
def search_longer(attempt_id: str) -> Response:
    before = progress_at(attempt_id)
    result = play(before.played, solver=partial(jobs().solve, improve=True, time_limit=LONGER_SECONDS))
    verdict = Verdict("You searched", "longer", address(attempt_id, before))
    return redirect_to(replace(before.attempt, result=result, verdict=verdict))


@blueprint.post("/spoil")
def spoil(attempt_id: str) -> Response:
    """Shows all of an answer that was only hinted at."""
    return redirect_to(replace(store().fetch(attempt_id), hint=False, verdict=None))


@blueprint.app_template_global()
def address(attempt_id: str, progress: Progress, page: str = "answer.show") -> str:
    return url_for(page, attempt_id=attempt_id, **progress.query)


def redirect_to(attempt: Attempt, **place: int | None) -> Response:
    """Keeps the attempt, and sends the browser to its page."""
    return redirect(url_for("answer.show", attempt_id=store().keep(attempt), **place), 303)  # type: ignore[arg-type]


def _clues_read(puzzle: Puzzle) -> list[tuple[Field, str]]:
    """The short ones, since the picture is cut down to the board and a misreading would go unseen."""
    read = (field for name, field in FORM_FIELDS.items() if name in puzzle.pictured_clues and name in puzzle.given)
    return [(field, field.shown(puzzle.given[field.name])) for field in read if field.kind in ("letters", "choice")]


def _actions(progress: Progress) -> tuple[list[Action], Sequence[Action]]:
    """Those that go without saying, and those that the form says.

    The word in hand is named by its place, since a page of hints must not hold it.
    """
    form, view, entry = request.form, progress.view, progress.entry
    typed = form.get("word", "").strip().upper()
    for prompt in (prompt for prompt in progress.prompts if prompt.name == form.get("prompt")):
        texts = {field: form.get(field.name, "").strip() for field in prompt.fields}
        values = {field.name: field.parse(text) if text else field.default for field, text in texts.items()}
        actions = prompt.actions(**values)
        return [tick for tick in progress.actions() if tick not in actions], actions
    if form.get("verdict") == "replied":
        boards = range(len(view.open_boards()))
        codes = ("".join(code for name, code in form.items() if name.startswith(f"reply-{n}-")) for n in boards)
        return [], [Replied(typed, codes=tuple(codes))]
    if not (entry and progress.entry_is_shown):
        raise BadRequest("Look at the word before you say what the game made of it.")
    if form.get("verdict") == "took":
        if progress.step is None or (view.in_order and progress.step in progress.ticked[:-1]):
            *earlier, last = progress.actions() or [view.took(entry)]
            return earlier, [last]
        return progress.unticking(progress.step).actions(*progress.leading), [view.took(entry)]

    crossed = (other for other in progress.rest_of_move if other.word == form.get("refused"))
    entry = next(crossed, Entry(typed, ()) if typed and typed != entry.word else entry)
    if not (refusal := view.refused(entry)):
        raise BadRequest(f"The game cannot refuse {entry.word}.")
    for step in (step for step in progress.ticked if progress.entries[step].word == entry.word):
        progress = progress.unticking(step)
    return progress.actions(), [refusal]


def _go_on(before: Progress, attempt: Attempt) -> Response:
    """A player who had asked to see a guess goes on seeing one."""
    after = Progress(attempt, 0 if before.view.caveat and before.solution is not None else None)
    return redirect_to(attempt, solution=after.solution, step=after.step_after(before))
