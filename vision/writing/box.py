"""An upright rectangle in the pixels of `Picture.rgb`."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, Protocol, TypeVar


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def x(self) -> float:
        return self.left + self.width / 2

    @property
    def y(self) -> float:
        return self.top + self.height / 2

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def union(self, other: "Box") -> "Box":
        left, top = min(self.left, other.left), min(self.top, other.top)
        return Box(left, top, max(self.right, other.right) - left, max(self.bottom, other.bottom) - top)

    def overlap(self, other: "Box") -> float:
        """The share of the smaller box that lies in the larger."""
        width = min(self.right, other.right) - max(self.left, other.left)
        height = min(self.bottom, other.bottom) - max(self.top, other.top)
        return max(width, 0) * max(height, 0) / min(self.width * self.height, other.width * other.height)


class Boxed(Protocol):
    @property
    def box(self) -> Box: ...


Piece = TypeVar("Piece", bound=Boxed)


def merged(
    pieces: Iterable[Piece], goes_on: Callable[[Piece, Piece], bool], together: Callable[[Piece, Piece], Piece]
) -> list[Piece]:
    """From left to right, each piece is joined to the first one that goes on into it."""
    wholes: list[Piece] = []
    for piece in sorted(pieces, key=lambda piece: piece.box.left):
        before = next((place for place, whole in enumerate(wholes) if goes_on(whole, piece)), None)
        if before is None:
            wholes.append(piece)
        else:
            wholes[before] = together(wholes[before], piece)
    return wholes
