"""A crossword's clues, from pictures drawn here."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from solve_shot import solve
from solve_shot.solvers.board import Board
from solve_shot.solvers.slots import slot_paths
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
