"""Reading, solving and drawing for a request: within the server's capacity, and only while its client waits."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from functools import wraps
from threading import Event
from typing import Any, ParamSpec, TypeVar

from flask import current_app, request
from werkzeug.exceptions import RequestEntityTooLarge

from solve_shot import Checked, Puzzle, Result, Shot, check_words, heap, read, solve
from solve_shot.loading import pixels_to_decode
from solve_shot.server.capacity import PixelQueue, RequestLimit

MAX_REQUESTS = 12  # being solved at once
MAX_BODY_BYTES = 128 * 2**20  # of those requests together
FORM_BYTES = 2 * 2**20  # the fields of the largest board's form, with the longest list

Arguments = ParamSpec("Arguments")
Reply = TypeVar("Reply")


class Jobs:
    def __init__(self, files: Mapping[str, str]) -> None:
        self.files = files
        self.limit = RequestLimit(MAX_REQUESTS, MAX_BODY_BYTES)
        self._reading, self._drawing = PixelQueue(2), PixelQueue(2)

    def read(self, image: bytes | Shot, **options: Any) -> Result:
        stop = _ClientLeft()
        pixels, size = (pixels_to_decode(image), len(image)) if isinstance(image, bytes) else (0, 0)
        with self._reading.turn(pixels, size, stop.is_set):
            heap.make_room(pixels)
            result = read(image, stop=stop, **options)
            heap.tidy()
            return result

    def solve(self, source: bytes | Puzzle | Shot | Result, **options: Any) -> Result:
        """An image's turn in the queue is given up before the search, which may be long."""
        if isinstance(source, bytes) and pixels_to_decode(source):
            source = self.read(source, **options)
            if source.status != "read" or options.get("read"):
                return source
            options |= {"corners": None, "size": None, "board": None}
        result = solve(source, stop=_ClientLeft(), **self.files, **options)
        heap.tidy()
        return result

    def check(self, words: str, **options: Any) -> list[Checked]:
        return check_words(words, **self.files, **options)

    def drawing(self) -> AbstractContextManager[None]:
        return self._drawing.turn(abandoned=_ClientLeft().is_set)


def jobs() -> Jobs:
    """The running app's."""
    found: Jobs = current_app.extensions["jobs"]
    return found


def admitted(view: Callable[Arguments, Reply]) -> Callable[Arguments, Reply]:
    """For a view that solves: it runs only if there is room, and its body is not read until then."""

    @wraps(view)
    def guarded(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Reply:
        size = request.content_length or 0
        if size > (request.max_content_length or size):
            raise RequestEntityTooLarge
        with jobs().limit.admitted(size):
            return view(*args, **kwargs)

    return guarded


class _ClientLeft(Event):
    """Set once the client has gone, so that nobody waits behind work whose answer will not be read."""

    def __init__(self) -> None:
        super().__init__()
        self._disconnected: Callable[[], bool] = request.environ.get("waitress.client_disconnected", bool)

    def is_set(self) -> bool:
        return super().is_set() or self._disconnected()
