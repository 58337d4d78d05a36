"""Runs of like boxes, discs or dashes, evenly spaced along a line."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from vision.boxes import ROUND, Boxes, Floats
from vision.cutouts import Cutouts
from vision.lattice import Points
from vision.picture import Picture

FAMILIES = 5
WORD_GAP = 1.11  # in pitches: boxes further apart than this are in different runs
MOST_BOXES = 400
LIKE_OUTLINE = 0.6  # the correlation that each side of a box must reach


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

    @cached_property
    def merit(self) -> float:
        """Slots are mostly empty, unlike keys, a logo, a row of icons and the letters of a text."""
        worth = np.where(self.cutouts.lettered, 0.6, np.where(self.cutouts.marked, 0.3, 1))
        return float((worth.sum() - 0.8 * len(self.centres)) * self.size[0] ** 0.5)


def find_runs(picture: Picture, boxes: Boxes, smallest: float = 0, largest: float = np.inf) -> list[Runs]:
    """Each kind of box, of a width between these, that comes in runs; the likeliest to be answer slots first."""
    boxes = boxes[(boxes.sizes[:, 0] > smallest) & (boxes.sizes[:, 0] < largest)]
    square = np.abs(np.log(boxes.sizes[:, 0] / boxes.sizes[:, 1])) < 0.25
    families = [*boxes[square].families(FAMILIES), *boxes[boxes.flat].families(2)]
    found = (_runs(picture, family) for family in families if 2 <= len(family) <= MOST_BOXES)
    return sorted(filter(None, found), key=lambda runs: -runs.merit)


def _runs(picture: Picture, family: Boxes) -> Runs | None:
    if (pitch := _pitch(family)) is None:
        return None
    offsets = family.centres - family.centres[:, None]
    linked = (np.abs(np.abs(offsets[..., 0]) - pitch) < 0.06 * pitch) & (np.abs(offsets[..., 1]) < 0.08 * pitch)
    sure = family[linked.any(axis=1)]
    if len(sure) < 3:
        return None
    size, fill = np.median(sure.sizes, axis=0), np.median(sure.fills)
    centres = family.centres[np.abs(family.fills - fill) < 0.09]
    if sure.flat.all():  # a letter would stand on the dash
        shape, size, centres = "dash", np.full(2, pitch), centres - (0, 0.5 * pitch + size[1])
    else:
        shape, centres = "disc" if fill < ROUND else "square", _completed(picture, centres, sure.centres, size, pitch)
    runs = [run for line in _lines(centres, pitch) for run in _split(line, pitch) if len(run) > 1]
    return Runs(picture, runs, size, shape) if runs else None


def _pitch(family: Boxes) -> float | None:
    """The commonest distance from a box to the next in its line."""
    width, offsets = float(np.median(family.sizes[:, 0])), family.centres - family.centres[:, None]
    gaps = offsets[..., 0][np.abs(offsets[..., 1]) < 0.08 * width + 1]
    gaps = gaps[(gaps > 0.95 * width) & (gaps < 1.65 * width)]
    if len(gaps) < 2:
        return None
    alike = np.abs(gaps - gaps[:, None]) < 0.04 * width + 0.5
    return float(gaps[alike[alike.sum(axis=1).argmax()]].mean())


def _completed(picture: Picture, centres: Points, sure: Points, size: Floats, pitch: float) -> Points:
    """Adds the boxes beside these whose outlines are broken or faint, but have the same cross-section."""
    model = _cross_sections(_cut(picture, sure[:24], size))
    newest = centres
    while len(newest) and len(centres) < MOST_BOXES:
        beside = (newest[:, None] + [(-pitch, 0), (pitch, 0)]).reshape(-1, 2)
        free = np.abs(beside[:, None] - centres).max(axis=2).min(axis=1) > 0.9 * pitch
        beside = beside[free & (beside[:, 0] > 0.4 * pitch) & (beside[:, 0] < picture.width - 0.4 * pitch)]
        if not len(beside):
            break
        likeness = np.einsum("nsd,msd->nms", _cross_sections(_cut(picture, beside, size)), model).max(axis=1)
        newest = beside[likeness.min(axis=1) > LIKE_OUTLINE]
        newest = newest[~np.triu(np.abs(newest - newest[:, None]).max(axis=2) < 0.9 * pitch, 1).any(axis=0)]
        centres = np.concatenate([centres, newest])
    return centres


def _cross_sections(cutouts: Cutouts) -> Floats:
    """The changes in lightness across each side of each box, scaled so that a faint outline is like a clear one."""
    slopes = np.diff(cutouts.profiles.mean(axis=3), axis=2)
    return np.asarray(slopes / (np.linalg.norm(slopes, axis=2, keepdims=True) + 1), np.float64)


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
