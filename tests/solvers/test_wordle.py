from collections import Counter
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solve_shot.solvers.board import Board
from solve_shot.solvers.colours import MARKS, colours
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.lexicon import built_in, custom, read_word_list
from solve_shot.solvers.lock import Lock
from solve_shot.solvers.search import Search
from solve_shot.solvers.wordle import Guesses, solve


def marks_of(guess, answer):
    spare, marks = Counter(a for g, a in zip(guess, answer, strict=True) if g != a), []
    for g, a in zip(guess, answer, strict=True):
        marks.append("G" if g == a else "Y" if spare[g] else "-")
        spare[g] -= marks[-1] == "Y"
    return "".join(marks)


def advice(guesses, marks, words=None, **more):
    lexicon = custom(read_word_list(words, ENGLISH), ENGLISH) if words else built_in()
    board = Board(tuple(map(tuple, guesses)))
    return solve(Guesses(board=board, marks=tuple(marks), **more), Search(lambda: lexicon))


def played(answer, **more):
    guesses = []
    while answer not in guesses and len(guesses) < 8:
        found = advice(guesses, [marks_of(guess, answer) for guess in guesses], lengths=(len(answer),), **more)
        assert answer in found.candidates
        guesses.append(found.solutions[0][0].word)
    return guesses


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("ABC", min_size=6, max_size=6), min_size=1, max_size=5))
def test_colours_follow_the_rule_for_repeated_letters(words):
    letters = np.array([list(word.encode()) for word in words], np.uint8)
    got = [["".join(MARKS[c] for c in row) for row in rows] for rows in colours(letters, letters).transpose(1, 2, 0)]
    assert got == [[marks_of(guess, answer) for answer in words] for guess in words]


@pytest.mark.parametrize("answer", ["MOSS", "VIVID", "WATCH", "JOKER", "PLANET", "KITCHEN", "ELEPHANT"])
def test_games_of_every_length_are_won(answer):
    assert len(played(answer)) <= 6


def test_candidates_fit_and_everyday_base_forms_come_first():
    found = advice(["SLATE"], ["--Y-Y"])
    assert all(marks_of("SLATE", word) == "--Y-Y" for word in found.candidates)
    assert found.candidates.index("CREAM") < found.candidates.index("BAKED")
    assert list(found.chances) == sorted(found.chances, reverse=True)
    assert sum(found.chances) == pytest.approx(1, abs=0.02)


def test_a_word_that_cannot_win_is_played_to_part_many_that_rhyme_but_not_in_hard_mode():
    words = "batch\ncatch\nhatch\nlatch\nmatch\npatch\nwatch\nblimp"
    probe = advice(["CATCH"], ["-GGGG"], words).solutions[0][0]
    assert (probe.word, probe.chance) == ("BLIMP", 0)
    assert {s[0].word[1:] for s in advice(["CATCH"], ["-GGGG"], words, hard=True).solutions} == {"ATCH"}


def test_the_last_turn_goes_to_a_word_that_can_win():
    found = advice(5 * ["CATCH"], 5 * ["-GGGG"])
    assert found.solutions[0][0].word == found.candidates[0]


@pytest.mark.parametrize("answer", Random(0).sample(["FOUND", "SHAVE", "MUMMY", "TIGHT", "BOXER", "GRAZE"], 3))
def test_hard_mode_keeps_greens_and_uses_yellows(answer):
    guesses = played(answer, hard=True)
    for turn, guess in enumerate(guesses):
        for earlier in guesses[:turn]:
            tiles = list(zip(earlier, marks_of(earlier, answer), strict=True))
            assert all(guess[place] == letter for place, (letter, mark) in enumerate(tiles) if mark == "G")
            assert Counter(letter for letter, mark in tiles if mark != "-") <= Counter(guess)


def test_colours_that_no_word_fits_name_the_tile_to_blame():
    found = advice(["SLATE", "CRONY", "PROUD"], ["-----", "-GG-Y", "-GGGY"])
    assert (found.status, found.suspects, found.candidates) == ("partial", ((1, 4),), ())
    assert found.reasons[0].doubt == "marks"
    assert "Y in CRONY, which would be grey" in found.message
    assert advice(["SLATE", "SLATE"], ["GGGG-", "-----"]).status == "unsolved"


