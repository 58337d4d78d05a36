from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from solve_shot import solve
from solve_shot.games.wordsearch.word_list import corrected_by, read_word_list
from solve_shot.solvers.lexicon import built_in
from solve_shot.vision.grid import Grid, Letter
from solve_shot.vision.lattice import Lattice
from solve_shot.vision.writing.tesseract import Word
from solve_shot.vision.writing.text import Box, Phrase
from tools.render import DEFAULT_FONT, Style, puzzles, render

ROWS = ["PLANETQZ", "ICECREAM", "XGARDENK", "WINDOWJV", "BZSEARCH", "QVKXJZWY"]


def grid(**doubted):
    """ROWS, with each keyword such as r0c2="H" read doubtfully."""
    letters = {(r, c): Letter(letter) for r, row in enumerate(ROWS) for c, letter in enumerate(row)}
    letters |= {(int(key[1]), int(key[3])): Letter(text, 0.5, doubtful=True) for key, text in doubted.items()}
    return Grid(Lattice.upright(0, 0, 40, 40, len(ROWS), 8), letters)


def column(*texts, top=400):
    def phrase(text, y):
        words = tuple(Word(word, 0.95, 100 * i, 100 * i + 80) for i, word in enumerate(text.split()))
        return Phrase(words, Box(20, y, 100 * len(words), 26), (), np.zeros((1, 1), np.uint8))

    return [phrase(text, top + 40 * place) for place, text in enumerate(texts)]


def listed(phrases, board=None):
    return read_word_list(phrases, board or grid(), built_in)


def test_the_grid_corrects_the_list():
    assert listed(column("PLANFT", "GARDEN", "WINDOVV")).words == ("PLANET", "GARDEN", "WINDOW")


def test_the_list_corrects_a_doubtful_cell():
    assert listed(column("PLANET", "GARDEN"), grid(r0c2="H")).grid.rows[0] == "P L A N E T Q Z"


def test_a_typed_list_corrects_a_doubtful_cell_but_no_sure_one():
    rows = corrected_by(["PLANET", "WARDEN"], grid(r0c2="H"), built_in).rows
    assert (rows[0], rows[2]) == ("P L A N E T Q Z", "X G A R D E N K")


def test_the_pieces_of_a_widely_spaced_word_are_joined():
    first, second, *rest = column("GAR", "DEN", "PLANET", "WINDOW")
    second = second._replace(box=first.box._replace(left=first.box.right + 30))
    assert listed([first, second, *rest]).words == ("GARDEN", "PLANET", "WINDOW")


def test_a_check_box_is_no_part_of_an_entry():
    assert listed(column("PLANET", "O ARK", "GARDEN"), grid(r5c0="A", r5c1="R")).words == ("PLANET", "ARK", "GARDEN")


def test_an_entry_as_light_as_its_ground_is_found():
    image = Image.new("RGB", (600, 800), (58, 143, 208))
    draw, font = ImageDraw.Draw(image), ImageFont.truetype(DEFAULT_FONT, 32)
    for r, c in np.ndindex(6, 8):
        draw.text((90 + 60 * c, 80 + 60 * r), ROWS[r][c], "white", font, anchor="mm")
    for place, (word, colour) in enumerate({"PLANET": "white", "GARDEN": (255, 68, 68), "WINDOW": "white"}.items()):
        draw.text((80, 520 + 50 * place), word, colour, font)
    assert solve(image, read=True).puzzle.words == ("PLANET", "GARDEN", "WINDOW")


def test_a_phrase_is_one_entry_and_neighbours_are_two():
    assert listed(column("ICE CREAM", "PLANET WINDOW")).words == ("ICE CREAM", "PLANET", "WINDOW")


def test_titles_and_buttons_are_not_words():
    phrases = column("Word Search", top=-200) + column("PLANET", "GARDEN", "NEW GAME", "Found: 2")
    assert listed(phrases).words == ("PLANET", "GARDEN")


def test_a_word_amid_the_list_that_the_grid_lacks_is_kept():
    assert listed(column("PLANET", "MOUNTAIN", "GARDEN")).words == ("PLANET", "MOUNTAIN", "GARDEN")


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
    assert {word for word in made.puzzle.words if len(word) > 4} <= {entry.word for entry in result.solutions[0]}


def test_a_guess_at_the_game_is_admitted():
    result = solve(render(replace(puzzles.wordsearch(13, 7, 7, count=4).puzzle, words=())).image)
    assert any("--game" in notice for notice in result.notices)
