"""The correction form's fields, as they were typed, and the puzzle that they make."""

import unicodedata
from dataclasses import dataclass, field, replace
from typing import Any

from werkzeug.datastructures import MultiDict

from solve_shot import GAMES, Board, InputError, Options, Puzzle, limits
from solve_shot.clues import shorten
from solve_shot.games import FIELDS
from solve_shot.server.fields import whole_number
from solve_shot.text_puzzle import board_of, check_size, format_cell, is_tile

Cell = tuple[int, int]

FORM_FIELDS = {name: field for name, field in FIELDS.items() if field.kind != "file"}
USUAL_SIZE = (4, 4)
_EMPTY = "_"


class CellsError(InputError):
    """Cells that hold no tile."""

    def __init__(self, message: str, cells: list[Cell]) -> None:
        super().__init__(message)
        self.cells = cells


@dataclass(frozen=True)
class Draft:
    """Nothing here is checked until `puzzle` is called, so that a rejected form comes back as it was sent."""

    game: str
    lang: str
    cells: list[list[str]] = field(default_factory=list)
    clues: dict[str, str] = field(default_factory=dict)
    locks: list[str] = field(default_factory=list)
    bans: list[str] = field(default_factory=list)
    took: str = ""  # words to add to the locks
    refused: str = ""
    hint: bool = False
    pictured: bool = False

    @classmethod
    def of(cls, puzzle: Puzzle, *, hint: bool) -> "Draft":
        board, given = puzzle.board, puzzle.given
        rows = ([format_cell(board, (r, c)) for c in range(board.width)] for r in range(board.height))
        return cls(
            puzzle.game or "",
            puzzle.language.code,
            [["" if tile == _EMPTY else tile for tile in row] for row in rows],
            {name: field.format(given[name]) for name, field in FORM_FIELDS.items() if name in given},
            [str(lock) for lock in puzzle.lock],
            list(puzzle.ban),
            hint=hint,
            pictured=puzzle.pictured,
        )

    @classmethod
    def posted(cls, form: MultiDict[str, str]) -> "Draft":
        """A runner-up that was picked takes the place of what its cell holds."""
        typed, width = form.getlist("cell"), max(1, form.get("width", 1, type=int))
        check_size(-(-len(typed) // width), width)
        typed += [""] * (-len(typed) % width)
        texts = [form.get(f"pick-{i // width}-{i % width}") or text for i, text in enumerate(typed)]
        return cls(
            form.get("game", ""),
            form.get("lang", "en"),
            [texts[start : start + width] for start in range(0, len(texts), width)],
            {name: form.get(name, "") for name in FORM_FIELDS},
            form.getlist("lock"),
            form.getlist("ban"),
            form.get("took", ""),
            form.get("refused", ""),
            hint=form.get("hint") == "on",
            pictured=form.get("pictured") == "on",
        )

    @property
    def size(self) -> tuple[int, int]:
        return len(self.cells), len(self.cells[0]) if self.cells else 0

    def resized(self, height: int, width: int) -> "Draft":
        """With what was typed kept, as far as it fits."""
        check_size(height, width)
        rows = (self.cells + [[]] * height)[:height] if width else []
        return replace(self, cells=[(row + [""] * width)[:width] for row in rows])

    def puzzle(self, original: Puzzle) -> Puzzle:
        """What the image said beyond the form's fields, such as which clues were read there, is kept."""
        if self.game not in GAMES:
            raise InputError("Choose the game.")
        names = [field.name for field in GAMES[self.game].fields if field.name in FORM_FIELDS]
        clues: dict[str, Any] = {name: self.clues.get(name, "") for name in names}
        clues |= {"game": self.game, "lock": [*self.locks, self.took], "ban": [*self.bans, self.refused]}
        puzzle = Options(lang=self.lang, **clues).applied(Puzzle(board=self._board(), pictured=self.pictured))
        return replace(puzzle, pictured_clues=original.pictured_clues)

    def _board(self) -> Board:
        game = GAMES[self.game]
        tiles = [[unicodedata.normalize("NFC", text.strip()).upper() for text in row] for row in self.cells]
        places = {(r, c): tile for r, row in enumerate(tiles) for c, tile in enumerate(row)}
        if not game.needs_board and not any(places.values()):
            return Board()
        if not places:
            raise InputError("The board has no cells. Give its size.")

        if faulty := [cell for cell, tile in places.items() if tile and not is_tile(tile)]:
            raise _at(faulty, f"{shorten(places[faulty[0]])} is not a tile")
        if not game.empty_cell and (unfilled := [cell for cell, tile in places.items() if not tile]):
            raise _at(unfilled, "the cell is empty")
        return board_of([[tile or str(game.empty_cell) for tile in row] for row in tiles])


def parse_size(fields: MultiDict[str, str], usual: tuple[int, int]) -> tuple[int, int]:
    height, width = (
        whole_number(name, fields.get(name) or str(side)) for name, side in zip(("rows", "columns"), usual, strict=True)
    )
    if min(height, width) < 0:
        raise InputError(f"A board has from 1 to {limits.MAX_SIDE} rows and columns.")
    check_size(height, width)
    return height, width


def _at(cells: list[Cell], fault: str) -> CellsError:
    row, column = cells[0]
    others = f" ({len(cells) - 1} more are marked)" if len(cells) > 2 else " (1 more is marked)" * (len(cells) - 1)
    remedy = "Type its letters, a dot for a hole, or ? for a blank."
    return CellsError(f"Row {row + 1}, column {column + 1}: {fault}{others}. {remedy}", cells)
