"""Waffle, Quartiles, letters in a row and several Wordle boards, from screenshots."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest
from PIL import ImageDraw

from solve_shot import read, solve
from solve_shot.vision.picture import Picture
from solve_shot.vision.scene import Scene
from solve_shot.vision.writing.long_tiles import read_words
from tests.games.scenes import doubts, reading_of, slots, unsure
from tools.render import DARK, LIGHT, Style, degrade, render, tiles, wordle
from tools.render.no_game import no_game


@pytest.mark.parametrize(
    "puzzle",
    [
        lambda: tiles.waffle(1),
        lambda: tiles.waffle(2, 7, swapped=8),
        lambda: tiles.quartiles(1),
        lambda: tiles.rack(1),
        lambda: tiles.rack(2, bank=True),
        lambda: wordle.play(1, 1, boards=2),
        lambda: wordle.play(2, 5, boards=4),
    ],
)
@pytest.mark.parametrize("theme", [LIGHT, DARK])
def test_each_is_read_with_no_doubt(puzzle, theme):
    drawn = degrade.jpeg(render(puzzle(), Style(theme=theme, seed=3)), 80)
    result, truth = solve(drawn.image), drawn.puzzle
    assert (result.game, result.rows, result.puzzle.given) == (truth.game, truth.board.rows, truth.given)
    assert (result.status, result.doubts, result.doubtful) == ("solved", [], [])
    assert result.draw().width >= 700


def test_a_row_that_is_typed_on_every_board_is_no_guess():
    puzzle = wordle.play(4, 2, boards=4)
    assert read(render(puzzle, Style(seed=2), played=["MOUTH"]).image).puzzle.marks == puzzle.marks


def test_boards_out_of_view_are_a_doubt():
    drawn = render(wordle.play(4, 2, boards=4), Style(seed=2, keyboard=False))
    result = solve(drawn.image.crop((0, 0, drawn.image.width, int(drawn.lattice.centres((8.55, 0))[1]))))
    assert (result.puzzle.boards, {"boards", "marks"} <= set(result.doubts)) == (2, True)


def test_a_tile_of_quartiles_that_is_painted_out_is_doubtful():
    drawn = render(tiles.quartiles(1), Style(seed=3))
    corners = drawn.lattice.centres([(1.8, 1), (2.2, 1.4)]).ravel().tolist()
    ImageDraw.Draw(drawn.image).rectangle(corners, drawn.image.getpixel(tuple(corners[:2])))
    result = solve(drawn.image)
    assert (result.game, (2, 1) in result.doubtful) == ("quartiles", True)


@pytest.mark.parametrize("seed", range(3))
def test_tiles_of_whole_words_are_refused(seed):
    assert read(no_game("connections", Style.random(seed))).status == "no-board"


def rack_reading(*rows):
    return reading_of("wheel", Scene(size=(500, 900), rows=[replace(row, size=50) for row in slots(*rows, top=500)]))


def test_letters_that_were_lifted_into_the_answer_count():
    reading = rack_reading("FAM___", "___NEI")
    assert (reading.clues["wheel"], doubts(reading)) == ("FAMNEI", set())


def test_more_boxes_than_letters_is_a_doubt():
    assert doubts(rack_reading("______", "MAEFN")) == {"wheel"}


def test_a_word_of_all_the_letters_settles_one_of_them():
    assert rack_reading("______", [unsure("Q", O=0.45), *"RNAEG"]).clues["wheel"] == "ORNAEG"


def test_a_guess_that_is_also_in_the_prose_of_a_long_page_is_no_board():
    for seed in range(3):
        drawn = render(wordle.play(seed, 2, boards=2), Style(seed=2, keyboard=False))
        assert read(degrade.atop_page(drawn, Random(seed)).image).puzzle.marks == drawn.puzzle.marks


@pytest.mark.parametrize("puzzle", [lambda: tiles.quartiles(1), lambda: wordle.play(4, 6, boards=2)])
def test_a_first_row_under_a_banner_is_a_doubt(puzzle):
    drawn = degrade.cover(render(puzzle(), Style(seed=3)), (-2, -9), (0, 20), seed=1)
    result = read(drawn.image)
    assert (result.game, "edges" in result.doubts) == (drawn.puzzle.game, True)


@pytest.mark.parametrize("puzzle", [lambda: tiles.waffle(1), lambda: wordle.play(2, 3, boards=4)])
def test_a_shadow_over_the_colours_does_not_lose_the_game(puzzle):
    drawn = degrade.shadow(render(puzzle(), Style(seed=3)), 0.4, seed=1)
    result = read(drawn.image)
    assert (result.game, result.puzzle.marks) == (drawn.puzzle.game, drawn.puzzle.marks)


def test_tiles_are_read_whole_on_a_lattice_that_is_off_their_middles():
    drawn = render(tiles.quartiles(1), Style(seed=3))
    read = read_words(Picture(np.asarray(drawn.image)), drawn.lattice.cropped(0, -0.25, 5, 4), drawn.lattice.cells)
    assert {at: cell.text for at, cell in read.items()} == drawn.puzzle.board.tiles


def test_a_tile_that_a_pen_crosses_is_doubted_and_its_neighbours_are_not():
    drawn = render(tiles.quartiles(1), Style(seed=3))
    ends = drawn.lattice.centres([(1.55, 0.86), (2.45, 0.86)])
    ImageDraw.Draw(drawn.image).line(ends.ravel().tolist(), "red", 8)
    read = read_words(Picture(np.asarray(drawn.image)), drawn.lattice, drawn.lattice.cells)
    assert [at for at, cell in read.items() if cell.covered] == [(2, 1)]


@pytest.mark.parametrize(("boards", "keyboard"), [(2, True), (4, False)])
def test_a_first_guess_that_is_hidden_unawares_shows_in_the_keys_or_on_the_lower_boards(boards, keyboard):
    drawn = render(wordle.play(2, 4, boards=boards), Style(seed=3, keyboard=keyboard))
    foot = drawn.lattice.centres((0.5, 0))[1]
    assert read(drawn.image).doubts == []
    ImageDraw.Draw(drawn.image).rectangle((0, 0, drawn.image.width, foot), LIGHT.page)
    assert {"edges", "boards"} & set(read(drawn.image).doubts)


def test_a_row_of_long_tiles_with_more_letters_than_any_word_is_no_rack():
    assert rack_reading(["ABCD"] * 7) is None
