"""GCG, the game record of Quackle, Macondo and tournament sites."""

import re
from dataclasses import replace

from solve_shot.clues import shorten, tidy
from solve_shot.solvers.board import EMPTY, Board
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.letter_values import split_tiles
from solve_shot.solvers.scrabble.puzzle import Scrabble
from solve_shot.solvers.scrabble.review import square_named
from solve_shot.solvers.scrabble.rules import FULL_BOARD

SUPER_BOARD = 21
_EVENT = re.compile(r">\s*(?P<player>[^\s:]+)\s*:(?P<what>.*?)\s[-+]{1,2}\d{1,4}\s+(?P<total>-?\d{1,5})\b.*")
_PRAGMA = re.compile(r"#([\w-]+)\s+(\S+).*")
_RACK = re.compile(r"(?:[^\W\d_]|[][?])+")
_COLLINS = re.compile(r"CSW|COLLINS|SOWPODS|OSW", re.IGNORECASE)


def parse(data: bytes) -> Scrabble:
    """The position at the record's end. Of a finished game it is the last turn, with its move to be reviewed."""
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("latin-1")
    lines = [line.strip() for line in tidy(text).splitlines()]
    pragmas = {found[1].lower(): found[2] for line in lines if (found := _PRAGMA.fullmatch(line))}
    is_super = "super" in (pragmas.get("board-layout", "") + pragmas.get("game-type", "")).lower()
    record = _Record(
        SUPER_BOARD if is_super else FULL_BOARD, [pragmas[key] for key in ("player1", "player2") if key in pragmas]
    )
    for number, line in enumerate(lines, 1):
        try:
            record.read(line)
        except InputError as error:
            raise InputError(f"Line {number} of the GCG record, {shorten(line)}, {error}") from None
    return replace(record.position(), lexicon="collins" if _COLLINS.match(pragmas.get("lexicon", "")) else None)


class _Record:
    def __init__(self, side: int, players: list[str]) -> None:
        self.board = self.before = Board(((EMPTY,) * side,) * side)
        self.players, self.scores, self.racks = players, [0, 0], dict[int, str]()
        self.mover, self.is_over = 0, False
        self.last_turn: Scrabble | None = None

    def position(self) -> Scrabble:
        if self.is_over and self.last_turn:
            return self.last_turn
        side = self.mover if self.mover in self.racks else next(iter(self.racks), self.mover)
        return self._turn(side, self.racks.get(side, ""))

    def _turn(self, side: int, rack: str, move: str | None = None) -> Scrabble:
        if rack and not _RACK.fullmatch(rack):
            raise InputError("has a rack that is not letters and ?. Correct it.")
        scores = self.scores[side], self.scores[1 - side]
        return Scrabble(board=self.board, rules="scrabble", rack=rack.upper(), scores=scores, move=move)

    def read(self, line: str) -> None:
        if rack := re.fullmatch(r"#rack([12])\s+(\S+)", line):
            self.racks[int(rack[1]) - 1] = self._turn(0, rack[2]).rack
        elif event := _EVENT.fullmatch(line):
            if event["player"] not in self.players:
                self.players.append(event["player"])
            if (side := self.players.index(event["player"])) > 1:
                raise InputError("names a third player. Give a game between two.")
            self._happened(side, event["what"].split())
            self.scores[side], self.racks = int(event["total"]), {}
        elif line.startswith(">") and line[1:].partition(":")[0] in self.players:
            raise InputError("is no move. It should end with the move's score and the total, as in +16 16.")

    def _happened(self, side: int, parts: list[str]) -> None:
        last = parts[-1] if parts else ""
        if last == "--":  # a word that was challenged off
            self.board = self.before
        elif len(parts) > 1 and (square := square_named(parts[-2])):
            if len(parts) > 2:
                self.last_turn = self._turn(side, parts[0], " ".join(parts[-2:]))
            self.before, self.board, self.mover = self.board, _played(self.board, last, *square), 1 - side
        elif last.startswith("-"):  # a swap or a pass
            self.mover = 1 - side
        elif last.startswith("("):  # the tiles left at the end, or else a bonus or a penalty
            self.is_over |= last.lower() not in ("(challenge)", "(time)")
        else:
            raise InputError("is no move. It should have a square and a word, as in 8F HORSE.")


def _played(board: Board, word: str, start: tuple[int, int], is_across: bool) -> Board:
    """A small letter is a blank. A tile that is there already is a dot, or its letter."""
    tiles = split_tiles(re.sub("[()]", "", word))
    cells = [(start[0] + n * (not is_across), start[1] + n * is_across) for n in range(len(tiles))]
    if not set(cells) <= board.tiles.keys():
        raise InputError("runs off the board. Check its square.")
    new = {cell: tile for cell, tile in zip(cells, tiles, strict=True) if tile.upper() != board.tiles[cell]}
    if any(
        (tile == ".") == (board.tiles[cell] == EMPTY) or not (tile == "." or tile.isalpha())
        for cell, tile in new.items()
    ):
        raise InputError("does not fit the tiles on the board. Check its square and its word.")
    laid = board.changed({cell: tile.upper() for cell, tile in new.items() if tile != "."})
    return replace(laid, blanks=board.blanks | {cell for cell, tile in new.items() if tile.islower()})
