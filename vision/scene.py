"""What is on a picture, with no opinion on the game. It is plain data: a test can write one by hand.

Points are (x, y) in the picture that was looked at, which may be a straightened copy of the image.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from solve_shot.vision.lattice import Cell, Lattice, Matrix, Points, project

if TYPE_CHECKING:
    from solve_shot.vision.writing.phrases import Phrase

HOLE = "."
EMPTY = "_"
UNREAD = "?"

Colour = tuple[int, int, int]  # red, green, blue
Link = tuple[Cell, Cell]


class SmallPrint(NamedTuple):
    """Chances of what a cell bears beside its letter."""

    numbered: float = 0.0
    labelled: float = 0.0  # with a bonus
    ringed: float = 0.0  # its letter is in a disc
    bar_right: float = 0.0
    bar_below: float = 0.0
    values: NDArray[np.float32] = np.eye(101, dtype=np.float32)[-1]  # that its number is 0 to 99, and last none
    bonuses: NDArray[np.float32] = np.eye(6, dtype=np.float32)[0]  # of each of `cell_net.BONUSES`


class SeenCell(NamedTuple):
    """What one cell of a board, a row or a figure shows."""

    text: str  # as in a text puzzle, in upper case
    confidence: float = 1.0
    chances: Mapping[str, float] = {}  # of its likeliest texts, supposing that it has one
    doubtful: bool = False
    centre: tuple[float, float] = (0.0, 0.0)
    ground: Colour = (255, 255, 255)
    ink: Colour = (0, 0, 0)
    # The chances that:
    open: float = 1.0  # there is a cell here, and not a block or a hole
    lettered: float = 1.0  # something is written large in it
    digit: float = 0.0  # and that this is a number
    covered: float = 0.0  # something lies over it, or the frame cuts it
    outlined: bool = False  # its outline was traced
    small_print: SmallPrint = SmallPrint()

    @classmethod
    def of(cls, text: str) -> SeenCell:
        """One that shows this beyond doubt."""
        cell = cls(text, open=float(text != HOLE), lettered=float(text not in (HOLE, EMPTY)))
        return cell if cell.lettered else cell._replace(ink=cell.ground)

    @property
    def runners_up(self) -> tuple[str, ...]:
        return tuple(sorted(self.chances.keys() - {self.text}, key=lambda text: (-self.chances[text], text))[:3])

    def doubted(self, doubtful: bool = True) -> SeenCell:
        return self._replace(doubtful=self.doubtful or bool(doubtful))


@dataclass(frozen=True)
class Grid:
    """A board: cells on a lattice."""

    lattice: Lattice
    cells: Mapping[Cell, SeenCell]  # a hole may be left out
    ground: Colour = (255, 255, 255)  # where its cells meet
    legibility: float = 1.0  # low for a board that is on its side, or is of icons
    quarters: int = 0  # the turns anticlockwise that would plainly stand its letters up
    likeness: float = 1.0  # of its letters' heights and strokes
    jitter: float = 0.0  # how far each letter lies to the side of the one above, in cells: large in running text

    @classmethod
    def of(cls, rows: Sequence[str], lattice: Lattice | None = None) -> Grid:
        """One that shows these rows, as in `C A .`, beyond doubt."""
        cells = {(r, c): SeenCell.of(text) for r, row in enumerate(rows) for c, text in enumerate(row.split())}
        return cls(lattice or Lattice.upright(100, 300, 100, 100, len(rows), len(rows[0].split())), cells)

    @property
    def rows(self) -> list[str]:
        return [" ".join(row) for row in self.each(lambda cell: cell.text).tolist()]

    @property
    def doubtful(self) -> list[Cell]:
        return sorted(place for place, cell in self.cells.items() if cell.doubtful)

    def each(self, part: Callable[[SeenCell], Any]) -> NDArray[Any]:
        """This part of every cell, by row and column."""
        hole, columns = SeenCell.of(HOLE), range(self.lattice.width)
        return np.array([[part(self.cells.get((r, c), hole)) for c in columns] for r in range(self.lattice.height)])

    def changed(self, cells: Mapping[Cell, SeenCell]) -> Grid:
        return replace(self, cells={**self.cells, **cells})

    def cropped(self, top: int, left: int, height: int, width: int) -> Grid:
        lattice = self.lattice.cropped(top, left, height, width)
        cells = {(r, c): self.cells.get((r + top, c + left), SeenCell.of(HOLE)) for r, c in lattice.cells}
        return replace(self, lattice=lattice, cells=cells)

    def trimmed(self) -> Grid:
        """Without its outer rows and columns of holes."""
        rows, columns = zip(*[at for at, cell in self.cells.items() if cell.text != HOLE] or [(0, 0)], strict=True)
        return self.cropped(min(rows), min(columns), max(rows) - min(rows) + 1, max(columns) - min(columns) + 1)


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class _Loose:
    """Cells that lie on no lattice."""

    cells: tuple[SeenCell, ...]
    size: float = 50.0  # the height of a figure's letters, or the side of a row's cells
    across: complex = 1  # the way in which its writing runs, as x + iy

    @property
    def text(self) -> str:
        return "".join(cell.text for cell in self.cells)

    @property
    def centres(self) -> Points:
        return np.array([cell.centre for cell in self.cells], np.float64)

    def is_nearly(self, letters: str) -> bool:
        """Whether these are its own, in their order, with at most one corrected."""
        return len(letters) == len(self.cells) and sum(map(str.__ne__, letters, (c.text for c in self.cells))) < 2

    def moved(self, matrix: Matrix) -> Self:
        """The same cells after the image has gone through this homography."""
        middle = self.centres.mean(axis=0)
        start, end = project(matrix, [middle, middle + np.array([self.across.real, self.across.imag])]) @ (1, 1j)
        step, centres = complex(end - start), project(matrix, self.centres).tolist()
        cells = tuple(cell._replace(centre=tuple(at)) for cell, at in zip(self.cells, centres, strict=True))
        return replace(self, cells=cells, size=self.size * abs(step), across=step / abs(step))


@dataclass(frozen=True, kw_only=True)
class Row(_Loose):
    """Like cells in a line. One that was found by its letters has spare places at its ends, which may not be open."""

    shape: Literal["square", "disc", "dash", "letters"] = "square"
    family: int = 0  # rows that look alike share one
    may_go_on: bool = False  # the place beside it has part of an outline


@dataclass(frozen=True, kw_only=True)
class Figure(_Loose):
    """Letters at the points of a ring, clockwise from the top; or three to each side of a square, in reading order."""

    shape: Literal["ring", "square"] = "ring"
    middle: SeenCell = SeenCell.of(EMPTY)  # noqa: RUF009
    error: float = 0.0  # the letters' mean distance from their points, in radii
    strays: int = 0  # like letters that lie near it and are no part of it
    on_disc: bool = False
    on_tiles: bool = False  # each letter has a disc of its own


@dataclass(frozen=True, eq=False, repr=False)
class Scene:
    """Boards, rows, figures and text: any number of each."""

    size: tuple[int, int] = (1000, 2000)  # width and height
    to_image: Matrix | None = None  # takes points back to the image, if it was straightened
    cropped: bool = False  # in straightening it, some of the image was left out
    marked: bool = False  # the user said where the board is

    boards: Sequence[Grid] = ()  # the most prominent first; two may be rival readings of the same cells
    rows: Sequence[Row] = ()
    figures: Sequence[Figure] = ()
    text: Sequence[Phrase] = ()  # the writing around the first board

    # Closer looks, which a game may ask for.
    proofread: Callable[[Sequence[Phrase]], list[str]] = lambda phrases: [""] * len(phrases)  # by the second reader
    captions: Callable[[], Sequence[Phrase]] = lambda: ()  # the small, short part of `text`, in less time
    joined: Callable[[Grid, Sequence[Link]], list[Link]] = lambda grid, pairs: []  # those that a bar of colour links
    read_at: Callable[[Lattice], Grid] = lambda lattice: Grid(lattice, {})  # a board wherever the game expects one
    copies: Callable[[Grid], list[Lattice]] = lambda grid: [grid.lattice]  # every place where its letters stand so
    as_words: Callable[[Grid], Grid] = lambda grid: grid  # with each cell read as a word, or part of one
    by_rims: Callable[[Grid], Grid] = lambda grid: grid  # with each cell's outline for its ground
    goes_on: Callable[[Grid], bool] = lambda grid: False  # under something, or beyond the frame
