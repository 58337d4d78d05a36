"""A grid's straight lines as the reader saw them, against which writing is scored."""

import math

import numpy as np

from solve_shot.solvers.board import STEPS, Cell, Path
from solve_shot.solvers.language import ENGLISH
from solve_shot.vision.nets import Floats
from solve_shot.vision.scene import HOLE, Grid, SeenCell
from solve_shot.vision.writing.spelling import Spelling, as_letters

# The chances that a cell is really another letter than it was read as.
IF_SURE = 0.0005
IF_DOUBTFUL = 0.03
IF_RUNNER_UP = 0.3
LETTER_EVIDENCE = math.log(15)  # a cell and a word's letter are the same by chance about once in so many times
_BREAK: Cell = (-1, -1)


def plain(text: str) -> str:
    """The letters from A to Z by which writing and cells are compared."""
    return "".join(letter for letter in ENGLISH.fold(text) if "A" <= letter <= "Z")


class Sightlines:
    """Every line in all eight directions, end to end, with a place for each letter."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.shown = {cell: plain(letter.text) or "?" for cell, letter in grid.cells.items() if letter.text != HOLE}
        self.cells = [_BREAK]
        for down, across in STEPS:
            for row, column in self.shown:
                if (row - down, column - across) not in self.shown:
                    while (row, column) in self.shown:
                        self.cells += [(row, column)] * len(self.shown[row, column])
                        row, column = row + down, column + across
                    self.cells.append(_BREAK)
        lines = (
            self.shown.get(cell, " ")
            for place, cell in enumerate(self.cells)
            if not place or cell != self.cells[place - 1]
        )
        self.text = "".join(lines)
        others = {cell: _other_letters(grid.cells[cell]) for cell in self.shown} | {_BREAK: np.zeros(26, np.float32)}
        self.chances = np.maximum(as_letters(self.text), [others[cell] for cell in self.cells])

    def place_of(self, letters: str) -> slice | None:
        start = self.text.find(letters) if letters else -1
        return slice(start, start + len(letters)) if start >= 0 else None

    def likeliest_place(self, spelling: Spelling) -> tuple[slice, float]:
        start, stop, cost = spelling.best_run(self.chances)
        return slice(start, stop), cost

    def path(self, place: slice) -> Path:
        return tuple(self.cells[place])

    def cost_of(self, letters: str, place: slice) -> float:
        """Of the cells there being these letters."""
        chances = self.chances[place]
        if len(chances) != len(letters):
            return np.inf
        return float(-np.log((chances * as_letters(letters)).sum(axis=1) + 1e-30).sum())

    def evidence_of_running_off(self, letters: str) -> float:
        """The log of the odds that a line does not end with the word's start, or start with its end, by chance."""
        cuts = (n for n in range(1, len(letters)) if f"{letters[:n]} " in self.text or f" {letters[-n:]}" in self.text)
        return max(0, LETTER_EVIDENCE * max(cuts, default=0) - math.log(4 * self.text.count(" ")))

    def share_held(self, letters: str) -> float:
        """The share of these letters' runs of three that the lines hold: a quick sign of whether they lie there."""
        runs = [letters[start : start + 3] for start in range(len(letters) - 2)]
        return sum(run in self.text for run in runs) / len(runs) if runs else 0.0


def _other_letters(letter: SeenCell) -> Floats:
    if not plain(letter.text):
        return np.full(26, IF_RUNNER_UP / 2, np.float32)
    if not letter.doubtful:
        return np.full(26, IF_SURE, np.float32)
    runners_up = as_letters(" " + "".join(map(plain, letter.runners_up[:2]))).max(axis=0)
    return np.asarray(np.maximum(IF_DOUBTFUL, IF_RUNNER_UP * runners_up), np.float32)
