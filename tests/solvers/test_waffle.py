from collections import deque

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solve_shot import parse_puzzle, solve
from solve_shot.playing import play, settled, without
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.waffle.swaps import fewest_swaps
from tools.render import tiles

ROWS = "R T E C S\nE . N . E\nG E E S L\nA . M . D\nE T E L H\n"
MARKS = "-YGG-, Y.G.Y, GGGG-, -.G.-, YG-GY"


def after(letters, swaps):
    letters = dict(letters)
    for first, second in swaps:
        letters[tuple(first)], letters[tuple(second)] = letters[tuple(second)], letters[tuple(first)]
    return letters


def fewest_by_trying_all(start, goal):
    seen, waiting = {start: 0}, deque([start])
    while goal not in seen:
        text = waiting.popleft()
        for b in range(len(text)):
            for a in range(b):
                if (other := text[:a] + text[b] + text[a + 1 : b] + text[a] + text[b + 1 :]) not in seen:
                    seen[other] = seen[text] + 1
                    waiting.append(other)
    return seen[goal]


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.text("ABCD", min_size=7, max_size=8).flatmap(lambda text: st.tuples(st.just(text), st.permutations(text))))
def test_no_shorter_way_exists(texts):
    start, goal = ({(0, n): letter for n, letter in enumerate(text)} for text in texts)
    swaps = fewest_swaps(start, goal)
    assert after(start, swaps) == goal
    assert len(swaps) == fewest_by_trying_all(*map("".join, texts))


@pytest.mark.parametrize(("seed", "side", "swapped"), [(1, 5, 0), (2, 5, 6), (3, 7, 0), (5, 7, 12)])
def test_the_swaps_spell_the_words(seed, side, swapped):
    puzzle = tiles.waffle(seed, side, swapped)
    result = solve(puzzle)
    best = result.to_dict()["solutions"][0]
    letters = after(puzzle.board.tiles, best["swaps"])
    assert (result.status, len(best["words"])) == ("solved", side + 1)
    assert all("".join(letters[r, c] for r, c in entry["path"]) == entry["word"] for entry in best["words"])
    assert len(best["swaps"]) <= {5: 10, 7: 20}[side] - swapped


@pytest.mark.parametrize("marks", ["-ygg- ygy gggg- -g- yg-gy", "-YGG-, Y-G-Y, GGGG., -.G.., YG-GY"])
def test_holes_may_be_left_out_of_the_colours(marks):
    assert solve(f"marks: {marks}\n{ROWS}").to_dict() == solve(f"marks: {MARKS}\n{ROWS}").to_dict()


def test_a_wrong_colour_is_named():
    result = solve(f"marks: Y{MARKS[1:]}\n{ROWS}")
    assert (result.status, result.doubtful, result.doubts) == ("partial", [(0, 0)], ["marks"])
    assert result.solutions[0] == solve(f"marks: {MARKS}\n{ROWS}").solutions[0]


def test_a_word_that_we_lack_is_made_of_what_is_left_and_doubted(tmp_path):
    words = [entry.word for entry in solve(f"marks: {MARKS}\n{ROWS}").solutions[0]]
    (tmp_path / "words").write_text("\n".join(words[1:]))
    result = solve(f"marks: {MARKS}\n{ROWS}", dictionary=tmp_path / "words")
    assert result.status == "partial"
    assert [entry.word for entry in result.solutions[0] if entry.doubtful] == words[:1]


def test_each_swap_played_leaves_one_fewer_until_all_is_green():
    result = solve(f"marks: {MARKS}\n{ROWS}")
    for left in reversed(range(len(result.answer.swaps[0]))):
        result = play(result, result.view.took(result.view.next_word()))
        assert len(result.answer.swaps[0]) == left
    assert result.view.ending == "Every tile is green"
    assert settled(without(result, result.actions[-1])).view.next_word().word == result.actions[-1].word


def test_the_players_own_swap_is_played_unless_it_moves_a_green_tile():
    result = solve(f"marks: {MARKS}\n{ROWS}")
    (prompt,) = result.view.prompts()
    assert play(result, *prompt.actions(prompt.fields[0].parse("1,1 1,2"))).rows[0] == "T R E C S"
    for tiles_typed in ("1,1 1,3", "1,1 2,2", "1,1 1,1", "9,9 1,1"):
        with pytest.raises(InputError, match="not green"):
            play(result, *prompt.actions(prompt.fields[0].parse(tiles_typed)))


def test_a_hint_is_one_swap_and_no_word():
    whole, hint = (solve(f"marks: {MARKS}\n{ROWS}", hint=hint).to_dict()["solutions"] for hint in (False, True))
    assert hint == [{"words": [], "swaps": whole[0]["swaps"][:1]}]


def test_a_board_with_no_colours_to_go_by_ends_by_its_work():
    puzzle = tiles.waffle(3, 7)
    assert not solve(puzzle.changed(marks=("-------", "----") * 3 + ("-------",))).answer.exhaustive


@pytest.mark.parametrize(
    ("text", "cause"),
    [(ROWS, "colours"), (f"marks: {MARKS}\n{ROWS.replace('R', '?')}", "row 1"), ("game: waffle\nCAT\nDOG\n", "5x5")],
)
def test_faulty_puzzles_are_refused(text, cause):
    assert cause in solve(parse_puzzle(text)).message
