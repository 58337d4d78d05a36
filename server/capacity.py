"""Bounds on what the server does at once, which keep its memory bounded too."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Condition, Lock, get_ident
from typing import NamedTuple

from werkzeug.exceptions import ClientDisconnected, ServiceUnavailable

BUSY = "The server is solving as many puzzles as it can. Try again in a moment."
HEAVY_PIXELS, HEAVY_BYTES = 6_000_000, 6 * 2**20  # more than a screenshot has
HUGE_PIXELS = 26_000_000
_YIELDED_SECONDS = 5  # a heavy image lets pass the light ones that come this long after it, and no others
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


class _Ticket(NamedTuple):
    due: float
    thread: int
    places: int
    heavy: bool


class PixelQueue:
    """Work on images, a few at a time, light ones first. Only one is heavy, and a huge one is alone."""

    def __init__(self, places: int) -> None:
        self.places = places
        self.waiting: set[_Ticket] = set()
        self._working: set[_Ticket] = set()
        self._changed = Condition()

    @contextmanager
    def turn(self, pixels: int = 0, size: int = 0, abandoned: Callable[[], bool] = bool) -> Iterator[None]:
        heavy = pixels > HEAVY_PIXELS or size > HEAVY_BYTES
        places = self.places if pixels > HUGE_PIXELS else 1
        ticket = _Ticket(time.monotonic() + _YIELDED_SECONDS * heavy, get_ident(), places, heavy)
        try:
            with self._changed:
                self.waiting.add(ticket)
                while not (left := abandoned()) and not self._may_start(ticket):
                    self._changed.wait(_POLL_SECONDS)
                if left:
                    raise ClientDisconnected
                self.waiting.remove(ticket)
                self._working.add(ticket)
                self._changed.notify_all()
            yield
        finally:
            with self._changed:
                self.waiting.discard(ticket)
                self._working.discard(ticket)
                self._changed.notify_all()

    def _may_start(self, ticket: _Ticket) -> bool:
        has_heavy = any(other.heavy for other in self._working)
        first = min((other for other in self.waiting if not (other.heavy and has_heavy)), default=None)
        return ticket == first and sum(other.places for other in self._working) + ticket.places <= self.places
