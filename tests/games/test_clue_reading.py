"""A crossword's clues, from pictures drawn here and from phrases written by hand."""

import re

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from solve_shot import solve
from solve_shot.games.crossword.clue_texts import read_clues
from solve_shot.games.reading import Given
from solve_shot.puzzle import Puzzle
from solve_shot.solvers.board import Board
from solve_shot.solvers.lexicon import built_in
from solve_shot.solvers.slots import slot_paths
from solve_shot.vision.scene import Grid, Scene, SmallPrint
from solve_shot.vision.writing.box import Box
from solve_shot.vision.writing.phrases import Word, phrase_of
from tools.render import DEFAULT_FONT

ROWS = ["_______", "_._._._", "_______", "_._._._", "_______", "_._._._", "_______"]
SLOTS = {
    f"{number}{direction[0].upper()}": path
    for number, direction, path in slot_paths(Board.of([" ".join(row) for row in ROWS]))
}
ACROSS = [
    "1. Kitchen tool (7)",
    "5. Someone who looks",
    "    after sheep (7)",
    "6. Far from the sea (7)",
    "7. Small house (7)",
]
DOWN = ["1. Morning drink (3,4)", "2. Winter sport (7)", "3. Old story (7)", "4. Bright colour (7)"]


def picture(*columns, lit=()):
    """Each column is its left, its top and its lines."""
    image = Image.new("RGB", (900, 1100), "white")
    draw, font = ImageDraw.Draw(image), ImageFont.truetype(DEFAULT_FONT, 22)
    for r, c in np.ndindex(7, 7):
        fill = "black" if ROWS[r][c] == "." else "#a7d8ff" if (r, c) in lit else "white"
        draw.rectangle((30 + 76 * c, 140 + 76 * r, 106 + 76 * c, 216 + 76 * r), fill, "black", 2)
    for name, ((r, c), *_) in SLOTS.items():
        draw.text((36 + 76 * c, 144 + 76 * r), name[:-1], "black", font.font_variant(size=16))
    for left, top, lines in columns:
        for place, text in enumerate(lines):
            draw.text((left, top + 29 * place), text, "black", font)
    return image


def clues(image):
    return solve(image, read=True, game="crossword").puzzle.clues


def test_numbered_lists_are_read_and_another_puzzles_is_left():
    other = ["ACROSS", "4. Trader (6)", "7. Very bad (8)", "8. Amount (6)", "10. Large sea (5)"]
    read = clues(picture((30, 710, ["ACROSS", *ACROSS]), (330, 710, ["DOWN", *DOWN]), (650, 710, other)))
    assert read.keys() == SLOTS.keys()
    assert (read["5A"], read["7A"], read["1D"]) == (
        "Someone who looks after sheep (7)",
        "Small house (7)",
        "Morning drink (3,4)",
    )


def test_a_list_with_no_headings_is_placed_by_its_order_which_mends_a_number():
    read = clues(picture((590, 140, [*ACROSS, DOWN[0], "8. Winter sport (7)", *DOWN[2:]])))
    assert (read["1A"], read["2D"]) == ("Kitchen tool (7)", "Winter sport (7)")


@pytest.mark.parametrize(
    ("bar", "lit"), [("Story from long ago", "3D"), ("3 Story from long ago", "3D"), ("3D  Story from long ago", None)]
)
def test_the_clue_in_a_bar_goes_to_the_slot_that_is_highlighted_or_named(bar, lit):
    image = picture((30, 40, ["Daily Crossword"]), (60, 700, [bar]), lit=SLOTS.get(lit, ()))
    assert clues(image) == {"3D": "Story from long ago"}


def test_a_title_and_a_stray_number_are_no_clues():
    assert not clues(picture((30, 90, ["Daily Crossword"]), (60, 700, ["3 mistakes so far"])))


def test_small_numbers_that_stand_far_from_their_clues_are_read():
    image = picture((660, 140, ["Dog's home", "", "Far from the sea"]))
    for top, number in ((142, "5"), (200, "6")):
        ImageDraw.Draw(image).text((600, top), number, "grey", ImageFont.truetype(DEFAULT_FONT, 19))
    assert clues(image) == {"5A": "Dog's home", "6A": "Far from the sea"}


# The grid of these scenes reaches from (50, 250) to (750, 950), and their type is 20 high and 10 wide.
BLUE, YELLOW = (167, 216, 255), (255, 218, 0)
GIVEN = Given({}, False, Puzzle().language, built_in)


