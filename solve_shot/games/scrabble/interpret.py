"""A board of premium squares and crossing words, with a rack beside it."""

from collections.abc import Iterator
from dataclasses import replace
from string import ascii_uppercase

import numpy as np

from solve_shot.games.evidence import ramp
from solve_shot.games.reading import Given, Reading
from solve_shot.games.scrabble.tiles import is_word
from solve_shot.games.scrabble.turn import SURE, Turn
from solve_shot.solvers.board import BLANK, EMPTY, STRAIGHT_STEPS, Board, Cell
from solve_shot.solvers.notice import Notice
from solve_shot.solvers.scrabble.puzzle import runs
from solve_shot.vision.grid import Grid, Letter
from solve_shot.vision.scene import Scene

FEWEST_PREMIUMS = 6
USUAL_SIZES = ((11, 11), (15, 15))
CLEAR_RULES = 3  # log-odds over the next game
MAYBE_BLANK, SURELY_BLANK = 0.08, 0.6
BEYOND_THE_BAG = 0.998  # how sure a letter must be if the bag has no more of it

CUT_OFF = Notice(
    "board-cut-off", "Part of the board seems to be out of view or covered. Zoom out and send it whole.", doubt="edges"
)
UNSURE_PREMIUMS = Notice("unsure-premiums", "Check the premium squares: some could not be read.", doubt="bonuses")
UNSURE_RULES = Notice(
    "unsure-rules", "Scored as {game}, which is a guess. If it is another, choose it.", "Use --rules.", doubt="rules"
)
OWN_VALUES = Notice(
    "own-values", "Some tiles' values are not those of {game}, so check the letter values.", doubt="rules"
)
UNSURE_BLANKS = Notice(
    "unsure-blanks", "Check which played tiles are blanks: the scores depend on it.", "Write one as E*.", doubt="blanks"
)
UNSURE_RACK = Notice("unsure-rack", "Check the rack: it was read as {rack}.", "Correct it with --rack.", doubt="rack")
SHORT_RACK = Notice(
    "short-rack",
    "The rack shows only {rack}. If you have begun a move, recall its tiles and send the board again.",
    doubt="rack",
)
TAKEN_BACK = Notice("taken-back", "The tiles of your unfinished move, {tiles}, were put back on the rack.")


def interpret(scene: Scene, given: Given) -> Reading | None:
    if not (squares := scene.squares):
        return None
    turn = Turn(squares, scene, given)
    if not (len(turn.premiums.squares) >= FEWEST_PREMIUMS or turn.has_values or turn.has_rack or given.named):
        return None
    grid = Grid(squares.lattice, {cell: _letter(turn, cell) for cell in squares.lattice.cells})
    board = replace(Board.of(grid.rows), bonuses=turn.bonuses, blanks=frozenset(turn.blanks - set(turn.taken_back)))
    back = "".join(BLANK if cell in turn.blanks else turn.letters[cell] for cell in turn.taken_back)
    clues = {
        "rack": turn.rack + back or None,
        "rules": turn.rules.name,
        "letter_values": tuple(f"{letter}{value}" for letter, value in turn.own_values.items()),
    }
    notices = (*_doubts(turn), *[TAKEN_BACK.about(tiles=back)] * bool(back))
    return Reading(_evidence(turn), grid, clues, notices, board=board)


def _letter(turn: Turn, cell: Cell) -> Letter:
    lettered, hidden = float(turn.lettered[cell]), bool(turn.squares.hidden[cell] > 0.5)
    if cell in turn.taken_back:
        return Letter(EMPTY, runners_up=(turn.letters[cell],))
    if cell not in turn.letters:
        is_beside_tile = any((cell[0] + dr, cell[1] + dc) in turn.letters for dr, dc in STRAIGHT_STEPS)
        may_be_tile = bool(turn.tiles) and lettered > (0.1 if is_beside_tile else 0.5)
        guess = ascii_uppercase[int(turn.squares.letters[cell].argmax())]
        return Letter(EMPTY, 1 - lettered, (guess,) * may_be_tile, hidden or may_be_tile)
    letter, chances = turn.letters[cell], turn.chances[cell]
    others = tuple(ascii_uppercase[place] for place in np.argsort(-chances)[1:4] if chances[place] > 0.002)
    is_unsure = hidden or cell in turn.strays or chances.max() < (BEYOND_THE_BAG if letter in turn.surplus else SURE)
    return Letter(letter, float(chances.max()), others + (EMPTY,) * (lettered < SURE), bool(is_unsure))


def _doubts(turn: Turn) -> Iterator[Notice]:
    lattice, premiums, hidden = turn.squares.lattice, turn.premiums, int((turn.squares.hidden > 0.5).sum())
    is_off_centre = turn.tiles and turn.centre not in turn.tiles and not turn.taken_back
    if (lattice.height, lattice.width) not in USUAL_SIZES or is_off_centre or hidden > 2:
        yield CUT_OFF
    if premiums.unsure or hidden or (turn.taken_back and premiums.symmetry <= SURE):
        yield UNSURE_PREMIUMS

    (odds, rules), *others = turn.ranked_rules
    if turn.own_values:
        yield OWN_VALUES.about(game=rules.title)
    elif others and odds - others[0][0] < CLEAR_RULES:
        yield UNSURE_RULES.about(game=rules.title)

    are_all_seen = len(turn.blanks) + turn.rack.count(BLANK) >= rules.bag[BLANK]
    chances = turn.blank_chances.items()
    is_unclear = any(chance < SURELY_BLANK if cell in turn.blanks else chance > MAYBE_BLANK for cell, chance in chances)
    if is_unclear or (turn.tiles and not turn.faces.are_valued and not are_all_seen):
        yield UNSURE_BLANKS

    if turn.may_have_begun and not turn.taken_back:
        yield SHORT_RACK.about(rack=turn.rack)
    elif turn.rack and not turn.is_rack_sure:
        yield UNSURE_RACK.about(rack=turn.rack)


def _evidence(turn: Turn) -> dict[str, float]:
    lexicon, premiums = turn.given.lexicon(), turn.premiums
    words = [is_word("".join(map(turn.letters.__getitem__, run)), lexicon) for run in runs(turn.letters)]
    return {
        "premium squares": ramp(len(premiums.squares), 0, 20, 6) - 2,
        "a usual layout": 4.0 * bool(premiums.usual_in),
        "symmetry": ramp(premiums.symmetry, 0.5, 1, 1),
        "a rack": ramp(turn.hand.merit, 0, 4, 5) if turn.hand else 0,
        "tile values": 4.0 * turn.has_values,
        "illegible": ramp(float(np.mean([turn.chances[c].max() < SURE for c in turn.letters] or [0])), 0.3, 0.5, -25),
        "no words": ramp(sum(words) / len(words), 0.7, 0.2, -4) if words else 0,
    }
