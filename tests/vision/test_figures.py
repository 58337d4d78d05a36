from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from solve_shot.puzzle import Puzzle
from solve_shot.solvers.board import Board
from tests.games.scenes import chance_of, reading_of, seen
from tools.render import DEFAULT_FONT, Style, degrade, puzzles, render


def ring_in(image):
    return reading_of("wheel", seen(image)).figure


def is_a_wheel(image):
    return chance_of("wheel", seen(image)) > 0.5


def loose_letters(letters, centre="", phase=0, depth=600):
    image, font = Image.new("RGB", (700, 900), "sienna"), ImageFont.truetype(DEFAULT_FONT, 80)
    pen = ImageDraw.Draw(image)
    for letter, turn in zip(letters, np.linspace(0, 2 * np.pi, len(letters), endpoint=False), strict=True):
        pen.text(
            (350 + 170 * np.sin(turn + phase), depth - 170 * np.cos(turn + phase)), letter, "white", font, anchor="mm"
        )
    pen.text((350, depth), centre, "white", font, anchor="mm")
    return image


@pytest.mark.parametrize("size", [(750, 1334), (1170, 2532), (1600, 2560), (1600, 900)])
def test_one_wheel_at_any_size(size):
    rendered = render(Puzzle("wheel", lengths=(5, 4), wheel="STONE"), Style(size=size))
    ring = ring_in(rendered.image)
    assert ring.text == "STONE"
    assert not any(letter.doubtful for letter in ring.cells)
    assert np.abs(ring.centres - rendered.ring.centres).max() < ring.size / 4


@pytest.mark.parametrize("letters", ["CAT", "LIFT", "QUARTZ", "JUSTICE", "MOUNTAIN"])
def test_reads_clockwise_from_the_top(letters):
    style = replace(Style.random(len(letters)), size=(750, 1334), lower_case=False)
    assert ring_in(render(Puzzle("wheel", lengths=(3, 3), wheel=letters), style).image).text == letters


def test_reads_a_shrunk_and_recompressed_screenshot():
    puzzle = puzzles.wheel(3, 7, filled=2).puzzle
    assert ring_in(degrade.jpeg(degrade.scale(render(puzzle), 0.4), 50).image).text == puzzle.wheel


def test_needs_no_disc():
    assert ring_in(loose_letters("PLANET")).text == "PLANET"


def test_a_letter_in_the_middle_comes_last():
    assert ring_in(loose_letters("PLANET", centre="R")).text == "PLANETR"


def test_a_dial_of_digits_is_no_wheel():
    assert not is_a_wheel(loose_letters("234679"))


@pytest.mark.parametrize("rows", [["P O", "S T"], ["C A T", "D . G", "H E N"]])
def test_a_small_board_is_no_wheel(rows):
    assert not is_a_wheel(render(Puzzle("boggle", Board.of(rows))).image)


@pytest.mark.parametrize("letters", ["PLA NET ", " GLOW"])
def test_some_points_may_be_bare(letters):
    assert seen(loose_letters(letters)).figures[0].text == letters.replace(" ", "_")


def test_four_letters_may_stand_in_a_square():
    assert ring_in(loose_letters("EAST", phase=np.pi / 4, depth=680)).text == "EAST"
