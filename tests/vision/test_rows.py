from dataclasses import replace

import pytest
from PIL import ImageDraw

from solve_shot.games.keyboard import keys_of
from solve_shot.games.slots import slots_around
from solve_shot.puzzle import Puzzle
from tests.games.scenes import seen
from tools.render import Style, degrade, puzzles, render, wordle

BOARD = puzzles.wordbrain(0, 4).puzzle.board


def patterns(image):
    scene = seen(image)
    waiting = (slots.rows for slots in slots_around(scene, scene.boards[0].lattice) if slots.are_waiting)
    return [row.text for row in next(waiting, [])]


def with_shapes(lines, draw):
    """A board, and under it a shape for each x of these lines, 44 pixels apart."""
    image = render(Puzzle("boggle", BOARD), Style(size=(750, 1500), chrome=False)).image
    pen = ImageDraw.Draw(image)
    for row, line in enumerate(lines):
        for column in (column for column, mark in enumerate(line) if mark == "x"):
            draw(pen, 100 + 44 * column, 1180 + 44 * row)
    return image


def outline(pen, x, y):
    pen.rounded_rectangle((x, y, x + 40, y + 40), 4, outline="black", width=2)


def disc(pen, x, y):
    pen.ellipse((x, y, x + 38, y + 38), "lightgrey")


def dash(pen, x, y):
    pen.rectangle((x, y + 34, x + 32, y + 37), "black")


@pytest.mark.parametrize("seed", range(4))
def test_reads_lengths_and_hints_in_order(seed):
    puzzle = puzzles.wordbrain(seed, 4 + seed, hints=2).puzzle
    style = replace(Style.random(seed), size=(750, 1334), lower_case=False)
    assert patterns(render(puzzle, style).image) == list(puzzle.hints)


@pytest.mark.parametrize("shape", [outline, disc, dash])
def test_reads_boxes_discs_and_dashes(shape):
    assert patterns(with_shapes(["xxxx xxxxx", " xx  xxxxx"], shape)) == ["____", "_____", "__", "_____"]


def test_a_gap_with_boxes_all_round_it_is_no_box():
    assert list(map(len, patterns(with_shapes(["xxxxxxx", "xxx xxx", "xxxxxxx"], outline)))) == [7, 3, 3, 7]


def test_a_box_with_a_broken_outline_still_counts():
    image = with_shapes(["xxxxx xxxx"], outline)
    ImageDraw.Draw(image).line((208, 1170, 208, 1230), image.getpixel((5, 1200)), 5)
    assert patterns(image) == ["_____", "____"]


def test_reads_a_shrunk_and_recompressed_screenshot():
    puzzle = puzzles.wordbrain(2, 6).puzzle
    assert tuple(map(len, patterns(degrade.jpeg(degrade.scale(render(puzzle), 0.55), 60).image))) == puzzle.lengths


def test_reads_a_wheels_loose_slots():
    puzzle = puzzles.wheel(1, loose=True, filled=2).puzzle
    assert [row.text for row in seen(render(puzzle).image).rows if row.family == 1] == list(puzzle.hints)


@pytest.mark.parametrize("make", [puzzles.boggle, puzzles.wordsearch, puzzles.strands])
def test_words_and_buttons_are_no_slots(make):
    assert patterns(render(make(0).puzzle).image) == []


def test_keys_are_rows_of_letters():
    assert len(keys_of(seen(render(wordle.play(1, 2), Style(keyboard=True)).image))) == 26
