"""Where the boards are. Letters and outlines each propose lattices, and the board net says how far each goes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from solve_shot.vision.board_cells import read_board
from solve_shot.vision.box_lattice import BoxLattice
from solve_shot.vision.cell_chances import OPEN, WHOLE, CellChances, Flags, cell_chances, grown
from solve_shot.vision.lattice import Lattice
from solve_shot.vision.letter_lattice import LetterLattice
from solve_shot.vision.picture import Picture
from solve_shot.vision.scene import HOLE, Grid
from solve_shot.vision.writing.glyphs import Glyphs
from solve_shot.vision.writing.letters import Reader

MOST_BOX_BOARDS = 3
FEWEST_CELLS = 3
KEYS_ACROSS = 7
MOST_PAIRED = 2  # more are the letters of a title, or the edges of tiles
MOST_COPIED = 1500  # glyphs
SNAP = 0.4  # of a cell: how far a corner that the user marked may lie from a found one


class Proposal(NamedTuple):
    """A board that is not yet read."""

    chances: CellChances
    letters: LetterLattice | None = None
    boxes: BoxLattice | None = None

    @property
    def lattice(self) -> Lattice:
        return self.chances.lattice

    @property
    def prominence(self) -> float:
        """Long, flat boards are mostly keys or slots."""
        short, long = sorted(self.chances.shown.shape)
        cells = float((self.chances.kind(*OPEN) + self.chances.kind("letter") / 4).sum())
        return float(cells * self.lattice.pitch**1.7 * (short / long) ** 0.5)

    @property
    def open_cells(self) -> int:
        return int((self.chances.kind(*OPEN) > 0.9).sum())

    def read(self, reader: Reader, *, second_opinion: bool = True) -> Grid:
        lattice, letters = self.lattice, self.letters
        outlined = np.zeros((lattice.height, lattice.width), bool)
        if self.boxes:
            outlined[*lattice.cells_at(self.boxes.centres).T] = True
        spots = letters.spots_on(lattice) if letters else {}
        chances = self.chances
        if letters and 0 < len(paired := lattice.cells_at(letters.paired)) <= MOST_PAIRED:
            chances = chances._replace(flags=chances.flags.copy())
            chances.flag("several")[*paired.T] = 1  # the nets miss a thin I beside a letter
        are_keys = lattice.width > max(KEYS_ACROSS, 2 * lattice.height)  # which are not worth Tesseract's time
        grid = read_board(chances, spots, outlined, reader, second_opinion=second_opinion and not are_keys)
        return replace(grid, likeness=letters.likeness, jitter=letters.jitter) if letters else grid


def is_blank(grid: Grid) -> bool:
    return all(cell.text == HOLE for cell in grid.cells.values())


def letter_board(picture: Picture, letters: LetterLattice) -> Proposal:
    """Beside a board that has holes, one clear letter makes another row. Otherwise most must be there or covered."""
    has_corners = letters.taken[[0, 0, -1, -1], [0, -1, 0, -1]].all()
    is_holed = (~letters.taken).mean() > (0.08 if has_corners else 0.03)

    def lettered(chances: CellChances) -> Flags:
        rim = (chances.kind("letter", "digit") > 0.9) & (chances.shown > WHOLE)
        rim[1:-1, 1:-1] = False
        if is_holed and rim.any():
            seen = chances.predictions(rim)
            rim[rim] = seen.clarity + seen.digit * (chances.kind("letter")[rim] > 0.9) > 0.7  # an O is much like a 0
        for turns in range(0 if is_holed else 4):
            line = np.rot90(rim, turns)[0, 1:-1]
            line &= np.maximum(line, np.rot90(chances.kind("covered"), turns)[0, 1:-1]).mean() >= 0.5
        return rim

    return Proposal(grown(cell_chances(picture, letters.lattice, 1), lettered).inner, letters)


def stands_alone(board: Proposal) -> bool:
    """Whether it is full of letters and is no filled corner of a larger board, so that outlines would add nothing."""
    chances = cell_chances(board.chances.picture, board.lattice, 1)
    beyond = chances.kind("none", "covered").copy()
    beyond[1:-1, 1:-1] = 1
    cells = chances.inner.kind("letter")
    return bool((beyond.min() > 0.5 and cells.min() > 0.5) or (cells.size >= 50 and cells.mean() > 0.96))


def box_boards(picture: Picture, lattices: Sequence[BoxLattice], known: Sequence[Proposal]) -> Iterator[Proposal]:
    """On the lattices with the most boxes, and the one with the largest; but for those that are known already."""
    largest = sorted(lattices, key=lambda boxes: -boxes.weight * boxes.lattice.pitch)
    for boxes in dict.fromkeys([*lattices[:MOST_BOX_BOARDS], *largest[:1]]):
        if any(_is_same(boxes.lattice, board.lattice) or _is_within(boxes, board) for board in known):
            continue
        start = cell_chances(picture, boxes.lattice, 1)
        chances = grown(start, lambda chances: (chances.kind(*OPEN) > 0.8) & _one_board(chances))
        if (cells := (chances.kind(*OPEN) > 0.5) & _one_board(chances)).sum() >= FEWEST_CELLS:
            chances = chances.within(cells)
            if not any(_is_same(chances.lattice, board.lattice) for board in known):
                yield Proposal(chances, boxes=boxes)


def is_scrap_of(whole: Proposal, board: Proposal) -> bool:
    """Whether the board is only some scattered letters of a large one."""
    is_inside = whole.open_cells > max(100, board.open_cells) and whole.lattice.holds(board.lattice.corners).all()
    return bool(is_inside and board.letters and board.letters.weights.mean() < 0.6)


def _is_within(boxes: BoxLattice, board: Proposal) -> bool:
    """Whether they are only the gaps and the holes among the letters of a full board."""
    is_smaller = abs(np.linalg.det(boxes.lattice.steps)) < 0.6 * abs(np.linalg.det(board.lattice.steps))
    return bool(
        is_smaller and board.letters and board.letters.is_firm(16) and board.lattice.holds(boxes.centres).mean() > 0.8
    )


def _is_same(one: Lattice, other: Lattice) -> bool:
    is_as_large = (one.height, one.width) == (other.height, other.width)
    return bool(is_as_large and np.abs(one.corners - other.corners).max() < 0.3 * one.pitch)


def _one_board(chances: CellChances) -> Flags:
    """The rectangle of its largest piece; and of the others too if that is not solid, but for stray buttons."""
    cells = (chances.kind(*OPEN) > 0.5) & (chances.shown > 0.25)
    solid = cells | (chances.kind("block", "covered") > 0.5)
    pieces = np.asarray(cv2.connectedComponents(solid.view(np.uint8), connectivity=4)[1], np.intp)
    sizes = np.bincount(pieces[cells], minlength=pieces.max() + 1)
    main = pieces == sizes.argmax()
    if (main & cells).sum() >= 25 and main[_bounds(main & cells)].mean() > 0.9:
        return _bounds(main & cells)
    level = main.any(axis=1)[:, None] & (chances.kind("letter") > 0.9)
    return _bounds(cells & (main | level | (sizes[pieces] >= 3)))


def _bounds(cells: Flags) -> Flags:
    left, top, width, height = cv2.boundingRect(cells.astype(np.uint8))
    inside = np.zeros_like(cells)
    inside[top : top + height, left : left + width] = True
    return inside


def tile_letters(glyphs: Glyphs, pitch: float) -> Glyphs:
    """Those that could be in cells of this size. Prose is left out, for it has any letters somewhere."""
    glyphs = glyphs[np.abs(glyphs.heights / pitch - 0.55) < 0.35]
    return glyphs[np.argsort(-glyphs.legibility)[:MOST_COPIED]].lone()


def copies(glyphs: Glyphs, grid: Grid) -> list[Lattice]:
    """Its lattice, moved to each place where all of its letters but one stand as they do on it."""
    texts, centres = zip(*((cell.text, cell.centre) for cell in grid.cells.values()), strict=True)
    own, others = (np.where(letters == "L", "I", letters) for letters in (np.array(texts), glyphs.capitals))
    cells, like = np.nonzero(own[:, None] == others)
    shifts, found = (glyphs.centres[like] - np.array(centres)[cells]) @ (1, 1j), list[complex]()
    for shift in shifts:
        near = np.abs(shifts - shift) < 0.2 * grid.lattice.pitch
        if len(set(cells[near])) >= len(texts) - 1 and all(
            abs(shift - other) > grid.lattice.pitch / 2 for other in found
        ):
            found.append(shifts[near].mean())
    return [grid.lattice.moved(np.array([[1, 0, to.real], [0, 1, to.imag], [0, 0, 1]])) for to in found]


def snapped(marked: Lattice, found: Sequence[Lattice]) -> Lattice | None:
    """The part of a found lattice, or the more of it, that the user roughly marked."""
    for lattice in found:
        top, left = np.rint(lattice.places(marked.corners).mean(axis=0) - marked.middle).astype(int).tolist()
        part = lattice.cropped(top, left, marked.height, marked.width)
        if np.abs(part.places(marked.corners) - part.places(part.corners)).max() < SNAP:
            return part
    return None
