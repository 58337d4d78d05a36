"""Keeping private things in memory, for a while."""

import secrets
import time
from collections.abc import Callable
from threading import Lock
from typing import Generic, TypeVar

from cachetools import TTLCache

Value = TypeVar("Value")


class Store(Generic[Value]):
    """Values under unguessable ids. Each goes when it is too old, or is the least recently used and room is short."""

    def __init__(self, max_bytes: int, max_seconds: float, size_of: Callable[[Value], int]) -> None:
        # The wall clock, since the monotonic one stands still while a laptop sleeps.
        self._cache = TTLCache[str, Value](
            max_bytes, max_seconds, time.time, getsizeof=lambda value: min(size_of(value), max_bytes)
        )
        self._lock = Lock()

    def __len__(self) -> int:
        return len(self._cache)

    def put(self, value: Value) -> str:
        key = secrets.token_urlsafe(16)
        with self._lock:
            self._cache[key] = value
        return key

    def get(self, key: str | None) -> Value | None:
        with self._lock:
            return self._cache.get(key or "")

    def expire(self, now: float | None = None) -> None:
        with self._lock:
            self._cache.expire(now)
