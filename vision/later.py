"""Putting work off until its result is first wanted, or starting it ahead of that."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import tee
from typing import TYPE_CHECKING, Generic, TypeVar

if TYPE_CHECKING:
    from functools import cached_property
else:
    from propcache import cached_property  # before Python 3.12 the standard one makes all threads queue for one lock

__all__ = ["Later", "ahead", "cached_property"]

Item = TypeVar("Item")


def ahead(work: Callable[[], Item]) -> Future[Item]:
    """In a thread of its own. It pays for work that frees Python: a decoder's, OpenCV's or Tesseract's."""
    worker = ThreadPoolExecutor(1)
    result = worker.submit(work)
    worker.shutdown(wait=False)
    return result


class Later(Generic[Item]):
    """A generator's items, each made once however often they are gone through."""

    def __init__(self, items: Iterable[Item]) -> None:
        self._items = iter(items)

    def __iter__(self) -> Iterator[Item]:
        self._items, copy = tee(self._items)
        return copy
