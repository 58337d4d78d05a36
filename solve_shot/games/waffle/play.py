"""A swap moves two tiles, and the board gets the colours that the answer gives it."""

from dataclasses import dataclass, replace

from solve_shot import actions
from solve_shot.actions import Action
from solve_shot.solvers.board import Cell, Path
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.waffle import Waffle
from solve_shot.solvers.waffle.fills import marks_of


@dataclass(frozen=True)
class Swapped(Action):
    goal: tuple[tuple[Cell, str], ...] = ()  # the finished board's letters
    miscoloured: int = 0  # how many tiles' colours that board did not explain

    heading = "You swapped"


def name_of(puzzle: Waffle, path: Path) -> str:
    return " ↔ ".join(puzzle.board.tiles.get(cell, "") for cell in path)


def miscoloured(puzzle: Waffle, goal: dict[Cell, str]) -> int:
    return len(marks_of(puzzle.tiles, goal, puzzle.slots).items() - puzzle.colours.items())


def swapped(puzzle: Waffle, path: Path, goal: dict[Cell, str]) -> Waffle:
    board = puzzle.board.changed(dict(zip(path, map(puzzle.board.tiles.__getitem__, path[::-1]), strict=True)))
    marks = board.changed(marks_of(replace(puzzle, board=board).tiles, goal, puzzle.slots))
    return replace(puzzle, board=board, marks=tuple(map("".join, marks.grid)))


def play(puzzle: Waffle, action: Action) -> Waffle:
    if not isinstance(action, Swapped):
        return actions.play(puzzle, action)
    puzzle.check()
    goal, tiles = dict(action.goal), puzzle.tiles
    if len(set(action.path) & tiles.keys()) != 2 or any(puzzle.colours[cell] == "G" for cell in action.path):
        raise InputError("A swap is of two tiles that are not green. Check their rows and columns.")
    is_same = goal.keys() == tiles.keys() and sorted(goal.values()) == sorted(tiles.values())
    if name_of(puzzle, action.path) != action.word or not is_same or miscoloured(puzzle, goal) > action.miscoloured:
        raise InputError(f"The swap {action.word} was made on another board.")
    return swapped(puzzle, action.path, goal)
