"""Finding the lattice on which letters of one size lie.

Four letters at the corners of a rectangle seed a lattice, which grows for as long as its cells hold letters.
"""

from collections.abc import Hashable, Iterator
from itertools import compress
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from solve_shot.vision.cells import spots_of
from solve_shot.vision.lattice import Cell, Lattice
from solve_shot.vision.writing.glyphs import Glyphs
from solve_shot.vision.writing.net import QU, SEVERAL
from solve_shot.vision.writing.patches import Spot

MAX_ANCHORS = 300
MAX_SEEDS = 40
MOST_BOARDS = 8
MAX_SIDE = 110
MAX_ASPECT = 3.2
ON_POINT = 0.26  # of a cell: how far a letter may lie from its place
CELL_COST = 0.17  # what a cell must be worth for the board to grow by it
EMPTY_COST = 0.25
STRAY_COST = 0.7  # for a letter between places, as in running text
MIN_MEAN = 0.3
FIRM = 0.8  # a lattice whose average cell speaks for it this much is full of letters
PROSE_JITTER = 0.115  # a board's is under half of this, even by hand
MOST_PAIRS = 200_000
NO_GLYPH = -1


class LetterLattice(NamedTuple):
    lattice: Lattice
    glyphs: Glyphs
    members: NDArray[np.intp]  # each cell's place in `glyphs`, or NO_GLYPH
    weights: NDArray[np.float64]  # how much each cell speaks for the lattice, up to 1

    @property
    def taken(self) -> NDArray[np.bool_]:
        """Which cells have a glyph."""
        return np.asarray(self.members != NO_GLYPH)

    @property
    def likeness(self) -> float:
        return float(self.weights[self.taken].mean())

    def spots_on(self, lattice: Lattice) -> dict[Cell, Spot]:
        """Where to look at its letters, by the cells of this part of its lattice."""
        spots = spots_of(self.seated, row_steps(self.lattice, np.argwhere(self.taken)))
        on = compress(spots, lattice.holds(self.seated.centres))
        return {(r, c): spot for (r, c), spot in zip(lattice.cells_at(self.seated.centres).tolist(), on, strict=True)}

    @property
    def seated(self) -> Glyphs:
        return self.glyphs[self.members[self.taken]]

    @property
    def paired(self) -> NDArray[np.float64]:
        """Where a like letter stands close beside one of its own, as in a tile of two."""
        own, others = self.seated, self.glyphs[self.glyphs.letter > 0.9]
        if len(own) * len(others) > MOST_PAIRS:
            return own.centres[:0]
        feet, other_feet = (glyphs.boxes[:, :2] + glyphs.boxes[:, 2:] * (0.5, 1) for glyphs in (own, others))
        across, down = np.abs(feet[:, None] - other_feet).transpose(2, 0, 1)
        heights, gaps = own.heights[:, None], across - (own.boxes[:, 2:3] + others.boxes[:, 2]) / 2
        alike = (np.abs(others.heights / heights - 1.1) < 0.3) & (own.dark[:, None] == others.dark)
        near = (gaps > -0.05 * heights) & (gaps < 0.4 * heights) & (across < 0.45 * self.lattice.pitch)
        return np.asarray(own.centres[(alike & near & (down < 0.1 * heights)).any(axis=1)])

    @property
    def jitter(self) -> float:
        """How far each letter lies to the side of the one above it, in cells. A curled page does not add to this."""
        x = np.where(self.taken, self.lattice.places(self.glyphs.centres[self.members])[..., 1], np.nan)
        steps = np.abs(np.diff(x, axis=0))
        return float(np.nanmean(steps)) if np.isfinite(steps).any() else 0.0

    def is_firm(self, cells: int) -> bool:
        """Whether it has so many cells, or more, and is full of letters."""
        return bool(self.members.size >= cells and self.weights.mean() > FIRM)

    @property
    def merit(self) -> float:
        return float(self.weights.sum() * self.weights.mean() * np.sqrt(np.median(self.seated.heights)))


class _Style(NamedTuple):
    """The letters' height, as a share of the step between rows, and their stroke, as a share of that height."""

    height: float
    stroke: float
    variety: float  # how far most heights stray from the usual one, as a logarithm: more in lower case


