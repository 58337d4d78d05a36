"""Putting work off until its result is first wanted."""

from collections.abc import Iterable, Iterator
from itertools import tee
from typing import TYPE_CHECKING, Generic, TypeVar

if TYPE_CHECKING:
    from functools import cached_property
else:
    from propcache import cached_property  # before Python 3.12 the standard one makes all threads queue for one lock

__all__ = ["Later", "cached_property"]

Item = TypeVar("Item")


class Later(Generic[Item]):
    """A generator's items, each made once however often they are gone through."""

    def __init__(self, items: Iterable[Item]) -> None:
        self._items = iter(items)

    def __iter__(self) -> Iterator[Item]:
        self._items, copy = tee(self._items)
        return copy
