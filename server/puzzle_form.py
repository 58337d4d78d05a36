"""The correction form's fields, as they were typed, and the puzzle that they make."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from werkzeug.datastructures import MultiDict

from solve_shot import GAMES, Board, InputError, Lock, Options, Puzzle, limits
from solve_shot.clues import check_size, parse_locks, shorten
from solve_shot.fields import Field
from solve_shot.games import FIELDS
from solve_shot.server.fields import whole_number
from solve_shot.text_puzzle import board_of, format_cell, is_tile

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
class PuzzleForm:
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
    def of(cls, puzzle: Puzzle, *, hint: bool = False) -> "PuzzleForm":
        board, given = puzzle.board, puzzle.given
        rows = ([format_cell(board, (r, c)) for c in range(board.width)] for r in range(board.height))
        return cls(
            puzzle.game or "",
            puzzle.language.code,
            [["" if tile == _EMPTY else tile for tile in row] for row in rows],
            {name: _text(field, given[name]) for name, field in FORM_FIELDS.items() if name in given},
            [str(lock) for lock in puzzle.lock],
            list(puzzle.ban),
            hint=hint,
            pictured=puzzle.pictured,
        )

    @classmethod
    def posted(cls, form: MultiDict[str, str]) -> "PuzzleForm":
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

    @property
    def own_clues(self) -> dict[str, str]:
        """Those of the chosen game."""
        fields = GAMES[self.game].fields if self.game in GAMES else ()
        return {field.name: self.clue(field.name) for field in fields if field.name in FORM_FIELDS}

    def clue(self, name: str) -> str:
        return self.clues.get(name, "")

    def words(self, text: str) -> list[Lock]:
        return GAMES[self.game].view.apart(parse_locks(text)) if self.game in GAMES else []

    def tile(self, cell: Cell) -> str:
        """As a text puzzle writes it; or nothing, for a cell left empty in a game that has none."""
        text = unicodedata.normalize("NFC", self.cells[cell[0]][cell[1]].strip()).upper()
        return text or (self.game in GAMES and GAMES[self.game].empty_cell) or ""

    @property
    def tiles(self) -> dict[Cell, str]:
        return {(r, c): self.tile((r, c)) for r, row in enumerate(self.cells) for c in range(len(row))}

    def with_tiles(self, tiles: Mapping[Cell, str]) -> "PuzzleForm":
        rows = enumerate(self.cells)
        return replace(self, cells=[[tiles.get((r, c), text) for c, text in enumerate(row)] for r, row in rows])

    def carried(self, before: "PuzzleForm", onto: "PuzzleForm") -> "PuzzleForm":
        """What it changes of one form, done to another."""
        clues = {name: text for name, text in self.clues.items() if text.split() != before.clue(name).split()}
        changed = replace(self, clues=onto.clues | clues)
        if self.size != before.size:
            return changed
        tiles = {cell: self.cells[cell[0]][cell[1]] for cell, _ in self.tiles.items() - before.tiles.items()}
        return replace(changed, cells=onto.cells).with_tiles(tiles)

    def resized(self, height: int, width: int) -> "PuzzleForm":
        """With what was typed kept, as far as it fits."""
        check_size(height, width)
        rows = (self.cells + [[]] * height)[:height] if width else []
        return replace(self, cells=[(row + [""] * width)[:width] for row in rows])

    def puzzle(self, original: Puzzle) -> Puzzle:
        """What the image or the file said beyond the form's fields, such as which clues were read there, is kept."""
        if self.game not in GAMES:
            raise InputError("Choose the game.")
        tried = {"lock": [*self.locks, *self.words(self.took)], "ban": [*self.bans, *self.words(self.refused)]}
        clues: dict[str, Any] = {"game": self.game, **self.own_clues, **tried}
        unseen = {name: value for name, value in original.given.items() if name not in FORM_FIELDS}
        bare = Puzzle(board=self.board(), pictured=self.pictured, given=unseen if original.game == self.game else {})
        return replace(Options(lang=self.lang, **clues).applied(bare), pictured_clues=original.pictured_clues)

    def board(self) -> Board:
        """A game that can do without a board can do without the rows that were left empty."""
        game, used = GAMES[self.game], [row for row, texts in enumerate(self.cells) if "".join(texts).strip()]
        if not game.needs_board and not used:
            return Board()
        form = self if game.needs_board or game.empty_cell else self.resized(used[-1] + 1, self.size[1])
        places = form.tiles
        if not places:
            raise InputError("The board has no cells. Give its size.")

        if faulty := [cell for cell, tile in places.items() if tile and not is_tile(tile)]:
            raise _at(faulty, f"{shorten(places[faulty[0]])} is not a tile")
        if unfilled := [cell for cell, tile in places.items() if not tile]:
            raise _at(unfilled, "the cell is empty")
        return board_of([[places[r, c] for c in range(form.size[1])] for r in range(form.size[0])])


def parse_size(fields: MultiDict[str, str], usual: tuple[int, int]) -> tuple[int, int]:
    height, width = (
        whole_number(name, fields.get(name) or str(side)) for name, side in zip(("rows", "columns"), usual, strict=True)
    )
    if min(height, width) < 0:
        raise InputError(f"A board has from 1 to {limits.MAX_SIDE} rows and columns.")
    check_size(height, width)
    return height, width


def _text(field: Field, value: object) -> str:
    """As the field's input sends it."""
    return "on" if field.kind == "flag" else field.format(value)


def _at(cells: list[Cell], fault: str) -> CellsError:
    row, column = cells[0]
    others = f" ({len(cells) - 1} more are marked)" if len(cells) > 2 else " (1 more is marked)" * (len(cells) - 1)
    remedy = "Type its letters, a dot for a hole, or ? for a blank."
    return CellsError(f"Row {row + 1}, column {column + 1}: {fault}{others}. {remedy}", cells)
