"""What a game has coloured on a board of letters: cells, and the bars that join them into words."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solve_shot.vision.lattice import Cell, Lattice
from solve_shot.vision.letter_grid.tiles import colours_at
from solve_shot.vision.picture import Picture

SAME_TINT = 0.13  # the most that a channel may differ, as a share of the brightest
Colour = NDArray[np.float64]


class Marks(NamedTuple):
    colours: dict[Cell, Colour]  # of the cells that are coloured
    links: dict[Cell, list[Cell]]  # for each of them, the cells that a bar joins it to

    def chains(self) -> Iterator[list[Cell]]:
        """Each unbranched run of linked cells, from one of its ends."""
        ended = set()
        for start in (cell for cell, linked in self.links.items() if len(linked) == 1 and cell not in ended):
            chain = [start]
            while len(onward := [cell for cell in self.links[chain[-1]] if cell not in chain]) == 1:
                chain.append(onward[0])
            if len(self.links[chain[-1]]) == 1:
                ended.add(chain[-1])
                yield chain

    def patches(self) -> Iterator[set[Cell]]:
        """Each group of touching cells of one colour that no bar joins."""
        left = {cell for cell, linked in self.links.items() if not linked}
        while left:
            patch = [min(left)]
            for r, c in patch:
                near = {cell for cell in left if max(abs(cell[0] - r), abs(cell[1] - c)) <= 1}
                near = {cell for cell in near if _same(self.colours[cell], self.colours[r, c])}
                patch += sorted(near - {(r, c)})
                left -= near
            yield set(patch)


def find_marks(picture: Picture, lattice: Lattice) -> Marks:
    """A cell is coloured if the ground around its letter has a hue, unlike the page and the plain tiles."""
    turns = np.linspace(0, 2 * np.pi, 24, endpoint=False)
    reach = 0.3 * lattice.pitch / np.linalg.norm(lattice.steps, axis=1)[::-1]
    circle = np.column_stack([np.sin(turns), np.cos(turns)]) * reach
    grounds = np.median(colours_at(picture, lattice, np.array(lattice.cells)[:, None] + circle), axis=1)
    rim = [(-0.5, c + 0.5) for c in range(lattice.width - 1)] + [(r + 0.5, -0.5) for r in range(lattice.height - 1)]
    page = np.median(colours_at(picture, lattice, np.array(rim or [(-0.5, -0.5)])), axis=0)
    pairs = zip(lattice.cells, grounds, strict=True)
    colours = {cell: colour for cell, colour in pairs if _is_coloured(colour, page)}

    gaps = {}
    for (r, c), colour in colours.items():
        for step in ((0, 1), (1, -1), (1, 0), (1, 1)):
            if (other := (r + step[0], c + step[1])) in colours and _same(colour, colours[other]):
                gaps[(r, c), other] = _cover(picture, lattice, (r, c), step, (colour + colours[other]) / 2, page)
    joined = {pair: broad for pair, (crossed, broad) in gaps.items() if crossed}
    links: dict[Cell, list[Cell]] = {cell: [] for cell in colours}
    # A bar is narrow. Tiles that merely touch are all coloured beside their middles too.
    if not all([broad for (one, other), broad in joined.items() if 0 in np.subtract(one, other)] or [False]):
        for one, other in joined:
            links[one].append(other)
            links[other].append(one)
    return Marks(colours, links)


def _is_coloured(colour: Colour, page: Colour) -> bool:
    return bool(np.ptp(colour) > 18 and np.ptp(_tint(colour)) > SAME_TINT and not _same(colour, page))


def _cover(
    picture: Picture, lattice: Lattice, cell: Cell, step: Cell, colour: Colour, page: Colour
) -> tuple[bool, bool]:
    """Whether the colour crosses the gap from a cell to its neighbour by this step, and whether it fills that gap."""

    def likeness(offsets: Colour) -> Colour:
        """At these offsets from the gap's middle: 1 for the colour, 0 for the page."""
        seen = colours_at(picture, lattice, np.add(cell, np.divide(step, 2)) + offsets)
        by_tint = _gap(_tint(seen), _tint(colour)) / max(float(_gap(_tint(page), _tint(colour))), 0.1)
        return 1 - np.maximum(by_tint, _gap(seen, colour) / max(float(_gap(page, colour)), 1))

    along = np.outer(np.linspace(-1, 1, 9) * (0.1 if 0 in step else 0.18), step)
    sideways = np.array([step[1], -step[0]]) / np.hypot(*step)
    bar = max(likeness(along + shift * sideways).min() for shift in (-0.04, 0, 0.04))
    return bool(bar > 0.45), bool(likeness(np.outer((-0.36, 0.36), sideways)).min() > 0.75)


def _gap(colours: Colour, other: Colour) -> Colour:
    return np.asarray(np.abs(colours - other).max(axis=-1))


def _tint(colours: Colour) -> Colour:
    """Colours without their brightness, which shadows change."""
    return np.asarray((colours + 10) / (colours.max(axis=-1, keepdims=True) + 10))


def _same(one: Colour, other: Colour) -> bool:
    return bool(_gap(_tint(one), _tint(other)) < SAME_TINT and 0.5 < (one.max() + 10) / (other.max() + 10) < 2)
