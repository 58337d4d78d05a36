"""A grid of boxes: its blocks, empty cells and letters."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import cv2
import numpy as np

from solve_shot.vision.box_grid.boxes import ROUND, Boxes, Flags
from solve_shot.vision.box_grid.mending import NUMBERED, mended, numbering
from solve_shot.vision.box_grid.pattern import (
    bounds,
    cohesion,
    crossings,
    is_criss_cross,
    is_stacked,
    islands,
    neighbours,
    starts,
    stubs,
    two_letter_slots,
)
from solve_shot.vision.box_grid.tiling import Tiling, find_tilings
from solve_shot.vision.contents import contents
from solve_shot.vision.grid import HOLE, Grid, Letter
from solve_shot.vision.lattice import Cell
from solve_shot.vision.nets import Floats, log_odds, sigmoid
from solve_shot.vision.picture import Picture
from solve_shot.vision.places import CELLS, Places, grown, see_places
from solve_shot.vision.writing.letters import Reader

if TYPE_CHECKING:
    from solve_shot.vision.ring import Ring

__all__ = ["NUMBERED", "Cells", "find_cells", "find_tiles"]

FEWEST_CELLS = 5
MOST_TILES_ACROSS = 10
LEGIBLE = 0.7
MOST_VOTERS = 900
PALE = 110
SHADE = 24  # colours that differ by less are one


@dataclass(frozen=True)
class Cells(Grid):
    """A trimmed grid, with what tells a crossword from other things that are made of boxes."""

    numbering: float = 0.0  # how well the small print in the cells' corners matches where slots start, up to 1
    digits: float = 0.0  # the share of what is written in the cells that is digits
    colours: int = 1  # how many colours are each found in several empty cells
    bonuses: float = 0.0  # the share of the empty cells that bear a bonus label
    bars: frozenset[tuple[Cell, Cell]] = frozenset()  # neighbours with a thick line between them
    is_full: bool = False  # it has no blocks, and nearly every cell has a letter


def find_cells(picture: Picture, tilings: list[Tiling], ring: Ring | None, reader: Reader) -> Cells | None:
    """The largest grid of boxes in which slots cross."""
    for tiling in [tiling for tiling in tilings if min(tiling.boxed.shape) > 3][:2]:
        if not (places := _board(see_places(picture, tiling.inner, 1))):
            continue
        cells = places.kind(*CELLS) > 0.5
        if cells.sum() >= FEWEST_CELLS and crossings(cells).any() and (ring is None or _suits(ring, tiling, cells)):
            return _read(places, reader, suspect=stubs(cells)) if ring else _read(_upright(places), reader)
    return None


def _board(seen: Places) -> Places | None:
    """The rectangle of one board, with the rows that its outlines did not show."""
    places = grown(seen, lambda places: (places.kind(*CELLS) > 0.8) & _one_board(places))
    cells = (places.kind(*CELLS) > 0.5) & _one_board(places)
    return places.within(cells) if cells.any() else None


def _one_board(places: Places) -> Flags:
    """A blocked grid is one piece. Among loose cells a word may stand apart, but keys and buttons are strays."""
    cells = (places.kind(*CELLS) > 0.5) & (places.shown > 0.25)
    groups = islands(cells | (places.kind("block", "covered") > 0.5))
    sizes = np.bincount(groups[cells], minlength=groups.max() + 1)
    main = (groups == sizes.argmax()) & cells
    is_solid = main.sum() >= 25 and (groups == sizes.argmax())[bounds(main)].mean() > 0.9
    return bounds(main if is_solid else main | (cells & (sizes[groups] >= 3)))


def _upright(places: Places) -> Places:
    """The grid seen another way up, if its numbers and letters are much the better for it."""
    cells, numbers = places.kind(*CELLS) > 0.5, places.flag("number")
    if numbering(cells, numbers) > NUMBERED or cells.all():
        return places
    lettered = (places.kind("letter", "digit") > 0.5).sum() > 3
    misnumbered = (numbers * cells).sum() > starts(cells).sum() / 5
    if not misnumbered and (not lettered or _clarity(places) > LEGIBLE):
        return places
    ways = [places]
    for _ in range(3):
        ways.append(see_places(places.picture, ways[-1].lattice.turned()))
    merits = [numbering(way.kind(*CELLS) > 0.5, way.flag("number")) ** 2 + _clarity(way) for way in ways]
    return ways[int(np.argmax(merits))] if max(merits) > max(merits[0] + 0.12, 0.5) else places


def _clarity(places: Places) -> float:
    """How plainly some of the letters are upright ones; 0 if they are too few to tell."""
    lettered = places.kind("letter", "digit") > 0.5
    lettered &= np.cumsum(lettered).reshape(lettered.shape) <= 20
    return float(places.predictions(lettered).clarity.mean()) if lettered.sum() > 3 else 0.0


def _suits(ring: Ring, tiling: Tiling, cells: Flags) -> bool:
    """A wheel's crossword is large and hangs together. Loose slots may lie on a lattice too, but apart or stacked."""
    pitch, longer_step = np.sort(np.linalg.norm(tiling.lattice.steps, axis=1))
    foreshortened = longer_step < 1.3 * pitch and np.ptp(tiling.cover) < 0.04  # then the gutters are still alike
    if (longer_step > 1.08 * pitch and not foreshortened) or min(cells.shape) < 3:
        return False
    large = (max(cells.shape) + 2) * pitch > np.ptp(ring.centres, axis=0).max()
    thin = is_criss_cross(cells) and two_letter_slots(cells) < cells.sum() / 8
    return bool(large and thin and cohesion(cells) > 0.5 and tiling.boxed.sum() > 0.4 * cells.sum())


