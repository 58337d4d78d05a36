"""A crossword or a fill-in: a grid of boxes whose blocks, numbers or words are a crossword's."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from solve_shot.games.blocks import NUMBERED, SHADE, bars_of, numbering, numbers_of, with_blocks_settled
from solve_shot.games.evidence import is_part_of_another, ramp
from solve_shot.games.mender import a_word, mended
from solve_shot.games.pattern import cohesion, crossings, is_criss_cross, neighbours, pattern_of, symmetric
from solve_shot.games.reading import Candidate, Facts, Given, Reading, against
from solve_shot.games.slots import is_bare
from solve_shot.solvers.board import Board
from solve_shot.solvers.lexicon import Lexicon
from solve_shot.solvers.lexicon.trie import NO_WORD
from solve_shot.solvers.notice import Notice
from solve_shot.solvers.slots import slot_paths
from solve_shot.vision.scene import EMPTY, HOLE, Grid, Link, Scene, SeenCell

MOST_BOARDS = 3
FEWEST_CELLS = 5
SHORTEST_CHECKED = 4  # shorter runs of letters are words too often by chance
FEWEST_BLOCKS = 6  # that are not symmetric by chance
LONGEST_RING_WORD = 8
SMALL_SIDE = 7  # other games have full squares of crossing words up to this size

MAY_HAVE_RING = Notice(
    "may-have-ring",
    "If a ring of letters goes with this grid, it was not found: choose that game, and give its letters.",
    doubt="game",
)
SPLIT = Notice("split-grid", "The grid falls into parts. Check that all of them belong to it.", doubt="edges")
MISNUMBERED = Notice(
    "misnumbered", "The printed numbers do not fit the grid as it was read. Check its edges and blocks.", doubt="edges"
)
UNCLEAR = Notice("unclear-grid", "Much of the grid is unclear. Check its size too.", doubt="edges")
UNLIKE_A_GRID = Notice(
    "unlike-a-grid",
    "The grid has no numbers or symmetry. Check that it is the right one, and whole.",
    doubt="edges",
)
MAY_BE_ANOTHER = Notice("may-be-another", "If this is no crossword, choose its game.", "Use --game NAME.", doubt="game")
LACKS_A_LINE = Notice(
    "lacks-a-line", "By its symmetry the grid lacks an outer row or column. Check that none is hidden.", doubt="edges"
)


def interpret(scene: Scene, given: Given) -> Candidate | None:
    boards = (
        board
        for board in scene.boards[:MOST_BOARDS]
        if given.named or not all(map(_is_plain_letter, board.cells.values()))
    )
    grids = [with_blocks_settled(_upright(board)) for board in boards]
    grids = [grid for grid in grids if (cells := pattern_of(grid)).sum() >= FEWEST_CELLS and crossings(cells).any()]
    if not (grid := max(grids, key=_worth, default=None)):
        return None
    return Candidate(_facts(scene, grid, given.lexicon), partial(_read, scene, grid, given))


def _is_plain_letter(cell: SeenCell) -> bool:
    return cell.text not in (EMPTY, HOLE) and cell.small_print.numbered < 0.5


def _worth(grid: Grid) -> float:
    """A keyboard or a paragraph may pass for a grid, but has few cells that are plainly empty or numbered."""
    cells = (cell for cell in grid.cells.values() if cell.text != HOLE and not cell.doubtful)
    short, long = sorted((grid.lattice.height, grid.lattice.width))  # a strip is part of the next puzzle
    return sum(0.4 if _is_plain_letter(cell) else 1 for cell in cells) * grid.lattice.pitch * min(1.5 * short / long, 1)


def _upright(grid: Grid) -> Grid:
    """An empty grid has too little writing to stand the picture up, but its numbers fit only one way."""
    cells, numbers = grid.each(lambda cell: cell.open) > 0.5, numbers_of(grid)
    merits = [numbering(np.rot90(cells, turns), np.rot90(numbers, turns)) for turns in range(4)]
    is_turned = (
        max(merits) > max(merits[0] + 0.2, 0.7) and merits[0] < NUMBERED and not cells.all() and not bars_of(grid)
    )
    for _ in range(int(np.argmax(merits)) * is_turned):
        turned = {(grid.lattice.width - 1 - c, r): cell for (r, c), cell in grid.cells.items()}
        doubted = {at: turned[at].doubted(turned[at].text.isalpha()) for at in sorted(turned)}
        grid = replace(grid, lattice=grid.lattice.turned(), cells=doubted)
    return grid


def _read(scene: Scene, grid: Grid, given: Given) -> Reading:
    from solve_shot.games.crossword.printed import read_printed  # every image is asked, and few get so far

    bars, lettered = bars_of(grid), {at for at, cell in grid.cells.items() if cell.text.isalpha()}
    paths = [path for *_, path in slot_paths(Board.of(grid.rows), bars)]
    if lettered & set(grid.doubtful):  # clear print stands, whatever it spells
        full = (path for path in paths if len(path) >= SHORTEST_CHECKED and lettered.issuperset(path))
        grid = grid.changed(mended(grid.cells, ((path, a_word(given.lexicon())) for path in full)))
    clues, notices = read_printed(scene, grid, bars, given)
    cells = pattern_of(grid)
    is_bare_grid = not (clues or given.named or numbering(cells, numbers_of(grid)) >= NUMBERED)
    is_game_open = is_bare_grid and not given.clues.get("words")
    gaps = np.argwhere(~np.outer(cells.any(axis=1), cells.any(axis=0))).tolist()  # a line there may be unseen
    is_borne_out = bars or symmetric(cells) or is_criss_cross(cells) or scene.marked
    is_small_and_full = len(lettered) == int(cells.sum()) and max(cells.shape) <= SMALL_SIDE
    notices += (
        (LACKS_A_LINE,) * _lacks_a_line(grid)
        + (SPLIT,) * bool(gaps)
        + (MISNUMBERED,) * _is_misnumbered(grid, bars)
        + (UNCLEAR,) * (len(grid.doubtful) > max(8, int(cells.sum()) / 8))
        + (UNLIKE_A_GRID,) * (is_bare_grid and not is_borne_out)
        + (MAY_BE_ANOTHER,) * (is_game_open and (is_small_and_full or not is_borne_out))
        + (MAY_HAVE_RING,) * (is_game_open and _may_have_ring(grid))
    )
    return Reading(grid.changed({(r, c): grid.cells[r, c].doubted() for r, c in gaps}), clues | {"bars": bars}, notices)


def _is_misnumbered(grid: Grid, bars: Sequence[Link]) -> bool:
    """The numbers are a checksum of the pattern: past a slot that was missed or made up, all are out by as much."""
    starts = {number: grid.cells[path[0]] for number, _, path in slot_paths(Board.of(grid.rows), bars)}
    read = ((number, cell.small_print.values[:-1]) for number, cell in starts.items() if number < 90)
    errors = Counter(int(values.argmax()) - number for number, values in read if values.max() > 0.9)
    return any(count >= max(3, 0.3 * errors.total()) for error, count in errors.items() if 0 < abs(error) < 9)


def _lacks_a_line(grid: Grid) -> bool:
    """A symmetric square that has lost an outer line is symmetric again without the opposite one."""
    cells = pattern_of(grid)
    cells = cells if len(cells) < len(cells.T) else cells.T
    if len(cells) + 1 != len(cells.T) or symmetric(cells):
        return False
    return any(symmetric(rest) and (~rest).sum() >= FEWEST_BLOCKS for rest in (cells[1:], cells[:-1]))


def _is_cut_off(grid: Grid, scene: Scene) -> bool:
    """A picture that was straightened round some letters may have kept only a part of the grid."""
    if not scene.cropped:
        return False
    outline = grid.lattice.outline
    return bool(min(outline.min(), (scene.size - outline).min()) < grid.lattice.pitch)


def _may_have_ring(grid: Grid) -> bool:
    """A criss-cross of short words, not yet filled. Its ring may have been missed, or cut off."""
    is_short = max(map(len, _runs(grid))) <= LONGEST_RING_WORD
    return is_short and EMPTY in "".join(grid.rows) and is_criss_cross(pattern_of(grid))


def _runs(grid: Grid) -> list[str]:
    """What each slot holds."""
    board = Board.of(grid.rows)
    return ["".join(board.tiles[cell][0] for cell in path) for *_, path in slot_paths(board, bars_of(grid))]


def _facts(scene: Scene, grid: Grid, lexicon: Callable[[], Lexicon]) -> Facts:
    cells, runs, numbers = pattern_of(grid), _runs(grid), numbers_of(grid)
    words, full = lexicon(), [run for run in runs if EMPTY not in run and len(run) > 2]
    worded = sum(words.find(words.language.fold(run)) != NO_WORD for run in full) > max(0.5 * len(full), 1)
    empty = [cell for cell in grid.cells.values() if cell.text == EMPTY]
    written = [cell for cell in grid.cells.values() if cell.text not in (EMPTY, HOLE)]
    filled = len(empty) < 0.3 * cells.sum()
    lone, short = (cells & (neighbours(cells) == 0)).sum(), sum(len(run) == 2 for run in runs)
    plain_letters = filled and cells.all() and not worded  # then any numbers are tiles' points
    matching = numbering(cells, numbers) * (not plain_letters)
    ragged = cohesion(cells) < 0.4 or lone > cells.sum() / 30 or short > 0.35 * len(runs)
    shades = Counter(tuple(level // (2 * SHADE) for level in cell.ground) for cell in empty)
    numbered = ramp(matching, 0.4, 0.8)
    is_gaudy = sum(count >= 3 for count in shades.values()) > 3 and not is_criss_cross(cells)
    has_blocks = not cells.all() and not is_gaudy and (len(runs) > sum(cells.shape) or is_criss_cross(cells))
    return {
        "numbered": numbered,
        "bars": bool(bars_of(grid)),
        "symmetric": symmetric(cells) and len(cells) == len(cells.T),
        "large and symmetric": symmetric(cells) and cells.sum() > 100,
        "filled with words": filled and worded and short < 0.2 * len(runs) and not cells.all(),
        "blocks within": has_blocks,
    } | against(
        {
            "digits": ramp(sum(cell.digit for cell in written) / max(len(written), 3), 0.2, 0.6),
            "a number in every cell": ramp(float((numbers[cells] > 0.5).mean()), 0.65, 0.85) * (cells.sum() > 30),
            "neither numbers nor blocks": (1 - numbered) * (not has_blocks and not bars_of(grid)),
            "bonus squares": ramp(
                sum(cell.small_print.labelled > 0.5 for cell in empty) / max(len(empty), 1), 0.03, 0.12
            ),
            "blocks anywhere": ragged and matching < NUMBERED,
            "lone cells": ramp(lone / cells.sum(), 0.03, 0.25),
            "few blocks in a large grid": ramp(1 - cells.mean(), 0.12, 0.05)
            * (cells.sum() > 100 and not bars_of(grid)),
            "small": ramp(cells.sum(), 20, 8),
            "filled with no words": filled and not worded and matching < NUMBERED,
            "many colours": is_gaudy,
            "pictures in its cells": ramp(
                sum(not is_bare(c) and c.small_print.numbered < 0.5 for c in empty) / max(len(empty), 1), 0.08, 0.25
            ),
            "mostly doubtful": ramp(len(grid.doubtful) / cells.sum(), 0.15, 0.5),
            "cut off by straightening": _is_cut_off(grid, scene),
            "part of a larger board": is_part_of_another(scene, grid),
        }
    )
