"""Boggle: a small board of letters with no clues beside it."""

from dataclasses import replace

import numpy as np

from solve_shot.games.boggle.points import read_points
from solve_shot.games.evidence import board_facts, letter_board, mentions, ramp
from solve_shot.games.reading import Candidate, Given, Reading, against
from solve_shot.games.slots import slots_around
from solve_shot.solvers.board import Board
from solve_shot.solvers.boggle.scoring import BOGGLE, SQUAREDLE, WORD_HUNT, Scoring, likeliest_scoring
from solve_shot.solvers.lexicon.lexicon import keys_of
from solve_shot.solvers.notice import Notice
from solve_shot.vision.colour import difference
from solve_shot.vision.scene import HOLE, Grid, Scene

USUAL_CELLS = 36
USUAL_AFFIX, USUAL_PART = 3e-4, 5e-3  # the share of words that have it
OWN_WORDS = r"boggle|word ?(hunt|blitz|ament)|ruzzle|squaredle|spellcast|shuffle|shake|rotate"

ASSUMED = Notice("scoring-assumed", "Scored as {app}. If your game is another, choose it.", "Use --scoring NAME.")
NOT_SQUARE = Notice("not-square", "The board is one line short of a square. Check that none is hidden.", doubt="edges")
UNSURE_POINTS = Notice(
    "unsure-points", "Some tiles' values or bonuses were hard to read, so scores may be off.", doubt="values"
)


def interpret(scene: Scene, given: Given) -> Candidate | None:
    if not (grid := letter_board(scene)):
        return None
    tiles = [cell for cell in grid.cells.values() if cell.text != HOLE]
    holes, square = len(grid.lattice.cells) - len(tiles), grid.lattice.height == grid.lattice.width
    valued = sum(tile.small_print.values[-1] < 0.5 for tile in tiles) > 0.75 * len(tiles)
    is_plain = not (valued and square and not holes)  # the writing is slow to read, and values say enough
    facts = {
        "four or five square": square and grid.lattice.width in (4, 5),
        "an oblong that is cut off": not square and scene.goes_on(grid),
        "on tiles": ramp(difference(grid.ground, tiles[len(tiles) // 2].ground), 3, 12),
        "a long tile": any(len(tile.text) > 1 and not tile.doubtful for tile in tiles),
        "tile values": valued,
        "a square of valued tiles": not is_plain,
        "bonus tiles": any(tile.small_print.bonuses[1:5].max() > 0.5 for tile in tiles),
        "its name": is_plain and mentions(scene, OWN_WORDS),
    } | against(
        {
            "slots beside it": len(tiles) <= 100
            and any(slots.are_waiting and slots.are_of_words for slots in slots_around(scene, grid.lattice)),
            "a scrap of a table": len(tiles) < 9 and not square,
            "too small to play": square and len(tiles) < 10,
            "only two lines": min(grid.lattice.height, grid.lattice.width) < 3,
            "oblong": not square,
            "large": ramp(len(tiles), USUAL_CELLS, 100),
            "very large": ramp(len(tiles), 100, 144),
        }
    )
    return Candidate(facts | board_facts(scene, grid, given.lexicon), lambda: _read(grid, given))


def _read(grid: Grid, given: Given) -> Reading:
    board = Board.of(grid.rows)
    grid = grid.changed({at: cell.doubted() for at, cell in grid.cells.items() if _is_odd(cell.text, given)})
    points = read_points({at: grid.cells[at].small_print for at in board.tiles}, board.tiles)
    board = replace(board, values=points.values, bonuses=points.bonuses)
    scoring = SQUAREDLE if points.has_hints else _scoring(board)
    notices = [ASSUMED.about(app=scoring.title)] * ("scoring" not in given.clues) + [UNSURE_POINTS] * (not points.sure)
    notices += [NOT_SQUARE] * (abs(board.height - board.width) == 1 and len(board.tiles) == len(grid.cells))
    return Reading(grid, {"scoring": scoring.name}, tuple(notices), board=board)


def _is_odd(tile: str, given: Given) -> bool:
    """A game's long tile is one that many words have. Any other is misread, as QY and UB- are."""
    if len(tile) < 2 or tile == "QU" or "/" in tile:
        return False
    words, part = given.lexicon().keys, keys_of([given.language.fold(tile)])[0]
    if "-" not in tile:
        return bool((np.strings.find(words[::4], part) >= 0).mean() < USUAL_PART)
    have = np.strings.startswith(words, part) if tile.endswith("-") else np.strings.endswith(words, part)
    return bool(have.mean() < USUAL_AFFIX)


def _scoring(board: Board) -> Scoring:
    """Most screenshots of plain letters are Word Hunt's, which has no QU."""
    scoring = likeliest_scoring(board)
    return WORD_HUNT if scoring is BOGGLE and "QU" not in board.tiles.values() else scoring
