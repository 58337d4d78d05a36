"""The `solve-shot-server` command."""

import argparse
import ipaddress
import logging
import os
import re
import socket
import subprocess
import sys
import webbrowser
from threading import Thread

from solve_shot import InputError
from solve_shot.cli import limit_threads
from solve_shot.games import FIELDS
from solve_shot.server import lan, token_file
from solve_shot.server.settings import DEFAULT_PROXY, DEFAULT_RATE_LIMIT, Settings

DEFAULT_PORT = 8000
_FILE_FIELDS = [field for field in FIELDS.values() if field.kind == "file"]
_HOSTING_OPTIONS = ("listen", "proxy", "rate_limit")


def parser() -> argparse.ArgumentParser:
    command = argparse.ArgumentParser(prog="solve-shot-server", description="Serve solve-shot's web app and HTTP API.")
    add = command.add_argument
    add("--port", type=_port, default=DEFAULT_PORT, metavar="N", help="default: %(default)s; 0 takes any free port")
    add("--renew-token", action="store_true", help="replace the token, so that old links stop working")
    add("--no-browser", action="store_true", help="do not open the app in this computer's browser")
    add("--no-setup", action="store_true", help="do not download the model of word meanings on the first start")
    for field in _FILE_FIELDS:
        add(field.option, metavar="PATH", help=f"for every request: {field.help}")

    add = command.add_mutually_exclusive_group().add_argument
    add("--lan", action="store_true", help="let phones on the local network in, with a token that a QR code carries")
    add("--public-url", type=_public_url, metavar="URL", help="be hosted at this address, behind an HTTPS proxy")

    add = command.add_argument_group("with --public-url").add_argument
    add("--listen", type=_address, metavar="ADDRESS", help="where the proxy finds the server (default: 127.0.0.1)")
    add("--proxy", type=_address, metavar="ADDRESS", help=f"where the proxy comes from (default: {DEFAULT_PROXY})")
    add("--rate-limit", type=_count, metavar="N", help=f"puzzles a minute a client (default: {DEFAULT_RATE_LIMIT})")
    return command


def main(argv: list[str] | None = None) -> int:
    command = parser()
    arguments = command.parse_args(argv)
    if not arguments.public_url and any(getattr(arguments, name) for name in _HOSTING_OPTIONS):
        command.error("--listen, --proxy and --rate-limit are for a hosted server: give --public-url too")
    limit_threads()
    logging.basicConfig(format="%(message)s")
    logging.getLogger("solve_shot").setLevel(logging.INFO)

    host = "0.0.0.0" if arguments.lan else arguments.listen or "127.0.0.1"
    try:
        listener = socket.create_server((host, arguments.port))
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        print(f"Cannot listen on {host}, port {arguments.port}: {cause}. Choose another with --port.", file=sys.stderr)
        return 2
    try:
        with listener:
            if not arguments.no_setup:
                _set_up_once()
            _serve(listener, _settings(arguments), browse=sys.stdout.isatty() and not arguments.no_browser)
    except InputError as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


def _settings(arguments: argparse.Namespace) -> Settings:
    needs_token = arguments.lan or arguments.public_url
    token = _token(arguments.renew_token) if needs_token or arguments.renew_token else None
    return Settings(
        token if needs_token else None,
        arguments.public_url,
        arguments.proxy or DEFAULT_PROXY,
        arguments.rate_limit or DEFAULT_RATE_LIMIT,
        {field.name: path for field in _FILE_FIELDS if (path := getattr(arguments, field.name))},
    )


def _set_up_once() -> None:
    """In a process of its own, which takes its memory with it. If it fails it says why, and every game still works."""
    from solve_shot import set_up

    if set_up.is_due():
        print("Setting up, which takes a few minutes and is done once. --no-setup skips it.", file=sys.stderr)
        subprocess.run([sys.executable, "-P", "-m", "solve_shot", "--setup"], check=False)


def _serve(listener: socket.socket, settings: Settings, *, browse: bool) -> None:
    print("Loading the dictionary and the models...", file=sys.stderr)
    from solve_shot.server import serving
    from solve_shot.server.app import create_app

    app = create_app(settings)
    serving.warm_up(app)
    host, port = listener.getsockname()
    _announce(host, port, settings)
    if browse and not settings.token and _has_desktop():  # a browser's arguments would show the token to other users
        Thread(target=webbrowser.open, args=[f"http://127.0.0.1:{port}/"], daemon=True).start()
    serving.serve(app, listener)


def _has_desktop() -> bool:
    """Without one, a text browser would take over the terminal."""
    return sys.platform in ("win32", "darwin") or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("must be a number from 0 to 65535")
    return int(text)


def _count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError("must be a whole number, at least 1")
    return int(text)


def _address(text: str) -> str:
    try:
        return str(ipaddress.IPv4Address(text))
    except ValueError:
        raise argparse.ArgumentTypeError("must be one IPv4 address, such as 127.0.0.1") from None


def _public_url(text: str) -> str:
    """As a browser writes the origin."""
    if not (match := re.fullmatch(r"(https://[a-z0-9.-]+)(?::443|(:[0-9]{1,5}))?/?", text.lower())):
        raise argparse.ArgumentTypeError("must be https:// and a host, with no path, as in https://words.example.com")
    return match[1] + (match[2] or "")


def _token(renew: bool) -> str:
    path = token_file.token_path()
    if not renew and (token := token_file.saved_token(path)):
        return token
    token = token_file.new_token()
    try:
        token_file.save_token(path, token)
    except OSError as error:
        print(f"Could not write {path} ({error.strerror}): this token lasts only for this run.", file=sys.stderr)
    else:
        print(f"A new token is kept in {path}. Links from before no longer work.", file=sys.stderr)
    return token


def _announce(host: str, port: int, settings: Settings) -> None:
    if not settings.token:
        print(f"solve-shot is ready at http://127.0.0.1:{port}/")
        print("Only this computer can reach it. To use it from a phone, start it with --lan.", flush=True)
        return
    import segno

    roots = [settings.public_url] if settings.public_url else [f"http://{each}:{port}" for each in lan.addresses()]
    link, *others = (f"{root}/?token={settings.token}" for root in roots)
    print(f"solve-shot is ready at {link}")
    print("Scan this with your phone:" if settings.public_url else "Scan this with a phone on the same network:")
    try:
        segno.make_qr(link).terminal(compact=True, border=2)
    except UnicodeEncodeError:
        segno.make_qr(link).terminal(border=2)
    for other in others:
        print(f"On another of this computer's networks: {other}")
    if settings.public_url:
        print(f"It listens on {host}:{port} for a proxy at {settings.proxy}.", end=" ")
        print(f"Each client may send {settings.rate_limit} puzzles a minute.")
    print("Anyone who has the link can use the server; --renew-token replaces it.", flush=True)
