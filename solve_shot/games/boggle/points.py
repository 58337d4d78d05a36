"""Tiles' values and bonuses as they are printed, checked by the rule that like letters are worth the same."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.board import BLANK, Cell
from solve_shot.solvers.boggle.scoring import SCORINGS
from solve_shot.vision.cell_net import BONUSES
from solve_shot.vision.small_print import SmallPrint

Floats = NDArray[np.float64]

MOST_VALUE = 30
MISREAD = 0.001
EXCEPTION = 0.01  # the chance that a tile's value is not its letter's
OWN_TABLE = 0.03  # the chance that a letter's value is not the one in the likeliest app's table
SURE = 0.8
ALL_VALUED = 0.75  # where fewer tiles than this have a number, the numbers are not values
SOME_NUMBERED = 0.2


class Points(NamedTuple):
    values: dict[Cell, int] = {}  # noqa: RUF012
    bonuses: dict[Cell, str] = {}  # noqa: RUF012
    has_hints: bool = False  # the numbers count words, as Squaredle's do
    sure: bool = True


def read_points(seen: SmallPrint, tiles: Mapping[Cell, str]) -> Points:
    labels = {cell: seen.bonuses[cell][:5] for cell in tiles}
    bonuses = {cell: BONUSES[kind] for cell, chances in labels.items() if (kind := int(chances.argmax()))}
    sure = all(chances.max() > SURE * chances.sum() for chances in labels.values())
    numbered = [cell for cell in tiles if seen.values[cell][-1] < 0.5]
    if len(numbered) < max(3, SOME_NUMBERED * len(tiles)):
        return Points(bonuses=bonuses, sure=sure)
    if len(numbered) < ALL_VALUED * len(tiles) or _are_hints(seen, {cell: tiles[cell] for cell in numbered}, bonuses):
        return Points(has_hints=True)

    printed = {cell: seen.values[cell][: MOST_VALUE + 1].astype(np.float64) + MISREAD for cell in tiles}
    tables = [scoring.values for scoring in SCORINGS.values() if scoring.values]
    fits = (_fitted(printed, tiles, bonuses, table, multiplied) for table in tables for multiplied in (False, True))
    chances = max(fits, key=lambda fit: fit[0])[1]
    values = {cell: int(row.argmax()) for cell, row in chances.items()}
    values |= {cell: 0 for cell, tile in tiles.items() if tile == BLANK and cell not in numbered}
    return Points(
        values, bonuses, sure=sure and all(row.max() > SURE for cell, row in chances.items() if tiles[cell] != BLANK)
    )


def _are_hints(seen: SmallPrint, tiles: Mapping[Cell, str], bonuses: Mapping[Cell, str]) -> bool:
    """Like letters mostly have unlike numbers."""
    plain = [(tile, int(seen.values[cell].argmax())) for cell, tile in tiles.items() if cell not in bonuses]
    repeats = len(plain) - len({tile for tile, _ in plain})
    return len(set(plain)) - (len(plain) - repeats) > max(1, repeats / 2)


def _fitted(
    printed: Mapping[Cell, Floats],
    tiles: Mapping[Cell, str],
    bonuses: Mapping[Cell, str],
    table: Mapping[str, int],
    multiplied: bool,
) -> tuple[float, dict[Cell, Floats]]:
    """The log-likelihood of this table, with 2L and 3L in the print or not, and each tile's chances of each value."""
    groups: defaultdict[str, list[Cell]] = defaultdict(list)
    for cell, tile in tiles.items():
        groups[tile].append(cell)
    bases, total, chances = np.arange(MOST_VALUE + 1), 0.0, {}
    for tile, cells in groups.items():
        prior = np.where(bases == table.get(tile), 1, OWN_TABLE)
        # By tile, the letter's value and the printed value.
        times = [int(bonuses[cell][0]) if multiplied and bonuses.get(cell, "").endswith("L") else 1 for cell in cells]
        joint = np.array(
            [((bases[:, None] * n == bases) + EXCEPTION / 10) * printed[c] for c, n in zip(cells, times, strict=True)]
        )
        by_base = joint.sum(axis=2)
        together = prior * by_base.prod(axis=0)
        total += float(np.log(together.sum() + 1e-300))
        for cell, own, own_sums in zip(cells, joint, by_base, strict=True):
            row = (together / own_sums) @ own + 1e-300
            chances[cell] = row / row.sum()
    return total, chances
