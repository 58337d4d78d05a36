"""What `solve` returns, and its JSON form."""

from __future__ import annotations

import os
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from solve_shot.files import FilePath
from solve_shot.shot import Shot
from solve_shot.solvers.answer import Answer, Entry, Solution
from solve_shot.solvers.board import Cell
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.files import written_whole
from solve_shot.solvers.puzzle import Puzzle

if TYPE_CHECKING:
    from PIL.Image import Image

Status = Literal["solved", "partial", "unsolved", "read", "no-board", "error"]


@dataclass
class Result:
    input: str | None
    status: Status
    message: str | None = None
    notices: list[str] = field(default_factory=list)
    puzzle: Puzzle = field(default_factory=Puzzle)  # the board and the clues that were solved
    answer: Answer = field(default_factory=lambda: Answer("unsolved"))
    shot: Shot | None = None  # for an image
    doubtful: list[Cell] = field(default_factory=list)
    hinted: bool = False  # the answer is cut down to a hint
    error: InputError | None = None
    overlay: str | None = None  # the file that `save` wrote

    @property
    def game(self) -> str | None:
        return self.puzzle.game

    @property
    def rows(self) -> list[str]:
        return self.puzzle.board.rows

    @property
    def solutions(self) -> tuple[Solution, ...]:
        return self.answer.solutions

    @property
    def corners(self) -> list[list[float]] | None:
        """The centres of the corner cells, clockwise from the top left, in the original image's pixels."""
        if not self.shot or not self.shot.grid:
            return None
        return [[round(x, 1), round(y, 1)] for x, y in (self.shot.grid.lattice.corners * self.shot.reduction).tolist()]

    def to_dict(self) -> dict[str, Any]:
        """The JSON form."""
        puzzle, answer = self.puzzle, self.answer
        return {
            "input": self.input,
            "status": self.status,
            "message": self.message,
            "notices": list(self.notices),
            "game": self.game,
            "rows": self.rows,
            "corners": self.corners,
            "doubtful": [list(cell) for cell in self.doubtful],
            "words": list(puzzle.words),
            "lengths": list(puzzle.lengths),
            "hints": list(puzzle.hints),
            "theme": puzzle.theme,
            "count": puzzle.count,
            "wheel": puzzle.wheel,
            "solutions": [{"words": list(map(_entry_json, solution))} for solution in answer.solutions],
            "missing": list(answer.missing),
            "leftover": answer.leftover,
            "slots": [asdict(s) | {"start": list(s.start), "candidates": list(s.candidates)} for s in answer.slots],
            "exhaustive": answer.exhaustive,
            "overlay": self.overlay,
        }

    def draw(self, solution: int | None = None, step: int | None = None) -> Image:
        """The overlay: the best solution or the one with this index, whole or only its word at index `step`."""
        from solve_shot import overlay

        if not self.game:
            raise InputError("There is no board to draw.")
        self._check_index(solution)
        return overlay.draw(self, solution, step)

    def png(self, solution: int | None = None, step: int | None = None) -> bytes:
        """The overlay as the bytes of a PNG file."""
        from solve_shot import overlay

        return overlay.encode(self.draw(solution, step), ".png")

    def save(self, path: FilePath, solution: int | None = None) -> None:
        """Writes the overlay, whole or not at all. The suffix chooses the format; `.puz` saves a crossword."""
        suffix = Path(path).suffix.lower()
        if suffix == ".puz":
            from solve_shot import puz_file

            self._check_index(solution)
            data = puz_file.dump(self.puzzle, self.solutions[solution or 0] if self.solutions else ())
        else:
            from solve_shot import overlay

            data = overlay.encode(self.draw(solution), suffix)
        with written_whole(Path(path)) as file:
            file.write(data)
        self.overlay = os.fspath(path)

    def _check_index(self, solution: int | None) -> None:
        if not 0 <= (solution or 0) < max(len(self.solutions), 1):
            raise InputError(f"There is no solution {(solution or 0) + 1}: {len(self.solutions)} were found.")


def _entry_json(entry: Entry) -> dict[str, Any]:
    marks = {"played": entry.played, "spangram": entry.spangram, "bonus": entry.bonus, "swipe": list(entry.swipe)}
    return {"word": entry.word, "path": [list(cell) for cell in entry.path]} | {k: v for k, v in marks.items() if v}
