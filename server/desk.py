"""Where requests are solved, and their results kept.

attempt   one solving of a puzzle, which never changes: a correction or a lock makes another
mark      a word that the player says the game took or refused
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import wraps
from threading import Event
from typing import Any, NamedTuple, ParamSpec, TypeVar

from flask import current_app, request
from PIL import Image
from werkzeug.exceptions import Gone, RequestEntityTooLarge

from solve_shot import Notice, Puzzle, Result, Shot, read, solve
from solve_shot.loading import pixels_to_decode
from solve_shot.server.gates import Admission, Turns
from solve_shot.server.store import Store

MAX_REQUESTS = 8  # being solved at once
MAX_BODY_BYTES = 128 * 2**20  # of those requests together
FORM_BYTES = 2 * 2**20  # the fields of the largest board's form, with the longest list
IMAGE_BYTES, IMAGE_SECONDS = 128 * 2**20, 3600
ATTEMPT_BYTES, ATTEMPT_SECONDS = 32 * 2**20, 12 * 3600

EXPIRED = "Screenshots and answers are kept only for a while, and only in memory. Send the screenshot again."
IMAGE_EXPIRED = Notice("image-expired", "The screenshot has expired, so the answer is drawn on a plain board.")

_NO_PIXELS = Image.new("RGB", (1, 1))
Arguments = ParamSpec("Arguments")
Reply = TypeVar("Reply")


class Mark(NamedTuple):
    word: str
    taken: bool


@dataclass(frozen=True)
class Attempt:
    result: Result
    hint: bool = False  # the result is whole, but the player wants only hints of it
    image_id: str | None = None
    mark: Mark | None = None  # what the player said to bring it about

    @property
    def image_expired(self) -> bool:
        return bool(self.image_id and not self.result.shot)


class Desk:
    def __init__(self) -> None:
        self.admission = Admission(MAX_REQUESTS, MAX_BODY_BYTES)
        self.reading, self.drawing = Turns(2), Turns(2)
        self.images: Store[Image.Image] = Store(IMAGE_BYTES, IMAGE_SECONDS)
        self.attempts: Store[Attempt] = Store(ATTEMPT_BYTES, ATTEMPT_SECONDS)

    def solve(self, source: bytes | Puzzle | Shot, **options: Any) -> Result:
        """Pixels are read in turn, and the turn is given up before the search, which may be long."""
        pixels = pixels_to_decode(source) if isinstance(source, bytes) else 0
        if pixels or (isinstance(source, Shot) and "corners" in options):
            with self.reading.taken(pixels):
                reading = read(source, **options)
            if reading.status != "read" or options.get("read"):
                return reading
            source, options = reading.shot or source, options | {"corners": None, "size": None}
            if typed := options.get("board"):  # the shot's grid is trimmed by now
                options["board"] = replace(typed, board=typed.board.trimmed()[0])
        return solve(source, stop=_Abandoned(), **options)

    def keep(self, attempt: Attempt) -> str:
        """The attempt's id. Its image is kept apart, to be shared between attempts and to expire before them."""
        if shot := attempt.result.shot:
            image_id = attempt.image_id
            if self.images.get(image_id) is not shot.image:
                image_id = self.images.put(shot.image, 4 * shot.image.width * shot.image.height)
            attempt = replace(_with_shot(attempt, replace(shot, image=_NO_PIXELS)), image_id=image_id)
        # An error's traceback would keep its frames alive, and the upload in them.
        attempt = replace(attempt, result=replace(attempt.result, error=None))
        return self.attempts.put(attempt, _rough_size(attempt.result))

    def find(self, attempt_id: str | None) -> Attempt | None:
        """The attempt; with its shot, if the image is still kept."""
        attempt = self.attempts.get(attempt_id)
        if not attempt or not attempt.result.shot:
            return attempt
        image = self.images.get(attempt.image_id)
        return _with_shot(attempt, replace(attempt.result.shot, image=image) if image else None)

    def fetch(self, attempt_id: str) -> Attempt:
        if attempt := self.find(attempt_id):
            return attempt
        raise Gone(EXPIRED)

    def fetch_shot(self, attempt_id: str) -> Shot:
        if shot := self.fetch(attempt_id).result.shot:
            return shot
        raise Gone(EXPIRED)

    def sweep(self) -> None:
        self.images.sweep()
        self.attempts.sweep()


def desk() -> Desk:
    """The running app's."""
    found: Desk = current_app.extensions["desk"]
    return found


def admitted(view: Callable[Arguments, Reply]) -> Callable[Arguments, Reply]:
    """For a view that solves: it runs only if there is room, and its body is not read until then."""

    @wraps(view)
    def guarded(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Reply:
        size = request.content_length or 0
        if size > (request.max_content_length or size):
            raise RequestEntityTooLarge
        with desk().admission.admitted(size):
            return view(*args, **kwargs)

    return guarded


class _Abandoned(Event):
    """Set once the client has gone, so that nobody waits behind a search whose answer will not be read."""

    def __init__(self) -> None:
        super().__init__()
        self._disconnected: Callable[[], bool] = request.environ.get("waitress.client_disconnected", bool)

    def is_set(self) -> bool:
        return super().is_set() or self._disconnected()


def _with_shot(attempt: Attempt, shot: Shot | None) -> Attempt:
    return replace(attempt, result=replace(attempt.result, shot=shot))


def _rough_size(result: Result) -> int:
    entries = [entry for solution in result.solutions for entry in solution]
    tiles = len(result.puzzle.board.tiles)
    return 16_000 + 600 * tiles + sum(300 + 70 * len(entry.path) for entry in entries)
