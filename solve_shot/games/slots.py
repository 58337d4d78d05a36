"""Answer slots: a row of boxes, discs or dashes for each word, with any letters that are given away."""

from collections.abc import Iterable, Sequence
from itertools import compress, pairwise
from typing import NamedTuple

import numpy as np

from solve_shot.vision.lattice import Lattice
from solve_shot.vision.scene import EMPTY, Row, Scene, SeenCell

ICON = 60  # levels by which a picture differs from its box
LONGEST_WORD = 14
FAR_APART = 9  # boxes' sides, from one line to the next
DASH_WORTH = 0.45  # the edges of boxes look like dashes


class Slots(NamedTuple):
    """Those of one kind, in reading order."""

    rows: Sequence[Row]
    under: bool = True  # the board, or else above it or beside it

    @property
    def lengths(self) -> list[int]:
        return [len(row.cells) for row in self.rows]

    @property
    def cells(self) -> list[SeenCell]:
        return [cell for row in self.rows for cell in row.cells]

    @property
    def merit(self) -> float:
        """Slots are mostly empty, unlike keys, a logo, a row of icons and the letters of a text."""
        worth = sum(1 if is_bare(cell) else 0.6 if is_lettered(cell) else 0.2 for cell in self.cells) - 0.8 * len(
            self.rows
        )
        return float(worth * self.rows[0].size ** 0.5 * (DASH_WORTH if self.rows[0].shape == "dash" else 1))

    @property
    def are_waiting(self) -> bool:
        """Whether several boxes are plainly empty, as those of a logo, a keyboard or a line of print are not."""
        bare, lettered = sum(map(is_bare, self.cells)), sum(map(is_lettered, self.cells))
        return bare >= (8 if self.rows[0].shape == "dash" else 4) and bare + lettered > 0.8 * len(self.cells)

    @property
    def are_of_words(self) -> bool:
        """A level has few words of two letters, while the figures of a wallpaper often pair up."""
        return self.lengths.count(2) <= max(1, len(self.rows) / 3) and max(self.lengths) <= LONGEST_WORD

    @property
    def are_keys(self) -> bool:
        return self.lengths[:2] in ([10, 9], [10, 10]) and sum(map(is_lettered, self.cells)) > 0.8 * len(self.cells)

    @property
    def are_chance(self) -> bool:
        """Letters in print may pair up, and icons stand in rows."""
        pairs, icons = self.lengths.count(2), sum(cell.text == EMPTY and not is_bare(cell) for cell in self.cells)
        are_icons = icons > max(4, 0.6 * len(self.cells)) and self.rows[0].shape != "dash"
        return 4 * pairs >= sum(self.lengths) > 5 or pairs > max(4, len(self.rows) / 4) or are_icons


def is_bare(cell: SeenCell) -> bool:
    return cell.text == EMPTY and int(np.abs(np.subtract(cell.ink, cell.ground)).max()) < ICON


def is_lettered(cell: SeenCell) -> bool:
    return cell.text.isalpha() and cell.confidence > 0.5


def is_filled(slot: Row) -> bool:
    """Whether it holds a word, of which a letter here and there may not have been made out."""
    blanks = [cell for cell in slot.cells if cell.text == EMPTY]
    return len(blanks) <= len(slot.cells) / 3 and not any(map(is_bare, blanks))


def slots_among(rows: Iterable[Row], *, under: bool = True) -> list[Slots]:
    """Each family of these rows, the likeliest first."""
    families: dict[int, list[Row]] = {}
    for row in (row for row in rows if row.shape != "letters"):
        families.setdefault(row.family, []).append(row)
    groups = (group for family in families.values() for group in _parts(family) or [family])
    rivals = [slots for group in groups if not (slots := Slots(group, under)).are_chance]
    if keys := [slots.rows[0] for slots in rivals if slots.are_keys]:  # their edges pass for dashes
        top = min(row.centres[0, 1] - 2 * row.size for row in keys)
        rivals = [s for s in rivals if not s.are_keys and (s.rows[0].shape != "dash" or s.rows[-1].centres[0, 1] < top)]
    return sorted(rivals, key=lambda slots: -slots.merit)


def _parts(family: list[Row]) -> list[list[Row]]:
    """Print far down a page may look like the slots. A part that has pairs is as likely to be wallpaper."""
    gaps = np.flatnonzero(np.diff([row.centres[0, 1] for row in family]) > FAR_APART * family[0].size) + 1
    parts = (family[start:stop] for start, stop in pairwise([0, *gaps, len(family)]))
    return [part for part in parts if 1 < len(part) < len(family) and 2 not in Slots(part).lengths]


def slots_around(scene: Scene, board: Lattice) -> list[Slots]:
    """Those under a board, over it, and to its right and left. A slot's box is no larger than a tile."""
    sides: dict[str, list[Row]] = {"under": [], "over": [], "right": [], "left": []}
    for row in scene.rows:
        places = board.places(row.centres)
        is_of_board = row.size > 0.65 * board.pitch and np.abs(places - places.round()).max() < 0.1
        if row.size < 1.1 * board.pitch and not is_of_board and not board.holds(row.centres).any():
            (down, first), (_, last) = places[[0, -1]]
            is_there = down > board.height - 0.5, down < -0.5, first > board.width - 0.5, last < -0.5
            for side in compress(sides, is_there):
                sides[side].append(row)
    return [slots for side, rows in sides.items() for slots in slots_among(rows, under=side == "under")]
