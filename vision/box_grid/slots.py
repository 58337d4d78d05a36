"""Answer slots: a run of boxes, discs or dashes for each word, with any letters that are given away."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from solve_shot.vision.box_grid.boxes import Boxes
from solve_shot.vision.box_grid.cutouts import FAINTEST_LETTER
from solve_shot.vision.box_grid.runs import STRICTNESS, Runs, find_runs
from solve_shot.vision.grid import EMPTY, Letter
from solve_shot.vision.later import Later
from solve_shot.vision.lattice import Lattice, Points
from solve_shot.vision.picture import Picture
from solve_shot.vision.writing.letters import Reader

if TYPE_CHECKING:
    from solve_shot.vision.ring import Ring

FEW = 3
OTHER_STRICTNESSES = (0.4, 0.78)


class BoxRun(NamedTuple):
    letters: tuple[Letter, ...]  # `_` for an empty box
    centres: Points
    side: float = 0.0  # of a box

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


class SlotSet(NamedTuple):
    """Slots of one kind, in reading order."""

    lengths: list[int]
    slots: Iterable[BoxRun]  # read only when they are gone through
    shape: str = "square"  # or "disc" or "dash"
    under: bool = True  # or else above or beside the board


def slots_of_ring(picture: Picture, boxes: Boxes, ring: Ring, reader: Reader) -> list[BoxRun]:
    rivals = find_runs(picture, boxes.between(*ring.clear_band(picture)), ring.letter_height / 5)
    return list(_read(rivals[0], reader)) if rivals else []


def slots_of_board(picture: Picture, boxes: Boxes, board: Lattice, reader: Reader) -> list[BoxRun]:
    """Those under it, or else over it or beside it, if some are plainly waiting for their words."""
    for side in _sides(picture, boxes, board):
        for runs in _runs_among(picture, board, side, STRICTNESS):
            if _are_waiting(runs):
                return list(_read(runs, reader))
    return []


def slot_sets_around(picture: Picture, boxes: Boxes, board: Lattice, reader: Reader) -> Iterator[SlotSet]:
    """Each kind of run on each side of a board; and then those with a box more or less, where outlines are faint."""
    sides: list[tuple[bool, Boxes, float]] = []
    for place, side in enumerate(_sides(picture, boxes, board)):
        if rivals := _runs_among(picture, board, side, STRICTNESS):
            yield from _sets(rivals, rivals[0].merit, not place, reader)
            if sum(rivals[0].lengths) > 0.3 * len(board.cells):
                sides.append((not place, side, rivals[0].merit))
    for under, side, best in sides:
        for strictness in OTHER_STRICTNESSES:
            yield from _sets(_runs_among(picture, board, side, strictness), best, under, reader)


def _sets(rivals: list[Runs], best: float, under: bool, reader: Reader) -> Iterator[SlotSet]:
    worthy = (runs for runs in rivals if runs.merit >= min(best, best / 2))
    return (SlotSet(runs.lengths, Later(_read(runs, reader)), runs.shape, under) for runs in worthy)


def _are_waiting(runs: Runs) -> bool:
    """Whether several boxes are plainly empty, as those of a logo, a keyboard or a line of print are not."""
    cutouts = runs.cutouts
    clean = cutouts.peaks < FAINTEST_LETTER + cutouts.roughness.clip(max=10)
    return bool(clean.sum() >= (8 if runs.shape == "dash" else 4) and (clean | cutouts.lettered).mean() > 0.8)


def _sides(picture: Picture, boxes: Boxes, board: Lattice) -> Iterator[Boxes]:
    """The boxes under a board, over it, and to its right and left."""
    (left, top), (right, foot) = board.outline.min(axis=0), board.outline.max(axis=0)
    foot -= 0.1 * board.pitch
    x = boxes.centres[:, 0]
    beside = boxes[(x > right) | (x < left)].between(top, foot)
    has_room = picture.width > 1.5 * (right - left) and len(beside)
    yield boxes.between(foot, np.inf)
    yield boxes.between(0, top + 0.1 * board.pitch)
    yield from (boxes[x > right], boxes[x < left]) if has_room else ()


def _runs_among(picture: Picture, board: Lattice, boxes: Boxes, strictness: float) -> list[Runs]:
    """A slot's box is no smaller than print, no larger than a tile, and not one more cell of the board's own grid."""
    places = board.places(boxes.centres)
    cells = (np.abs(places - places.round()).max(axis=1) < 0.1) & (boxes.sizes[:, 0] > 0.65 * board.pitch)
    smallest = min(picture.width / 55, board.pitch / 4)
    return find_runs(picture, boxes[~cells], smallest, 1.1 * board.pitch, strictness)


def _read(runs: Runs, reader: Reader) -> Iterator[BoxRun]:
    """The second reader is slow. It is called when the first is unsure of a few, and not for scraps of text."""
    every = np.ones(len(runs.cutouts), bool)
    letters, _ = runs.cutouts.read(every, reader, second_opinion=False)
    if 0 < sum(letter.doubtful and letter.text != EMPTY for letter in letters) <= max(FEW, len(letters) / 4):
        letters, _ = runs.cutouts.read(every, reader)
    ends = accumulate(runs.lengths)
    for run, end in zip(runs.centres, ends, strict=True):
        yield BoxRun(tuple(letters[end - len(run) : end]), run, float(runs.size[0]))
