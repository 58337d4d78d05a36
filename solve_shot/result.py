"""What `read` and `solve` return, and its JSON form."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import partial
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from solve_shot.actions import Action
from solve_shot.files import FilePath
from solve_shot.games import FIELDS, GAMES
from solve_shot.puzzle import Puzzle
from solve_shot.shot import Shot
from solve_shot.solvers.answer import Answer, Entry, Solution
from solve_shot.solvers.board import HOLE, Board, Cell
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.notice import Notice
from solve_shot.solvers.whole_files import written_whole
from solve_shot.touch import Touch, touches
from solve_shot.view import MeaningHint, View

if TYPE_CHECKING:
    from PIL.Image import Image

    from solve_shot.overlay.canvas import Canvas

Status = Literal["solved", "partial", "unsolved", "read", "no-board", "error"]
_SCALARS = (int, float, str, type(None))


@dataclass(frozen=True)
class Result:
    input: str | None
    status: Status
    reasons: tuple[Notice, ...] = ()  # the message, as data
    remarks: tuple[Notice, ...] = ()  # the notices and the doubts, as data
    puzzle: Puzzle = field(default_factory=Puzzle)  # the board and the clues that were solved
    answer: Answer = field(default_factory=lambda: Answer("unsolved"))
    shot: Shot | None = None  # for an image
    doubtful: list[Cell] = field(default_factory=list)
    hinted: bool = False  # the answer is cut down to a hint
    error: InputError | None = None
    start: Puzzle | None = None  # with `actions`, what `puzzle` was before them
    actions: tuple[Action, ...] = ()
    overlay: str | None = field(default=None, compare=False)  # the file that `save` wrote

    @classmethod
    def refused(cls, name: str | None, error: InputError) -> Result:
        return cls(name, "error", (error.notice,), error=error)

    @property
    def message(self) -> str | None:
        return " ".join(map(str, self.reasons)) or None

    @property
    def notices(self) -> list[str]:
        return list(dict.fromkeys(map(str, self.remarks)))

    @property
    def doubts(self) -> list[str]:
        return list(dict.fromkeys(notice.doubt for notice in self.remarks + self.reasons if notice.doubt))

    @property
    def game(self) -> str | None:
        return self.puzzle.game

    @property
    def opening(self) -> Puzzle:
        """The puzzle as it was read and corrected, before the player's actions."""
        return self.start or self.puzzle

    @property
    def rows(self) -> list[str]:
        return self.puzzle.board.rows

    @property
    def solutions(self) -> tuple[Solution, ...]:
        return self.answer.solutions

    @property
    def view(self) -> View[Any]:
        if self.game not in GAMES:
            return View(self.puzzle, self.answer)
        return GAMES[self.game].view(self.puzzle.as_own_type(), self.answer, self.hinted, self.actions)

    @property
    def corners(self) -> list[list[float]] | None:
        """The centres of the corner cells, clockwise from the top left, in the original image's pixels."""
        if not self.shot or not self.shot.grid:
            return None
        return [[round(x, 1), round(y, 1)] for x, y in (self.shot.grid.lattice.corners * self.shot.reduction).tolist()]

    def meaning(self, entry: Entry) -> str:
        """What one of the solutions' words means; empty if that is not known."""
        return self.view.meaning(entry)

    def touches(self, solution: int = 0) -> list[Touch]:
        """For each word of a solution, the places to touch on the screen as it will be when that word is played."""
        self._check_index(solution)
        return touches(self.view, self.solutions[solution], self.shot) if self.solutions else []

    def with_remarks(self, *notices: Notice) -> Result:
        return replace(self, remarks=self.remarks + notices)

    def as_hint(self, reveal: int) -> Result:
        return self._cut_to(self.view.hint(reveal) if reveal else self.view.before_hint())

    def as_meaning_hint(self) -> Result:
        return self._cut_to(self.view.meaning_hint())

    def _cut_to(self, answer: Answer) -> Result:
        remarks = tuple(notice for notice in self.remarks if not notice.spoils)
        return replace(self, answer=answer, reasons=answer.reasons, remarks=remarks, hinted=True)

    def to_dict(self) -> dict[str, Any]:
        """The JSON form."""
        view = self.view if self.solutions else View(self.puzzle, self.answer)
        own = ("input", "status", "message", "notices", "game", "rows", "corners", "doubtful", "doubts")
        findings = ("missing", "leftover", *(key for game in GAMES.values() for key in game.findings), "exhaustive")
        return {
            **{key: _plain(getattr(self, key)) for key in own},
            **{key: _plain(getattr(self.puzzle, key)) for key, field in FIELDS.items() if field.kind != "file"},
            "lang": self.puzzle.language.code,
            **_board_json(self.puzzle.board),
            "solutions": [_solution_json(solution, view, self.shot) for solution in self.solutions],
            **{key: _plain(getattr(self.answer, key, ())) for key in findings},
            "overlay": self.overlay,
        }

    def painted(self, solution: int | None = None, step: int | None = None) -> Canvas[Any]:
        """The parts of the overlay, not yet joined."""
        from solve_shot.overlay.subject import Subject

        if self.game not in GAMES:
            raise InputError("There is no board to draw.")
        self._check_index(solution)
        shot = self.shot
        pictured = (shot.image, shot.grid, shot.figure, shot.slots) if shot else ()
        canvas = GAMES[self.game].paint(Subject(self.view, solution, step, self.doubtful, *pictured))
        for figure in canvas.figures:
            figure.badge_doubts()
        for line in self.answer.hint if isinstance(self.answer, MeaningHint) else ():
            canvas.panel.note(line)
        return canvas

    def draw(self, solution: int | None = None, step: int | None = None) -> Image:
        """The overlay: the best solution or the one with this index, whole or only its word at index `step`."""
        canvas = self.painted(solution, step)
        return canvas.as_image(canvas.finished(self._alerts))

    @property
    def _alerts(self) -> list[str]:
        return [notice.text for notice in (*self.reasons, *(notice for notice in self.remarks if notice.doubt))]

    def png(self, solution: int | None = None, step: int | None = None) -> bytes:
        """The overlay as the bytes of a PNG file."""
        return self.encoded(".png", solution, step)

    def encoded(self, suffix: str, solution: int | None = None, step: int | None = None) -> bytes:
        """The overlay in the format of this suffix; or the solution, if it is one of the game's own formats."""
        for game in GAMES.values():
            for own in (own for own in game.formats if own.written and own.suffix == suffix):
                if game.name != self.game:
                    raise InputError(f"Only a {game.title.lower()} can be saved as {suffix}. Choose an image: .png.")
                self._check_index(solution)
                chosen = self.solutions[solution or 0] if self.solutions else ()
                return bytes(import_module(own.module).dump(self.puzzle.as_own_type(), chosen))
        from solve_shot.overlay.encoding import encode

        canvas = self.painted(solution, step)
        return encode(canvas.finished(self._alerts), canvas.profile, suffix)

    def save(self, path: FilePath, solution: int | None = None) -> None:
        """Writes the overlay, whole or not at all. The suffix chooses the format."""
        data = self.encoded(Path(path).suffix.lower(), solution)
        with written_whole(Path(path)) as file:
            file.write(data)
        object.__setattr__(self, "overlay", os.fspath(path))  # the one thing that a result learns after it is made

    def _check_index(self, solution: int | None) -> None:
        if not 0 <= (solution or 0) < max(len(self.solutions), 1):
            raise InputError(f"There is no solution {(solution or 0) + 1}: {len(self.solutions)} were found.")


