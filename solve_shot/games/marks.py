"""Tiles' colours, as people type them and as the games share them."""

import re
from itertools import zip_longest

from solve_shot.clues import shorten, tidy
from solve_shot.fields import Field, Reply
from solve_shot.solvers.errors import InputError

REPLIES = (Reply("-", "grey", "#6b6f73"), Reply("Y", "yellow", "#e3bf3c"), Reply("G", "green", "#3f8a45"))

# In high contrast too. A dot is kept: it is a hole in some games, and grey in others.
_SPELLINGS = {"G": "G2🟩🟧", "Y": "Y1🟨🟦", "-": "-_XB0⬛⬜\u2013"}
_MARKS = str.maketrans({sign: mark for mark, signs in _SPELLINGS.items() for sign in signs} | {"\u2014": "--"})
_BY_NAME = {"green": "🟩", "orange": "🟧", "yellow": "🟨", "blue": "🟦", "black": "⬛", "white": "⬜"}
_NAMED = rf"(?i):(?:large_)?({'|'.join(_BY_NAME)})(?:_large)?_square:"  # as a chat copies them
_SQUARE = f"[{''.join(_BY_NAME.values())}]"
_SQUARES = _SQUARE + "{4,}"
_SHARED_WITH = r"[\d🟥🔟🕐-🕛]|\w\.(?:com|org|net|io|app)\b"  # the day's number, the counts of guesses, the address


def parse_marks(text: str) -> tuple[str, ...]:
    """Several boards' colours for one guess have / between them."""
    marks = "/".join(part.strip(" ") for part in _with_squares(tidy(text)).upper().translate(_MARKS).split("/"))
    rows = re.findall(r"""[^\s,;|"'\[\]]+""", marks)
    if wrong := next((row for row in rows if row.strip("GY-./")), None):
        raise InputError(f"Write each row's colours as G, Y and -, as in -Y--G, not {shorten(wrong)}.")
    return tuple(rows)


def _with_squares(text: str) -> str:
    """Some chats put a space after each."""
    text = re.sub(_NAMED, lambda name: _BY_NAME[name[1].lower()], text)
    return re.sub(f"(?<={_SQUARE}) (?={_SQUARE}(?!{_SQUARE}))", "", text)


def _pasted(lines: list[str]) -> tuple[list[str], str]:
    """Squares may follow their guesses, or stand in rows. Boards lie side by side, or one under another."""
    shown = list(map(_with_squares, lines))
    squares = [re.findall(_SQUARES, line) for line in shown]
    rest = [re.sub(_SQUARES, "", line).strip() for line in shown]
    runs = [run for own in squares for run in own]
    if not any(run.strip("⬛⬜") for run in runs):  # blocks and empty cells are typed so too, but are seldom all alike
        guesses = [line for line, own in zip(rest, squares, strict=True) if line and not own] or [*filter(None, rest)]
        if len(set(runs)) != 1 or list(map(len, guesses)) != list(map(len, runs)) or not "".join(guesses).isalpha():
            return lines, ""
    bands: list[list[list[str]]] = [[]]
    for own in squares:
        bands += [[]] * bool(bands[-1] and not own)
        bands[-1] += [own] * bool(own)
    if max(map(len, bands)) == 1:  # the rows are merely spaced out
        bands = [[own for own in squares if own]]
    boards = [board for band in bands for board in zip_longest(*band, fillvalue="")]
    rest = ["" if re.search(_SHARED_WITH, line) else line for line in rest]
    return rest, ", ".join(map("/".join, zip_longest(*boards, fillvalue="")))


MARKS = Field(
    "marks",
    parse_marks,
    "Colours",
    "each row's colours: G green, Y yellow, - grey",
    "-Y--G, GG--G",
    (),
    replies=REPLIES,
    layers="boards",
    unkeyed=_pasted,
)
