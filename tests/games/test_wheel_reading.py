from dataclasses import replace

import numpy as np
import pytest

from solve_shot.choice import chances
from solve_shot.games.reading import Given
from solve_shot.games.wheel.interpret import interpret
from solve_shot.puzzle import Puzzle
from solve_shot.solvers.board import Board
from solve_shot.vision.grid import Letter
from solve_shot.vision.picture import Picture
from solve_shot.vision.survey import Survey
from tools.render import Style, puzzles, render

STONE = Puzzle("wheel", Board.of(["_ _ _ _ _", ". _ . . .", "N O T E ."]), wheel="STONE")


def scene_of(puzzle, style=None):
    return Survey(Picture(np.asarray(render(puzzle, style or Style()).image)))


def chance_of(reading):
    return chances({"wheel": reading.evidence})["wheel"] if reading else 0


def reading_of(seen, **given):
    return interpret(seen, Given(**given))


@pytest.mark.parametrize("seed", range(3))
def test_reads_the_wheel_and_its_crossword(seed):
    puzzle = puzzles.wheel(seed, 5 + seed, filled=seed).puzzle
    reading = reading_of(scene_of(puzzle, replace(Style.random(seed), size=(750, 1334), lower_case=False)))
    assert chance_of(reading) > 0.9
    assert (reading.clues.get("wheel", ()), reading.grid.rows, reading.notices) == (puzzle.wheel, puzzle.board.rows, ())


def test_loose_slots_give_lengths_and_hints():
    puzzle = puzzles.wheel(4, loose=True, filled=1).puzzle
    reading = reading_of(scene_of(puzzle))
    assert reading.grid is None
    assert (reading.clues.get("lengths", ()), reading.clues.get("hints", ())) == (puzzle.lengths, puzzle.hints)


def test_an_unsure_letter_is_settled_by_the_longest_word():
    seen = scene_of(STONE)
    unsure = Letter("Q", 0.5, ("O", "G"), doubtful=True)
    ring = replace(seen.ring, letters=(*seen.ring.letters[:2], unsure, *seen.ring.letters[3:]))
    reading = reading_of(replace(seen.kept(), ring=ring))
    assert reading.clues.get("wheel", ()) == "STONE"
    assert reading.notices == ()


def test_a_letter_that_the_wheel_lacks_is_not_believed():
    reading = reading_of(scene_of(replace(STONE, board=STONE.board.changed({(0, 4): "W"}))))
    assert reading.grid.rows == STONE.board.rows
    assert reading.grid.doubtful == [(0, 4)]


@pytest.mark.parametrize("make", [puzzles.boggle, puzzles.crossword, puzzles.strands])
def test_other_games_are_not_wheels(make):
    assert reading_of(scene_of(make(0).puzzle)) is None


def test_when_named_it_offers_a_crossword_without_its_wheel():
    reading = reading_of(scene_of(replace(STONE, game="crossword", wheel=None)), named=True)
    assert chance_of(reading) < 0.75
    assert reading.grid.rows == STONE.board.rows
    assert "--wheel" in str(reading.notices[0])


def test_a_foreshortened_wheel_keeps_its_crossword():
    image = render(STONE).image
    seen = Survey(Picture(np.asarray(image.resize((image.width, int(0.88 * image.height))))))
    assert reading_of(seen).grid.rows == STONE.board.rows


def test_the_end_of_a_two_letter_slot_is_doubtful():
    board = Board.of(["_ _ _ _ _", ". _ . . _", "N O T E ."])
    assert reading_of(scene_of(replace(STONE, board=board))).grid.doubtful == [(1, 4)]
