"""A Waffle is a square of coloured letters with a hole at every other cell of every other row."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from solve_shot.games.colouring import CLEAR_COLOURS, ODD_COLOURS, Colouring, by_hue, read_colours, vividness
from solve_shot.games.evidence import is_part_of_another, ramp
from solve_shot.games.mender import BROKEN, Texts, mended
from solve_shot.games.reading import Candidate, Given, Reading, against
from solve_shot.solvers.board import Board, Cell
from solve_shot.solvers.notice import Notice
from solve_shot.solvers.waffle import SIDES, Waffle
from solve_shot.vision.lattice import Lattice
from solve_shot.vision.scene import HOLE, UNREAD, Grid, Scene, SeenCell

NO_FILL = 1e-5  # how much less likely that makes a reading of the colours
FEWEST_GREEN = 0.15  # a board starts with more, and green tiles stay
MOST_TRIES = 12

NO_COLOURS = Notice("no-colours", "The tiles' colours could not be read: give them.", "Use --marks.", doubt="marks")


def interpret(scene: Scene, given: Given) -> Candidate | None:
    squares = [square for board in scene.boards for square in _squares(_whole(scene, board))]
    best = max(squares, key=lambda grid: (round(_likeness(grid), 1), grid.lattice.height), default=None)
    if not best or (_likeness(best) < 0.7 and not scene.marked):
        return None
    unread = SeenCell(UNREAD, 0.0, doubtful=True)
    cells = {
        at: cell if len(cell.text) == 1 and cell.text.isalpha() else unread._replace(ground=cell.ground)
        for at, cell in best.cells.items()
        if not _is_hole(at)
    }
    grid = Grid(best.lattice, cells)
    if _coloured(grid) < FEWEST_GREEN and _coloured(rimmed := scene.by_rims(grid)) > FEWEST_GREEN:
        grid = rimmed

    @cache
    def has_fill(texts: Texts, marks: tuple[str, ...]) -> bool:
        board = Board.of(grid.rows).changed(dict(zip(cells, texts, strict=True)))
        puzzle = Waffle(board=board, marks=marks, language=given.language)
        is_legible = all(len(tile) == 1 and tile in given.language.alphabet for tile in puzzle.tiles.values())
        if not is_legible or "".join(marks).count("G") < FEWEST_GREEN * len(cells):
            return False
        return bool(replace(puzzle, **puzzle.implied()).filler(given.lexicon()).exact())

    texts = tuple(cell.text for cell in cells.values())
    rows = [[cell.ground for (r, _), cell in grid.cells.items() if r == row] for row in range(grid.lattice.height)]
    words = [row.replace(HOLE, "").replace(" ", "") for row in grid.rows]
    colouring = read_colours(words, rows, (), {}, lambda marks: 1 if has_fill(texts, tuple(marks)) else NO_FILL)
    if not colouring and has_fill(texts, (guess := by_hue(rows)).marks):  # uneven light makes many colours of three
        colouring = guess
    shades = len(set("".join(colouring.marks))) if colouring else 0
    facts = {
        "coloured tiles": ramp(_coloured(grid), 0, 0.3),
        "three colours": shades == 3,
        "words that fit": bool(colouring and has_fill(texts, colouring.marks) and (shades > 1 or _coloured(grid))),
    } | against(
        {
            "out of shape": ramp(_likeness(best), 1, 0.7),
            "part of a larger board": is_part_of_another(scene, grid),
        }
    )
    return Candidate(facts, lambda: _read(grid, colouring, has_fill))


def _is_hole(at: Cell) -> bool:
    return bool(at[0] % 2 and at[1] % 2)


def _whole(scene: Scene, board: Grid) -> Grid:
    """Its full rows alone make a lattice too, as do its full columns."""
    lattice, (across, down) = board.lattice, np.linalg.norm(board.lattice.steps, axis=1)
    rows, columns = 1 + int(down > 1.6 * across), 1 + int(across > 1.6 * down)
    height, width = rows * (lattice.height - 1) + 1, columns * (lattice.width - 1) + 1
    if rows == columns or height != width or height not in SIDES:
        return board
    return scene.read_at(Lattice(lattice.matrix @ np.diag([1 / columns, 1 / rows, 1]), height, width))


def _squares(board: Grid) -> Iterator[Grid]:
    """A title or a line of writing may have been taken for another row."""
    height, width = board.lattice.height, board.lattice.width
    for side in (side for side in SIDES if side <= min(height, width) and max(height, width) <= side + 2):
        yield from (board.cropped(r, c, side, side) for r in range(height - side + 1) for c in range(width - side + 1))


def _likeness(grid: Grid) -> float:
    """The share of its tiles that have a letter, less the share of its holes that do."""
    tiles, holes = (
        [cell.text.isalpha() for at, cell in grid.cells.items() if _is_hole(at) == wanted] for wanted in (False, True)
    )
    return sum(tiles) / len(tiles) - 0.8 * sum(holes) / len(holes)


def _coloured(grid: Grid) -> float:
    return sum(vividness(cell.ground) > 0.5 for cell in grid.cells.values()) / len(grid.cells)


def _read(grid: Grid, colouring: Colouring | None, has_fill: Callable[[Texts, tuple[str, ...]], bool]) -> Reading:
    if not colouring:
        return Reading(grid, notices=(NO_COLOURS,))

    def fit(texts: Sequence[str]) -> float:
        return 0 if has_fill(tuple(texts), colouring.marks) else 2 * BROKEN

    grid = grid.changed(mended(grid.cells, [(list(grid.cells), fit)], MOST_TRIES))
    is_borne_out = len(set("".join(colouring.marks))) == 3 and not fit([cell.text for cell in grid.cells.values()])
    is_unsure = not is_borne_out and (colouring.chance < CLEAR_COLOURS or not _coloured(grid))
    return Reading(grid, {"marks": colouring.marks}, (ODD_COLOURS,) * is_unsure)
