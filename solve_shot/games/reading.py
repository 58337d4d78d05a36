"""What a game makes of a Scene."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, SupportsFloat

from solve_shot.solvers.board import Board
from solve_shot.solvers.language import ENGLISH, Language
from solve_shot.solvers.lexicon import Lexicon, built_in
from solve_shot.solvers.notice import Notice
from solve_shot.vision.scene import Figure, Grid, Row, Scene, SeenCell

Facts = Mapping[str, float]  # how far each holds: up to 1 if it speaks for the game, down to -1 if against


def against(facts: Mapping[str, SupportsFloat]) -> dict[str, float]:
    return {name: -float(holds) for name, holds in facts.items()}


class Given(NamedTuple):
    """What the user has said already."""

    clues: Mapping[str, Any] = {}
    named: bool = False  # that it is this game
    language: Language = ENGLISH
    lexicon: Callable[[], Lexicon] = built_in


@dataclass(frozen=True)
class Reading:
    """What the image shows if it is of one game. Places are the scene's, as are any `boxes` in a notice's data."""

    grid: Grid | None  # trimmed, and mended by the game's rules
    clues: Mapping[str, Any] = field(default_factory=dict)  # by field, and `lock`
    notices: tuple[Notice, ...] = ()
    figure: Figure | None = None
    slots: Sequence[Row] = ()  # loose ones, in the order of `lengths`
    board: Board | None = None  # if it holds more than the grid's letters
    keys: Sequence[SeenCell] = ()  # the tiles of a rack, or the keys of a keyboard


class Candidate(NamedTuple):
    """A game's case for a scene."""

    facts: Facts
    read: Callable[[], Reading]  # only the chosen game's is called, so the slow work goes here


Interpreter = Callable[[Scene, Given], Candidate | None]
