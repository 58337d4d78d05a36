"""A game in progress is where it started and the player's actions. Its position is their replay."""

from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from threading import Event
from typing import Any

from solve_shot.actions import Action, Refused, Took
from solve_shot.clues import parse_locks
from solve_shot.games import GAMES
from solve_shot.pipeline import read, solve
from solve_shot.puzzle import Puzzle
from solve_shot.result import Result
from solve_shot.solvers.errors import InputError

Solver = Callable[[Any], Result]


def play(result: Result, *actions: Action, solver: Solver = solve) -> Result:
    """The answer after these actions too. Raises InputError for one that the rules forbid."""
    played = _solved(advanced(result, *actions), solver)
    if played.error:
        raise played.error
    return played


def advanced(result: Result, *actions: Action) -> Result:
    """With the position after these actions, which is not yet solved."""
    for action in actions:
        if isinstance(action, Took) and result.puzzle.language.fold(action.word) in result.puzzle.banned:
            result = without(result, *_refusals(result, action.word))  # the player has thought again
        position = after(result.puzzle, action)
        result = replace(result, start=result.opening, actions=(*result.actions, action), puzzle=position)
    return result


def after(puzzle: Puzzle, action: Action) -> Puzzle:
    before = puzzle.as_own_type()
    now = GAMES[str(puzzle.game)].play(before, action)
    names = (field.name for field in fields(now))
    return puzzle.changed(**{name: getattr(now, name) for name in names if getattr(now, name) != getattr(before, name)})


def history(result: Result) -> list[Action]:
    """All that can be taken back: the words that the puzzle came with, and then the actions."""
    start = result.opening
    banned = (lock for ban in start.ban for lock in parse_locks(ban))
    return [*(Took(*lock) for lock in start.lock), *(Refused(*lock) for lock in banned), *result.actions]


def without(result: Result, *unwanted: Action) -> Result:
    """The position as if these of its history had never been, which is not yet solved."""
    start, kept = result.opening, list(result.actions)
    locks = tuple(lock for lock in start.lock if Took(*lock) not in unwanted)
    bans = tuple(ban for ban in start.ban if Refused(*parse_locks(ban)[0]) not in unwanted)
    for action in filter(kept.__contains__, unwanted):
        del kept[~kept[::-1].index(action)]
    return resumed(replace(result, puzzle=start.changed(lock=locks, ban=bans)), kept)


def resumed(start: Result, actions: Sequence[Action], check: Callable[[Result], bool] = lambda _: True) -> Result:
    """The position after those of the actions that the rules allow from this start, which is not yet solved."""
    result = replace(start, start=None, actions=())
    for action in actions:
        try:
            onward = advanced(result, action)
        except InputError:
            continue
        result = onward if check(onward) else result
    return result


def settled(position: Result, solver: Solver = solve) -> Result:
    """Solves a position whose start or history has changed, less the actions that its solver now refuses."""
    result = _solved(position, solver)
    start = replace(position, puzzle=position.opening, start=None, actions=())
    if result.error and result.actions and is_legal(start):
        return _solved(resumed(start, position.actions, is_legal), solver)
    return result


def is_legal(position: Result) -> bool:
    """A search that is stopped before it starts only checks its puzzle."""
    stop = Event()
    stop.set()
    return not _solved(position, lambda source: solve(source, stop=stop)).error


def _refusals(result: Result, word: str) -> list[Action]:
    fold = result.puzzle.language.fold
    return [action for action in history(result) if isinstance(action, Refused) and fold(action.word) == fold(word)]


def _solved(position: Result, solver: Solver) -> Result:
    puzzle, start = position.puzzle, position.opening
    source = replace(position.shot, puzzle=puzzle) if position.shot else puzzle
    is_waiting = position.actions and any(prompt.needed for prompt in position.view.prompts())
    result = (read if is_waiting else solver)(source)
    replaced = start.pictured_clues - puzzle.pictured_clues
    remarks = tuple(notice for notice in result.remarks if notice.doubt not in replaced)
    if not result.game:  # it was refused before it was read
        result = replace(result, puzzle=puzzle, shot=position.shot)
    return replace(result, remarks=remarks, start=position.start, actions=position.actions)
