"""Keeping private things in memory, for a while."""

import secrets
import time
from collections import OrderedDict
from collections.abc import Callable
from threading import RLock
from typing import Generic, NamedTuple, TypeVar

Value = TypeVar("Value")


class _Label(NamedTuple):
    size: int
    expires: float


class Store(Generic[Value]):
    """Values under unguessable ids. Each goes when it is too old, or is the least recently used and room is short."""

    def __init__(self, max_bytes: int, max_seconds: float, clock: Callable[[], float] = time.time) -> None:
        self.max_bytes, self.max_seconds, self.clock = max_bytes, max_seconds, clock
        self._kept: OrderedDict[str, tuple[Value, _Label]] = OrderedDict()
        self._lock = RLock()

    def __len__(self) -> int:
        return len(self._kept)

    def put(self, value: Value, size: int) -> str:
        key = secrets.token_urlsafe(16)
        with self._lock:
            self.sweep()
            excess = size + sum(label.size for _, label in self._kept.values()) - self.max_bytes
            while excess > 0 and self._kept:
                _, (_, label) = self._kept.popitem(last=False)
                excess -= label.size
            self._kept[key] = value, _Label(size, self.clock() + self.max_seconds)
        return key

    def get(self, key: str | None) -> Value | None:
        with self._lock:
            self.sweep()
            if key is None or key not in self._kept:
                return None
            self._kept.move_to_end(key)
            return self._kept[key][0]

    def sweep(self) -> None:
        """Forgets what is too old."""
        with self._lock:
            now = self.clock()
            for key in [key for key, (_, label) in self._kept.items() if label.expires <= now]:
                del self._kept[key]
