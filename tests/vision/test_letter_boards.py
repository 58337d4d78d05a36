"""Boards of letters, drawn by the renderer and read end to end with the real Tesseract."""

import textwrap

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from solve_shot import Board, Puzzle, solve
from tests.games.scenes import board, seen
from tools.render import DARK, DEFAULT_FONT, LIGHT, PLUM, Style, degrade, puzzles, render
from tools.render.style import WOOD


def boggle(*rows):
    return Puzzle("boggle", Board.of(rows))


def assert_read(rendered, **options):
    result = solve(rendered.image, read=True, **options)
    assert result.rows == rendered.puzzle.board.rows
    assert np.abs(result.corners - rendered.lattice.corners).max() < rendered.lattice.pitch / 4
    return result


@pytest.mark.parametrize("theme", [LIGHT, DARK, PLUM])
def test_bordered_tiles_read_alike_in_any_colours(theme):
    assert_read(render(boggle("C A T", "D O G", "H E N"), Style(theme=theme, bordered=True)))


def test_a_row_in_the_other_polarity_is_read():
    puzzle = boggle("C A T", "D O G", "H E N")
    plain, inverse = (render(puzzle, Style(theme=theme, bordered=True)) for theme in (LIGHT, PLUM))
    (left, top), (right, _) = plain.lattice.outline[:2].astype(int).tolist()
    first_row = (left, top, right, top + int(plain.lattice.pitch))
    plain.image.paste(inverse.image.crop(first_row), first_row)
    assert_read(plain)


@pytest.mark.parametrize("rows", [("I L T", "T I L", "L T I"), ("C O S", "P U W", "V X Z")])
@pytest.mark.parametrize("cells", ["tiles", "bare"])
def test_bars_and_capitals_that_look_small_are_letters(rows, cells):
    assert_read(render(boggle(*rows), Style(cells=cells)))


def test_only_a_blurred_cell_is_doubtful():
    rendered = render(boggle("B A R K", "M E N D", "H U N T", "F L A G"))
    assert assert_read(rendered).doubtful == []

    (left, top), (right, bottom) = rendered.lattice.centres([(0.62, 0.62), (1.38, 1.38)]).astype(int).tolist()
    box = (left, top, right, bottom)
    rendered.image.paste(rendered.image.crop(box).filter(ImageFilter.GaussianBlur(22)), box)
    result = solve(rendered.image, read=True)
    assert result.doubtful == [(1, 1)]
    assert [row.split()[2:] for row in result.rows] == [["R", "K"], ["N", "D"], ["N", "T"], ["A", "G"]]


@pytest.mark.parametrize("tile", ["QU", "TH", "U/M", "SUB-", "-ING", "."])
def test_tiles_of_several_letters_and_holes(tile):
    rendered = render(boggle("B A R K", f"M {tile} N D", "H U E T", "F L A G"), Style(points=True, badges=True))
    assert assert_read(rendered).game == "boggle"


def test_lower_case_tells_i_from_l():
    assert_read(render(boggle("L I M E", "J O I N", "Q U A Y", "F L I P"), Style(lower_case=True)))


def test_a_path_over_the_letters_does_not_hide_them():
    made = puzzles.boggle(3, 5)
    assert_read(render(made.puzzle, path=made.answer[0].path))


@pytest.mark.parametrize("seed", range(4))
def test_any_style_of_word_search(seed):
    made = puzzles.wordsearch(seed, 9 + seed, 12 - seed, struck=seed)
    result = assert_read(render(made.puzzle, Style.random(seed)))
    assert (result.game, sorted(result.puzzle.words)) == ("wordsearch", sorted(made.puzzle.words))


@pytest.mark.parametrize("degrees", [12, -35, 90, 180, 235])
def test_a_photo_at_any_angle_in_shadow(degrees):
    made = puzzles.wordsearch(5)
    photo = degrade.shadow(degrade.tilt(render(made.puzzle, Style(cells="bare")), 0.05), 0.5)
    result = assert_read(degrade.rotate(photo, degrees))
    assert sorted(result.puzzle.words) == sorted(made.puzzle.words)


