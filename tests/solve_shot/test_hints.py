import json

import pytest

from solve_shot import Board, Entry, Notice, Puzzle, solve
from solve_shot.command import terminal
from solve_shot.solvers.answer import Answer
from solve_shot.solvers.wheel import SwipedWord
from solve_shot.view import UNSETTLED, View

FILL_IN = "words: BAT, BED, TEN, DEN\n"


def hinted(text, **options):
    (solution,) = solve(text, hint=True, **options).solutions
    return solution[-1]


@pytest.mark.parametrize(
    "text",
    [
        "lengths: 5\ntheme: farm\nHORSE\nQZQZQ\nQZQZQ",
        "game: boggle\nHOU\nTES",
        "lengths: 3, 6\nCAT\nSER\nTET",
        "lengths: 4, 5\nMIL\nQZK\nQZQ",
        "count: 2\nHORSE\nSHEEP",
        "count: 2\nHORSE\nQZQZQ",
        "_A_\n_#_\n___",
        "QZ_\n_#_\n___",
        "wheel: STONE\nlengths: 5, 4",
    ],
)
def test_a_hint_names_no_word_of_the_answer_anywhere(text):
    whole, result = solve(text), solve(text, hint=True)
    said = json.dumps(result.to_dict() | {"wheel": None}) + terminal.describe(result).replace("Letters: STONE", "")
    assert not [entry.word for entry in whole.solutions[0] if entry.word in said]
    assert (result.status, result.answer.slots, result.answer.leftover) == (whole.status, (), None)
    assert [len(solution) for solution in result.solutions] == [1]


def test_a_word_search_hint_is_one_cell_and_keeps_the_decoys_and_the_message_secret():
    result = solve("words: cat, dog, fox\nlock: cat\nCATH\nIGOD", hint=True)
    assert result.solutions == ((Entry("D", ((1, 3),)),),)
    assert (result.answer.missing, result.answer.leftover) == ((), None)


@pytest.mark.parametrize(("reveal", "letters"), [(1, "QU"), (2, "QUI"), (99, "QUITE")])
def test_a_hint_grows_by_tiles(reveal, letters):
    assert hinted("game: boggle\nwords: quite\nX/QU I\nE T", reveal=reveal).word == letters


@pytest.mark.parametrize(
    ("row", "reveal", "letters"), [("_A_", 1, "B"), ("B__", 1, "BA"), ("BA_", 1, "BAT"), ("_A_", 2, "BAT")]
)
def test_a_crossword_hint_goes_on_to_an_empty_cell(row, reveal, letters):
    entry = hinted(f"{FILL_IN}{row}\nE#_\n___", ban="xx", reveal=reveal, lock="DEN@2.0-2.1-2.2")
    assert (entry.word, entry.path) == (letters, tuple((0, column) for column in range(len(letters))))


def test_a_wheel_hint_goes_past_the_letters_in_its_slot():
    assert hinted("wheel: ENOTS\nhints: STO__") == SwipedWord("STON", (), swipe=(4, 3, 2, 1))


def test_advice_is_kept_unless_it_spoils():
    plain, spoiler = Notice("plain", "Restart the level."), Notice("spoiler", "It may be DOG.", spoils=True)
    answer = Answer("partial", ((Entry("CAT", ((0, 0), (0, 1), (0, 2))),),), (plain, spoiler), (spoiler, plain))
    given = View(Puzzle("wordbrain", Board.of(["C A T"])), answer).hint(1)
    assert (given.reasons, given.notices) == ((UNSETTLED, plain), (plain,))


def test_a_wordbrain_hint_is_on_the_board_after_the_falls():
    result = solve("lengths: 3, 3\nlock: DOG@1.0-1.1-1.2\nCAT\nDOG", hint=True)
    assert "starts with C at row 2, column 1" in terminal.describe(result)
    assert result.view.whereabouts(result.view.next_word()) == "row 2, column 1"


def test_when_every_word_is_played_the_leftover_stays_secret():
    result = solve("words: cat\nlock: cat\nCAT\nHEY", hint=True)
    assert result.answer.leftover is None and "Every word has been played" in terminal.describe(result)
