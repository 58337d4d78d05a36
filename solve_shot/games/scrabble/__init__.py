"""The Scrabble family: the move that is likeliest to win the game."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from solve_shot import clues
from solve_shot.fields import Field, choice
from solve_shot.games.game import Clues, FileFormat, Game
from solve_shot.games.shared_fields import LEXICON
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.language import LANGUAGES

if TYPE_CHECKING:
    from solve_shot.solvers.board import Board

_OTHER_NAMES = {"wordswithfriends": "wwf", "wordswithfriends2": "wwf", "wwf2": "wwf", "scrabblego": "scrabble"}


def _parse_rack(text: str) -> str:
    """A tile of two letters is in brackets, or stands apart from the others."""
    text = re.sub(r"[_.*]", "?", clues.tidy(text).upper()).strip()
    long = "|".join(tile for language in LANGUAGES.values() for tile in language.long_tiles)
    if not re.fullmatch(long, text):
        text = re.sub(rf"(?<![\w?\]])({long})(?![\w?\[])", r"[\1]", text)
    parts = re.split(rf"\[({long})\]", text)
    if len(parts) == 1:
        return clues.parse_letters(text)
    return "".join(
        f"[{part}]" if place % 2 else clues.parse_letters(part) if re.search(r"[\w?]", part) else ""
        for place, part in enumerate(parts)
    )


def _parse_letter_values(text: str) -> tuple[str, ...]:
    entries = tuple(clues.items(",".join(re.sub(r"\s*[=:]\s*|[][]", "", text).split())))
    for entry in entries:
        if not re.fullmatch(r"[^\W\d_]{1,2}[0-9]{1,2}", entry):
            raise InputError(f"Write each letter with its value, as in B4, not {clues.shorten(entry)}.")
    return entries


def _parse_scores(text: str) -> tuple[int, ...]:
    scores = re.fullmatch(
        r"\W*?(-?\d{1,4})(?:\s*[-\u2013,;:/]\s*|\s+(?:to\s+)?)(-?\d{1,4})\W*", clues.tidy(text).lower()
    )
    if not scores:
        raise InputError(f"Give your score and then the opponent's, as in 153, 169, not {clues.shorten(text)}.")
    return int(scores[1]), int(scores[2])


def _parse_bag(text: str) -> int:
    if not (count := re.fullmatch(r"([0-9]{1,3})(?:\.0+)?", clues.tidy(text).strip())):
        raise InputError(f"`bag` is how many tiles are left in it, from 0 to 999, not {clues.shorten(text)}.")
    return int(count[1])


def _parse_move(text: str) -> str:
    from solve_shot.solvers.scrabble.review import read_move

    read_move(move := clues.parse_prose(text))
    return move


def _parse_rules(text: str) -> str:
    return str(_OTHER_NAMES.get("".join(text.lower().split())) or _NAMED_RULES.parse(text))


def _claim(board: Board, clues: Clues) -> float:
    if clues.get("rack") or clues.get("rules"):
        return 0.99
    return 0.95 if board.blanks or any(board.tiles.get(cell) == "_" for cell in board.bonuses) else 0


_NAMED_RULES = choice(
    "rules", ("scrabble", "wwf", "wordfeud", "crossplay"), "Rules", "whose tile values and bonus count"
)
_RULES = _NAMED_RULES._replace(parse=_parse_rules, titles={"wwf": "Words With Friends"})
GAME = Game(
    "scrabble",
    "Scrabble",
    "The best move, also in Words With Friends and its kin",
    fields=(
        Field("rack", _parse_rack, "Rack", "your tiles, with ? for a blank", "AEINRS?"),
        _RULES,
        Field(
            "letter_values", _parse_letter_values, "Letter values", "those that differ from the rules'", "B4, K6", ()
        ),
        Field("scores", _parse_scores, "Scores", "yours, and then the opponent's", "153, 169", ()),
        Field("bag", _parse_bag, "Tiles in the bag", "as the game counts them", "26"),
        Field("move", _parse_move, "Your move", "one to compare with the best", "8G FAZE"),
        choice(
            "order",
            ("win", "score", "leave"),
            "Order",
            "rank moves to win the game, by score, or by score and tiles kept",
            setting=True,
        ),
        LEXICON,
    ),
    solver="solve_shot.solvers.scrabble.solver:Scrabble",
    claim=_claim,
    sign=lambda scene: any("".join(grid.rows).count("_") > 15 for grid in scene.boards),
    usual_size=(15, 15),
    empty_cell="_",
    scored_tiles=True,
    findings=("unseen", "in_bag", "highest", "own_move"),
    formats=(
        FileFormat(
            ".gcg", rb"[^\0]{0,9000}?(?<![^\r\n\xbf])(?:#player1 |>\S{1,40}: [^\n]{1,80} \+\d+ \d)", f"{__name__}.gcg"
        ),
    ),
    app_field=_RULES,
)
