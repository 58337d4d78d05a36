"""Ctrl-C: the first ends the search and keeps the best so far, and the second ends the command."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event
from typing import Any


def stop_searching(stop: Event, *_: object) -> None:
    stop.set()
    signal.signal(signal.SIGINT, signal.default_int_handler)


@contextmanager
def on_interrupt(handler: Callable[[int, Any], object]) -> Iterator[None]:
    before = signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
