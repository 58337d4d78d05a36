from dataclasses import replace

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from solve_shot import read
from solve_shot.games.blocks import numbering, numbers_of
from solve_shot.games.pattern import pattern_of
from solve_shot.puzzle import Puzzle
from solve_shot.solvers.board import Board
from tests.games.scenes import reading_of, seen
from tools.render import DARK, DEFAULT_FONT, Style, Theme, degrade, puzzles, render

DENSE = ["___#___", "___#___", "_______", "##___##", "_______", "___#___", "___#___"]
RULED = Style(cells="ruled")


def cells_in(image):
    reading = reading_of("crossword", seen(image), named=True)
    return reading and reading.grid


def tiles_in(image):
    return reading_of("wordbrain", seen(image)).grid


def numbering_of(grid):
    return numbering(pattern_of(grid), numbers_of(grid))


def spaced(rows):
    return [" ".join(row).replace("#", ".") for row in rows]


def crossword(rows, style=RULED):
    return render(Puzzle("crossword", Board.of(spaced(rows))), style)


def drawn(rows, ground, fills, gutter=0, line=None):
    """Squares of 60 pixels on a ground, each in the colour that `fills` gives its character."""
    image = ground.copy()
    pen = ImageDraw.Draw(image, "RGBA")
    for r, row in enumerate(rows):
        for c, tile in enumerate(row):
            x, y = 60 + 60 * c, 60 + 60 * r
            if tile in fills:
                pen.rectangle((x + gutter, y + gutter, x + 60 - gutter, y + 60 - gutter), fills[tile], line, 1)
    return image


def assert_read(rendered):
    grid = cells_in(rendered.image)
    assert grid.rows == rendered.puzzle.board.rows
    assert np.abs(grid.lattice.corners - rendered.corners).max() < grid.lattice.pitch / 8


@pytest.mark.parametrize("seed", range(5))
def test_reads_a_grid_among_numbers_cursor_and_keyboard(seed):
    style = replace(Style.random(seed), size=(750, 1334), lower_case=False)
    assert_read(render(puzzles.crossword(seed, 7 + 2 * seed, filled=seed).puzzle, style))


@pytest.mark.parametrize("style", [RULED, Style(cells="ruled", theme=DARK), Style(cells="tiles")])
def test_reads_a_dense_grid_and_its_numbering(style):
    grid = cells_in(crossword(DENSE, style).image)
    assert grid.rows == spaced(DENSE)
    assert numbering_of(grid) > 0.9
    assert not grid.doubtful


def test_reads_near_black_on_black():
    theme = Theme((8, 8, 8), (200, 200, 200), (22, 22, 22), (120, 120, 120), (30, 90, 160))
    assert_read(crossword(DENSE, Style(theme=theme)))


def test_reads_a_shrunk_and_recompressed_screenshot():
    assert_read(degrade.jpeg(degrade.scale(render(puzzles.crossword(1, 11).puzzle, RULED), 0.6), 60))


@pytest.mark.parametrize("seed", range(2))
def test_reads_a_photo_in_perspective_and_shadow(seed):
    slanted = degrade.tilt(degrade.rotate(crossword(DENSE), 9 - 16 * seed), 0.06, seed)
    assert_read(degrade.blur(degrade.shadow(slanted, 0.4, seed), 1))


@pytest.mark.parametrize("blocks", ["black", "grey", "navy"])
def test_tells_blocks_from_a_highlighted_word_without_numbers(blocks):
    rows = [*DENSE[:2], "hhhchhh", *DENSE[3:]]
    fills = {"_": "white", "#": blocks, "h": "lightblue", "c": "gold"}
    image = drawn(rows, Image.new("RGB", (640, 640), "white"), fills, line="black")
    assert cells_in(image).rows == spaced(DENSE)


def test_a_gap_enclosed_by_outlines_is_no_cell():
    rows = ["_____#", "#_#_##", "#_____", "#_###_", "#_###_"]
    image = drawn(rows, Image.new("RGB", (640, 640), "white"), {"_": "white"}, line="black")
    assert cells_in(image).rows == spaced(rows)


def test_reads_translucent_tiles_over_scenery():
    rows = ["_____#", "#_#_##", "#_____", "#_###_", "#_###_"]
    blotches = np.random.default_rng(0).integers(20, 190, (14, 14, 3), np.uint8)
    scenery = Image.fromarray(cv2.resize(blotches, (640, 640), interpolation=cv2.INTER_CUBIC))
    assert cells_in(drawn(rows, scenery, {"_": (255, 255, 255, 190)}, gutter=3)).rows == spaced(rows)


