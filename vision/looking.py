"""A picture's Scene, each part of which is worked out when it is first read."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial

import numpy as np

from solve_shot.vision.boards import (
    Proposal,
    box_boards,
    copies,
    is_blank,
    is_scrap_of,
    letter_board,
    stands_alone,
    tile_letters,
)
from solve_shot.vision.box_lattice import BoxLattice, find_box_lattices
from solve_shot.vision.box_runs import Runs, find_runs
from solve_shot.vision.boxes import Boxes, find_boxes
from solve_shot.vision.cell_chances import cell_chances
from solve_shot.vision.colour import by_rims
from solve_shot.vision.figures import find_figures
from solve_shot.vision.groundwork import glyphs_of, outlines_of
from solve_shot.vision.highlights import joined
from solve_shot.vision.later import cached_property, in_background
from solve_shot.vision.lattice import Lattice, Matrix
from solve_shot.vision.letter_lattice import LetterLattice, find_letter_lattices, seated_on
from solve_shot.vision.obscured import find_obscured
from solve_shot.vision.picture import Picture
from solve_shot.vision.rows import box_rows, letter_rows
from solve_shot.vision.scene import Figure, Grid, Link, Row, Scene
from solve_shot.vision.writing.glyphs import Glyphs
from solve_shot.vision.writing.letters import Reader
from solve_shot.vision.writing.long_tiles import as_words
from solve_shot.vision.writing.phrases import Phrase, read_captions, read_phrases
from solve_shot.vision.writing.proofreading import proofread

THEMED = range(37, 65)  # cells: the writing round a smaller or a larger board of letters seldom needs a second reading
KEYS = 15  # letters: beside a board that is full of them, fewer in rows are only its title
MOST_SLOTTED = 64  # cells


class StoppedError(Exception):
    """The caller no longer wants the image read."""


class LazyScene(Scene):
    def __init__(
        self,
        picture: Picture,
        reader: Reader | None = None,
        to_image: Matrix | None = None,
        marked: Lattice | None = None,
        stopped: Callable[[], bool] = bool,
        *,
        cropped: bool = False,
    ) -> None:
        """`marked` is where the user says that the board is. Once `stopped()`, the next part raises StoppedError."""
        vars(self).update(size=(picture.width, picture.height), to_image=to_image, marked=bool(marked), cropped=cropped)
        self._picture, self._marked, self.stopped = picture, marked, stopped
        self.reader = reader or Reader()

    @property
    def picture(self) -> Picture:
        if self.stopped():
            raise StoppedError
        return self._picture

    @cached_property
    def glyphs(self) -> Glyphs:
        return glyphs_of(self.picture).result()

    @cached_property
    def boxes(self) -> Boxes:
        return find_boxes(self.picture, outlines_of(self.picture).result())

    @cached_property
    def letter_lattices(self) -> list[LetterLattice]:
        return find_letter_lattices(self.glyphs)

    @cached_property
    def box_lattices(self) -> list[BoxLattice]:
        return find_box_lattices(self.boxes)

    def full_board(self, cells: int) -> Lattice | None:
        """The best lattice of letters, if it has so many cells or more and is full. It saves searching its letters."""
        if self._marked:
            return self._marked
        return next((letters.lattice for letters in self.letter_lattices[:1] if letters.is_firm(cells)), None)

    def _proposal_at(self, lattice: Lattice) -> Proposal:
        return Proposal(cell_chances(self.picture, lattice), seated_on(lattice, self.glyphs))

    @cached_property
    def proposals(self) -> list[Proposal]:
        if self._marked:
            board = self._proposal_at(self._marked)  # on a mostly empty board, the letters seated may be its labels
            return [board if board.letters and board.letters.weights.mean() > 0.5 else Proposal(board.chances)]
        found = [letter_board(self.picture, letters) for letters in self.letter_lattices]
        full = self.full_board(16)
        if not (full and full.pitch * min(full.height, full.width) > 0.3 * min(self.size) and stands_alone(found[0])):
            boxed = list(box_boards(self.picture, self.box_lattices, found))
            found = [board for board in found if not any(is_scrap_of(other, board) for other in boxed)] + boxed
        return sorted(found, key=lambda board: -board.prominence)

    @cached_property
    def boards(self) -> Sequence[Grid]:
        proposals = self.proposals
        reading = in_background(lambda: [board.read(self.reader) for board in proposals])
        if proposals and self._has_telling_text(proposals[0]):
            _ = self._text  # while Tesseract works
        return [grid for grid in reading.result() if not is_blank(grid)]

    def _has_telling_text(self, board: Proposal) -> bool:
        """A guess, for speed alone: it is of plain letters, and has not as many boxes beside it."""
        cells = board.chances.shown.size
        if board.chances.kind("letter").mean() < 0.6 or np.median(board.chances.flag("number")) > 0.5:
            return False
        counts = (sum(map(len, runs.centres)) for runs in (self._runs if cells <= MOST_SLOTTED else ()))
        return not any(cells <= boxes <= MOST_SLOTTED for boxes in counts)

    @property
    def _is_led_by_letters(self) -> bool:
        return any(board.letters and board.letters.is_firm(4) for board in self.proposals[:1])

    @cached_property
    def _runs(self) -> list[Runs]:
        boxes, smallest = self.boxes, min(self.size) / 70
        for place, board in enumerate(self.proposals):
            if board.open_cells > 1.2 * MOST_SLOTTED or (not place and (self._marked or self._is_led_by_letters)):
                boxes, smallest = boxes[~board.lattice.holds(boxes.centres)], min(smallest, board.lattice.pitch / 4)
        return find_runs(self.picture, boxes[boxes.sizes[:, 0] > smallest])

    @cached_property
    def rows(self) -> Sequence[Row]:
        glyphs = self.glyphs
        for lattice in (board.lattice for board in self.proposals):
            if lattice.height > 3 or 2 * lattice.height > lattice.width:  # a long, flat board may be rows
                glyphs = glyphs[~lattice.holds(glyphs.centres)]
        board = self.proposals[0].lattice if self.proposals else None
        fewest = KEYS if self._is_led_by_letters else 0
        rows = list(letter_rows(self.picture, glyphs, self.boxes, board, self.reader, fewest=fewest))
        for family, runs in enumerate(self._runs, 1):
            rows += box_rows(self.picture, runs, family, self.glyphs, self.reader)
        return rows

    @cached_property
    def figures(self) -> Sequence[Figure]:
        if self.full_board(37) and not self._marked:
            return ()
        glyphs = self.glyphs
        for board in self.proposals:
            if board.open_cells > 12:  # so many cells make countless figures
                glyphs = glyphs[~board.lattice.holds(glyphs.centres)]
        return find_figures(self.picture, glyphs, self.reader)

    @cached_property
    def _text(self) -> Future[list[Phrase]]:
        board = next((board for board in self.proposals[:1] if board.open_cells > 8 or not self.figures), None)
        is_waiting = bool(board and board.chances.kind("letter").mean() < 0.85)  # its clues may fill a page
        if board and (is_waiting or board.chances.shown.size in THEMED):
            self.reader.tesseract.expect_prose()
        return in_background(partial(read_phrases, self.picture, board.lattice if board else None, page=is_waiting))

    @cached_property
    def text(self) -> Sequence[Phrase]:
        return self._text.result()

    @cached_property
    def proofread(self) -> Callable[[Sequence[Phrase]], list[str]]:
        return partial(proofread, self.picture, self.reader.tesseract)

    @cached_property
    def captions(self) -> Callable[[], Sequence[Phrase]]:
        """The reading starts as soon as this is named."""
        if "_text" in vars(self) or not self.proposals:
            return self._text.result
        return in_background(partial(read_captions, self.picture, self.proposals[0].lattice)).result

    @cached_property
    def joined(self) -> Callable[[Grid, Sequence[Link]], list[Link]]:
        return partial(joined, self.picture)

    def read_at(self, lattice: Lattice) -> Grid:
        return self._proposal_at(lattice).read(self.reader, second_opinion=False)

    def copies(self, grid: Grid) -> list[Lattice]:
        pitch = round(grid.lattice.pitch)
        return copies(self.picture.once((copies, pitch), partial(tile_letters, self.glyphs, pitch)), grid)

    def as_words(self, grid: Grid) -> Grid:
        return as_words(self.picture, grid)

    def by_rims(self, grid: Grid) -> Grid:
        return by_rims(self.picture, grid)

    @cached_property
    def goes_on(self) -> Callable[[Grid], bool]:
        return lambda grid: find_obscured(self.picture, grid.lattice).edges