def find_letter_lattices(glyphs: Glyphs) -> list[LetterLattice]:
    """The best lattice of letters, if any is a plausible board, and then any others that are plainly boards too."""
    grower = _Grower(glyphs := _writing(glyphs))
    taken = np.zeros(len(glyphs), bool)
    rivals: list[LetterLattice] = []
    tried = 0
    for seed in _seeds(glyphs):
        if taken[seed].sum() < 3 and (tried := tried + 1) <= MAX_SEEDS and (found := grower.board_from(seed)):
            taken[found.members[found.taken]] |= found.weights.mean() > 0.5
            if found.is_firm(16):  # the holes in its letters would seed many more
                taken |= found.lattice.holds(glyphs.centres)
            if _is_plausible(found):
                rivals.append(found)
    kept: list[LetterLattice] = []
    for rival in sorted(rivals, key=lambda found: -found.merit):
        if all(_is_another_board(rival, other) for other in kept):
            kept.append(rival)
    return kept[:MOST_BOARDS]


def seated_on(lattice: Lattice, glyphs: Glyphs) -> LetterLattice | None:
    """The letters of the size that best fills a lattice which was marked by hand, and the lattice through them."""
    grower = _Grower(_writing(glyphs))
    sizes = [_Style(share, stroke=0.15, variety=0.05) for share in (0.2, 0.27, 0.35, 0.45, 0.58, 0.72)]
    members, weights = max((grower.seat(lattice, style) for style in sizes), key=lambda seated: seated[1].sum())
    if weights.sum() > 3 and (rough := grower.through(members, weights)):
        return LetterLattice(
            rough.lattice, grower.glyphs, *grower.seat(rough.lattice, grower.style(rough.lattice, members))
        )
    return None


def _writing(glyphs: Glyphs) -> Glyphs:
    return glyphs[glyphs.letter + glyphs.digit + glyphs.chances[:, QU : SEVERAL + 1].sum(axis=1) > 0.3]


def _alternates(found: LetterLattice) -> bool:
    """Is every other column unlike its neighbours? Then the gaps between tiles have passed for letters."""
    seated, odd = found.seated, np.argwhere(found.taken)[:, 1] % 2 == 1
    if min(odd.sum(), (~odd).sum()) < 6:
        return False
    low, high = sorted((np.percentile(seated.heights[half], [25, 75]) for half in (odd, ~odd)), key=sum)
    fewer, more = sorted(np.isin(seated.capitals[half], ["I", "L"]).mean() for half in (odd, ~odd))
    return bool(high[0] > 1.2 * low[1] or (more > 0.85 and fewer < 0.65))


def _is_another_board(rival: LetterLattice, best: LetterLattice) -> bool:
    shared = np.isin(rival.members[rival.taken], best.members).any()
    is_as_large = abs(np.log(rival.lattice.pitch / best.lattice.pitch)) < 0.4
    return bool(not shared and is_as_large and min(rival.members.shape) >= 4 and rival.weights.mean() > 0.7)


