"""The player's own move, as people write one, and which of a turn's moves it is."""

import re
from typing import NamedTuple

from solve_shot.solvers.board import Cell
from solve_shot.solvers.errors import InputError

_SWAP = re.compile(r"(?:SWAP|EXCHANGE|EXCH|-)\W*?([\w?\[\] ,]*)|PASS")
_SQUARE = re.compile(r"\b(?:(\d{1,2})([A-Z])|([A-Z])(\d{1,2}))\b")  # 8H is across, and H8 is down
_ROW_AND_COLUMN = re.compile(r"(?:ROW *)?(\d{1,2})(?:\W+|\W*COL(?:UMN)? *)(\d{1,2})\W*(ACROSS|DOWN)?")
_FORMS = "Write the move as FAZE, as 8G FAZE (across) or G8 FAZE (down), as `swap UVW` or as `pass`."


class OwnMove(NamedTuple):
    word: str = ""  # with a dot for a tile that is on the board already
    start: Cell | None = None
    is_across: bool | None = None
    swap: str | None = None


def square_named(text: str) -> tuple[Cell, bool] | None:
    """As game records name it, and whether the word runs across."""
    if not (named := _SQUARE.fullmatch(text.upper())):
        return None
    return (int(named[1] or named[4]) - 1, ord(named[2] or named[3]) - ord("A")), bool(named[1])


def read_move(text: str) -> OwnMove:
    """PASS and SWAP are words too, and a square says that the word is meant."""
    text, start, is_across = text.upper().strip(), None, None
    if place := _ROW_AND_COLUMN.search(text):
        start, is_across = (int(place[1]) - 1, int(place[2]) - 1), place[3] == "ACROSS" if place[3] else None
    elif (place := _SQUARE.search(text)) and (named := square_named(place[0])):
        start, is_across = named
    elif (swap := _SWAP.fullmatch(text)) and (text in ("PASS", "-") or re.match(r"-|(SWAP|EXCH\w*)\W", text)):
        return OwnMove(swap=re.sub("[ ,]", "", swap[1] or ""))
    rest = text.replace(place[0], " ") if place else text
    words = re.sub(r"[,@:]", " ", re.sub(r"[][()*]", "", rest)).split()
    if len(words) > 1 and "AT" in words:
        words.remove("AT")
    if len(words) != 1 or not re.fullmatch(r"(?:[^\W\d_]|\.){2,}", words[0]):
        raise InputError(_FORMS)
    return OwnMove(words[0], start, is_across)
