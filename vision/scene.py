"""What is on a picture, with no opinion on the game. It is plain data: a test can write one by hand.

Points are (x, y) in the picture that was looked at, which may be a straightened copy of the image.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from solve_shot.vision.grid import Grid
from solve_shot.vision.lattice import Cell, Lattice, Matrix

if TYPE_CHECKING:
    from solve_shot.vision.box_grid.cells import Cells
    from solve_shot.vision.box_grid.slots import BoxRun, SlotSet
    from solve_shot.vision.colour import Colour
    from solve_shot.vision.coloured_tiles import ColouredTiles
    from solve_shot.vision.formations import Formation
    from solve_shot.vision.letter_grid.marks import Marks
    from solve_shot.vision.ring import Ring
    from solve_shot.vision.small_print import SmallPrint
    from solve_shot.vision.squares import Squares
    from solve_shot.vision.tile_rows import TileRow
    from solve_shot.vision.writing.phrases import Phrase
    from solve_shot.vision.writing.proofreading import Proofreader


class Layout(NamedTuple):
    """Where letters lie on a lattice, and how well. It is known before any of them is read."""

    lattice: Lattice
    letters: int
    firmness: float = 1.0  # how much its average cell speaks for it, up to 1
    likeness: float = 1.0  # the same, of the cells that hold something
    jitter: float = 0.0  # how far each letter lies to the side of the one above, in cells: large in running text
    legibility: float = 1.0  # low for a board that is on its side, or is of icons
    digits: float = 0.0  # the share of what is written that is digits


class SlottedBoard(NamedTuple):
    """A board of letters, with each way to see slots around it, the likeliest first."""

    grid: Grid
    slot_sets: Iterable[SlotSet]
    tiled: bool = False  # it was found by its tiles' outlines


@dataclass(frozen=True, eq=False)
class Scene:
    size: tuple[int, int] = (1000, 2000)  # width and height
    to_image: Matrix | None = None  # takes points back to the image, if it was straightened
    cropped: bool = False  # in straightening it, some of the image was left out
    marked: bool = False  # the user said where the board is

    layout: Layout | None = None
    several_boards: bool = False  # of letters
    letters: Grid | None = None  # the layout's cells, read
    marks: Marks | None = None  # what is coloured among them
    text: Sequence[Phrase] = ()  # the writing around them

    boxes: Cells | None = None  # a grid of boxes that may be empty or blocked
    boxes_text: Sequence[Phrase] = ()  # the writing around that grid
    box_colours: Mapping[Cell, Sequence[float]] = field(default_factory=dict)  # the RGB of its cells' grounds
    proofread: Proofreader = lambda phrases: [""] * len(phrases)  # a second reading of some of either's phrases

    small_print: SmallPrint | None = None  # the numbers and badges on the layout's cells

    squares: Squares | None = None  # a solid board of boxes, much of it empty
    tile_rows: Iterable[TileRow] = ()  # beside that board, the fullest first

    ring: Ring | None = None
    slots: Sequence[BoxRun] = ()  # the loose slots that go with the ring, or else with the letters
    slotted_boards: Iterable[SlottedBoard] = ()

    coloured_tiles: ColouredTiles | None = None
    square: Formation | None = None  # letters round one
    hexagon: Formation | None = None  # letters at its corners and its middle
    keys: Mapping[str, Colour] = field(default_factory=dict)  # a keyboard's, by letter
