"""Boggle: a small board of letters with no clues beside it."""

from collections.abc import Callable

from solve_shot.games.evidence import board_certainty
from solve_shot.games.reading import Guess
from solve_shot.puzzle import Puzzle
from solve_shot.solvers.lexicon import Lexicon
from solve_shot.vision.grid import HOLE
from solve_shot.vision.reading import Reading

USUAL_CELLS = 36


def interpret(reading: Reading, given: Puzzle, lexicon: Callable[[], Lexicon]) -> Guess | None:
    if not (grid := reading.grid):
        return None
    tiles = [letter.text for letter in grid.letters.values() if letter.text != HOLE]
    holes = len(grid.lattice.cells) - len(tiles)
    if len(tiles) < 9 and grid.lattice.height != grid.lattice.width:
        certainty = 0.3  # a scrap of some table
    elif any(len(letter.text) > 1 and not letter.doubtful for letter in grid.letters.values()):
        certainty = 0.9
    elif len(tiles) <= USUAL_CELLS:
        certainty = 0.7 if grid.lattice.height == grid.lattice.width else 0.45
    else:
        certainty = 0.55 if holes > 2 else 0.3
    return Guess(certainty * board_certainty(reading, lexicon), Puzzle(), grid)
