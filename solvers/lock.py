"""A word that the player has played, or is sure of."""

from typing import NamedTuple


class Lock(NamedTuple):
    """Every solution must have this word; on these very tiles, if there is a path."""

    word: str
    path: tuple[tuple[int, int], ...] = ()

    def __str__(self) -> str:
        return self.word + ("@" + "-".join(f"{r}.{c}" for r, c in self.path) if self.path else "")
