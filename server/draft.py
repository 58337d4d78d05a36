"""The correction form's fields, as they were typed, and the puzzle that they make."""

import unicodedata
from dataclasses import dataclass, field, replace

from werkzeug.datastructures import MultiDict

from solve_shot import GAMES, Board, InputError, Options, Puzzle, format_lock, limits, parse_puzzle
from solve_shot.clues import shorten
from solve_shot.server.fields import whole_number
from solve_shot.text_puzzle import check_size

Cell = tuple[int, int]

CLUES = ("wheel", "words", "lengths", "hints", "theme", "count")
USUAL_SIZES = {"wordsearch": (10, 10), "strands": (8, 6), "crossword": (5, 5), "wheel": (0, 0)}
USUAL_SIZE = (4, 4)
_EMPTY, _HOLE = "_", "."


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
        values = {name: getattr(puzzle, name) for name in CLUES}
        return cls(
            puzzle.game or "wordsearch",
            puzzle.language.code,
            [["" if tile == _EMPTY else tile for tile in row] for row in puzzle.board.grid],
            {name: ", ".join(map(str, v)) if isinstance(v, tuple) else str(v or "") for name, v in values.items()},
            [format_lock(lock) for lock in puzzle.lock],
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
            {name: form.get(name, "") for name in CLUES},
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
        """What the image said beyond the form's fields, such as the words struck off, is kept from `original`."""
        if self.game not in GAMES:
            raise InputError("Choose the game.")
        clues = {name: self.clues.get(name, "") for name in GAMES[self.game].clues}
        given = Options(
            game=self.game,
            lang=self.lang,
            lock=[*self.locks, self.took],
            ban=[*self.bans, self.refused],
            **clues,  # type: ignore[arg-type]
        )
        puzzle = given.applied(Puzzle(board=self._board(), struck=original.struck, pictured=self.pictured))
        return replace(puzzle, words_pictured=original.words_pictured)

    def _board(self) -> Board:
        game = GAMES[self.game]
        tiles = [[unicodedata.normalize("NFC", text.strip()).upper() for text in row] for row in self.cells]
        places = {(r, c): tile for r, row in enumerate(tiles) for c, tile in enumerate(row)}
        if "wheel" in game.clues and not any(places.values()):
            return Board()
        if not places:
            raise InputError("The board has no cells. Give its size.")

        known = {tile: _tile(tile) for tile in set(places.values()) if tile}
        if faulty := [cell for cell, tile in places.items() if tile and not known[tile]]:
            raise _at(faulty, f"{shorten(places[faulty[0]])} is not a tile")
        # WordBrain's tiles vanish, and its lengths will tell if one was left out by mistake.
        blank = _EMPTY if game.fills_cells else _HOLE if self.game == "wordbrain" else None
        if not blank and (unfilled := [cell for cell, tile in places.items() if not tile]):
            raise _at(unfilled, "the cell is empty")
        return Board(tuple(tuple(str(known.get(tile, blank)) for tile in row) for row in tiles))


def parse_size(fields: MultiDict[str, str], usual: tuple[int, int]) -> tuple[int, int]:
    height, width = (
        whole_number(name, fields.get(name) or str(side)) for name, side in zip(("rows", "columns"), usual, strict=True)
    )
    if min(height, width) < 0:
        raise InputError(f"A board has from 1 to {limits.MAX_SIDE} rows and columns.")
    check_size(height, width)
    return height, width


def _tile(text: str) -> str | None:
    """The tile that this text is in a text puzzle, if it is exactly one."""
    try:
        grid = parse_puzzle(f"{text},").board.grid
    except InputError:
        return None
    return grid[0][0] if grid in (((text,),), ((_HOLE,),)) else None


def _at(cells: list[Cell], fault: str) -> CellsError:
    row, column = cells[0]
    others = f" ({len(cells) - 1} more are marked)" if len(cells) > 2 else " (1 more is marked)" * (len(cells) - 1)
    remedy = "Type its letters, a dot for a hole, or ? for a blank."
    return CellsError(f"Row {row + 1}, column {column + 1}: {fault}{others}. {remedy}", cells)
