"""A field: one clue or setting of a game, declared once.

The command's option, the text puzzle's key, the JSON's key, the HTTP field and the form's input all come from it.
"""

from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple

from solve_shot.clues import shorten
from solve_shot.solvers.errors import InputError


def listed(value: Any) -> str:
    return ", ".join(map(str, value)) if isinstance(value, tuple) else "" if value is None else str(value)


class Reply(NamedTuple):
    """One way in which a game can answer a letter."""

    code: str
    label: str
    colour: str  # as CSS writes it


class Field(NamedTuple):
    name: str
    parse: Callable[[str], Any]  # raises InputError
    label: str
    help: str
    example: str = ""
    default: Any = None  # a tuple for a list, and a dict for a field with `keys`
    kind: Literal["letters", "lines", "prose", "number", "choice", "flag", "file"] = "letters"  # how it is entered
    choices: tuple[str, ...] = ()
    setting: bool = False  # it says how to solve, so giving it says nothing of which game an image shows
    keys: str = ""  # a pattern: each entry is a line of a text puzzle with such a key, and is parsed with that key
    format: Callable[[Any], str] = listed  # the text that `parse` reads back
    # From the lines of a text puzzle that have no key: those lines without this field's value, and that value.
    unkeyed: Callable[[list[str]], tuple[list[str], str]] | None = None
    prepare: Callable[[Any], object] = bool  # for a file: does the slow work ahead of need, as a server starts
    titles: Mapping[str, str] = {}  # what people call the choices, where that is not their name
    # If there are any, a form has the board's tiles tapped. The text is a code for each cell, row by row: `-YG, G.Y`.
    replies: tuple[Reply, ...] = ()
    layers: str = ""  # the field that says how many boards reply to each row, as in `-YG/GGY`

    def __hash__(self) -> int:
        return hash(self.name)

    def shown(self, value: Any) -> str:
        """For a person to read."""
        text = self.format(value)
        return self.titles.get(text, text.capitalize()) if self.choices else text

    @property
    def option(self) -> str:
        return "--" + self.name.replace("_", "-")


def choice(name: str, choices: tuple[str, ...], label: str, help: str, **more: Any) -> Field:
    def parse(text: str) -> str:
        if (chosen := "".join(text.lower().split())) not in choices:
            raise InputError(f"`{name}` must be {', '.join(choices[:-1])} or {choices[-1]}, not {shorten(text)}.")
        return chosen

    return Field(name, parse, label, help, kind="choice", choices=choices, **more)


def flag(name: str, label: str, help: str) -> Field:
    return Field(name, lambda text: parse_flag(name, text), label, help, default=False, kind="flag", setting=True)


def parse_flag(name: str, text: str) -> bool:
    if text.lower() not in ("", "1", "true", "yes", "on", "0", "false", "no", "off"):
        raise InputError(f"`{name}` must be true or false, not {shorten(text)}.")
    return text.lower() not in ("0", "false", "no", "off")
