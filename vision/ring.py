"""A ring of letters, as in a letter wheel: large glyphs of one size at the corners of a regular polygon."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from vision.grid import EMPTY, UNREAD, Letter
from vision.lattice import Points
from vision.letters import Spot, see, settle

if TYPE_CHECKING:
    from vision.glyphs import Glyphs
    from vision.picture import Picture
    from vision.reading import Reading

COUNTS = range(3, 11)
MOST_GLYPHS = 24  # the tallest, among which a wheel's letters always are
LIKE_HEIGHT = 0.33  # as a logarithm: a Q or a J is taller than the rest
SLACK = 0.2  # how far a letter may lie from its corner, in radii
NO_GLYPH = -1

Complex = NDArray[np.complex128]  # points as x + iy


@dataclass(frozen=True, eq=False)
class Ring:
    letters: tuple[Letter, ...]  # clockwise from the top
    centres: Points
    letter_height: float
    on_disc: bool = False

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

    @property
    def middle(self) -> complex:
        return complex(self.corners.mean())

    @property
    def radius(self) -> float:
        return float(abs(self.corners[0] - self.middle))


def find_ring(reading: Reading) -> Ring | None:
    glyphs = _large(reading.glyphs)
    rivals = [polygon for polygon in _polygons(glyphs) if _stands_clear(polygon, reading.glyphs)]
    rivals.sort(key=lambda polygon: -((polygon.members != NO_GLYPH).sum() - 5 * polygon.error) * polygon.height)
    for polygon in rivals[:4]:
        on_disc = _on_disc(reading.picture, polygon)
        if (on_disc or _is_plainly_a_ring(polygon)) and (ring := _read(reading, polygon, glyphs, on_disc)):
            return ring
    return None


def _large(glyphs: Glyphs) -> Glyphs:
    """The tallest letters, without the holes in them and their outlines."""
    glyphs = glyphs[glyphs.letter + glyphs.digit > 0.3]
    glyphs = glyphs[np.argsort(-glyphs.heights * (0.6 + 0.4 * glyphs.letter))[: 3 * MOST_GLYPHS]]
    points, heights = glyphs.centres @ (1, 1j), glyphs.heights
    same = (np.abs(points - points[:, None]) < 0.4 * heights[:, None]) & (heights > 0.72 * heights[:, None])
    return glyphs[np.flatnonzero(~np.triu(same, 1).any(axis=0))[:MOST_GLYPHS]]


def _polygons(glyphs: Glyphs) -> Iterator[_Polygon]:
    """Each pair of letters is tried as one side of each polygon. All its corners but one must then have a letter."""
    points, sizes = glyphs.centres @ (1, 1j), np.log(glyphs.heights)
    alike = np.abs(sizes - sizes[:, None]) < LIKE_HEIGHT
    apart = np.abs(points - points[:, None]) / glyphs.heights
    first, second = np.nonzero(alike & (apart > 1.1) & (apart < 7) & (points.real > points.real[:, None]))
    seen = set()
    for count in COUNTS if len(first) else ():
        turns = np.exp(2j * np.pi * np.arange(count) / count)
        spokes = (points[second] - points[first]) / (turns[1] - 1)
        corners = (points[first] - spokes)[:, None] + spokes[:, None] * turns
        misses = np.where(alike[first, None], np.abs(corners[..., None] - points), np.inf)
        near = misses.min(axis=2) < 1.5 * SLACK * np.abs(spokes)[:, None]
        for members in np.where(near, misses.argmin(axis=2), NO_GLYPH)[near.sum(axis=1) >= max(3, count - 1)]:
            if (key := tuple(sorted(members.tolist()))) not in seen and len(set(key)) == count:
                seen.add(key)
                yield from _fitted(members, turns, points, glyphs)


def _fitted(members: NDArray[np.intp], turns: Complex, points: Complex, glyphs: Glyphs) -> Iterator[_Polygon]:
    there = members != NO_GLYPH
    seen, ideal = points[members[there]], turns[there] - turns[there].mean()
    spoke = np.vdot(ideal, seen) / np.vdot(ideal, ideal)
    corners = seen.mean() + spoke * (turns - turns[there].mean())
    errors, height = np.abs(corners[there] - seen) / abs(spoke), float(np.median(glyphs.heights[members[there]]))
    if errors.max() < SLACK and 0.9 < abs(spoke) / height < 5.5:
        yield _Polygon(corners, members, height, float(errors.mean()))


def _stands_clear(polygon: _Polygon, glyphs: Glyphs) -> bool:
    """Letters on a lattice or in lines of text also make polygons, but have others in and around them."""
    like = glyphs[(np.abs(np.log(glyphs.heights / polygon.height)) < 0.25) & (glyphs.letter > 0.8)]
    points = like.centres @ (1, 1j)
    strays = np.abs(points[:, None] - polygon.corners).min(axis=1) > 0.6 * polygon.height
    reach = np.abs(points[strays] - polygon.middle) / polygon.radius
    central = like.capitals[strays][reach < 0.25]  # the icon that shuffles the letters may look like one
    return bool(((reach >= 0.25) & (reach < 1.5)).sum() <= (len(polygon.corners) > 4) and set(central) <= set("XOCSZ"))


def _is_plainly_a_ring(polygon: _Polygon) -> bool:
    """Without a disc: every letter is there, and they do not merely form a board of two rows or a few buttons."""
    spokes = (polygon.corners - polygon.middle) / polygon.radius
    upright = np.abs(spokes + 1j).min() < 0.15
    regular = polygon.error < (0.1 if len(spokes) > 4 else 0.05)
    return bool((polygon.members != NO_GLYPH).all() and regular and (upright or len(spokes) > 4))


def _on_disc(picture: Picture, polygon: _Polygon) -> bool:
    """Whether an edge runs all round the letters."""
    radii = np.arange(polygon.radius + 0.5 * polygon.height, polygon.radius + 2 * polygon.height, polygon.radius / 40)
    points = (polygon.middle + radii * np.exp(2j * np.pi * np.arange(48) / 48)[:, None]) * picture.scale
    height, width = picture.small.shape[:2]
    colours = picture.small[points.imag.astype(int).clip(0, height - 1), points.real.astype(int).clip(0, width - 1)]
    steps = np.abs(colours[:, 2:].astype(int) - colours[:, :-2]).max(axis=2)
    edges = steps > 8 + 2 * np.median(steps, axis=1, keepdims=True)
    # The letters' own middle may be a little off the disc's, which moves the edge in and out once in a turn.
    angles = 2 * np.pi * np.arange(48) / 48
    drifts = np.array([x * np.cos(angles) + y * np.sin(angles) for x in range(-4, 5) for y in range(-4, 5)])
    depths = (np.arange(edges.shape[1]) + drifts.round().astype(int)[..., None]).clip(0, edges.shape[1] - 1)
    return bool(edges[np.arange(48)[:, None], depths].mean(axis=1).max() > 0.7)


def _read(reading: Reading, polygon: _Polygon, glyphs: Glyphs, on_disc: bool) -> Ring | None:
    there = polygon.members != NO_GLYPH
    points = np.where(there, glyphs.centres[polygon.members] @ (1, 1j), polygon.corners)
    turn = np.angle((polygon.corners - polygon.middle) * 1j * np.exp(0.3j)) % (2 * np.pi)
    points = points[np.argsort(turn)]
    sight = see(reading.picture, [Spot(point.real, point.imag, polygon.height) for point in points.tolist()])
    unlettered = (sight.letter + sight.digit < 0.2).sum()
    if sight.letter.mean() < 0.55 or unlettered > (on_disc and len(points) > 4):
        return None
    letters = settle(sight, reading.script, lettered=0.99)
    letters = [letter._replace(text=UNREAD, doubtful=True) if letter.text == EMPTY else letter for letter in letters]
    return Ring(tuple(letters), np.column_stack([points.real, points.imag]), polygon.height, on_disc)