def _board_json(board: Board) -> dict[str, Any]:
    rows = (" ".join(str(board.values.get((r, c), HOLE)) for c in range(board.width)) for r in range(board.height))
    return {
        "values": list(rows) if board.values else [],
        "bonuses": [[*cell, bonus] for cell, bonus in sorted(board.bonuses.items())],
        "blanks": _plain(sorted(board.blanks)),
    }


def _solution_json(solution: Solution, view: View[Any], shot: Shot | None) -> dict[str, Any]:
    """Steps that are no words, such as swaps, have their touches together."""
    parts, steps = view.parts(solution), view.steps(solution)
    words = parts.pop("words")
    if shot and [step.path for step in steps] != [word.path for word in words]:
        parts["touch"] = list(chain(*touches(view, steps, shot)))
    return {"words": list(map(partial(_entry_json, view), words, touches(view, words, shot))), **_plain(parts)}


def _entry_json(view: View[Any], entry: Entry, touch: Touch) -> dict[str, Any]:
    """A mark that is false or empty is left out."""
    said = vars(entry) | {"meaning": view.meaning(entry), "touch": touch}
    marks = {key: value for key, value in said.items() if value or type(value) is int}
    return {key: _plain(value) for key, value in ({"word": entry.word, "path": entry.path} | marks).items()}


def _plain(value: Any) -> Any:
    """The value in JSON's own types."""
    if isinstance(value, _SCALARS):
        return value
    if isinstance(value, (tuple, list)):
        return [part if isinstance(part, _SCALARS) else _plain(part) for part in value]
    if isinstance(value, Mapping):
        return {key: _plain(entry) for key, entry in value.items()}
    return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
