"""What a game makes of a Scene."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from solve_shot.solvers.board import Board
from solve_shot.solvers.language import ENGLISH, Language
from solve_shot.solvers.lexicon import Lexicon, built_in
from solve_shot.solvers.notice import Notice
from solve_shot.vision.grid import Grid
from solve_shot.vision.scene import Scene

if TYPE_CHECKING:
    from solve_shot.vision.box_grid.slots import BoxRun
    from solve_shot.vision.ring import Ring

Evidence = Mapping[str, float]  # named features, each a rough log-odds for the game


class Given(NamedTuple):
    """What the user has said already."""

    clues: Mapping[str, Any] = {}
    named: bool = False  # that it is this game
    language: Language = ENGLISH
    lexicon: Callable[[], Lexicon] = built_in


@dataclass(frozen=True)
class Reading:
    """What the image shows if it is of one game. Places are the scene's, as are any `boxes` in a notice's data."""

    evidence: Evidence
    grid: Grid | None  # trimmed, and mended by the game's rules
    clues: Mapping[str, Any] = field(default_factory=dict)  # by field, and `lock`
    notices: tuple[Notice, ...] = ()
    ring: Ring | None = None
    slots: Sequence[BoxRun] = ()  # loose ones, in the order of `lengths`
    board: Board | None = None  # if it holds more than the grid's letters


Interpreter = Callable[[Scene, Given], Reading | None]
