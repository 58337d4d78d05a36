"""What a player's own words and verdicts do to the answer and its picture."""

import numpy as np
import pytest

from solve_shot import InputError, Lock, format_puzzle, parse_puzzle, solve
from solve_shot.actions import Took
from solve_shot.playing import history, play, settled, without
from tools.render import render


def places(result):
    return [entry.path[0] for entry in result.solutions[0] if entry.word == "CAT"]


def test_refusing_one_place_of_a_word_leaves_its_others():
    result = solve("words: CAT, DOG\nCATX\nCATX\nDOGX\nCATX")
    for left in ([(1, 0), (3, 0)], [(3, 0)], []):
        result = play(result, result.view.refused(result.solutions[0][0]))
        assert places(result) == places(solve(format_puzzle(result.puzzle))) == left
    assert history(play(result, Took("CAT"))) == [Took("CAT")]


def test_a_word_is_written_in_the_one_slot_that_it_fits_or_in_the_one_that_is_named():
    result = solve("game: crossword\nC _ _\n_ . .\n_ _ _")
    assert play(result, Took("DOG")).rows == ["C _ _", "_ . .", "D O G"]
    with pytest.raises(InputError, match="1 across, 1 down"):
        play(result, Took("CAT"))
    (prompt,) = (prompt for prompt in result.view.prompts() if prompt.name == "own-word")
    assert play(result, *prompt.actions(lock=[Lock("CAT")], slot="1D")).rows == ["C _ _", "A . .", "T _ _"]


def test_a_word_that_needed_the_falls_goes_when_the_one_before_it_is_taken_back():
    result = solve("lengths: 3, 3\nC . .\nD O G\nA T .")
    with pytest.raises(InputError, match="as it stands"):
        play(result, Took("CAT"))
    played = play(result, Took("DOG"), Took("CAT"))
    assert played.view.ending
    assert settled(without(played, Took("DOG"))).puzzle.lock == ()


@pytest.mark.parametrize("clues", ["game: crossword", "game: wheel\nwheel: TACB"])
@pytest.mark.parametrize("how", ["taken", "typed"])
def test_a_word_written_in_is_drawn_on_the_screenshot(clues, how):
    shot = render(parse_puzzle(f"{clues}\n_ _ _\n_ . .\n_ . .")).shot

    def last_letter(word):
        typed = parse_puzzle(f"{clues}\n{' '.join(word)}\n_ . .\n_ . .")
        result = solve(shot, lock=f"{word}@0.0-0.1-0.2") if how == "taken" else solve(shot, board=typed)
        board = result.as_hint(0).painted().board
        return board.pen.sample(board.points[0, 2] + np.linspace(-0.3, 0.3, 40))

    assert np.abs(last_letter("CAT").astype(int) - last_letter("CAB")).max() > 60


def test_a_letter_typed_over_a_pictured_one_covers_it():
    def drawn(pictured):
        shot = render(parse_puzzle(f"game: crossword\nC A {pictured}\n_ . .\n_ . .")).shot
        board = solve(shot, board=parse_puzzle("game: crossword\nC A B\n_ . .\n_ . .")).as_hint(0).painted().board
        return board.pen.sample(
            board.points[0, 2] + np.add.outer(*np.outer([1, 1j], np.linspace(-0.3, 0.3, 20))).ravel()
        )

    assert np.abs(drawn("W").astype(int) - drawn("_")).max() < 30


@pytest.mark.parametrize("line", ["4 Across Feline pet", "4-across. Feline pet", "4A Feline pet"])
def test_a_clue_with_no_colon_goes_to_the_slot_that_it_names(line):
    assert solve("game: crossword\n_ _ _", clues=line, read=True).puzzle.clues == {"4A": "Feline pet"}


def test_a_hint_shows_the_tiles_that_are_used_up():
    result = play(solve("count: 2\ntheme: On the farm\nHORSE\nSHEEP"), Took("SHEEP"))
    assert [(entry.word, entry.played) for entry in result.as_hint(1).solutions[0]] == [("H", False), ("SHEEP", True)]


def test_before_a_hint_the_board_stands_as_the_played_words_left_it():
    result = solve("lengths: 3, 6\nlock: CAT@0.0-0.1-0.2\nCAT\nSER\nTET").as_hint(0)
    assert [entry.word for entry in result.solutions[0]] == ["CAT"]
    assert "".join(result.painted().board.letters.values()) == "SERTET"
