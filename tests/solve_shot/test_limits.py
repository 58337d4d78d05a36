import io
from importlib import import_module
from pathlib import Path

import pytest
from PIL import Image

from solve_shot import Board, Puzzle, TooLargeError, limits, solve
from solve_shot.solvers.lexicon.custom import MAX_ENTRIES

SEARCH = "words: cat\nCAT\nXYZ"


def many(count):
    return [f"W{number}" for number in range(count)]


@pytest.mark.parametrize(
    ("source", "options"),
    [
        pytest.param("A" * 101 + "\n", {}, id="columns"),
        pytest.param("AB\n" * 101, {}, id="rows"),
        pytest.param("AB\n" * 80_000, {}, id="a book"),
        pytest.param(SEARCH + " " * limits.MAX_TEXT_BYTES, {}, id="text"),
        pytest.param(Puzzle(board=Board((("A",) * 101,))), {}, id="a built board"),
        pytest.param(Puzzle(board=Board.of(["A B"]), words=tuple(many(2001))), {}, id="a built list"),
        pytest.param("words: ab\n" * 2001 + "AB", {}, id="a list over many lines"),
        pytest.param(SEARCH, {"words": many(2001)}, id="a list"),
        pytest.param(SEARCH, {"top": limits.MAX_TOP + 1}, id="solutions"),
        pytest.param(SEARCH, {"time_limit": limits.MAX_SECONDS + 1}, id="seconds"),
    ],
)
def test_past_a_limit_the_input_is_refused(source, options):
    result = solve(source, **options)
    assert result.status == "error" and isinstance(result.error, TooLargeError)


def test_at_the_limits_it_is_solved():
    result = solve("CATX" * 25 + "\n" + ("X" * 100 + "\n") * 99, words=["cat", *many(1999)])
    assert (result.status, len(result.solutions[0]), len(result.answer.missing)) == ("solved", 25, 1999)


def test_an_endless_file_is_not_read_to_its_end():
    assert isinstance(solve("/dev/zero").error, TooLargeError)


def test_too_many_pixels(monkeypatch):
    monkeypatch.setattr(limits, "MAX_PIXELS", 99)
    file = io.BytesIO()
    Image.new("L", (10, 10)).save(file, "PNG")
    assert isinstance(solve(file.getvalue()).error, TooLargeError)


@pytest.mark.parametrize("separator", ["\n", "\r", ","])
def test_too_long_a_dictionary(tmp_path, monkeypatch, separator):
    monkeypatch.setattr(import_module("solve_shot.solvers.lexicon.custom"), "MAX_ENTRIES", 3)
    (tmp_path / "words.txt").write_text(separator.join(["cat"] * 5))
    assert isinstance(solve("CA\nTS", dictionary=tmp_path / "words.txt").error, TooLargeError)


def test_the_manual_states_each_limit():
    page = (Path(__file__).parents[2] / "docs" / "limits.md").read_text(encoding="utf-8")
    stated = [
        f"{limits.MAX_BYTES // 2**20} MB",
        f"{limits.MAX_PIXELS // 10**6} megapixels",
        f"{limits.MAX_TEXT_BYTES // 1024} kB",
        f"{limits.MAX_SIDE} cells",
        f"{limits.MAX_LISTED_WORDS:,} entries",
        f"{MAX_ENTRIES:,} words",
        f"{limits.MAX_TOP} solutions",
        f"{limits.MAX_SECONDS:.0f} seconds",
    ]
    assert [limit for limit in stated if limit not in page] == []


@pytest.mark.parametrize("row", ["A" * 101, "A " * 101, "A," * 101], ids=["together", "spaces", "commas"])
@pytest.mark.parametrize("height", [1, 3])
def test_too_long_a_row_is_told_its_true_size(row, height):
    assert f"The board is {height}x101, and the limit is 100" in solve(f"{row}\n" * height).message
