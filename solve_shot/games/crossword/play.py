"""A word that is taken is written into the grid."""

from dataclasses import dataclass, replace

from solve_shot import actions
from solve_shot.actions import Action, Took
from solve_shot.solvers.board import BLANK, EMPTY
from solve_shot.solvers.crossword.grid import Run, letters_of, runs_of
from solve_shot.solvers.crossword.puzzle import Crossword, CrosswordEntry
from solve_shot.solvers.crossword.report import named
from solve_shot.solvers.errors import InputError


@dataclass(frozen=True)
class RubbedOut(Action):
    """The letters on its path."""

    heading = "You rubbed out"


def play(puzzle: Crossword, action: Action) -> Crossword:
    if isinstance(action, RubbedOut):
        if not puzzle.board.tiles.keys() >= set(action.path):
            raise InputError("Those letters are no longer in the grid.")
        locks = tuple(lock for lock in puzzle.lock if set(action.path).isdisjoint(lock.path))
        return replace(puzzle, board=puzzle.board.changed(dict.fromkeys(action.path, EMPTY)), lock=locks)
    if not isinstance(action, Took):
        return actions.play(puzzle, action)
    word = "".join(action.tiles) or puzzle.language.fold(action.word)
    path = _run_for(puzzle, action, word).path
    letters, shown = letters_of(puzzle, [CrosswordEntry(word, path, rebus=action.tiles)]), puzzle.board.tiles
    written = {cell: letters[cell] for cell in path if shown[cell] in (EMPTY, BLANK) or "/" in shown[cell]}
    return replace(puzzle, board=puzzle.board.changed(written))


def _run_for(puzzle: Crossword, action: Took, word: str) -> Run:
    runs = runs_of(puzzle, puzzle.bars)
    if placed := next((run for run in runs if run.path == action.path), None):
        shown = (puzzle.board.tiles[cell] for cell in placed.path)
        is_rebus = action.tiles and all(a in (EMPTY, BLANK, b) for a, b in zip(shown, action.tiles, strict=True))
        if not (is_rebus or placed.fits(word)):
            raise InputError(f"{action.word} does not fit {placed.name}, which is {placed.pattern}.")
        return placed
    fitting = [run for run in runs if not run.filled and run.fits(word) and not action.path]
    if len(fitting) > 1:
        raise InputError(f"{action.word} fits {named([run.name for run in fitting])}. Choose its slot.")
    if not fitting:
        raise InputError(f"{action.word} fits no open slot. Check it, or correct the grid.")
    return fitting[0]