def phrases(left, top, *lines):
    """One under another. Two spaces part a line's phrases."""
    for place, line in enumerate(lines):
        for part in re.finditer(r"\S+( \S+)*", line):
            words = [(word[0], left + 10 * (part.start() + word.start())) for word in re.finditer(r"\S+", part[0])]
            boxes = [(text, Box(x, top + 25 * place, 10 * len(text), 18)) for text, x in words]
            yield phrase_of([Word(text, 1.0, box, None, False, 20, (0, 0, 0), (255,) * 3) for text, box in boxes])


def placed(*text, grounds=(), numbers=()):
    grid = Grid.of([" ".join(row) for row in ROWS])
    grid = grid.changed({at: grid.cells[at]._replace(ground=ground) for at, ground in dict(grounds).items()})
    prints = {at: SmallPrint(1.0, values=np.eye(101)[number]) for at, number in dict(numbers).items()}
    grid = grid.changed({at: grid.cells[at]._replace(small_print=small) for at, small in prints.items()})
    paths = {(name[-1], int(name[:-1])): path for name, path in SLOTS.items()}
    return read_clues(Scene(text=text), grid, paths, GIVEN)[0]


@pytest.mark.parametrize("lost", ["1", "2", "3", "4", "23", "1234"])
def test_clues_that_lost_their_numbers_are_placed_by_their_order(lost):
    texts = ["Something to drink in the morning", "Winter sport", "Old story", "Bright colour"]
    lines = [f"{' ' if number in lost else number}  {text}" for number, text in zip("1234", texts, strict=True)]
    if lost == "1234":  # then only the space between them parts them
        lines = [part for line in lines for part in (line, "")]
    assert placed(*phrases(800, 250, "Down", *lines)) == dict(zip(("1D", "2D", "3D", "4D"), texts, strict=True))


def test_a_line_that_begins_with_a_capital_stays_with_its_clue():
    lines = ["1  Sport", "2  Longest river in", "   South America", "3  Story", "4  Capital of the", "   United States"]
    read = placed(*phrases(800, 250, "Down", *lines))
    assert (read["2D"], read["4D"]) == ("Longest river in South America", "Capital of the United States")


def test_the_words_after_a_blank_stay_with_their_clue():
    read = placed(*phrases(800, 250, "Across", "1  Tool", "5  Big           of London", "6  Inland", "7  Hut"))
    assert read["5A"] == "Big ___ of London"


def test_a_first_word_is_not_taken_for_a_direction():
    read = placed(*phrases(800, 250, "Across", "1 Tool", "5 Down payment", "6 Inland", "7 Hut"))
    assert read["5A"] == "Down payment"


def test_a_list_follows_the_numbers_in_the_grid_whatever_their_order():
    numbers = {(0, 0): 6, (0, 2): 3, (0, 4): 7, (0, 6): 1, (2, 0): 5, (4, 0): 2, (6, 0): 4}
    read = placed(*phrases(800, 250, "Across", "2. Third", "4. Fourth", "5. Second", "6. First"), numbers=numbers)
    assert read == {"1A": "First", "5A": "Second", "6A": "Third", "7A": "Fourth"}


@pytest.mark.parametrize("bar", [["3-D Old story"], ["D3 Old story"], ["3 DOWN", "Old story"], ["Down 3", "Old story"]])
def test_a_bar_names_its_slot_in_many_ways(bar):
    assert placed(*phrases(100, 1000, *bar)) == {"3D": "Old story"}


@pytest.mark.parametrize("place", [(100, 1150), (800, 300)])
def test_a_bar_far_from_the_grid_is_preferred_to_a_button_or_a_date(place):
    text = [*phrases(60, 210, "Back"), *phrases(300, 210, "Monday, May 6"), *phrases(*place, "Story from long ago")]
    assert placed(*text, grounds=dict.fromkeys(SLOTS["3D"], BLUE)) == {"3D": "Story from long ago"}


@pytest.mark.parametrize(("cursor", "slots"), [((1, 4), ["3D"]), ((2, 0), ["5A"]), ((0, 0), []), ((2, 4), [])])
def test_a_lone_cursor_places_a_clue_only_where_it_leaves_one_slot(cursor, slots):
    assert [*placed(*phrases(100, 1000, "Story from long ago"), grounds={cursor: YELLOW})] == slots


def test_a_slot_in_the_shade_is_not_highlighted():
    grounds = {(r, c): (250 - 2 * c * c,) * 3 for r, c in np.ndindex(7, 7)}
    assert not placed(*phrases(100, 1000, "Story from long ago"), grounds=grounds)


def test_a_scrap_of_a_list_is_not_given_to_the_highlighted_slot():
    lines = ["Down", "1  Sport", "2  Story", "", "", "Printed on recycled paper"]
    assert [*placed(*phrases(100, 960, *lines), grounds=dict.fromkeys(SLOTS["6A"], BLUE))] == ["1D", "2D"]
