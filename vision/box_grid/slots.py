"""Answer slots: a run of boxes, discs or dashes for each word, with any letters that are given away."""

from __future__ import annotations

from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from solve_shot.vision.box_grid.boxes import Boxes, find_boxes
from solve_shot.vision.box_grid.cutouts import FAINTEST_LETTER
from solve_shot.vision.box_grid.runs import STRICTNESS, Runs, find_runs
from solve_shot.vision.grid import EMPTY, Letter
from solve_shot.vision.lattice import Lattice, Points
from solve_shot.vision.picture import Picture
from solve_shot.vision.writing.letters import Script

if TYPE_CHECKING:
    from solve_shot.vision.reading import Reading


class Slot(NamedTuple):
    letters: tuple[Letter, ...]  # `_` for an empty box
    centres: Points

    @property
    def length(self) -> int:
        return len(self.letters)

    @property
    def pattern(self) -> str:
        """Such as `C__`."""
        return "".join(letter.text for letter in self.letters)

    @property
    def filled(self) -> bool:
        """Whether it holds a word, of which a letter here and there may not have been made out."""
        blanks = [letter for letter in self.letters if letter.text == EMPTY]
        return len(blanks) <= self.length / 3 and all(letter.doubtful for letter in blanks)


def find_slots(reading: Reading) -> list[Slot]:
    """The slots of a wheel, or those under a board of letters or else over it, in reading order."""
    picture = reading.picture
    if ring := reading.ring:
        rivals = find_runs(picture, find_boxes(picture, *ring.clear_band(picture)), ring.letter_height / 5)
        return read_slots(rivals[0], reading.script) if rivals else []
    if not reading.lattice:
        return []
    for side in (runs_under, _runs_over):
        for runs in side(picture, reading.lattice)[:1]:
            if _are_waiting(runs):
                return read_slots(runs, reading.script)
    return []


def _are_waiting(runs: Runs) -> bool:
    """Whether several boxes are plainly empty, as those of a logo, a keyboard or a line of print are not."""
    cutouts = runs.cutouts
    clean = cutouts.peaks < FAINTEST_LETTER + cutouts.roughness.clip(max=10)
    return bool(clean.sum() >= (8 if runs.shape == "dash" else 4) and (clean | cutouts.lettered).mean() > 0.8)


def runs_under(picture: Picture, board: Lattice, strictness: float = STRICTNESS) -> list[Runs]:
    """Each kind of run under a board, the likeliest first."""
    foot = float(board.outline[2:, 1].min()) - 0.1 * board.pitch
    reach = 0.9 * min(picture.width, picture.height)
    return _beside(picture, board, find_boxes(picture, foot, foot + reach), strictness)


def _runs_over(picture: Picture, board: Lattice) -> list[Runs]:
    return _beside(picture, board, find_boxes(picture, 0, float(board.outline[:2, 1].max())), STRICTNESS)


def _beside(picture: Picture, board: Lattice, boxes: Boxes, strictness: float) -> list[Runs]:
    """A slot's box is no smaller than print, no larger than a tile, and not one more cell of the board's own grid."""
    places = board.places(boxes.centres)
    cells = (np.abs(places - places.round()).max(axis=1) < 0.1) & (boxes.sizes[:, 0] > 0.65 * board.pitch)
    smallest = min(picture.width / 55, board.pitch / 4)
    return find_runs(picture, boxes[~cells], smallest, 1.1 * board.pitch, strictness)


def read_slots(runs: Runs, script: Script) -> list[Slot]:
    """The second reader is slow, and is called only when the first is unsure."""
    every = np.ones(len(runs.cutouts), bool)
    letters, _ = runs.cutouts.read(every, script, second_opinion=False)
    if any(letter.doubtful and letter.text != EMPTY for letter in letters):
        letters, _ = runs.cutouts.read(every, script)
    ends = accumulate(runs.lengths)
    return [Slot(tuple(letters[end - len(run) : end]), run) for run, end in zip(runs.centres, ends, strict=True)]
