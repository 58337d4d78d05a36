"""How often one client may ask."""

import ipaddress
import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from threading import Lock

from cachetools import TTLCache
from werkzeug.exceptions import TooManyRequests

WINDOW_SECONDS = 60
_MOST_CLIENTS = 10_000
_IPV6_PREFIX = 64  # what one household or phone is given


@dataclass
class _Window:
    ends: float
    used: int = 0


class RateLimit:
    """So many in the minute that starts with a client's first."""

    def __init__(self, allowed: int, what: str, clock: Callable[[], float] = time.monotonic) -> None:
        self.allowed, self.what, self._clock = allowed, what, clock
        self._windows = TTLCache[str, _Window](_MOST_CLIENTS, WINDOW_SECONDS, clock)
        self._lock = Lock()

    def count(self, address: str) -> None:
        """Raises TooManyRequests past the limit."""
        now = self._clock()
        with self._lock:
            window = self._windows.setdefault(_client(address), _Window(now + WINDOW_SECONDS))
            window.used += 1
            if window.used <= self.allowed:
                return
        wait = max(1, math.ceil(window.ends - now))
        message = f"This server takes {self.allowed} {self.what} a minute from each client. Try again in {wait} s."
        raise TooManyRequests(message, retry_after=wait)


def _client(address: str) -> str:
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.ip_network((parsed, _IPV6_PREFIX), strict=False))
