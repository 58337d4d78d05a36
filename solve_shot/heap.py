"""Keeping the process near the size of what it holds. Left alone, glibc keeps the room of every photo it has seen."""

import ctypes
import gc
import mmap
import platform
from pathlib import Path

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # from malloc.h
ROOMY = 280 * 2**20  # under this size, what is kept for the next puzzle is worth its room
_SETTINGS = {
    _M_ARENA_MAX: 1,  # not a heap for each thread
    _M_MMAP_THRESHOLD: 6 * 2**20,  # a block as large as an image is given back as soon as it is freed
    _M_TRIM_THRESHOLD: 64 * 2**20,  # smaller ones are kept for the next request, which would pay to fetch them again
}


def keep_small() -> None:
    """To be called before the threads start."""
    if _GLIBC:
        for setting, value in _SETTINGS.items():
            _GLIBC.mallopt(setting, value)


def tidy() -> None:
    """Between one step and the next, so that the room that each needed does not add up."""
    if _GLIBC and int(Path("/proc/self/statm").read_bytes().split()[1]) * mmap.PAGESIZE > ROOMY:
        give_back()


def give_back() -> None:
    from solve_shot.solvers import cache
    from solve_shot.vision import nets

    nets.unload()
    cache.release_pages()
    gc.collect(1)  # a few small objects in a cycle may hold a whole image
    if _GLIBC:
        _GLIBC.malloc_trim(0)
