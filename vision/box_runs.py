"""Runs of like boxes, discs or dashes, evenly spaced along a line."""

from itertools import pairwise
from typing import Literal, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from solve_shot.vision.boxes import ROUND, Boxes, Flags, Floats
from solve_shot.vision.colour import grounds_and_inks
from solve_shot.vision.lattice import Points
from solve_shot.vision.picture import Picture, resized

Shape = Literal["square", "disc", "dash"]

FAMILIES = 6
MOST_RIVALS = 4
BOTTOM = 1  # of top, bottom, left and right
WORTH = {"square": 1.0, "disc": 1.0, "dash": 0.45}  # the edges of boxes look like dashes
WORD_GAP = 1.11  # in pitches: boxes further apart than this are in different runs
MOST_BOXES = 400
STRICTNESS, FAINT = 0.6, 0.4  # how like the usual outline a box's must be, where the usual box scores 1


INK = 40  # levels by which a letter or an icon differs from its box

# Points across a box's top, bottom, left and right, in sides from its middle: by side, depth and place along it.
_EDGES = np.array([1, -1, -1j, 1j])[:, None, None] * np.add.outer(
    1j * np.linspace(-0.59, -0.31, 12), np.linspace(-0.47, 0.47, 20)
)


class Runs(NamedTuple):
    """Runs of one kind of box, in reading order."""

    centres: list[Points]
    size: Floats
    shape: Shape
    faint: Points  # the places beside them that have part of such an outline


class _Family(NamedTuple):
    """Like boxes, of which some stand side by side."""

    centres: Points
    linked: Flags  # which have a neighbour one pitch away
    size: Floats
    pitch: float
    shape: Shape

    @property
    def promise(self) -> float:
        return float(self.linked.sum() * self.size[0] ** 0.5 * WORTH[self.shape])


