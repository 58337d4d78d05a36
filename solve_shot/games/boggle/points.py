"""Tiles' values and bonuses as they are printed, checked by the rule that like letters are worth the same."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.board import BLANK, Cell
from solve_shot.solvers.boggle.scoring import SCORINGS
from solve_shot.vision.cell_net import BONUSES
from solve_shot.vision.scene import SmallPrint

Floats = NDArray[np.float64]

MOST_VALUE = 30
MISREAD = 0.001
EXCEPTION = 0.01  # the chance that a tile's value is not its letter's
OWN_TABLE = 0.03  # the chance that a letter's value is not the one in the likeliest app's table
CLEAR_VALUE, CLEAR_BADGE = 0.65, 0.97
ALL_VALUED = 0.75  # where fewer tiles than this have a number, the numbers are not values
SOME_NUMBERED = 0.2


class Points(NamedTuple):
    values: dict[Cell, int] = {}  # noqa: RUF012
    bonuses: dict[Cell, str] = {}  # noqa: RUF012
    has_hints: bool = False  # the numbers count words, as Squaredle's do
    sure: bool = True


def read_points(seen: Mapping[Cell, SmallPrint], tiles: Mapping[Cell, str]) -> Points:
    labels = {cell: _label(seen[cell].bonuses) for cell in tiles}
    numbered = [cell for cell in tiles if seen[cell].values[-1] < 0.5]
    if len(numbered) < max(3, SOME_NUMBERED * len(tiles)):
        return Points(bonuses=_bonuses(labels), sure=_are_sure(labels.values()))
    plain = {cell: tiles[cell] for cell in numbered if not labels[cell].argmax()}
    if len(numbered) < ALL_VALUED * len(tiles) or _are_hints(seen, plain):
        return Points(has_hints=True)

    printed = {cell: _value(seen[cell].values, tile) for cell, tile in tiles.items()}
    tables = (scoring.values for scoring in SCORINGS.values() if scoring.values)
    fits = (partial(_fitted, printed, tiles, table, multiplied) for table in tables for multiplied in (False, True))
    fit = max(fits, key=lambda fit: fit(_bonuses(labels))[0])
    for cell in [cell for cell in tiles if labels[cell].max() < CLEAR_BADGE]:  # a multiplied value tells 2L from 3L
        odds = np.log(labels[cell]) + [fit(_bonuses(labels) | {cell: bonus})[0] for bonus in BONUSES[:5]]
        labels[cell] = (weights := np.exp(odds - odds.max())) / weights.sum()

    chances = fit(_bonuses(labels))[1]
    blanks = {cell: 0 for cell, tile in tiles.items() if tile == BLANK and cell not in numbered}
    values = {cell: int(row.argmax()) for cell, row in chances.items()} | blanks
    sure = _are_sure([*labels.values(), *(row for cell, row in chances.items() if cell not in blanks)])
    return Points(values, _bonuses(labels), sure=sure)


def _label(chances: NDArray[np.float32]) -> Floats:
    """An ornament, such as a star, counts as no bonus."""
    return np.append(1 - chances[1:5].sum(), chances[1:5]).astype(np.float64).clip(1e-6)


def _value(chances: NDArray[np.float32], tile: str) -> Floats:
    """Only a blank is worth 0, so on a letter that is a number whose first digit was lost."""
    printed = chances[: MOST_VALUE + 1].astype(np.float64)
    if tile != BLANK:
        printed[10::10] += printed[0]
        printed[0] = 0
    return printed + MISREAD


def _bonuses(labels: Mapping[Cell, Floats]) -> dict[Cell, str]:
    return {cell: BONUSES[kind] for cell, chances in labels.items() if (kind := int(chances.argmax()))}


def _are_sure(chances: Iterable[Floats]) -> bool:
    return all(row.max() > CLEAR_VALUE for row in chances)


def _are_hints(seen: Mapping[Cell, SmallPrint], tiles: Mapping[Cell, str]) -> bool:
    """Like letters mostly have unlike numbers."""
    repeats = len(tiles) - len(set(tiles.values()))
    agreeing = len(tiles) - len({(tile, seen[cell].values.argmax()) for cell, tile in tiles.items()})
    return repeats - agreeing > max(1, repeats / 2)


def _fitted(
    printed: Mapping[Cell, Floats],
    tiles: Mapping[Cell, str],
    table: Mapping[str, int],
    multiplied: bool,
    bonuses: Mapping[Cell, str],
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