def find_tiles(picture: Picture, boxes: Boxes, reader: Reader) -> Cells | None:
    """Large lettered tiles that stand in stacks, however few of them are left."""
    least = min(picture.width, picture.height) / MOST_TILES_ACROSS / 2.2
    tilings = find_tilings(boxes[(boxes.sides > least) & (boxes.fills > ROUND)], jump=6)
    for tiling in sorted(tilings, key=lambda tiling: -tiling.weight * tiling.lattice.pitch)[:2]:
        places = see_places(picture, tiling.inner, 1)
        tiles = places.kind("letter", "digit") > 0.5
        bands = np.cumsum(~tiles.any(axis=1))  # buttons as large as tiles may lie on the lattice, past an empty row
        board = (bands == np.bincount(bands, tiles.sum(axis=1)).argmax())[:, None]
        tiles &= board
        if tiles.sum() >= max(3, 0.8 * (tiling.boxed & board).sum(), tiling.boxed.sum() / 2) and is_stacked(tiles):
            letters, digits = contents(places, tiles, reader, second_opinion=True)
            grid = Grid(places.lattice, letters).trimmed()
            return Cells(
                grid.lattice, dict.fromkeys(grid.lattice.cells, Letter(HOLE)) | {**grid.letters}, digits=digits
            )
    return None


def _read(places: Places, reader: Reader, suspect: Flags | bool = False) -> Cells:
    hidden, numbers = places.kind("covered"), places.flag("number")
    chances = places.kind(*CELLS) + 0.6 * hidden
    if _bars(places):  # a cell with bars all round it is no block
        paper = np.median(places.colours, axis=(0, 1))
        chances = np.maximum(chances, np.abs(places.colours - paper).max(axis=2) < SHADE)
    chances = _by_colour(chances, places.colours)
    if not is_criss_cross(chances > 0.5):
        bare = (places.kind("letter") < 0.5) & (numbers < 0.5)
        chances = np.where(
            bare & _greyer_than_neighbours(places.colours, chances > 0.5), chances.clip(max=0.3), chances
        )
    cells, unsure = mended(chances, numbers)
    unsure |= cells & ((neighbours(cells) == 0) | suspect)
    numbered, empty = numbering(cells, numbers), cells & (places.kind("empty") > 0.5)
    # The second reader is slow, and a plain board that is full of letters is read as a lattice of letters too.
    is_full = bool(cells.all() and places.kind("letter").mean() > 0.85)
    written, digits = contents(places, cells, reader, second_opinion=not is_full or numbered > NUMBERED)
    letters = dict.fromkeys(places.lattice.cells, Letter(HOLE)) | written
    for row, column in np.argwhere(unsure).tolist():
        letters[row, column] = letters[row, column]._replace(confidence=0.5, doubtful=True)
    grid = Grid(places.lattice, letters).trimmed()
    bonuses = float((places.flag("bonus")[empty] > 0.5).sum() / max(empty.sum(), 1))
    bars = _bars(places.within(cells)) if cells.any() else frozenset()
    return Cells(grid.lattice, grid.letters, numbered, digits, _shades(places.colours[empty]), bonuses, bars, is_full)


def _by_colour(chances: Floats, colours: Floats) -> Floats:
    """Where the blocks have a colour of their own, the places of each colour vote on one another."""
    closed = chances < 0.5
    if not 2 < closed.sum() < closed.size <= MOST_VOTERS:
        return chances
    if np.median(colours[~closed]) > PALE:  # the palest open cell nearby is paper, so shadows can be taken out
        light = cv2.dilate(colours.max(axis=2) * ~closed, np.ones((3, 3), np.uint8))
        colours = np.asarray(colours * 255 / np.where(light > 0, light, light.max())[..., None], np.float32)
    blocklike = np.abs(colours - np.median(colours[closed], axis=0)).max(axis=2) < SHADE
    if blocklike[closed].mean() < 0.7 or blocklike[~closed].mean() > 0.2:
        return chances
    each = colours.reshape(-1, 3).T
    alike = (np.abs(each[:, :, None] - each[:, None]).max(axis=0) < SHADE / 2) & ~np.eye(closed.size, dtype=bool)
    votes = ((alike @ chances.ravel() + 0.05) / (alike.sum(axis=1) + 0.1)).reshape(chances.shape)
    return sigmoid(log_odds(chances, 6) + 4 * log_odds(votes, 1.8))


def _greyer_than_neighbours(colours: Floats, cells: Flags) -> Flags:
    """On paper a shadow fades from cell to cell, while a grey block begins at its edge."""
    light = colours.max(axis=2) * cells
    if not cells.any() or np.percentile(light[cells], 80) < PALE or np.median(light[cells]) < PALE / 2:
        return np.zeros_like(cells)
    around = cv2.dilate(light, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3)))
    return np.asarray((light < 0.6 * around) & (np.ptp(colours, axis=2) < SHADE))


def _shades(colours: Floats) -> int:
    """How many colours are each found three times or more."""
    count = 0
    while len(colours):
        alike = np.abs(colours - colours[0]).max(axis=1) < SHADE
        count, colours = count + int(alike.sum() >= 3), colours[~alike]
    return count


def _bars(places: Places) -> frozenset[tuple[Cell, Cell]]:
    """A stray thick line or two is a fold or a pen's stroke, and no barred grid."""
    right, below = (np.argwhere(places.flag(name) > 0.5).tolist() for name in ("bar_right", "bar_below"))
    bars = {((r, c), (r, c + 1)) for r, c in right if c + 1 < places.lattice.width}
    bars |= {((r, c), (r + 1, c)) for r, c in below if r + 1 < places.lattice.height}
    return frozenset(bars if len(bars) >= max(3, len(places.lattice.cells) / 20) else ())
