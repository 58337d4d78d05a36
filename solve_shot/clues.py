"""The values of a text puzzle's keys, which are also the values of the options of the same names."""

import re
import unicodedata
from collections.abc import Callable
from typing import Any

from solve_shot import limits
from solve_shot.games import GAMES
from solve_shot.solvers.errors import InputError, TooLargeError
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.puzzle import Lock

_PLACE = r"(\d{1,3})\.(\d{1,3})"
_BULLET = re.compile(r"^(?:[-*] (?:\[[ X]?\] )?|[•·◦☐□] ?|\d{1,4}[.)] ?(?!\d))")
_SEPARATOR = re.compile(r"[,;|\t\n]| {3,}")
_WRAPPING = " \"'“”„\u2018\u2019[]*`"
# A terminal's colour codes, control characters, soft hyphens, and marks of width, direction and byte order.
_UNSEEN = re.compile(r"\x1b\[[0-9;]*m|[\0-\x08\x0e-\x1b\x7f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0f\ufeff]")
_ODD_SPACE = re.compile(r"[^\S\t\n ]")
_LONG_LIST = "Shorten it; a whole dictionary goes in --dictionary."
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}


def tidy(text: str) -> str:
    """The text as it looks: without what a copy from a page or a terminal brings along unseen."""
    lines = "\n".join(_UNSEEN.sub("", text).splitlines())
    return unicodedata.normalize("NFC", _ODD_SPACE.sub(" ", lines).translate(_FULL_WIDTH))


def shorten(text: str) -> str:
    """The user's text, fit for a one-line message."""
    return repr(text if len(text) <= 40 else text[:39] + "…")


def _items(text: str) -> list[str]:
    if len(text) > limits.MAX_TEXT_BYTES:
        raise TooLargeError(f"The list is over the limit of {limits.MAX_TEXT_BYTES // 1024} kB. {_LONG_LIST}")
    items = (_BULLET.sub("", " ".join(item.split())).strip(_WRAPPING) for item in _SEPARATOR.split(tidy(text.upper())))
    listed = [item for item in items if item]
    check_count(len(listed))
    return listed


def check_count(entries: int) -> None:
    if entries > limits.MAX_LISTED_WORDS:
        raise TooLargeError(
            f"The list has {entries:,} entries, and the limit is {limits.MAX_LISTED_WORDS:,}. {_LONG_LIST}"
        )


def listed_words(text: str) -> str:
    """The entries of a file of words: what is left without its comments, headings and code fences."""
    return re.sub(r"(?m)^(?:#.*|```.*|sep=.$|[^\n,;]{0,40}:)", "", tidy(text))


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
    return tuple(_number(item, "Each length") for item in _items(",".join(text.strip("()").split())))


def parse_hints(text: str) -> tuple[str, ...]:
    hints = _items(",".join(re.sub(r"[.?*]", "_", text.replace("…", "...")).split()))
    for hint in hints:
        if not hint.replace("_", "A").isalpha():
            raise InputError(f"The hint {shorten(hint)} should be letters with _ for each unknown one, as in C__.")
    return tuple(hints)


def parse_wheel(text: str) -> str:
    letters = "".join("".join(_items(text)).split()).replace("-", "")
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
    "theme": lambda text: " ".join(tidy(text).split()),
    "count": lambda text: _number(text, "The count"),
    "wheel": parse_wheel,
    "lock": parse_locks,
    "ban": parse_words,
}
