from dataclasses import replace

import numpy as np
import pytest

from solve_shot.games.reading import POSSIBLE, SURE
from solve_shot.games.wheel.interpret import interpret
from solve_shot.puzzle import Puzzle
from solve_shot.solvers.board import Board
from solve_shot.solvers.lexicon import built_in
from solve_shot.vision.grid import Letter
from solve_shot.vision.picture import Picture
from solve_shot.vision.reading import Reading
from tools.render import Style, puzzles, render

STONE = Puzzle("wheel", Board.of(["_ _ _ _ _", ". _ . . .", "N O T E ."]), wheel="STONE")


def reading(puzzle, style=None):
    return Reading(Picture(np.asarray(render(puzzle, style or Style()).image)))


def guess_of(seen, **given):
    return interpret(seen, Puzzle(**given), built_in)


@pytest.mark.parametrize("seed", range(3))
def test_reads_the_wheel_and_its_crossword(seed):
    puzzle = puzzles.wheel(seed, 5 + seed, filled=seed).puzzle
    guess = guess_of(reading(puzzle, replace(Style.random(seed), size=(750, 1334), lower_case=False)))
    assert guess.certainty >= SURE
    assert (guess.clues.wheel, guess.grid.rows, guess.notices) == (puzzle.wheel, puzzle.board.rows, ())


def test_loose_slots_give_lengths_and_hints():
    puzzle = puzzles.wheel(4, loose=True, filled=1).puzzle
    guess = guess_of(reading(puzzle))
    assert guess.grid is None
    assert (guess.clues.lengths, guess.clues.hints) == (puzzle.lengths, puzzle.hints)


def test_an_unsure_letter_is_settled_by_the_longest_word_and_admitted():
    seen = reading(STONE)
    unsure = Letter("Q", 0.5, ("O", "G"), doubtful=True)
    seen.ring = replace(seen.ring, letters=(*seen.ring.letters[:2], unsure, *seen.ring.letters[3:]))
    guess = guess_of(seen)
    assert guess.clues.wheel == "STONE"
    assert "doubt about O" in guess.notices[0]


def test_a_letter_that_the_wheel_lacks_is_not_believed():
    guess = guess_of(reading(replace(STONE, board=STONE.board.changed({(0, 4): "W"}))))
    assert guess.grid.rows == STONE.board.rows
    assert guess.grid.doubtful == [(0, 4)]


@pytest.mark.parametrize("make", [puzzles.boggle, puzzles.crossword, puzzles.strands])
def test_other_games_are_not_wheels(make):
    assert guess_of(reading(make(0).puzzle)) is None


def test_when_named_it_offers_a_crossword_without_its_wheel():
    guess = guess_of(reading(replace(STONE, game="crossword", wheel=None)), game="wheel")
    assert guess.certainty < POSSIBLE
    assert guess.grid.rows == STONE.board.rows
    assert "--wheel" in guess.notices[0]


def test_a_foreshortened_wheel_keeps_its_crossword():
    image = render(STONE).image
    seen = Reading(Picture(np.asarray(image.resize((image.width, int(0.88 * image.height))))))
    assert guess_of(seen).grid.rows == STONE.board.rows


def test_the_end_of_a_two_letter_slot_is_doubtful():
    board = Board.of(["_ _ _ _ _", ". _ . . _", "N O T E ."])
    assert guess_of(reading(replace(STONE, board=board))).grid.doubtful == [(1, 4)]
