"""Refusals: JSON for the API, and a page for people."""

from flask import Flask, Response, current_app, jsonify, make_response, render_template, request
from werkzeug.exceptions import (
    BadRequest,
    HTTPException,
    InternalServerError,
    NotFound,
    RequestEntityTooLarge,
)

from solve_shot import InputError, Result, TooLargeError, limits

TOO_LARGE = f"This is too much to send: an image may be {limits.MAX_BYTES // 2**20} MB at most. Send a smaller one."
_TITLES = {
    401: "Scan the code to get in",
    404: "Nothing here",
    410: "This has expired",
    413: "That is too large",
    429: "Too much at once",
    500: "Something went wrong",
    503: "Busy just now",
}
_PLAINER = {
    NotFound.description: "There is nothing at this address.",
    RequestEntityTooLarge.description: TOO_LARGE,
}


def handle_errors(app: Flask) -> None:
    app.register_error_handler(HTTPException, _refuse)
    app.register_error_handler(InputError, _refuse_input)
    app.register_error_handler(Exception, _apologise)


def status_code(result: Result) -> int:
    if result.status == "error":
        return error_code(result.error)
    return 422 if result.status == "no-board" else 200


def refusal(message: str) -> dict[str, object]:
    """A refusal in the JSON form of every other result."""
    return Result.refused(None, InputError(message)).to_dict()


def error_code(error: InputError | None) -> int:
    return 413 if isinstance(error, TooLargeError) else 400


def _refuse(error: HTTPException) -> Response:
    code, message = error.code or 500, _PLAINER.get(error.description or "", error.description or "")
    if request.path.startswith("/api/"):
        response = jsonify(refusal(message))
    else:
        title = _TITLES.get(code, "That did not work")
        response = make_response(render_template("refusal.html", code=code, title=title, message=message))
    response.status_code = code
    response.headers.extend((name, value) for name, value in error.get_headers() if name != "Content-Type")
    return response


def _refuse_input(error: InputError) -> Response:
    return _refuse((RequestEntityTooLarge if error_code(error) == 413 else BadRequest)(str(error)))


def _apologise(error: Exception) -> Response:
    """Flask's own log line would give the address, which holds a screenshot's id."""
    current_app.logger.error("Failed in %s", request.endpoint, exc_info=error)
    return _refuse(InternalServerError("solve-shot failed on this input. Please report it, with the server's log."))