def find_runs(picture: Picture, boxes: Boxes) -> list[Runs]:
    """Each kind of box that comes in runs."""
    square = np.abs(np.log(boxes.sizes[:, 0] / boxes.sizes[:, 1])) < 0.25
    dashes = boxes.flat & (boxes.sizes[:, 0] < picture.width / 4)  # not buttons and rules
    families = [*boxes[square].families(FAMILIES), *boxes[dashes].families(FAMILIES // 2)]
    rows = sorted(filter(None, map(_family, families)), key=lambda row: -row.promise)[:MOST_RIVALS]
    return [runs for row in rows if row.promise > rows[0].promise / 6 and (runs := _runs(picture, row))]


def _family(family: Boxes) -> _Family | None:
    if not 3 <= len(family) <= MOST_BOXES or (pitch := _pitch(family)) is None:
        return None
    offsets = np.abs(family.centres - family.centres[:, None])
    beside = (np.abs(offsets[..., 0] - pitch) < 0.06 * pitch) & (offsets[..., 1] < 0.08 * pitch)
    linked = np.asarray(beside.any(axis=1))
    if linked.sum() < 3:
        return None
    size, fill = np.median(family.sizes[linked], axis=0), np.sort(family.fills[linked])[linked.sum() // 2]
    if family.flat.all():  # a letter would stand on the dash
        return _Family(family.centres - (0, (pitch + size[1]) / 2), linked, np.full(2, pitch), pitch, "dash")
    alike = np.abs(family.fills - fill) < 0.09
    return _Family(family.centres[alike], linked[alike], size, pitch, "disc" if fill < ROUND else "square")


def _runs(picture: Picture, row: _Family) -> Runs | None:
    centres, faint = _checked(picture, row)
    lines = _lines(centres, row.pitch)
    runs = [run for line in lines for run in _split(line, row.pitch) if len(run) > 1]
    by_chance = 2 * sum(len(run) == 2 for run in runs) >= sum(map(len, runs)) / 2  # as letters in print may pair up
    return None if by_chance else Runs(runs, row.size, row.shape, faint)


def _pitch(family: Boxes) -> float | None:
    """The commonest distance from a box to the next in its line."""
    width, offsets = float(np.median(family.sizes[:, 0])), family.centres - family.centres[:, None]
    gaps = offsets[..., 0][np.abs(offsets[..., 1]) < 0.08 * width + 1]
    gaps = gaps[(gaps > 0.95 * width) & (gaps < 1.65 * width)]
    if len(gaps) < 2:
        return None
    alike = np.abs(gaps - gaps[:, None]) < 0.04 * width + 0.5
    return float(gaps[alike[alike.sum(axis=1).argmax()]].mean())


def _checked(picture: Picture, row: _Family) -> tuple[Points, Points]:
    """Compares outlines: a gap between boxes is dropped, and a box whose outline is broken or faint is added."""
    centres, linked, size, pitch, shape = row
    drawn, (grounds, inks) = (
        [BOTTOM] if shape == "dash" else [0, 1, 2, 3],
        grounds_and_inks(picture, centres, size.min()),
    )
    outlines, marked = _outlines(picture, centres, size, drawn), np.abs(inks - grounds).max(axis=1) > INK
    means = [outlines[kind].mean(axis=0) for kind in (linked & ~marked, linked & marked) if kind.any()]
    models = np.array([mean / (mean @ mean) for mean in means if mean @ mean > 0.2 * len(drawn)])
    if not len(models):
        return centres[:0], centres[:0]
    faint = centres[:0]
    newest = centres = centres[marked | ((outlines @ models.T).max(axis=1) > STRICTNESS)]
    while len(newest) and len(centres) < MOST_BOXES:
        beside = (newest[:, None] + [(-pitch, 0), (pitch, 0)]).reshape(-1, 2)
        free = np.abs(beside[:, None] - centres).max(axis=2).min(axis=1) > 0.85 * pitch
        beside = beside[free & (beside[:, 0] > 0.4 * pitch) & (beside[:, 0] < picture.width - 0.4 * pitch)]
        if not len(beside):
            break
        likeness = (_outlines(picture, beside, size, drawn) @ models.T).max(axis=1)
        newest, faint = (
            beside[likeness > STRICTNESS],
            np.vstack([faint, beside[(likeness > FAINT) & (likeness <= STRICTNESS)]]),
        )
        newest = newest[~np.triu(np.abs(newest - newest[:, None]).max(axis=2) < 0.85 * pitch, 1).any(axis=0)]
        centres = np.concatenate([centres, newest])
    return centres, faint


def _outlines(picture: Picture, centres: Points, size: Floats, drawn: list[int]) -> NDArray[np.float32]:
    """The changes in lightness across these sides of each box, scaled so that a faint side is like a clear one."""
    scale = min(1.0, 40 / float(size.min()))  # or thin lines would fall between the samples
    grey = picture.once((_outlines, round(scale, 1)), lambda: resized(picture.grey, max(round(scale, 1), 0.1)))
    points = centres[:, None, None, None] + np.stack([_EDGES[drawn].real, _EDGES[drawn].imag], axis=-1) * size
    mesh = ((points + 0.5) * grey.shape[1] / picture.width - 0.5).astype(np.float32).reshape(len(centres), -1, 2)
    sides = cv2.remap(grey, mesh[..., 0], mesh[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    sides = sides.reshape(points.shape[:-1]).astype(np.float32)
    slopes = (sides[:, :, 2:] - sides[:, :, :-2]).reshape(len(centres), len(drawn), -1)
    return np.asarray(slopes / (np.linalg.norm(slopes, axis=2, keepdims=True) + 10)).reshape(len(centres), -1)


def _lines(centres: Points, pitch: float) -> list[Points]:
    centres = centres[np.argsort(centres[:, 1])]
    lines = np.split(centres, np.flatnonzero(np.diff(centres[:, 1]) > 0.15 * pitch) + 1)
    return [line[np.argsort(line[:, 0])] for line in lines]


def _split(line: Points, pitch: float) -> list[Points]:
    gaps = np.diff(line[:, 0]) / pitch
    ends = [0, *(np.flatnonzero((gaps > WORD_GAP) | (gaps < 1 / WORD_GAP)) + 1), len(line)]
    return [line[start:end] for start, end in pairwise(ends)]
