"""Tables of a number for each tile, and the one that several games borrow."""

import re
from collections.abc import Iterable

_TILE = re.compile(r"\[(\w+)\]|(.)")


def split_tiles(text: str) -> list[str]:
    """Tiles are written run together, and one of several letters is in brackets: `[CH]EA` is three."""
    return [long or short for long, short in _TILE.findall(text)]


def join_tiles(tiles: Iterable[str]) -> str:
    return "".join(f"[{tile}]" if len(tile) > 1 else tile for tile in tiles)


def by_letter(groups: str) -> dict[str, int]:
    """`1:AE 2:D` gives A and E the number 1, and D the number 2."""
    pairs = (group.split(":") for group in groups.split())
    return {tile: int(number) for number, tiles in pairs for tile in split_tiles(tiles)}


CLASSIC_VALUES = by_letter("1:AEILNORSTU 2:DG 3:BCMP 4:FHVWY 5:K 8:JX 10:QZ")
