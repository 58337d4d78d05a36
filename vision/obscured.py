"""What cannot be seen of a board: the cells under a banner, a pop-up or a pen, and those that the frame cuts."""

from collections.abc import Mapping
from itertools import compress
from typing import NamedTuple

import cv2
import numpy as np

from solve_shot.vision.cell_chances import GLIMPSE, OPEN, WHOLE, CellChances, cell_chances
from solve_shot.vision.colour import middles_of
from solve_shot.vision.lattice import Cell, Lattice
from solve_shot.vision.picture import Picture
from solve_shot.vision.scene import SeenCell

PLAINLY, MAYBE = 0.8, 0.15
BANNER = 0.3  # the mean chance of being covered that makes a line beyond the board suspect
SMALL_SQUARE = 64  # cells, with its margin
ONE_COLOUR, THIRD_COLOUR = 10, 40  # levels
PLAIN_UNDER_PEN = 0.999


class Obscured(NamedTuple):
    cells: tuple[Cell, ...] = ()
    edges: bool = False  # the board may go on beyond its outer rows and columns
    has_more: bool = False  # cells plainly lie beyond them


def find_obscured(picture: Picture, lattice: Lattice) -> Obscured:
    seen = cell_chances(picture, lattice, 1)
    covered = seen.kind("covered")
    beside_cover = cv2.dilate((covered > 0.5).view(np.uint8), np.ones((3, 3), np.uint8)) > 0
    hidden = (covered > np.where(beside_cover, 0.2, 0.5)) | (seen.shown < WHOLE)
    sides = (_goes_on(seen, turns) or np.rot90(hidden, turns)[1, 1:-1].mean() > 0.5 for turns in range(4))
    beyond = (seen.kind(*OPEN) > PLAINLY) & (seen.shown > WHOLE)
    has_more = any(np.rot90(beyond, turns)[0, 1:-1].sum() > 1 for turns in range(4))
    return Obscured(tuple((r, c) for r, c in np.argwhere(hidden[1:-1, 1:-1]).tolist()), any(sides), has_more)


def drawn_over(picture: Picture, cells: Mapping[Cell, SeenCell], side: float) -> list[Cell]:
    """The letters that may have lost or gained a stroke: unlike most, each has a third colour across it."""
    if not (letters := {at: cell for at, cell in cells.items() if cell.text.isalpha()}):
        return []
    centres, grounds, inks = np.array([[(*c.centre, 0), c.ground, c.ink] for c in letters.values()]).swapaxes(0, 1)
    seen, pen = middles_of(picture, centres[:, :2], side) - grounds[:, None], (inks - grounds + 1e-3)[:, None]
    inked = ((seen * pen).sum(axis=2, keepdims=True) / (pen * pen).sum(axis=2, keepdims=True)).clip(-0.1, 1.6)
    shares = (np.linalg.norm(seen - inked * pen, axis=2) > THIRD_COLOUR).mean(axis=1)
    crossed = compress(letters, shares > 0.1 + 2 * np.median(shares))
    return [at for at in crossed if letters[at].confidence < PLAIN_UNDER_PEN]


def _goes_on(seen: CellChances, turns: int) -> bool:
    """Whether the line beyond one side is under something, or shows the start of more cells before the frame."""
    arrays = seen.kind("covered"), seen.kind(*OPEN), seen.kind("block"), seen.shown
    covered, cell, block, shown = (np.rot90(array, turns)[0, 1:-1] for array in arrays)
    cut = (shown > GLIMPSE) & (shown < WHOLE)
    is_cut = (cut & (cell > np.maximum(MAYBE, 0.6 * shown))).any() or (cut * (cell + block)).mean() > 0.5
    short_of_square = np.subtract(*np.rot90(seen.shown, turns).shape) in (-1, -2)  # boards are mostly square
    if short_of_square and covered.mean() > BANNER / 3:
        return True
    is_square = np.ptp(seen.shown.shape) == 0 and seen.shown.size <= SMALL_SQUARE
    is_full = seen.inner.kind("letter").min() > 0.5 and (seen.kind(*OPEN) > 0.5).sum() == seen.inner.shown.size
    if is_square and is_full:
        return bool(is_cut)  # it is whole, and what lies against it is a button
    is_beside_cell = np.rot90(seen.kind(*OPEN), turns)[1, 1:-1] > 0.5
    is_patch = (is_beside_cell & (covered > PLAINLY)).any() and (covered < MAYBE).mean() > BANNER
    is_covered = covered.mean() > BANNER or (covered > PLAINLY).sum() > 1
    return bool(is_cut or is_patch or (is_covered and not _is_a_bar(seen, turns)))


def _is_a_bar(seen: CellChances, turns: int) -> bool:
    """An app's own bar runs on to a side of the picture. A notification floats, so both its ends show."""
    if turns % 2:
        return False
    lattice, picture = seen.lattice, seen.picture
    over = lattice.centres([(lattice.height - 1.15 if turns else 0.15, c) for c in np.linspace(1, lattice.width - 2)])
    line = picture.rgb[int(np.clip(over[:, 1].mean(), 0, picture.height - 1))].astype(int)
    reach, colour = max(4, picture.width // 200), np.median(line.take(over[:, 0].astype(int), 0, mode="clip"), axis=0)
    return any(np.abs(end - colour).max() < ONE_COLOUR for end in (line[:reach], line[-reach:]))
