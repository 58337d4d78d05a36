"""What cannot be seen of a board: the cells under a banner or a pop-up, and those that the frame cuts."""

from typing import NamedTuple

import numpy as np

from solve_shot.vision.contents import listed
from solve_shot.vision.lattice import Cell, Lattice
from solve_shot.vision.picture import Picture
from solve_shot.vision.places import CELLS, WHOLE, see_places

SURE = 0.8


class Obscured(NamedTuple):
    cells: tuple[Cell, ...] = ()
    edges: bool = False  # the board may go on beyond its outer rows and columns


def find_obscured(picture: Picture, lattice: Lattice) -> Obscured:
    places = see_places(picture, lattice, 1)
    covered, of_board, shown = places.kind("covered"), places.kind(*CELLS, "block"), places.shown
    hidden = (covered > 0.5) | (shown < WHOLE)
    for turns in range(4):
        beyond = (np.rot90(chances, turns)[0, 1:-1] for chances in (covered, of_board, places.kind(*CELLS), shown))
        under, any_kind, cell, seen = beyond
        cut = (seen > 0.15) & (seen < WHOLE)
        goes_on = (cut & (cell > SURE)).any() or (cut & (any_kind > SURE)).mean() > 0.3
        if goes_on or under.mean() > 0.5 or (under > 0.9).sum() > 1 or np.rot90(hidden, turns)[1, 1:-1].mean() > 0.5:
            return Obscured(tuple(listed(hidden[1:-1, 1:-1])), edges=True)
    return Obscured(tuple(listed(hidden[1:-1, 1:-1])))
