"""A board of premium squares and crossing words, with a rack beside it."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

from solve_shot.games.evidence import ramp
from solve_shot.games.reading import Candidate, Facts, Given, Reading, against
from solve_shot.games.scrabble.board import find_board
from solve_shot.games.scrabble.counters import Counters
from solve_shot.games.scrabble.faceless import faceless_blanks
from solve_shot.games.scrabble.tiles import is_strange, is_word
from solve_shot.games.scrabble.turn import CLEAR, Turn
from solve_shot.solvers.board import BLANK, EMPTY, STRAIGHT_STEPS, Board, Cell
from solve_shot.solvers.letter_values import join_tiles
from solve_shot.solvers.notice import Notice
from solve_shot.solvers.scrabble.puzzle import runs
from solve_shot.solvers.scrabble.rules import RACK_SIZE
from solve_shot.vision.scene import Scene, SeenCell

FEWEST_PREMIUMS = 6
USUAL_SIZES = ((11, 11), (15, 15))
CLEAR_RULES = 3  # log-odds over the next game
MAYBE_BLANK, SURELY_BLANK = 0.08, 0.6
SURELY_A_TILE = 0.99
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


def interpret(scene: Scene, given: Given) -> Candidate | None:
    if not (grid := find_board(scene)):
        return None
    turn = Turn(grid, scene, given)
    if not (len(turn.premiums.squares) >= FEWEST_PREMIUMS or turn.has_values or turn.has_rack or given.named):
        return None
    if len(turn.premiums.squares) >= FEWEST_PREMIUMS:
        _ = scene.captions  # they are read while the rack is
    return Candidate(_facts(turn), lambda: _read(turn.proofread()))


def _read(turn: Turn) -> Reading:
    faceless = faceless_blanks(turn)
    grid = turn.grid.changed({at: _square(turn, at, faceless) for at in turn.grid.cells} | faceless)
    bonuses = {at: bonus for at, bonus in turn.bonuses.items() if at not in faceless}
    board = replace(
        Board.of(grid.rows), bonuses=bonuses, blanks=frozenset(faceless or turn.blanks - set(turn.taken_back))
    )
    back = join_tiles(BLANK if cell in turn.blanks else turn.letters[cell] for cell in turn.taken_back)
    clues: dict[str, Any] = {
        "rack": join_tiles(turn.rack) + back or None,
        "rules": turn.rules.name,
        "letter_values": tuple(f"{letter}{value}" for letter, value in turn.own_values.items()),
    }
    clues |= _counted(turn, board, len(turn.rack) + len(turn.taken_back))
    notices = (*_doubts(turn, faceless), *[TAKEN_BACK.about(tiles=back)] * bool(back))
    rack = zip(turn.hand.cells if turn.hand else (), turn.rack, strict=True)
    return Reading(grid, clues, notices, board=board, keys=[cell._replace(text=tile) for cell, tile in rack])


def _counted(turn: Turn, board: Board, held: int) -> dict[str, Any]:
    """The scores and the bag's count, where the screen shows them."""
    played = [tile for cell, tile in board.tiles.items() if tile != EMPTY]
    unseen = turn.rules.tile_count(board.height, turn.given.language) - len(played) - (held or RACK_SIZE)
    counters = Counters(turn.scene.captions(), max(0, unseen - RACK_SIZE), min(unseen, RACK_SIZE))
    return {"scores": counters.scores(sum(turn.values.get(tile, 0) for tile in played)), "bag": counters.bag}


