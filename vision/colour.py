"""Sampling colours, and comparing them as a person would."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from solve_shot.vision.lattice import Points
from solve_shot.vision.picture import Picture
from solve_shot.vision.scene import Colour, Grid

# In cells from a cell's middle: a circle that its letter leaves mostly free, and a mesh over the letter.
_RIM = 0.34 * np.exp(2j * np.pi * np.arange(21) / 21)
_MIDDLE = np.add.outer(np.linspace(-0.2, 0.2, 13), 1j * np.linspace(-0.2, 0.24, 9)).ravel()
_TO_XYZ = np.array([[0.4339, 0.3762, 0.1899], [0.2127, 0.7152, 0.0721], [0.0178, 0.1095, 0.8727]])  # white is 1


def colours_at(picture: Picture, points: Points) -> NDArray[np.int16]:
    x, y = np.moveaxis(points.round().astype(int), -1, 0)
    return np.asarray(picture.rgb[y.clip(0, picture.height - 1), x.clip(0, picture.width - 1)], np.int16)


def _sampled(picture: Picture, centres: Points, mesh: NDArray[np.inexact]) -> NDArray[np.int16]:
    return colours_at(picture, centres[:, None] + np.column_stack([mesh.real, mesh.imag]))


def middles_of(picture: Picture, centres: Points, side: float) -> NDArray[np.int16]:
    """For cells of this side, the colours where their letters would be."""
    return _sampled(picture, centres, side * _MIDDLE)


def grounds_and_inks(picture: Picture, centres: Points, side: float) -> tuple[NDArray[np.int16], NDArray[np.int16]]:
    """For cells of this side: the usual colour of each, and the one at its middle that is least like that."""
    rims, middles = _sampled(picture, centres, side * _RIM), middles_of(picture, centres, side)
    grounds = np.sort(rims, axis=1)[:, len(_RIM) // 2]
    unlike = np.abs(middles - grounds[:, None]).sum(axis=2)
    return grounds, middles[np.arange(len(centres)), np.argpartition(unlike, -3, axis=1)[:, -3]]


def by_rims(picture: Picture, grid: Grid) -> Grid:
    """A cell's rim is the most vivid colour on the way to each of its sides."""
    rays, cells = np.linspace(0.3, 0.485, 30)[:, None, None] * [(0, 1), (1, 0), (0, -1), (-1, 0)], {}
    for at, cell in grid.cells.items():
        seen = colours_at(picture, grid.lattice.centres(at + rays))
        cells[at] = cell._replace(ground=usual_colour(seen[np.ptp(seen, axis=2).argmax(axis=0), range(4)]))
    return grid.changed(cells)


def usual_colour(pixels: ArrayLike) -> Colour:
    red, green, blue = np.median(np.reshape(pixels, (-1, 3)), axis=0).round().astype(int).tolist()
    return red, green, blue


def lab(colour: Colour) -> tuple[float, float, float]:
    """Lightness from 0 to 100, and two axes of tint on the same scale."""
    return _lab(*colour)


@lru_cache(maxsize=1024)  # a screen's few colours are compared thousands of times
def _lab(*colour: int) -> tuple[float, float, float]:
    levels = np.divide(colour, 255)  # OpenCV would first spend 30 ms on its tables
    light = _TO_XYZ @ np.where(levels > 0.04045, ((levels + 0.055) / 1.055) ** 2.4, levels / 12.92)
    x, y, z = np.where(light > 0.008856, np.cbrt(light), 7.787 * light + 16 / 116).tolist()
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def difference(first: Colour, second: Colour) -> float:
    """About 2 can just be seen, and 10 is plain."""
    return float(np.linalg.norm(np.subtract(lab(first), lab(second))))
