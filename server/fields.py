"""Turning the text of a query or a form into values. No value ever names a file."""

from collections.abc import Callable
from typing import Any

from werkzeug.datastructures import MultiDict

from solve_shot import InputError, parse_puzzle
from solve_shot.clues import shorten
from solve_shot.fields import parse_flag
from solve_shot.games import KEYS

_LISTS = [key for key, field in KEYS.items() if field.default == ()]
_FILES = ["dictionary", "add_words", *(key for key, field in KEYS.items() if field.kind == "file")]


def whole_number(name: str, text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise InputError(f"`{name}` must be a whole number, not {shorten(text)}.") from None


def number(name: str, text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise InputError(f"`{name}` must be a number, not {shorten(text)}.") from None


def _points(name: str, text: str) -> list[list[float]]:
    values = [number(name, value) for value in text.replace("[", "").replace("]", "").split(",")]
    return [values[start : start + 2] for start in range(0, len(values), 2)]


def _size(name: str, text: str) -> list[int]:
    return [whole_number(name, side) for side in text.lower().replace("x", ",").split(",")]


_PARSERS: dict[str, Callable[[str, str], Any]] = {
    **{key: parse_flag if KEYS[key].kind == "flag" else lambda _, text: text for key in KEYS if key not in _FILES},
    "lang": lambda _, text: text,
    **dict.fromkeys(("top", "min_length", "seed", "reveal", "draw", "step"), whole_number),
    **dict.fromkeys(("improve", "hint", "read"), parse_flag),
    "time_limit": number,
    "board": lambda _, text: parse_puzzle(text),
    "corners": _points,
    "size": _size,
    "format": lambda _, text: text.lower(),
}


def parse_options(fields: MultiDict[str, str]) -> dict[str, Any]:
    """The options of `solve`, with `format`, `draw` and `step`. Names are the command's, with `-` or `_`."""
    options: dict[str, Any] = {}
    for given, texts in fields.lists():
        name = given.replace("-", "_")
        if name in _FILES:
            raise InputError(f"`{given}` names a file, which cannot be done over HTTP. Use the solve-shot command.")
        if name not in _PARSERS:
            raise InputError(f"Unknown option {shorten(given)}: the options are {', '.join(sorted(_PARSERS))}.")
        text = ",".join(filter(None, texts)) if name in _LISTS else texts[-1]
        if text.strip() or _PARSERS[name] is parse_flag:
            options[name] = _PARSERS[name](given, text)
    return options
