"""Letters of one size at the points of a regular figure: a ring, or the sides of a square. Some points may be bare."""

from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from solve_shot.vision.cells import blank_cells, spots_of, with_letters
from solve_shot.vision.picture import Picture
from solve_shot.vision.scene import Figure
from solve_shot.vision.writing.glyphs import Glyphs
from solve_shot.vision.writing.letters import Reader, Spot, see

Complex = NDArray[np.complexfloating]  # points as x + iy

MOST_GLYPHS = 48
MOST_FITS, MOST_READ, MOST_FIGURES = 40, 5, 2
MOST_STRAYS = 2  # any board of letters holds such figures
LEGIBLE = 0.85
SLACK = 0.2  # how far a letter may lie from its point, in radii
NO_GLYPH = -1
RAYS = np.exp(2j * np.pi * np.arange(48) / 48)
RIM_SEEN = 0.7  # the share of a disc's; buttons may cover some


class _Form(NamedTuple):
    shape: Literal["ring", "square"]
    parts: Complex  # a figure's points are its middle, plus each of these columns times a length that is fitted
    pair: tuple[int, int]  # the points at which each pair of letters is tried
    fewest: int  # letters
    radii: tuple[float, float]  # in letters' heights


def _ring(count: int) -> _Form:
    fewest = max(3 + (count > 4), -(-3 * count // 5))
    return _Form("ring", np.exp(2j * np.pi * np.arange(count) / count)[:, None], (0, 1), fewest, (0.9, 7.5))


# A square's points: the way out to each one's side, and its usual step along that side.
_SIDES = np.column_stack([np.repeat([-1j, 1, 1j, -1], 3), 0.6 * np.outer([1, 1j, 1, 1j], [-1, 0, 1]).ravel()])
_FORMS = [
    *map(_ring, range(3, 11)),
    _Form("square", _SIDES, (10, 4), 8, (2, 12)),
    _Form("square", _SIDES, (1, 7), 8, (2, 12)),
]


class _Fit(NamedTuple):
    merit: float
    form: _Form
    points: Complex
    members: NDArray[np.intp]  # each point's glyph, or NO_GLYPH
    middle: complex
    radius: float
    error: float


def find_figures(picture: Picture, every: Glyphs, reader: Reader) -> list[Figure]:
    glyphs = _prominent(every, min(picture.width, picture.height))
    alike = glyphs.like(glyphs)
    fits = sorted((fit for form in _FORMS for fit in _fits(form, glyphs, alike)), key=lambda fit: -fit.merit)
    rivals = ((fit, _strays(fit, glyphs, every)) for fit in fits[:MOST_FITS])
    figures, taken = list[Figure](), set[int]()
    clear = ((fit, strays) for fit, strays in rivals if ((strays > 0.25) & (strays < 1.3)).sum() <= MOST_STRAYS)
    for fit, strays in islice((rival for rival in clear if taken.isdisjoint(rival[0].members.tolist())), MOST_READ):
        if len(figures) < MOST_FIGURES and (figure := _read(picture, fit, glyphs, strays, reader)):
            figures.append(figure)
            taken.update(set(fit.members.tolist()) - {NO_GLYPH})
    return figures


def _prominent(glyphs: Glyphs, span: float) -> Glyphs:
    """The tallest and plainest letters that are in no word, each once. Scenery has taller ones."""
    glyphs = glyphs[(glyphs.letter + glyphs.digit > 0.3) & (glyphs.heights > span / 110)]
    prominence = np.minimum(glyphs.heights, span / 14) * (0.1 + glyphs.legibility)
    return (lone := glyphs[np.argsort(-prominence)[: 10 * MOST_GLYPHS]].lone())[np.arange(min(len(lone), MOST_GLYPHS))]


def _fits(form: _Form, glyphs: Glyphs, alike: NDArray[np.bool_]) -> Iterator[_Fit]:
    points, usual, (one, other) = glyphs.centres @ (1, 1j), form.parts.sum(axis=1), form.pair
    spokes = (points - points[:, None]) / (usual[other] - usual[one])
    radii = np.abs(spokes) / glyphs.heights[:, None]
    # Half of a ring's pairs are enough, unless it is so small that one bare point may part all of those.
    rightwards = (points.real > points.real[:, None]) | (len(usual) in (5, 6))
    upright = np.abs(np.angle(spokes)) < 0.15 if form.shape == "square" else rightwards
    first, second = np.nonzero(alike & upright & (radii > form.radii[0]) & (radii < form.radii[1]))
    spokes = spokes[first, second]
    around = (points - points[first, None]) / spokes[:, None] + usual[one]  # each letter, in radii from the middle
    within = alike[first] & (np.abs(around) < 1.3 * np.abs(usual).max())
    crowded = within[:, glyphs.legibility > LEGIBLE].sum(axis=1) > len(usual) + 1 + MOST_STRAYS
    tried = np.flatnonzero((within.sum(axis=1) >= form.fewest) & ~crowded)
    misses = np.where(within[tried, None], np.abs(around[tried, None] - usual[:, None]), np.inf)
    near = misses.min(axis=2, initial=np.inf) < min(1.5 * SLACK, 0.45 * abs(usual[1] - usual[0]))
    if not (enough := near.sum(axis=1) >= form.fewest).any():
        return
    # The hole in a letter may lie nearer to its point than the letter does.
    merits = (
        misses[enough]
        - 0.1 * glyphs.legibility
        - 0.1 * glyphs.heights / glyphs.heights[first[tried[enough]], None, None]
    )
    seatings = np.where(near[enough], merits.argmin(axis=2), NO_GLYPH)
    for members in seatings[np.unique(np.sort(seatings, axis=1), axis=0, return_index=True)[1]]:
        yield from _fitted(form, members, points, glyphs)


def _fitted(form: _Form, members: NDArray[np.intp], points: Complex, glyphs: Glyphs) -> Iterator[_Fit]:
    there, parts = members != NO_GLYPH, np.column_stack([np.ones(len(members)), form.parts])
    seated = members[there]
    sizes = np.linalg.lstsq(parts[there], points[seated])[0]
    fitted, radius, legibility = parts @ sizes, float(abs(sizes[1])), glyphs.legibility[seated]
    errors, bare = np.abs(fitted[there] - points[seated]) / (radius + 1e-9), int((~there).sum())
    is_varied = len(set(glyphs.capitals[seated])) > len(seated) / 3  # a figure of dots reads as so many O's
    if len(seated) > form.fewest and errors.max() > max(SLACK / 2, 4 * np.median(errors)):
        stray = seated[errors.argmax()]  # such as a dot beside its letter
        yield from _fitted(form, np.where(members == stray, NO_GLYPH, members), points, glyphs)
    elif (
        errors.max() < SLACK and legibility.max() > LEGIBLE and is_varied and (bare < 2 or errors.mean() < SLACK / 1.8)
    ):
        merit = (legibility.sum() - 8 * errors.mean() - 0.4 * bare) * np.median(glyphs.heights[seated]) ** 0.5
        yield _Fit(float(merit), form, fitted, members, complex(sizes[0]), radius, float(errors.mean()))


def _strays(fit: _Fit, glyphs: Glyphs, every: Glyphs) -> NDArray[np.float64]:
    """How far other such letters lie from the middle, in radii."""
    own = glyphs[fit.members[fit.members != NO_GLYPH]]
    points = every.centres[(own.like(every).mean(axis=0) > 0.6) & (every.legibility > LEGIBLE)] @ (1, 1j)
    is_other = np.abs(points[:, None] - fit.points).min(axis=1) > max(0.6 * own.heights.mean(), SLACK * fit.radius)
    return np.asarray(np.abs(points[is_other] - fit.middle) / fit.radius)


def _read(picture: Picture, fit: _Fit, glyphs: Glyphs, strays: NDArray[np.float64], reader: Reader) -> Figure | None:
    turns = np.angle((fit.points - fit.middle) * 1j * np.exp(0.3j)) % (2 * np.pi)
    order = np.argsort(turns) if fit.form.shape == "ring" else np.arange(len(turns))
    members, points = np.append(fit.members[order], NO_GLYPH), np.append(fit.points[order], fit.middle)
    there = members != NO_GLYPH
    seated = spots_of(glyphs[members[there]])
    height, found = float(np.median([spot.height for spot in seated])), iter(seated)
    spots = [
        next(found) if is_there else Spot(at.real, at.imag, height) for at, is_there in zip(points, there, strict=True)
    ]
    seen = see(picture, spots)
    if seen.letter[there].mean() < 0.55 or seen.clarity[there].mean() < 0.5:
        return None
    priors = np.where(there, 0.998, 0.4).astype(np.float32)
    priors[-1] = 0.9 if (strays < 0.25).any() else 0.1
    blanks = blank_cells(picture, np.array([spot[:2] for spot in spots]), 2.2 * height)
    *cells, middle = with_letters(blanks, seen, priors, reader)
    on_disc = _has_rim(picture, fit.middle, fit.radius + 0.5 * height, fit.radius + 2 * height)
    on_tiles = not on_disc and all(_has_rim(picture, at, 0.65 * height, 2.4 * height) for at in points[there])
    return Figure(
        cells=tuple(cells),
        size=height,
        shape=fit.form.shape,
        middle=middle,
        error=fit.error,
        strays=int(((strays > 0.25) & (strays < 1.8)).sum()),
        on_disc=on_disc,
        on_tiles=on_tiles,
    )


def _has_rim(picture: Picture, middle: complex, least: float, most: float) -> bool:
    """Whether an edge runs all round this point, at some radius between these."""
    radii = np.arange(least, most, max(least / 45, 0.8 / picture.scale))
    points = (middle + radii * RAYS[:, None]) * picture.scale
    height, width = picture.small.shape[:2]
    colours = picture.small[points.imag.astype(int).clip(0, height - 1), points.real.astype(int).clip(0, width - 1)]
    steps = np.abs(colours[:, 2:].astype(int) - colours[:, :-2]).max(axis=2)
    edges = steps > 8 + 2 * np.median(steps, axis=1, keepdims=True)
    if edges.any(axis=1).mean() < RIM_SEEN:
        return False
    # The letters' own middle may be a little off the disc's, which moves the edge in and out once in a turn.
    drifts = np.array([x * RAYS.real + y * RAYS.imag for x in range(-4, 5) for y in range(-4, 5)]).round().astype(int)
    windows = sliding_window_view(np.pad(edges, ((0, 0), (6, 6))), edges.shape[1], axis=1)
    return bool(windows[np.arange(len(RAYS)), drifts + 6].mean(axis=1).max() > RIM_SEEN)
