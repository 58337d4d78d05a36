"""Everything in an image that is shaped like a letter, a digit or a run of touching letters."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from solve_shot.vision.later import cached_property
from solve_shot.vision.lattice import Points
from solve_shot.vision.picture import Picture, Pixels, flicker, resized
from solve_shot.vision.writing.net import (
    CLASSES,
    DIGIT,
    NOTHING,
    QU,
    SEVERAL,
    SHAPE_SIDE,
    Floats,
    classify_shapes,
    shape_of,
)

LIKE_HEIGHT, LIKE_STROKE = 0.33, 0.45  # as logarithms: a Q or a J is taller than the rest
THRESHOLDS = 4
MIN_HEIGHT = 6  # in the pixels of the small copy
MAX_LETTER_ASPECT = 1.8
MAX_RUN_ASPECT = 22
MAX_COMPONENTS = 12_000  # in all; the last thresholds go without
CROWD, SAMPLE = 700, 60  # of more components than this at one threshold, so many are tried first
NOISE = 0.28  # the flicker of a threshold at which nothing could be told
TEXTURE_KEPT = 150  # the tallest, if the sample is no writing
TURNED_SAMPLE = 150
PLAINLY_UPRIGHT = 14  # kinds of letter, or thereabouts
_ONE_WAY_UP = [CLASSES.index(letter) for letter in "ABDEFGJKPQRTYaefghkrty"]


@dataclass(frozen=True, eq=False, repr=False)
class Glyphs:
    """Columns with a row for each glyph, in the pixels of `Picture.rgb`."""

    boxes: NDArray[np.float64]  # left, top, width, height
    dark: NDArray[np.bool_]  # darker than what is around it
    stroke: NDArray[np.float64]  # the width of its strokes
    chances: Floats  # of being each of `net.CLASSES`

    def __len__(self) -> int:
        return len(self.boxes)

    def __getitem__(self, which: NDArray[Any]) -> "Glyphs":
        return Glyphs(self.boxes[which], self.dark[which], self.stroke[which], self.chances[which])

    @property
    def centres(self) -> Points:
        return self.boxes[:, :2] + self.boxes[:, 2:] / 2

    @property
    def heights(self) -> NDArray[np.float64]:
        return self.boxes[:, 3]

    @property
    def letter(self) -> Floats:
        """The chance of being one letter."""
        return np.asarray(self.chances[:, :QU].sum(axis=1))

    @property
    def digit(self) -> Floats:
        return self.chances[:, DIGIT]

    @cached_property
    def legibility(self) -> Floats:
        """The chance of each one's likeliest letter; less for an I or an O, which any bar or dot resembles."""
        chances = (self.chances[:, :26] + self.chances[:, 26:QU]).max(axis=1)
        return np.asarray(
            chances * np.where((self.boxes[:, 2] < 0.4 * self.heights) | (self.capitals == "O"), 0.7, 1), np.float32
        )

    def like(self, others: "Glyphs") -> NDArray[np.bool_]:
        """Whether each could be in one type with each of the others. A plain letter may be dark or light."""
        heights = np.abs(np.log(self.heights[:, None] / others.heights))
        lower = [glyphs.chances[:, 26:QU].sum(axis=1) > 0.5 for glyphs in (self, others)]
        heights -= 0.15 * (lower[0][:, None] | lower[1])  # an ascender makes a small letter much taller
        strokes = np.abs(np.log((self.stroke[:, None] + 1) / (others.stroke + 1)))
        plain = np.minimum(self.legibility[:, None], others.legibility) > 0.9
        same_pen = (strokes < LIKE_STROKE) & (self.dark[:, None] == others.dark)
        return np.asarray((heights < LIKE_HEIGHT * np.where(same_pen, 1, 0.6)) & (same_pen | plain))

    def lone(self) -> "Glyphs":
        """Those that are in no word, and of those in one place the first."""
        (x, y), widths, heights = self.centres.T, self.boxes[:, 2], self.heights
        alike = np.abs(np.log(heights / heights[:, None])) < LIKE_HEIGHT + 0.15
        level = alike & (np.abs(y - y[:, None]) < 0.3 * heights) & (self.dark == self.dark[:, None])
        gaps = (np.abs(x - x[:, None]) - (widths + widths[:, None]) / 2) / heights
        beside = level & (gaps > -0.1) & (gaps < 0.3) & (self.legibility > 0.9) & ~np.isin(self.capitals, list("JL"))
        again = np.triu(level & (np.abs(x - x[:, None]) < 0.4 * heights), 1).any(axis=0)
        return self[~beside.any(axis=1) & ~again]

    @cached_property
    def capitals(self) -> NDArray[np.str_]:
        """The letter that each would be, in upper case."""
        return np.asarray(np.take(CLASSES, (self.chances[:, :26] + self.chances[:, 26:QU]).argmax(axis=1)))


