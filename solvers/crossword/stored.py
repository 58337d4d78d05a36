"""The solution that came in a puzzle's file."""

from solve_shot.solvers.board import BLANK, EMPTY
from solve_shot.solvers.crossword.grid import label
from solve_shot.solvers.crossword.puzzle import Crossword, CrosswordAnswer, CrosswordEntry, Origin, Slot
from solve_shot.solvers.crossword.report import named
from solve_shot.solvers.notice import Notice
from solve_shot.solvers.slots import slot_paths

STORED = Notice(
    "stored-solution",
    "This is the solution stored in the file.",
    "For other fills, save the grid with --read, take out its clues and solve that.",
)
CORRECTED = Notice("corrected", "Wrong letters were taken out of {slots}: {count} in all.")
EXTRA_ANSWERS = Notice("extra-answers", "The answers to the extra clues: {answers}.", spoils=True)
WITHHELD = {
    "scrambled": Notice("scrambled", "The file's solution is scrambled, so the answers come from its clues."),
    "absent": Notice("no-solution", "The file holds no solution, so the answers come from its clues."),
}


def file_notices(origin: Origin | None) -> tuple[Notice, ...]:
    """What to know of the file, whatever the answer."""
    if not origin:
        return ()
    withheld = [WITHHELD[origin.withheld]] if origin.withheld else []
    return *withheld, *origin.notices


def stored_answer(puzzle: Crossword) -> CrosswordAnswer | None:
    """Its words are as the file spells them. There is none if the board or the words given since then rule it out."""
    origin, fold, given = puzzle.origin, puzzle.language.fold, puzzle.board.tiles
    if not origin or not origin.answer or origin.cells != given.keys() or puzzle.words:
        return None
    tiles, open_cells = origin.answer.tiles, {cell for cell, tile in given.items() if tile in (EMPTY, BLANK)}
    if any(fold(given[cell]) != fold(tiles[cell]) for cell in given.keys() - open_cells):
        return None
    entries, slots = [], []
    for number, direction, path in slot_paths(puzzle.board, puzzle.bars):
        squares = tuple(tiles[cell] for cell in path)
        word, is_filled = "".join(squares), open_cells.isdisjoint(path)
        played = is_filled or fold(word) in puzzle.locked
        entries.append(CrosswordEntry(word, path, played, rebus=squares if len(word) > len(path) else ()))
        pattern = "".join(EMPTY if cell in open_cells else given[cell] for cell in path)
        clue = puzzle.clues.get(label(number, direction))
        slots.append(Slot(number, path[0], direction, len(path), pattern, (word,) * (not is_filled), clue=clue))
    words = {fold(entry.word) for entry in entries}
    if not entries or puzzle.banned & words or puzzle.locked - words:
        return None
    wrong = [slot.name for slot in slots if not origin.mistakes.isdisjoint(slot.path)]
    notices: tuple[Notice, ...] = (
        STORED,
        *(CORRECTED.about(slots=named(wrong), count=len(origin.mistakes)),) * bool(origin.mistakes),
    )
    extras = [f"{key} {''.join(tiles.get(cell, '') for cell in path)}" for key, path in origin.extras.items() if path]
    notices += (EXTRA_ANSWERS.about(answers=", ".join(extras)),) * bool(extras)
    return CrosswordAnswer("solved", (tuple(entries),), notices=notices, slots=tuple(slots))
