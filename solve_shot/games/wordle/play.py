"""A guess goes in the next row, with its colours."""

from dataclasses import replace

from solve_shot import actions
from solve_shot.actions import Action, Replied, Took
from solve_shot.games.marks import parse_marks
from solve_shot.solvers.board import Board
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.wordle.puzzle import Guesses, is_won, joined_marks


def play(puzzle: Guesses, action: Action) -> Guesses:
    """A word that was taken wins the board, if only one is open."""
    if not isinstance(action, Replied | Took):
        return actions.play(puzzle, action)
    letters, boards = puzzle.language.fold(action.word), puzzle.marks_by_board
    if not (count := sum(not is_won(marks) for marks in boards)):
        raise InputError("This game is already won. Take back its last guess, or correct its colours.")
    codes = parse_marks(",".join(action.codes)) if isinstance(action, Replied) else ("G" * puzzle.length,)
    if len(letters) != puzzle.length or not letters.isalpha() or list(map(len, codes)) != [puzzle.length] * count:
        each = f" on each of the {count} open boards" * (count > 1)
        raise InputError(f"Give a guess of {puzzle.length} letters, and a colour for each{each}.")
    given = iter(codes)
    marks = joined_marks([own if is_won(own) else (*own, next(given)) for own in boards])
    return replace(puzzle, board=Board((*puzzle.board.grid, tuple(letters))), marks=marks, lock=())
