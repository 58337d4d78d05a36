"""A word is traced on the board as it stands, and its tiles go."""

from dataclasses import replace
from itertools import islice

from solve_shot import actions
from solve_shot.actions import Action, Took
from solve_shot.solvers.board import HOLE
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.trace import Tracer
from solve_shot.solvers.wordbrain.gravity import places
from solve_shot.solvers.wordbrain.puzzle import WordBrain

_EFFORT = 20_000  # steps; only a board of blanks takes so many


def play(puzzle: WordBrain, action: Action) -> WordBrain:
    """Where it is not known which tiles a word used, the solver chooses them, and so checks the words after it."""
    if isinstance(action, Took) and all(lock.path for lock in puzzle.lock):
        board, word = puzzle.board, puzzle.language.fold(action.word)
        now = places(board, (cell for lock in puzzle.lock for cell in lock.path))
        standing = board.changed(dict.fromkeys(board.tiles, HOLE) | {now[tile]: board.tiles[tile] for tile in now})
        tracer, tile_at = Tracer(standing, puzzle.language, effort=_EFFORT), {now[tile]: tile for tile in now}
        if action.path:
            is_there = now.keys() >= {*action.path} and tracer.spells(word, tuple(map(now.__getitem__, action.path)))
        else:
            paths = list(islice(tracer.paths(word), 2))
            is_there = bool(paths)
            action = replace(action, path=tuple(map(tile_at.__getitem__, paths[0])) if len(paths) == 1 else ())
        if not is_there:
            raise InputError(f"{action.word} cannot be traced on the board as it stands. Give the words in order.")
    return actions.play(puzzle, action)
