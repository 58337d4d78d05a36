"""The doubts that hold whatever the game: what cannot be seen, and what the rest of a reading casts doubt on."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from solve_shot.games import GAMES
from solve_shot.games.pattern import pattern_of
from solve_shot.shot import Shot
from solve_shot.solvers.board import EMPTY, Cell
from solve_shot.solvers.notice import Notice
from solve_shot.vision.obscured import Obscured
from solve_shot.vision.scene import HOLE, Grid, SeenCell

PLAIN_BESIDE = {4: 0.997, 2: 0.97}  # how sure a cell must be on a board with so many doubtful ones
FEW_UNCLEAR, MANY_UNCLEAR = 4, 0.15  # letters, and their share

EDGES = Notice(
    "edges",
    "The board may be cut off or covered at an edge. Check it, or take a new screenshot of all of it.",
    doubt="edges",
)
ILLEGIBLE = Notice("illegible", "So many letters are unclear that any may be misread. Send a sharper picture.")


def with_doubts(shot: Shot, grid: Grid, obscured: Obscured, *, marked: bool = False) -> Shot:
    """`grid` is the shot's. If the user `marked` its corners, its edges are known."""
    hidden = {cell: grid.cells.get(cell, SeenCell.of(HOLE)).doubted() for cell in obscured.cells}
    may_have_more = obscured.has_more and not (shot.puzzle and GAMES[str(shot.puzzle.game)].played_rows)
    edges = obscured.edges or may_have_more or _is_frayed(grid)
    is_news = edges and not marked and all(notice.doubt != EDGES.doubt for notice in shot.notices)
    illegible = _illegible_letters(grid, hidden.keys())
    is_illegible = len(illegible) > max(FEW_UNCLEAR, len(grid.cells) / 2)
    grid = grid.changed(hidden)
    notices = shot.notices + (EDGES,) * is_news + (ILLEGIBLE,) * is_illegible
    return replace(shot, grid=grid.changed(_nearly_doubted(grid) | illegible), notices=notices)


def _nearly_doubted(grid: Grid) -> dict[Cell, SeenCell]:
    """Beside four doubtful cells, one in 25 of those that are not plain is wrong; of the plain ones, one in 1,000."""
    doubtful = len(grid.doubtful)
    if not (least := next((plain for count, plain in PLAIN_BESIDE.items() if doubtful >= count), 0)):
        return {}
    return {at: cell.doubted() for at, cell in grid.cells.items() if _sureness(cell) < least}


def _sureness(cell: SeenCell) -> float:
    """Of what it holds; and if that is nothing, of whether it is a cell."""
    holds_nothing = cell.text in (EMPTY, HOLE)
    return min(cell.confidence, 1 - cell.covered, max(cell.open, 1 - cell.open) if holds_nothing else 1)


def _illegible_letters(grid: Grid, hidden: Collection[Cell]) -> dict[Cell, SeenCell]:
    """All of them, if many are in doubt."""
    letters = {at: cell for at, cell in grid.cells.items() if cell.text not in (EMPTY, HOLE) and at not in hidden}
    unclear = sum(cell.doubtful and len(cell.text) == 1 for cell in letters.values())
    are_many = unclear >= max(FEW_UNCLEAR, MANY_UNCLEAR * len(letters))
    return {at: cell.doubted() for at, cell in letters.items()} if are_many else {}


def _is_frayed(grid: Grid) -> bool:
    """Whether it is unclear if there is a cell: in several places along one side, or wherever that side has one."""
    unclear = grid.each(lambda cell: cell.doubtful and cell.text in (EMPTY, HOLE))
    plain = pattern_of(grid) & ~unclear
    return any(np.rot90(unclear, turns)[0].sum() > np.rot90(plain, turns)[0].any() for turns in range(4))