def _square(turn: Turn, at: Cell, faceless: Collection[Cell]) -> SeenCell:
    cell, lettered = turn.grid.cells[at], float(turn.lettered[at])
    if at in turn.taken_back:
        return cell._replace(text=EMPTY, doubtful=False)
    if at not in turn.letters:
        is_beside_tile = any((at[0] + dr, at[1] + dc) in turn.letters for dr, dc in STRAIGHT_STEPS)
        is_like_tile = bool(turn.tiles) and (lettered > (0.1 if is_beside_tile else 0.5) or at in turn.bare_tiles)
        may_be_tile = is_like_tile or (at == turn.centre and turn.is_off_centre)
        return cell._replace(text=EMPTY, confidence=1 - lettered, doubtful=cell.covered > 0.5 or may_be_tile)
    tile, letter = turn.seen[at], turn.letters[at]
    is_odd = (letter in turn.surplus and tile.confidence < BEYOND_THE_BAG) or is_strange(cell, turn.given.language)
    may_be_label = cell.small_print.labelled > 0.5 and cell.lettered < SURELY_A_TILE
    is_unclear = cell.covered > 0.5 or cell.lettered < 0.5 or may_be_label  # its colour may have made it a tile
    return tile._replace(text=letter).doubted(is_unclear or (at in turn.strays and not faceless) or is_odd)


def _doubts(turn: Turn, faceless: Collection[Cell]) -> Iterator[Notice]:
    lattice, premiums, hidden = (
        turn.grid.lattice,
        turn.premiums,
        sum(cell.covered > 0.5 for cell in turn.grid.cells.values()),
    )
    if (lattice.height, lattice.width) not in USUAL_SIZES or turn.is_off_centre or hidden > 2:
        yield CUT_OFF
    if set(premiums.unsure) - set(faceless) or hidden or (turn.taken_back and premiums.symmetry <= CLEAR):
        yield UNSURE_PREMIUMS

    (odds, rules), *others = turn.ranked_rules
    if turn.own_values and turn.are_tiles_known:
        yield OWN_VALUES.about(game=rules.title)
    elif others and odds - others[0][0] < CLEAR_RULES:
        yield UNSURE_RULES.about(game=rules.title)

    are_all_seen = len(turn.blanks) + turn.rack.count(BLANK) >= turn.bag[BLANK]
    chances = turn.blank_chances.items()
    is_unclear = any(chance < SURELY_BLANK if cell in turn.blanks else chance > MAYBE_BLANK for cell, chance in chances)
    if faceless or is_unclear or (turn.tiles and not turn.faces.are_valued and not are_all_seen):
        yield UNSURE_BLANKS

    if turn.may_have_begun and not turn.taken_back:
        yield SHORT_RACK.about(rack=join_tiles(turn.rack))
    elif turn.rack and not turn.is_rack_sure:
        yield UNSURE_RACK.about(rack=join_tiles(turn.rack))


def _facts(turn: Turn) -> Facts:
    lexicon, premiums = turn.given.lexicon(), turn.premiums
    words = [is_word("".join(map(turn.letters.__getitem__, run)), lexicon) for run in runs(turn.letters)]
    return {
        "premium squares": ramp(len(premiums.squares), 0, 20),
        "a usual layout": bool(premiums.usual_in),
        "a usual size": (turn.grid.lattice.height, turn.grid.lattice.width) in USUAL_SIZES,
        "symmetry": ramp(premiums.symmetry, 0.5, 1),
        "a rack": ramp(turn.hand.merit, 0, 6) if turn.hand else 0,
        "tile values": turn.has_values,
    } | against(
        {
            "illegible": ramp(sum(tile.doubtful for tile in turn.seen.values()) / max(len(turn.seen), 1), 0.2, 0.5),
            "digits": ramp(
                sum(turn.grid.cells[at].digit for at in turn.grid.cells) / max(len(turn.tiles), 3), 0.2, 0.6
            ),
            "no words": ramp(sum(words) / len(words), 0.7, 0.2) if words else 0,
            "blocks": (
                ramp(
                    sum(cell.open < 0.5 and cell.covered < 0.5 for cell in turn.grid.cells.values())
                    / len(turn.grid.cells),
                    0.02,
                    0.15,
                )
            ),
            "numbers on empty squares": (
                ramp(
                    sum(cell.text == EMPTY and cell.small_print.numbered > 0.5 for cell in turn.grid.cells.values()),
                    2,
                    12,
                )
            ),
        }
    )
