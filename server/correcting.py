"""The form shows a game as it stands, so what is changed in it has to be carried back to where the game started."""

from contextlib import suppress
from dataclasses import replace

from solve_shot import InputError, Puzzle, Result
from solve_shot.actions import Action, Refused, Took
from solve_shot.clues import parse_locks
from solve_shot.playing import after, history, resumed, without
from solve_shot.server.puzzle_form import PuzzleForm


def unticked(form: PuzzleForm, shown: Result) -> list[Action]:
    """Those of the words already tried that the form no longer has."""
    now, gone = PuzzleForm.of(shown.puzzle), set()
    for kind, texts in ((Took, {*now.locks} - {*form.locks}), (Refused, {*now.bans} - {*form.bans})):
        gone |= {(kind, word, place) for word, path in parse_locks(",".join(texts)) for place in (path, ())}
    return [action for action in history(shown) if (type(action), action.word, action.path) in gone]


def added(form: PuzzleForm) -> list[Action]:
    return [kind(*lock) for kind, text in ((Took, form.took), (Refused, form.refused)) for lock in form.words(text)]


def rebased(form: PuzzleForm, shown: Result) -> tuple[PuzzleForm, Puzzle, tuple[Action, ...]]:
    """A start, as a form and the puzzle that it is a form of; and the actions that lead from there to this form.

    Where the form changes what an action wrote, the game starts afresh from it, with only the words tried.
    """
    shown = without(shown, *unticked(form, shown))
    start, now = PuzzleForm.of(shown.opening), PuzzleForm.of(shown.puzzle)
    form = replace(form, locks=start.locks, bans=start.bans, took="", refused="")
    merged = form.carried(now, start)
    with suppress(InputError):
        replayed = resumed(replace(shown, puzzle=merged.puzzle(shown.opening)), shown.actions).puzzle
        if _is_alike(replayed, form.puzzle(shown.puzzle)):
            return merged, shown.opening, shown.actions
    position, listed = shown.opening, []
    for action in shown.actions:
        before, position = position, after(position, action)
        listed += [action] * _is_alike(before, position)
    return form, shown.puzzle, tuple(listed)


def _is_alike(one: Puzzle, other: Puzzle) -> bool:
    return (one.board, one.given) == (other.board, other.given)
