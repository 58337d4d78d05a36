"""A ring of letters, as in a letter wheel: large glyphs of one size at the corners of a regular polygon."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from solve_shot.vision.grid import EMPTY, UNREAD, Letter
from solve_shot.vision.lattice import Matrix, Points, project
from solve_shot.vision.letter_grid.tiles import X_HEIGHT
from solve_shot.vision.writing.letters import Reader, Spot, see, settle
from solve_shot.vision.writing.net import QU, Floats

if TYPE_CHECKING:
    from solve_shot.vision.letter_grid.finder import Found
    from solve_shot.vision.picture import Picture
    from solve_shot.vision.writing.glyphs import Glyphs

COUNTS = range(3, 11)
MOST_GLYPHS = 36
MOST_POLYGONS, MOST_RIVALS = 40, 12
LIKE_HEIGHT = 0.33  # as a logarithm: a Q or a J is taller than the rest
LIKE_STROKE = 0.45
LEGIBLE = 0.85
SLACK = 0.2  # how far a letter may lie from its corner, in radii
WIDEST = 7.5  # radius, in letters' heights
NO_GLYPH = -1
RAYS = np.exp(2j * np.pi * np.arange(48) / 48)
DISC_SEEN = 0.7  # the share of its rim; buttons may cover some

Complex = NDArray[np.complexfloating]  # points as x + iy


@dataclass(frozen=True, eq=False)
class Ring:
    letters: tuple[Letter, ...]  # clockwise from the top, and then any at the centre
    centres: Points
    letter_height: float
    on_disc: bool = False
    on_tiles: bool = False  # each letter has a disc of its own
    across: complex = 1  # the way in which its letters' baseline runs, as x + iy

    def moved(self, matrix: Matrix) -> Ring:
        """The same letters after the image has gone through this homography."""
        middle = self.centres.mean(axis=0)
        start, end = project(matrix, [middle, middle + np.array([self.across.real, self.across.imag])]) @ (1, 1j)
        step, centres = complex(end - start), project(matrix, self.centres)
        return replace(self, centres=centres, letter_height=self.letter_height * abs(step), across=step / abs(step))

    def clear_band(self, picture: Picture) -> tuple[float, float]:
        """The top and bottom of the part of the picture in which the wheel's words are shown."""
        top, bottom = float(self.centres[:, 1].min()), float(self.centres[:, 1].max())
        if min(top, picture.height - bottom) > picture.height / 5 or picture.width > 1.2 * picture.height:
            return 0, np.inf
        return (0, top) if top > picture.height - bottom else (bottom, np.inf)


class _Polygon(NamedTuple):
    corners: Complex  # clockwise
    members: NDArray[np.intp]  # each corner's glyph, or NO_GLYPH
    height: float
    error: float  # the letters' mean distance from their corners, in radii
    merit: float

    @property
    def middle(self) -> complex:
        return complex(self.corners.mean())

    @property
    def radius(self) -> float:
        return float(abs(self.corners[0] - self.middle))


def find_ring(picture: Picture, every: Glyphs, found: Found | None, reader: Reader) -> Ring | None:
    if found and found.is_firm(37):
        return None
    glyphs = _large(every, min(picture.width, picture.height))
    if found and found.members.size >= 16 and found.weights.min() > 0:  # so many letters make countless polygons
        glyphs = glyphs[~found.lattice.holds(glyphs.centres)]
    ranked = sorted(_polygons(glyphs), key=lambda polygon: -polygon.merit)[:MOST_POLYGONS]
    rivals = ((polygon, _strays(polygon, glyphs, every)) for polygon in ranked if not _is_amid_letters(polygon, found))
    for polygon, strays in islice((rival for rival in rivals if (rival[1] < 1.3).sum() <= 1), MOST_RIVALS):
        if ring := _ring_at(polygon, strays, glyphs, picture, reader):
            return ring
    return None


def _ring_at(
    polygon: _Polygon, strays: NDArray[np.float64], glyphs: Glyphs, picture: Picture, reader: Reader
) -> Ring | None:
    points = np.where(polygon.members != NO_GLYPH, glyphs.centres[polygon.members] @ (1, 1j), polygon.corners)
    radius, height = polygon.radius, polygon.height
    tile_radii = 0.65 * height, 2.4 * height
    on_disc = _has_rim(picture, polygon.middle, radius + 0.5 * height, radius + 2 * height)
    apart = polygon.error < 0.05 and not ((strays > 0.25) & (strays < 1.8)).any()
    on_tiles = apart and not on_disc and all(_has_rim(picture, point, *tile_radii) for point in points)
    if not (on_disc or on_tiles or _is_plainly_a_ring(polygon, strays, picture)):
        return None
    turns = np.angle((polygon.corners - polygon.middle) * 1j * np.exp(0.3j)) % (2 * np.pi)
    centred = (strays < 0.25).any() or (
        on_tiles and see(picture, _spots([polygon.middle], polygon, glyphs)).letter[0] > 0.9
    )
    spots = _spots([*points[np.argsort(turns)].tolist(), *[polygon.middle] * bool(centred)], polygon, glyphs)
    ring = _read(picture, reader, polygon, spots, on_disc)
    return ring and replace(ring, on_tiles=on_tiles)


