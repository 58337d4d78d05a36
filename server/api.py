"""`POST /api/solve` and `GET /api/check`. Nothing that they are sent is kept."""

import re
from dataclasses import replace
from typing import Any

from flask import Blueprint, Response, jsonify, request
from werkzeug.datastructures import MultiDict

from solve_shot import InputError, Options, Puzzle, Result
from solve_shot.games import KEYS
from solve_shot.server.errors import status_code
from solve_shot.server.fields import parse_options
from solve_shot.server.jobs import admitted, jobs

blueprint = Blueprint("api", __name__, url_prefix="/api")

CHECK_FIELDS = {"words", "lang", "lexicon", "game", "rules"}
NOTHING_SENT = "Send an image as the body or as the multipart field `image`, or a text puzzle as text/plain."


@blueprint.post("/solve")
@admitted
def solve() -> Response:
    name, data, fields = _sent()
    options = parse_options(fields)
    as_png = _wants_png(options.pop("format", None))
    draw, step = options.pop("draw", None), options.pop("step", None)
    source = data or options.pop("board", None)
    if not (source or options.keys() & KEYS.keys()):
        raise InputError(NOTHING_SENT)

    result = replace(jobs().solve(source or Puzzle(), **_implied(options, draw) | options), input=name)
    code = status_code(result)
    response = _overlay(result, draw, step) if as_png and code == 200 else jsonify(result.to_dict())
    response.status_code = code
    response.headers["Solve-Shot-Status"] = result.status
    return response


@blueprint.get("/check")
@admitted
def check() -> Response:
    fields = request.args.copy()
    fields.pop("token", None)
    options = parse_options(fields)
    if unused := sorted(options.keys() - CHECK_FIELDS):
        raise InputError(f"`{unused[0]}` has no use here: the options are {', '.join(sorted(CHECK_FIELDS))}.")
    return jsonify([word.to_dict() for word in jobs().check(options.pop("words", ""), **options)])


def _sent() -> tuple[str | None, bytes, MultiDict[str, str]]:
    """The input's name, its bytes, and the fields of the query and the form."""
    fields = request.args.copy()
    if request.mimetype == "multipart/form-data":
        fields.update(request.form)
        text, file = fields.pop("image", ""), request.files.get("image")
        name, data = (file.filename or None, file.read()) if file is not None else (None, text.encode())
        if stray := [field for field in request.files if field != "image"]:
            raise InputError(f"The field `{stray[0][:40]}` cannot be a file. {NOTHING_SENT}")
    else:
        name, data = None, request.get_data()
        # curl calls any body a form unless told otherwise, so the label alone is not believed.
        if request.mimetype == "application/x-www-form-urlencoded" and re.match(rb"[\w-]{1,20}=", data):
            fields.update(request.form)
            data = b""
    fields.pop("token", None)
    return name, data, fields


def _implied(options: dict[str, Any], draw: int | None) -> dict[str, Any]:
    return {"hint": "reveal" in options, "top": max(Options.top, draw or 0)}


def _wants_png(format_name: str | None) -> bool:
    if format_name not in (None, "json", "png"):
        raise InputError("`format` must be json or png.")
    preferred = request.accept_mimetypes.best_match(["application/json", "image/png"])
    return format_name == "png" if format_name else preferred == "image/png"


def _overlay(result: Result, draw: int | None, step: int | None) -> Response:
    """`draw` and `step` count from 1."""
    solution = None if draw is None else draw - 1
    words = len(result.solutions[solution or 0]) if 0 <= (solution or 0) < len(result.solutions) else 0
    if step is not None and not 1 <= step <= words:
        raise InputError(f"There is no step {step}: that solution has {words} words.")
    with jobs().drawing():
        return Response(result.png(solution, None if step is None else step - 1), mimetype="image/png")
