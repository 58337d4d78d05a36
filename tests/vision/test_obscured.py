from random import Random

import numpy as np
import pytest
from PIL import ImageFilter

from solve_shot import read
from solve_shot.vision.cell_chances import cell_chances
from solve_shot.vision.lattice import Lattice
from solve_shot.vision.obscured import _is_a_bar, drawn_over
from solve_shot.vision.picture import Picture
from solve_shot.vision.scene import SeenCell
from tools.render import puzzles, render


def test_a_letter_under_a_pen_is_named_unless_it_is_plain_or_all_are_so():
    pixels = np.full((100, 500, 3), 255, np.uint8)
    for left in range(45, 500, 100):
        pixels[25:75, left : left + 10] = 0
    cells = {(0, n): SeenCell("I", 1 if n == 1 else 0.98, centre=(50 + 100 * n, 50)) for n in range(5)}
    pixels[55:68, :200] = (230, 40, 40)
    assert drawn_over(Picture(pixels), cells, 100) == [(0, 0)]
    pixels[55:68] = (230, 40, 40)
    assert drawn_over(Picture(pixels), cells, 100) == []


@pytest.mark.parametrize(("smudged", "all_doubted"), [(2, False), (10, True)])
def test_where_many_letters_are_unclear_all_are_doubted(smudged, all_doubted):
    drawn = render(puzzles.boggle(1, 6).puzzle)
    for cell in Random(0).sample(drawn.lattice.cells, smudged):
        box = tuple(map(round, drawn.lattice.centres([np.subtract(cell, 0.3), np.add(cell, 0.3)]).ravel()))
        drawn.image.paste(drawn.image.crop(box).filter(ImageFilter.GaussianBlur(drawn.lattice.pitch / 8)), box)
    result = read(drawn.image, game="boggle")
    assert len(result.doubtful) > 0
    assert (len(result.doubtful) >= len(result.puzzle.board.tiles)) == all_doubted


@pytest.mark.parametrize(("left", "is_bar"), [(0, True), (20, False)])
def test_a_bar_may_end_at_a_phones_buttons_but_a_notification_floats(left, is_bar):
    pixels = np.full((400, 900, 3), 255, np.uint8)
    pixels[:60, left:840], pixels[:, 840:] = (40, 60, 80), 0
    lattice = Lattice.upright(400, 100, 70, 70, 4, 6)
    assert _is_a_bar(cell_chances(Picture(pixels), lattice, 1), 0) == is_bar
