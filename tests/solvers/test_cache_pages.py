import numpy as np

from solve_shot.solvers import cache


def test_arrays_are_the_same_after_their_pages_are_released(tmp_path, monkeypatch):
    monkeypatch.setenv("SOLVE_SHOT_CACHE", str(tmp_path))
    cache.cached_arrays("numbers", lambda: {"all": np.arange(100_000)})
    mapped = cache.cached_arrays("numbers", dict)["all"]
    cache.release_pages()
    assert np.array_equal(mapped, np.arange(100_000))
