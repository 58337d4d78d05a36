"""Runs of like boxes, discs or dashes, evenly spaced along a line."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from solve_shot.vision.box_grid.boxes import ROUND, Boxes, Flags, Floats
from solve_shot.vision.box_grid.cutouts import MARGIN, SIDE, Cutouts
from solve_shot.vision.later import cached_property
from solve_shot.vision.lattice import Points
from solve_shot.vision.picture import Picture

FAMILIES = 5
MOST_RIVALS = 3
BOTTOM = 1  # of top, bottom, left and right
WORTH = {"square": 1.0, "disc": 1.0, "dash": 0.45}  # the edges of boxes look like dashes
WORD_GAP = 1.11  # in pitches: boxes further apart than this are in different runs
MOST_BOXES = 400
STRICTNESS = 0.6  # how like the usual outline a box's must be, where the usual box scores 1


@dataclass(frozen=True, eq=False)
class Runs:
    """Runs of one kind of box, in reading order."""

    picture: Picture
    centres: list[Points]
    size: Floats
    shape: str  # "square", "disc" or "dash"

    @property
    def lengths(self) -> list[int]:
        return list(map(len, self.centres))

    @cached_property
    def cutouts(self) -> Cutouts:
        return _cut(self.picture, np.concatenate(self.centres), self.size)

    @property
    def are_keys(self) -> bool:
        """Whether they are lettered, and begin with the two long rows of a keyboard."""
        return self.lengths[:2] in ([10, 9], [10, 10]) and bool(self.cutouts.lettered.mean() > 0.8)

    @cached_property
    def merit(self) -> float:
        """Slots are mostly empty, unlike keys, a logo, a row of icons and the letters of a text."""
        worth = np.where(self.cutouts.lettered, 0.6, np.where(self.cutouts.marked, 0.3, 1))
        return float((worth.sum() - 0.8 * len(self.centres)) * self.size[0] ** 0.5 * WORTH[self.shape])


class _Row(NamedTuple):
    """Like boxes, of which some stand side by side."""

    centres: Points
    linked: Flags  # which have a neighbour one pitch away
    size: Floats
    pitch: float
    shape: str

    @property
    def promise(self) -> float:
        return float(self.linked.sum() * self.size[0] ** 0.5 * WORTH[self.shape])


def find_runs(
    picture: Picture, boxes: Boxes, smallest: float = 0, largest: float = np.inf, strictness: float = STRICTNESS
) -> list[Runs]:
    """Each kind of box, of a width between these, that comes in runs; the likeliest to be answer slots first."""
    boxes = boxes[(boxes.sizes[:, 0] > smallest) & (boxes.sizes[:, 0] < largest)]
    square = np.abs(np.log(boxes.sizes[:, 0] / boxes.sizes[:, 1])) < 0.25
    families = [*boxes[square].families(FAMILIES), *boxes[boxes.flat].families(2)]
    rows = sorted(filter(None, map(_row, families)), key=lambda row: -row.promise)[:MOST_RIVALS]
    found = (_runs(picture, row, strictness) for row in rows if row.promise > rows[0].promise / 4)
    rivals = sorted(filter(None, found), key=lambda runs: -runs.merit)
    if any(runs.are_keys for runs in rivals):  # their edges pass for dashes
        return [runs for runs in rivals if runs.shape != "dash" and not runs.are_keys]
    return rivals


def _row(family: Boxes) -> _Row | None:
    if not 3 <= len(family) <= MOST_BOXES or (pitch := _pitch(family)) is None:
        return None
    offsets = np.abs(family.centres - family.centres[:, None])
    beside = (np.abs(offsets[..., 0] - pitch) < 0.06 * pitch) & (offsets[..., 1] < 0.08 * pitch)
    linked = np.asarray(beside.any(axis=1))
    if linked.sum() < 3:
        return None
    size, fill = np.median(family.sizes[linked], axis=0), np.sort(family.fills[linked])[linked.sum() // 2]
    if family.flat.all():  # a letter would stand on the dash
        return _Row(family.centres - (0, (pitch + size[1]) / 2), linked, np.full(2, pitch), pitch, "dash")
    alike = np.abs(family.fills - fill) < 0.09
    return _Row(family.centres[alike], linked[alike], size, pitch, "disc" if fill < ROUND else "square")


def _runs(picture: Picture, row: _Row, strictness: float) -> Runs | None:
    lines = _lines(_checked(picture, row, strictness), row.pitch)
    runs = [run for line in lines for run in _split(line, row.pitch) if len(run) > 1]
    by_chance = 2 * sum(len(run) == 2 for run in runs) >= sum(map(len, runs)) / 2  # as letters in print may pair up
    return None if by_chance else Runs(picture, runs, row.size, row.shape)


def _pitch(family: Boxes) -> float | None:
    """The commonest distance from a box to the next in its line."""
    width, offsets = float(np.median(family.sizes[:, 0])), family.centres - family.centres[:, None]
    gaps = offsets[..., 0][np.abs(offsets[..., 1]) < 0.08 * width + 1]
    gaps = gaps[(gaps > 0.95 * width) & (gaps < 1.65 * width)]
    if len(gaps) < 2:
        return None
    alike = np.abs(gaps - gaps[:, None]) < 0.04 * width + 0.5
    return float(gaps[alike[alike.sum(axis=1).argmax()]].mean())


def _checked(picture: Picture, row: _Row, strictness: float) -> Points:
    """Compares outlines: a gap between boxes is dropped, and a box whose outline is broken or faint is added."""
    centres, linked, size, pitch, shape = row
    cutouts, drawn = _cut(picture, centres, size), [BOTTOM] if shape == "dash" else [0, 1, 2, 3]
    outlines, marked = _outlines(cutouts, drawn), cutouts.marked
    means = [outlines[kind].mean(axis=0) for kind in (linked & ~marked, linked & marked) if kind.any()]
    models = np.array([mean / (mean @ mean) for mean in means if mean @ mean > 0.2 * len(drawn)])
    if not len(models):
        return centres[:0]
    newest = centres = centres[marked | ((outlines @ models.T).max(axis=1) > strictness)]
    while len(newest) and len(centres) < MOST_BOXES:
        beside = (newest[:, None] + [(-pitch, 0), (pitch, 0)]).reshape(-1, 2)
        free = np.abs(beside[:, None] - centres).max(axis=2).min(axis=1) > 0.85 * pitch
        beside = beside[free & (beside[:, 0] > 0.4 * pitch) & (beside[:, 0] < picture.width - 0.4 * pitch)]
        if not len(beside):
            break
        newest = beside[(_outlines(_cut(picture, beside, size), drawn) @ models.T).max(axis=1) > strictness]
        newest = newest[~np.triu(np.abs(newest - newest[:, None]).max(axis=2) < 0.85 * pitch, 1).any(axis=0)]
        centres = np.concatenate([centres, newest])
    return centres


def _outlines(cutouts: Cutouts, drawn: list[int]) -> NDArray[np.float32]:
    """The changes in lightness across these sides of each box, scaled so that a faint side is like a clear one."""
    grey = cv2.cvtColor(cutouts.pixels.reshape(-1, SIDE, 3), cv2.COLOR_RGB2GRAY).reshape(-1, SIDE, SIDE)
    views = (grey[:, :, MARGIN:-MARGIN:2], grey[:, MARGIN:-MARGIN:2].swapaxes(1, 2))
    sides = np.stack([view[:, ::way][:, : 2 * MARGIN + 4] for view in views for way in (1, -1)], 1).astype(np.float32)
    slopes = (sides[:, drawn, 2:] - sides[:, drawn, :-2]).reshape(len(grey), len(drawn), -1)
    return np.asarray(slopes / (np.linalg.norm(slopes, axis=2, keepdims=True) + 10)).reshape(len(grey), -1)


def _cut(picture: Picture, centres: Points, size: Floats) -> Cutouts:
    return Cutouts(picture, centres, np.broadcast_to(np.diag(size), (len(centres), 2, 2)))


def _lines(centres: Points, pitch: float) -> list[Points]:
    centres = centres[np.argsort(centres[:, 1])]
    lines = np.split(centres, np.flatnonzero(np.diff(centres[:, 1]) > 0.15 * pitch) + 1)
    return [line[np.argsort(line[:, 0])] for line in lines]


def _split(line: Points, pitch: float) -> list[Points]:
    gaps = np.diff(line[:, 0]) / pitch
    ends = [0, *(np.flatnonzero((gaps > WORD_GAP) | (gaps < 1 / WORD_GAP)) + 1), len(line)]
    return [line[start:end] for start, end in pairwise(ends)]
