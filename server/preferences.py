"""What a player chose last time, kept in cookies so that it works without JavaScript."""

from typing import NamedTuple

from flask import request
from werkzeug import Response

from solve_shot import installed_languages
from solve_shot.server.access import COOKIE_SECONDS

USUAL_LANG = "en"
_COOKIE = "solve_shot_{}"  # one for each preference; static/upload.js sets them too


class Preferences(NamedTuple):
    hint: bool
    lang: str
    collins: bool

    @classmethod
    def remembered(cls) -> "Preferences":
        return cls._of(*(request.cookies.get(_COOKIE.format(name)) for name in cls._fields))

    @classmethod
    def posted(cls) -> "Preferences":
        return cls._of(*map(request.form.get, cls._fields))

    @classmethod
    def _of(cls, hint: str | None, lang: str | None, collins: str | None) -> "Preferences":
        code = next((each.code for each in installed_languages() if each.code == lang), USUAL_LANG)
        return cls(hint == "on", code, collins == "on")

    @property
    def chosen_lang(self) -> str | None:
        """English is where the menu starts, so it leaves a screenshot's language to be found."""
        return None if self.lang == USUAL_LANG else self.lang

    @property
    def lexicon(self) -> str | None:
        return "collins" if self.collins else None

    def remember(self, response: Response) -> Response:
        for name, value in self._asdict().items():
            text = value if isinstance(value, str) else "on" if value else "off"
            response.set_cookie(_COOKIE.format(name), text, COOKIE_SECONDS, secure=request.is_secure, samesite="Lax")
        return response
