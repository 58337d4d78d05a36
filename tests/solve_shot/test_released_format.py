"""Text puzzles that the first release wrote, each beside what that release made of it."""

import json
from pathlib import Path

import pytest

from solve_shot import read

RELEASED = sorted(Path(__file__).with_name("format-1").glob("*.txt"))


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.stem)
def test_a_released_puzzle_opens_whole(path):
    expected, result = json.loads(path.with_suffix(".json").read_text(encoding="utf-8")), read(path)
    opened = result.to_dict() | {"lock": list(map(str, result.puzzle.lock)), "ban": list(result.puzzle.ban)}
    assert {key: opened[key] for key in expected} == expected
