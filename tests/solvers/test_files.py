import errno
import resource
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import numpy as np
import pytest

from solve_shot.solvers.cache import cached_arrays
from solve_shot.solvers.whole_files import written_whole

NUMBERS = np.arange(5000)


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SOLVE_SHOT_CACHE", str(tmp_path))
    return tmp_path


def build():
    return {"numbers": NUMBERS, "odd": np.array([b"abc"])}


def never():
    raise AssertionError("the cache was not used")


def is_right(arrays):
    return np.array_equal(arrays["numbers"], NUMBERS) and arrays["odd"].tolist() == [b"abc"]


@pytest.mark.parametrize("failure", [KeyboardInterrupt(), OSError(errno.ENOSPC, "full")])
def test_a_write_that_fails_leaves_the_old_file_and_nothing_else(tmp_path, failure):
    path = tmp_path / "out.png"
    path.write_bytes(b"old")
    with pytest.raises(type(failure)), written_whole(path) as file:
        file.write(b"half")
        raise failure
    assert [(file, file.read_bytes()) for file in tmp_path.iterdir()] == [(path, b"old")]


def test_arrays_are_built_once_and_cannot_be_changed(cache):
    for arrays in (cached_arrays("t", build), cached_arrays("t", never)):
        assert is_right(arrays) and not arrays["numbers"].flags.writeable


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: bytes(len(data)),
        lambda data: data[:20] + b"((((" + data[24:],
        lambda data: data[:-900] + b"\xff" + data[-899:],
        lambda data: data[:256] + bytes(len(data) - 256),
    ],
)
def test_a_damaged_cache_is_built_again(cache, damage):
    cached_arrays("t", build)
    (cache / "t.npy").write_bytes(damage((cache / "t.npy").read_bytes()))
    assert is_right(cached_arrays("t", build))
    assert is_right(cached_arrays("t", never))


def test_a_folder_that_cannot_be_written_loses_nothing(cache, monkeypatch):
    (cache / "file").touch()
    monkeypatch.setenv("SOLVE_SHOT_CACHE", str(cache / "file" / "below"))
    assert is_right(cached_arrays("t", build))


def test_a_full_disk_loses_nothing_and_leaves_nothing(cache):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, before[1]))
    try:
        arrays = cached_arrays("t", build)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert is_right(arrays) and not list(cache.iterdir())


def test_first_runs_at_once_leave_one_whole_file(cache):
    barrier = Barrier(4)

    def together():
        barrier.wait(60)
        return build()

    with ThreadPoolExecutor(4) as pool:
        assert all(map(is_right, pool.map(cached_arrays, "tttt", [together] * 4)))
    assert [file.name for file in cache.iterdir()] == ["t.npy"]
    assert is_right(cached_arrays("t", never))
