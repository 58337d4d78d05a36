"""Reading the cells of a lattice of letters: single letters, tiles with several, blanks and holes."""

import re

import numpy as np
from numpy.typing import NDArray

from vision.finder import NO_GLYPH, Found, row_steps
from vision.grid import EMPTY, HOLE, UNREAD, Grid, Letter
from vision.lattice import Cell, Lattice
from vision.letters import Script, Sight, see, settle
from vision.net import CLASSES, QU, SLASH, classify_shapes, shape_of
from vision.patches import CAP_HEIGHT, SIDE, Spot, cut_patches, pieces
from vision.picture import Picture

ROOMY = 0.62  # a letter taller than this share of its cell's width leaves no room for a second


class Placer:
    """Where the letters of a lattice's cells are expected, and how tall."""

    def __init__(self, lattice: Lattice, found: Found | None) -> None:
        """Without `found`, the letters are taken to be of a usual size."""
        self.lattice = lattice
        self.share = 0.5 * lattice.pitch / float(np.linalg.norm(lattice.steps[1]))  # a capital's, of a row's height
        self.glyphs: dict[Cell, tuple[float, float, float]] = {}
        if found:
            seated, cells = found.seated, np.argwhere(found.members != NO_GLYPH)
            lower = seated.chances[:, 26:QU].sum() > seated.chances[:, :26].sum()
            self.share = float(np.percentile(seated.heights / row_steps(found.lattice, cells), 75 if lower else 50))
            places = np.rint(lattice.places(seated.centres)).astype(int).tolist()
            centres, heights = seated.centres, seated.heights
            if lower:  # the dot of an i is a component of its own, and the letter's middle lies above its stem's
                dotless = np.isin(seated.capitals, ["I", "J", "L"]) & (heights < 0.88 * np.percentile(heights, 75))
                centres[dotless, 1] -= 0.2 * heights[dotless]
            for (r, c), (x, y), height in zip(places, centres.tolist(), heights.tolist(), strict=True):
                self.glyphs[r, c] = x, y, height

    def spots(self, cells: list[Cell]) -> list[Spot]:
        """The lattice's own places for these cells."""
        places = np.array(cells)
        centres, heights = self.lattice.centres(places), self.share * row_steps(self.lattice, places)
        steps = (self.lattice.centres(places + step) - centres for step in ((0, 0.1), (0.1, 0)))
        across, down = ((step / np.linalg.norm(step, axis=1, keepdims=True)).tolist() for step in steps)
        rows = zip(centres.tolist(), heights.tolist(), across, down, strict=True)
        return [Spot(x, y, height, tuple(a), tuple(d)) for (x, y), height, a, d in rows]


