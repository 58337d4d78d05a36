from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solve_shot.solvers import wheel
from solve_shot.solvers.board import Board
from solve_shot.solvers.errors import InputError, TooLargeError
from solve_shot.solvers.language import ENGLISH, LANGUAGES
from solve_shot.solvers.lexicon import built_in, custom, read_word_list
from solve_shot.solvers.lock import Lock
from solve_shot.solvers.search import Search
from solve_shot.solvers.wheel import Wheel


def solve(letters, grid="", dictionary=None, *, min_length=None, language=ENGLISH, **clues):
    lexicon = custom(read_word_list(dictionary.replace(" ", "\n"), language), language) if dictionary else built_in()
    board = Board.of(" ".join(row) for row in grid.split("/") if row)
    puzzle = Wheel(board=board, wheel=letters, language=language, **clues)
    answer = wheel.solve(puzzle, Search(lambda: lexicon, min_length=min_length, time_limit=120))
    for solution in answer.solutions:
        assert len({entry.word for entry in solution}) == len(solution)
        assert [entry.bonus for entry in solution] == sorted(entry.bonus for entry in solution)
        for entry in solution:
            assert len(set(entry.swipe)) == len(entry.word)
            assert all(letters[place] in (letter, "?") for place, letter in zip(entry.swipe, entry.word, strict=True))
    return answer


def slot_words(answer, number=0):
    return {entry.word for entry in answer.solutions[number] if not entry.bonus}


def bonus_words(answer):
    return [entry.word for entry in answer.solutions[0] if entry.bonus]


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.text("ABCD?", min_size=3, max_size=6), st.lists(st.text("ABCDE", min_size=2, max_size=6), min_size=1))
def test_the_wheel_alone_gives_just_the_words_that_it_spells(letters, listed):
    spelt = {w for w in listed if len(w) > 2 and (Counter(w) - Counter(letters)).total() <= letters.count("?")}
    answer = solve(letters, dictionary=" ".join(listed))
    assert {entry.word for solution in answer.solutions for entry in solution} == spelt
    assert answer.status == ("solved" if spelt else "unsolved")


def test_a_crossword_with_a_detached_word():
    answer = solve("OSNET", "_____/_..../_.___/_....", "STONE SENT TEN NOTES")
    assert answer.status == "solved"
    assert {(entry.word, entry.path[:1]) for entry in answer.solutions[0]} == {
        ("STONE", ((0, 0),)),
        ("SENT", ((0, 0),)),
        ("TEN", ((2, 2),)),
        ("NOTES", ()),
    }
    assert bonus_words(answer) == ["NOTES"]


def test_slots_take_everyday_words_and_the_rest_are_bonus_words():
    answer = solve("LEMNO", lengths=(5, 5, 4, 4))
    assert slot_words(answer) == {"LEMON", "MELON", "LONE", "MOLE"}
    assert bonus_words(answer)[:2] in (["ONE", "MEN"], ["MEN", "ONE"])


def test_other_solutions_have_other_words():
    answer = solve("STONE", lengths=(5, 4, 4, 3, 3))
    assert len({frozenset(slot_words(answer, number)) for number in range(5)}) == 5


def test_hints_hold_and_filled_slots_are_played():
    answer = solve("STONE", lengths=(5, 3, 3), hints=("O____", "TEN"))
    played = {entry.word: entry.played for entry in answer.solutions[0] if not entry.bonus}
    assert (played.pop("ONSET"), played.pop("TEN"), list(played.values())) == (False, True, [False])


def test_locks_and_bans():
    answer = solve("STONE", lengths=(5,), lock=(Lock("SNOTE"), Lock("TOE")), ban=("NOTES",))
    assert slot_words(answer) == {"SNOTE"}
    assert {entry.word for entry in answer.solutions[0] if entry.played} == {"SNOTE", "TOE"}
    assert "NOTES" not in bonus_words(answer)


def test_a_blank_is_swiped_only_for_a_letter_that_is_lacking():
    swipes = {entry.word: entry.swipe for entry in solve("?CAT", dictionary="CAT CART").solutions[0]}
    assert swipes == {"CAT": (1, 2, 3), "CART": (1, 2, 0, 3)}


def test_the_shortest_word_follows_the_slots_unless_it_is_given():
    assert "NO" not in bonus_words(solve("STONE", lengths=(5,)))
    assert "NO" in slot_words(answer := solve("STONE", lengths=(2,))) | {*bonus_words(answer)}
    assert min(map(len, bonus_words(solve("STONE", lengths=(3, 3), min_length=5)))) == 5


def test_too_few_words_for_the_slots():
    answer = solve("CAT", dictionary="CAT ACT", lengths=(3, 3, 3))
    assert (answer.status, answer.exhaustive, slot_words(answer)) == ("partial", True, {"CAT", "ACT"})
    assert "___" in answer.message


def test_a_word_on_the_board_that_the_wheel_cannot_spell():
    answer = solve("CAT", "COT/_../_..")
    assert answer.status == "partial"
    assert "COT" in answer.message


def test_a_letter_of_another_language():
    assert slot_words(solve("OÑA", "___", "año ano", language=LANGUAGES["es"])) == {"AÑO"}


def test_a_wheel_of_blanks_lists_only_the_likeliest_words():
    answer = solve("????")
    assert len(answer.solutions[0]) == wheel.MAX_BONUS
    assert answer.notices
    assert not answer.exhaustive


@pytest.mark.parametrize(
    ("letters", "clues", "error"),
    [
        (None, {}, InputError),
        ("STONE", {"lock": (Lock("STOOL"),)}, InputError),
        ("A" * 26, {}, TooLargeError),
        ("STONE", {"lengths": (9999,)}, TooLargeError),
    ],
)
def test_bad_input(letters, clues, error):
    with pytest.raises(error):
        solve(letters, **clues)
