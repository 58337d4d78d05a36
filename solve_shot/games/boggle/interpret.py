"""Boggle: a small board of letters with no clues beside it."""

from dataclasses import replace

from solve_shot.games.boggle.points import Points, read_points
from solve_shot.games.evidence import board_evidence
from solve_shot.games.reading import Given, Reading
from solve_shot.solvers.board import Board
from solve_shot.solvers.boggle.scoring import BOGGLE, SQUAREDLE, WORD_HUNT, Scoring, likeliest_scoring
from solve_shot.solvers.notice import Notice
from solve_shot.vision.grid import HOLE
from solve_shot.vision.scene import Scene

USUAL_CELLS = 36
LARGEST_SCORED_SIDE = 9

ASSUMED = Notice("scoring-assumed", "Scored as {app}. If your game is another, choose it.", "Use --scoring NAME.")
NOT_SQUARE = Notice("not-square", "The board is one line short of a square. Check that none is hidden.", doubt="edges")
UNSURE_POINTS = Notice(
    "unsure-points", "Some tiles' values or bonuses were hard to read, so scores may be off.", doubt="values"
)


def interpret(scene: Scene, given: Given) -> Reading | None:
    if not (grid := scene.letters):
        return None
    tiles = [letter.text for letter in grid.letters.values() if letter.text != HOLE]
    holes, square = len(grid.lattice.cells) - len(tiles), grid.lattice.height == grid.lattice.width
    evidence = {
        "letters": 3.0,
        "a scrap of a table": -1.5 * (len(tiles) < 9 and not square),
        "too small to play": -2.0 * (square and len(tiles) < 10),
        "only two lines": -6.0 * (min(grid.lattice.height, grid.lattice.width) < 3),
        "oblong": -1.5 * (not square),
        "large": -2.0 * (len(tiles) > USUAL_CELLS),
        "large with holes": 1.5 * (len(tiles) > USUAL_CELLS and holes > 2),
        "a long tile": 2.5 * any(len(letter.text) > 1 and not letter.doubtful for letter in grid.letters.values()),
    }
    evidence |= board_evidence(scene, given.lexicon)
    board = Board.of(grid.rows)
    may_score = max(board.height, board.width) <= LARGEST_SCORED_SIDE and (given.named or sum(evidence.values()) > -3)
    points = read_points(scene.small_print, board.tiles) if may_score and scene.small_print else Points()
    board = replace(board, values=points.values, bonuses=points.bonuses)
    scoring = SQUAREDLE if points.has_hints else _scoring(board)
    notices = [ASSUMED.about(app=scoring.title)] * ("scoring" not in given.clues) + [UNSURE_POINTS] * (not points.sure)
    notices += [NOT_SQUARE] * (abs(board.height - board.width) == 1 and not holes)
    evidence |= {"tile values": 2.0 * bool(points.values), "bonus tiles": 1.0 * bool(points.bonuses)}
    evidence["a small square of valued tiles"] = 8.0 * (
        square and not holes and 16 <= len(points.values) <= USUAL_CELLS
    )
    return Reading(evidence, grid, {"scoring": scoring.name}, tuple(notices), board=board)


def _scoring(board: Board) -> Scoring:
    """Most screenshots of plain letters are Word Hunt's, which has no QU."""
    scoring = likeliest_scoring(board)
    return WORD_HUNT if scoring is BOGGLE and "QU" not in board.tiles.values() else scoring
