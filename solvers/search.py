"""The interface of every solver: `solve(puzzle, search) -> Answer`."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from threading import Event
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from solve_shot.solvers.lexicon import Lexicon


@dataclass
class Search:
    """How to look for one puzzle's answer.

    A solver ends by the work that it has done, so that results repeat. `expired` is the backstop.
    """

    load_lexicon: Callable[[], Lexicon]
    top: int = 5
    min_length: int | None = None  # None leaves it to the game
    seed: int = 0
    time_limit: float = 10.0
    improve: bool = False
    stop: Event = field(default_factory=Event)
    started: float = field(default_factory=time.monotonic)

    @cached_property
    def lexicon(self) -> Lexicon:
        """Loaded at first use: a puzzle with its own list needs none. A first build is not search time."""
        with self.untimed():
            return self.load_lexicon()

    @contextmanager
    def untimed(self) -> Iterator[None]:
        """For loading or building what a search needs."""
        before = time.monotonic()
        yield
        self.started += time.monotonic() - before

    @property
    def seconds_left(self) -> float:
        return 0.0 if self.stop.is_set() else max(0.0, self.started + self.time_limit - time.monotonic())

    def expired(self) -> bool:
        """Has the time limit passed, or the user asked to stop?"""
        return not self.seconds_left
