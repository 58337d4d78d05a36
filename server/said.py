"""What the user has said of a puzzle, from which every reading of its screenshot starts."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any, NamedTuple

from solve_shot import GAMES, InputError, Result, Shot
from solve_shot.server.puzzle_form import FORM_FIELDS, Cell, PuzzleForm
from solve_shot.text_puzzle import is_tile

_SAME_CELL = 0.3  # of a cell's side


class Typed(NamedTuple):
    tile: str
    point: tuple[float, ...] | None  # where it lies on the image
    cell: Cell
    size: tuple[int, int] | None  # of its board, if that is not the size that was read


@dataclass(frozen=True)
class Said:
    game: str | None = None
    lang: str | None = None
    size: tuple[int, int] | None = None
    corners: tuple[tuple[float, float], ...] | None = None
    clues: Mapping[str, str] = field(default_factory=dict)  # as typed
    tiles: tuple[Typed, ...] = ()
    unplayed: frozenset[str] = frozenset()  # words that were taken back

    @property
    def options(self) -> dict[str, Any]:
        """For reading the screenshot."""
        own = {field.name for field in GAMES[self.game].fields} if self.game in GAMES else self.clues
        clues = {name: text for name, text in self.clues.items() if name in own}
        return {
            "game": self.game,
            "lang": self.lang,
            "corners": self.corners,
            "size": self.corners and self.size,
        } | clues

    def with_changes(self, shown: Result, form: PuzzleForm) -> "Said":
        """With whatever the form changes of the puzzle as it started. Raises InputError for a clue that is none."""
        before = PuzzleForm.of(shown.opening)
        clues = {name: text for name, text in form.own_clues.items() if text.split() != before.clue(name).split()}
        for name, text in clues.items():
            if text.strip():
                FORM_FIELDS[name].parse(text.strip())
        return replace(
            self,
            game=form.game if form.game != before.game else self.game,
            lang=form.lang if form.lang != before.lang else self.lang,
            size=form.size if form.size != before.size else self.size,
            corners=self.corners if form.size == before.size else None,
            clues={**self.clues, **clues},
            tiles=(*self.tiles, *_typed(shown.shot, before, form)),
        )

    def applied(self, shot: Shot) -> Shot:
        """A fresh reading, less what was cleared or taken back, and with each typed tile that is still on the board."""
        if not (puzzle := shot.puzzle):
            return shot
        cleared = {name: None for name, text in self.clues.items() if not text.strip()}
        puzzle = puzzle.changed(**cleared, lock=tuple(lock for lock in puzzle.lock if lock.word not in self.unplayed))
        form, grid = PuzzleForm.of(puzzle), shot.grid
        if self.size and any(typed.size == self.size for typed in self.tiles):
            form = form.resized(*self.size)
        tiles = {cell: typed.tile for typed in self.tiles if (cell := _cell_of(typed, shot, form.size))}
        with suppress(InputError):  # the size that was given has cells that were neither read nor typed
            puzzle = puzzle.changed(board=form.with_tiles(tiles).board()) if tiles else puzzle
            grid = grid and grid.changed({c: grid.cells[c]._replace(doubtful=False) for c in tiles.keys() & grid.cells})
        return replace(shot, puzzle=puzzle, grid=grid)


def cell_at(shot: Shot, point: tuple[float, ...]) -> Cell | None:
    """The cell whose middle is at this point of the image."""
    if not shot.grid:
        return None
    place = shot.grid.lattice.places(point)
    row, column = place.round().astype(int).tolist()
    return (row, column) if abs(place - (row, column)).max() < _SAME_CELL and shot.grid.lattice.holds(point) else None


def point_of(shot: Shot | None, cell: Cell) -> tuple[float, ...] | None:
    return tuple(shot.grid.lattice.centres(cell).tolist()) if shot and shot.grid else None


def _cell_of(typed: Typed, shot: Shot, size: tuple[int, int]) -> Cell | None:
    return typed.cell if typed.size == size else cell_at(shot, typed.point) if typed.point else None


def _typed(shot: Shot | None, before: PuzzleForm, form: PuzzleForm) -> Iterator[Typed]:
    """A row may have been added or taken off at either end, so the boards are compared where they agree most."""
    old, new = before.tiles, form.tiles
    shifts = product(*((0, a - b) for a, b in zip(before.size, form.size, strict=True)))
    down, across = max(shifts, key=lambda by: sum(old.get((r + by[0], c + by[1])) == new[r, c] for r, c in new))
    is_as_read = shot and shot.grid and form.size == (shot.grid.lattice.height, shot.grid.lattice.width)
    for (row, column), tile in new.items():
        was = old.get((row + down, column + across))
        if tile != was and is_tile(tile) and (was or form.cells[row][column].strip()):
            point = point_of(shot, (row + down, column + across))
            yield Typed(tile, point, (row, column), None if is_as_read else form.size)