def _is_amid_letters(polygon: _Polygon, found: Found | None) -> bool:
    """Some cells of a board of letters may happen to form a ring."""
    if not found or (found.weights > 0.5).sum() <= len(polygon.members) + 1:
        return False
    return bool(found.lattice.holds(np.column_stack([polygon.corners.real, polygon.corners.imag])).all())


def _large(glyphs: Glyphs, span: float) -> Glyphs:
    """The tallest and plainest letters, each once. Scenery has taller ones."""
    glyphs = glyphs[(glyphs.letter + glyphs.digit > 0.3) & (glyphs.heights > span / 60)]
    prominence = np.minimum(glyphs.heights, span / 14) * (0.1 + _legibility(glyphs))
    glyphs = glyphs[np.argsort(-prominence)[: 3 * MOST_GLYPHS]]
    points, heights = glyphs.centres @ (1, 1j), glyphs.heights
    same = (np.abs(points - points[:, None]) < 0.4 * heights) & (glyphs.dark == glyphs.dark[:, None])
    same &= np.abs(np.log(heights / heights[:, None])) < LIKE_HEIGHT
    return glyphs[np.flatnonzero(~np.triu(same, 1).any(axis=0))[:MOST_GLYPHS]]


def _legibility(glyphs: Glyphs) -> Floats:
    """The chance of each glyph's likeliest letter; less for an I, which any upright scrap resembles."""
    chances = (glyphs.chances[:, :26] + glyphs.chances[:, 26:QU]).max(axis=1)
    return np.asarray(chances * np.where(glyphs.boxes[:, 2] < 0.4 * glyphs.heights, 0.7, 1), np.float32)


