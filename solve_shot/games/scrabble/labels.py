"""Premium labels in other languages, which the nets do not know. Squares of one colour have one label.

An app writes them in the language of its menus, which need not be the game's, so all are always understood.
"""

from collections import Counter

import numpy as np

from solve_shot.solvers.board import Cell
from solve_shot.vision.cell_net import BONUSES
from solve_shot.vision.scene import Grid, Scene
from solve_shot.vision.writing.box import Box
from solve_shot.vision.writing.phrases import Phrase

FACTORS = {"2": "2", "D": "2", "3": "3", "T": "3"}
# Letter, bokstav or Buchstabe; word, mot, palabra or ord, whose O may be read as a zero.
SUBJECTS = dict.fromkeys("LB", "L") | dict.fromkeys("WMPO0", "W")
ONE_COLOUR = 16  # levels
FEWEST, SAMPLE = 2, 4  # squares of a colour
MOST_COLOURS = 6


def relabelled(grid: Grid, cells: list[Cell], scene: Scene) -> Grid:
    """The grid with what the second reader makes of these empty squares' labels, if it can read every colour's."""
    groups = _by_colour(grid, [cell for cell in cells if grid.cells[cell].small_print.labelled > 0.5])
    if not 0 < len(groups) <= MOST_COLOURS:
        return grid
    width, height = 0.7 * grid.lattice.pitch, 0.46 * grid.lattice.pitch
    centres = [grid.cells[cell].centre for group in groups for cell in group[:SAMPLE]]
    texts = iter(scene.proofread([Phrase((), Box(x - width / 2, y - height / 2, width, height)) for x, y in centres]))
    changed = {}
    for group in groups:
        votes = Counter(filter(None, [bonus_of(next(texts)) for _ in group[:SAMPLE]]))
        if not votes or 2 * max(votes.values()) <= votes.total():
            return grid
        chances = np.eye(len(BONUSES), dtype=np.float32)[BONUSES.index(votes.most_common(1)[0][0])]
        for cell in group:
            seen = grid.cells[cell]
            changed[cell] = seen._replace(small_print=seen.small_print._replace(bonuses=chances))
    return grid.changed(changed)


def bonus_of(label: str) -> str:
    """2W for MD, DO or 2P; empty for what is no label."""
    marks = [mark for mark in label.replace("bo", "DO").upper() if mark.isalnum() and mark != "X"]  # a common slip
    for factor, subject in (marks, marks[::-1]) if len(marks) == 2 else ():
        if factor in FACTORS and subject in SUBJECTS:
            return FACTORS[factor] + SUBJECTS[subject]
    return ""


def _by_colour(grid: Grid, cells: list[Cell]) -> list[list[Cell]]:
    groups = []
    while cells:
        colours = np.array([grid.cells[cell].ground for cell in cells])
        alike = np.abs(colours - colours[0]).max(axis=1) < ONE_COLOUR
        groups.append([cell for cell, is_alike in zip(cells, alike, strict=True) if is_alike])
        cells = [cell for cell in cells if cell not in groups[-1]]
    return [group for group in groups if len(group) >= FEWEST]
