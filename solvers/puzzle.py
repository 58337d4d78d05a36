"""A puzzle: its board, its clues and what the player has already tried."""

from dataclasses import dataclass, field
from typing import NamedTuple

from solve_shot.solvers.board import Board, Path
from solve_shot.solvers.language import ENGLISH, Language


class Lock(NamedTuple):
    """A word that every solution must have; on these very tiles, if there is a path."""

    word: str
    path: Path = ()


class Origin(NamedTuple):
    """The .puz file that a crossword came from."""

    data: bytes  # the file itself, so that writing it again loses nothing
    answer: Board | None = None  # its solution, if that is whole and not scrambled
    mistakes: int = 0  # how many of the player's letters differ from that, and were left off the board


@dataclass(frozen=True)
class Puzzle:
    """Words are in upper case and keep their spaces and accents; `language.fold` gives the letters that match."""

    game: str | None = None
    board: Board = field(default_factory=Board)
    words: tuple[str, ...] = ()
    lengths: tuple[int, ...] = ()
    hints: tuple[str, ...] = ()  # patterns such as C__, one for each slot
    theme: str | None = None
    count: int | None = None
    wheel: str | None = None
    lock: tuple[Lock, ...] = ()
    ban: tuple[str, ...] = ()
    language: Language = ENGLISH

    struck: tuple[str, ...] = ()  # listed words that the player has struck off
    pictured: bool = False  # it comes from an image, where a crossword has clues that we do not read
    words_pictured: bool = False  # so does its list, which then holds no decoys
    origin: Origin | None = field(default=None, repr=False)

    @property
    def banned(self) -> frozenset[str]:
        return frozenset(map(self.language.fold, self.ban))

    @property
    def locked(self) -> frozenset[str]:
        return frozenset(self.language.fold(lock.word) for lock in self.lock)
