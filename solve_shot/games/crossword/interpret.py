"""A crossword or a fill-in: a grid of boxes whose blocks, numbers or words are a crossword's."""

from collections.abc import Callable
from dataclasses import replace

from solve_shot.games.crossword.spelling import spelt
from solve_shot.games.reading import Given, Reading
from solve_shot.solvers.board import Board
from solve_shot.solvers.lexicon import Lexicon
from solve_shot.solvers.lexicon.trie import NO_WORD
from solve_shot.solvers.notice import Notice
from solve_shot.solvers.slots import slot_paths
from solve_shot.vision.box_grid.cells import NUMBERED, Cells
from solve_shot.vision.box_grid.pattern import cohesion, is_criss_cross, neighbours, pattern_of, symmetric
from solve_shot.vision.grid import EMPTY, Grid
from solve_shot.vision.scene import Scene

FEWEST_BLOCKS = 6  # that are not symmetric by chance
LONGEST_RING_WORD = 8

MAY_HAVE_RING = Notice(
    "may-have-ring",
    "If a ring of letters goes with this grid, it was not found: choose that game, and give its letters.",
    doubt="game",
)
LACKS_A_LINE = Notice(
    "lacks-a-line", "By its symmetry the grid lacks an outer row or column. Check that none is hidden.", doubt="edges"
)


def interpret(scene: Scene, given: Given) -> Reading | None:
    if not (grid := scene.boxes):
        return None
    evidence, bars = _evidence(scene, grid, given.lexicon), {"bars": tuple(sorted(grid.bars))}
    if sum(evidence.values()) <= 0 and not given.named:  # the rest is slow
        return Reading(evidence, grid, bars)
    paths = [path for *_, path in slot_paths(Board.of(grid.rows), grid.bars)]
    grid = replace(grid, letters={**grid.letters, **spelt(grid, paths, given.lexicon)})
    if scene.ring and not given.named:
        return Reading(evidence, grid, bars)
    from solve_shot.games.crossword.printed import read_printed  # every image is asked, and few get so far

    clues, notices = read_printed(scene, grid, given)
    if not clues and not given.clues.get("words") and not given.named and _may_have_ring(grid, scene):
        notices += (MAY_HAVE_RING,)
    return Reading(evidence, grid, clues | bars, notices + (LACKS_A_LINE,) * _lacks_a_line(grid))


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


def _may_have_ring(grid: Cells, scene: Scene) -> bool:
    """An unnumbered criss-cross of short words, with room for a ring of letters under it."""
    roomy = grid.lattice.outline[:, 1].max() < 0.7 * scene.size[1]
    short = max(map(len, _runs(grid))) <= LONGEST_RING_WORD
    unfilled = EMPTY in "".join(grid.rows)
    return bool(roomy and short and unfilled and grid.numbering < NUMBERED and is_criss_cross(pattern_of(grid)))


def _runs(grid: Cells) -> list[str]:
    """What each slot holds."""
    board = Board.of(grid.rows)
    return ["".join(board.tiles[cell][0] for cell in path) for *_, path in slot_paths(board, grid.bars)]


def _evidence(scene: Scene, grid: Cells, lexicon: Callable[[], Lexicon]) -> dict[str, float]:
    cells, runs = pattern_of(grid), _runs(grid)
    words, full = lexicon(), [run for run in runs if EMPTY not in run and len(run) > 2]
    worded = sum(words.find(words.language.fold(run)) != NO_WORD for run in full) > max(0.5 * len(full), 1)
    filled = sum(letter.text == EMPTY for letter in grid.letters.values()) < 0.3 * cells.sum()
    lone, short = (cells & (neighbours(cells) == 0)).sum(), sum(len(run) == 2 for run in runs)
    plain_letters = filled and cells.all() and not worded  # then any numbers are tiles' points
    numbered = grid.numbering > NUMBERED and not plain_letters
    ragged = cohesion(cells) < 0.4 or lone > cells.sum() / 30 or short > 0.35 * len(runs)
    square = len(cells) == len(cells.T)
    features = {
        "boxes": (-1.5, True),
        "digits": (-12, grid.digits > 0.5),
        "numbered": (9, numbered),
        "partly numbered": (4, square and 0.75 * NUMBERED < grid.numbering <= NUMBERED and not filled),
        "no blocks": (-2, cells.all() and not grid.bars),
        "bars": (5, bool(grid.bars)),
        "bonus squares": (-9, grid.bonuses > 0.08),
        "blocks anywhere": (-6.5, ragged and not numbered),
        "mostly lone cells": (-12, lone > cells.sum() / 4),
        "symmetric": (2, symmetric(cells) and square),
        "large and symmetric": (3, symmetric(cells) and cells.sum() > 100),
        "filled with words": (3, filled and worded and short < 0.2 * len(runs) and not cells.all()),
        "filled with no words": (-7, filled and not worded and not numbered),
        # A calendar or a keypad lacks boxes only at the ends of its lines.
        "blocks within": (6, not cells.all() and (len(runs) > sum(cells.shape) or is_criss_cross(cells))),
        "many colours": (-7, grid.colours > 3 and not is_criss_cross(cells) and not numbered),
        "mostly doubtful": (-4.5, len(grid.doubtful) > cells.sum() / 3),
        "cut off by straightening": (-12, _is_cut_off(grid, scene)),
        "a ring": (-3, bool(scene.ring)),
    }
    return {name: float(worth * holds) for name, (worth, holds) in features.items()}
