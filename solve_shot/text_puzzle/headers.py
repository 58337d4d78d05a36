"""The `key: value` lines."""

import re
from typing import Any, NamedTuple

from solve_shot.clues import check_count, shorten
from solve_shot.games import GAMES, KEYS
from solve_shot.puzzle import Puzzle
from solve_shot.solvers.errors import InputError
from solve_shot.text_puzzle.rows import DELIMITERS, columns

_FIELDS = {key: field for key, field in KEYS.items() if field.kind != "file"}  # a puzzle must not open files
_KEYED = [field for field in _FIELDS.values() if field.keys]
# A key may be in bold, as in Markdown. Any other star is part of the value: theme clues start with one.
_HEADER = re.compile(r"[\s,;]{0,200}(?P<bold>\*[ *]{0,9})?(?P<key>\w[\w .-]{0,40}?)[ *]{0,9}:(?(bold)\**)(?P<value>.*)")
_NAME = re.compile(r"[^\W\d_][\w ]*")
_QUOTED = re.compile(r'[\s,;]*"|[^:]*:[,;\t]"')  # by a spreadsheet: the whole line, or the value in the next column


class Header(NamedTuple):
    name: str  # of its field, if there is such a field
    key: str
    value: str


def header_of(line: str) -> Header | None:
    if not (match := _HEADER.fullmatch(_unquoted(line) if _QUOTED.match(line) else line)):
        return None
    key, value = match["key"], match["value"].strip(" " + DELIMITERS)
    for field in _KEYED:
        if re.fullmatch(field.keys, key, re.IGNORECASE):
            return Header(field.name, key, value)
    name = re.sub("[ -]", "_", key.lower())
    return Header(name, key, value) if name in _FIELDS or _NAME.fullmatch(key) else None


def with_keys(lines: list[str]) -> list[str]:
    """A value that is pasted among the rows gets a line of its own at the end, unless the game has no such field."""
    headers = [header if (header := header_of(line)) and header.name in _FIELDS else None for line in lines]
    keyed = {header.name: header.value for header in headers if header and header.value}
    bare = ["" if header else line for header, line in zip(headers, lines, strict=True)]
    for field in _FIELDS.values():
        rest, value = field.unkeyed(bare) if field.unkeyed and field.name not in keyed else (bare, "")
        if value and ("game" not in keyed or field in GAMES[KEYS["game"].parse(keyed["game"])].fields):
            kept = (line if header else left for header, line, left in zip(headers, lines, rest, strict=True))
            return [*kept, f"{field.name}: {value}"]
    return lines


def add_clue(clues: dict[str, Any], header: Header) -> None:
    name = header.name
    if not (field := _FIELDS.get(name)):
        raise _unknown(name)
    text = header.value if field.kind == "prose" or field.keys else header.value.strip(' "')
    if not text:
        return
    value = field.parse(f"{header.key}: {text}" if field.keys and header.key.lower() != name else text)
    if field.keys:
        if twice := value.keys() & clues.get(name, {}).keys():
            raise InputError(f"`{min(twice)}` is given twice. Keep one.")
        check_count(len(value := clues.get(name, {}) | value))
    elif isinstance(value, tuple):
        check_count(len(value := clues.get(name, ()) + value))
    elif clues.get(name, value) != value:
        raise InputError(f"`{name}` is given twice. Keep one.")
    clues[name] = value


def key_without_colon(text: str) -> str | None:
    """The key with which a line that is no header starts."""
    keys = "|".join([*_FIELDS, *(field.keys for field in _KEYED)])
    match = re.match(rf"[\W_]*({keys})[\W_]", text, re.IGNORECASE)
    return match[1].rstrip(".") if match else None


def format_headers(puzzle: Puzzle) -> list[str]:
    return [
        field.format(value) if field.keys else f"{name}: {field.format(value)}"
        for name, field in _FIELDS.items()
        if (value := getattr(puzzle, name)) != field.default
    ]


def _unquoted(line: str) -> str:
    outside = re.sub(r'"[^"]*"', "", line)
    delimiter = next((mark for mark in DELIMITERS if mark in outside), ",")
    return ", ".join(filter(None, columns(line.strip(), delimiter)))


def _unknown(name: str) -> InputError:
    from difflib import get_close_matches

    if near := get_close_matches(name, _FIELDS, n=1, cutoff=0.8):
        return InputError(f"Unknown key {shorten(name)}. Did you mean `{near[0]}`?")
    return InputError(f"Unknown key {shorten(name)}: the keys are {', '.join(_FIELDS)}.")
