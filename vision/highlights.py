"""The bars of colour by which a game links a board's cells into words."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from solve_shot.vision.colour import colours_at
from solve_shot.vision.picture import Picture
from solve_shot.vision.scene import Grid, Link


def joined(picture: Picture, grid: Grid, pairs: Sequence[Link]) -> list[Link]:
    """Those of these neighbours, each pair of one colour, whose colour crosses the gap between them in a narrow bar."""
    crossed = {pair: broad for pair in pairs for bar, broad in [_cover(picture, grid, pair)] if bar}
    straight = [broad for (one, other), broad in crossed.items() if 0 in np.subtract(one, other)]
    return [] if straight and all(straight) else list(crossed)  # tiles that merely touch fill the whole gap


def tint(colours: ArrayLike) -> NDArray[np.float64]:
    """Colours without their brightness, which shadows change."""
    return np.asarray(np.add(colours, 10.0) / (np.max(colours, axis=-1, keepdims=True) + 10.0))


def _cover(picture: Picture, grid: Grid, pair: Link) -> tuple[bool, bool]:
    """Whether the colour crosses the gap, and whether it fills it."""
    step, colour = np.subtract(pair[1], pair[0]), np.mean([grid.cells[cell].ground for cell in pair], axis=0)

    def likeness(offsets: NDArray[np.float64]) -> NDArray[np.float64]:
        """At these offsets from the gap's middle: 1 for the colour, 0 for the page."""
        seen = colours_at(picture, grid.lattice.centres(np.mean(pair, axis=0) + offsets))
        by_tint = _gap(tint(seen), tint(colour)) / max(float(_gap(tint(grid.ground), tint(colour))), 0.1)
        return 1 - np.maximum(by_tint, _gap(seen, colour) / max(float(_gap(grid.ground, colour)), 1))

    along = np.outer(np.linspace(-1, 1, 9) * (0.1 if 0 in step else 0.18), step)
    sideways = np.array([step[1], -step[0]]) / np.hypot(*step)
    bar = max(likeness(along + shift * sideways).min() for shift in (-0.04, 0, 0.04))
    return bool(bar > 0.45), bool(likeness(np.outer((-0.36, 0.36), sideways)).min() > 0.75)


def _gap(colours: ArrayLike, other: ArrayLike) -> NDArray[np.float64]:
    return np.asarray(np.abs(np.subtract(colours, other)).max(axis=-1))
