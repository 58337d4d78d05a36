"""Who may ask, and what a browser may do with the reply."""

import hmac
import ipaddress
import socket
from urllib.parse import urlsplit

from flask import Flask, Response, request
from werkzeug.exceptions import BadRequest, Forbidden, Unauthorized

from solve_shot.server.lan import local_name
from solve_shot.server.rate_limit import RateLimit
from solve_shot.server.settings import Settings

TOKEN_COOKIE = "solve_shot_token"
COOKIE_SECONDS = 365 * 24 * 3600
PAGES_A_POST = 10  # the rate limit on pages and pictures is this many times that on posts

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "manifest-src 'self'; worker-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # `no-referrer` would blank the Origin of our own forms
    "X-Content-Type-Options": "nosniff",
}
# A browser fetches these without its cookies, and they hold nothing private.
_PUBLIC = ("static", "install.manifest", "install.service_worker", "install.offline")


class Guard:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._posts = RateLimit(settings.rate_limit, "puzzles")
        self._pages = RateLimit(PAGES_A_POST * settings.rate_limit, "requests for pages")

    def install(self, app: Flask) -> None:
        hosted = (self._check_proxy, self._check_rate) if self.settings.public_url else ()
        for check in (*hosted, self._check_host, self._check_origin, self._check_token):
            app.before_request(check)
        app.after_request(self._protect)

    def _check_proxy(self) -> None:
        """Only the proxy is believed when it says that a request came by HTTPS."""
        if not request.is_secure:
            raise Forbidden(
                f"This came from {request.remote_addr} without HTTPS. Use {self.settings.public_url}. If that address "
                "is the proxy's, have it send X-Forwarded-Proto, and name it with the server's --proxy option."
            )

    def _check_rate(self) -> None:
        if request.endpoint != "static":
            (self._posts if request.method == "POST" else self._pages).count(_client_address())

    def _check_host(self) -> None:
        """Another site can point a name of its own at this machine, so only addresses and our names are answered."""
        try:
            known = self._is_own_host(urlsplit(f"//{request.host}").hostname or "")
        except ValueError:
            known = False
        if not known:
            raise BadRequest("The server does not answer to this host name. Use the link that it printed.")

    def _is_own_host(self, name: str) -> bool:
        if self.settings.public_url:
            return name == urlsplit(self.settings.public_url).hostname
        on_lan = bool(self.settings.token)
        if name == "localhost" or (on_lan and name in (socket.gethostname().lower(), local_name())):
            return True
        return ipaddress.ip_address(name).is_loopback or on_lan

    def _check_origin(self) -> None:
        """Browsers say where a post comes from. Scripts and Shortcuts say nothing, and no other site can drive them."""
        if request.method in ("GET", "HEAD", "OPTIONS"):
            return
        own = self.settings.public_url or f"{request.scheme}://{request.host}"
        foreign_site = request.headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none")
        if foreign_site or request.origin not in (None, own):
            raise Forbidden("This was sent from another site, and was refused. Use the app's own page.")

    def _check_token(self) -> None:
        if not self.settings.token or request.endpoint in _PUBLIC:
            return
        bearer = request.authorization.token if request.authorization else None
        if not any(map(self._is_token, (_linked_token(), bearer, request.cookies.get(TOKEN_COOKIE)))):
            raise Unauthorized("Scan the QR code that solve-shot-server printed, or use its link with the token in it.")

    def _is_token(self, offered: str | None) -> bool:
        token = self.settings.token
        return bool(token and offered and hmac.compare_digest(offered.encode(errors="replace"), token.encode()))

    def _protect(self, response: Response) -> Response:
        response.headers.update(HEADERS)
        # A browser can go Back to a form that a post gave only if it was allowed to keep it.
        posted_form = request.method == "POST" and response.mimetype == "text/html"
        response.headers.setdefault("Cache-Control", "private, no-cache" if posted_form else "no-store")
        if request.is_secure:
            response.headers["Strict-Transport-Security"] = f"max-age={COOKIE_SECONDS}"
        if response.status_code == Unauthorized.code:
            response.headers["WWW-Authenticate"] = "Bearer"
        if self._is_token(token := _linked_token()):
            response.set_cookie(
                TOKEN_COOKIE, token, COOKIE_SECONDS, secure=request.is_secure, httponly=True, samesite="Lax"
            )
        return response


def _client_address() -> str:
    """waitress takes a forwarded ::ffff:192.0.2.1 for an address and a port."""
    address, port = request.remote_addr or "", request.environ.get("REMOTE_PORT", "")
    return f"{address}:{port}" if "." in port else address


def _linked_token() -> str:
    """The whole link may have been pasted in its place."""
    return request.args.get("token", "").rpartition("token=")[2].strip()
