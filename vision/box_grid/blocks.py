"""Which places of a lattice of boxes are a crossword's open cells.

No colour means the same in every app: a dark square is a block in one, an empty cell in another and the cursor in a
third. So each colour is tried as that of the blocks, and the choice that leaves the best crossword is kept.
"""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.typing import NDArray

from solve_shot.vision.box_grid.boxes import Flags, Floats
from solve_shot.vision.box_grid.cutouts import PLAIN_PRINT, Cutouts
from solve_shot.vision.box_grid.lighting import lighting
from solve_shot.vision.box_grid.pattern import (
    bounds,
    islands,
    neighbours,
    squares,
    starts,
    stubs,
    symmetric,
    two_letter_slots,
)
from solve_shot.vision.box_grid.tiling import Tiling
from solve_shot.vision.later import cached_property

LUMA = (0.3, 0.59, 0.11)
MOST_COLOURS = 6
CLOSE_CALL = 0.5  # a choice that costs this little more than the best casts doubt on where they differ


class Places:
    """What is seen at each place of a tiling, by row and column."""

    def __init__(self, tiling: Tiling, cutouts: Cutouts, *, printed: bool = False) -> None:
        """If the grid may be printed, shadows are taken out of its colours."""
        shape = tiling.boxed.shape
        self.boxed = tiling.boxed
        seen = cutouts.colours.reshape(*shape, 3)
        light = _light(cutouts, shape) if printed else np.ones(shape)
        self.colours = (seen / light[..., None]).clip(max=255)
        self.lightness = self.colours @ LUMA
        self.contrasts = _apart(seen, cutouts.surrounds.reshape(*shape, 3)) / light
        roughness = cutouts.roughness.reshape(shape)
        self.plain = roughness <= 8 + 3 * np.percentile(roughness[self.boxed], 75)
        self.marked = cutouts.marked.reshape(shape) & self.plain
        heights = cutouts.marks[:, 2].reshape(shape)
        usual = np.median(heights[self.marked & self.boxed]) if (self.marked & self.boxed).any() else 0
        self.lettered = self.marked & (np.abs(heights - usual) < 0.15 * usual)
        self.numbered = cutouts.numbered.reshape(shape) & self.plain & ~self.marked
        text = ~bounds(self.boxed) & ~self.lettered & (cutouts.peaks.reshape(shape) > PLAIN_PRINT / 2)
        self.sides = _sides(tiling, cutouts) * ~text  # lines of print beside a grid have edges too
        framed = np.where(self.boxed, self.plain | (self.sides > 1), self.plain & (self.sides == 4))
        captioned = cutouts.captioned.reshape(shape) & bounds(self.boxed)
        self.clues = captioned & (captioned.sum() > self.boxed.sum() / 10)
        self.framed = _without_strays(framed, self.boxed) & ~self.clues

    @cached_property
    def tolerance(self) -> float:
        """How much two cells of one colour may differ: little on a screen, more in a photo or over one."""
        pairs = [
            _apart(colours[1:], colours[:-1])[framed[1:] & framed[:-1]]
            for colours, framed in ((self.colours, self.framed), (self.colours.swapaxes(0, 1), self.framed.T))
        ]
        return 4 + 3 * float(np.percentile(np.concatenate([*pairs, [0]]), 35))

    @cached_property
    def shades(self) -> NDArray[np.int_]:
        """A number for each set of framed places whose colours run into one another; -1 for the others."""
        coarse, which = np.unique((self.colours[self.framed] // 2) @ (1, 256, 256**2), return_inverse=True)
        palette = 2 * (coarse[:, None] // (1, 256, 256**2) % 256)
        alike, labels = _apart(palette[:, None], palette) <= self.tolerance, np.arange(len(palette))
        while ((least := np.where(alike, labels, len(labels)).min(axis=1, initial=len(labels))) != labels).any():
            labels = least[least]
        shades = np.full(self.framed.shape, -1)
        shades[self.framed] = labels[which]
        return shades

    @cached_property
    def bare(self) -> Flags:
        """Which framed places have the colour of the lines or of the ground between the boxes."""
        return np.asarray(self.framed & (self.contrasts < 0.3 * np.percentile(self.contrasts[self.framed], 75)))

    def paper(self, cells: Flags) -> Flags:
        """Those of the cells that have the colour that is most written on, or else the commonest."""
        weights = 1 + 6 * (self.marked | self.numbered)
        return np.asarray(cells & (self.shades == np.bincount(self.shades[cells], weights[cells]).argmax()))

    def like(self, cells: Flags) -> Flags:
        """The places that have the colour of any of these."""
        known = self.colours[cells][:: 1 + cells.sum() // 40]
        return np.asarray((_apart(self.colours[:, :, None], known) <= self.tolerance).any(axis=2))


def open_cells(places: Places, *, blocks_drawn: bool = True) -> tuple[Flags, Flags]:
    """The open cells, and the places whose kind is in doubt. A wheel's crossword draws no blocks."""
    choices = {cells.tobytes(): cells for cells in _choices(places, blocks_drawn) if cells.sum() >= 3}
    if not choices:
        return places.framed, places.framed
    ranked = sorted(((_cost(places, cells), cells) for cells in choices.values()), key=lambda choice: choice[0])
    least, cells = ranked[0]
    unsure = np.any([other != cells for cost, other in ranked if cost < least + CLOSE_CALL], axis=0)
    papery = places.like(places.paper(cells))
    closed = bounds(cells) & ~cells & ~places.clues
    if (papery & closed & (places.sides < 3)).sum() > closed.sum() / 3:
        gaps, unsure_gaps = _enclosed_gaps(places, cells, cells)  # outlines on a ground of the cells' own colour
    else:
        for _ in range(3):  # each round may add a row
            cells = cells | _missed(places, cells, blocks_drawn)
        if not blocks_drawn:
            cells, faint = _with_translucent(places, cells)
            unsure |= faint
        unsure |= ~cells & ~places.framed & (places.sides >= 2) & places.plain & papery & ~places.clues
        gaps, unsure_gaps = _enclosed_gaps(places, cells, ~papery | places.bare)
    cells = _without_strays(cells & ~gaps, places.boxed)
    return cells, (unsure | unsure_gaps) & bounds(cells)


def _missed(places: Places, cells: Flags, blocks_drawn: bool) -> Flags:
    """Cells with too little outline to be found by it: clipped ones, or those as dark as the lines."""
    closed = bounds(cells) & ~cells
    missed = places.like(places.paper(cells & places.framed)) & (places.sides >= np.where(closed & places.plain, 2, 3))
    missed |= places.lettered & places.like(cells & places.lettered) & (closed | (places.sides > 0))
    missed &= ~places.framed
    if blocks_drawn and closed.sum() >= 4 and places.plain[closed].mean() > 0.9:
        oddness = _apart(places.colours, np.median(places.colours[closed], axis=0))
        undecided = closed & (~places.framed | places.marked | places.numbered)
        missed |= undecided & (oddness > 2 * places.tolerance + 12 + 6 * np.percentile(oddness[closed], 60))
    return np.asarray(missed & (neighbours(cells) > 0) & ~places.clues)


def _with_translucent(places: Places, cells: Flags) -> tuple[Flags, Flags]:
    """The cells with those that busy scenery shows through, and the places that may or may not be such."""
    tinted, unsure = _tinted(places, cells), np.zeros_like(cells)
    outlined = (places.boxed & (places.sides > 1)) | (places.sides == 4)
    for _ in range(3):  # each round may add a cell to a word
        beside = ~cells & (neighbours(cells) > 0)
        fitting = beside & outlined & (squares(cells | (beside & outlined)) == 0)
        unsure |= beside & ((tinted & (places.sides < 4)) | (fitting & ~tinted))
        cells = cells | fitting | (beside & tinted & (places.sides + neighbours(cells) >= 4))
    return cells, unsure | stubs(cells)


def _tinted(places: Places, cells: Flags) -> Flags:
    """Translucent cells lose their outlines over busy scenery, but are still more like cells than like the scenery."""
    scenery = ~places.framed & ~cells & (places.sides <= 1)
    if not scenery.any():
        return np.zeros_like(cells)
    to_cell, to_scenery = (
        np.sort(_apart(places.colours[:, :, None], places.colours[kind]), axis=2)[..., :3].mean(axis=2)
        for kind in (cells, scenery)
    )
    return np.asarray(~cells & (places.sides >= 2) & (to_cell < 0.7 * to_scenery))


def _choices(places: Places, blocks_drawn: bool) -> Iterator[Flags]:
    framed, shades = places.framed, places.shades
    if not framed.any():
        return
    kinds = [~framed]
    if blocks_drawn:
        labels, counts = np.unique(shades[framed], return_counts=True)
        kinds += [shades == label for label in labels[np.argsort(-counts)[:MOST_COLOURS]]]
        light = cv2.dilate(places.lightness * framed, np.ones((3, 3), np.uint8))
        kinds += [places.lightness < share * light for share in (0.5, 0.72)]  # in shadow, blocks have no one colour
        kinds.append(places.lightness < 0.78 * np.percentile(light[framed], 50))
    gaps = places.bare & (neighbours(framed) >= 3)
    if not blocks_drawn:  # scenery between two tiles has their edges, the wrong way round, and a colour of its own
        gaps |= (places.sides <= 1) & (neighbours(framed) >= 2) & (np.bincount(shades.ravel() + 1)[shades + 1] == 1)
    gaps &= ~places.like(places.paper(framed)) & ~places.marked
    for blocks in kinds:
        if (blocks & framed & places.marked).sum() <= (blocks & framed).sum() / 5:
            yield framed & ~blocks
            yield framed & ~blocks & ~gaps


def _cost(places: Places, cells: Flags) -> float:
    """How unlike a crossword the grid is with these cells open, roughly in surprises."""
    lone = (cells & (neighbours(cells) == 0)).sum()
    shape = lone + 1.5 * (islands(cells).max() - 1) + 0.2 * two_letter_slots(cells) - 2 * symmetric(cells)
    numbers = places.numbered & places.framed
    misnumbered = ((numbers != starts(cells)) & ~places.marked).sum() + (numbers & ~cells).sum()
    shape += 20 * (cells.sum() < bounds(places.framed).sum() / 6)
    return float(shape + min(misnumbered, numbers.sum()) + _colour_cost(places, cells))  # the numbers may be specks


def _colour_cost(places: Places, cells: Flags) -> float:
    paper = places.paper(cells)
    lightness = np.median(places.lightness[paper])
    dark = places.lightness < 0.5 * lightness
    cost = 0.0
    for label in np.unique(places.shades[cells & ~paper]):
        shade = places.shades == label
        if (places.marked | places.numbered)[shade].mean() < 0.1:
            each = 0.1 if _is_highlight(shade) else 0.5
            cost += (each * (1 + dark) + places.bare)[shade & cells].sum()
    blocks, unframed = places.framed & ~cells, bounds(places.framed) & ~places.framed
    cost += 2 * (blocks & places.marked).sum()
    if blocks.any() and np.median(places.lightness[blocks]) > lightness:
        cost += 0 if places.bare[blocks].all() and blocks.sum() < cells.sum() / 6 else 2
    blocks &= ~places.bare
    if blocks.any():
        known = unframed if unframed.sum() > places.framed.sum() / 3 else unframed | (places.framed & ~cells)
        usual = np.median(places.colours[known], axis=0)
        cost += 1.5 * (blocks & (_apart(places.colours, usual) > places.tolerance + 0.4 * usual.max() + 10)).sum()
    return float(cost + 0.9 * (blocks & ~dark).any())


def _is_highlight(shade: Flags) -> bool:
    """Whether the cells are one run, but for the cursor's place in it."""
    extent = np.ptp(np.argwhere(shade), axis=0) + 1
    return bool(extent.min() == 1 and 2 <= extent.max() <= shade.sum() + 1)


def _enclosed_gaps(places: Places, cells: Flags, suspects: Flags) -> tuple[Flags, Flags]:
    """In a criss-cross, a gap with cells all round it looks like one more; but such a grid has no 2x2 of cells."""
    suspects = suspects & (neighbours(cells) == 4) & ~places.marked & ~(places.numbered & starts(cells))
    left, unsure = cells.copy(), np.zeros_like(cells)
    while (crowding := squares(left) * suspects).any():
        worst = np.unravel_index(crowding.argmax(), crowding.shape)
        left[worst] = False
        if crowding.max() == 1 or ((crowding == crowding.max()) & (squares(left) < crowding)).sum() > 1:
            unsure |= (crowding == crowding.max()) & (squares(left) < crowding)
    gaps = cells & ~left
    if squares(left).sum() / 4 > 1 + cells.sum() / 50 or gaps.sum() > cells.sum() / 6:
        return np.zeros_like(cells), np.zeros_like(cells)
    return gaps, unsure | (suspects & (neighbours(unsure) > 0))


def _light(cutouts: Cutouts, shape: tuple[int, ...]) -> Floats:
    """The tiling's margin is no part of the grid, and takes the light of the cells beside it."""
    middles = np.asarray(cutouts.colours @ LUMA, np.float64).reshape(shape)
    rims = np.asarray(cutouts.profiles[:, :, -1] @ LUMA, np.float64).reshape(*shape, 4)
    return np.pad(lighting(middles[1:-1, 1:-1], rims[1:-1, 1:-1]), 1, mode="edge")


def _sides(tiling: Tiling, cutouts: Cutouts) -> NDArray[np.int_]:
    """How many sides of each place show an edge, or lie on the picture's own."""
    reach = cutouts.axes[:, [1, 1, 0, 0]] * np.array([-1, 1, -1, 1])[:, None]
    size = (cutouts.picture.width, cutouts.picture.height)
    beyond, within = (cutouts.centres[:, None] + reach * share for share in (0.56, 0.25))
    cut = ((beyond < 0) | (beyond > size)).any(axis=2)
    in_sight = ((within > 0) & (within < size)).all(axis=(1, 2))
    sides = (cutouts.sides(tiling.boxed.ravel()) | cut).sum(axis=1) * in_sight
    return np.asarray(sides).reshape(tiling.boxed.shape)


def _without_strays(cells: Flags, boxed: Flags) -> Flags:
    """The cells without the keys and buttons that happen to lie on their lattice. A word may stand apart."""
    groups = islands(cells)
    sizes = np.bincount(groups[cells & boxed], minlength=groups.max() + 1)
    main = (groups == sizes.argmax()) | (sizes[groups] >= 3)
    return cells & bounds(cells & main)


def _apart(colours: Floats, others: Floats) -> Floats:
    gaps = np.abs(colours - others)
    return np.asarray(np.maximum(np.maximum(gaps[..., 0], gaps[..., 1]), gaps[..., 2]))