def test_a_curled_page_keeps_its_outer_columns():
    rendered = render(puzzles.wordsearch(5, 14, 14).puzzle, Style(cells="bare"))
    y, x = np.indices(rendered.image.size[::-1], np.float32)
    sag = np.float32(0.7 * rendered.lattice.pitch) * np.sin(3.3 * x / rendered.image.width) ** 2
    curled = cv2.remap(np.asarray(rendered.image), x, y + sag, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    assert solve(Image.fromarray(curled), read=True).rows == rendered.puzzle.board.rows


def test_a_line_drawn_through_letters_makes_no_long_tiles():
    rows = puzzles.wordsearch(5).puzzle.board.rows
    rendered = render(boggle(*(f"{'OD'[r % 2]}{row[1:]}" for r, row in enumerate(rows))), Style(cells="bare"))
    ImageDraw.Draw(rendered.image).line(rendered.lattice.corners[[0, 3]].ravel().tolist(), "red", 5)
    assert {len(tile) for tile in solve(rendered.image, read=True).puzzle.board.tiles.values()} == {1}


def test_a_messenger_copy_reads_like_the_original():
    assert_read(degrade.jpeg(degrade.scale(render(puzzles.wordsearch(6, 12, 12).puzzle), 0.6), 50))


def test_accented_tiles_are_read_as_shown():
    assert_read(render(boggle("N I Ñ O", "C A F É", "M Á S T", "R E D U")), lang="es")


def test_marked_corners_choose_the_board():
    rendered = render(puzzles.wordsearch(7).puzzle)
    part = rendered.lattice.cropped(2, 3, 4, 5)
    result = solve(rendered.image, game="boggle", corners=(part.corners + 6).tolist(), size=(4, 5), read=True)
    assert result.rows == [" ".join(row[3:8]) for row in rendered.puzzle.board.grid[2:6]]


def test_of_two_boards_the_larger_is_solved_and_that_is_said():
    large, small = (render(puzzles.wordsearch(8, n, n, count=5).puzzle, Style(chrome=False)) for n in (12, 7))
    page = Image.new("RGB", (1400, 1334), LIGHT.page)
    page.paste(large.image)
    page.paste(degrade.scale(small, 0.6).image, (900, 200))
    result = solve(page, read=True)
    assert result.rows == large.puzzle.board.rows
    assert any("largest" in notice for notice in result.notices)


PROSE = (
    "A page of ordinary writing has letters of one size in rows, but they keep to no columns at all, since some are "
    "wide and some are narrow. Here and there a few of them line up by chance, and a careless reader might take those "
    "for a puzzle. It would then answer with great confidence, which is the worst thing that it could do."
)


def page_of(lines, size, spacing):
    image = Image.new("RGB", (750, 1334), "white")
    ImageDraw.Draw(image).multiline_text(
        (40, 200), lines, "black", ImageFont.truetype(DEFAULT_FONT, size), spacing=spacing
    )
    return image


@pytest.mark.parametrize(
    "image",
    [
        page_of("", 30, 10),
        page_of("\n".join(textwrap.wrap(PROSE, 30)), 40, 14),
        page_of("1      2      3\n4      5      6\n7      8      9", 90, 90),
        Image.fromarray(np.random.default_rng(0).integers(0, 256, (400, 300, 3), np.uint8)),
    ],
    ids=["white", "prose", "keypad", "noise"],
)
def test_an_image_with_no_board_is_refused(image):
    assert solve(image).status == "no-board"


@pytest.mark.parametrize(
    "rows",
    [
        "CRANE SLOTH MOIST FROST",
        "PLANET STREAM BRIDGE CASTLE MARKET",
        "ABCDEF GHIJKL MNOPQR STUVWX",
    ],
    ids=["wordle", "longer wordle", "alphabet"],
)
def test_guesses_and_keys_are_no_board(rows):
    assert solve(render(boggle(*map(" ".join, rows.split()))).image).status == "no-board"


def test_the_same_guesses_side_by_side_are_boards_of_one_game():
    result = solve(render(boggle(*(" ".join(2 * word) for word in ("CRANE", "SLOTH", "MOIST", "FROST")))).image)
    assert (result.game, result.puzzle.boards) == ("wordle", 2)


def test_a_picture_with_no_letters_of_that_size_has_no_copies():
    assert seen(np.full((600, 800, 3), 255, np.uint8)).copies(board("CRANE")) == []


def test_pale_streaks_beside_dark_letters_do_not_hide_their_lattice():
    drawn = render(boggle("T H G V", "E E O A", "S K N R", "K U N B"), Style(theme=WOOD, letter_size=0.4))
    rng, pen = np.random.default_rng(0), ImageDraw.Draw(drawn.image)
    for cell in drawn.lattice.cells:
        for side in (-1, 1):
            down, across = cell + rng.uniform((-0.15, 0.25), (0.15, 0.38)) * (1, side)
            pen.line(drawn.lattice.centres([(down - 0.15, across), (down + 0.15, across)]).tolist(), "white", 7)
    assert seen(drawn.image).letter_lattices[0].members.shape == (4, 4)
