"""A board, drawn in whatever room is left on a page: its cells, then marks, then letters."""

from collections.abc import Iterable

from solve_shot.solvers.board import BLANK, EMPTY, Board, Cell, Path
from solve_shot.solvers.slots import slot_paths
from solve_shot.vision.lattice import Lattice
from tools.render.page import INNER_WIDTH, MIDDLE, Page, Point
from tools.render.style import Colour, is_dark, mix

_LARGEST_PITCH = 130
_BADGES = (("DL", (40, 130, 200)), ("TW", (206, 60, 60)), ("2x", (150, 70, 190)))


class Table:
    """Where a board lies on a page."""

    def __init__(self, page: Page, board: Board, cells: str, largest_pitch: float = _LARGEST_PITCH) -> None:
        self.page, self.board, self.cells = page, board, cells
        room = max(page.bottom - page.top - 16, 60)
        self.pitch = min(INNER_WIDTH / board.width, room / board.height, largest_pitch)
        self.middle = (page.top + page.bottom) / 2
        theme = page.theme
        self.ground, self.ink = (theme.page, theme.text) if cells == "bare" else (theme.tile, theme.letter)
        self.inks: dict[Cell, Colour] = {}

    def centre(self, cell: Cell) -> Point:
        row, column = cell[0] - (self.board.height - 1) / 2, cell[1] - (self.board.width - 1) / 2
        return MIDDLE + column * self.pitch, self.middle + row * self.pitch

    @property
    def lattice(self) -> Lattice:
        """Without the board's outer rows and columns of holes."""
        (board, first), pitch = self.board.trimmed(), self.pitch * self.page.scale
        return Lattice.upright(*self.page.pixel(self.centre(first)), pitch, pitch, board.height, board.width)

    def lay(self) -> None:
        if self.cells != "bare":
            self.fill(self.board.tiles, self.ground)

    def fill(self, cells: Iterable[Cell], colour: Colour) -> None:
        ruled = self.cells == "ruled"
        side, radius = (self.pitch, 0) if ruled else (0.9 * self.pitch, 0.13 * self.pitch)
        outline = mix(self.ground, self.ink, 0.55) if ruled or self.page.style.bordered else None
        for cell in cells:
            self.page.box(self.centre(cell), (side, side), colour, radius, outline)
            self._keep_legible([cell], colour)

    def bar(self, path: Path, colour: Colour, width: float) -> None:
        self.page.line(list(map(self.centre, path)), width * self.pitch, colour)

    def discs(self, path: Path, colour: Colour) -> None:
        self.bar(path, colour, 0.24)
        for cell in path:
            self.page.disc(self.centre(cell), 0.39 * self.pitch, colour)
        self._keep_legible(path, colour)

    def letters(self, size: float) -> None:
        for cell, tile in self.board.tiles.items():
            if tile not in (EMPTY, BLANK):
                text = self.page.cased("Qu" if tile == "QU" and self.page.style.seed % 2 else tile)
                fitted = self.page.fitted(text, size * self.pitch, 0.76 * self.pitch)
                self.page.text(self.centre(cell), text, fitted, self.inks.get(cell, self.ink))

    def corner_text(self, cell: Cell, text: str, size: float) -> None:
        x, y = self.centre(cell)
        inset = (0.45 if self.cells == "ruled" else 0.37) * self.pitch
        self.page.text((x - inset, y - inset + 0.45 * size * self.pitch), text, size * self.pitch, self.ink, "l")

    def clue_numbers(self) -> None:
        for cell, number in {path[0]: number for number, _, path in slot_paths(self.board)}.items():
            self.corner_text(cell, str(number), 0.24)

    def badges(self) -> None:
        page, tiles = self.page, list(self.board.tiles)
        for cell in page.rng.sample(tiles, min(3, len(tiles))):
            (x, y), (label, colour) = self.centre(cell), page.rng.choice(_BADGES)
            corner = (x + 0.35 * self.pitch, y - 0.35 * self.pitch)
            page.disc(corner, 0.14 * self.pitch, colour)
            page.text(corner, label, 0.14 * self.pitch, (255, 255, 255))

    def _keep_legible(self, cells: Iterable[Cell], ground: Colour) -> None:
        if is_dark(ground) == is_dark(self.ink):
            self.inks |= dict.fromkeys(cells, (255, 255, 255) if is_dark(ground) else (18, 18, 18))
