"""A board's premium squares, from their labels, their colours and the layouts that the games use."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.board import Cell
from solve_shot.solvers.scrabble.rules import RULES, Layout, Rules, mirrored
from solve_shot.vision.cell_net import BONUSES
from solve_shot.vision.scene import Grid

Floats = NDArray[np.float64]
Kinds = NDArray[np.intp]  # places in KINDS

KINDS = BONUSES[:5]  # a plain square first
FEWEST_LABELS = 6
MISREAD = 0.03  # the least chance that a label is not what it seems
SHADE = 5  # levels of colour that make a kind e times less likely
OTHER_COLOUR = 30  # levels, from which all colours are equally unlike
EXPECTED = 1.5  # log-odds for what a layout, or the board's symmetry, has on a square
CLEAR = 2.0  # log-odds over the next kind


class Premiums(NamedTuple):
    squares: Layout
    usual_in: Rules | None  # the game whose usual layout it is
    unsure: list[Cell]
    symmetry: float  # the share of them whose mirror images agree
    labelled: bool


def read_premiums(grid: Grid, cells: list[Cell]) -> Premiums:
    """Of these empty squares. Each usual layout says which colour means what, and is kept if every square agrees."""
    colours = np.array([grid.cells[cell].ground for cell in cells], np.float64)
    labels = np.array([grid.cells[cell].small_print.bonuses[: len(KINDS)] for cell in cells], np.float64)
    labelled = bool((labels[:, 1:].max(axis=1) > 0.6).sum() >= FEWEST_LABELS)
    by_label = np.log(labels + MISREAD) * labelled
    size = grid.lattice.height if grid.lattice.height == grid.lattice.width else 0

    near_misses = []
    sized = (rules for rules in RULES.values() if size in rules.layouts)
    for rules in (rules for rules in sized if set(rules.layouts[size].values()) <= set(KINDS)):  # no net knows 4L
        usual = np.array([KINDS.index(rules.layouts[size].get(cell, "")) for cell in cells])
        merits = by_label + _by_colour(colours, usual)
        kinds = (merits + EXPECTED * np.eye(len(KINDS))[usual]).argmax(axis=1)
        stands_out = merits[np.arange(len(cells)), usual] - merits[:, 0] > EXPECTED
        misses = (kinds != usual) | ((usual > 0) & ~stands_out & (by_label.argmax(axis=1) == 0))
        if not misses.any():
            return Premiums(_named(cells, usual), rules, [], 1.0, labelled)
        near_misses.append((int(misses.sum()), np.where(misses, merits.argmax(axis=1), usual), misses))

    if labelled:
        kinds = by_label.argmax(axis=1)
        merits = by_label + _by_colour(colours, kinds)
        if size and _symmetry(cells, kinds := merits.argmax(axis=1), size) > 0.7:
            merits += EXPECTED * _mirror_votes(cells, kinds, size)
        ranked = np.sort(merits, axis=1)
        kinds, unsure = merits.argmax(axis=1), ranked[:, -1] - ranked[:, -2] < CLEAR
    elif near_misses and (nearest := min(near_misses, key=lambda miss: miss[0]))[0] < len(cells) / 12:
        _, kinds, unsure = nearest
    else:  # colours alone cannot say what an unknown layout's squares are worth
        kinds, unsure = np.zeros(len(cells), np.intp), np.ones(len(cells), bool)
    doubted = [cell for cell, is_unsure in zip(cells, unsure, strict=True) if is_unsure]
    return Premiums(_named(cells, kinds), None, doubted, _symmetry(cells, kinds, size) if size else 0, labelled)


def _by_colour(colours: Floats, kinds: Kinds) -> Floats:
    """For each square and kind: how like the typical square of that kind it is, as a log-likelihood."""
    distances = np.full((len(colours), len(KINDS)), float(OTHER_COLOUR))
    for kind in np.unique(kinds):
        distances[:, kind] = np.abs(colours - np.median(colours[kinds == kind], axis=0)).max(axis=1)
    beyond_nearest = distances - distances.min(axis=1, keepdims=True)  # light may fall unevenly
    return np.asarray(-np.minimum(beyond_nearest, OTHER_COLOUR) / SHADE)


def _mirror_votes(cells: list[Cell], kinds: Kinds, size: int) -> Floats:
    """For each square and kind: the share of its visible mirror images that are of that kind."""
    seen, votes = dict(zip(cells, kinds.tolist(), strict=True)), np.zeros((len(cells), len(KINDS)))
    for row, cell in zip(votes, cells, strict=True):
        if others := [seen[other] for other in mirrored(cell, size) - {cell} if other in seen]:
            row += np.bincount(others, minlength=len(KINDS)) / len(others)
    return votes


def _symmetry(cells: list[Cell], kinds: Kinds, size: int) -> float:
    agreeing = _mirror_votes(cells, kinds, size)[np.arange(len(cells)), kinds][kinds > 0]
    return float(agreeing.mean()) if len(agreeing) else 0.0


def _named(cells: list[Cell], kinds: Kinds) -> Layout:
    return {cell: KINDS[kind] for cell, kind in zip(cells, kinds.tolist(), strict=True) if kind}
