"""Who may ask, and what a browser may do with the reply."""

import hmac
import ipaddress
import socket
from urllib.parse import urlsplit

from flask import Flask, Response, current_app, request
from werkzeug.exceptions import BadRequest, Forbidden, Unauthorized

from solve_shot.server.lan import local_name

TOKEN_COOKIE = "solve_shot_token"
COOKIE_SECONDS = 365 * 24 * 3600

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # `no-referrer` would blank the Origin of our own forms
    "X-Content-Type-Options": "nosniff",
}


def guard(app: Flask) -> None:
    for check in (_check_host, _check_origin, _check_token):
        app.before_request(check)
    app.after_request(_protect)


def _check_host() -> None:
    """Another site can point a name of its own at this machine, so only addresses and our own names are answered."""
    on_lan = bool(current_app.config["TOKEN"])
    try:
        name = urlsplit(f"//{request.host}").hostname or ""
        known = name == "localhost" or (on_lan and name in (socket.gethostname().lower(), local_name()))
        known = known or ipaddress.ip_address(name).is_loopback or on_lan
    except ValueError:
        known = False
    if not known:
        raise BadRequest("The server does not answer to this host name. Use the link that it printed.")


def _check_origin() -> None:
    """Browsers say where a post comes from. Scripts and Shortcuts say nothing, and no other site can drive them."""
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return
    foreign_site = request.headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none")
    foreign_origin = request.origin is not None and request.origin.partition("://")[2] != request.host
    if foreign_site or foreign_origin:
        raise Forbidden("This was sent from another site, and was refused. Use the app's own page.")


def _check_token() -> None:
    if not current_app.config["TOKEN"] or request.endpoint == "static":
        return
    bearer = request.authorization.token if request.authorization else None
    if not any(map(_is_token, (request.args.get("token"), bearer, request.cookies.get(TOKEN_COOKIE)))):
        raise Unauthorized("Scan the QR code that solve-shot-server printed, or use its link with the token in it.")


def _is_token(offered: str | None) -> bool:
    token: str | None = current_app.config["TOKEN"]
    return bool(token and offered and hmac.compare_digest(offered.encode(errors="replace"), token.encode()))


def _protect(response: Response) -> Response:
    response.headers.update(HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    if response.status_code == Unauthorized.code:
        response.headers["WWW-Authenticate"] = "Bearer"
    if _is_token(request.args.get("token")):
        response.set_cookie(TOKEN_COOKIE, request.args["token"], COOKIE_SECONDS, httponly=True, samesite="Lax")
    return response
