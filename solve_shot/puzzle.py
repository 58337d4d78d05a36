"""A puzzle of any game, as it is typed, read or corrected. A solver gets it as its game's own type."""

from dataclasses import dataclass, fields, replace
from typing import Any

from solve_shot.fields import Field
from solve_shot.games import FIELDS, GAMES
from solve_shot.games.game import SURE_CLAIM, Clues, Game
from solve_shot.solvers.board import Board
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.position import Position

_COMMON = tuple(field.name for field in fields(Position))


@dataclass(frozen=True, init=False)
class Puzzle(Position):
    """Each field of a game is an argument and an attribute: `Puzzle("name", board, theme="Pets").theme`."""

    game: str | None
    given: Clues  # the fields that differ from their defaults

    def __init__(self, game: str | None = None, board: Board | None = None, **values: Any) -> None:
        super().__init__(board=board or Board(), **{name: values.pop(name) for name in _COMMON if name in values})
        given = {**values.pop("given", {}), **values}
        for name in values.keys() - FIELDS.keys():
            if game not in GAMES or name not in (field.name for field in fields(GAMES[game].puzzle_type)):
                raise TypeError(f"A puzzle has no key {name!r}.")
        unset = [name for name, value in given.items() if value is None or value == _default(name)]
        vars(self).update(game=game, given={name: given[name] for name in given if name not in unset})

    def __getattr__(self, name: str) -> Any:
        given = vars(self).get("given", {})  # there is none yet while it is being copied
        if name not in FIELDS and name not in given:
            raise AttributeError(f"No game has a field {name!r}.")
        return given.get(name, _default(name))

    def __hash__(self) -> int:
        return hash((self.game, self.board))

    @classmethod
    def of(cls, game: Game, own: Position) -> "Puzzle":
        return cls(game.name, **{field.name: getattr(own, field.name) for field in fields(own)})

    @property
    def clue_fields(self) -> list[Field]:
        """Those that are given. Settings are left out, since one command may give them for several games."""
        return [field for name, field in FIELDS.items() if name in self.given and not field.setting]

    def changed(self, **values: Any) -> "Puzzle":
        return replace(self, **values)

    def as_own_type(self) -> Position:
        own = GAMES[str(self.game)].puzzle_type
        values = {name: getattr(self, name) for name in _COMMON} | dict(self.given)
        return own(**{field.name: values[field.name] for field in fields(own) if field.name in values})

    def claimed_by(self) -> tuple[Game, bool]:
        """The game that its clues and cells suggest, and whether they leave no doubt."""
        game = max(GAMES.values(), key=lambda game: game.claim(self.board, self.given))
        if not (claim := game.claim(self.board, self.given)):
            raise InputError(
                "This is neither an image nor a board whose game can be told. "
                f"For a puzzle, add its clues, or a line `game: NAME` with one of {', '.join(GAMES)}."
            )
        return game, claim >= SURE_CLAIM


def _default(name: str) -> Any:
    return FIELDS[name].default if name in FIELDS else None
