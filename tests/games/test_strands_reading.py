import pytest
from PIL import Image, ImageDraw, ImageFont

from solve_shot import solve
from tools.render import DARK, DEFAULT_FONT, LIGHT, Style, degrade, puzzles, render


@pytest.mark.parametrize(("seed", "theme", "found"), [(1, LIGHT, 0), (2, DARK, 2), (3, LIGHT, 4), (4, DARK, 5)])
def test_the_theme_the_count_and_the_found_words_are_read(seed, theme, found):
    made = puzzles.strands(seed, found=found, theme="Odds and ends")
    puzzle = solve(render(made.puzzle, Style(theme=theme), spangram=made.spangram).image, read=True).puzzle
    assert (puzzle.game, puzzle.board, puzzle.theme) == ("strands", made.puzzle.board, "Odds and ends")
    assert puzzle.count == len(made.answer)
    assert {(word.replace(" ", ""), path) for word, path in puzzle.lock} == set(made.puzzle.lock)


@pytest.mark.parametrize(
    ("label", "count"), [("TODAY'S THEME", "Words found: 0/7"), ("TODAY'S THEE", "0 of 7 words found")]
)
def test_a_theme_of_two_lines_a_damaged_label_and_a_count_in_other_words(label, count):
    image = Image.new("RGB", (750, 1334), "white")
    draw, font = ImageDraw.Draw(image), ImageFont.truetype(DEFAULT_FONT, 36)
    for (r, c), letter in puzzles.strands(1).puzzle.board.tiles.items():
        draw.text((125 + 100 * c, 380 + 100 * r), letter, "black", font, anchor="mm")
    for y, line in ((80, label), (150, "All that is left"), (200, "behind the door"), (1230, count)):
        draw.text((375, y), line, "black", font, anchor="mm")
    puzzle = solve(image, read=True).puzzle
    assert (puzzle.theme, puzzle.count) == ("All that is left behind the door", 7)


def test_found_words_keep_their_tiles_in_the_solution():
    made = puzzles.strands(5, found=3)
    result = solve(render(made.puzzle, spangram=made.spangram).image)
    assert {entry.path for entry in result.solutions[0] if entry.played} == {lock.path for lock in made.puzzle.lock}


def test_a_board_that_has_lost_a_row_is_doubted():
    result = solve(degrade.cut(render(puzzles.strands(1, theme="Odds and ends").puzzle), 0.05).image, read=True)
    assert (result.game, len(result.rows), result.doubts) == ("strands", 7, ["edges"])
