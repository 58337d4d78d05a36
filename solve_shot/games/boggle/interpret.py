"""Boggle: a small board of letters with no clues beside it."""

from solve_shot.games.evidence import board_evidence
from solve_shot.games.reading import Given, Reading
from solve_shot.vision.grid import HOLE
from solve_shot.vision.scene import Scene

USUAL_CELLS = 36


def interpret(scene: Scene, given: Given) -> Reading | None:
    if not (grid := scene.letters):
        return None
    tiles = [letter.text for letter in grid.letters.values() if letter.text != HOLE]
    holes, square = len(grid.lattice.cells) - len(tiles), grid.lattice.height == grid.lattice.width
    evidence = {
        "letters": 3.0,
        "a scrap of a table": -1.5 * (len(tiles) < 9 and not square),
        "oblong": -1.5 * (not square),
        "large": -2.0 * (len(tiles) > USUAL_CELLS),
        "large with holes": 1.5 * (len(tiles) > USUAL_CELLS and holes > 2),
        "a long tile": 2.5 * any(len(letter.text) > 1 and not letter.doubtful for letter in grid.letters.values()),
    }
    return Reading(evidence | board_evidence(scene, given.lexicon), grid)
