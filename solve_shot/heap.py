"""Keeping the process near the size of what it holds. Left alone, glibc keeps the room of every photo it has seen."""

import gc
import mmap
from functools import cache
from pathlib import Path
from typing import Any

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # from malloc.h
ROOMY = 280 * 2**20  # under this size, what is kept for the next puzzle is worth its room
MOST, READING, BYTES_A_PIXEL = 560 * 2**20, 140 * 2**20, 20
_SETTINGS = {
    _M_ARENA_MAX: 1,  # not a heap for each thread
    _M_MMAP_THRESHOLD: 6 * 2**20,  # a block as large as an image is given back as soon as it is freed
    _M_TRIM_THRESHOLD: 64 * 2**20,  # smaller ones are kept for the next request, which would pay to fetch them again
}


@cache
def _glibc() -> Any:
    import ctypes  # a single puzzle does without these
    import platform

    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def keep_small() -> None:
    """To be called before the threads start."""
    if _glibc():
        for setting, value in _SETTINGS.items():
            _glibc().mallopt(setting, value)


def tidy() -> None:
    """Between one step and the next, so that the room that each needed does not add up."""
    if _size() > ROOMY:
        _shed()


def make_room(pixels: int) -> None:
    """Before an image is read. What is kept for the next crossword goes too, if both would not fit."""
    from solve_shot.solvers.cache import drop_bulky

    tidy()
    if _size() + READING + BYTES_A_PIXEL * pixels > MOST:
        drop_bulky()
        gc.collect()
        _shed()


def _size() -> int:
    return int(Path("/proc/self/statm").read_bytes().split()[1]) * mmap.PAGESIZE if _glibc() else 0


def _shed() -> None:
    """The nets go only when room is short, since the next image must load them again."""
    from solve_shot.vision import nets

    nets.unload()
    give_back()


def give_back() -> None:
    from solve_shot.solvers.cache import release_pages

    release_pages()
    gc.collect(1)  # a few small objects in a cycle may hold a whole image
    if _glibc():
        _glibc().malloc_trim(0)
