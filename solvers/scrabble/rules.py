"""What each game of the family fixes: its tiles' values and numbers, its bonus and its usual premium squares."""

from collections.abc import Mapping
from typing import NamedTuple

from solve_shot.solvers.board import Cell
from solve_shot.solvers.language import Language
from solve_shot.solvers.letter_values import CLASSIC_VALUES, by_letter

RACK_SIZE = 7
FULL_BOARD = 15
SMALL_BAG = 52  # the tiles of a quick game on a smaller board
Layout = Mapping[Cell, str]  # the premium squares, as 2L, 3L, 2W or 3W


class TileSet(NamedTuple):
    values: Mapping[str, int]
    bag: Mapping[str, int]  # how many there are of each tile


class Rules(NamedTuple):
    name: str
    title: str
    sets: Mapping[str, TileSet]  # by language, where they are known
    bingo: int  # for playing a whole rack
    layouts: Mapping[int, Layout]  # by the board's size

    def tiles_in(self, language: Language) -> TileSet:
        """Where this game's tiles for a language are not known, Scrabble's are the nearest."""
        return self.sets.get(language.code) or SCRABBLE.sets[language.code]

    def tile_count(self, size: int, language: Language) -> int:
        return sum(self.tiles_in(language).bag.values()) if size >= FULL_BOARD else SMALL_BAG


def _set(values: str, bag: str) -> TileSet:
    """`?` is a blank."""
    return TileSet(by_letter(values), by_letter(bag))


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
        "en": TileSet(CLASSIC_VALUES, by_letter("12:E 9:AI 8:O 6:NRT 4:DLSU 3:G 2:BCFHMPVWY? 1:JKQXZ")),
        "es": _set(
            "1:AEILNORSTU 2:DG 3:BCMP 4:FHVY 5:Q[CH] 8:JKÑWX[LL][RR] 10:Z",
            "12:AE 9:O 6:IS 5:DNRU 4:CLT 2:BGHMP? 1:FJÑQVXYZ[CH][LL][RR]",
        ),
        "fr": _set(
            "1:AEILNORSTU 2:DGM 3:BCP 4:FHV 8:JQ 10:KWXYZ", "15:E 9:A 8:I 6:NORSTU 5:L 3:DM 2:BCFGHPV? 1:JKQWXYZ"
        ),
        "de": _set(
            "1:ADEINRSTU 2:GHLO 3:BMWZ 4:CFKP 6:ÄJÜV 8:ÖX 10:QY",
            "15:E 9:N 7:S 6:IRTU 5:A 4:DHM 3:GLO 2:BCFK? 1:ÄJÖPQÜVWXYZ",
        ),
        "it": _set("1:AEIO 2:CRST 3:LMNU 5:BDFPV 8:GHZ 10:Q", "15:O 14:A 12:I 11:E 6:CRST 5:LMNU 3:BDFPV 2:GHZ? 1:Q"),
        "nl": _set(
            "1:AEINO 2:DRST 3:BGKLMP 4:FHJUVZ[IJ] 5:CW 8:XY 10:Q",
            "18:E 10:N 6:AO 5:DRST 4:I 3:GKLMU 2:BCFHJPVWZ? 1:QXY",
        ),
        "sv": _set(
            "1:ADEILNRST 2:GHKMO 3:ÄFV 4:ÅBÖPU 7:JY 8:CX 10:Z", "8:ARST 7:E 6:N 5:DILO 3:GKMU 2:ÅÄBFHÖPV? 1:CJXYZ"
        ),
        "no": _set(
            "1:ADEILNRST 2:FGKMO 3:H 4:ÅBJPUV 5:Ø 6:ÆY 8:W 10:C", "9:E 7:A 6:NRST 5:DIL 4:FGKO 3:BHMUV 2:ÅJØP? 1:ÆCWY"
        ),
        "da": _set("1:AENR 2:DLOST 3:BFGIKMUV 4:ÅÆHJØPY 8:CWXZ", "9:E 7:A 6:NR 5:DLOST 4:BIK 3:FGMUV 2:ÅÆCHJØPY? 1:XZ"),
        "pt": _set(
            "1:AEIMORSTU 2:CDLP 3:BÇN 4:FGHV 5:J 6:Q 8:XZ",
            "14:A 11:E 10:IO 8:S 7:U 6:MR 5:DLT 4:CNP 3:B? 2:ÇFGHJV 1:QXZ",
        ),
    },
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
    {
        "en": _set(
            "1:AEIORST 2:DLNU 3:GHY 4:BCFMPW 5:KV 8:X 10:JQZ",
            "13:E 9:A 8:IO 7:T 6:R 5:DNS 4:HLU 3:G 2:BCFMPVWY? 1:JKQXZ",
        )
    },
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
    {
        "en": _set(
            "1:AEILNORST 2:DU 3:GM 4:BCFHPVWY 5:K 8:X 10:JQZ",
            "12:E 10:A 9:I 7:OT 6:NR 5:DS 4:LU 3:GH 2:BCFMPVWY? 1:JKQXZ",
        ),
        "es": _set(
            "1:AEILNORSU 2:DT 3:BCGMP 4:FHV 5:QY[CH] 8:JÑX[LL][RR] 10:Z",
            "13:AE 9:O 7:S 6:IN 5:DRU 4:CLT 2:BGHMP? 1:FJÑQVXYZ[CH][LL][RR]",
        ),
        "fr": _set(
            "1:AEINORSTU 2:DGLM 3:BCP 4:FH 5:V 8:JQ 10:KWXYZ", "14:E 10:A 9:I 6:NORSTU 5:L 3:DGM 2:BCFHPV? 1:JKQWXYZ"
        ),
        "de": _set(
            "1:ADEINRSTU 2:GHLO 3:BMWZ 4:CFK 5:P 6:ÄJÜV 8:ÖX 10:QY",
            "14:E 9:N 7:S 6:IRTU 5:AD 4:HM 3:GLO 2:BCFK? 1:ÄJÖPQÜVWXYZ",
        ),
        "nl": _set(
            "1:AENO 2:DIRSTU 3:GKLM 4:BFHJPV 5:CWZ 8:XY 10:Q", "18:E 11:N 7:A 6:O 5:DRST 4:I 3:GKLMU 2:BCFHJPVWZ? 1:QXY"
        ),
        "sv": _set("1:ADEINRST 2:GLO 3:BFHKMV 4:ÅÄÖPU 7:JY 8:CXZ", "9:AT 8:ERS 6:NO 5:DIL 3:GKMU 2:ÅÄBFHÖPV? 1:CJXYZ"),
        "no": _set(
            "1:ADENRST 2:FILM 3:HKO 4:ÅBGJØPU 5:V 8:ÆY 10:CW", "9:E 7:ARST 6:IN 5:DL 4:FGKO 3:BHMUV 2:ÅJØP? 1:ÆCWY"
        ),
        "da": _set(
            "1:AENR 2:DLOST 3:BFGIKU 4:ÅÆHJMØPVY 8:CX 9:Z", "9:E 7:ANR 6:ST 5:DLO 4:BIK 3:FGMUV 2:ÅÆCHJØPY? 1:XZ"
        ),
    },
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
    {
        "en": _set(
            "1:AEINORST 2:DLU 3:CHMP 4:BFGY 5:W 6:KV 8:X 10:JQZ",
            "12:E 9:A 8:IO 6:RT 5:NS 4:DL 3:GHU? 2:BCFMPVWY 1:JKQXZ",
        )
    },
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
