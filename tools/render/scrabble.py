"""Games of the Scrabble family, played from a seed and drawn as an imagined app would."""

from dataclasses import replace
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np

from solve_shot.games.scrabble import GAME
from solve_shot.puzzle import Puzzle
from solve_shot.solvers.answer import Entry
from solve_shot.solvers.board import BLANK, EMPTY, Board, Cell
from solve_shot.solvers.lexicon import NO_WORD, built_in
from solve_shot.solvers.scrabble.kit import Kit
from solve_shot.solvers.scrabble.moves import Moves
from solve_shot.solvers.scrabble.puzzle import Scrabble, laid
from solve_shot.solvers.scrabble.rack import Racks
from solve_shot.solvers.scrabble.rules import RACK_SIZE, RULES
from tools.render import chrome
from tools.render.boards import Table
from tools.render.page import MIDDLE, Drawn, Page, Play, Point
from tools.render.style import Colour, is_dark

_PREMIUMS = {"2L": (168, 212, 238), "3L": (52, 120, 206), "2W": (240, 176, 184), "3W": (206, 60, 56)}
_TILE, _LAST_TILE, _INK, _WHITE = (238, 204, 140), (244, 196, 48), (40, 28, 16), (255, 255, 255)
_RACK_STEP = 50


class Move(NamedTuple):
    tiles: dict[Cell, str]
    blanks: tuple[Cell, ...]
    leave: str


class Turn(NamedTuple):
    position: Scrabble
    last: tuple[Cell, ...] = ()  # the tiles of the move before

    @property
    def puzzle(self) -> Puzzle:
        return Puzzle.of(GAME, self.position)


def play(seed: int, turns: int = 10, rules: str = "scrabble", size: int = 15, *, shuffled: bool = False) -> Turn:
    """The position after these turns of everyday words. `shuffled` scatters the premium squares."""
    rng, game = Random(seed), RULES[rules]
    board = Board(((EMPTY,) * size,) * size, bonuses=game.layouts[size])
    if shuffled:
        squares = rng.sample([cell for cell in board.tiles if cell != (size // 2, size // 2)], len(board.bonuses))
        board = replace(board, bonuses=dict(zip(squares, board.bonuses.values(), strict=True)))
    bag = [tile for tile, count in game.sets["en"].bag.items() for _ in range(count)]
    rng.shuffle(bag)
    position, last = Scrabble(board=board, rules=rules), ()
    for turn in range(turns + 1):
        rack = position.rack + "".join(bag.pop() for _ in range(min(RACK_SIZE - len(position.rack), len(bag))))
        position = replace(position, rack=rack)
        if turn == turns or not bag or not (move := best_move(position)):
            break
        board, last = replace(board.changed(move.tiles), blanks=board.blanks | set(move.blanks)), tuple(move.tiles)
        position = replace(position, board=board, rack=move.leave)
    return Turn(replace(position, rack="".join(rng.sample(rack, len(rack))), **position.implied()), last)


def best_move(position: Scrabble) -> Move | None:
    """Of a player who likes long words."""
    kit = Kit(position, built_in(), _everyday())
    racks = Racks(kit.counts(position.held))
    moves = Moves(kit, kit.board, racks, racks.whole)
    best = int((moves.score + 6 * moves.spent).argmax())
    if (word := moves.word[best]) == NO_WORD:
        return None
    tiles = laid(position, Entry(built_in().word(word), kit.path(word, moves.start[best])))
    return Move(tiles, moves.blanks(best), kit.written(racks.counts[moves.leave[best]]))


@cache
def _everyday() -> np.ndarray:
    return built_in().playable & (built_in().level <= 35)


def screen(page: Page, puzzle: Puzzle, play: Play) -> Drawn:
    rng, position = page.rng, puzzle.as_own_type()
    chrome.heading(page, "Tile Duel", f"You {rng.randrange(400)}        Robin {rng.randrange(400)}")
    chrome.buttons(page, ["Shuffle", "Play", "Swap"])
    names = rng.choice([tuple(_PREMIUMS), ("DL", "TL", "DW", "TW")])
    labels, value_down = dict(zip(_PREMIUMS, names, strict=True)), rng.choice([-0.28, 0.28])

    def tile(centre: Point, side: float, colour: Colour, letter: str, value: int | None) -> None:
        page.box(centre, (side, side), colour, 0.12 * side)
        page.text((centre[0] - 0.07 * side, centre[1]), letter, page.fitted(letter, 0.64 * side, 0.58 * side), _INK)
        if value is not None:
            corner = centre[0] + 0.44 * side, centre[1] + value_down * side
            page.text(corner, str(value), page.fitted(str(value), 0.3 * side, 0.28 * side), _INK, "r")

    rack_y, table = page.take_bottom(1.4 * _RACK_STEP), Table(page, position.board, "tiles")
    for place, held in enumerate(position.rack):
        centre = MIDDLE + (place - RACK_SIZE // 2) * _RACK_STEP, rack_y
        tile(centre, 0.92 * _RACK_STEP, _TILE, held.strip(BLANK), None if held == BLANK else position.values[held])
    for cell in position.board.tiles:
        bonus, centre, side = position.premiums.get(cell, ""), table.centre(cell), 0.92 * table.pitch
        if letter := position.letters.get(cell):
            value = None if cell in position.board.blanks else position.values[letter]
            tile(centre, side, _LAST_TILE if cell in play.path else _TILE, letter, value)
        else:
            page.box(centre, (side, side), colour := _PREMIUMS.get(bonus, page.panel), 0.12 * side)
            label = "+" if cell == position.centre else labels.get(bonus, "")
            page.text(centre, label, 0.48 * side, _WHITE if is_dark(colour) else _INK)
    return Drawn(table.lattice)