def test_a_won_game_says_so():
    found = advice(["SLATE", "CRANE"], ["--G-G", "GGGGG"])
    assert [(entry.word, entry.played) for entry in found.solutions[0]] == [("CRANE", True)]
    assert "won, in 2 guesses" in str(found.notices[0])


def test_an_unread_tile_rules_nothing_out():
    assert set(advice(["CRANE"], ["GG-G-"]).candidates) < set(advice(["C?ANE"], ["GG-G-"]).candidates)


def test_a_refused_word_is_gone_and_a_locked_one_is_played():
    best = advice(["SLATE"], ["-GGGG"]).candidates[0]
    found = advice(["SLATE"], ["-GGGG"], ban=(best,))
    assert best not in {*found.candidates, *(solution[0].word for solution in found.solutions)}
    assert [s[0].word for s in advice([], [], lock=(Lock("ADIEU"),)).solutions] == ["ADIEU"]


@pytest.mark.parametrize(
    ("guesses", "marks", "cause"),
    [
        (["CAT"], ["---"], "4 to 8"),
        (["SLATE"], [], "colours"),
        (["SLATE"], ["--G"], "colours"),
        (["SL_TE"], ["-----"], "Row 1"),
    ],
)
def test_faulty_puzzles_are_refused(guesses, marks, cause):
    with pytest.raises(InputError, match=cause):
        advice(guesses, marks)


def test_bans_run_together_are_refused():
    with pytest.raises(InputError, match="commas"):
        advice([], [], ban=("SLATE CRANE",))


def marks_on_all(guesses, answers):
    return [
        "/".join("" if a in guesses[:n] else marks_of(guess, a) for a in answers) for n, guess in enumerate(guesses)
    ]


@pytest.mark.parametrize(
    "answers", ["MOSS KILN", "VIVID WATCH JOKER PLANT", "SHAVE MUMMY TIGHT BOXER GRAZE FOUND CLIMB HONEY"]
)
def test_several_boards_are_won_in_their_turns(answers):
    answers, guesses = answers.split(), []
    while left := set(answers) - set(guesses):
        found = advice(guesses, marks_on_all(guesses, answers), boards=len(answers), lengths=(len(answers[0]),))
        assert left <= set(found.candidates)
        assert all(
            a in board.candidates and board.won == (a in guesses)
            for a, board in zip(answers, found.by_board, strict=True)
        )
        guesses.append(found.solutions[0][0].word)
        assert len(guesses) <= len(answers) + 5


def test_a_sure_word_is_played_before_any_other():
    assert advice(["SLATE", "ROUND"], ["-----/G----", "Y----/-GGGG"]).solutions[0][0].word == "SOUND"


def test_a_board_that_no_word_fits_is_named_and_the_others_are_played():
    found = advice(["SLATE", "SLATE"], ["--Y-Y/GGGG-", "--Y-Y/-----"])
    assert (found.status, "board 2" in found.message) == ("partial", True)


@pytest.mark.parametrize("marks", [["-----/-----"], ["-----/-----/-----/-----"], ["-----//-----"]])
def test_colours_for_another_number_of_boards_are_refused(marks):
    with pytest.raises(InputError, match="each of 3 boards"):
        advice(["SLATE"], marks, boards=3)


def test_a_review_tells_skill_from_luck():
    guesses = ["SLATE", "SLATE", "CRONY", "PROUD"]
    opener, wasted, _, last = review = advice(guesses, marks_on_all(guesses, ["PROUD"])).review
    assert [turn.guess for turn in review] == guesses
    assert (opener.best, opener.skill, wasted.luck) == ("SLATE", 100, 50)
    assert wasted.skill < 15 < 80 < last.luck
    assert opener.luck < 20  # five greys
    assert wasted.left == len(advice(["SLATE"], ["-----"]).candidates)
    assert wasted.best == advice(["SLATE"], ["-----"]).solutions[0][0].word


def test_only_a_finished_game_is_reviewed_whether_lost_or_won_with_a_word_that_we_lack():
    guesses = ["BATCH", "CATCH", "HATCH", "LATCH", "MATCH", "PATCH"]
    assert not advice(guesses[:5], 5 * ["-GGGG"]).review
    assert len(advice(guesses, 6 * ["-GGGG"]).review) == 6
    assert advice(["BATCH", "ZATCH"], ["-GGGG", "GGGGG"]).review[1].luck > 95
