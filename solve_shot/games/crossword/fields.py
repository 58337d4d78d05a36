"""A crossword's own fields: its clues and bars, the clue book, and the least score of a fill's words."""

from __future__ import annotations

import math
import os
import re
from collections.abc import Mapping
from typing import TYPE_CHECKING

from solve_shot.clues import check_count, items, shorten, tidy
from solve_shot.fields import Field
from solve_shot.solvers.errors import InputError, TooLargeError

if TYPE_CHECKING:
    from solve_shot.solvers.crossword.clues.book import ClueBook
    from solve_shot.solvers.language import Language

LONGEST_CLUE = 1000  # characters

_SLOT = r"(\d{1,4})[ -]?(across|down|ac|dn|a|d|x)\.?"
_CLUE = re.compile(rf"\s*{_SLOT}\s*:(.*)", re.IGNORECASE)
_BARE_CLUE = re.compile(r"\s*(\d{1,4})[ -]?(across|down|ac|dn|(?<=\d)[ad])[.)]?\s+(\S.*)", re.IGNORECASE)  # no colon
_BAR = re.compile(r"(\d{1,3})\.(\d{1,3}) ?- ?(\d{1,3})\.(\d{1,3})")


class BookPath(str):
    """The name of a clue book, which is opened only when there is a clue to answer."""

    def __call__(self, language: Language) -> ClueBook:
        from solve_shot.games.crossword.clue_book import open_book

        return open_book(self, language)


def _index_book(book: BookPath) -> object:
    from solve_shot.solvers import meaning
    from solve_shot.solvers.language import ENGLISH

    return book(ENGLISH).vectors if meaning.load() else book(ENGLISH)


def _parse_book(name: str) -> BookPath:
    if not os.path.exists(name):  # noqa: PTH110 (it never raises)
        raise InputError(f"There is no clue book at {name[:200]!r}. Check its name.")
    return BookPath(name)


def parse_clues(text: str) -> dict[str, str]:
    """A line such as `12A: Bright, as a day` for each; or one clue alone, which is for the grid's first slot."""
    lines = [line for line in tidy(text).split("\n") if line.strip()]
    check_count(len(lines))
    clues: dict[str, str] = {}
    for line in lines:
        if len(line) > LONGEST_CLUE:
            raise TooLargeError(f"The clue {shorten(line)} is over the limit of {LONGEST_CLUE} characters. Shorten it.")
        named = _CLUE.fullmatch(line) or _BARE_CLUE.fullmatch(line)
        if not (match := named or (len(lines) == 1 and _CLUE.fullmatch(f"1A: {line}"))):
            raise InputError(f"Start the clue {shorten(line)} with its slot, as in `12A: Bright, as a day`.")
        if (slot := f"{int(match[1])}{match[2][0].upper()}") in clues:
            raise InputError(f"`{slot}` is given twice. Keep one.")
        clues[slot] = " ".join(match[3].split())
    return {slot: clue for slot, clue in clues.items() if clue}


def _format_clues(clues: Mapping[str, str]) -> str:
    return "\n".join(f"{slot}: {clue}" for slot, clue in clues.items())


def _parse_bars(text: str) -> tuple[tuple[tuple[int, ...], ...], ...]:
    bars = []
    for item in items(text):
        places = list(map(int, match.groups())) if (match := _BAR.fullmatch(item)) else [0] * 4
        if math.dist(places[:2], places[2:]) != 1:
            raise InputError(f"Write the bar {shorten(item)} as the two cells that it parts, as in 0.2-0.3.")
        bars.append(tuple(sorted([tuple(places[:2]), tuple(places[2:])])))
    return tuple(bars)


def _format_bars(bars: tuple[tuple[tuple[int, int], ...], ...]) -> str:
    return ", ".join("-".join(f"{row}.{column}" for row, column in bar) for bar in bars)


def _parse_score(text: str) -> float:
    if not re.fullmatch(r"-?\d{1,12}(\.\d{1,6})?", text):
        raise InputError(f"`min-score` must be a number, not {shorten(text)}.")
    return float(text) if "." in text else int(text)


CLUES = Field(
    "clues",
    parse_clues,
    "Clues",
    "a crossword's clues, one on each line",
    "12A: Bright, as a day",
    {},
    "lines",
    keys=_SLOT,
    format=_format_clues,
)
BARS = Field(
    "bars", _parse_bars, "Bars", "the cells that each bar parts, as row.column", "0.2-0.3", (), format=_format_bars
)
CLUE_BOOK = Field(
    "clue_book",
    _parse_book,
    "Clue book",
    "clues that you have collected: a table with answer and clue columns, or a folder of crossword files",
    kind="file",
    prepare=_index_book,
    setting=True,
)
MIN_SCORE = Field(
    "min_score", _parse_score, "Least score", "a fill uses no word that scores lower", "50", kind="number", setting=True
)
