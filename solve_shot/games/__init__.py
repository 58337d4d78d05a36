"""The games: each package here declares one, as `GAME`."""

import os
from importlib import import_module

from solve_shot.clues import shorten
from solve_shot.fields import Field
from solve_shot.games.game import Game
from solve_shot.games.shared_fields import BAN, LOCK
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.language import ENGLISH

# pkgutil would list them too, but takes as long to import as all of `--help` does.
_PACKAGES = sorted(entry.name for entry in os.scandir(__path__[0]) if entry.is_dir() and entry.name.isalpha())
GAMES: dict[str, Game] = {name: import_module(f"{__name__}.{name}").GAME for name in _PACKAGES}
FIELDS = {field.name: field for game in GAMES.values() for field in game.fields}


def _parse_game(text: str) -> str:
    names = {ENGLISH.fold(called): game.name for game in GAMES.values() for called in (game.title, game.name)}
    if not (name := names.get(ENGLISH.fold(text))):
        raise InputError(f"Unknown game {shorten(text)}: choose from {', '.join(GAMES)}.")
    return name


# What a text puzzle or an option may give: the games' own fields, and those that every game has.
KEYS = {
    "game": Field("game", _parse_game, "Game", ", ".join(GAMES), kind="choice"),
    **FIELDS,
    "lock": LOCK,
    "ban": BAN,
}
