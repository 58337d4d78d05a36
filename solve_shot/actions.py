"""What a player does in a game, and how that changes the position in a game that only keeps a list of words."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, NamedTuple, TypeVar

from solve_shot.fields import Field
from solve_shot.solvers.board import Path
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.lock import Lock
from solve_shot.solvers.position import Position

OwnPuzzle = TypeVar("OwnPuzzle", bound=Position)


@dataclass(frozen=True)
class Action:
    """It holds all that is needed to play it again with no answer at hand. A game may have kinds of its own."""

    word: str  # what the player knows it by
    path: Path = ()
    remark: str = ""  # to say once it is played

    heading: ClassVar[str] = "You played"


@dataclass(frozen=True)
class Took(Action):
    tiles: tuple[str, ...] = ()  # what goes in each cell, where the word alone does not say

    heading = "The game took"


class Refused(Action):
    """With a path, only that place of the word."""

    heading = "The game refused"


@dataclass(frozen=True)
class Replied(Action):
    """The game answered each letter of the word."""

    codes: tuple[str, ...] = ()  # for each board that was still open, a code for each letter


@dataclass(frozen=True)
class Told(Action):
    """New values for some of the game's fields."""

    values: tuple[tuple[str, Any], ...] = ()

    heading = "You gave"


class Prompt(NamedTuple):
    """A form by which the player acts. With no fields it is a button."""

    name: str
    title: str
    actions: Callable[..., Sequence[Action]]  # of the fields' values, by name; raises InputError
    fields: tuple[Field, ...] = ()
    button: str = "Add"
    texts: Mapping[str, str] = {}  # what the fields hold at first
    needed: bool = False  # there is nothing to solve until it is answered


def play(position: OwnPuzzle, action: Action) -> OwnPuzzle:
    """A game with rules of its own has this in its `play.py`. The solver refuses a word that is not on the board."""
    fold, lock = position.language.fold, Lock(action.word, action.path)
    match action:
        case Took():
            places = [path for word, path in position.lock if fold(word) == fold(action.word)]
            if places and (not action.path or action.path in places or () in places):
                raise InputError(f"{action.word} has been played already.")
            return replace(position, lock=(*position.lock, lock))
        case Refused():
            return replace(position, ban=tuple(dict.fromkeys((*position.ban, str(lock)))))
        case Told():
            values = dict(action.values)
            return replace(position, **values, pictured_clues=position.pictured_clues.difference(values))
    raise InputError(f"{action.word} is no move of this game.")
