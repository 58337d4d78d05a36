"""What the nets see on a board whose squares may be coloured, labelled or under tiles that print a number."""

from collections.abc import Mapping
from dataclasses import dataclass
from string import ascii_uppercase

import numpy as np
from numpy.typing import NDArray

from solve_shot.vision.box_grid.tiling import Tiling
from solve_shot.vision.lattice import Cell, Lattice
from solve_shot.vision.nets import log_odds, sigmoid
from solve_shot.vision.picture import Picture
from solve_shot.vision.places import CELLS, GLIMPSE, Places, see_places
from solve_shot.vision.small_print import lift_values
from solve_shot.vision.writing.letters import SURE_ALONE, Reader, settle

Floats = NDArray[np.float32]

FEWEST_BOXES = 36
SIDES = range(7, 24)
FEWEST_TINTS = 4
LIKE_TINT = 7  # levels
MOST_LETTERED = 0.65
WHOLE_LINE = 0.75  # the share of an outer row or column that must be squares
STRAY_LINE = 0.8  # of the usual share of plain squares in a line


@dataclass(frozen=True, eq=False)
class Squares:
    """Chances, by row and column, for a game's rules to weigh."""

    lattice: Lattice
    lettered: Floats
    hidden: Floats  # something covers the square, or the frame cuts it
    letters: Floats  # A to Z, supposing that there is one
    values: Floats  # that its small number is 0 to 99, and last that it has none
    bonuses: Floats  # of each of `cell_net.BONUSES`
    accented: Mapping[Cell, str]  # the letters that have an accent
    ringed: Floats  # its letter is in a disc
    colours: Floats  # red, green and blue

    @classmethod
    def of(cls, places: Places, reader: Reader) -> "Squares":
        """A letter of which the net is unsure gets Tesseract's opinion too."""
        values, bare = lift_values(places, places.kind("letter") > 0.3)
        letters, accented = bare.letters(), {}
        lettered = places.kind("letter")
        if (unsure := np.abs(lettered - 0.5) < 0.35).any():
            lettered[unsure] = sigmoid(log_odds(lettered[unsure], 6) + log_odds(bare.predictions(unsure).clarity, 1.5))
        asked = (lettered > 0.5) & ((letters.max(axis=-1) < SURE_ALONE) | bool(reader.accented))
        opinions = settle(bare.predictions(asked), reader, lettered=0.99) if asked.any() else []
        for (r, c), opinion in zip(np.argwhere(asked).tolist(), opinions, strict=True):
            if opinion.text in set(ascii_uppercase):
                letters[r, c, ascii_uppercase.index(opinion.text)] += opinion.confidence * (
                    2 if opinion.doubtful else 30
                )
            elif opinion.text.isalpha():
                accented[r, c] = opinion.text
        return cls(
            places.lattice,
            lettered,
            np.maximum(places.kind("covered"), places.shown < 0.7),
            letters / letters.sum(axis=-1, keepdims=True),
            values,
            places.bonuses(),
            accented,
            places.flag("disc"),
            places.colours,
        )


def find_squares(picture: Picture, tilings: list[Tiling], reader: Reader) -> Squares | None:
    """The largest board of boxes, if it is solid, has squares of several colours, and much of it is empty."""
    tiling = tilings[0] if tilings else None
    if not tiling or tiling.boxed.sum() < FEWEST_BOXES or max(tiling.boxed.shape) - 2 > max(SIDES):
        return None
    if _tints(picture, tiling.lattice) < FEWEST_TINTS:
        return None
    places, boxed = see_places(picture, tiling.lattice, margin=1), np.pad(tiling.boxed, 1)
    cut = (places.shown > GLIMPSE) & (places.shown < 0.95)  # such a square has no outline
    plain = boxed | (places.kind("letter") > 0.9) | (cut & (places.kind(*CELLS) > 0.9))
    there = np.maximum(boxed, (1 - places.kind("none")) * (places.shown > GLIMPSE))
    top, left, height, width = _solid_part(there, plain)
    return open_board(places.cropped(top, left, height, width), reader) if min(height, width) in SIDES else None


def open_board(places: Places, reader: Reader) -> Squares | None:
    """Small print is slow to read, so it is left unread on a board that is full of letters."""
    return Squares.of(places, reader) if places.kind("letter").mean() < MOST_LETTERED else None


def _tints(picture: Picture, lattice: Lattice) -> int:
    """How many colours three or more squares each have. Lightness counts for little, as it may be a shadow."""
    inner = lattice.cropped(1, 1, lattice.height - 2, lattice.width - 2)
    around = 0.34 * np.array([(0, -1), (0, 1), (-1, 0), (1, 0), (0.9, -0.9), (-0.9, 0.9), (0.9, 0.9)])
    x, y = inner.centres(np.array(inner.cells)[:, None] + around).astype(int).T
    grounds = np.median(picture.rgb[y.clip(0, picture.height - 1), x.clip(0, picture.width - 1)], axis=0)
    tints = grounds - 0.98 * grounds.mean(axis=1, keepdims=True)
    alike, count = np.abs(tints.T[:, :, None] - tints.T[:, None]).max(axis=0) < LIKE_TINT, 0
    while len(alike) and (sizes := alike.sum(axis=1)).max() >= 3:
        others = ~alike[sizes.argmax()]
        alike, count = alike[others][:, others], count + 1
    return count


def _solid_part(there: Floats, plain: NDArray[np.bool_]) -> tuple[int, int, int, int]:
    """Top, left, height and width. `there` is the chance of a square, and `plain` is where there surely is one.

    Outer lines with gaps go first. Tiles beside the board may then pass for more lines of it: if it would be square
    without them, and they are much less plain than the rest, they go too.
    """
    top = left = 0
    edges = np.s_[0], np.s_[-1], np.s_[:, 0], np.s_[:, -1]
    rests = np.s_[1:], np.s_[:-1], np.s_[:, 1:], np.s_[:, :-1]
    while min(there.shape) > 1:
        wholeness = [there[edge].mean() for edge in edges]
        if wholeness[side := int(np.argmin(wholeness))] >= WHOLE_LINE:
            break
        there, plain = there[rests[side]], plain[rests[side]]
        top, left = top + (side == 0), left + (side == 2)

    (height, width), side = plain.shape, min(plain.shape)
    shares = plain.mean(axis=int(height > width))
    start = int(np.convolve(shares + 4 * there.mean(axis=int(height > width)), np.ones(side), "valid").argmax())
    beyond = np.delete(shares, np.s_[start : start + side])
    if len(beyond) and beyond.mean() < STRAY_LINE * np.median(shares[start : start + side]):
        return top + start * (height > width), left + start * (width > height), side, side
    return top, left, height, width
