"""Running the app under waitress."""

import json
import logging
import socket
import sys
import time
from threading import Thread
from typing import Any

import waitress
from flask import Flask
from waitress.channel import HTTPChannel
from waitress.task import ErrorTask

import solve_shot
from solve_shot import heap, samples
from solve_shot.games import FIELDS
from solve_shot.server.app import MAX_REQUEST_BYTES
from solve_shot.server.attempts import AttemptStore
from solve_shot.server.errors import TOO_LARGE, refusal
from solve_shot.server.jobs import MAX_REQUESTS
from solve_shot.server.pages.pictures import thumbnail
from solve_shot.server.settings import Settings

SWEEP_SECONDS = 60
# Reading an image lets go of the GIL thousands of times, and beside a search waits this long to get it back each time.
SWITCH_SECONDS = 0.0002

_SETTINGS = {
    "threads": MAX_REQUESTS + 8,  # the rest serve pages, and refusals
    "connection_limit": 64,
    "channel_timeout": 30,
    "cleanup_interval": 10,
    "channel_request_lookahead": 1,  # or a client that has gone is not noticed
    "recv_bytes": 2**18,
    # A body is received whole before the app can refuse it, so one larger than any screenshot waits in a nameless
    # file, which goes with its request. A reply would be left in one for as long as its connection, so none is.
    "inbuf_overflow": 8 * 2**20,
    "outbuf_overflow": 2**30,
    # Refusing unheard resets the connection, and a browser shows no reason; so that is only for the absurd.
    "max_request_body_size": 4 * MAX_REQUEST_BYTES,
    "ident": "solve-shot",
}


class _JsonErrorTask(ErrorTask):  # type: ignore[misc]
    """What waitress refuses by itself is refused in the API's form too."""

    def execute(self) -> None:
        error = self.request.error
        body = json.dumps(refusal(TOO_LARGE if error.code == 413 else f"{error.reason}: {error.body}")).encode()
        self.status, self.content_length = f"{error.code} {error.reason}", len(body)
        self.response_headers.append(("Content-Type", "application/json"))
        self.set_close_on_finish()
        self.write(body)


class _Channel(HTTPChannel):  # type: ignore[misc]
    error_task_class = _JsonErrorTask


def warm_up(app: Flask) -> None:
    """Loads all that a request could need, so that the first is as quick as any. A bad file raises InputError."""
    heap.keep_small()
    for name, path in app.extensions["settings"].files.items():
        FIELDS[name].prepare(FIELDS[name].parse(path))
    solve_shot.warm_up()
    for name in app.jinja_env.list_templates():
        app.jinja_env.get_template(name)
    for sample in samples.paths():
        thumbnail(sample)
    heap.give_back()


def _behind_proxy(settings: Settings) -> dict[str, Any]:
    """Strangers can send bodies too, which are received before the token is looked at: so less of each is held."""
    return {
        "trusted_proxy": settings.proxy,
        "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
        "inbuf_overflow": 2 * 2**20,
        "max_request_body_size": MAX_REQUEST_BYTES,
    }


def create_server(app: Flask, listener: socket.socket) -> Any:
    settings = app.extensions["settings"]
    hosted = _behind_proxy(settings) if settings.public_url else {}
    server = waitress.create_server(app, sockets=[listener], **_SETTINGS | hosted)
    server.channel_class = _Channel
    return server


def serve(app: Flask, listener: socket.socket) -> None:
    """Takes over the process, until Ctrl-C."""
    sys.setswitchinterval(SWITCH_SECONDS)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    Thread(target=_keep_sweeping, args=[app.extensions["store"]], daemon=True).start()
    create_server(app, listener).run()


def _keep_sweeping(store: AttemptStore) -> None:
    """A screenshot expires, and its memory is given back, even if no request ever comes again."""
    while True:
        time.sleep(SWEEP_SECONDS)
        store.expire()
        heap.give_back()
