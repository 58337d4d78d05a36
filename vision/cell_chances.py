"""The board net's view of a lattice: what is at each place, as chances. It decides nothing."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from solve_shot.vision import nets
from solve_shot.vision.cell_net import (
    BONUSES,
    CELL_SIDE,
    DIGITS,
    FLAGS,
    KINDS,
    MARKS,
    PRINT_HEADS,
    TURNED_ZOOM,
    board_inputs,
    close_ups,
    flatten,
)
from solve_shot.vision.lattice import Lattice, Points
from solve_shot.vision.nets import Floats
from solve_shot.vision.picture import Picture, Pixels
from solve_shot.vision.writing.letters import Predictions, Spot, see
from solve_shot.vision.writing.net import cell_inputs

Flags = NDArray[np.bool_]

MOST_ACROSS = 32  # cells that the net sees together: its work grows with the square of their number
VALUES = 100
OPEN = ("letter", "empty", "digit")  # the kinds that are open cells of a board
WHOLE = 0.68  # the share of a cell that must be in the frame for its letter to be
GLIMPSE = 0.15  # the least of a cell that the net can judge
MOST_GROWTH = 8
NO_INK = 0.3  # of the usual contrast of a number
UNLIKELY = 0.03  # below this chance of being there, print is not worth a close-up


class CellChances(NamedTuple):
    """Each array is by row and column."""

    picture: Picture
    lattice: Lattice
    kinds: Floats  # the chance of each of KINDS
    flags: Floats  # the chance of each of FLAGS
    marks: Floats  # for each of MARKS: how far right and down of the place it is, and its size, in cells
    shown: Floats  # the share of the cell that is inside the picture's frame

    def kind(self, *names: str) -> Floats:
        """The chance of being any of these KINDS."""
        return np.asarray(self.kinds[..., [KINDS.index(name) for name in names]].sum(axis=-1))

    def flag(self, name: str) -> Floats:
        return self.flags[..., FLAGS.index(name)]

    def mark(self, name: str) -> Floats:
        return self.marks[..., MARKS.index(name), :]

    def cropped(self, top: int, left: int, height: int, width: int) -> "CellChances":
        part = np.s_[top : top + height, left : left + width]
        arrays = (array[part] for array in (self.kinds, self.flags, self.marks, self.shown))
        return CellChances(self.picture, self.lattice.cropped(top, left, height, width), *arrays)

    @property
    def inner(self) -> "CellChances":
        """Without the outer rows and columns."""
        return self.cropped(1, 1, self.lattice.height - 2, self.lattice.width - 2)

    def within(self, cells: Flags) -> "CellChances":
        """The smallest rectangle that holds these cells."""
        left, top, width, height = cv2.boundingRect(cells.astype(np.uint8))
        return self.cropped(top, left, height, width)

    def spots(self, cells: Flags) -> list[Spot]:
        """Where the letters of these cells are."""
        places, sizes = self._placed("letter", cells)
        centres = self.lattice.centres(places)
        steps = [self.lattice.centres(places + step) - centres for step in ((0, 0.1), (0.1, 0))]
        lengths = [np.linalg.norm(step, axis=1, keepdims=True) for step in steps]
        across, down = ((step / length).tolist() for step, length in zip(steps, lengths, strict=True))
        heights = 10 * np.minimum(*lengths)[:, 0] * sizes
        rows = zip((centres + 0.5).tolist(), heights.tolist(), across, down, strict=True)
        return [Spot(x, y, height, tuple(a), tuple(d)) for (x, y), height, a, d in rows]

    def predictions(self, cells: Flags) -> Predictions:
        """The letter net's view of these cells, row by row."""
        return see(self.picture, self.spots(cells))

    def turned_letters(self) -> Floats:
        """Row by row, each cell's chances of each of `cell_net.TURNED`, whichever way up it lies."""
        places, sizes = self._placed("letter", np.ones(self.shown.shape, bool))
        views = close_ups(self.picture.rgb, self.lattice, places, sizes * TURNED_ZOOM)
        turns = np.concatenate([np.rot90(views, quarters, axes=(1, 2)) for quarters in range(4)])
        return np.asarray(read_print(turns)["turned"].reshape(4, len(views), -1).mean(axis=0))

    def values(self) -> Floats:
        """The chances that the small number in the cell is 0, 1, ... 99, and last that there is none."""
        chances = np.zeros((*self.shown.shape, VALUES + 1), np.float32)
        chances[..., -1] = 1
        numbered = self.flag("number")
        cells = (numbered > UNLIKELY) | ((self.kind("letter") > 0.5) & (numbered > 0.5).any())
        if cells.any():
            views = self._close_ups("number", cells)
            read, inks = read_print(views), np.ptp(views[:, 11:-11, 12:-12].sum(axis=3, dtype=int), axis=(1, 2))
            is_bare = (inks < NO_INK * np.median(inks)) & (numbered[cells] < 0.5)
            read["units"][is_bare] = np.eye(len(DIGITS))[0]  # where the net may still guess
            tens, units = np.delete(read["tens"], 1, axis=1), read["units"]  # no number starts with a zero
            numbers = (tens[:, :, None] * units[:, None, 1:]).reshape(-1, VALUES)
            chances[cells] = _with_prior(numbers, units[:, :1], numbered[cells])
        return chances

    def bonuses(self) -> Floats:
        """The chances that the cell's label or badge is each of `cell_net.BONUSES`."""
        chances = np.zeros((*self.shown.shape, len(BONUSES)), np.float32)
        chances[..., 0] = 1
        if (cells := self.flag("bonus") > UNLIKELY).any():
            read = read_print(self._close_ups("bonus", cells))["bonus"]
            chances[cells] = np.roll(_with_prior(read[:, 1:], read[:, :1], self.flag("bonus")[cells]), 1, axis=1)
        return chances

    def _close_ups(self, name: str, cells: Flags) -> Pixels:
        return close_ups(self.picture.rgb, self.lattice, *self._placed(name, cells))

    def _placed(self, name: str, cells: Flags) -> tuple[Points, Points]:
        """The (row, column) and size of a mark in these cells. Where it is faint, it is placed like the others."""
        marks, chance = self.mark(name), self.kind("letter", "digit") if name == "letter" else self.flag(name)
        own = marks[cells].astype(np.float64)
        if (chance > 0.5).any():
            own = np.where(chance[cells, None] > 0.5, own, np.median(marks[chance > 0.5], axis=0))
        return np.argwhere(cells) + own[:, 1::-1], own[:, 2]


