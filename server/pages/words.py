"""Asking whether a word is one."""

from flask import Blueprint, render_template, request

from solve_shot import InputError
from solve_shot.games.shared_fields import LEXICON
from solve_shot.server.errors import error_code
from solve_shot.server.jobs import admitted, jobs
from solve_shot.server.preferences import Preferences

blueprint = Blueprint("words", __name__)


@blueprint.get("/check")
@admitted
def check() -> tuple[str, int]:
    asked = request.args.get("words", "")
    chosen = Preferences.remembered()
    usual = {"lang": chosen.lang, LEXICON.name: chosen.lexicon, "rules": None}
    options = {name: request.args.get(name) or value for name, value in usual.items()}
    facts = {"asked": asked, "options": options, "lexicon": LEXICON}
    try:
        checked = jobs().check(asked.replace(" ", ","), **options) if asked.strip() else []
    except InputError as error:
        return render_template("check.html", checked=[], error=[error.notice], **facts), error_code(error)
    return render_template("check.html", checked=checked, error=None, **facts), 200
