"""What a player has put right, which must outlast reading the screenshot again."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from solve_shot import Result, Shot
from solve_shot.server.puzzle_form import FORM_FIELDS, PuzzleForm
from solve_shot.text_puzzle import board_of, is_tile

_SAME_CELL = 0.3  # of a cell's side


@dataclass(frozen=True)
class Corrections:
    game: str | None = None
    lang: str | None = None
    clues: Mapping[str, str] = field(default_factory=dict)  # as typed
    tiles: Mapping[tuple[float, float], str] = field(default_factory=dict)  # by their places on the image
    placing: Mapping[str, Any] = field(default_factory=dict)  # the options that say where the board is

    def with_changes(self, shown: Result, form: PuzzleForm) -> "Corrections":
        """With whatever the form changes of the result that it showed. Raises InputError for a clue that is none."""
        before = PuzzleForm.of(shown.puzzle)
        clues = {name: text for name, text in form.own_clues.items() if text.split() != before.clue(name).split()}
        for name, text in clues.items():
            if text.strip():
                FORM_FIELDS[name].parse(text.strip())
        tiles = dict(self.tiles)
        grid = shown.shot and shown.shot.grid
        if grid and before.size == form.size == (grid.lattice.height, grid.lattice.width):
            for cell, (x, y) in zip(grid.lattice.cells, grid.lattice.centres(grid.lattice.cells), strict=True):
                if (tile := form.tile(cell)) != before.tile(cell) and is_tile(tile):
                    tiles[float(x), float(y)] = tile
        game = form.game if form.game != before.game else self.game
        return replace(self, game=game, lang=form.lang, clues={**self.clues, **clues}, tiles=tiles)

    def applied(self, shot: Shot) -> Shot:
        """A fresh reading, less the clues that were cleared, and with each corrected tile that is still a cell."""
        if not shot.puzzle:
            return shot
        puzzle = shot.puzzle.changed(**{name: None for name, text in self.clues.items() if not text.strip()})
        form, grid = PuzzleForm.of(puzzle), shot.grid
        if not (self.tiles and grid and form.size == (grid.lattice.height, grid.lattice.width)):
            return replace(shot, puzzle=puzzle)
        rows = [[form.tile((r, c)) for c in range(form.size[1])] for r in range(form.size[0])]
        corrected = []
        for (r, c), centre in zip(grid.lattice.cells, grid.lattice.centres(grid.lattice.cells), strict=True):
            for point, tile in self.tiles.items():
                if abs(centre - point).max() < _SAME_CELL * grid.lattice.pitch:
                    rows[r][c] = tile
                    corrected.append((r, c))
        checked = {cell: grid.cells[cell]._replace(doubtful=False) for cell in corrected if cell in grid.cells}
        return replace(shot, puzzle=puzzle.changed(board=board_of(rows)), grid=grid.changed(checked))
