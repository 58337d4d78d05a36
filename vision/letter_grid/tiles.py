"""Reading the cells of a lattice of letters: single letters, tiles with several, blanks and holes."""

import numpy as np
from numpy.typing import NDArray

from solve_shot.vision.grid import EMPTY, HOLE, UNREAD, Grid, Letter
from solve_shot.vision.lattice import Cell, Lattice
from solve_shot.vision.letter_grid.finder import NO_GLYPH, Found, row_steps
from solve_shot.vision.letter_grid.long_tiles import read_long_tile
from solve_shot.vision.picture import Picture
from solve_shot.vision.writing.letters import Predictions, Reader, see, settle
from solve_shot.vision.writing.net import NOTHING, QU
from solve_shot.vision.writing.patches import CAP_HEIGHT, Spot, cut_patches

X_HEIGHT = 0.74  # of a small letter, to a capital
ROOM_FOR_TWO = 1.5  # the least width of a cell, in capitals' heights, that a tile of several letters needs
MAX_LONG_TILES = 40
MAX_MIXED_CELLS = 49  # larger boards seldom have any long tile but QU


class Placer:
    """Where the letters of a lattice's cells are expected, and how tall."""

    def __init__(self, lattice: Lattice, found: Found | None) -> None:
        """Without `found`, the letters are taken to be of a usual size."""
        self.lattice = lattice
        self.share = 0.5 * lattice.pitch / float(np.linalg.norm(lattice.steps[1]))  # a capital's, of a row's height
        self.glyphs: dict[Cell, tuple[float, float, float]] = {}
        if found:
            seated, cells = found.seated, np.argwhere(found.members != NO_GLYPH)
            centres, heights, steps = seated.centres, seated.heights, row_steps(found.lattice, cells)
            lower = seated.chances[:, 26:QU].sum() > seated.chances[:, :26].sum()
            short = lower & np.isin(seated.capitals, list("ACEMNORSUVWXZ"))
            self.share = float(np.median(heights / steps / np.where(short, X_HEIGHT, 1)))
            places = np.rint(lattice.places(centres)).astype(int).tolist()
            # The dot of an i is a component of its own, so the letter's middle lies above its stem's.
            dotless = lower & np.isin(seated.capitals, ["I", "J", "L"]) & (heights < 0.88 * self.share * steps)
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
        self.predictions, self.off_centre = self._look(lattice.cells)

    def _look(self, cells: list[Cell]) -> tuple[Predictions, NDArray[np.bool_]]:
        """Centred on each cell's glyph; where that is unconvincing, on the lattice's place too."""
        plain = self.spots(cells)
        snapped, moved = [], np.zeros(len(cells), bool)
        for index, (cell, spot) in enumerate(zip(cells, plain, strict=True)):
            x, y, height = self.glyphs.get(cell, spot[:3])
            snapped.append(spot._replace(x=x, y=y, height=max(spot.height, height / 1.15)))
            moved[index] = np.hypot(x - spot.x, y - spot.y) > 0.15 * spot.height
        predictions = see(self.picture, snapped)
        if len(again := np.flatnonzero(moved)):
            second = see(self.picture, [plain[index] for index in again])
            trust = np.where(second.several > 0.5, 0.7, 0.15 + 0.35 * second.letter * (predictions.letter[again] < 0.9))
            predictions.chances[again] += trust[:, None] * (second.chances - predictions.chances[again])
        return predictions, moved

    @property
    def legibility(self) -> float:
        """How clear the letters are, holes aside: low for a board that is on its side, or no board."""
        seated = [cell in self.glyphs or not self.glyphs for cell in self.lattice.cells]
        return float((self.predictions.clarity + self.predictions.several)[seated].mean())

    def read(self, reader: Reader) -> Grid:
        cells, predictions = self.lattice.cells, self.predictions
        gaps = predictions.letter + predictions.several + predictions.digit < 0.5
        letters = dict(
            zip(cells, settle(predictions, reader, lettered=0.95 if gaps.mean() < 0.08 else 0.5), strict=True)
        )
        across, down = np.linalg.norm(self.lattice.steps, axis=1)
        if (room := across / (self.share * down)) > ROOM_FOR_TWO:
            unsure = np.array([letters[cell].doubtful for cell in cells])
            for index in np.flatnonzero((predictions.several > 0.1) | self.off_centre | unsure)[
                :MAX_LONG_TILES
            ].tolist():
                letters[cells[index]] = self._long_tile(index, letters[cells[index]], room, reader)
        if any(letter.text == EMPTY or letter.confidence < 0.4 for letter in letters.values()):
            letters |= self._holes_and_blanks(letters)
        return Grid(self.lattice, letters).trimmed()

    def _long_tile(self, index: int, single: Letter, room: float, reader: Reader) -> Letter:
        """The cell as a tile of several letters, if it is one. `room` is its width in capitals' heights."""
        several, qu = float(self.predictions.several[index]), float(self.predictions.chances[index, QU])
        patch = cut_patches(self.picture, self.spots([self.lattice.cells[index]]), int(min(room, 3.5) * CAP_HEIGHT))[0]
        plainly_long = several > 0.9 and qu < 0.5 and (self.predictions.several > 0.9).sum() < 4
        small = len(self.predictions.chances) <= MAX_MIXED_CELLS
        tile = read_long_tile(patch, reader.tesseract if plainly_long and small else None)
        # A line drawn over a letter may cut it in two.
        if tile and tile.text != "II" and (small or tile.text == "QU" or (plainly_long and not tile.doubtful)):
            return tile._replace(doubtful=tile.doubtful or several < 0.1)
        if qu > 0.5 and single.confidence < 0.9 + several / 10 and room > 1.9:
            return Letter("QU", qu, ("Q", single.text), doubtful=qu < 0.95)
        return single._replace(doubtful=single.doubtful or several > 0.3)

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
            elif likeness.min() > 20 and letter.confidence < 0.9 and len(letter.text) == 1:
                scenery[cell] = letter._replace(text=HOLE, runners_up=(letter.text, *letter.runners_up[:2]))
                nothing = self.predictions.chances[cell[0] * self.lattice.width + cell[1], NOTHING]
                if tiled and letter.confidence < 0.4 and nothing > 0.6:
                    decided[cell] = scenery[cell]
        # Where artwork shows through holes, a faint likeness to a letter on no tile is artwork too.
        return decided | scenery if sum(letter.text == HOLE for letter in decided.values()) > 1 else decided


def colours_at(picture: Picture, lattice: Lattice, places: NDArray[np.float64]) -> NDArray[np.float64]:
    """The image's colour at each (row, column) place."""
    x, y = np.moveaxis(lattice.centres(places).astype(int), -1, 0)
    return np.asarray(picture.rgb[y.clip(0, picture.height - 1), x.clip(0, picture.width - 1)], np.float64)


def cell_colours(picture: Picture, lattice: Lattice, cells: list[Cell]) -> NDArray[np.float64]:
    """For each cell, the colours of a spread of points across its middle."""
    spread = np.linspace(-0.27, 0.27, 7)
    offsets = np.stack(np.meshgrid(spread, spread), axis=-1).reshape(-1, 2)
    return colours_at(picture, lattice, np.array(cells)[:, None] + offsets)
