"""What an image shows. Each part is worked out when a game first asks for it."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from solve_shot.vision.grid import Grid
from solve_shot.vision.lattice import Lattice
from solve_shot.vision.lazy import lazy
from solve_shot.vision.letter_grid.edges import whole_lattice
from solve_shot.vision.letter_grid.finder import Found, find_lattice
from solve_shot.vision.letter_grid.tiles import Tiles
from solve_shot.vision.picture import Picture
from solve_shot.vision.writing.blots import missed_phrases
from solve_shot.vision.writing.glyphs import Glyphs, find_glyphs
from solve_shot.vision.writing.letters import Script
from solve_shot.vision.writing.text import Box, Phrase, find_phrases, read_phrases

if TYPE_CHECKING:
    from solve_shot.vision.box_grid.cells import Cells
    from solve_shot.vision.box_grid.slots import Slot
    from solve_shot.vision.ring import Ring


class Reading:
    def __init__(
        self,
        picture: Picture,
        script: Script | None = None,
        to_image: NDArray[np.float64] | None = None,
        marked: Lattice | None = None,
    ) -> None:
        """`to_image` takes a straightened picture's points back. `marked` is where the user says that the board is."""
        self.picture = picture
        self.script = script or Script()
        self.to_image = np.eye(3) if to_image is None else to_image
        self.marked = marked

    @lazy
    def glyphs(self) -> Glyphs:
        return find_glyphs(self.picture)

    @lazy
    def found(self) -> Found | None:
        """The glyphs that lie on a lattice."""
        return find_lattice(self.glyphs, self.marked)

    @lazy
    def lattice(self) -> Lattice | None:
        """Where the board of letters is, before any of it is read."""
        if self.marked:
            return self.found.lattice if self.found else self.marked
        return whole_lattice(self.picture, self.found) if self.found else None

    @lazy
    def tiles(self) -> Tiles | None:
        return Tiles(self.picture, self.lattice, self.found) if self.lattice else None

    @lazy
    def grid(self) -> Grid | None:
        """The board of letters."""
        return self.tiles.read(self.script) if self.tiles else None

    @lazy
    def phrases(self) -> list[Phrase]:
        """Where the writing outside the board of letters is, before it is read."""
        return find_phrases(self.picture, self.glyphs, self.lattice)

    def start_text(self) -> Future[list[Phrase]]:
        """Sets Tesseract to work on the writing, so that the board can be read meanwhile."""
        return self._text

    @lazy
    def _text(self) -> Future[list[Phrase]]:
        worker = ThreadPoolExecutor(1)
        text = worker.submit(read_phrases, self.phrases, self.script.tesseract)
        worker.shutdown(wait=False)
        return text

    @property
    def text(self) -> list[Phrase]:
        """The writing outside the board of letters."""
        return self._text.result()

    def text_beside(self, listed: Sequence[Box]) -> list[Phrase]:
        """The writing around the entries of a list that was missed or badly read, read afresh."""
        known = [*listed, *(phrase.box for phrase in self.text if phrase.confidence > 0.85 and len(phrase.text) > 3)]
        missed = missed_phrases(self.picture, self.lattice, listed, known) if self.lattice else []
        return read_phrases(missed, self.script.tesseract)

    @lazy
    def cells(self) -> Cells | None:
        """A grid whose cells may be empty, as a crossword's."""
        from solve_shot.vision.box_grid.cells import find_cells

        return find_cells(self)

    @lazy
    def slots(self) -> list[Slot]:
        from solve_shot.vision.box_grid.slots import find_slots

        return find_slots(self)

    @lazy
    def ring(self) -> Ring | None:
        from solve_shot.vision.ring import find_ring

        return find_ring(self)
