"""What every game's puzzle has. Each solver's own puzzle type adds that game's clues."""

from dataclasses import dataclass, field
from typing import Any

from solve_shot.solvers.board import Board, Path
from solve_shot.solvers.language import ENGLISH, Language
from solve_shot.solvers.lock import Lock


@dataclass(frozen=True, kw_only=True)
class Position:
    """Words are in upper case and keep their spaces and accents; `language.fold` gives the letters that match."""

    board: Board = field(default_factory=Board)
    lock: tuple[Lock, ...] = ()
    ban: tuple[str, ...] = ()
    language: Language = ENGLISH
    pictured: bool = False  # it comes from an image
    pictured_clues: frozenset[str] = frozenset()  # the clues that were read there, and not typed

    @property
    def banned(self) -> frozenset[str]:
        return frozenset(self.language.fold(ban.partition("@")[0]) for ban in self.ban)

    @property
    def locked(self) -> frozenset[str]:
        return frozenset(self.language.fold(lock.word) for lock in self.lock)

    def word_paths(self) -> list[Path]:
        """Where the board shows whole words, which tell its language."""
        return []

    def implied(self) -> dict[str, Any]:
        """What the game's rules supply where nothing was said, as changes to the fields. A result shows them."""
        return {}
