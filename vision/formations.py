"""Letters of one size in a set figure: round a square, or at the corners and the middle of a hexagon."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solve_shot.vision.colour import Colour, usual_colour
from solve_shot.vision.grid import EMPTY, UNREAD, Letter
from solve_shot.vision.picture import Picture, Pixels
from solve_shot.vision.ring import Complex, Ring
from solve_shot.vision.writing.glyphs import Glyphs
from solve_shot.vision.writing.letters import Reader, Spot, see, settle

MOST_GLYPHS = 150
MOST_RIVALS = 3
MOST_STRAYS = 2  # other such letters among the figure's; any board of letters holds such figures
LIKE_HEIGHT = 0.48  # as a logarithm; lower-case letters differ this much
SLACK = 0.5  # how far a letter may lie from its place, in letters' heights
X_HEIGHT = 0.85  # of a tall letter's, at most
MOST_TILT = 0.08  # in radians
SPANS = (4, 24)  # of a square from side to side, in letters' heights
RADII = (1.8, 7.5)  # of a hexagon
FEWEST_ON_SQUARE = 8
FEWEST_ON_HEXAGON = 6

# A square's twelve places, as x + iy: the way out to each one's side, and its steps along that side.
_OUT = np.repeat([-1j, 1, 1j, -1], 3)
_ALONG = np.outer([1, 1j, 1, 1j], [-1, 0, 1]).ravel()
_HEXAGON = np.array([0, *np.exp(1j * np.pi / 3 * np.arange(6))])


@dataclass(frozen=True, eq=False)
class Formation:
    ring: Ring
    inks: tuple[Colour, ...]  # of each letter
    grounds: tuple[Colour, ...]  # and of what it lies on
    error: float = 0.0  # the letters' mean distance from their places, in their heights


class _Fit(NamedTuple):
    merit: float
    error: float
    points: Complex
    height: float
    short: NDArray[np.bool_]  # which letters are no taller than an x


def find_square(picture: Picture, glyphs: Glyphs, reader: Reader) -> Formation | None:
    """Three letters on each of the top, right, bottom and left sides, each side in reading order."""
    return _best(picture, glyphs, reader, _squares)


def find_hexagon(picture: Picture, glyphs: Glyphs, reader: Reader) -> Formation | None:
    """The middle letter, and then the six others clockwise from the top."""
    return _best(picture, glyphs, reader, _hexagons)


def _best(
    picture: Picture, glyphs: Glyphs, reader: Reader, fits: Callable[[Glyphs], Iterator[_Fit]]
) -> Formation | None:
    rivals = sorted(fits(_lone(glyphs, min(picture.width, picture.height))), key=lambda fit: -fit.merit)
    others = glyphs[_is_plain(glyphs) & (glyphs.capitals != "O")] if rivals else glyphs
    for fit in islice((fit for fit in rivals if _strays(fit, others) <= MOST_STRAYS), MOST_RIVALS):
        seen = see(picture, [Spot(point.real, point.imag, fit.height) for point in fit.points.tolist()])
        if seen.letter.mean() > 0.75 and (seen.letter + seen.digit < 0.2).sum() <= len(fit.points) // 10:
            letters = tuple(map(_checked, settle(seen, reader, lettered=0.99), fit.short))
            ring = Ring(letters, np.column_stack([fit.points.real, fit.points.imag]), fit.height)
            grounds = tuple(map(usual_colour, seen.patches))
            return Formation(ring, tuple(map(_ink, seen.patches, grounds)), grounds, fit.error)
    return None


def _strays(fit: _Fit, letters: Glyphs) -> int:
    points, middle = letters.centres @ (1, 1j), fit.points.mean()
    among = np.abs(points - middle) < 1.25 * np.abs(fit.points - middle).max()
    among &= np.abs(np.log(letters.heights / fit.height)) < LIKE_HEIGHT / 1.5
    return int((np.abs(fit.points[:, None] - points[among]).min(axis=0) > fit.height).sum())


def _checked(letter: Letter, short: bool) -> Letter:
    """Every place has a letter. A small i is found without its dot, and so reads as a short l."""
    if letter.text == EMPTY:
        return Letter(UNREAD, 0.0, doubtful=True)
    return Letter("I", 0.8, ("L",), doubtful=True) if letter.text == "L" and short else letter


def _lone(glyphs: Glyphs, span: float) -> Glyphs:
    """The tallest letters that are in no word. A dot beside a letter reads as an O, and makes no word of it."""
    glyphs = glyphs[(glyphs.letter + glyphs.digit > 0.3) & (glyphs.heights > span / 90)]
    glyphs = glyphs[np.argsort(-glyphs.heights * (glyphs.letter + glyphs.digit))[: 4 * MOST_GLYPHS]]
    (x, y), widths, heights = glyphs.centres.T, glyphs.boxes[:, 2], glyphs.heights
    gaps = (np.abs(x - x[:, None]) - (widths + widths[:, None]) / 2) / heights
    beside = (gaps > -0.1) & (gaps < 0.3) & (np.abs(y - y[:, None]) < 0.3 * heights)
    beside &= (np.abs(np.log(heights / heights[:, None])) < LIKE_HEIGHT) & _is_plain(glyphs) & (glyphs.capitals != "O")
    return glyphs[np.flatnonzero(~beside.any(axis=1))[:MOST_GLYPHS]]


def _is_plain(glyphs: Glyphs) -> NDArray[np.bool_]:
    """Which are surely letters. Any scrap of a line may be an I or an L."""
    return np.asarray((glyphs.letter > 0.9) & ~np.isin(glyphs.capitals, list("IJL")))


def _squares(glyphs: Glyphs) -> Iterator[_Fit]:
    """Each pair of letters that face each other is tried as the middles of two sides."""
    points, heights = glyphs.centres @ (1, 1j), glyphs.heights
    alike = np.abs(np.log(heights / heights[:, None])) < LIKE_HEIGHT
    offsets = (points - points[:, None]) / heights[:, None]
    far, near = np.maximum(offsets.real, offsets.imag), np.minimum(np.abs(offsets.real), np.abs(offsets.imag))
    first, second = np.nonzero(alike & (near < SLACK + MOST_TILT * far) & (far > SPANS[0]) & (far < SPANS[1]))
    middles, spokes = (points[first] + points[second]) / 2, (points[second] - points[first]) / 2
    halves = np.where(spokes.real > spokes.imag, spokes, spokes / 1j)  # from the middle to the right side

    # In half sides from the middle, a letter on a side is 1 out, and some way along.
    around = (points - middles[:, None]) / halves[:, None]
    out, along = np.maximum(abs(around.real), abs(around.imag)), np.minimum(abs(around.real), abs(around.imag))
    on_side = alike[first] & (np.abs(out - 1) < 0.15) & (along < 0.85)
    inside = alike[first] & (out < 0.6) & _is_plain(glyphs)
    flanking = on_side & (along > 0.2)
    for pair in np.flatnonzero(
        (on_side.sum(axis=1) >= FEWEST_ON_SQUARE) & (inside.sum(axis=1) < 2) & flanking.any(axis=1)
    ):
        spread = np.median(along[pair, flanking[pair]])
        places = middles[pair] + halves[pair] * (_OUT + spread * _ALONG)
        yield from _seated(glyphs, places, first[pair], FEWEST_ON_SQUARE)


def _hexagons(glyphs: Glyphs) -> Iterator[_Fit]:
    """Each pair of letters that face each other is tried as two corners. Hexagons stand on a corner or on a side."""
    points, heights = glyphs.centres @ (1, 1j), glyphs.heights
    alike = np.abs(np.log(heights / heights[:, None])) < LIKE_HEIGHT
    spokes = (points - points[:, None]) / 2
    turns, radii = np.angle(spokes) / (np.pi / 6), np.abs(spokes) / heights[:, None]
    upright = (np.abs(turns - turns.round()) < MOST_TILT / (np.pi / 6)) & (turns > -0.5) & (turns < 3.5)
    first, second = np.nonzero(alike & upright & (radii > RADII[0]) & (radii < RADII[1]))
    middles, radius = (points[first] + points[second]) / 2, np.abs(spokes[first, second])
    steps, tilts = np.divmod(turns[first, second] + 0.5, 1)
    top = np.where(steps % 2, -1j, np.exp(-1j * np.pi / 3)) * np.exp(1j * np.pi / 6 * (tilts - 0.5))

    near = alike[first] & (np.abs(points - middles[:, None]) < 1.4 * radius[:, None])
    uncrowded = (near & _is_plain(glyphs)).sum(axis=1) <= len(_HEXAGON) + MOST_STRAYS
    for pair in np.flatnonzero((near.sum(axis=1) >= FEWEST_ON_HEXAGON) & uncrowded):
        yield from _seated(glyphs, middles[pair] + radius[pair] * top[pair] * _HEXAGON, first[pair], FEWEST_ON_HEXAGON)


def _seated(glyphs: Glyphs, places: Complex, model: int, fewest: int) -> Iterator[_Fit]:
    """The fit, if enough of these places have a letter of the model's size."""
    points, heights = glyphs.centres @ (1, 1j), glyphs.heights
    alike = np.abs(np.log(heights / heights[model])) < LIKE_HEIGHT
    misses = np.where(alike, np.abs(places[:, None] - points) / heights[model], np.inf)
    if (seen := misses.min(axis=1) < SLACK).sum() < fewest:
        return
    # The hole in a letter may lie nearer to its place than the letter does.
    members = np.where(misses < SLACK, misses - glyphs.letter - heights / heights[model], np.inf).argmin(axis=1)
    letters = glyphs[members[seen]]
    error, height = float(misses[seen, members[seen]].mean()), float(np.percentile(letters.heights, 65))
    if len(set(letters.capitals)) >= fewest - 1 and error < SLACK / 2:  # a figure of dots reads as so many O's
        short = seen & (heights[members] < X_HEIGHT * np.sort(letters.heights)[-2])
        merit = float(letters.letter.sum()) - 3 * error
        yield _Fit(merit, error, np.where(seen, points[members], places), height, short)


def _ink(patch: Pixels, ground: Colour) -> Colour:
    """The colour in the patch's middle that is least like its ground."""
    quarter = len(patch) // 4
    pixels = patch[quarter:-quarter, quarter:-quarter].reshape(-1, 3)
    unlike = np.abs(pixels.astype(int) - ground).sum(axis=1)
    return usual_colour(pixels[unlike >= 0.8 * unlike.max()])
