"""What an overlay is of."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from solve_shot.solvers.board import Cell
from solve_shot.view import View

if TYPE_CHECKING:
    from PIL.Image import Image

    from solve_shot.vision.scene import Figure, Grid, Row

OwnView = TypeVar("OwnView", bound=View[Any])


@dataclass(frozen=True, eq=False, repr=False)
class Subject(Generic[OwnView]):
    """What a painter is given."""

    view: OwnView
    solution: int | None = None  # None is the best, unasked for
    step: int | None = None  # None is the whole solution
    doubtful: Collection[Cell] = ()
    image: Image | None = None
    grid: Grid | None = None  # where the board, the ring and any loose slots are on the image
    ring: Figure | None = None
    slots: Sequence[Row] = ()
