"""Parsing the kinds of value that several games' fields have, as people really type them."""

import re
import unicodedata

from solve_shot import limits
from solve_shot.solvers.errors import InputError, TooLargeError
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.lock import Lock

_PLACE = r"(\d{1,3})\.(\d{1,3})"
SMALLER = "Check that this is a puzzle, or solve it in parts."
_BULLET = re.compile(r"^(?:[-*] (?:\[[ X]?\] )?|[•·◦☐□] ?|\d{1,4}[.)] ?(?!\d))")
_SEPARATOR = re.compile(r"[,;|\t\n]| {3,}")
_WRAPPING = " \"'“”„\u2018\u2019[]*`"
# A terminal's escape codes, other control characters, marks that turn text round, and halves of characters.
_UNSAFE = re.compile(
    r"(?:\x1b\[|\x9b)[0-?]{0,40}[ -/]{0,4}[@-~]|\x1b\][^\x07\x1b\n]{0,500}(?:\x07|\x1b\\)"
    r"|[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)
# Soft hyphens, and marks of width, direction and byte order.
_UNSEEN = re.compile(r"[\xad\u200b-\u200f\u2060-\u2065\ufe0f\ufeff]")
_ODD_SPACE = re.compile(r"[^\S\t\n ]")
_LONG_LIST = "A whole dictionary goes in --dictionary."
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}


def inert(text: str) -> str:
    """On one line, and with nothing that a terminal would obey or that UTF-8 cannot hold."""
    return " ".join(_UNSAFE.sub("", text).split())


def tidy(text: str) -> str:
    """The text as it looks: without what a copy from a page or a terminal brings along unseen."""
    lines = "\n".join(_UNSEEN.sub("", _UNSAFE.sub("", text)).splitlines())
    return unicodedata.normalize("NFC", _ODD_SPACE.sub(" ", lines).translate(_FULL_WIDTH))


def shorten(text: str) -> str:
    """The user's text, fit for a one-line message."""
    return repr(text if len(text) <= 40 else text[:39] + "…")


def items(text: str) -> list[str]:
    if len(text) > limits.MAX_TEXT_BYTES:
        raise TooLargeError(
            f"The list is over the limit of {limits.MAX_TEXT_BYTES // 1024} kB. Shorten it.", _LONG_LIST
        )
    entries = (
        _BULLET.sub("", " ".join(item.split())).strip(_WRAPPING) for item in _SEPARATOR.split(tidy(text.upper()))
    )
    listed = [item for item in entries if item]
    check_count(len(listed))
    return listed


def check_size(height: int, width: int) -> None:
    if max(height, width) > limits.MAX_SIDE:
        raise TooLargeError(
            f"The board is {height}x{width}, and the limit is {limits.MAX_SIDE} cells a side. {SMALLER}"
        )


def check_count(entries: int) -> None:
    if entries > limits.MAX_LISTED_WORDS:
        raise TooLargeError(
            f"The list has {entries:,} entries, and the limit is {limits.MAX_LISTED_WORDS:,}. Shorten it.", _LONG_LIST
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


def parse_number(text: str, what: str) -> int:
    if not (match := re.fullmatch(r"0*([1-9][0-9]{0,3})(?:\.0+)?", text.strip())):
        raise InputError(f"{what} must be a whole number from 1 to 9999, not {shorten(text)}.")
    return int(match[1])


def parse_words(text: str) -> tuple[str, ...]:
    return tuple(map(_word, items(text)))


def parse_lengths(text: str) -> tuple[int, ...]:
    return tuple(parse_number(item, "Each length") for item in items(",".join(text.strip("()").split())))


def parse_hints(text: str) -> tuple[str, ...]:
    hints = items(",".join(re.sub(r"[.?*]", "_", text.replace("…", "...")).split()))
    for hint in hints:
        if not hint.replace("_", "A").isalpha():
            raise InputError(f"The hint {shorten(hint)} should be letters with _ for each unknown one, as in C__.")
    return tuple(hints)


def parse_letters(text: str) -> str:
    letters = "".join("".join(items(text)).split()).replace("-", "")
    if not letters.replace("?", "A").isalpha():
        raise InputError(f"Give only letters, as in STONE, not {shorten(text)}.")
    return letters


def parse_locks(text: str) -> tuple[Lock, ...]:
    """`CAT`, or with its tiles as row.column: `CAT@0.0-0.1-0.2`."""
    locks = []
    for item in items(text):
        word, at, tiles = (part.strip() for part in item.partition("@"))
        if at and not re.fullmatch(f"{_PLACE}(-{_PLACE})*", tiles):
            raise InputError(f"Write the tiles of the lock {shorten(item)} as row.column, as in CAT@0.0-0.1-0.2.")
        locks.append(Lock(_word(word), tuple((int(r), int(c)) for r, c in re.findall(_PLACE, tiles))))
    return tuple(locks)


def parse_bans(text: str) -> tuple[str, ...]:
    """A word; or, written as a lock is, one place of a word that the board has twice."""
    return tuple(map(str, parse_locks(text)))


def parse_prose(text: str) -> str:
    return " ".join(tidy(text).split())
