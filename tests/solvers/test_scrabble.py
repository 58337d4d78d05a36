import random
from dataclasses import replace

import pytest

from solve_shot import parse_puzzle
from solve_shot.solvers.board import Board
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.lexicon import built_in
from solve_shot.solvers.lock import Lock
from solve_shot.solvers.scrabble.puzzle import Scrabble, laid, runs
from solve_shot.solvers.scrabble.solver import solve
from solve_shot.solvers.search import Search
from tests.solvers.scrabble_rules import LETTERS, best_scores, lexicon_of, points, random_position


@pytest.mark.parametrize("seed", range(60))
def test_the_moves_and_scores_are_those_of_brute_force(seed):
    rng = random.Random(seed)
    words = sorted({"".join(rng.choices(LETTERS, k=rng.choice([2, 2, 3, 3, 4, 5, 7, 8]))) for _ in range(70)})
    position = replace(random_position(rng), ban=tuple(rng.sample(words, 5)), order="score")

    moves = solve(position, Search(lambda: lexicon_of(words), top=10**6)).solutions

    expected = best_scores(position, set(words) - position.banned)
    assert {frozenset(laid(position, main).items()): main.score for main, *_ in moves} == expected
    assert [move[0].score for move in moves] == sorted(expected.values(), reverse=True)
    for move in moves:
        main, tiles = move[0], laid(position, move[0])
        after = position.letters | tiles
        spent = ["?" if cell in main.blanks else letter for cell, letter in tiles.items()]
        assert sorted([*spent, *main.leave]) == sorted(position.rack)
        assert main.score == points(position, tiles, main.blanks)
        assert {word.path for word in move} == {run for run in runs(after) if tiles.keys() & run}
        assert all(word.word == "".join(map(after.get, word.path)) for word in move)


def board_with(word="", size=15):
    board = Board((("_",) * size,) * size)
    return board.changed({(size // 2, size // 2 + n): letter for n, letter in enumerate(word)})


def solved(rack, words="", played="CAT", top=5, **fields):
    lexicon = lexicon_of(words.split()) if words else built_in()
    return solve(
        Scrabble(board=board_with(played), rack=rack, **{"order": "score"} | fields), Search(lambda: lexicon, top=top)
    )


def named(answer):
    return [[entry.word for entry in move] for move in answer.solutions]


@pytest.mark.parametrize(("rules", "score"), [("scrabble", 120), ("wwf", 87), ("wordfeud", 92), ("crossplay", 114)])
def test_an_opening_with_every_tile_scores_by_each_game_s_rules(rules, score):
    assert solved("QUIZETS", "QUIZETS", played="", rules=rules).solutions[0][0].score == score


def test_an_opening_on_a_symmetric_board_is_given_across_only():
    assert [move[0].path for move in solved("AT", "AT", played="").solutions] == [((7, 6), (7, 7)), ((7, 7), (7, 8))]


def test_a_word_on_the_board_stands_though_no_dictionary_has_it():
    assert named(solved("O", "OX", played="XQZ")) == [["OX"]]


def test_a_refused_cross_word_takes_its_moves_with_it():
    assert ["SO", "CATS"] in named(solved("SO", "SO CATS TO"))
    assert named(solved("SO", "SO CATS TO", ban=("CATS",))) == [["TO"]]


def test_a_locked_word_needs_no_dictionary_and_is_in_every_move():
    answer = solved("ZOGS", "CATS GO", lock=(Lock("ZOGS"),))
    assert named(answer) == [["ZOGS", "CATS"]]
    assert solved("ZOGS", "CATS GO", lock=(Lock("DOG"),)).status == "unsolved"


def moves_for(text, top=5, **clues):
    puzzle = parse_puzzle(text).changed(game="scrabble", order="score", **clues).as_own_type()
    return solve(replace(puzzle, **puzzle.implied()), Search(built_in, top=top))


OPENING = "rules: scrabble\nrack: APOZEMS\n" + "_______________\n" * 15
HOOK = "rack: ZT\n_ _ _ _\n_ _ O X\n_ _ _ _"


def test_a_likely_move_comes_first_and_a_riskier_one_after_with_its_gain():
    first, *_, last = (move[0] for move in moves_for(OPENING, top=2).solutions)
    assert (first.doubtful, first.gain, first.risks) == (False, None, ())
    assert (last.word, last.doubtful, last.risks) == ("APOZEMS", True, ("APOZEMS",))
    assert last.gain == last.score - first.score > 0
    assert 0 < last.chance < 0.8
    assert moves_for(OPENING, top=1).solutions[0][0] == first


def test_each_try_risks_another_word_and_tries_are_a_minority():
    tries = [move[0] for move in moves_for(OPENING, top=10).solutions if move[0].gain]
    risks = [word for main in tries for word in main.risks]
    assert 0 < len(tries) < 5
    assert len(risks) == len(set(risks))


@pytest.mark.parametrize("clues", [{"lexicon": "collins"}, {"lock": (Lock("APOZEMS"),)}])
def test_a_word_that_the_game_is_known_to_take_is_no_risk(clues):
    first = moves_for(OPENING, **clues).solutions[0][0]
    assert (first.word, first.doubtful) == ("APOZEMS", False)


def test_a_doubtful_cross_word_marks_the_move():
    rows = ["_ _ _ _ _ _ _ _"] * 4
    answer = moves_for("\n".join(["rack: SOUTHED", "A P O Z E M _ _", *rows, *rows]), top=500)
    main, crossed = next(move for move in answer.solutions if move[0].word == "SHOUTED" and len(move) == 2)
    assert (main.doubtful, main.risks, crossed.word, crossed.doubtful) == (True, ("APOZEMS",), "APOZEMS", True)
    marks = [move[0].doubtful for move in answer.solutions]
    assert marks == sorted(marks)


def test_collins_short_words_are_played_only_when_chosen():
    assert "ZO" not in {word for move in named(moves_for(HOOK, top=50)) for word in move}
    assert ["ZO"] in named(moves_for(HOOK, top=50, lexicon="collins"))


def test_a_collins_word_on_the_board_suggests_that_lexicon():
    text = "rack: AT\n_ _ _ _\n_ Z O _\n_ _ _ _"
    assert "collins-game" in [notice.code for notice in moves_for(text).notices]
    assert "collins-game" not in [notice.code for notice in moves_for(text, lexicon="american").notices]


def test_no_move_touches_a_tile_that_was_not_read():
    answer = solved("SO", "CATS SO TO", played="C?T")
    assert (named(answer), [notice.code for notice in answer.notices]) == ([["TO"]], ["unread-tiles"])


def test_a_letter_may_have_a_value_of_its_own():
    assert solved("S", "CATS", letter_values=("C9",)).solutions[0][0].score == 12


@pytest.mark.parametrize(
    ("rack", "cause"), [("", "missing"), ("ABCDEFGHIJ", "at most 9"), ("?????", "4 may be"), ("Ж", "Ж")]
)
def test_an_impossible_rack_is_refused(rack, cause):
    with pytest.raises(InputError, match=cause):
        solved(rack, "CAT")
