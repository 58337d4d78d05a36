"""Which cells of a grid of crossing words are open: by the net, by their colours, by symmetry and by their numbers."""

import cv2
import numpy as np
from numpy.typing import NDArray

from solve_shot.games.mender import Rule, Texts, mended
from solve_shot.games.pattern import Flags, is_criss_cross, neighbours, starts
from solve_shot.vision.lattice import Cell
from solve_shot.vision.nets import log_odds, sigmoid
from solve_shot.vision.scene import EMPTY, HOLE, Grid, Link, SeenCell

Floats = NDArray[np.float32]

NUMBERED = 0.6  # how well the small print must match the starts of slots
SUREST_CELL, SUREST_NUMBER, SYMMETRY = 6.5, 3.0, 4.5  # the most that each may weigh, in log-odds
MOST_VOTERS = 900
PALE = 110
SHADE = 24  # colours that differ by less are one
_STEPS = ((0, 0), (-1, 0), (1, 0), (0, -1), (0, 1))


def with_blocks_settled(grid: Grid) -> Grid:
    """Trimmed. A cell that the rest contradicts is doubtful."""
    numbers, colours = numbers_of(grid), grid.each(lambda cell: cell.ground).astype(np.float32)
    chances = grid.each(lambda cell: max(cell.open + 0.6 * cell.covered * (cell.text != HOLE), cell.lettered)).astype(
        np.float32
    )
    if bars_of(grid):  # a cell with bars all round it is no block
        chances = np.maximum(chances, np.abs(colours - np.median(colours, axis=(0, 1))).max(axis=2) < SHADE)
    chances = _by_colour(chances, colours)
    if not is_criss_cross(chances > 0.5):
        bare = (grid.each(lambda cell: cell.lettered) < 0.5) & (numbers < 0.5)
        chances = np.where(bare & _greyer_than_neighbours(colours, chances > 0.5), chances.clip(max=0.3), chances)

    chances = sigmoid(log_odds(chances, SUREST_CELL))
    kinds = {at: _open_or_block(float(chances[at])) for at in grid.lattice.cells}
    kinds |= mended(kinds, [*_symmetry(chances > 0.5), *_numbers(chances > 0.5, numbers)])
    is_open = np.array([kind.text == EMPTY for kind in kinds.values()]).reshape(chances.shape)
    alone, cells = is_open & (neighbours(is_open) == 0), {}
    for at, cell in grid.cells.items():
        text = HOLE if not is_open[at] else EMPTY if cell.text == HOLE else cell.text
        may_be_letter = is_open[at] and cell.lettered > 0.1 and (cell.doubtful or cell.open < 0.9)
        cells[at] = cell._replace(text=text, doubtful=bool(kinds[at].doubtful or alone[at] or may_be_letter))
    return grid.changed(cells).trimmed()


def numbers_of(grid: Grid) -> Floats:
    return grid.each(lambda cell: cell.small_print.numbered).astype(np.float32)


def numbering(cells: Flags, numbers: Floats) -> float:
    """How well the small print matches where slots start, up to 1."""
    numbered, wanted = (numbers > 0.5) & cells, starts(cells)
    return float((numbered & wanted).sum() / max((numbered | wanted).sum(), 3))


def bars_of(grid: Grid) -> tuple[Link, ...]:
    """Neighbours with a thick line between them. A stray line or two is a fold or a pen's stroke."""
    cells = grid.cells.items()
    bars = [((r, c), (r, c + 1)) for (r, c), cell in cells if cell.small_print.bar_right > 0.5]
    bars += [((r, c), (r + 1, c)) for (r, c), cell in cells if cell.small_print.bar_below > 0.5]
    bars = sorted(bar for bar in bars if bar[1] in grid.cells)
    return tuple(bars) if len(bars) >= max(3, len(grid.cells) / 20) else ()


def _open_or_block(chance: float) -> SeenCell:
    return SeenCell(
        EMPTY if chance > 0.5 else HOLE,
        max(chance, 1 - chance),
        {EMPTY: chance, HOLE: 1 - chance},
        abs(chance - 0.5) < 0.38,
    )


def _symmetry(cells: Flags) -> list[Rule[Cell]]:
    """If a half turn leaves so many of the blocks in place that the others must be misread."""
    blocks, (height, width) = ~cells, cells.shape
    if not (blocks.sum() >= 12 and (blocks & cells[::-1, ::-1]).sum() <= blocks.sum() / 10 <= cells.sum() / 12):
        return []
    pairs = (((r, c), (height - 1 - r, width - 1 - c)) for r, c in np.ndindex(height, width))
    return [(pair, lambda texts: -SYMMETRY * (texts[0] != texts[1])) for pair in pairs if pair[0] < pair[1]]


def _numbers(cells: Flags, numbers: Floats) -> list[Rule[Cell]]:
    """In a numbered grid, a cell has a number if a slot starts there."""
    odds, (height, width) = log_odds(numbers, SUREST_NUMBER), cells.shape

    def rule(row: int, column: int) -> Rule[Cell]:
        steps = [(down, across) for down, across in _STEPS if 0 <= row + down < height and 0 <= column + across < width]

        def fit(texts: Texts) -> float:
            opened = {step for step, text in zip(steps, texts, strict=True) if text == EMPTY}
            own, above, below, left, right = (step in opened for step in _STEPS)
            is_start = own and ((below and not above) or (right and not left))
            return min(0.0, float(odds[row, column]) * (1 if is_start else -1))

        return [(row + down, column + across) for down, across in steps], fit

    return [rule(*at) for at in np.ndindex(height, width)] if numbering(cells, numbers) >= NUMBERED else []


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
