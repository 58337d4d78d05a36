"""Wordle, Spelling Bee and Letter Boxed, from screenshots."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw

from solve_shot import Board, Lock, Puzzle, parse_puzzle, read, solve
from solve_shot.games.colouring import read_colours
from solve_shot.solvers.lexicon import built_in
from solve_shot.solvers.wordle import mark_chances
from solve_shot.vision.scene import Scene
from tests.games.scenes import doubts, reading_of, ring, square, unsure
from tools.render import DARK, LIGHT, PLUM, Style, bee, degrade, letterboxed, render, wordle

WHITE, GREY, PALE = (255, 255, 255), (120, 124, 126), (211, 214, 218)
GREEN, YELLOW, ORANGE, BLUE, AMBER = (90, 170, 100), (205, 180, 80), (240, 120, 60), (130, 190, 250), (240, 140, 30)


@pytest.mark.parametrize(
    ("seed", "turns", "length"), [(1, 1, 5), (2, 2, 4), (3, 3, 5), (5, 4, 6), (8, 2, 8), (9, 0, 5)]
)
def test_guesses_and_colours_are_read_in_any_theme(seed, turns, length):
    puzzle = wordle.play(seed, turns, length)
    result = solve(degrade.jpeg(render(puzzle, replace(Style.random(seed), keyboard=True)), 75).image)
    assert (result.game, result.rows, result.puzzle.given) == ("wordle", puzzle.board.rows, puzzle.given)
    assert (result.status, result.doubts, result.doubtful) == ("solved", [], [])


@pytest.mark.parametrize("theme", [LIGHT, DARK])
@pytest.mark.parametrize("typed", ["MOUTH", "MO"])
def test_a_row_that_is_typed_is_no_guess(theme, typed):
    puzzle = wordle.play(4, 2)
    result = read(render(puzzle, Style(theme=theme, seed=2), played=[typed]).image)
    assert (result.rows, result.puzzle.marks) == (puzzle.board.rows, puzzle.marks)


@pytest.mark.parametrize("keyboard", [True, False])
def test_a_guess_that_is_cut_off_is_a_doubt(keyboard):
    drawn = render(wordle.play(3, 3), Style(keyboard=keyboard))
    below_first_row = int(drawn.lattice.centres((0.5, 0))[1])
    result = solve(drawn.image.crop((0, below_first_row, *drawn.image.size)))
    assert (result.game, len(result.rows)) == ("wordle", 2)
    assert "edges" in result.doubts


def test_a_tile_whose_colour_the_keyboard_belies_is_a_doubt():
    drawn = render(Puzzle("wordle", Board.of(["S L A T E"]), marks=("G-G--",)), Style(seed=1))
    grey = drawn.image.getpixel(tuple(drawn.lattice.centres((0, 0.7)).astype(int)))
    ImageDraw.floodfill(drawn.image, tuple(drawn.lattice.centres((0, -0.3)).astype(int)), grey)
    result = solve(drawn.image)
    assert (result.puzzle.marks, result.doubts[0]) == (("--G--",), "marks")


def colouring(rows, keys=None):
    words = list(rows)
    return read_colours(words, list(rows.values()), [WHITE], keys or {}, mark_chances(words, 5, built_in()))


def test_orange_is_green_beside_blue_and_yellow_beside_green():
    assert colouring({"SLATE": [ORANGE, GREY, BLUE, GREY, GREY]}).marks == ("G-Y--",)
    assert colouring({"SLATE": [ORANGE, GREY, GREEN, GREY, GREY]}).marks == ("Y-G--",)


def test_a_hue_that_could_mean_either_is_doubted_until_the_rules_settle_it():
    alone = {"SLATE": [GREY, GREY, AMBER, GREY, GREY]}
    assert colouring(alone).chance < 0.9
    moved = colouring(alone | {"MANOR": [GREY, AMBER, GREY, GREY, GREY], "COMIC": 5 * [GREY]})
    assert (moved.marks[0], moved.chance > 0.9) == ("--Y--", True)


def test_the_keyboard_tells_a_grey_guess_from_a_typed_row():
    keys = dict.fromkeys("ABCDEFGHIJKLMNOPQRSTUVWXYZ", PALE) | dict.fromkeys("SLTE", WHITE) | {"A": YELLOW}
    rows = {"SLATE": [WHITE, WHITE, YELLOW, WHITE, WHITE], "CORGI": 5 * [WHITE]}
    assert len(colouring(rows, keys).marks) == 1
    assert len(colouring(rows, keys | dict.fromkeys("CORGI", WHITE)).marks) == 2


@pytest.mark.parametrize("seed", range(3))
def test_a_hive_is_read_with_its_centre(seed):
    puzzle = bee.play(seed)
    result = read(degrade.jpeg(render(puzzle, Style.random(seed)), 75).image)
    assert (result.game, result.puzzle.given, result.doubts) == ("bee", puzzle.given, [])


def test_found_words_are_kept_but_buttons_are_not():
    puzzle = parse_puzzle("game: bee\nwheel: ELNTOID\ncentre: E\nlock: TONE, LINE, NOTED\n")
    assert read(render(puzzle).image).puzzle.lock == puzzle.lock


@pytest.mark.parametrize(("shown", "kept"), [("TONE, LINE, NOT...", 2), ("TONE, LINE, QUARK, NOTED", 3), ("TOILED", 0)])
def test_found_words_that_are_cut_short_unread_or_alone_are_a_doubt(shown, kept):
    puzzle = parse_puzzle("game: bee\nwheel: ELNTOID\ncentre: E\n").changed(lock=(Lock(shown),))
    result = read(render(puzzle).image)
    assert (len(result.puzzle.lock), result.doubts) == (kept, ["lock"])


def test_a_chain_that_has_used_every_letter_is_read():
    puzzle = parse_puzzle("sides: GIA, WHO, LSE, RVT\ngame: letterboxed\nlock: ALTOGETHER, REVIEWS\n")
    assert read(render(puzzle).image).puzzle.lock == puzzle.lock


@pytest.mark.parametrize(("seed", "played"), [(0, 0), (2, 2), (4, 0), (6, 1)])
def test_a_box_is_read_with_the_words_played(seed, played):
    puzzle = letterboxed.play(seed, played)
    result = solve(render(puzzle, Style.random(seed)).image)
    assert (result.game, result.puzzle.sides, result.puzzle.lock) == ("letterboxed", puzzle.sides, puzzle.lock)
    assert result.doubts == []


def test_of_two_letters_of_a_box_that_are_read_alike_the_less_sure_gives_way():
    reading = reading_of("letterboxed", Scene(figures=[square([unsure("O", D=0.3), *"KMNPTRBSIAO"])]))
    assert (reading.clues["sides"], doubts(reading)) == (("DKM", "NPT", "RBS", "IAO"), set())


def test_a_pangram_settles_a_letter_of_the_hive():
    reading = reading_of("bee", Scene(figures=[ring([unsure("Q", O=0.45), *"LNTID"], middle="E")]))
    assert (reading.clues["wheel"], reading.clues["centre"], doubts(reading)) == ("EOLNTID", "E", set())


def test_a_night_filter_does_not_change_what_colours_mean():
    puzzle = wordle.play(3, 3)
    assert (
        read(Image.fromarray((np.asarray(render(puzzle).image) * (1, 0.7, 0.45)).astype(np.uint8))).puzzle.marks
        == puzzle.marks
    )


@pytest.mark.parametrize("played", [0, 2])
def test_a_shadow_across_a_box_marks_no_letters_as_used(played):
    puzzle = letterboxed.play(2, played)
    result = read(degrade.shadow(render(puzzle, Style(theme=PLUM, seed=2)), 0.5, seed=1).image)
    assert (result.puzzle.lock, result.doubts) == (puzzle.lock, [])