def _polygons(glyphs: Glyphs) -> Iterator[_Polygon]:
    """Each pair of letters is tried as one side of each polygon. Nearly all its corners must then have a letter."""
    points, legibility = glyphs.centres @ (1, 1j), _legibility(glyphs)
    plain = np.where(legibility > 0.95, np.log(glyphs.heights), np.nan)  # an outlined letter may be dark or light
    alike = _alike(glyphs, glyphs) | (np.abs(plain - plain[:, None]) < LIKE_HEIGHT / 2)
    apart = np.abs(points - points[:, None]) / glyphs.heights
    first, second = np.nonzero(alike & (apart > 1.1) & (apart < WIDEST * 3**0.5) & (points.real > points.real[:, None]))
    seen, heights = set(), glyphs.heights[first]
    for count in COUNTS if len(first) else ():
        turns = np.exp(2j * np.pi * np.arange(count) / count)
        fewest = max(3, count - 1 - count // 7)
        spokes = (points[second] - points[first]) / (turns[1] - 1)
        middles = points[first] - spokes
        within = alike[first] & (np.abs(points - middles[:, None]) < 1.3 * np.abs(spokes)[:, None])
        crowded = within[:, legibility > LEGIBLE].sum(axis=1) > count + 1
        tried = np.flatnonzero((within.sum(axis=1) >= fewest) & ~crowded & (np.abs(spokes) < WIDEST * heights))
        corners = middles[tried, None] + spokes[tried, None] * turns
        misses = np.where(alike[first[tried], None], np.abs(corners[..., None] - points), np.inf)
        near = misses.min(axis=2) < 1.5 * SLACK * np.abs(spokes[tried, None])
        for members in np.where(near, misses.argmin(axis=2), NO_GLYPH)[near.sum(axis=1) >= fewest]:
            key = tuple(sorted(members.tolist()))
            if key not in seen and len(set(key) - {NO_GLYPH}) == count - key.count(NO_GLYPH):
                seen.add(key)
                yield from _fitted(members, turns, points, glyphs.heights, legibility)


def _fitted(
    members: NDArray[np.intp], turns: Complex, points: Complex, heights: NDArray[np.float64], legibility: Floats
) -> Iterator[_Polygon]:
    there = members != NO_GLYPH
    seen, ideal = points[members[there]], turns[there] - turns[there].mean()
    spoke = np.vdot(ideal, seen) / np.vdot(ideal, ideal)
    corners = seen.mean() + spoke * (turns - turns[there].mean())
    errors, height = np.abs(corners[there] - seen) / abs(spoke), float(np.median(heights[members[there]]))
    if errors.max() < SLACK and legibility[members[there]].max() > LEGIBLE and 0.9 < abs(spoke) / height < WIDEST:
        merit = (legibility[members[there]].sum() - 8 * errors.mean() - (~there).sum()) * height**0.5
        yield _Polygon(corners, members, height, float(errors.mean()), float(merit))


def _alike(some: Glyphs, others: Glyphs) -> NDArray[np.bool_]:
    """Whether each of some glyphs could be in one hand with each of the others."""
    heights = np.abs(np.log(some.heights[:, None] / others.heights))
    strokes = np.abs(np.log((some.stroke[:, None] + 1) / (others.stroke + 1)))
    lower = [glyphs.chances[:, 26:QU].sum(axis=1) > 0.5 for glyphs in (some, others)]
    heights -= 0.15 * (lower[0][:, None] | lower[1])  # an ascender makes a small letter much taller
    return np.asarray((heights < LIKE_HEIGHT) & (strokes < LIKE_STROKE) & (some.dark[:, None] == others.dark))


def _strays(polygon: _Polygon, large: Glyphs, every: Glyphs) -> NDArray[np.float64]:
    """How far other such letters lie from the middle, in radii. A lattice has polygons too, but no clear ones."""
    like = every[_alike(large[polygon.members[polygon.members != NO_GLYPH]], every).mean(axis=0) > 0.6]
    like = like[_legibility(like) > LEGIBLE]
    points = like.centres @ (1, 1j)
    radii = np.abs(points - polygon.middle) / polygon.radius
    shuffle = (radii < 0.25) & np.isin(like.capitals, ["X", "Z"])  # that button's icon may look like a letter
    return np.asarray(radii[~shuffle & (np.abs(points[:, None] - polygon.corners).min(axis=1) > 0.6 * polygon.height)])


def _is_plainly_a_ring(polygon: _Polygon, strays: NDArray[np.float64], picture: Picture) -> bool:
    """Without a disc: whether the letters are more than a chance pattern on a sparse board, or a few buttons."""
    missing = (polygon.members == NO_GLYPH).sum()
    if len(polygon.members) - missing > 4:
        return bool(polygon.error < (0.05 if missing else 0.1) and (strays < 1.5).sum() <= 1)
    spokes, depth = (polygon.corners - polygon.middle) / polygon.radius, polygon.middle.imag / picture.height
    if np.abs(spokes + 1j).min() < 0.15:
        placed = depth > 0.6 or polygon.radius > picture.height / 4  # under the thumb, or cropped
    else:  # with a side uppermost, as a board's last tiles may lie too, but higher and closer
        level = np.abs(spokes * np.exp(1j * np.pi / len(spokes)) + 1j).min() < 0.15
        placed = level and not missing and depth > 0.7 and polygon.radius > 2 * polygon.height
    return bool(placed and polygon.error < (0.02 if missing else 0.05) and (strays > 2).all())


def _has_rim(picture: Picture, middle: complex, least: float, most: float) -> bool:
    """Whether an edge runs all round this point, at some radius between these."""
    radii = np.arange(least, most, max(least / 45, 0.8 / picture.scale))
    points = (middle + radii * RAYS[:, None]) * picture.scale
    height, width = picture.small.shape[:2]
    colours = picture.small[points.imag.astype(int).clip(0, height - 1), points.real.astype(int).clip(0, width - 1)]
    steps = np.abs(colours[:, 2:].astype(int) - colours[:, :-2]).max(axis=2)
    edges = steps > 8 + 2 * np.median(steps, axis=1, keepdims=True)
    if edges.any(axis=1).mean() < DISC_SEEN:
        return False
    # The letters' own middle may be a little off the disc's, which moves the edge in and out once in a turn.
    drifts = np.array([x * RAYS.real + y * RAYS.imag for x in range(-4, 5) for y in range(-4, 5)]).round().astype(int)
    windows = sliding_window_view(np.pad(edges, ((0, 0), (6, 6))), edges.shape[1], axis=1)
    return bool(windows[np.arange(len(RAYS)), drifts + 6].mean(axis=1).max() > DISC_SEEN)


def _spots(points: list[complex], polygon: _Polygon, glyphs: Glyphs) -> list[Spot]:
    """Small letters are less tall than a capital, and the dot of an i was found apart from its stem."""
    members = glyphs[polygon.members[polygon.members != NO_GLYPH]]
    lower = members.chances[:, 26:QU].sum() > 1.5 * members.chances[:, :26].sum()
    short = lower & np.isin(members.capitals, list("ACEMNORSUVWXZ"))
    height = float(np.median(members.heights / np.where(short, X_HEIGHT, 1)))
    stems = members.centres[lower & np.isin(members.capitals, ["I", "L"]) & (members.heights < 0.88 * height)] @ (1, 1j)
    return [Spot(p.real, p.imag - 0.15 * height * (p in stems), height) for p in points]


def _read(picture: Picture, reader: Reader, polygon: _Polygon, spots: list[Spot], on_disc: bool) -> Ring | None:
    there, predictions = polygon.members != NO_GLYPH, see(picture, spots)
    unlettered = (predictions.letter + predictions.digit < (0.2 if on_disc or there.all() else 0.8)).sum()
    if predictions.letter.mean() < 0.55 or unlettered > (on_disc and len(spots) > 4):
        return None
    letters = settle(predictions, reader, lettered=0.99)
    if sum(letter.text in "ILT" and letter.doubtful for letter in letters) > len(letters) / 2:  # the lines of a grid
        return None
    if np.mean([letter.confidence for letter in letters]) < 0.5:
        return None
    letters = [letter._replace(text=UNREAD, doubtful=True) if letter.text == EMPTY else letter for letter in letters]
    return Ring(tuple(letters), np.array([spot[:2] for spot in spots]), spots[0].height, on_disc)