def test_a_coin_is_no_letter():
    image = drawn(DENSE, Image.new("RGB", (640, 640), "teal"), {"_": "white"}, gutter=2)
    ImageDraw.Draw(image).circle((150, 150), 18, "orange")
    assert cells_in(image).rows == spaced(DENSE)


def test_a_smudged_letter_is_doubtful():
    rendered = crossword(["BARK", "E##I", "N##T", "DOSE"])
    (x, y), reach = rendered.lattice.centres((3, 1)).astype(int), int(rendered.lattice.pitch / 4)
    pixels = np.array(rendered.image)
    middle = pixels[y - reach : y + reach, x - reach : x + reach]
    middle[:] = cv2.resize(np.random.default_rng(1).integers(0, 2, (6, 6, 1), np.uint8) * 230, middle.shape[:2])[
        ..., None
    ]
    assert cells_in(pixels).doubtful == [(3, 1)]


@pytest.mark.parametrize("size", [(1, 1), (3, 900), (400, 300)])
def test_a_blank_image_has_no_cells(size):
    scene = seen(Image.new("RGB", size, "white"))
    assert not (scene.boards or scene.rows or scene.figures or scene.text)


@pytest.mark.parametrize("rows", [[". N", "T E"], ["C A T"], ["S . . .", "O . . A", "U . P T"]])
def test_finds_the_last_few_tiles(rows):
    rendered = render(Puzzle("wordbrain", Board.of(rows), lengths=(3,)))
    assert tiles_in(rendered.image).rows == rows


def test_an_arrowwords_clues_are_blocks_or_in_doubt():
    image = drawn(DENSE, Image.new("RGB", (640, 640), "white"), {"_": "white", "#": "white"}, line="black")
    for row, column in np.argwhere(np.array(list(map(list, DENSE))) == "#"):
        place, font = (90 + 60 * column, 90 + 60 * row), ImageFont.truetype(DEFAULT_FONT, 12)
        ImageDraw.Draw(image).text(place, "Capital\nof Peru", "black", font, anchor="mm")
    grid, truth = cells_in(image), Board.of(spaced(DENSE)).tiles
    assert {cell for cell, letter in grid.cells.items() if letter.text != truth.get(cell, ".")} <= set(grid.doubtful)
    assert not set(grid.doubtful) & truth.keys()


def test_grey_blocks_in_the_light_are_told_from_cells_in_shadow():
    image = drawn(DENSE, Image.new("RGB", (640, 640), "white"), {"_": "white", "#": "grey"}, line="black")
    light = np.interp(np.arange(640), [130, 260], [1, 0.5])[:, None]
    assert cells_in((np.asarray(image) * light).astype(np.uint8)).rows == spaced(DENSE)


@pytest.mark.parametrize("angle", [90, 180, 270])
def test_numbers_tell_which_way_up_a_grid_is(angle):
    rows = ["_____#", "#_#_##", "#_____", "#_###_", "#_###_"]
    assert cells_in(crossword(rows).image.rotate(angle, expand=True)).rows == spaced(rows)


@pytest.mark.parametrize("angle", [90, 180, 270])
def test_letters_tell_which_way_up_a_grid_is(angle):
    rows = ["BARK", "E##E", "A##E", "TRAP"]
    image = render(Puzzle("boggle", Board.of(spaced(rows)))).image
    assert read(image.rotate(angle, expand=True)).rows == spaced(rows)


def test_circles_do_not_spoil_the_numbering():
    rendered = crossword(DENSE)
    for centre in rendered.lattice.centres(np.array([(0, 0), (0, 1), (0, 2), (1, 0), (2, 0), (2, 3)])):
        ImageDraw.Draw(rendered.image).circle(tuple(centre), rendered.lattice.pitch / 2, outline="black", width=2)
    assert numbering_of(cells_in(rendered.image)) > 0.8


def test_a_button_in_line_with_the_tiles_is_no_tile():
    rows = ["S##", "OPA", "UPT", "###", "#X#"]
    image = drawn(rows, Image.new("RGB", (400, 480), "teal"), dict.fromkeys("SOPAUTX", "white"), gutter=3)
    for (row, column), letter in np.ndenumerate(list(map(list, rows))):
        place, font = (90 + 60 * column, 90 + 60 * row), ImageFont.truetype(DEFAULT_FONT, 36)
        ImageDraw.Draw(image).text(place, letter.strip("#"), "black", font, anchor="mm")
    assert tiles_in(image).rows == spaced(rows[:3])


@pytest.mark.parametrize("stretch", [0.55, 1.8])
def test_cells_may_be_oblong(stretch):
    image = drawn(DENSE, Image.new("RGB", (640, 640), "white"), {"_": "white", "#": "black"}, line="black")
    assert cells_in(image.resize((round(640 * stretch), 640))).rows == spaced(DENSE)
