"""What every crossword file holds, whatever its format: a solution, the player's letters, clues and perhaps bars."""

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from solve_shot.solvers.answer import Solution
from solve_shot.solvers.board import BLANK, EMPTY, HOLE, Board, Cell
from solve_shot.solvers.crossword.grid import label, letters_of
from solve_shot.solvers.crossword.puzzle import Crossword, Origin
from solve_shot.solvers.errors import InputError, TooLargeError
from solve_shot.solvers.slots import Bar, Direction, slot_paths
from solve_shot.text_puzzle import check_size

MAX_BYTES = 2**23  # of a file, and of what it unpacks to
LONGEST_TILE = 25
LONGEST_TEXT = 1000
CREDITS = ("title", "author", "copyright", "notes")

Start = tuple[Cell, Direction]


class Document(NamedTuple):
    solution: Mapping[Cell, str]  # every cell that is no block; EMPTY where the file does not say
    played: Mapping[Cell, str]
    clues: Mapping[Start, str]
    credits: Mapping[str, str]
    bars: Iterable[Bar] = ()
    scrambled: bool = False


@contextmanager
def reading(data: bytes, kind: str, *faults: type[Exception]) -> Iterator[None]:
    """Whatever a file lacks, or has in another shape than its format's, means that it is damaged."""
    if len(data) > MAX_BYTES:
        raise TooLargeError(f"A crossword file may be {MAX_BYTES // 2**20} MB at most. Save it without its pictures.")
    faults += LookupError, ValueError, TypeError, AttributeError, ArithmeticError, RecursionError
    try:
        yield
    except faults as error:
        cause = getattr(error, "message", "it is cut short or garbled")
        raise InputError(f"The {kind} file is damaged ({cause}). Download or save it again.") from None


def cells_of(height: int, width: int) -> list[Cell]:
    check_size(height, width)
    return [(row, column) for row in range(height) for column in range(width)]


def tile_of(written: object) -> str:
    """What a file has in a cell: a letter, several, or a symbol."""
    tile = "".join(unicodedata.normalize("NFC", str(written or "")).upper().split())
    if len(tile) > LONGEST_TILE:
        raise ValueError(tile)
    return tile if tile.isprintable() and tile.strip(EMPTY + BLANK + HOLE + "-") else EMPTY


def without_markup(text: str) -> str:
    return html.unescape(re.sub(r"</?[a-zA-Z][^<>]{0,200}>", "", text[: 4 * LONGEST_TEXT].replace("<br", " <br")))


def puzzle_of(document: Document, suffix: str, data: bytes) -> Crossword:
    """The board is the player's grid. A whole solution goes with it; an unfinished one is a setter's draft."""
    if not document.solution:
        raise InputError("The file has no grid. Download or save it again.")
    rows, columns = zip(*document.solution, strict=True)
    top, left = min(rows), min(columns)
    holes = Board(((HOLE,) * (max(columns) - left + 1),) * (max(rows) - top + 1))

    def board_of(tiles: Mapping[Cell, str]) -> Board:
        return holes.changed({(r - top, c - left): tiles.get((r, c), EMPTY) for r, c in document.solution})

    stored, played = board_of(document.solution), board_of(document.played)
    moved = (((r - top, c - left), (s - top, d - left)) for (r, c), (s, d) in document.bars)
    bars = tuple(sorted({bar for bar in moved if stored.tiles.keys() >= set(bar)}))
    starts = {((p[0][0] + top, p[0][1] + left), way): label(number, way) for number, way, p in slot_paths(stored, bars)}
    texts = {start: " ".join(clue[:LONGEST_TEXT].split()) for start, clue in document.clues.items() if clue.strip()}
    texts = {} if len(texts) > len(set(texts.values())) == 1 else texts  # such as "(blank clue)" throughout
    clues = {name: texts[start] for start, name in starts.items() if start in texts}
    origin = Origin(suffix, data, (top, left), frozenset(stored.tiles), document.credits, len(texts) - len(clues))

    # The formats demand a solution, so a file without one often has X in every cell.
    if document.scrambled or len(set(stored.tiles.values())) == 1:
        origin = origin._replace(withheld="scrambled" if document.scrambled else "absent" if clues else None)
    elif stored.has_empty_cells:
        played = played.changed({cell: tile for cell, tile in stored.tiles.items() if tile != EMPTY})
        origin = origin._replace(is_draft=len(clues) < len(starts))
    else:
        astray = {cell: tile for cell, tile in played.tiles.items() if tile not in (EMPTY, stored.tiles[cell])}
        mistakes = sum(tile != stored.tiles[cell][0] for cell, tile in astray.items())  # a rebus takes its first letter
        played, origin = played.changed(dict.fromkeys(astray, EMPTY)), origin._replace(answer=stored, mistakes=mistakes)
    return Crossword(board=played, clues=clues, bars=bars, origin=origin)


class Saving(NamedTuple):
    """What to write of a solved puzzle. A grid that is None stays as the original file has it."""

    solution: Mapping[Cell, str] | None
    played: Mapping[Cell, str] | None
    original: bytes | None  # the puzzle's own file, in whose rows and columns the cells then are


def saving(puzzle: Crossword, solution: Solution, suffix: str) -> Saving:
    """A setter's fill is the file's solution, and its player starts afresh. A player's letters are the sure ones."""
    given = {cell: EMPTY if "/" in tile else tile_of(tile) for cell, tile in puzzle.board.tiles.items()}
    sure = given | letters_of(puzzle, [entry for entry in solution if not entry.guessed])
    origin = puzzle.origin if puzzle.origin and puzzle.origin.cells == given.keys() else None
    unknown = dict.fromkeys(given, EMPTY)
    is_players = (origin and origin.answer) or (
        puzzle.is_clued and (EMPTY in sure.values() or (origin and origin.withheld))
    )
    if not origin or origin.suffix != suffix:
        stored = origin.answer.tiles if origin and origin.answer else unknown
        return (
            Saving(stored, given if stored is not unknown else sure, None)
            if is_players
            else Saving(sure, unknown, None)
        )
    top, left = origin.corner
    placed = {(row + top, column + left): tile for (row, column), tile in sure.items()}
    return Saving(None, placed, origin.data) if is_players else Saving(placed, None, origin.data)
