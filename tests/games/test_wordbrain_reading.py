from dataclasses import replace
from random import Random

import pytest
from PIL import Image, ImageDraw, ImageFont

from solve_shot import read
from solve_shot.interpretation import LIKELY_IF_UNCLEAR
from solve_shot.puzzle import Puzzle
from solve_shot.solvers.board import Board
from solve_shot.vision.scene import Scene, SeenCell
from tests.games.scenes import board, chance_of, reading_of, ring, seen, slots, unsure
from tools.render import DEFAULT_FONT, Style, degrade, puzzles, render

FISH_BEARD = Puzzle("wordbrain", Board.of(["H E D", "S I B", "A R F"]), lengths=(4, 5))


def with_slots(*patterns):
    return Scene(boards=[board("HED", "SIB", "ARF")], rows=slots(*patterns))


@pytest.mark.parametrize(("side", "played", "hints"), [(3, 0, 0), (5, 0, 2), (8, 0, 0), (4, 1, 1), (6, 4, 0)])
def test_reads_the_board_and_the_slots_that_are_left(side, played, hints):
    made = puzzles.wordbrain(side, side, played=played, hints=hints)
    style = replace(Style.random(side), size=(750, 1334), lower_case=False)
    rendered = render(made.puzzle, style, played=made.played)
    reading = reading_of("wordbrain", scene := seen(rendered.image))
    assert chance_of("wordbrain", scene) > 0.9
    assert reading.grid.rows == rendered.puzzle.board.rows
    assert (reading.clues.get("lengths", ()), reading.clues.get("hints", ())) == (
        made.puzzle.lengths,
        made.puzzle.hints,
    )


def test_three_tiles_are_enough():
    scene = seen(render(Puzzle("wordbrain", Board.of([". . N", ". T E"]), lengths=(3,)), played=["CAT"]).image)
    reading = reading_of("wordbrain", scene)
    assert chance_of("wordbrain", scene) > 0.8
    assert (reading.grid.rows, reading.clues.get("lengths", ())) == ([". N", "T E"], (3,))


@pytest.mark.parametrize("hints", [("FISH", "BEARD"), ("FISH", "B____")])
def test_slots_that_hints_have_filled_are_still_to_be_played(hints):
    reading = reading_of("wordbrain", with_slots(*hints))
    assert (reading.clues.get("lengths", ()), reading.clues.get("hints", ())) == ((4, 5), hints)


def test_a_hint_that_no_tile_has_is_left_out():
    assert reading_of("wordbrain", with_slots("FW__", "_____")).clues.get("hints", ()) == ("F___", "_____")


def test_slots_that_do_not_add_up_are_a_doubt():
    reading = reading_of("wordbrain", with_slots("____", "______"))
    assert reading.notices[0].doubt == "lengths"
    assert reading.clues.get("lengths", ()) == (4, 6)


def test_straight_words_suggest_a_word_search():
    straight = Board.of(["K L I M", "B I R D", "P E E D", "G O A T"])
    assert read(render(Puzzle("wordbrain", straight, lengths=(4, 4, 4, 4))).image).game == "wordsearch"


@pytest.mark.parametrize("make", [puzzles.boggle, puzzles.wordsearch, puzzles.strands, puzzles.crossword])
def test_other_games_are_not_taken(make):
    assert chance_of("wordbrain", seen(render(make(0).puzzle).image)) < 0.5


def test_when_named_it_offers_a_board_without_slots():
    reading = reading_of("wordbrain", with_slots(), named=True)
    assert (reading.grid.rows, reading.clues.get("lengths", ())) == (FISH_BEARD.board.rows, ())


def test_a_keyboards_keys_are_no_slots():
    rendered = render(puzzles.boggle(0).puzzle, Style(size=(750, 1800)))
    pen, top = ImageDraw.Draw(rendered.image), rendered.lattice.outline[:, 1].max() + 60
    for row, keys in enumerate(["QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM"]):
        for column, key in enumerate(keys):
            x, y = 375 + 70 * (column - len(keys) / 2), top + 90 * row
            pen.rectangle((x, y, x + 60, y + 66), "gold", "black")
            pen.text((x + 30, y + 33), key, "black", ImageFont.truetype(DEFAULT_FONT, 38), anchor="mm")
    assert not reading_of("wordbrain", seen(rendered.image), named=True).clues.get("lengths", ())


def test_slots_for_a_whole_square_show_that_a_row_is_hidden():
    whole = puzzles.wordbrain(1, 5).puzzle
    result = read(render(replace(whole, board=Board.of(whole.board.rows[1:]))).image)
    assert result.game == "wordbrain"
    assert "edges" in result.doubts


def test_print_far_down_the_page_is_no_part_of_the_slots():
    scene = Scene(boards=[board("HED", "SIB", "ARF")], rows=slots("____", "_____") + slots("N_", "S_", top=3000))
    assert reading_of("wordbrain", scene).clues["lengths"] == (4, 5)


def test_a_slot_that_fits_by_chance_among_many_others_is_a_doubt():
    rows = [*slots("____"), *slots("_____", "______", top=20)]
    reading = reading_of("wordbrain", Scene(boards=[board("NG", "IG")], rows=rows))
    assert [notice.doubt for notice in reading.notices] == ["lengths"]


def test_dashes_are_found_beside_wide_bars():
    pen = ImageDraw.Draw(image := Image.new("RGB", (600, 900), "white"))
    for left in range(100, 340, 30):
        pen.rectangle((left, 200, left + 22, 203), "black")
    for n, right in enumerate((300, 380, 470, 580)):
        pen.rectangle((20, 600 + 60 * n, right, 630 + 60 * n), "black")
    assert [(row.shape, len(row.cells)) for row in seen(image).rows] == [("dash", 8)]


@pytest.mark.parametrize("on_disc", [True, False])
def test_four_letters_on_a_disc_are_a_wheel(on_disc):
    scene = Scene(boards=[board("NP", "SI")], rows=slots("____"), figures=[ring("PISN", on_disc=on_disc)])
    assert (chance_of("wordbrain", scene) < chance_of("wheel", scene)) == on_disc


def test_rows_of_icons_are_no_slots_though_they_add_up():
    icon = SeenCell.of("_")._replace(ink=(200, 30, 30))
    assert reading_of("wordbrain", with_slots("____", "_____")).clues["lengths"] == (4, 5)
    assert reading_of("wordbrain", with_slots([icon] * 4, [icon] * 5)).clues["lengths"] == ()


def test_straight_words_speak_against_a_level_though_a_doubtful_letter_breaks_one():
    plain = board("KLIM", "BIRD", "PEED", "GOXT")
    scribbled = plain.changed({(3, 2): unsure("X", A=0.3)})
    sure, doubtful = (Scene(boards=[grid], rows=slots(*["____"] * 4)) for grid in (plain, scribbled))
    assert chance_of("wordbrain", doubtful) < LIKELY_IF_UNCLEAR < chance_of("wordbrain", sure)


def test_an_oblong_level_is_as_likely_as_a_square_one():
    scene = Scene(boards=[board("EOV", "DPU", "HSE", "UEL")], rows=slots("_______", "_____"))
    assert chance_of("wordbrain", scene) > 0.95


@pytest.mark.parametrize("seed", range(3))
def test_a_small_level_keeps_its_slots_at_the_head_of_a_long_page(seed):
    made = puzzles.wordbrain(seed, 4, played=1)
    drawn = degrade.atop_page(render(made.puzzle, Style(seed=seed), played=made.played), Random(seed))
    assert read(drawn.image).puzzle.lengths == made.puzzle.lengths
