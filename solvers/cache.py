"""The cache of arrays that are slow to build."""

import logging
import mmap
import os
import sys
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import numpy as np
import platformdirs
from numpy.typing import NDArray

from solve_shot.solvers.whole_files import sweep_drafts, written_whole

Arrays = Mapping[str, NDArray[Any]]

Cached = TypeVar("Cached")

LARGE = 20 * 2**20  # bytes, of which a puzzle needs only some

_maps = WeakValueDictionary[int, mmap.mmap]()
_bulky: list[Any] = []
log = logging.getLogger("solve_shot")


def cache_folder() -> Path:
    return Path(os.environ.get("SOLVE_SHOT_CACHE") or platformdirs.user_cache_dir("solve-shot"))


def cached_arrays(name: str, build: Callable[[], Arrays]) -> Arrays:
    """Read-only arrays, mapped from the cache. They are built when absent or damaged, and kept if the disk allows.

    The name must change whenever what `build` makes would.
    """
    path = cache_folder() / f"{name}.npy"
    try:
        record = np.asarray(mapped := np.load(path, mmap_mode="r"))
        if record.nbytes > LARGE:
            release_pages()  # those that earlier checksums brought in
        intact = bool(record["checksum"][0] == _checksum(record))
        _maps[id(mapped.base)] = mapped.base
    except Exception:  # a damaged header makes numpy raise nearly anything
        intact = False
    if not intact:
        record = _packed(build())
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            sweep_drafts(path.parent)
            with written_whole(path) as file:
                np.save(file, record)
        except OSError as error:
            cause = error.strerror or "the disk may be full"  # numpy's short write has no error number
            log.info("Could not write to %s (%s); set SOLVE_SHOT_CACHE to start faster.", path.parent, cause)
    return {field: record[field][0] for field in (record.dtype.names or ())[1:]}


def bulky(cached: Cached) -> Cached:
    """Marks a function whose cache in memory is large, and may be emptied when room is short."""
    _bulky.append(cached)
    return cached


def drop_bulky() -> None:
    for cached in _bulky:
        cached.cache_clear()


def release_pages() -> None:
    """Leaves the mapped files to the system's own cache, from which what is needed comes back at once."""
    for reference in _maps.valuerefs():
        if sys.platform != "win32" and (pages := reference()):
            pages.madvise(mmap.MADV_DONTNEED)


def forget(prefix: str, *, but: int = 0) -> None:
    """Removes the arrays whose names start so, but for the newest few. A user's files may change every day."""
    with suppress(OSError):
        for path in sorted(cache_folder().glob(f"{prefix}*.npy"), key=os.path.getmtime, reverse=True)[but:]:
            path.unlink()


def _packed(arrays: Arrays) -> NDArray[Any]:
    """One record with a field for each array, since numpy maps a .npy file but not a .npz."""
    fields = [(name, array.dtype, array.shape) for name, array in arrays.items()]
    record = np.zeros(1, np.dtype([("checksum", np.uint64), *fields], align=True))
    for name, array in arrays.items():
        record[name][0] = array
    record["checksum"] = _checksum(record)
    record.flags.writeable = False
    return record


def _checksum(record: NDArray[Any]) -> np.uint64:
    layout = zlib.crc32(repr(record.dtype.descr).encode())
    return np.uint64(record.view(np.uint64)[1:].sum(initial=layout))
