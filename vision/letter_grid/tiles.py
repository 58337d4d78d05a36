"""Reading the cells of a lattice of letters: single letters, tiles with several, blanks and holes."""

import numpy as np
from numpy.typing import NDArray

from solve_shot.vision.contents import SURE, are_dice, dice, letter_odds
from solve_shot.vision.grid import EMPTY, HOLE, UNREAD, Grid, Letter
from solve_shot.vision.later import cached_property
from solve_shot.vision.lattice import Cell, Lattice
from solve_shot.vision.letter_grid.finder import NO_GLYPH, Found, row_steps
from solve_shot.vision.letter_grid.long_tiles import read_long_tile
from solve_shot.vision.picture import Picture
from solve_shot.vision.places import Places
from solve_shot.vision.writing.letters import Predictions, Reader, see, settle
from solve_shot.vision.writing.net import QU
from solve_shot.vision.writing.patches import CAP_HEIGHT, Spot, cut_patches

X_HEIGHT = 0.74  # of a small letter, to a capital
MAX_LONG_TILES = 40
MAX_MIXED_CELLS = 49  # larger boards seldom have any long tile but QU


class Tiles:
    """A lattice's cells as the nets see them."""

    def __init__(self, places: Places, found: Found | None = None) -> None:
        self.places, self.lattice, self.found = places, places.lattice, found
        self.spots = places.spots(np.ones(places.shown.shape, bool))
        self.glyphs = _glyph_spots(found, self.lattice, self.spots) if found else {}
        self.predictions = self._look()
        self.odds = letter_odds(places.kind("letter", "digit").ravel(), self.predictions)
        self.are_dice = self._clarity < 0.85 and are_dice(places, self.predictions)

    def _look(self) -> Predictions:
        """Centred on each cell's glyph; where that is unconvincing, where the board net sees the letter too."""
        picture, glyphs = self.places.picture, self.glyphs
        predictions = see(picture, [glyphs.get(index, spot) for index, spot in enumerate(self.spots)])
        unconvincing = (predictions.clarity < 0.95) | (self.places.flag("several").ravel() > 0.2)
        if again := [index for index in glyphs if unconvincing[index]]:
            second = see(picture, [self.spots[index] for index in again])
            trust = np.where(second.several > 0.5, 0.7, 0.15 + 0.35 * second.letter)
            predictions.chances[again] += trust[:, None] * (second.chances - predictions.chances[again])
        return predictions

    @property
    def _clarity(self) -> float:
        seated = list(self.glyphs) or list(range(len(self.spots)))
        return float((self.predictions.clarity + self.predictions.several)[seated].mean())

    @property
    def legibility(self) -> float:
        """How clear the letters are, holes aside: low for a board that is on its side, or no board."""
        return 1.0 if self.are_dice else self._clarity

    def read(self, reader: Reader) -> Grid:
        if self.are_dice:
            return Grid(self.lattice, dice(self.places))
        cells, letters = self.lattice.cells, settle(self.predictions, reader, lettered=0.95)
        several = np.maximum(self.predictions.several, self.places.flag("several").ravel()) * (self.odds > 0)
        least = 0.015 if len(cells) <= MAX_MIXED_CELLS else 0.1  # a thin I beside a letter is easily missed
        for index in np.argsort(-several)[: min((several > least).sum(), MAX_LONG_TILES)].tolist():
            letters[index] = self._long_tile(index, letters[index], several, reader)
        judged = map(self._judged, cells, letters, self.odds.tolist())
        return Grid(self.lattice, dict(zip(cells, judged, strict=True))).trimmed()

    def _long_tile(self, index: int, single: Letter, chances: NDArray[np.float32], reader: Reader) -> Letter:
        """The cell as a tile of several letters, if it is one. `chances` are each cell's of that."""
        several, qu = float(chances[index]), float(self.predictions.chances[index, QU])
        x = float(self.lattice.centres(self.lattice.cells[index])[0])
        spot = self.spots[index]._replace(x=(x + self.spots[index].x) / 2, height=self._usual_height)
        room = float(np.linalg.norm(self.lattice.steps[0])) / spot.height  # the cell's width, in capitals' heights
        patch = cut_patches(self.places.picture, [spot], int(min(room, 3.5) * CAP_HEIGHT))[0]
        plainly_long = several > 0.9 and qu < 0.5 and (chances > 0.9).sum() < 4
        small = len(chances) <= MAX_MIXED_CELLS
        tile = read_long_tile(patch, reader.tesseract if plainly_long and small else None)
        # A line drawn over a letter may cut it in two.
        if tile and tile.text != "II" and (small or tile.text == "QU" or (plainly_long and not tile.doubtful)):
            return tile._replace(doubtful=tile.doubtful or several < 0.1)
        if qu > 0.5 and single.confidence < 0.9 + several / 10 and room > 1.9:
            return Letter("QU", qu, ("Q", single.text), doubtful=qu < 0.95)
        return single._replace(doubtful=single.doubtful or several > (0.4 if small else 0.8))

    @property
    def _usual_height(self) -> float:
        return float(np.median([spot.height for spot in self.glyphs.values() or self.spots]))

    @cached_property
    def _is_holed(self) -> bool:
        return bool((self.places.kind("none", "block") > 0.9).sum() > 1)

    def _judged(self, cell: Cell, letter: Letter, odds: float) -> Letter:
        """A cell with no letter is unread if it is a tile or is covered, and else a hole."""
        is_tile, covered = (
            self.places.kind("letter", "digit", "empty", "covered")[cell],
            self.places.kind("covered")[cell],
        )
        if odds > 0 and letter.text != EMPTY and covered < 0.5:
            return letter._replace(doubtful=letter.doubtful or odds < SURE)
        runners_up = (letter.text, *letter.runners_up[:2]) if letter.text != EMPTY else letter.runners_up
        if is_tile > (0.7 if self._is_holed else 0.6):  # artwork shows through holes
            return Letter(UNREAD, 0.0, runners_up, doubtful=True)
        return Letter(HOLE, 1 - float(is_tile), runners_up, doubtful=bool(odds > -SURE or is_tile > 0.3))


