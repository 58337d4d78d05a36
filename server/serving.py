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
from solve_shot import samples
from solve_shot.server import heap
from solve_shot.server.app import MAX_REQUEST_BYTES
from solve_shot.server.desk import MAX_REQUESTS, Desk
from solve_shot.server.errors import TOO_LARGE, refusal
from solve_shot.server.pages.pictures import thumbnail

SWEEP_SECONDS = 60
# Reading an image lets go of the GIL thousands of times, and beside a search waits this long to get it back each time.
SWITCH_SECONDS = 0.0002

_SETTINGS = {
    "threads": 2 * MAX_REQUESTS,  # the rest serve pages, and refusals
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
    """Loads all that a request could need, so that the first is as quick as any."""
    solve_shot.warm_up()
    for name in app.jinja_env.list_templates():
        app.jinja_env.get_template(name)
    for sample in samples.paths():
        thumbnail(sample)
    app.test_client().get("/", query_string={"token": app.config["TOKEN"]})


def create_server(app: Flask, listener: socket.socket) -> Any:
    server = waitress.create_server(app, sockets=[listener], **_SETTINGS)
    server.channel_class = _Channel
    return server


def serve(app: Flask, listener: socket.socket) -> None:
    """Takes over the process, until Ctrl-C."""
    sys.setswitchinterval(SWITCH_SECONDS)
    heap.keep_small()
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    Thread(target=_keep_sweeping, args=[app.extensions["desk"]], daemon=True).start()
    create_server(app, listener).run()


def _keep_sweeping(desk: Desk) -> None:
    """A screenshot expires, and its memory is given back, even if no request ever comes again."""
    while True:
        time.sleep(SWEEP_SECONDS)
        desk.sweep()
        heap.give_back()
