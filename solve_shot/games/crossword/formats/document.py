"""What every crossword file holds, whatever its format: a solution, the player's letters, clues and perhaps bars."""

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from solve_shot.clues import check_count, check_size, inert
from solve_shot.games.crossword.formats.placing import FileClue, placed
from solve_shot.solvers.answer import Solution
from solve_shot.solvers.board import BLANK, EMPTY, HOLE, Board, Cell
from solve_shot.solvers.crossword.grid import EXTRA, letters_of
from solve_shot.solvers.crossword.puzzle import Crossword, Origin
from solve_shot.solvers.errors import InputError, TooLargeError
from solve_shot.solvers.notice import Notice
from solve_shot.solvers.slots import Bar, slot_paths

MAX_BYTES = 2**23  # of a file, and of what it unpacks to
LONGEST_TILE = 25
LONGEST_TEXT = 1000
MOST_QUERIES = 0.2  # the share of a clued solution's cells in which `?` is the answer, and not the lack of one
CREDITS = ("title", "author", "copyright", "notes")


class Document(NamedTuple):
    solution: Mapping[Cell, str]  # every cell that is no block; EMPTY where the file does not say
    played: Mapping[Cell, str]
    clues: Sequence[FileClue]
    credits: Mapping[str, str]
    bars: Iterable[Bar] = ()
    scrambled: bool = False
    numbers: Mapping[str, Cell] = {}  # those that the grid shows, if they may not be the usual ones
    notices: tuple[Notice, ...] = ()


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
    return tile if tile.isprintable() and tile.strip(EMPTY + HOLE + "-") else EMPTY


def windows_text(data: bytes) -> str:
    """Across Lite's text is Windows-1252, but other programs put UTF-8 there. No real text reads as both."""
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def with_lengths(text: str, lengths: object) -> str:
    """A clue that ends with its answer's lengths, where the file keeps them apart."""
    is_wanted = re.match(r"\d", str(lengths or "")) and not text.rstrip().endswith(f"({lengths})")
    return f"{text} ({lengths})" if is_wanted else text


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

    def moved(cells: Iterable[Cell]) -> tuple[Cell, ...]:
        return tuple((row - top, column - left) for row, column in cells)

    stored, played = board_of(document.solution), board_of(document.played)
    played = played.changed({cell: EMPTY for cell, tile in played.tiles.items() if tile == BLANK})
    bars = tuple(sorted({(a, b) for a, b in map(moved, document.bars) if stored.tiles.keys() >= {a, b}}))
    listed = [
        FileClue(inert(heading), inert(number), inert(text[:LONGEST_TEXT]), moved(cells))
        for heading, number, text, cells in document.clues
    ]
    check_count(len(listed := [clue for clue in listed if clue.text]))
    queries = [cell for cell, tile in stored.tiles.items() if tile == BLANK]
    if len(queries) > MOST_QUERIES * len(stored.tiles) or len({clue.text for clue in listed}) < 2:
        stored = stored.changed(dict.fromkeys(queries, EMPTY))
    is_whole = not stored.has_empty_cells and len(set(stored.tiles.values())) > 1
    if not is_whole and len(listed) > len({clue.text for clue in listed}) == 1:
        listed = []  # a draft has "(blank clue)" or the like throughout
    slots = slot_paths(stored, bars)
    numbers = dict(zip(document.numbers, moved(document.numbers.values()), strict=True))
    clues, extras, notices = placed(listed, slots, numbers)
    credits = {name: "\n".join(map(inert, text.splitlines())) for name, text in document.credits.items()}
    origin = Origin(suffix, data, (top, left), frozenset(stored.tiles), credits, extras, document.notices + notices)

    # The formats demand a solution, so a file without one often has X in every cell.
    if document.scrambled or len(set(stored.tiles.values())) == 1:
        origin = origin._replace(withheld="scrambled" if document.scrambled else "absent" if clues else None)
    elif stored.has_empty_cells:
        played = played.changed({cell: tile for cell, tile in stored.tiles.items() if tile != EMPTY})
        origin = origin._replace(is_draft=len(clues) - len(extras) < len(slots))
    else:
        astray = {cell: tile for cell, tile in played.tiles.items() if tile not in (EMPTY, stored.tiles[cell])}
        # A rebus square may be given its first letter alone.
        mistakes = frozenset(cell for cell, tile in astray.items() if tile != stored.tiles[cell][0])
        played, origin = played.changed(dict.fromkeys(astray, EMPTY)), origin._replace(answer=stored, mistakes=mistakes)
    return Crossword(board=played, clues=clues, bars=bars, origin=origin)


def credits_of(puzzle: Crossword) -> dict[str, str]:
    """For a new file. Its notes take the clues that are for no plain slot."""
    credits = dict(puzzle.origin.credits if puzzle.origin else {})
    extras = [f"Extra clue: {clue}" for key, clue in puzzle.clues.items() if key.endswith(EXTRA)]
    return credits | {"notes": "\n".join(filter(None, [credits.get("notes"), *extras]))}


class Saving(NamedTuple):
    """What to write of a solved puzzle. A grid that is None stays as the original file has it."""

    solution: Mapping[Cell, str] | None
    played: Mapping[Cell, str] | None
    original: bytes | None  # the puzzle's own file, in whose rows and columns the cells then are


def saving(puzzle: Crossword, solution: Solution, suffix: str) -> Saving:
    """A setter's fill is the file's solution, and its player starts afresh. A player's letters are the sure ones."""
    given = {
        cell: EMPTY if "/" in tile or tile == BLANK else tile_of(tile) for cell, tile in puzzle.board.tiles.items()
    }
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
    moved = {(row + top, column + left): tile for (row, column), tile in sure.items()}
    return Saving(None, moved, origin.data) if is_players else Saving(moved, None, origin.data)
