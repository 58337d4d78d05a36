"""The `solve-shot-server` command."""

import argparse
import logging
import os
import socket
import sys

from solve_shot.cli import limit_threads
from solve_shot.server import lan

DEFAULT_PORT = 8000


def parser() -> argparse.ArgumentParser:
    command = argparse.ArgumentParser(prog="solve-shot-server", description="Serve solve-shot's web app and HTTP API.")
    add = command.add_argument
    add("--port", type=_port, default=DEFAULT_PORT, metavar="N", help="default: %(default)s; 0 takes any free port")
    add("--lan", action="store_true", help="let phones on the local network in, with a token that a QR code carries")
    add("--renew-token", action="store_true", help="replace the token, so that old links stop working")
    return command


def main(argv: list[str] | None = None) -> int:
    arguments = parser().parse_args(argv)
    limit_threads()
    logging.basicConfig(format="%(message)s")
    logging.getLogger("solve_shot").setLevel(logging.INFO)
    try:
        listener = socket.create_server(("0.0.0.0" if arguments.lan else "127.0.0.1", arguments.port))
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        print(f"Cannot listen on port {arguments.port}: {cause}. Choose another with --port.", file=sys.stderr)
        return 2
    token = _token(arguments.renew_token) if arguments.lan or arguments.renew_token else None
    try:
        _serve(listener, token if arguments.lan else None)
    except KeyboardInterrupt:
        return 130
    return 0


def _serve(listener: socket.socket, token: str | None) -> None:
    print("Loading the dictionary and the models...", file=sys.stderr)
    from solve_shot.server import serving
    from solve_shot.server.app import create_app

    app = create_app(token)
    serving.warm_up(app)
    _announce(listener.getsockname()[1], token)
    serving.serve(app, listener)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("must be a number from 0 to 65535")
    return int(text)


def _token(renew: bool) -> str:
    path = lan.token_path()
    if not renew and (token := lan.saved_token(path)):
        return token
    token = lan.new_token()
    try:
        lan.save_token(path, token)
    except OSError as error:
        print(f"Could not write {path} ({error.strerror}): this token lasts only for this run.", file=sys.stderr)
    else:
        print(f"A new token is kept in {path}. Links from before no longer work.", file=sys.stderr)
    return token


def _announce(port: int, token: str | None) -> None:
    if not token:
        print(f"solve-shot is ready at http://127.0.0.1:{port}/")
        print("Only this computer can reach it. To use it from a phone, start it with --lan.", flush=True)
        return
    import segno

    link, *others = (f"http://{address}:{port}/?token={token}" for address in lan.addresses())
    print(f"solve-shot is ready at {link}\nScan this with a phone on the same network:")
    try:
        segno.make_qr(link).terminal(compact=True, border=2)
    except UnicodeEncodeError:
        segno.make_qr(link).terminal(border=2)
    for other in others:
        print(f"On another of this computer's networks: {other}")
    print("Anyone who has the link can use the server; --renew-token replaces it.", flush=True)
