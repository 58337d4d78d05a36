"""Word search: a board of letters whose straight lines hold the words listed beside it, or long words of their own."""

from collections.abc import Callable

import numpy as np

from solve_shot.games.evidence import board_certainty, heading
from solve_shot.games.reading import Guess
from solve_shot.games.wordsearch.lines import Lines
from solve_shot.games.wordsearch.word_list import corrected_by, read_word_list
from solve_shot.puzzle import Puzzle
from solve_shot.solvers.board import Board
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.lexicon import Lexicon
from solve_shot.solvers.trace import Tracer
from solve_shot.vision.grid import HOLE, Grid
from solve_shot.vision.reading import Reading

MAX_SLOTTED_CELLS = 100


def interpret(reading: Reading, given: Puzzle, lexicon: Callable[[], Lexicon]) -> Guess | None:
    if not reading.lattice:
        return None
    if not given.words:
        reading.start_text()
    if not (grid := reading.grid):
        return None
    board = board_certainty(reading, lexicon)
    if given.words:
        return Guess(board, Puzzle(), corrected_by(given.words, grid, lexicon))

    listed = read_word_list(reading.text, grid, lexicon, reading.text_beside)
    cells = len(grid.lattice.cells)
    if sum(letter.text == HOLE for letter in grid.letters.values()) > cells / 10:
        board *= 0.8  # it may be a filled crossword beside its clues
    # The words that a Boggle player has found are listed too, and a few of them run straight.
    bent = _bent_words(reading, grid, lexicon) if cells <= 64 else 0
    if len(listed.words) > max(1, 2 * bent) and listed.evidence > 2.5:
        clues = Puzzle(words=listed.words, struck=listed.struck)
        return Guess(
            float(np.interp(listed.evidence, [2.5, 6], [0.6, 0.95])) * board,
            clues,
            listed.grid,
        )

    longest = max(grid.lattice.height, grid.lattice.width)
    slots = reading.slots if cells <= MAX_SLOTTED_CELLS else []
    if (waiting := [slot.length for slot in slots if not slot.filled]) and max(waiting) <= longest and len(slots) > 1:
        theme = heading(reading)
        return Guess(0.8 * board, Puzzle(lengths=tuple(waiting), theme=theme and theme.text), grid)
    return Guess(_unlisted_certainty(grid) * board, Puzzle(), grid)


def _unlisted_certainty(grid: Grid) -> float:
    cells = len(grid.lattice.cells)
    if sum(letter.text != HOLE for letter in grid.letters.values()) < cells - 2:
        return 0.45 if cells > 80 else 0.25
    return 0.85 if cells > 64 else 0.55 if cells > 36 else 0.25


def _bent_words(reading: Reading, grid: Grid, lexicon: Callable[[], Lexicon]) -> int:
    """How many of the words beside the board run through it, but not straight."""
    lines, tracer = Lines(grid, lexicon), Tracer(Board.of(grid.rows), ENGLISH)
    words = {ENGLISH.fold(word.text) for phrase in reading.text for word in phrase.words}
    return sum(len(word) > 3 and word not in lines.text and any(tracer.paths(word)) for word in words)
