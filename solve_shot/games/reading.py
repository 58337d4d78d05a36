"""Telling the games apart. Each module here looks at a Reading through one game's rules."""

from collections.abc import Callable
from dataclasses import dataclass

from solve_shot.puzzle import Puzzle
from solve_shot.solvers.lexicon import Lexicon
from solve_shot.vision.grid import Grid
from solve_shot.vision.reading import Reading
from solve_shot.vision.ring import Ring

SURE = 0.9  # no other game need be tried
LIKELY = 0.6  # the user need not be told that the game is a guess
POSSIBLE = 0.2  # below this it is not the game, unless the user says so


@dataclass(frozen=True)
class Guess:
    """What the image shows if it is of one game."""

    certainty: float
    clues: Puzzle  # its game and board are filled in from the table and the grid
    grid: Grid | None  # trimmed, and corrected by the game's rules
    ring: Ring | None = None
    notices: tuple[str, ...] = ()


# Takes the reading, what the user gave (the language, perhaps the game and clues) and the lexicon's loader.
Interpreter = Callable[[Reading, Puzzle, Callable[[], Lexicon]], Guess | None]
