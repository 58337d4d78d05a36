"""Letters to unscramble, and puzzles that are all in the options."""

import json

import pytest

from solve_shot import cli, solve
from solve_shot.server.app import create_app


def words_of(result):
    return [entry.word for entry in result.solutions[0]]


@pytest.mark.parametrize("text", [b"LISTEN", b"listen\n", b"L I S T E N\n", b"game: wheel\nLISTEN\n"])
def test_a_word_alone_is_unscrambled_the_longest_first(text):
    result = solve(text)
    assert (result.game, result.puzzle.wheel, result.rows, result.doubts) == ("wheel", "LISTEN", [], [])
    assert words_of(result)[0] == "SILENT"
    order = [(entry.doubtful, -len(entry.word)) for entry in result.solutions[0]]
    assert order == sorted(order)
    assert not result.answer.pairs


def test_two_words_are_offered_when_no_other_uses_every_letter():
    pairs = solve(wheel="DORMITORY").to_dict()["pairs"]
    assert pairs[0] == "DIRTY ROOM"
    assert {"".join(sorted(pair)).strip() for pair in pairs} == {"".join(sorted("DORMITORY"))}


def test_a_bank_lists_the_words_that_fit_its_slot():
    result = solve(wheel="ABCDEOOKLRST", lengths=[4])
    assert {len(word) for word in words_of(result)} == {4}
    assert not any(entry.bonus for entry in result.solutions[0])
    assert {"BOOK", "BACK"} < set(words_of(solve(wheel="ABCDEOOKLRST", hints="B__K"))) < set(words_of(result))
    assert solve(wheel="BCDFGHJK", lengths=[4]).status == "unsolved"


@pytest.mark.parametrize(
    ("game", "clues"),
    [("wheel", {"wheel": "LISTEN"}), ("bee", {"wheel": "GARDENI", "centre": "G"}), ("wordle", {"game": "wordle"})],
)
def test_a_game_with_no_board_needs_no_input(game, clues, capsys, tmp_path):
    assert cli.main([*(f"--{key}={value}" for key, value in clues.items()), "--json", "-o", str(tmp_path)]) == 0
    printed, sent = (
        json.loads(capsys.readouterr().out),
        create_app().test_client().post("/api/solve", query_string=clues),
    )
    assert (printed["game"], (tmp_path / "puzzle.solved.png").exists()) == (game, True)
    assert printed["solutions"] == sent.json["solutions"] == solve(**clues).to_dict()["solutions"]


def test_a_game_that_needs_a_board_says_so():
    assert "no tiles" in solve(game="boggle").message
