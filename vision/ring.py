"""A ring of letters, as in a letter wheel."""

from dataclasses import dataclass

from vision.grid import Letter
from vision.lattice import Points


@dataclass(frozen=True, eq=False)
class Ring:
    letters: tuple[Letter, ...]  # clockwise from the top
    centres: Points
    letter_height: float
