"""What the overlay and the terminal both choose to show of a result."""

from collections.abc import Iterable, Iterator

from solve_shot.result import Result
from solve_shot.solvers.answer import Entry, Slot
from solve_shot.solvers.board import BLANK, EMPTY, HOLE, Board, Cell, Path

ONE_OF_MANY = "One possible fill of many. The clues were not read, so it is unlikely to be the answer."
BEST_BOGGLE_WORDS = 12


def is_guess(result: Result) -> bool:
    """Is it a pictured crossword, whose fills must not pass for the answer?"""
    puzzle = result.puzzle
    return result.game == "crossword" and puzzle.pictured and not puzzle.words and result.status == "partial"


def is_open(result: Result, cell: Cell) -> bool:
    """Is the cell waiting for a letter?"""
    return result.puzzle.board.tiles.get(cell) in (EMPTY, BLANK)


def written(result: Result, entries: Iterable[Entry]) -> dict[Cell, str]:
    """The letters that these words put in their slots' cells."""
    fold, tiles, letters = result.puzzle.language.fold, result.puzzle.board.tiles, {}
    for entry in entries:
        rest = fold(entry.word)
        for cell in entry.path:
            size = max(1, len(fold(tiles[cell])))  # a given cell may hold several letters
            letters[cell], rest = rest[:size], rest[size:]
    return letters


def falls(board: Board, entries: Iterable[Entry]) -> Iterator[tuple[Board, Path]]:
    """WordBrain's board as it stands before each word, and that word's path on it."""
    from solve_shot.solvers.wordbrain.gravity import places  # other games do without that package

    gone: set[Cell] = set()
    for entry in entries:
        now = places(board, gone)
        standing = board.changed(dict.fromkeys(board.tiles, HOLE) | {now[tile]: board.tiles[tile] for tile in now})
        yield standing, tuple(now[tile] for tile in entry.path)
        gone.update(entry.path)


def started_slots(result: Result) -> list[Slot]:
    """The unfinished slots that have a letter and candidates, across before down."""
    slots = [slot for slot in result.answer.slots if slot.candidates and 0 < slot.pattern.count(EMPTY) < slot.length]
    return sorted(slots, key=lambda slot: (slot.direction, slot.number))


def slot_name(slot: Slot) -> str:
    return f"{slot.number} {slot.direction}"


def slot_path(slot: Slot) -> Path:
    (row, column), down = slot.start, slot.direction == "down"
    return tuple((row + place, column) if down else (row, column + place) for place in range(slot.length))


def label(result: Result, entry: Entry) -> str:
    return entry.word + "..." * (result.hinted and not entry.played)


def loose_ends(result: Result, longest_leftover: int) -> list[str]:
    """A line each for the listed words that were not found, the letters left over and the slots to blame."""
    answer, lines = result.answer, []
    if answer.missing and (missing := ", ".join(answer.missing)) not in (answer.message or ""):
        lines.append(f"Not found: {missing}")
    if answer.leftover and len(answer.leftover) <= longest_leftover:
        lines.append(f"Left over: {answer.leftover}")
    if blamed := [slot_name(slot) for slot in answer.slots if slot.blamed]:
        lines.append(f"To blame: {', '.join(blamed)}")
    return lines
