"""Letter wheels: words from a ring of letters, for a small crossword or for loose slots; and anagrams."""

from __future__ import annotations

from typing import TYPE_CHECKING

from solve_shot.fields import flag
from solve_shot.games.game import Clues, Game
from solve_shot.games.shared_fields import HINTS, LENGTHS, RING

if TYPE_CHECKING:
    from solve_shot.solvers.board import Board
    from solve_shot.vision.scene import Scene

ROW = flag("row", "In a row", "the letters are tiles to unscramble, and not a ring")._replace(
    setting=False, format=lambda on: "yes" * on
)


def _claim(board: Board, clues: Clues) -> float:
    if clues.get("wheel"):
        return 0.99
    tiles = board.tiles.values()
    is_word = board.height == 1 and len(tiles) > 1 and all(len(t) == 1 and (t.isalpha() or t == "?") for t in tiles)
    if is_word and clues.keys() <= {"lengths", "hints", "lock", "ban", "row"}:
        return 0.9 if sum(clues.get("lengths", ())) == len(tiles) else 0.96  # slots for every tile are another game's
    return 0


def may_have_rack(scene: Scene) -> bool:
    """Beside a grid with clue numbers, rows of letters are keys, which are slow to read."""
    cells = (cell for board in scene.boards[:1] for cell in board.cells.values())
    return sum(cell.text == "_" and cell.small_print.numbered > 0.9 for cell in cells) < 4


GAME = Game(
    "wheel",
    "Letter wheel",
    "Words from a ring of letters, or letters to unscramble",
    fields=(RING, LENGTHS, HINTS, ROW),
    solver="solve_shot.solvers.wheel:Wheel",
    claim=_claim,
    sign=lambda scene: scene.figures or (may_have_rack(scene) and scene.rows),
    usual_size=(0, 0),
    empty_cell="_",
    findings=("pairs",),
)
