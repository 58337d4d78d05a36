"""Bounds on what the server does at once, which keep its memory bounded too."""

import math
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Lock, Semaphore

from werkzeug.exceptions import ServiceUnavailable

BUSY = "The server is solving as many puzzles as it can. Try again in a moment."
PIXELS_A_TURN = 13_000_000  # a screenshot or an ordinary photo takes one turn


class Admission:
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


class Turns:
    """A queue for work on pixels, in which a large image takes the place of several small ones."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._free = Semaphore(count)
        self._head_of_queue = Lock()  # or two large images could each hold half of what both need

    @contextmanager
    def taken(self, pixels: int = 0) -> Iterator[None]:
        with ExitStack() as held:
            with self._head_of_queue:
                for _ in range(min(self.count, max(1, math.ceil(pixels / PIXELS_A_TURN)))):
                    held.enter_context(self._free)
            yield
