"""Which row of tiles is the rack, and which tiles on the board belong back on it."""

from collections.abc import Collection, Iterable
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from solve_shot.games.scrabble.tiles import Faces
from solve_shot.solvers.board import BLANK, EMPTY, STRAIGHT_STEPS, Cell
from solve_shot.solvers.scrabble.rules import RACK_SIZE
from solve_shot.vision.squares import Squares
from solve_shot.vision.tile_rows import TileRow

LIKE_A_TILE, SURELY_A_TILE, SURELY_BARE = 0.55, 0.7, 0.4
LEAST_MERIT, AMPLE_MERIT = 0.7, 4  # a clear letter counts a half, and as much again with a value
STANDS_OUT = 14  # levels of colour by which tiles that are not yet sent differ from the rest


class Hand(NamedTuple):
    faces: Faces  # of its tiles that have a plain letter
    order: str  # its tiles from the left, with EMPTY for each of `faces`
    sure: bool  # that it has no other tiles
    merit: float
    has_gap: bool  # a tile has been lifted from among the others


def find_rack(rows: Iterable[TileRow]) -> Hand | None:
    best = None
    for hand in filter(None, map(_hand, rows)):
        if hand.merit > (best.merit if best else LEAST_MERIT):
            best = hand
        if hand.merit > AMPLE_MERIT or (hand.sure and hand.faces.are_valued and hand is best):
            break
    return best


def _hand(row: TileRow) -> Hand | None:
    squares, likeness = row.squares, row.likeness
    lettered = squares.lettered[0] * (likeness > 0.15)
    tiles = np.maximum(lettered * 1.1, likeness)
    starts = range(max(1, len(tiles) - RACK_SIZE + 1))
    start = max(starts, key=lambda start: float(tiles[start : start + RACK_SIZE].sum()))
    within = np.arange(len(tiles))[start : start + RACK_SIZE]
    kept = within[(lettered[within] > 0.5) | (likeness[within] > LIKE_A_TILE)]
    letters = kept[lettered[kept] > 0.5]
    may_be_ten = squares.letters[0, letters][:, [ascii_uppercase.index(letter) for letter in "JQZ"]].sum(axis=1) > 0.5
    worthless = squares.values[0, letters, -1] + squares.values[0, letters, 0] * ~may_be_ten > 0.8
    if 2 * worthless.sum() < len(letters):  # among tiles that have values, one that has none is a blank, even with a ?
        letters = letters[~worthless]
    if not len(letters):
        return None
    order = [squares.accented.get((0, place), EMPTY) if place in letters else BLANK for place in kept]
    faces = Faces.at(squares, [(0, place) for place, tile in zip(kept, order, strict=True) if tile == EMPTY])
    bare = np.setdiff1d(within, letters)
    unsure = (
        (np.abs(lettered[within] - 0.5) < 0.3).any()
        or (squares.letters[0, bare].max(axis=1, initial=0) * lettered[bare] > 0.98).any()
        or ((likeness[bare] > SURELY_BARE) & (likeness[bare] < SURELY_A_TILE)).any()
        or (np.delete(lettered, within) > 0.5).any()
    )
    merit = float((faces.letters.max(axis=1) * (2 - faces.values[:, -1]) / 2).sum())
    return Hand(faces, "".join(order), not unsure, merit, bool(np.ptp(kept) >= len(kept)))


def joined_to(start: Cell, cells: Collection[Cell]) -> set[Cell]:
    """The tiles that hang together with the one at `start`."""
    found, frontier = set(), [start]
    while frontier:
        if (cell := frontier.pop()) in cells and cell not in found:
            found.add(cell)
            frontier += [(cell[0] + dr, cell[1] + dc) for dr, dc in STRAIGHT_STEPS]
    return found


def unsent(squares: Squares, cells: list[Cell], centre: Cell, missing: int) -> list[Cell]:
    """The tiles that the rack lacks, if just so many lie apart from the rest, or in a line in a colour of their own."""
    if len(cells) <= missing:
        return cells if len(cells) == missing else []
    if len(apart := sorted(set(cells) - joined_to(centre, cells))) == missing:
        return apart
    colours = squares.colours[tuple(np.array(cells).T)]
    alike = np.abs(colours[:, None] - colours).max(axis=2) < STANDS_OUT
    found = set()
    for group in ({cells[n] for n in np.flatnonzero(row)} for row in alike if row.sum() == missing):
        (top, left), (bottom, right), rest = min(group), max(group), set(cells) - group
        line = {(r, c) for r in range(top, bottom + 1) for c in range(left, right + 1)}
        if (top == bottom or left == right) and group <= line <= set(cells) and joined_to(centre, rest) == rest:
            found.add(tuple(sorted(group)))
    return list(found.pop()) if len(found) == 1 else []
