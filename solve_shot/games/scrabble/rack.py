"""Which row of tiles is the rack, and which tiles on the board belong back on it."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

import numpy as np

from solve_shot.games.scrabble.tiles import Faces, is_strange
from solve_shot.solvers.board import BLANK, EMPTY, STRAIGHT_STEPS, Cell
from solve_shot.solvers.language import Language
from solve_shot.solvers.scrabble.rules import RACK_SIZE
from solve_shot.vision.scene import Grid, Row, Scene, SeenCell

LIKE_A_TILE, SURELY_A_TILE, SURELY_BARE = 0.55, 0.7, 0.4
LEAST_MERIT = 0.7  # a clear letter counts a half, and as much again with a value
SIZES = (0.7, 4.0)  # of its tiles, in the board's squares
STANDS_OUT = 14  # levels of colour by which tiles that are not yet sent differ from the rest


class Hand(NamedTuple):
    faces: Faces  # of its tiles that have a letter
    order: str  # its tiles from the left, with EMPTY for each of `faces`
    sure: bool  # that it has no other tiles
    merit: float
    has_gap: bool  # a tile has been lifted from among the others
    cells: tuple[SeenCell, ...]  # in that order


def find_rack(scene: Scene, board: Grid, language: Language) -> Hand | None:
    """Tiles whose letters are as close as a word's are seen only as a board of one line, or as a row of boxes."""
    lines = (grid for grid in scene.boards if grid.lattice.height == 1 and grid.lattice.width <= RACK_SIZE)
    packed = (Row(cells=tuple(grid.cells.values()), size=grid.lattice.pitch) for grid in lines)
    spaced = (row for row in scene.rows if row.shape == "letters")
    boxed = (row for row in scene.rows if row.shape == "square" and row.text.isalpha() and len(row.cells) == RACK_SIZE)
    apart = (row for row in boxed if not board.lattice.holds(row.centres).any())
    hands = [hand for rows in (spaced, packed, apart) if (hand := _best_hand(rows, board, language))]
    hands.sort(key=lambda hand: not hand.faces.are_valued)  # another app's keys or headings have no values
    if any(_belies(other, hands[0]) for other in hands[1:]):
        return hands[0]._replace(sure=False)
    return next(iter(hands), None)


def _belies(other: Hand, hand: Hand) -> bool:
    """Whether another look at the same tiles plainly saw another letter."""
    if other.order != hand.order:
        return False
    differ = other.faces.letters.argmax(axis=1) != hand.faces.letters.argmax(axis=1)
    return bool((differ & (other.faces.letters.max(axis=1) > 0.9)).any())


def _best_hand(rows: Iterable[Row], board: Grid, language: Language) -> Hand | None:
    sized = (row for row in rows if SIZES[0] < row.size / board.lattice.pitch < SIZES[1])
    hands = [hand for row in sized if (hand := _hand(row, language)) and hand.merit > LEAST_MERIT]
    return max(hands, key=lambda hand: hand.merit, default=None)


def _hand(row: Row, language: Language) -> Hand | None:
    likeness, every = np.array([cell.open for cell in row.cells]), Faces.of(row.cells, language)
    lettered = np.array([cell.lettered for cell in row.cells]) * (likeness > 0.15)
    if np.convolve(lettered > 0.5, np.ones(RACK_SIZE + 3)).max() > RACK_SIZE + 1:  # keys, or a line of print
        return None
    tiles = np.maximum(lettered * 1.1, likeness)
    starts = range(max(1, len(tiles) - RACK_SIZE + 1))
    start = max(starts, key=lambda start: float(tiles[start : start + RACK_SIZE].sum()))
    within = np.arange(len(tiles))[start : start + RACK_SIZE]
    kept = within[(lettered[within] > 0.5) | (likeness[within] > LIKE_A_TILE)]
    letters = kept[lettered[kept] > 0.5]
    may_be_ten = every.letters[letters][:, [every.alphabet.index(letter) for letter in "JQZ"]].sum(axis=1) > 0.5
    worthless = every.values[letters, -1] + every.values[letters, 0] * ~may_be_ten > 0.8
    if 2 * worthless.sum() < len(letters):  # among tiles that have values, one that has none is a blank, even with a ?
        letters = letters[~worthless]
    if not len(letters):
        return None
    order = [EMPTY if place in letters else BLANK for place in kept]
    faces = Faces.of([row.cells[place] for place in letters], language)
    bare = np.setdiff1d(within, letters)
    unsure = (
        (np.abs(lettered[within] - 0.5) < 0.3).any()
        or (every.letters[bare].max(axis=1, initial=0) * lettered[bare] > 0.98).any()
        or ((likeness[bare] > SURELY_BARE) & (likeness[bare] < SURELY_A_TILE)).any()
        or (np.delete(lettered * [cell.confidence for cell in row.cells], within) > 0.6).any()
        or any(is_strange(row.cells[place], language) for place in letters)
    )
    merit = float((faces.letters.max(axis=1) * (2 - faces.values[:, -1]) / 2).sum())
    cells = tuple(row.cells[place] for place in kept)
    return Hand(faces, "".join(order), not unsure, merit, bool(np.ptp(kept) >= len(kept)), cells)


def joined_to(start: Cell, cells: Collection[Cell]) -> set[Cell]:
    """The tiles that hang together with the one at `start`."""
    found, frontier = set(), [start]
    while frontier:
        if (cell := frontier.pop()) in cells and cell not in found:
            found.add(cell)
            frontier += [(cell[0] + dr, cell[1] + dc) for dr, dc in STRAIGHT_STEPS]
    return found


def unsent(grid: Grid, cells: list[Cell], centre: Cell, missing: int) -> list[Cell]:
    """The tiles that the rack lacks, if just so many lie apart from the rest, or in a line in a colour of their own."""
    if len(cells) <= missing:
        return cells if len(cells) == missing else []
    if len(apart := sorted(set(cells) - joined_to(centre, cells))) == missing:
        return apart
    colours = np.array([grid.cells[cell].ground for cell in cells])
    alike = np.abs(colours[:, None] - colours).max(axis=2) < STANDS_OUT
    found = set()
    for group in ({cells[n] for n in np.flatnonzero(row)} for row in alike if row.sum() == missing):
        (top, left), (bottom, right), rest = min(group), max(group), set(cells) - group
        line = {(r, c) for r in range(top, bottom + 1) for c in range(left, right + 1)}
        if (top == bottom or left == right) and group <= line <= set(cells) and joined_to(centre, rest) == rest:
            found.add(tuple(sorted(group)))
    return list(found.pop()) if len(found) == 1 else []
