"""The first page, and the uploads that it sends."""

from dataclasses import replace
from pathlib import Path

from flask import Blueprint, make_response, redirect, render_template, request, url_for
from werkzeug import Response
from werkzeug.exceptions import NotFound

from solve_shot import samples
from solve_shot.games.shared_fields import LEXICON
from solve_shot.server.attempts import Attempt, store
from solve_shot.server.errors import status_code
from solve_shot.server.jobs import admitted, jobs
from solve_shot.server.preferences import Preferences
from solve_shot.server.said import Said
from solve_shot.server.wording import Message

blueprint = Blueprint("home", __name__)


@blueprint.get("/")
def show() -> str:
    return _page(Preferences.remembered())


@blueprint.post("/")
@blueprint.post("/share", endpoint="share")
@admitted
def upload() -> Response:
    """Solves a sample, the file that was chosen or shared, or the text that was pasted."""
    chosen = Preferences.remembered() if request.endpoint == "home.share" else Preferences.posted()
    said = Said(clues={LEXICON.name: chosen.lexicon} if chosen.lexicon else {})
    if name := request.form.get("sample"):
        data = find_sample(name).read_bytes()
    else:
        file = next(filter(None, request.files.getlist("image")), None)
        data = file.read() if file else request.form.get("text", "").strip().encode()
        said = replace(said, game=request.form.get("game") or None, lang=chosen.chosen_lang)
        if not file and not data:
            return make_response(_page(chosen, "Choose a screenshot, or type the puzzle."), 400)

    result = jobs().solve(data, **said.options)
    if result.status == "error" and not result.shot and not result.puzzle.board.tiles:
        return chosen.remember(make_response(_page(chosen, result.reasons), status_code(result)))
    attempt_id = store().keep(Attempt(result, chosen.hint, said=said))
    return chosen.remember(redirect(url_for("answer.show", attempt_id=attempt_id), 303))


@blueprint.app_template_global()
def sample_names() -> list[str]:
    return [path.stem for path in samples.paths()]


def find_sample(name: str) -> Path:
    for path in samples.paths():
        if path.stem == name:
            return path
    raise NotFound


def _page(chosen: Preferences, error: Message | None = None) -> str:
    """The page that the upload came from."""
    return render_template("choose_game.html" if "text" in request.form else "home.html", chosen=chosen, error=error)
