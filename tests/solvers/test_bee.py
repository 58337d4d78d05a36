import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solve_shot.solvers.bee import Hive, solve
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.lexicon import built_in, custom, read_word_list
from solve_shot.solvers.lock import Lock
from solve_shot.solvers.search import Search


def answer(wheel="GARDENI", centre="G", lexicon=built_in, **more):
    return solve(Hive(wheel=wheel, centre=centre, **more), Search(lexicon))


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.sets(st.text("ABCDEFGH", min_size=2, max_size=7), min_size=1, max_size=40))
def test_just_the_lists_words_of_the_hive_are_found(words):
    lexicon = custom(read_word_list("\n".join(words), ENGLISH), ENGLISH)
    found = [entry for solution in answer("ABCDEFG", "A", lambda: lexicon).solutions for entry in solution]
    assert sorted(e.word for e in found) == sorted(w for w in words if len(w) > 3 and "A" in w and "H" not in w)
    assert not any(entry.bonus for entry in found)


def test_pangrams_come_first_and_obscure_words_last():
    words = answer().solutions[0]
    by_word = {entry.word: entry for entry in words}
    assert [by_word[word].score for word in ("READING", "GARDEN", "GRID")] == [14, 6, 1]
    assert words[0].pangram
    assert [entry.bonus for entry in words] == sorted(entry.bonus for entry in words)
    assert (by_word["GARDEN"].bonus, by_word["AGRIA"].bonus) == (False, True)


def test_the_centre_may_be_left_out_of_the_wheel():
    assert answer("ARDENI") == answer("GARDENI")


def test_found_words_are_kept_and_refused_ones_dropped():
    words = {entry.word: entry for entry in answer(lock=(Lock("GARDEN"),), ban=("READING",)).solutions[0]}
    assert words["GARDEN"].played
    assert "READING" not in words


def test_a_hive_with_no_pangram_is_doubted():
    assert [notice.doubt for notice in answer("QXZAETS", "A").notices] == ["wheel"]


@pytest.mark.parametrize(("wheel", "centre"), [("GARDENN", "G"), ("GARDENI", "O")])
def test_a_slip_that_changes_the_hives_size_is_doubted(wheel, centre):
    assert [(notice.code, notice.doubt) for notice in answer(wheel, centre).notices] == [("odd-hive", "wheel")]


@pytest.mark.parametrize(
    ("clues", "cause"),
    [
        ({"centre": ""}, "centre"),
        ({"wheel": "GARD?NI"}, "not known"),
        ({"wheel": "GA"}, "different letters"),
        ({"lock": (Lock("DINE"),)}, "DINE"),
        ({"lock": (Lock("GARDEN GRID"),)}, "commas"),
    ],
)
def test_faulty_hives_are_refused(clues, cause):
    with pytest.raises(InputError, match=cause):
        answer(**clues)