def cell_chances(picture: Picture, lattice: Lattice, margin: int = 0) -> CellChances:
    """The lattice's places and `margin` more on each side. The net always sees what lies round a board."""
    reach = max(margin, 1)
    window = lattice.cropped(-reach, -reach, lattice.height + 2 * reach, lattice.width + 2 * reach)
    whole = CellChances(picture, window, *picture.once((CellChances, window.key), partial(_seen, picture, window)))
    return whole.cropped(reach - margin, reach - margin, lattice.height + 2 * margin, lattice.width + 2 * margin)


def _seen(picture: Picture, window: Lattice) -> tuple[Floats, Floats, Floats, Floats]:
    flat = flatten(picture.rgb, window)
    bands = (np.array_split(band, -(-window.width // MOST_ACROSS), axis=2) for band in _bands(flat))
    outputs = [[_judged(part) for part in band] for band in bands]
    kinds, flags, marks = (
        np.concatenate([np.hstack([part[k] for part in band]) for band in outputs]) for k in range(3)
    )
    marks[..., 2] = np.exp(marks[..., 2].clip(-3, 0))
    shown = cv2.resize(flat[..., 3], (window.width, window.height), interpolation=cv2.INTER_AREA) / np.float32(255)
    return nets.softmax(kinds), nets.sigmoid(flags), marks, np.asarray(shown, np.float32)


def grown(chances: CellChances, belongs: Callable[[CellChances], Flags]) -> CellChances:
    """Cells that were seen with a margin, widened until nothing in the margin belongs to the board."""
    for _ in range(MOST_GROWTH):
        cells, (height, width) = belongs(chances), chances.shown.shape
        top, right, bottom, left = (int(np.rot90(cells, turns)[0, 1:-1].any()) for turns in range(4))
        if not top + right + bottom + left:
            break
        wider = chances.lattice.cropped(1 - top, 1 - left, height - 2 + top + bottom, width - 2 + left + right)
        chances = cell_chances(chances.picture, wider, 1)
    return chances


def _bands(flat: Pixels) -> list[Pixels]:
    cells = flat.reshape(len(flat) // CELL_SIDE, CELL_SIDE, -1, CELL_SIDE, 4)
    return np.array_split(cells, -(-len(cells) // MOST_ACROSS))


def _judged(cells: Pixels) -> list[Floats]:
    height, _, width = cells.shape[:3]
    pixels, colours, around = board_inputs(np.ascontiguousarray(cells).reshape(height * CELL_SIDE, -1, 4))
    outputs = nets.run("board", pixels=pixels.astype(np.float32), colours=colours, around=around)
    return [output.reshape(height, width, *output.shape[1:]) for output in outputs]


def read_print(views: Pixels) -> dict[str, Floats]:
    scores = nets.run_on_patches("print", cell_inputs(views))
    ends = np.cumsum([len(classes) for classes in PRINT_HEADS.values()])
    return dict(zip(PRINT_HEADS, map(nets.softmax, np.split(scores, ends[:-1], axis=1)), strict=True))


def _with_prior(things: Floats, nothing: Floats, there: Floats) -> Floats:
    """A close-up's chances of each thing and of nothing, weighed with the board net's that there is something."""
    prior = there.clip(UNLIKELY, 1 - UNLIKELY)[:, None] ** 0.5
    joint = np.hstack([things * prior, nothing * np.sqrt(1 - prior**2)]) + 1e-9
    return np.asarray(joint / joint.sum(axis=1, keepdims=True), np.float32)
