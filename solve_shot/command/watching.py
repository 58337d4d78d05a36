"""The screenshots that arrive in a folder."""

import os
from collections.abc import Iterator
from contextlib import suppress
from threading import Event

from solve_shot.loading import is_named_as_image
from solve_shot.solvers.errors import InputError

LOOK_SECONDS = 0.2


def arrivals(folder: str, stop: Event) -> Iterator[str]:
    """Each image that is added or rewritten from now on, once it has stopped growing."""
    known = _listing(folder)

    def follow() -> Iterator[str]:
        before = known.copy()
        while not stop.wait(LOOK_SECONDS):
            now = _listing(folder)
            for path in sorted(now, key=now.__getitem__):
                if known.get(path) != now[path] == before.get(path):
                    known[path] = now[path]
                    yield path
            before = now

    return follow()


def _listing(folder: str) -> dict[str, tuple[int, int]]:
    """When each was written, and its size. Phones and desktops give a hidden name to one that is not yet whole."""
    found = {}
    try:
        with os.scandir(folder) as entries:
            for entry in entries:
                if is_named_as_image(entry.name) and not entry.name.startswith(".") and ".solved." not in entry.name:
                    with suppress(FileNotFoundError):
                        if entry.is_file() and (status := entry.stat()).st_size:
                            found[entry.path] = status.st_mtime_ns, status.st_size
    except OSError as error:
        raise InputError(f"Cannot watch {folder!r}: {error.strerror}. Name a folder.") from None
    return found
