"""A guess goes in the next row, with its colours."""

from dataclasses import replace

from solve_shot import actions
from solve_shot.actions import Action, Replied, Took
from solve_shot.games.wordle import parse_marks
from solve_shot.solvers.board import Board
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.wordle import Guesses


def play(puzzle: Guesses, action: Action) -> Guesses:
    won = "G" * puzzle.length
    if not isinstance(action, Replied | Took):
        return actions.play(puzzle, action)
    letters = puzzle.language.fold(action.word)
    marks = parse_marks(",".join(action.codes)) if isinstance(action, Replied) else (won,)
    if len(letters) != puzzle.length or not letters.isalpha() or list(map(len, marks)) != [puzzle.length]:
        raise InputError(f"Give a guess of {puzzle.length} letters, and a colour for each.")
    if won in puzzle.marks:
        raise InputError("This game is already won. Take back its last guess, or correct its colours.")
    return replace(puzzle, board=Board((*puzzle.board.grid, tuple(letters))), marks=puzzle.marks + marks, lock=())
