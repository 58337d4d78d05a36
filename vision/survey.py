"""A picture's Scene, each part of which is worked out when it is first read."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import fields, replace
from functools import partial

import numpy as np

from solve_shot.vision.box_grid.boxes import Boxes, find_boxes
from solve_shot.vision.box_grid.cells import NUMBERED, Cells, find_cells, find_tiles
from solve_shot.vision.box_grid.slots import BoxRun, SlotSet, slot_sets_around, slots_of_board, slots_of_ring
from solve_shot.vision.box_grid.tiling import Tiling, find_tilings
from solve_shot.vision.box_grid.tints import ground_colours
from solve_shot.vision.colour import Colour
from solve_shot.vision.coloured_tiles import ColouredTiles, find_coloured_tiles
from solve_shot.vision.contents import MOST_DICE
from solve_shot.vision.errors import StoppedError
from solve_shot.vision.formations import Formation, find_hexagon, find_square
from solve_shot.vision.grid import EMPTY, HOLE, Grid
from solve_shot.vision.groundwork import glyphs_of, outlines_of
from solve_shot.vision.keyboard import find_keyboard
from solve_shot.vision.later import Later, ahead, cached_property
from solve_shot.vision.lattice import Cell, Lattice, Matrix
from solve_shot.vision.letter_grid.edges import whole_board
from solve_shot.vision.letter_grid.finder import NO_GLYPH, Found, find_lattice
from solve_shot.vision.letter_grid.marks import Marks, find_marks
from solve_shot.vision.letter_grid.tiles import Tiles
from solve_shot.vision.picture import Picture
from solve_shot.vision.places import UNLIKELY, see_places
from solve_shot.vision.ring import Ring, find_ring
from solve_shot.vision.scene import Layout, Scene, SlottedBoard
from solve_shot.vision.small_print import SmallPrint, read_small_print
from solve_shot.vision.squares import FEWEST_BOXES, Squares, find_squares, open_board
from solve_shot.vision.tile_rows import TileRow, find_tile_rows
from solve_shot.vision.writing.glyphs import Glyphs
from solve_shot.vision.writing.letters import Reader
from solve_shot.vision.writing.phrases import PAGE_BUDGET, Phrase, read_phrases
from solve_shot.vision.writing.proofreading import Proofreader, proofread

MOST_FULL_BOXES = 50  # more letters than this with no gap among them are not in a grid to be filled
MOST_SLOTTED_TILES = 64
FEW_CELLS = 36  # the writing round so small a board seldom needs a second reading
UNBLOCKED = 0.96  # a crossword has more blocks than this leaves, and a board of letters may have a few smudged
LEGIBLE = 0.5  # letters that are less so are not worth reading the writing around


class Survey(Scene):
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
        self._slot_sets_found: dict[Hashable, Iterable[SlotSet]] = {}

    def kept(self) -> Scene:
        """All of it, without the picture."""
        values = {field.name: getattr(self, field.name) for field in fields(Scene) if field.name != "proofread"}
        boards = tuple(board._replace(slot_sets=tuple(board.slot_sets)) for board in self.slotted_boards)
        return replace(Scene(**values), slotted_boards=boards, tile_rows=tuple(self.tile_rows))

    @property
    def picture(self) -> Picture:
        if self.stopped():
            raise StoppedError
        return self._picture

    @cached_property
    def glyphs(self) -> Glyphs:
        return glyphs_of(self.picture).result()

    @cached_property
    def outlines(self) -> Boxes:
        return find_boxes(self.picture, outlines_of(self.picture).result())

    @cached_property
    def found(self) -> Found | None:
        """The glyphs that lie on a lattice."""
        return find_lattice(self.glyphs, self._marked)

    @cached_property
    def tiles(self) -> Tiles | None:
        if self._marked:
            return Tiles(see_places(self.picture, self.found.lattice if self.found else self._marked), self.found)
        tiles = Tiles(whole_board(self.picture, self.found), self.found) if self.found else None
        if self.has_board_of(16):
            return tiles
        # Letters that are turned, ornate or faint make a poor lattice, but their tiles may make a whole one.
        boxes = self.boxes
        if (
            not boxes
            or not boxes.is_full
            or (tiles and len(tiles.lattice.cells) >= len(boxes.letters) + tiles.are_dice)
        ):
            return tiles
        (across, down), _ = boxes.lattice.steps
        needs_levelling = abs(down) > 0.1 * across and len(boxes.letters) > MOST_DICE  # for the sake of its list
        return tiles if needs_levelling else Tiles(see_places(self.picture, boxes.lattice))

    @cached_property
    def layout(self) -> Layout | None:
        if not (tiles := self.tiles):
            return None
        digits = float(tiles.predictions.digit.mean()) * (not tiles.are_dice)
        layout = Layout(tiles.lattice, len(tiles.lattice.cells), legibility=tiles.legibility, digits=digits)
        if self._marked or not (found := tiles.found):
            return layout
        return layout._replace(
            letters=len(found.seated),
            firmness=float(found.weights.mean()),
            likeness=float(found.weights[found.members != NO_GLYPH].mean()),
            jitter=found.jitter,
        )

    @cached_property
    def several_boards(self) -> bool:
        return bool(self.found and not self.found.alone)

    @cached_property
    def letters(self) -> Grid | None:
        if not (tiles := self.tiles):
            return None
        reading = ahead(partial(tiles.read, self.reader))
        # While Tesseract works:
        if tiles.legibility > LEGIBLE and not self._needs_no_words(tiles):
            _ = self._text
        _ = self.boxes
        grid = reading.result()
        return grid if any(letter.text != HOLE for letter in grid.letters.values()) else None

    def _needs_no_words(self, tiles: Tiles) -> bool:
        """The writing round letters is seldom asked for if they are in a grid with numbers or empty boxes, if their
        tiles have values, or if slots add up to them."""
        boxes = None if self.has_board_of(16) else self.boxes
        if boxes and (boxes.numbering > NUMBERED or EMPTY in "".join(boxes.rows)):
            return True
        if (cells := len(tiles.lattice.cells)) > MOST_SLOTTED_TILES:
            return False
        slots = next(iter(self._slot_sets(tiles.lattice)), None)
        return bool(slots and sum(slots.lengths) == cells) or float(np.median(tiles.places.flag("number"))) > 0.5

    @cached_property
    def marks(self) -> Marks | None:
        return find_marks(self.picture, self.letters.lattice) if self.letters else None

    @cached_property
    def _text(self) -> Future[list[Phrase]]:
        if self.tiles and len(self.tiles.lattice.cells) > FEW_CELLS:
            self.reader.tesseract.expect_prose()
        return ahead(partial(read_phrases, self.picture, self.tiles.lattice if self.tiles else None))

    @cached_property
    def text(self) -> Sequence[Phrase]:
        return self._text.result()

    @cached_property
    def proofread(self) -> Proofreader:
        return partial(proofread, self.picture, self.reader.tesseract)

    @cached_property
    def boxes(self) -> Cells | None:
        if self.has_board_of(MOST_FULL_BOXES) and self.found and (self.found.weights > 0).mean() > UNBLOCKED:
            return None
        if self._is_lone_board:
            return None
        ring, picture = self.ring, self.picture
        tilings = find_tilings(self.outlines.between(*ring.clear_band(picture))) if ring else self.tilings
        return find_cells(picture, tilings, ring, self.reader)

    @cached_property
    def boxes_text(self) -> Sequence[Phrase]:
        self.reader.tesseract.expect_prose()
        return read_phrases(self.picture, self.boxes.lattice, PAGE_BUDGET) if self.boxes else ()

    @cached_property
    def box_colours(self) -> Mapping[Cell, Sequence[float]]:
        return ground_colours(self.picture, self.boxes.lattice) if self.boxes else {}

    @cached_property
    def small_print(self) -> SmallPrint | None:
        if not self.letters:
            return None
        places = see_places(self.picture, self.letters.lattice)
        if max(places.flag("number").max(), places.flag("bonus").max()) < UNLIKELY:
            return None
        return read_small_print(places, np.array([row.split() for row in self.letters.rows]) != HOLE)

    @cached_property
    def tilings(self) -> list[Tiling]:
        return find_tilings(self.outlines)

    @cached_property
    def squares(self) -> Squares | None:
        if self._marked:
            return open_board(see_places(self.picture, self._marked), self.reader)
        if self.has_board_of(FEWEST_BOXES) or self._is_lone_board:
            return None
        return find_squares(self.picture, self.tilings, self.reader)

    @cached_property
    def tile_rows(self) -> Iterable[TileRow]:
        if not self.squares:
            return ()
        return Later(find_tile_rows(self.picture, self.glyphs, self.outlines, self.squares.lattice, self.reader))

    @cached_property
    def ring(self) -> Ring | None:
        return find_ring(self.picture, self.glyphs, self.found, self.reader)

    @cached_property
    def slots(self) -> Sequence[BoxRun]:
        if self.ring:
            return slots_of_ring(self.picture, self.outlines, self.ring, self.reader)
        return slots_of_board(self.picture, self.outlines, self.tiles.lattice, self.reader) if self.tiles else ()

    @cached_property
    def slotted_boards(self) -> Iterable[SlottedBoard]:
        return Later(SlottedBoard(grid, self._slot_sets(grid.lattice), tiled) for grid, tiled in self._boards())

    def _slot_sets(self, board: Lattice) -> Iterable[SlotSet]:
        found = Later(slot_sets_around(self.picture, self.outlines, board, self.reader))
        return self._slot_sets_found.setdefault(board.key, found)

    def _boards(self) -> Iterable[tuple[Grid, bool]]:
        """The letters' lattice may take in slots or miss tall stacks, so tiles are also sought by their outlines."""
        is_firm = self.has_board_of(MOST_FULL_BOXES) or (self.letters and _is_plainly_full(self.letters))
        if self.letters and is_firm:
            yield self.letters, False
            if not any(
                sum(slots.lengths) > 0.7 * len(self.letters.letters) for slots in self._slot_sets(self.letters.lattice)
            ):
                return
        if not self.marked and (stacks := find_tiles(self.picture, self.outlines, self.reader)):
            yield stacks, True
        if self.letters and not is_firm:
            yield self.letters, False

    @cached_property
    def coloured_tiles(self) -> ColouredTiles | None:
        return None if self.has_board_of(65) else find_coloured_tiles(self.picture, self.tilings, self.reader)

    @cached_property
    def square(self) -> Formation | None:
        return None if self.has_board_of(16) else find_square(self.picture, self.glyphs, self.reader)

    @cached_property
    def hexagon(self) -> Formation | None:
        return None if self.has_board_of(16) else find_hexagon(self.picture, self.glyphs, self.reader)

    def has_board_of(self, letters: int) -> bool:
        """A full board of so many letters, or more, saves the search for a smaller figure."""
        return bool(self.found and self.found.is_firm(letters))

    @cached_property
    def _is_lone_board(self) -> bool:
        """Whether the picture is mostly of one full board, which is no filled corner of a larger or numbered grid."""
        if not self.found or not self.has_board_of(16):
            return False
        lattice = self.found.lattice
        if lattice.pitch * min(lattice.height, lattice.width) < 0.5 * min(self.size):
            return False
        places = see_places(self.picture, lattice, 1)
        beyond = places.kind("none", "covered").copy()
        beyond[1:-1, 1:-1] = 1
        numbered = places.inner.flag("number") > 0.5
        return bool(beyond.min() > 0.5 and places.inner.kind("letter").min() > 0.5 and not 0 < numbered.mean() < 0.7)

    @cached_property
    def keys(self) -> Mapping[str, Colour]:
        return find_keyboard(self.picture, self.glyphs)


def _is_plainly_full(grid: Grid) -> bool:
    clear = sum(letter.text != HOLE and not letter.doubtful for letter in grid.letters.values())
    return clear > 0.9 * len(grid.lattice.cells)
