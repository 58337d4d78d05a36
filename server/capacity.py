"""Bounds on what the server does at once, which keep its memory bounded too."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Condition, Lock, get_ident

from werkzeug.exceptions import ClientDisconnected, ServiceUnavailable

BUSY = "The server is solving as many puzzles as it can. Try again in a moment."
PIXELS_A_PLACE = 13_000_000  # a screenshot or an ordinary photo takes one place
# A heavy image lets pass the light ones that come this long after it, and so cannot be kept waiting for ever.
_YIELDED_SECONDS_A_MEGAPIXEL, _YIELDED_SECONDS_A_MEGABYTE, _MOST_YIELDED_SECONDS = 0.25, 0.5, 8
_POLL_SECONDS = 0.1


class RequestLimit:
    """Lets in so many requests, with so many bytes between them, and refuses the next at once."""

    def __init__(self, max_requests: int, max_bytes: int) -> None:
        self.max_requests, self.max_bytes = max_requests, max_bytes
        self._sizes: list[int] = []
        self._lock = Lock()

    @contextmanager
    def admitted(self, size: int) -> Iterator[None]:
        with self._lock:
            if len(self._sizes) >= self.max_requests or sum(self._sizes) + size > self.max_bytes:
                raise ServiceUnavailable(BUSY, retry_after=2)
            self._sizes.append(size)
        try:
            yield
        finally:
            with self._lock:
                self._sizes.remove(size)


class PixelQueue:
    """Work on images, a few at a time. Light ones go first, and a large one takes the places of several."""

    def __init__(self, places: int) -> None:
        self.places = self._free = places
        self.waiting: set[tuple[float, int]] = set()
        self._changed = Condition()

    @contextmanager
    def turn(self, pixels: int = 0, size: int = 0, abandoned: Callable[[], bool] = bool) -> Iterator[None]:
        needed = min(self.places, max(1, math.ceil(pixels / PIXELS_A_PLACE)))
        yielded = (_YIELDED_SECONDS_A_MEGAPIXEL * pixels + _YIELDED_SECONDS_A_MEGABYTE * size) / 1e6
        self._wait_for(needed, (time.monotonic() + min(yielded, _MOST_YIELDED_SECONDS), get_ident()), abandoned)
        try:
            yield
        finally:
            with self._changed:
                self._free += needed
                self._changed.notify_all()

    def _wait_for(self, needed: int, ticket: tuple[float, int], abandoned: Callable[[], bool]) -> None:
        with self._changed:
            self.waiting.add(ticket)
            try:
                while not abandoned():
                    if ticket == min(self.waiting) and self._free >= needed:
                        self._free -= needed
                        return
                    self._changed.wait(_POLL_SECONDS)
                raise ClientDisconnected
            finally:
                self.waiting.remove(ticket)
                self._changed.notify_all()
