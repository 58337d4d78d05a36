import json
from dataclasses import replace

import pytest

from solve_shot import Board, Entry, Puzzle, solve, terminal
from solve_shot.hints import hint
from solve_shot.solvers.answer import Answer

FILL_IN = "words: BAT, BED, TEN, DEN\n"


def hinted(text, **options):
    (solution,) = solve(text, hint=True, **options).solutions
    (entry,) = solution
    return entry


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
    said = json.dumps(result.to_dict() | {"wheel": None}) + terminal.describe(result)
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
    assert hinted("wheel: ENOTS\nhints: STO__") == Entry("STON", (), swipe=(4, 3, 2, 1))


def test_of_a_clued_crossword_a_forced_letter_is_given_before_a_guess():
    puzzle = Puzzle("crossword", Board.of(["_ _ _", ". . .", "Q _ _"]), pictured=True)
    fill = tuple(Entry(word, tuple((row, c) for c in range(3))) for word, row in (("CAT", 0), ("QUA", 2)))
    answer = Answer("partial", (fill,), "The clues are not read.", forced={(2, 1): "U"})
    given = hint(puzzle, answer, 1)
    assert (given.solutions[0][0].word, given.forced) == ("QU", {})


def test_advice_is_kept_unless_it_names_words():
    puzzle = Puzzle("wordbrain", Board.of(["C A T"]))
    answer = Answer(
        "partial",
        ((Entry("CAT", ((0, 0), (0, 1), (0, 2))),),),
        "Restart the level. These words leave ÉTÉ: lock it.",
        notices=("The search was cut short.", "The others may be DOG."),
    )
    given = hint(puzzle, answer, 1)
    assert given.message.endswith("Restart the level.") and given.notices == ("The search was cut short.",)
    assert hint(puzzle, replace(answer, status="solved", message=None), 1).message is None


def test_when_every_word_is_played_the_leftover_stays_secret():
    result = solve("words: cat\nlock: cat\nCAT\nHEY", hint=True)
    assert result.answer.leftover is None and "Every word has been played" in terminal.describe(result)
