import numpy as np

from solve_shot.vision.obscured import drawn_over
from solve_shot.vision.picture import Picture
from solve_shot.vision.scene import SeenCell


def test_a_letter_under_a_pen_is_named_unless_it_is_plain_or_all_are_so():
    pixels = np.full((100, 500, 3), 255, np.uint8)
    for left in range(45, 500, 100):
        pixels[25:75, left : left + 10] = 0
    cells = {(0, n): SeenCell("I", 1 if n == 1 else 0.98, centre=(50 + 100 * n, 50)) for n in range(5)}
    pixels[55:68, :200] = (230, 40, 40)
    assert drawn_over(Picture(pixels), cells, 100) == [(0, 0)]
    pixels[55:68] = (230, 40, 40)
    assert drawn_over(Picture(pixels), cells, 100) == []
