"""Word search: a board of letters whose straight lines hold the words listed beside it, or long words of their own."""

from collections.abc import Callable

from solve_shot.games.evidence import board_evidence, heading, ramp
from solve_shot.games.reading import Given, Reading
from solve_shot.games.wordsearch.lines import Lines
from solve_shot.games.wordsearch.word_list import corrected_by, read_word_list
from solve_shot.solvers.board import Board
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.lexicon import Lexicon
from solve_shot.solvers.trace import Tracer
from solve_shot.vision.grid import HOLE, Grid
from solve_shot.vision.scene import Scene

MAX_SLOTTED_CELLS = 100


def interpret(scene: Scene, given: Given) -> Reading | None:
    if not (grid := scene.letters):
        return None
    lexicon, evidence = given.lexicon, board_evidence(scene, given.lexicon)
    if words := given.clues.get("words"):
        return Reading(evidence | {"a typed list": 6.0}, corrected_by(words, grid, lexicon))

    listed = read_word_list(scene.text, grid, lexicon, getattr(scene, "text_beside", None))
    cells, holes = len(grid.lattice.cells), sum(letter.text == HOLE for letter in grid.letters.values())
    evidence["many holes"] = -1.0 * (holes > cells / 10)  # it may be a filled crossword beside its clues
    # The words that a Boggle player has found are listed too, and a few of them run straight.
    bent = _bent_words(scene, grid, lexicon) if cells <= 64 else 0
    if len(listed.words) > max(1, 2 * bent) and listed.evidence > 2.5:
        evidence |= {"a list": 3.5, "a list that fits": ramp(listed.evidence, 2.5, 7, 4.5)}
        return Reading(evidence, listed.grid, {"words": listed.words, "struck": listed.struck})

    longest = max(grid.lattice.height, grid.lattice.width)
    slots = scene.slots if cells <= MAX_SLOTTED_CELLS else []
    if (waiting := [slot.length for slot in slots if not slot.filled]) and max(waiting) <= longest and len(slots) > 1:
        theme = heading(scene)
        return Reading(evidence | {"slots": 5.0}, grid, {"lengths": tuple(waiting), "theme": theme and theme.text})
    return Reading(evidence | {"large": ramp(cells, 30, 81, 4.5), "unlisted with holes": -2.0 * (holes > 2)}, grid)


def _bent_words(scene: Scene, grid: Grid, lexicon: Callable[[], Lexicon]) -> int:
    """How many of the words beside the board run through it, but not straight."""
    lines, tracer = Lines(grid, lexicon), Tracer(Board.of(grid.rows), ENGLISH)
    words = {ENGLISH.fold(word.text) for phrase in scene.text for word in phrase.words}
    return sum(len(word) > 3 and word not in lines.text and any(tracer.paths(word)) for word in words)
