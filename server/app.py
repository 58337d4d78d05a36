"""The app factory."""

import io
from typing import IO, Any

from flask import Flask, Request
from jinja2 import StrictUndefined
from werkzeug.exceptions import RequestEntityTooLarge

from solve_shot import GAMES, installed_languages, limits
from solve_shot.actions import Refused
from solve_shot.server import api
from solve_shot.server.access import Guard
from solve_shot.server.attempts import AttemptStore
from solve_shot.server.errors import handle_errors
from solve_shot.server.jobs import FORM_BYTES, Jobs
from solve_shot.server.pages import answer, editor, home, install, pictures, rereading, words
from solve_shot.server.preferences import USUAL_LANG, Preferences
from solve_shot.server.settings import Settings
from solve_shot.server.wording import counted, for_page

MAX_REQUEST_BYTES = limits.MAX_BYTES + FORM_BYTES


class _MemoryRequest(Request):
    def _get_file_stream(self, *_: Any, **__: Any) -> IO[bytes]:
        """Werkzeug would write a large upload to disk."""
        return io.BytesIO()

    def _load_form_data(self) -> None:
        """Werkzeug bounds the fields of a multipart form, but not of a plain one."""
        if self.mimetype == "application/x-www-form-urlencoded" and (self.content_length or 0) > FORM_BYTES:
            raise RequestEntityTooLarge(f"A form may be {FORM_BYTES // 2**20} MB at most. Send less text.")
        super()._load_form_data()


def create_app(settings: Settings | None = None) -> Flask:
    """With no settings, the app answers only this computer."""
    settings = settings or Settings()
    app = Flask(__package__)
    app.request_class = _MemoryRequest
    app.config.update(MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES, MAX_FORM_MEMORY_SIZE=FORM_BYTES)
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
    app.jinja_env.globals.update(
        GAMES=GAMES, languages=installed_languages, limits=limits, preferences=Preferences.remembered, settings=settings
    )
    app.jinja_env.globals.update(usual_lang=USUAL_LANG)
    app.jinja_env.tests.update(refusal=lambda action: isinstance(action, Refused))
    app.jinja_env.filters.update(for_page=for_page, counted=counted)
    app.extensions.update(settings=settings, store=AttemptStore(), jobs=Jobs(settings.files))
    Guard(settings).install(app)
    handle_errors(app)
    for module in (api, home, answer, editor, rereading, pictures, install, words):
        app.register_blueprint(module.blueprint)
    return app
