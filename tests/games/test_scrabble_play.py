from pathlib import Path

import pytest

from solve_shot import InputError, solve
from solve_shot.playing import play, settled, without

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


def answered(result, **texts):
    (prompt, *_) = result.view.prompts()
    values = {
        field.name: field.parse(texts[field.name]) if field.name in texts else field.default for field in prompt.fields
    }
    return play(result, *prompt.actions(**values))


def test_a_move_goes_on_the_board_and_the_next_turn_has_a_new_rack():
    result = solve("rack: SO?\n_ _ _ _ _\n_ C A T _\n_ _ _ _ _")
    moved = answered(result, word="scats", row="2", column="1")
    assert (moved.rows[1], len(moved.puzzle.board.blanks), moved.solutions) == ("S C A T S", 1, ())
    turn = answered(moved, rack="xi", word="ca*", row="2", column="2", way="down")
    assert (turn.rows[2], turn.puzzle.rack, turn.status) == ("_ A _ _ _", "XI", "solved")
    assert (2, 1) in turn.puzzle.board.blanks
    assert settled(without(turn, moved.actions[0])).solutions == result.solutions


@pytest.mark.parametrize(
    ("word", "row", "column", "cause"),
    [
        ("so", 1, 9, "does not fit"),
        ("cots", 2, 2, "Other tiles"),
        ("ts", 2, 4, "whole"),
        ("oz", 3, 1, "no Z"),
        ("so", 4, 1, "touches"),
    ],
)
def test_a_move_that_the_rules_forbid_is_refused(word, row, column, cause):
    result = solve("rack: SO\n_ _ _ _ _\n_ C A T _\n_ _ _ _ _\n_ _ _ _ _")
    with pytest.raises(InputError, match=cause):
        answered(result, word=word, row=str(row), column=str(column))


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"rules": "chess"}, "wordfeud"), ({"rack": "AB1"}, "only letters"), ({"letter_values": "4B"}, "as in B4")],
)
def test_a_bad_field_is_refused_with_its_remedy(options, cause):
    result = solve(TYPED, **options)
    assert result.status == "error" and cause in result.message


def test_a_full_board_has_no_move():
    assert solve("rack: AB\nCAT\nDOG\n").solutions == solve("rack: QQ\nCAT\nDO_\n").solutions == ()
