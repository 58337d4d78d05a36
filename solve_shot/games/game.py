"""All that the rest of the program knows of a game. docs/architecture.md says how to add one."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from solve_shot.fields import Field
from solve_shot.solvers.notice import Notice

if TYPE_CHECKING:
    from solve_shot.actions import Action
    from solve_shot.games.reading import Interpreter
    from solve_shot.overlay.canvas import Painter
    from solve_shot.solvers.answer import Answer
    from solve_shot.solvers.board import Board
    from solve_shot.solvers.position import Position
    from solve_shot.solvers.search import Search
    from solve_shot.view import View
    from solve_shot.vision.scene import Scene

Clues = Mapping[str, Any]  # by field's name; one that is not given is left out

SURE_CLAIM = 0.9  # a typed puzzle that no game claims this strongly gets a notice
_ASSUMED = Notice(
    "game-assumed", "The game was assumed to be {game}. If it is another, choose it.", "Use --game NAME.", doubt="game"
)


class FileFormat(NamedTuple):
    """Its module has `parse(data)`, giving the game's own puzzle; and if it is written, `dump(puzzle, solution)`."""

    suffix: str
    signature: bytes  # a pattern that matches from the start of such a file
    module: str
    written: bool = False


class Game(NamedTuple):
    """Its parts are named and not imported, so that a job loads only what it uses."""

    name: str
    title: str
    blurb: str
    fields: tuple[Field, ...]
    solver: str  # `module:Type`: the game's own puzzle type, in a module with `solve(puzzle, search)`
    claim: Callable[[Board, Clues], float]  # from 0 to 1: is a typed puzzle that names no game of this one?
    usual_size: tuple[int, int] = (4, 4)  # (0, 0) if it can do without a board
    form_size: tuple[int, int] = (0, 0)  # of an empty form's grid, if it can do without a board but mostly has one
    empty_cell: str | None = None  # the tile that a cell left empty stands for: `_`, or `.` if tiles go
    scored_tiles: bool = False  # its tiles may have values and bonuses
    joined_tiles: tuple[str, ...] = ()  # two letters that, typed one after the other, are one tile
    long_tiles: bool = False  # most tiles have several letters, so typing stays in a cell until Enter or a space
    played_rows: bool = False  # its board is only the rows that were played, so more cells lie beyond it
    sign: Callable[[Scene], object] | None = None  # true of any scene of it; without that, its reader is not imported
    wordy: bool = False  # its facts need the writing on the screen, which is slow to read, so it is asked last
    findings: tuple[str, ...] = ()  # what its answer adds to the JSON
    formats: tuple[FileFormat, ...] = ()
    installer: str = ""  # a module whose `install()` builds, at setup, the tables that the game needs
    app_field: Field | None = None  # the choice among apps, each of which may have a word list installed

    @property
    def apps(self) -> tuple[str, ...]:
        return self.app_field.choices if self.app_field else ()

    @property
    def needs_board(self) -> bool:
        return self.usual_size != (0, 0)

    @property
    def assumed(self) -> Notice:
        return _ASSUMED.about(game=self.title)

    @property
    def puzzle_type(self) -> type[Position]:
        module, _, name = self.solver.partition(":")
        found: type[Position] = getattr(import_module(module), name)
        return found

    def solve(self, puzzle: Position, search: Search) -> Answer:
        answer: Answer = import_module(self.solver.partition(":")[0]).solve(puzzle, search)
        return answer

    def play(self, position: Position, action: Action) -> Position:
        """Raises InputError if the rules forbid it. A game that only keeps a list of words needs no `play.py`."""
        from importlib.util import find_spec

        own = f"solve_shot.games.{self.name}.play"
        played: Position = import_module(own if find_spec(own) else "solve_shot.actions").play(position, action)
        return played

    def may_be_in(self, scene: Scene, *, named: bool) -> bool:
        return named or not self.sign or bool(self.sign(scene))

    @property
    def interpret(self) -> Interpreter:
        found: Interpreter = self._part("interpret").interpret
        return found

    @property
    def view(self) -> type[View[Any]]:
        found: type[View[Any]] = self._part("view").VIEW
        return found

    @property
    def paint(self) -> Painter:
        found: Painter = self._part("paint").paint
        return found

    def install(self) -> None:
        if self.installer:
            import_module(self.installer).install()

    def _part(self, module: str) -> Any:
        return import_module(f"solve_shot.games.{self.name}.{module}")
