"""Quartiles is four columns of tiles that each hold a few letters, and that make long words four at a time."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from solve_shot.games.evidence import ramp
from solve_shot.games.mender import BROKEN, Texts, mended
from solve_shot.games.quartiles import may_be
from solve_shot.games.reading import Candidate, Given, Reading, against
from solve_shot.solvers.notice import Notice
from solve_shot.solvers.quartiles import QUARTILE, USUAL_TILES, best_cover, spellings
from solve_shot.vision.lattice import Lattice
from solve_shot.vision.scene import EMPTY, UNREAD, Grid, Scene

ROWS, COLUMNS = 5, 4
LONGEST_TILE = 4
MOST_TRIES = 40

FEW_TILES = Notice("few-tiles", "There are fewer than the usual 20 tiles. Check that none is hidden.", doubt="edges")


def interpret(scene: Scene, given: Given) -> Candidate | None:
    seen = [grid for board in scene.boards if given.named or may_be(board) for grid in _blocks(scene, board)]
    if not (grid := max(seen, key=_tiles, default=None)) or (_tiles(grid) < USUAL_TILES / 2 and not scene.marked):
        return None

    @cache
    def left_over(texts: Texts) -> set[tuple[int, int]]:
        """The tiles that no long word takes."""
        tiles = {at: given.language.fold(text) for at, text in zip(grid.cells, texts, strict=True) if _is_tile(text)}
        paths = [path for ways in spellings(tiles, given.lexicon()).values() for path in ways]
        return set(grid.cells).difference(*best_cover(dict.fromkeys(paths, 0.0)))

    def read() -> Reading:
        rule = (list(grid.cells), lambda texts: 1.5 * BROKEN * len(left_over(texts)) / QUARTILE)
        cells = mended(grid.cells, [rule], MOST_TRIES)
        left = left_over(tuple(cell.text for cell in cells.values()))
        for at, cell in cells.items():  # a tile of a long word is borne out, whatever else is amiss
            text = cell.text if cell.text.isalpha() and len(cell.text) <= LONGEST_TILE else UNREAD
            is_unclear = cell.confidence < 0.8 or cell.covered > 0.5 or len(text) < 2
            cells[at] = cell._replace(text=text, doubtful=at in left or is_unclear)
        inked = {at: cell.centre for at, cell in grid.cells.items() if cell.text != EMPTY}
        size = grid.lattice.height, grid.lattice.width  # the finder may have gone by one letter of each tile
        lattice = Lattice.fitted(list(inked), np.array(list(inked.values())), *size) if len(inked) > 8 else None
        return Reading(Grid(lattice or grid.lattice, cells), notices=(FEW_TILES,) * (len(cells) < USUAL_TILES))

    texts = tuple(cell.text for cell in grid.cells.values())
    facts = {
        "twenty tiles": len(texts) == USUAL_TILES,
        "parts of words": ramp(_tiles(grid) / len(texts), 0.6, 0.95),
        "long words": min(len(texts) - len(left_over(texts)), 12) / 12,
    } | against({"whole words": ramp(sum(len(text) > LONGEST_TILE for text in texts), 0, 3)})
    return Candidate(facts, read)


def _blocks(scene: Scene, board: Grid) -> Iterator[Grid]:
    """What was found may lack an outer row or column, or have one too many."""
    height, width = board.lattice.height, board.lattice.width
    if scene.marked:
        yield scene.as_words(board)
    elif abs(width - COLUMNS) <= 1 and abs(height - ROWS) <= 2:
        more_rows, more_columns = max(ROWS - height, 0), max(COLUMNS - width, 0)
        wide = board.cropped(-more_rows, -more_columns, height + 2 * more_rows, width + 2 * more_columns)
        wide = scene.as_words(wide)
        for top, left in np.ndindex(wide.lattice.height - ROWS + 1, wide.lattice.width - COLUMNS + 1):
            block = wide.cropped(top, left, ROWS, COLUMNS)
            rows = np.flatnonzero(block.each(lambda cell: cell.text != EMPTY).sum(axis=1) > 1).tolist()
            yield from [block.cropped(rows[0], 0, rows[-1] - rows[0] + 1, COLUMNS)] if rows else []


def _is_tile(text: str) -> bool:
    """Single letters would make words of any tiles, such as a periodic table's."""
    return text.isalpha() and len(text) > 1


def _tiles(grid: Grid) -> float:
    """How many of its cells hold a few letters, each counting as far as it is clear."""
    return sum(0.5 + cell.confidence / 2 for cell in grid.cells.values() if 1 < len(cell.text) <= LONGEST_TILE)
