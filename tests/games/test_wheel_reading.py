from dataclasses import replace

import pytest

from solve_shot import read
from solve_shot.puzzle import Puzzle
from solve_shot.solvers.board import Board
from solve_shot.vision.scene import Scene
from tests.games.scenes import board, chance_of, doubts, reading_of, ring, seen, slots, unsure
from tools.render import Style, puzzles, render

ROWS = ("_____", "._...", "NOTE.")
STONE = Puzzle("wheel", Board.of(board(*ROWS).rows), wheel="STONE")


def wheel(letters="STONE", rows=ROWS):
    return reading_of("wheel", Scene(boards=[board(*rows)], figures=[ring(letters)]))


@pytest.mark.parametrize("seed", range(3))
def test_reads_the_wheel_and_its_crossword(seed):
    puzzle = puzzles.wheel(seed, 5 + seed, filled=seed).puzzle
    scene = seen(render(puzzle, replace(Style.random(seed), size=(750, 1334), lower_case=False)).image)
    reading = reading_of("wheel", scene)
    assert chance_of("wheel", scene) > 0.9
    assert (reading.clues["wheel"], reading.grid.rows, reading.notices) == (puzzle.wheel, puzzle.board.rows, ())


def test_loose_slots_give_lengths_and_hints():
    puzzle = puzzles.wheel(4, loose=True, filled=1).puzzle
    reading = reading_of("wheel", seen(render(puzzle).image))
    assert (reading.grid, reading.clues["lengths"], reading.clues["hints"]) == (None, puzzle.lengths, puzzle.hints)


def test_an_unsure_letter_is_settled_by_the_longest_word():
    reading = wheel(["S", "T", unsure("Q", O=0.3, G=0.2), "N", "E"])
    assert (reading.clues["wheel"], reading.notices) == ("STONE", ())


def test_bare_points_of_the_ring_are_no_letters():
    assert wheel("ST_ONE__").clues["wheel"] == "STONE"


def test_a_letter_that_the_wheel_lacks_is_not_believed():
    reading = wheel(rows=("____W", *ROWS[1:]))
    assert (reading.grid.rows, reading.grid.doubtful) == (STONE.board.rows, [(0, 4)])


def test_the_end_of_a_two_letter_slot_is_doubtful():
    assert wheel(rows=("_____", "._.._", "NOTE.")).grid.doubtful == [(1, 4)]


def test_a_slot_with_part_of_another_box_beside_it_is_a_doubt():
    first, *others = slots("___", "____", "_____", top=400)
    for slot, wanted in ((first, set()), (replace(first, may_go_on=True), {"lengths"})):
        assert doubts(reading_of("wheel", Scene(figures=[ring("STONE")], rows=[slot, *others]))) == wanted


@pytest.mark.parametrize("make", [puzzles.boggle, puzzles.crossword, puzzles.strands])
def test_other_games_are_not_wheels(make):
    assert chance_of("wheel", seen(render(make(0).puzzle).image)) < 0.1


def test_when_named_it_offers_a_crossword_without_its_wheel():
    reading = reading_of("wheel", Scene(boards=[board(*ROWS)]), named=True)
    assert reading.grid.rows == STONE.board.rows
    assert "--wheel" in str(reading.notices[0])


def test_a_foreshortened_wheel_keeps_its_crossword():
    image = render(STONE).image
    assert (
        reading_of("wheel", seen(image.resize((image.width, int(0.88 * image.height))))).grid.rows == STONE.board.rows
    )


def test_the_letters_of_danish_are_read_on_a_ring():
    image = render(Puzzle("wheel", lengths=(3, 6), wheel="LÆRØSÅ")).image
    assert read(image, lang="da").puzzle.wheel == "LÆRØSÅ"


@pytest.mark.parametrize(("leading", "expected"), [(80, set()), (110, {"edges"})])
def test_slots_that_lie_on_one_lattice_may_be_the_rows_of_a_grid(leading, expected):
    rows = [slots(pattern, top=500 + leading * line)[0] for line, pattern in enumerate(["____", "_____", "___"])]
    assert doubts(reading_of("wheel", Scene(figures=[ring("STONE")], rows=rows))) == expected


@pytest.mark.parametrize(("letters", "may_be_hive"), [("TEN", True), ("STONE", False)])
def test_a_few_letters_with_no_slots_may_be_what_shows_of_a_hive(letters, may_be_hive):
    assert ("game" in doubts(reading_of("wheel", Scene(figures=[ring(letters, on_disc=True)])))) == may_be_hive


@pytest.mark.parametrize("on_disc", [True, False])
def test_three_bare_letters_may_be_half_a_hive_though_slots_are_seen(on_disc):
    scene = Scene(figures=[ring("TEN", on_disc=on_disc)], rows=slots("___", "___", top=500))
    assert ("game" in doubts(reading_of("wheel", scene))) != on_disc


@pytest.mark.parametrize(("boxes", "may_lack_boxes"), [(6, False), (4, True)])
def test_a_banks_slot_that_is_off_its_middle_may_have_lost_boxes(boxes, may_lack_boxes):
    rows = slots("_" * boxes, "MAYURN", "FUTQAL")
    assert ("lengths" in doubts(reading_of("wheel", Scene(rows=rows), named=True))) == may_lack_boxes
