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
    [
        ({"rules": "chess"}, "wordfeud"),
        ({"rack": "AB1"}, "only letters"),
        ({"letter_values": "4B"}, "as in B4"),
        ({"scores": "153"}, "opponent's"),
        ({"bag": "-1"}, "from 0"),
        ({"move": "8H"}, "8G FAZE"),
    ],
)
def test_a_bad_field_is_refused_with_its_remedy(options, cause):
    result = solve(TYPED, **options)
    assert result.status == "error" and cause in result.message


def test_a_full_board_has_no_move():
    assert solve("rack: AB\nCAT\nDOG\n").solutions == solve("rack: QQ\nCAT\nDO_\n").solutions == ()


ENDING = (Path(__file__).parents[1] / "solvers/scrabble_ending.txt").read_text()
STUCK = "rules: scrabble\nrack: UUVVWII\n" + "_______________\n" * 7 + "______CAT______\n" + "_______________\n" * 7


def test_a_swap_has_no_words_in_the_json_and_leaves_the_board_as_it_is():
    result = solve(STUCK)
    first = result.to_dict()["solutions"][0]
    assert first["words"] == [] and "V" in first["swap"] and len(result.to_dict()["unseen"]) == 90
    step = result.view.next_word()
    assert step.word == f"Swap {first['swap']}" and result.view.refused(step) is None
    swapped = play(result, result.view.took(step))
    assert (swapped.rows, swapped.view.prompts()[0].texts["rack"]) == (result.rows, first.get("leave", ""))
    assert result.draw().width and result.as_hint(1).draw().width


def test_a_hint_says_to_swap_before_it_says_which_tiles():
    result = solve(STUCK)
    tiles = result.solutions[0][0].swap
    hints = [result.as_hint(reveal).to_dict() for reveal in (1, 2)]
    assert [hint["solutions"][0]["swap"] for hint in hints] == ["_" * len(tiles), tiles]
    assert hints[0]["highest"] is None


def test_the_scores_and_the_bag_keep_up_with_the_moves():
    result = solve(STUCK, rack="AEHORST", scores="20-31", bag="83")
    move = result.solutions[0][0]
    moved = play(result, result.view.took(move))
    assert (moved.puzzle.scores, moved.puzzle.bag) == ((20 + move.score, 31), 83 - 7 + len(move.leave))
    passed = play(result, *result.view.prompts()[1].actions(swapped=None))
    turn = answered(passed, rack="AEHORST", word="sc*ow", row="8", column="10", way="down")
    assert (turn.puzzle.scores, turn.puzzle.bag, turn.notices) == ((20, 31 + 8 + 6), 79, [])


def test_an_endgame_played_along_its_line_ends_as_foretold():
    result = solve(ENDING)
    best = next(move[0] for move in result.solutions if len(move[0].line) == 2)
    reply = best.line[0]
    (row, column), is_down = reply.path[0], reply.path[0][1] == reply.path[1][1]
    place = {"row": str(row + 1), "column": str(column + 1), "way": "down" if is_down else "across"}
    last = answered(play(result, result.view.took(best)), rack=best.leave, word=reply.word, **place)
    assert not last.view.ending
    assert play(last, last.view.took(last.solutions[0][0])).view.ending.endswith(f" by {abs(best.outcome)}")


def test_a_page_can_ask_for_a_review_and_for_a_simulation():
    result = solve(STUCK)
    reviewed = play(result, *result.view.prompts()[2].actions(move="wit"))
    assert any(line.startswith("Your move: WIT for") and "worse" in line for line in reviewed.view.remarks())
    assert play(reviewed, reviewed.view.took(reviewed.view.next_word())).puzzle.move is None
    assert result.view.longer and not solve(STUCK, order="score").view.longer


@pytest.mark.parametrize("scores", ["153, 169", "153-169", "153 169", "153 to 169", "(153; 169)", "153 \u2013 169"])
def test_scores_are_taken_as_people_write_them(scores):
    assert solve(SMALL, scores=scores).puzzle.scores == (153, 169)
