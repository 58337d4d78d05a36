"""The values of a text puzzle's keys, which are also the values of the options of the same names."""

import re
import unicodedata
from collections.abc import Callable
from typing import Any

from solve_shot import limits
from solve_shot.games import GAMES
from solvers.errors import InputError, TooLargeError
from solvers.language import ENGLISH
from solvers.puzzle import Lock

_PLACE = r"(\d{1,3})\.(\d{1,3})"
_BULLET = re.compile(r"^(?:[-*•]|\d+[.)])\s+")


def shorten(text: str) -> str:
    """The user's text, fit for a one-line message."""
    return repr(text if len(text) <= 40 else text[:39] + "…")


def _items(text: str) -> list[str]:
    text = unicodedata.normalize("NFC", text.upper())
    items = (_BULLET.sub("", " ".join(item.split())).strip(" \"'“”") for item in re.split(r"[,;\t\r\n]", text))
    listed = [item for item in items if item]
    if len(listed) > limits.MAX_LISTED_WORDS:
        raise TooLargeError(f"The list has {len(listed):,} entries, and the limit is {limits.MAX_LISTED_WORDS:,}.")
    return listed


def _word(text: str) -> str:
    if len(letters := ENGLISH.fold(text)) < 2 or not text.isprintable():
        raise InputError(f"{shorten(text)} is not a word of two letters or more. Separate words with commas.")
    if len(letters) > limits.MAX_SIDE:
        raise InputError(f"{shorten(text)} is too long to be one word. Separate words with commas.")
    return text


def _number(text: str, what: str) -> int:
    if not (match := re.fullmatch(r"0*([1-9][0-9]{0,3})(?:\.0+)?", text.strip())):
        raise InputError(f"{what} must be a whole number from 1 to 9999, not {shorten(text)}.")
    return int(match[1])


def parse_game(text: str) -> str:
    if (name := ENGLISH.fold(text).lower()) not in GAMES:
        raise InputError(f"Unknown game {shorten(text)}: choose from {', '.join(sorted(GAMES))}.")
    return name


def parse_words(text: str) -> tuple[str, ...]:
    return tuple(map(_word, _items(text)))


def parse_lengths(text: str) -> tuple[int, ...]:
    return tuple(_number(item, "Each length") for item in _items(text.replace(" ", ",")))


def parse_hints(text: str) -> tuple[str, ...]:
    hints = _items(re.sub(r"[.?*]", "_", text).replace(" ", ","))
    for hint in hints:
        if not hint.replace("_", "A").isalpha():
            raise InputError(f"The hint {shorten(hint)} should be letters with _ for each unknown one, as in C__.")
    return tuple(hints)


def parse_wheel(text: str) -> str:
    letters = "".join("".join(_items(text)).split())
    if not letters.replace("?", "A").isalpha():
        raise InputError(f"The wheel should be its letters, as in STONE, not {shorten(text)}.")
    return letters


def parse_locks(text: str) -> tuple[Lock, ...]:
    """`CAT`, or with its tiles as row.column: `CAT@0.0-0.1-0.2`."""
    locks = []
    for item in _items(text):
        word, at, tiles = (part.strip() for part in item.partition("@"))
        if at and not re.fullmatch(f"{_PLACE}(-{_PLACE})*", tiles):
            raise InputError(f"Write the tiles of the lock {shorten(item)} as row.column, as in CAT@0.0-0.1-0.2.")
        locks.append(Lock(_word(word), tuple((int(r), int(c)) for r, c in re.findall(_PLACE, tiles))))
    return tuple(locks)


def format_lock(lock: Lock) -> str:
    return lock.word + ("@" + "-".join(f"{r}.{c}" for r, c in lock.path) if lock.path else "")


PARSERS: dict[str, Callable[[str], Any]] = {
    "game": parse_game,
    "words": parse_words,
    "lengths": parse_lengths,
    "hints": parse_hints,
    "theme": lambda text: " ".join(text.split()),
    "count": lambda text: _number(text, "The count"),
    "wheel": parse_wheel,
    "lock": parse_locks,
    "ban": parse_words,
}
