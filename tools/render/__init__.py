"""Draws any puzzle as a phone screenshot, for the samples, the tests and the benchmarks.

made = puzzles.strands(seed=1, found=3)
rendered = render(made.puzzle, Style.random(1, held_out_fonts()), spangram=made.spangram)
solve_shot.solve(degrade.jpeg(degrade.tilt(rendered, 0.05), 60).image)
"""

from collections.abc import Sequence
from dataclasses import replace

from solve_shot.puzzle import Puzzle
from solve_shot.solvers.board import Path
from solve_shot.vision.scene import Figure, SeenCell
from tools.render.fonts import DEFAULT_FONT, held_out_fonts
from tools.render.page import Page, Play
from tools.render.rendered import Rendered
from tools.render.screens import SCREENS
from tools.render.style import DARK, LIGHT, PLUM, THEMES, Style, Theme
from tools.render.varied.screens import VARIED
from tools.render.varied.stage import Stage

__all__ = ["DARK", "DEFAULT_FONT", "LIGHT", "PLUM", "THEMES", "Rendered", "Style", "Theme", "held_out_fonts", "render"]

_PLAIN = Style()
_CAPITAL_HEIGHT = 0.72  # of a font's size


def render(
    puzzle: Puzzle, style: Style = _PLAIN, *, played: Sequence[str] = (), path: Path = (), spangram: str | None = None
) -> Rendered:
    """The screen of `puzzle.game`.

    played    WordBrain's words that are gone from the board, whose filled slots come first; or what is typed in Wordle
    path      the tiles under the player's finger in Boggle or Strands, a crossword's cursor, or Scrabble's last move
    spangram  which of Strands' locked words is yellow
    """
    game, play = str(puzzle.game), Play(tuple(played), path, spangram)
    if style.varied and game in VARIED and not puzzle.row:
        page, (board, places, size) = VARIED[game](style, puzzle, play)
    else:
        page = Stage(style, game, busy=0.3 * puzzle.row) if style.varied else Page(style)
        board, places, size = SCREENS[game](page, puzzle, play)
    letters = zip(puzzle.wheel or "".join(puzzle.sides), map(page.pixel, places), strict=False)
    cells = tuple(SeenCell(letter, centre=centre) for letter, centre in letters)
    ring = Figure(cells=cells, size=_CAPITAL_HEIGHT * size * page.scale) if places else None
    seen = replace(puzzle, board=puzzle.board.trimmed()[0], pictured=True, pictured_clues=frozenset(puzzle.given))
    return Rendered(page.image, seen, board, ring)
