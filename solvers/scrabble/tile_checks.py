"""Whether a position's tiles are those of its game and language."""

from collections.abc import Iterator
from itertools import pairwise

from solve_shot.solvers.board import BLANK
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.language import is_mere_accent, languages_with
from solve_shot.solvers.notice import Notice
from solve_shot.solvers.scrabble.puzzle import Scrabble

UNKNOWN_VALUES = Notice(
    "unknown-values",
    "What {game} gives for these {language} tiles is not known, so they were scored as {guesses}. "
    "Give the letter values that differ.",
    "Use --letter-values.",
    doubt="letter_values",
)
TWO_TILES = Notice("two-tiles", "{pair} on the rack was taken for two tiles. If it is one, write it as [{pair}].")


def check_tiles(puzzle: Scrabble) -> None:
    """A tile with a strange accent is never played as the plain letter."""
    language, shown = puzzle.language, puzzle.rack + "".join(puzzle.board.tiles.values())
    accented = {letter for letter in shown if not letter.isascii() and not is_mere_accent(letter)}
    if strange := sorted(accented - set(language.accented)):
        others = " or ".join(other.name for other in languages_with(strange))
        remedy = f"Choose its language: {others}." if others else "Check the tile and the language."
        raise InputError(f"{strange[0]} is not a tile in {language.name}. {remedy}", "Use --lang." * bool(others))
    if odd := {*puzzle.held, *puzzle.letters.values()} - {*puzzle.alphabet, BLANK}:
        raise InputError(
            f"{min(odd)} is not a tile of this game. Write one letter for each tile and a premium square "
            "as in 2L or 3W, and check the language."
        )


def tile_notices(puzzle: Scrabble) -> Iterator[Notice]:
    if tiles := puzzle.unvalued:
        guesses = ", ".join(f"{tile}{puzzle.values.get(tile, 0)}" for tile in tiles)
        yield UNKNOWN_VALUES.about(game=puzzle.game.title, language=puzzle.language.name, guesses=guesses)
    if "rack" not in puzzle.pictured_clues:
        pairs = {a + b for a, b in pairwise(puzzle.held)}
        yield from (TWO_TILES.about(pair=pair) for pair in puzzle.long_tiles if pair in pairs)
