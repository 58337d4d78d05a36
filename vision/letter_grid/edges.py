"""Winning back the outer rows and columns of a board that the finder dropped: those under a path, or with holes."""

import numpy as np

from solve_shot.vision.letter_grid.finder import NO_GLYPH, Found
from solve_shot.vision.picture import Picture
from solve_shot.vision.places import WHOLE, Flags, Places, grown, see_places

SURE = 0.9


def whole_board(picture: Picture, found: Found) -> Places:
    """Beside a board that has holes, one clear letter makes another row. Otherwise most must be there or covered."""
    is_holed = np.count_nonzero(found.members == NO_GLYPH) > 0.08 * found.members.size

    def letters(places: Places) -> Flags:
        rim = (places.kind("letter", "digit") > SURE) & (places.shown > WHOLE)
        rim[1:-1, 1:-1] = False
        if is_holed and rim.any():
            rim[rim] = places.predictions(rim).clarity > 0.7
        for turns in range(0 if is_holed else 4):
            line = np.rot90(rim, turns)[0, 1:-1]
            line &= np.maximum(line, np.rot90(places.kind("covered"), turns)[0, 1:-1]).mean() >= 0.5
        return rim

    return grown(see_places(picture, found.lattice, 1), letters).inner
