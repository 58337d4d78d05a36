"""How each app of the family scores a word, and which app a board looks like."""

from collections.abc import Callable, Mapping
from math import prod
from typing import NamedTuple

from solve_shot.solvers.board import Board, Cell, Path
from solve_shot.solvers.letter_values import CLASSIC_VALUES, by_letter

ALIKE = 0.7  # the share of a board's values that must be an app's own, for the board to be that app's


class Scoring(NamedTuple):
    name: str
    title: str
    min_length: int
    points: Callable[[int, int], int] | None  # from a word's length and its tiles' points; None if it gives none
    values: Mapping[str, int] = {}  # for tiles that print none; empty if only a word's length counts
    multiplied: bool = False  # a tile's printed value usually includes its 2L or 3L


def _classic(length: int, _: int) -> int:
    return {5: 2, 6: 3, 7: 5}.get(length, 1 if length < 5 else 11)


def _word_hunt(length: int, _: int) -> int:
    return 100 if length < 4 else 400 * (length - 3) + 200 * (length > 5)


def _wordament(length: int, tiles: int) -> int:
    return int(tiles * (1 if length < 5 else 1.5 if length == 5 else 2 if length < 8 else 2.5))


BOGGLE = Scoring("boggle", "Boggle", 3, _classic)
WORD_HUNT = Scoring("wordhunt", "Word Hunt", 3, _word_hunt)
SQUAREDLE = Scoring("squaredle", "Squaredle", 4, None)
WORDAMENT = Scoring(
    "wordament", "Wordament", 3, _wordament, by_letter("1:E 2:AINORST 3:CDL 4:GHMPU 5:BFY 6:KVW 8:QZ 9:X 10:J")
)
RUZZLE = Scoring(
    "ruzzle",
    "Ruzzle",
    2,
    lambda length, tiles: tiles + 5 * max(0, length - 4),
    by_letter("1:AEILNORST 2:DU 3:GM 4:BCFHPVWY 5:K 8:X 10:JQZ"),
)
WORD_BLITZ = Scoring(
    "wordblitz", "Word Blitz", 2, lambda length, tiles: tiles + round(length**1.35), CLASSIC_VALUES, multiplied=True
)
SPELLCAST = Scoring(
    "spellcast",
    "SpellCast",
    3,
    lambda length, tiles: tiles + 10 * (length >= 6),
    by_letter("1:AEIO 2:NRST 3:DGL 4:BHMPUY 5:CFVW 6:K 7:JX 8:QZ"),
    multiplied=True,
)
TILE_VALUES = Scoring("values", "the sum of the tiles' values", 3, lambda _, tiles: tiles, CLASSIC_VALUES)
SCORINGS = {
    scoring.name: scoring
    for scoring in (
        *(BOGGLE, BOGGLE._replace(name="bigboggle", title="Big Boggle", min_length=4), WORD_HUNT, SQUAREDLE),
        *(WORDAMENT, RUZZLE, WORD_BLITZ, SPELLCAST, TILE_VALUES),
    )
}


def factor(board: Board, cell: Cell, of: str) -> int:
    """What the cell multiplies its letter (L) or the word (W) by."""
    bonus = board.bonuses.get(cell, "")
    return int(bonus[0]) if bonus.endswith(of) else 1


def likeliest_scoring(board: Board) -> Scoring:
    """Told from the printed values, the bonus tiles and the kinds of tile."""
    if any(len(tile) > 1 and tile != "QU" for tile in board.tiles.values()) and not board.bonuses:
        return WORDAMENT
    if not board.values:
        return RUZZLE if board.bonuses else BOGGLE

    def likeness(scoring: Scoring) -> float:
        usual = ((cell, scoring.values.get(board.tiles.get(cell, ""), 0)) for cell in board.values)
        return sum(board.values[c] in (value, value * factor(board, c, "L")) for c, value in usual) / len(board.values)

    if board.bonuses:
        return max((WORD_BLITZ, RUZZLE, SPELLCAST), key=likeness)
    best = max((TILE_VALUES, RUZZLE, SPELLCAST, WORDAMENT), key=likeness)
    return best if likeness(best) >= ALIKE else TILE_VALUES


class Scorer:
    """Scores words on one board."""

    def __init__(self, board: Board, scoring: Scoring) -> None:
        self.points = scoring.points
        self.path_matters = bool(scoring.values)
        is_multiplied = _is_multiplied(board, scoring)
        self.tile_points = {
            cell: board.values[cell] * (1 if is_multiplied else factor(board, cell, "L"))
            if cell in board.values
            else sum(scoring.values.get(letter, 0) for letter in tile.partition("/")[0]) * factor(board, cell, "L")
            for cell, tile in board.tiles.items()
        }
        self.word_factors = {cell: factor(board, cell, "W") for cell in board.tiles}

    def worth(self, path: Path) -> int:
        """Of the tiles alone. Of two paths for one word, the one that is worth more scores more."""
        if not self.path_matters:
            return 0
        return sum(map(self.tile_points.__getitem__, path)) * prod(map(self.word_factors.__getitem__, path))

    def score(self, length: int, path: Path) -> int | None:
        return self.points(length, self.worth(path)) if self.points else None


def _is_multiplied(board: Board, scoring: Scoring) -> bool:
    """Versions of one app differ, so each 2L and 3L tile is held against its letter's value elsewhere."""
    boosted = {cell: times for cell in board.values if (times := factor(board, cell, "L")) > 1}
    plain = {board.tiles.get(cell): value for cell, value in board.values.items() if cell not in boosted}
    votes = 0.5 if scoring.multiplied else -0.5
    for cell, times in boosted.items():
        tile, value = board.tiles.get(cell, ""), board.values[cell]
        usual = plain.get(tile) or scoring.values.get(tile, 0)
        votes += (value == usual * times) - (value == usual or value % times > 0)
    return votes > 0