class _Blots(NamedTuple):
    """Connected components that could be writing."""

    boxes: NDArray[np.float64]  # left, top, width and height in the small copy, and 1 if it is dark
    shapes: Pixels

    @property
    def lone(self) -> NDArray[np.bool_]:
        return self.boxes[:, 2] <= MAX_LETTER_ASPECT * self.boxes[:, 3]


def find_glyphs(picture: Picture) -> Glyphs:
    return _classified(_blots_of(picture), picture.scale)


def quarter_turns(picture: Picture) -> int:
    """How many anticlockwise ones stand the writing up; 0 unless that is plain."""
    blots = _blots_of(picture)
    shapes = blots.shapes[blots.lone]
    shapes = shapes[:: 1 + len(shapes) // TURNED_SAMPLE]

    def variety(quarters: int) -> float:
        """Many kinds of letter count for more than many of one, which may be an icon."""
        chances = classify_shapes(np.ascontiguousarray(np.rot90(shapes, quarters, axes=(1, 2))))
        return float(np.sqrt((chances[:, _ONE_WAY_UP] > 0.9).sum(axis=0)).sum())

    if (upright := variety(0)) > PLAINLY_UPRIGHT:
        return 0
    return int(np.argmax([1.5 * upright + 2, *map(variety, (1, 2, 3))]))


def _blots_of(picture: Picture) -> _Blots:
    return picture.once(_Blots, partial(_find_blots, picture))


def _find_blots(picture: Picture) -> _Blots:
    """At several thresholds, dark and light, each kept once."""
    seen: set[tuple[int, ...]] = set()
    with ThreadPoolExecutor(1) as worker:  # it labels the next thresholds while one's shapes are cut out
        inks = ((ink, dark) for ink, dark in _inks(picture.small_grey) if flicker(ink) < NOISE)
        labelled = [(worker.submit(_labelled, ink), dark) for ink, dark in inks]
        every = (part for labels, dark in labelled for part in _components(*labels.result(), dark, seen))
        found = list(islice(every, MAX_COMPONENTS))
    boxes = np.array([box for box, _ in found], np.float64).reshape(-1, 5)
    return _Blots(boxes, np.array([shape for _, shape in found], np.uint8).reshape(-1, SHAPE_SIDE, SHAPE_SIDE))


def _labelled(ink: cv2.typing.MatLike) -> tuple[Any, Any]:
    """The labels are kept in half the room. Two that then agree lie too far apart to be mistaken."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(ink)
    return labels.astype(np.uint16), stats


def _inks(grey: Pixels) -> Iterator[tuple[cv2.typing.MatLike, bool]]:
    """The image's ink, dark and light, at even thresholds and then at one that follows shadows and faint print."""
    levels = np.bincount(grey[::3, ::3].ravel()).cumsum()
    darkest, lightest = np.searchsorted(levels, levels[-1] * np.array([0.0005, 0.9995])).tolist()
    # The middle thresholds go first, since they give the truest shapes.
    for step in sorted(range(1, THRESHOLDS + 1), key=lambda step: abs(2 * step - THRESHOLDS - 1)):
        level = darkest + (lightest - darkest) * step / (THRESHOLDS + 1)
        light = cv2.threshold(grey, level, 255, cv2.THRESH_BINARY)[1]
        yield cv2.bitwise_not(light), True
        yield light, False

    coarse, window = resized(grey, 0.25), (max(grey.shape) // 100 | 1,) * 2
    around = cv2.blur(coarse.astype(np.float32), window)
    fine = cv2.absdiff(grey, cv2.resize(around.astype(np.uint8), grey.shape[::-1]))
    margin = np.maximum(cv2.blur(resized(np.asarray(fine), 0.25), window), 9)
    yield cv2.compare(grey, cv2.resize((around - margin).clip(0).astype(np.uint8), grey.shape[::-1]), cv2.CMP_LT), True
    ceiling = (around + margin).clip(max=255).astype(np.uint8)
    yield cv2.compare(grey, cv2.resize(ceiling, grey.shape[::-1]), cv2.CMP_GT), False


def _components(labels: Any, stats: Any, dark: bool, seen: set[tuple[int, ...]]) -> Iterator[tuple[Any, Pixels]]:
    """The box and the shape of each component that could be writing, but for those whose box was seen before."""
    _, _, widths, heights, areas = stats.T
    fill = areas / np.maximum(widths * heights, 1)
    sized = (heights >= MIN_HEIGHT) & (heights <= 0.45 * max(labels.shape))
    lone = (widths >= 0.04 * heights) & (widths <= MAX_LETTER_ASPECT * heights) & (fill > 0.1)
    wide = (widths > MAX_LETTER_ASPECT * heights) & (widths <= MAX_RUN_ASPECT * heights) & (fill > 0.2) & (fill < 0.8)
    kept = np.flatnonzero((sized & (lone | wide))[1:]) + 1
    kept = kept[np.argsort(-heights[kept], kind="stable")]

    def mask_of(label: int) -> Pixels:
        x, y, width, height, _ = stats[label].tolist()
        return np.asarray((labels[y : y + height, x : x + width] == label % 2**16).view(np.uint8) * np.uint8(255))

    # The taller half is tried, since writing may stand among specks.
    if len(kept) > CROWD and _is_texture(
        [mask_of(label) for label in kept[: len(kept) // 2 : len(kept) // 2 // SAMPLE]]
    ):
        kept = kept[: TEXTURE_KEPT if len(kept) > 3 * CROWD else CROWD]
    for label, (x, y, width, height, _) in zip(kept.tolist(), stats[kept].tolist(), strict=True):
        if (box := (x, y, width, height, dark)) not in seen:
            seen.add(box)
            mask = mask_of(label)
            if width <= MAX_LETTER_ASPECT * height:
                yield box, shape_of(mask)
            elif _is_run(mask):
                yield box, _RUN


def _is_texture(masks: list[Pixels]) -> bool:
    chances = classify_shapes(np.array([shape_of(mask) for mask in masks]))
    return bool((chances[:, :NOTHING].max(axis=1) > 0.8).mean() < 0.2)


_RUN = np.zeros((SHAPE_SIDE, SHAPE_SIDE), np.uint8)  # stands for a shape that the net need not see


def _is_run(mask: Pixels) -> bool:
    """Letters that touch, or are struck through, cross a line along them many times; frames and buttons do not."""
    height, width = mask.shape
    lines = mask[[height // 5, height // 3, -1 - height // 3, -1 - height // 5]]
    crossings = np.count_nonzero(lines[:, 1:] != lines[:, :-1], axis=1)
    rim = np.count_nonzero(mask[[1, 2, -3, -2]], axis=1)
    framed = min(rim[:2].max(), rim[2:].max()) > 0.9 * width - height / 2 and width > 2.5 * height
    return bool(crossings.mean() > 1.5 * width / height and not framed)


def _classified(blots: _Blots, scale: float) -> Glyphs:
    (boxes, squares), lone = blots, blots.lone
    chances = np.zeros((len(boxes), len(CLASSES)), np.float32)
    chances[~lone, SEVERAL] = 1
    chances[lone] = classify_shapes(squares[lone])

    ink = np.pad(squares, ((0, 0), (1, 1), (1, 1))).astype(np.float32)
    outline = np.abs(np.diff(ink, axis=1)).sum(axis=(1, 2)) + np.abs(np.diff(ink, axis=2)).sum(axis=(1, 2))
    stroke = 2 * ink.sum(axis=(1, 2)) / (outline + 1) * boxes[:, 2:4].max(axis=1) / SHAPE_SIDE
    glyphs = Glyphs(boxes[:, :4], boxes[:, 4] > 0, stroke / scale, chances)[chances[:, NOTHING] < 0.9]
    glyphs = glyphs[_distinct(glyphs)]
    return Glyphs(glyphs.boxes / scale, glyphs.dark, glyphs.stroke, glyphs.chances)


def _distinct(glyphs: Glyphs) -> NDArray[np.intp]:
    """Of the components that are one glyph at several thresholds, the most legible."""
    legibility = np.round(glyphs.letter + glyphs.digit + 0.6 * glyphs.chances[:, SEVERAL], 1)
    edges = np.hstack([glyphs.boxes[:, :2], glyphs.boxes[:, :2] + glyphs.boxes[:, 2:]]).astype(int).tolist()
    middles = (glyphs.centres // 4).astype(int).tolist()
    near: dict[tuple[int, int], list[int]] = {}
    kept = []
    for index in np.argsort(-legibility, kind="stable").tolist():
        (left, top, right, bottom), (x, y) = edges[index], middles[index]
        slack = 2 + 0.12 * (bottom - top)
        if not any(
            max(abs(left - a), abs(top - b), abs(right - c), abs(bottom - d)) <= slack
            for a, b, c, d in map(edges.__getitem__, near.get((x, y), ()))
        ):
            kept.append(index)
            for place in ((x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)):
                near.setdefault(place, []).append(index)
    return np.array(kept, np.intp)