def _glyph_spots(found: Found, lattice: Lattice, spots: list[Spot]) -> dict[int, Spot]:
    """By each cell's number, its spot moved on to the glyph that the finder seated there."""
    seated, steps = found.seated, row_steps(found.lattice, np.argwhere(found.members != NO_GLYPH))
    centres, heights = seated.centres, seated.heights
    lower = seated.chances[:, 26:QU].sum() > seated.chances[:, :26].sum()
    short = lower & np.isin(seated.capitals, list("ACEMNORSUVWXZ"))
    usual = steps * np.median(heights / steps / np.where(short, X_HEIGHT, 1))
    numbers = np.rint(lattice.places(centres)).astype(int) @ (lattice.width, 1)
    # The dot of an i is a component of its own, so the letter's middle lies above its stem's.
    dotless = lower & np.isin(seated.capitals, ["I", "J", "L"]) & (heights < 0.88 * usual)
    centres[dotless, 1] -= 0.2 * heights[dotless]
    rows = zip(numbers.tolist(), centres.tolist(), np.maximum(usual, heights / 1.15).tolist(), strict=True)
    return {number: spots[number]._replace(x=x, y=y, height=height) for number, (x, y), height in rows}


def colours_at(picture: Picture, lattice: Lattice, places: NDArray[np.float64]) -> NDArray[np.float64]:
    """The image's colour at each (row, column) place."""
    x, y = np.moveaxis(lattice.centres(places).astype(int), -1, 0)
    return np.asarray(picture.rgb[y.clip(0, picture.height - 1), x.clip(0, picture.width - 1)], np.float64)
