"""Putting work off until its result is first wanted, or starting it before that."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from functools import cached_property
else:
    from propcache import cached_property  # before Python 3.12 the standard one makes all threads queue for one lock

__all__ = ["cached_property", "in_background"]

Item = TypeVar("Item")


def in_background(work: Callable[[], Item]) -> Future[Item]:
    """In a thread of its own. It pays for work that frees Python: a decoder's, OpenCV's or Tesseract's."""
    worker = ThreadPoolExecutor(1)
    result = worker.submit(work)
    worker.shutdown(wait=False)
    return result
