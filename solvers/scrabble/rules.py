"""What each game of the family fixes: its tiles' values and numbers, its bonus and its usual premium squares."""

from collections.abc import Mapping
from typing import NamedTuple

from solve_shot.solvers.board import BLANK, Cell
from solve_shot.solvers.letter_values import CLASSIC_VALUES, by_letter

RACK_SIZE = 7
FULL_BOARD = 15
SMALL_BAG = 52  # the tiles of a quick game on a smaller board
Layout = Mapping[Cell, str]  # the premium squares, as 2L, 3L, 2W or 3W


class Rules(NamedTuple):
    name: str
    title: str
    values: Mapping[str, Mapping[str, int]]  # by language, then by letter
    bag: Mapping[str, int]  # how many there are of each English tile
    bingo: int  # for playing a whole rack
    layouts: Mapping[int, Layout]  # by the board's size

    def values_in(self, language: str) -> Mapping[str, int]:
        """Where this game's values for a language are not known, Scrabble's are the nearest."""
        return self.values.get(language) or SCRABBLE.values[language]

    def tile_count(self, size: int) -> int:
        return sum(self.bag.values()) if size >= FULL_BOARD else SMALL_BAG


def mirrored(cell: Cell, size: int) -> set[Cell]:
    """The squares that a board's symmetry makes alike."""
    last = size - 1
    return {(r, c) for y, x in (cell, cell[::-1]) for r in (y, last - y) for c in (x, last - x)}


def _layout(size: int, eighth: Mapping[str, list[Cell]]) -> Layout:
    return {square: bonus for bonus, cells in eighth.items() for cell in cells for square in mirrored(cell, size)}


SCRABBLE = Rules(
    "scrabble",
    "Scrabble",
    {
        "en": CLASSIC_VALUES,
        "es": by_letter("1:AEILNORSTU 2:DG 3:BCMP 4:FHVY 5:Q 8:JKÑWX 10:Z"),
        "fr": by_letter("1:AEILNORSTU 2:DGM 3:BCP 4:FHV 8:JQ 10:KWXYZ"),
        "de": by_letter("1:ADEINRSTU 2:GHLO 3:BMWZ 4:CFKP 6:ÄJÜV 8:ÖX 10:QY"),
        "it": by_letter("1:AEIO 2:CRST 3:LMNU 5:BDFPV 8:GHZ 10:Q"),
    },
    by_letter(f"12:E 9:AI 8:O 6:NRT 4:DLSU 3:G 2:BCFHMPVWY{BLANK} 1:JKQXZ"),
    50,
    {
        15: _layout(
            15,
            {
                "3W": [(0, 0), (0, 7)],
                "2W": [(1, 1), (2, 2), (3, 3), (4, 4), (7, 7)],
                "3L": [(1, 5), (5, 5)],
                "2L": [(0, 3), (2, 6), (3, 7), (6, 6)],
            },
        )
    },
)
WWF = Rules(
    "wwf",
    "Words With Friends",
    {"en": by_letter("1:AEIORST 2:DLNU 3:GHY 4:BCFMPW 5:KV 8:X 10:JQZ")},
    by_letter(f"13:E 9:A 8:IO 7:T 6:R 5:DNS 4:HLU 3:G 2:BCFMPVWY{BLANK} 1:JKQXZ"),
    35,
    {
        15: _layout(
            15,
            {"3W": [(0, 3)], "2W": [(1, 5), (3, 7)], "3L": [(0, 6), (3, 3), (5, 5)], "2L": [(1, 2), (2, 4), (4, 6)]},
        ),
        11: _layout(11, {"3W": [(0, 2)], "2W": [(1, 1), (1, 5)], "3L": [(0, 0), (2, 2), (3, 3)], "2L": [(2, 4)]}),
    },
)
WORDFEUD = Rules(
    "wordfeud",
    "Wordfeud",
    {"en": by_letter("1:AEILNORST 2:DU 3:GM 4:BCFHPVWY 5:K 8:X 10:JQZ")},
    by_letter(f"12:E 10:A 9:I 7:OT 6:NR 5:DS 4:LU 3:GH 2:BCFMPVWY{BLANK} 1:JKQXZ"),
    40,
    {
        15: _layout(
            15,
            {
                "3W": [(0, 4)],
                "2W": [(2, 2), (3, 7), (4, 4)],
                "3L": [(0, 0), (1, 5), (3, 3), (5, 5)],
                "2L": [(0, 7), (1, 1), (2, 6), (4, 6)],
            },
        )
    },
)
CROSSPLAY = Rules(
    "crossplay",
    "Crossplay",
    {"en": by_letter("1:AEINORST 2:DLU 3:CHMP 4:BFGY 5:W 6:KV 8:X 10:JQZ")},
    by_letter(f"12:E 9:A 8:IO 6:RT 5:NS 4:DL 3:GHU{BLANK} 2:BCFMPVWY 1:JKQXZ"),
    40,
    {
        15: _layout(
            15,
            {
                "3W": [(0, 3)],
                "2W": [(1, 1), (3, 7)],
                "3L": [(0, 0), (1, 6), (4, 5)],
                "2L": [(0, 7), (2, 4), (3, 3), (5, 7)],
            },
        )
    },
)
RULES = {rules.name: rules for rules in (SCRABBLE, WWF, WORDFEUD, CROSSPLAY)}
