"""What a player chose last time, kept in cookies so that it works without JavaScript."""

from typing import NamedTuple

from flask import request
from werkzeug import Response

from solve_shot import installed_languages
from solve_shot.server.access import COOKIE_SECONDS

_HINT_COOKIE, _LANGUAGE_COOKIE = "solve_shot_hint", "solve_shot_lang"  # static/upload.js sets them too


class Preferences(NamedTuple):
    hint: bool
    lang: str

    @classmethod
    def remembered(cls) -> "Preferences":
        return cls._of(request.cookies.get(_HINT_COOKIE), request.cookies.get(_LANGUAGE_COOKIE))

    @classmethod
    def posted(cls) -> "Preferences":
        return cls._of(request.form.get("hint"), request.form.get("lang"))

    @classmethod
    def _of(cls, hint: str | None, lang: str | None) -> "Preferences":
        return cls(hint == "on", next((each.code for each in installed_languages() if each.code == lang), "en"))

    @property
    def chosen_lang(self) -> str | None:
        """English is where the menu starts, so it leaves a screenshot's language to be found."""
        return None if self.lang == "en" else self.lang

    def remember(self, response: Response) -> Response:
        for name, value in ((_HINT_COOKIE, "on" if self.hint else "off"), (_LANGUAGE_COOKIE, self.lang)):
            response.set_cookie(name, value, COOKIE_SECONDS, secure=request.is_secure, samesite="Lax")
        return response
