from pathlib import Path

import pytest

from solve_shot import solve

TYPED = (Path(__file__).parents[1] / "solve_shot/typed/scrabble.txt").read_text()
SMALL = "rack: SO\n2L . . .\n. C A T\n. . . 3W\n"


def test_dots_are_empty_squares_and_the_usual_layout_is_filled_in():
    dotted, plain = (solve(text).to_dict() for text in (TYPED.replace("_", "."), TYPED))
    assert dotted == plain
    assert [0, 0, "3W"] in plain["bonuses"] and [7, 7, "2W"] not in plain["bonuses"]


def test_typed_premiums_take_the_place_of_the_layout():
    result = solve(SMALL).to_dict()
    assert (result["game"], result["bonuses"], result["notices"]) == ("scrabble", [[0, 0, "2L"], [2, 3, "3W"]], [])


def test_an_odd_board_with_no_premiums_and_another_game_s_layout_are_pointed_out():
    assert "no usual board of 3x4" in solve(SMALL.replace("2L", "_").replace("3W", "_")).notices[0]
    assert "those of Scrabble" in solve(solve(TYPED).puzzle, rules="Words With Friends").notices[0]


def test_a_hint_gives_the_place_and_then_one_tile_at_a_time():
    result = solve(TYPED)
    move, hints = result.solutions[0][0], [result.as_hint(reveal).solutions[0][0] for reveal in (1, 2, 9)]
    new = sum(result.puzzle.board.tiles[cell] == "_" for cell in move.path)
    assert [hint.word.count("_") for hint in hints] == [new, new - 1, 0]
    assert {(hint.path, hint.score) for hint in hints} == {(move.path, None)}


def test_a_move_that_was_taken_is_played_and_can_be_taken_back():
    result = solve(TYPED)
    second = result.solutions[1]
    taken = solve(result.puzzle.changed(**result.view.took(second[0])))
    assert [[(entry.word, entry.played) for entry in move] for move in taken.solutions] == [
        [(entry.word, True) for entry in second]
    ]
    assert solve(taken.puzzle.changed(**taken.view.untried(second[0]))).solutions == result.solutions


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"rules": "chess"}, "wordfeud"), ({"rack": "AB1"}, "only letters"), ({"letter_values": "4B"}, "as in B4")],
)
def test_a_bad_field_is_refused_with_its_remedy(options, cause):
    result = solve(TYPED, **options)
    assert result.status == "error" and cause in result.message


def test_a_full_board_has_no_move():
    assert solve("rack: AB\nCAT\nDOG\n").solutions == solve("rack: QQ\nCAT\nDO_\n").solutions == ()