class Tiles(Placer):
    """A lattice's cells as the cell net sees them."""

    def __init__(self, picture: Picture, lattice: Lattice, found: Found | None = None) -> None:
        super().__init__(lattice, found)
        self.picture = picture
        self.sight = self._look(lattice.cells)

    def _look(self, cells: list[Cell]) -> Sight:
        """Centred on each cell's glyph; where that is unconvincing, on the lattice's place too."""
        plain = self.spots(cells)
        snapped, moved = [], np.zeros(len(cells), bool)
        for index, (cell, spot) in enumerate(zip(cells, plain, strict=True)):
            x, y, height = self.glyphs.get(cell, spot[:3])
            snapped.append(spot._replace(x=x, y=y, height=max(spot.height, height / 1.15)))
            moved[index] = np.hypot(x - spot.x, y - spot.y) > 0.15 * spot.height
        sight = see(self.picture, snapped)
        if len(again := np.flatnonzero(moved)):
            second = see(self.picture, [plain[index] for index in again])
            trust = np.where(second.several > 0.5, 0.7, 0.15 + 0.35 * second.letter * (sight.letter[again] < 0.9))
            sight.chances[again] += trust[:, None] * (second.chances - sight.chances[again])
        return sight

    @property
    def legibility(self) -> float:
        """How clear the letters are, holes aside: low for a board that is on its side, or no board."""
        seated = [cell in self.glyphs or not self.glyphs for cell in self.lattice.cells]
        return float((self.sight.clarity + self.sight.several)[seated].mean())

    def read(self, script: Script) -> Grid:
        cells, sight = self.lattice.cells, self.sight
        gaps = sight.letter + sight.several + sight.digit < 0.5
        letters = dict(zip(cells, settle(sight, script, lettered=0.95 if gaps.mean() < 0.08 else 0.5), strict=True))
        across, down = np.linalg.norm(self.lattice.steps, axis=1)
        if self.share * down < ROOMY * across:
            for index in np.flatnonzero(sight.several > 0.3).tolist():
                letters[cells[index]] = self._several(index, letters[cells[index]], across / (self.share * down))
        if any(letter.text == EMPTY for letter in letters.values()):
            letters |= self._holes_and_blanks(letters)
        return Grid(self.lattice, letters).trimmed()

    def _several(self, index: int, single: Letter, cell_width: float) -> Letter:
        """A tile such as QU, U/M or SUB-, read piece by piece. `cell_width` is in capitals' heights."""
        chances = self.sight.chances[index]
        spot = self.spots([self.lattice.cells[index]])[0]
        patch = cut_patches(self.picture, [spot], int(min(cell_width, 3.5) * CAP_HEIGHT))[0]
        readings = [(0.85 * float(chances[QU]), "QU")]
        for dark in (True, False):
            inline = [
                piece
                for piece in sorted(pieces(patch), key=lambda piece: piece.left)
                if piece.dark == dark and abs(piece.top + len(piece.mask) / 2 - SIDE / 2) < 0.3 * CAP_HEIGHT
                if piece.left > 0 and piece.left + piece.mask.shape[1] < patch.shape[1]
            ]
            marks = [_mark(piece.mask) for piece in inline]
            text = "".join(text for text, _ in marks)
            if len(text) > 1 and re.fullmatch(r"[A-Z]{1,4}(/[A-Z]{1,4}|-)?|-[A-Z]{1,4}", text):
                readings.append((min(chance for _, chance in marks), text))
        confidence, text = max(readings)
        if confidence < 0.3 or (single.confidence > 0.9 and self.sight.several[index] < 0.7):
            return single._replace(text=UNREAD if self.sight.several[index] > 0.8 else single.text, doubtful=True)
        return Letter(text, confidence, (text.strip("-")[0],), doubtful=confidence < 0.8)

    def _holes_and_blanks(self, letters: dict[Cell, Letter]) -> dict[Cell, Letter]:
        """A cell with no letter is a blank if it looks like the other tiles or holds a smudge, and else a hole."""
        cells = [cell for cell, letter in letters.items() if letter.text == EMPTY or letter.doubtful]
        lettered = [cell for cell in letters if cell not in cells][:200] or cells
        faces = np.median(cell_colours(self.picture, self.lattice, lettered), axis=1)
        between = np.median(colours_at(self.picture, self.lattice, np.array(lettered) + 0.5), axis=0)
        tiled = np.abs(np.median(faces, axis=0) - between).max() > 20
        decided, scenery = {}, {}
        for cell, colours in zip(cells, cell_colours(self.picture, self.lattice, cells), strict=True):
            likeness = np.abs(faces - np.median(colours, axis=0)).max(axis=1)
            letter, flat = letters[cell], np.ptp(colours, axis=0).max() < 12
            if letter.text == EMPTY:
                blank = np.percentile(likeness, 25) < 20 and (tiled or not flat)
                blank |= tiled and flat and likeness.min() < 12
                decided[cell] = letter._replace(text=UNREAD if blank else HOLE, doubtful=bool(blank or not flat))
            elif likeness.min() > 20 and letter.confidence < 0.9:
                scenery[cell] = letter._replace(text=HOLE, runners_up=(letter.text, *letter.runners_up[:2]))
        # Where artwork shows through holes, a faint likeness to a letter on no tile is artwork too.
        return decided | scenery if sum(letter.text == HOLE for letter in decided.values()) > 1 else decided


def _mark(mask: NDArray[np.uint8]) -> tuple[str, float]:
    height, width = mask.shape
    if height < 0.3 * CAP_HEIGHT:
        return "-" if width > 1.3 * height else "", 1.0
    chances = classify_shapes(shape_of(mask)[None])[0]
    merged = np.append(chances[:26] + chances[26:QU], chances[SLASH])
    merged[CLASSES.index("I")] += chances[CLASSES.index("l")]
    merged[CLASSES.index("L")] -= chances[CLASSES.index("l")]
    return [*CLASSES[:26], "/"][merged.argmax()], float(merged.max())


def colours_at(picture: Picture, lattice: Lattice, places: NDArray[np.float64]) -> NDArray[np.float64]:
    """The image's colour at each (row, column) place."""
    x, y = np.moveaxis(lattice.centres(places).astype(int), -1, 0)
    return picture.rgb[y.clip(0, picture.height - 1), x.clip(0, picture.width - 1)].astype(np.float64)


def cell_colours(picture: Picture, lattice: Lattice, cells: list[Cell]) -> NDArray[np.float64]:
    """For each cell, the colours of a spread of points across its middle."""
    spread = np.linspace(-0.27, 0.27, 7)
    offsets = np.stack(np.meshgrid(spread, spread), axis=-1).reshape(-1, 2)
    return colours_at(picture, lattice, np.array(cells)[:, None] + offsets)