def _seeds(glyphs: Glyphs) -> Iterator[NDArray[np.intp]]:
    """Letters at the top left, top right, bottom left and bottom right of a rectangle; the best closed first."""
    letters = np.flatnonzero(glyphs.letter > 0.5)
    if len(letters) < 4:
        return
    points, heights = glyphs.centres[letters] @ (1, 1j), glyphs.heights[letters]
    anchors = np.union1d(np.argsort(-heights)[:50], np.arange(0, len(letters), 1 + len(letters) // MAX_ANCHORS))
    offsets = (points - points[anchors, None]).astype(np.complex64)
    sizes, each = heights[anchors], np.arange(len(anchors))
    is_grain = (glyphs.dark[letters] != glyphs.dark[letters[anchors], None]) & (glyphs.legibility[letters] < 0.8)
    alike = (np.abs(np.log(heights / sizes[:, None])) < 0.38) & ~is_grain  # the streaks of a tile pass for an I
    distances = np.where(alike, np.abs(offsets), np.inf)
    beside = np.where(offsets.real > 1.3 * np.abs(offsets.imag) + 0.4 * sizes[:, None], distances, np.inf)
    below = np.where(offsets.imag > 1.3 * np.abs(offsets.real) + 0.4 * sizes[:, None], distances, np.inf)
    right, lower = beside.argmin(axis=1), below.argmin(axis=1)
    across, down = offsets[each, right], offsets[each, lower]
    misses = np.where(alike, np.abs(offsets - (across + down)[:, None]), np.inf)
    with np.errstate(all="ignore"):
        pitch = np.minimum(beside.min(axis=1), below.min(axis=1))
        gap = misses.min(axis=1) / pitch
        skew, squash = np.abs(np.angle(down / across) - np.pi / 2), np.abs(np.log(np.abs(down / across)))
        usable = np.isfinite(beside.min(axis=1) + below.min(axis=1)) & (pitch > 0.9 * sizes) & (pitch < 8 * sizes)
        usable &= (gap < 0.2) & (skew < 0.4) & (squash < 1.3)
    fault = gap + 0.2 * skew + 0.1 * squash - 0.03 * np.log(sizes)
    seeds = letters[np.column_stack([anchors, right, lower, misses.argmin(axis=1)])]
    yield from seeds[usable][np.argsort(fault[usable])]


class _Grower:
    def __init__(self, glyphs: Glyphs) -> None:
        self.glyphs, self.centres = glyphs, glyphs.centres
        mimicked = np.isin(glyphs.capitals, ["I", "L", "O"])  # by bars and buttons
        several = glyphs.chances[:, QU : SEVERAL + 1].sum(axis=1) * (glyphs.boxes[:, 2] < 2.2 * glyphs.heights)
        # An O may look like a zero and an I like a one, so such digits count for nothing either way.
        self.worth = np.where(mimicked, 0.6 * glyphs.letter - 0.2 * glyphs.digit, glyphs.letter - glyphs.digit)
        self.worth += 0.3 * several
        self._outcomes: dict[Hashable, LetterLattice | None] = {}

    def board_from(self, seed: NDArray[np.intp]) -> LetterLattice | None:
        """What grows from the seed, or from its better columns if every other one holds no letters."""
        found = self.grow(seed)
        if not found or not _alternates(found):
            return found
        first = int(found.weights[:, 1::2].mean() > found.weights[:, ::2].mean())
        corners = found.members[:2, first : first + 3 : 2].ravel()
        return self.grow(corners) if len(corners) == 4 and NO_GLYPH not in corners else None

    def grow(self, seed: NDArray[np.intp]) -> LetterLattice | None:
        """Many seeds grow the same way, so each stage keeps what it came to. One that comes round again is the last."""
        found, stages = self.through(seed.reshape(2, 2), np.ones((2, 2))), list[Hashable]()
        while found and (stage := (found.members.shape, found.members.tobytes())) not in stages:
            if stage in self._outcomes or len(stages) > MAX_SIDE:
                found = self._outcomes.get(stage)
                break
            stages.append(stage)
            found = self._grown(found)
        self._outcomes |= dict.fromkeys(stages, found)
        return found

    def _grown(self, found: LetterLattice) -> LetterLattice | None:
        lattice, margin = found.lattice, max(2, min(found.members.shape) // 3)
        window = lattice.cropped(-margin, -margin, lattice.height + 2 * margin, lattice.width + 2 * margin)
        seats, worth = self.seat(window, self.style(lattice, found.members))
        kept = _best_rectangle(worth - CELL_COST, margin)
        members, weights = seats[kept], worth[kept]
        if np.array_equal(members, found.members):
            return found._replace(weights=weights)
        if weights.mean() < (0.2 if weights.size > 9 else 0.1) or max(members.shape) > MAX_SIDE:
            return None
        grown = self.through(members, weights)
        return None if grown and weights.size >= 24 and grown.jitter > PROSE_JITTER else grown

    def through(self, members: NDArray[np.intp], weights: NDArray[np.float64]) -> LetterLattice | None:
        seated = members != NO_GLYPH
        lattice = Lattice.fitted(np.argwhere(seated), self.centres[members[seated]], *members.shape)
        return LetterLattice(lattice, self.glyphs, members, weights) if lattice else None

    def style(self, lattice: Lattice, members: NDArray[np.intp]) -> _Style:
        seated = members != NO_GLYPH
        heights = self.glyphs.heights[members[seated]]
        shares = heights / row_steps(lattice, np.argwhere(seated))
        share, stroke = np.median(shares), np.median(self.glyphs.stroke[members[seated]] / heights)
        variety = np.sort(np.abs(np.log(shares / share)))[int(0.7 * len(shares))]
        return _Style(float(share), float(stroke), float(variety))

    def seat(self, window: Lattice, style: _Style) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
        """For each cell of the window, its glyph and its weight."""
        shape = (window.height, window.width)
        places = window.places(self.centres)
        inside = np.flatnonzero(((places > -0.5) & (places < np.subtract(shape, 0.5))).all(axis=1))
        cells = np.rint(places[inside]).astype(np.intp)
        off = np.abs(places[inside] - cells).max(axis=1)
        expected = style.height * row_steps(window, cells)
        odd_height = np.abs(np.log(self.glyphs.heights[inside] / expected))
        odd_stroke = np.abs(np.log((self.glyphs.stroke[inside] + 0.01) / (style.stroke * expected + 0.01)))
        fit = np.interp(odd_height - style.variety, [0.1, 0.4], [1, 0.1]) * np.interp(off, [0.12, ON_POINT], [1, 0.5])
        worth = self.worth[inside] * fit * np.interp(odd_stroke, [0.3, 0.9], [1, 0.4])

        seats, weights, strays = np.full(shape, NO_GLYPH), np.full(shape, -EMPTY_COST), np.zeros(shape)
        on = np.flatnonzero((off < ON_POINT) & (odd_height < 0.55))
        on = on[np.argsort(worth[on] + 0.5 * fit[on])]  # the best is written last
        seats[*cells[on].T], weights[*cells[on].T] = inside[on], worth[on]
        between = (off >= ON_POINT) & (odd_height < 0.45) & (self.worth[inside] > 0.7)
        strays[*cells[between].T] = STRAY_COST
        return seats, weights - strays


def row_steps(lattice: Lattice, cells: NDArray[np.intp]) -> NDArray[np.float64]:
    """The distance between rows at each of these cells, which varies in perspective."""
    half = np.array([0.5, 0])
    return np.asarray(np.linalg.norm(lattice.centres(cells + half) - lattice.centres(cells - half), axis=-1))


def _best_rectangle(weights: NDArray[np.float64], margin: int) -> tuple[slice, slice]:
    """The part of the window, at least 2x2, with the largest sum. Each edge may move in by one, or out."""
    sums = np.asarray(cv2.integral(weights))
    moves = np.arange(margin + 2)
    top, bottom, left, right = np.ix_(moves, len(weights) - moves, moves, weights.shape[1] - moves)
    totals = sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]
    totals = np.where((bottom - top > 1) & (right - left > 1), totals, -np.inf)
    a, b, c, d = map(int, np.unravel_index(totals.argmax(), totals.shape))
    return slice(a, len(weights) - b), slice(c, weights.shape[1] - d)


def _is_plausible(found: LetterLattice) -> bool:
    seated, shape = found.seated, found.members.shape
    alike = (np.abs(np.log(found.glyphs.heights / np.median(seated.heights))) < 0.35).sum() + 1
    commonest = np.unique(seated.capitals, return_counts=True)[1].max()
    letters = found.glyphs.capitals[found.members]
    repeats = (letters[1:] == letters[:-1]) & (letters[1:] != "X") & found.taken[1:]  # as where lines start alike
    return bool(
        found.weights.mean() > (MIN_MEAN if found.weights.size >= 16 else 0.5)
        and len(seated) >= 4
        # Among many letters of one size a few line up by chance, though seldom exactly.
        and found.jitter < np.interp(len(seated) / alike, [0.02, 0.2], [0.01, PROSE_JITTER])
        and max(shape) <= MAX_ASPECT * min(shape)
        and seated.digit.mean() < 0.3
        and (len(seated) < 12 or repeats.sum() < 0.5 * len(seated))
        and commonest <= (0.6 if seated.capitals.tolist().count("X") < commonest else 0.95) * len(seated)
    )
