from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from solve_shot import solve
from solve_shot.vision.scene import Scene
from solve_shot.vision.writing.box import Box
from solve_shot.vision.writing.phrases import Phrase, Word
from tests.games.scenes import board, doubts, reading_of
from tools.render import DEFAULT_FONT, Style, puzzles, render

ROWS = ["PLANETQZ", "ICECREAM", "XGARDENK", "WINDOWJV", "BZSEARCH", "FIGJLILY"]


def picture(words, **styles):
    """ROWS over a list. Each keyword is a word, and gives its colour and its shadow's."""
    image = Image.new("RGB", (600, 900), (58, 143, 208))
    draw, font = ImageDraw.Draw(image), ImageFont.truetype(DEFAULT_FONT, 32)
    for r, c in np.ndindex(6, 8):
        draw.text((90 + 60 * c, 80 + 60 * r), ROWS[r][c], "white", font, anchor="mm")
    for place, word in enumerate(words):
        colour, shadow = styles.get(word, ("white", None))
        if shadow:
            draw.text((82, 483 + 50 * place), word, shadow, font)
        draw.text((80, 480 + 50 * place), word, colour, font)
    return image


def test_an_entry_as_light_as_its_ground_is_found():
    words = ("PLANET", "GARDEN", "WINDOW")
    assert solve(picture(words, GARDEN=((255, 68, 68), None)), read=True).puzzle.words == words


def test_narrow_words_are_found():
    words = ("planet", "fig", "garden", "lily", "window")
    assert solve(picture(words), read=True).puzzle.words == tuple(map(str.upper, words))


def test_a_shadow_is_no_strike():
    words = ("PLANET", "GARDEN", "WINDOW")
    puzzle = solve(picture(words, **dict.fromkeys(words, ("white", "black"))), read=True).puzzle
    assert (puzzle.words, puzzle.struck) == (words, ())


@pytest.mark.parametrize("layout", ["columns", "chips", "commas"])
def test_struck_words_come_last(layout):
    made = puzzles.wordsearch(11, struck=3)
    result = solve(render(made.puzzle, Style(word_list=layout)).image)
    assert result.status == "solved"
    assert sorted(result.puzzle.words) == sorted(made.puzzle.words)
    assert {entry.word for entry in result.solutions[0][-3:]} == set(made.puzzle.struck)


def test_a_large_board_with_no_list_is_a_word_search_and_its_words_are_found():
    made = puzzles.wordsearch(12)
    result = solve(render(replace(made.puzzle, words=())).image)
    assert result.game == "wordsearch"
    found = " ".join(entry.word for entry in result.solutions[0])  # the filling may add an S
    assert [word for word in made.puzzle.words if len(word) > 4 and word not in found] == []


def test_a_guess_at_the_game_is_admitted():
    result = solve(render(replace(puzzles.wordsearch(13, 7, 7, count=4).puzzle, words=()), Style(chrome=False)).image)
    assert any("--game" in notice for notice in result.notices)


def test_a_board_with_no_list_is_doubted_unless_its_lines_hold_words():
    jumble, worded = (Scene(boards=[board(*rows)]) for rows in (["QZJXKVBW"] * 6, ROWS))
    assert (doubts(reading_of("wordsearch", jumble)), doubts(reading_of("wordsearch", worded))) == ({"game"}, set())


@pytest.mark.parametrize(("marks", "is_lost"), [(5, False), (60, True)])
def test_a_list_may_be_lost_among_many_marks_that_cannot_be_read(marks, is_lost):
    boxes = [Box(40 + 90 * (n % 10), 1100 + 60 * (n // 10), 30, 20) for n in range(marks)]
    text = [Phrase((Word("", 0.0, box, np.zeros((0, 1)), False, 20, (0, 0, 0), (9, 9, 9)),), box) for box in boxes]
    assert ("words" in doubts(reading_of("wordsearch", Scene(boards=[board(*ROWS)], text=text)))) == is_lost
