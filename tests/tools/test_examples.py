"""The nets' examples agree with their labels, as far as the shipped nets can tell."""

from random import Random

import numpy as np
import pytest
from PIL import Image

from solve_shot.vision import nets
from solve_shot.vision.cell_net import KINDS
from solve_shot.vision.writing.line_net import NONE, frames_of
from solve_shot.vision.writing.net import CLASSES, classify_patches, classify_shapes
from tools.lines.canvases import crowded
from tools.lines.examples import STORED_SCALE, example
from tools.lines.pages import page
from tools.render import DEFAULT_FONT
from tools.render.painter import tile_boards
from tools.render.painter.canvas import Canvas
from tools.render.painter.colours import WHITE
from tools.render.painter.easel import Easel
from tools.render.painter.typefaces import Typefaces
from tools.render.painter.writing import Writing
from tools.train.cell_examples import UNKNOWN, board_example, print_examples
from tools.train.letter_examples import letter_examples, shape_example

FONTS = Typefaces({(DEFAULT_FONT,): 1})
EITHER_CASE = np.char.upper(CLASSES)


def blank_canvas(seed):
    return Canvas(Image.new("RGB", (400, 120), WHITE), Random(seed), FONTS, WHITE)


@pytest.mark.parametrize("draw", [board_example, print_examples, letter_examples, shape_example, crowded, example])
def test_a_seed_gives_one_example(draw):
    first, again, other = (draw(Random(seed), FONTS)[0] for seed in (1, 1, 2))
    assert np.array_equal(first, again) and not np.array_equal(first, other)


def test_cells_are_of_their_kinds():
    right = []
    for board in (board_example(Random(seed), FONTS) for seed in range(20)):
        outputs = nets.run("board", pixels=board.pixels.astype(np.float32), colours=board.colours, around=board.around)
        kinds = next(output for output in outputs if output.shape[1:] == (len(KINDS),)).argmax(axis=1)
        right += (kinds == board.kinds)[board.kinds != UNKNOWN].tolist()
    assert np.mean(right) > 0.9


def test_letters_and_shapes_are_of_their_classes():
    patches, labels = map(np.concatenate, zip(*(letter_examples(Random(n), FONTS) for n in range(20)), strict=True))
    assert np.mean(EITHER_CASE[classify_patches(patches)[0].argmax(axis=1)] == EITHER_CASE[labels[:, 0]]) > 0.85
    shapes, labels = map(np.stack, zip(*(shape_example(Random(n), FONTS) for n in range(200)), strict=True))
    assert np.mean(EITHER_CASE[classify_shapes(shapes).argmax(axis=1)] == EITHER_CASE[labels[:, 0]]) > 0.85


def test_a_line_s_symbols_are_marked_where_they_stand():
    lines, right = [example(Random(seed), FONTS) for seed in range(40)], []
    strips = [line.strip.astype(np.float32) / STORED_SCALE for line in lines]
    for line, frames in zip(lines, frames_of(strips), strict=True):
        pairs = zip(frames.chances.argmax(axis=1), line.marks[:, 2], strict=False)
        right += [read == marked for read, marked in pairs if read != NONE and marked >= 0]
    assert np.mean(right) > 0.8


@pytest.mark.parametrize("seed", range(4))
def test_a_word_s_box_is_that_of_its_ink(seed):
    writing = Writing(canvas := blank_canvas(seed), 30, listed=False, chip=0)
    writing.finish, writing.underlined, writing.ink = None, False, (0, 0, 0)
    (word,) = writing.entry((40, 70), "Jumpy")
    ink = canvas.image.convert("L").point(lambda level: level < 170).getbbox()
    assert ink == pytest.approx((word.box.left, word.box.top, word.box.right, word.box.bottom), abs=1)


def test_a_page_has_its_words_in_the_frame():
    for drawn in (page(seed, FONTS) for seed in range(6)):
        assert drawn.struck | drawn.absent | drawn.smudged <= drawn.boxes.keys()
        assert all(0 < box.x < drawn.image.width and 0 < box.y < drawn.image.height for box in drawn.boxes.values())


@pytest.mark.parametrize(("real", "kind"), [(True, "empty"), (False, "letter")])
def test_a_blank_has_no_face_among_real_tiles(real, kind):
    easel = Easel(blank_canvas(0), (60, 60), (60, 60), 1, 2)
    tile_boards.played_tiles(easel, {(0, 0): "A", (0, 1): "T"}, {(0, 0): 1}, [(0, 1)], WHITE, real=real)
    assert [easel.truth[cell].kind for cell in easel.cells] == ["letter", kind]
