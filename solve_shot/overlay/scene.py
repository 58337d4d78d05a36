"""What a game's painter is given, and the ways of showing words that games share."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from solve_shot import showing
from solve_shot.overlay.figure import Figure, board_figure
from solve_shot.overlay.palette import GOLD, Colour, word_colour
from solve_shot.overlay.panel import Card, Panel, Tag
from solve_shot.overlay.pen import Pen
from solve_shot.overlay.stage import Stage
from solve_shot.result import Result
from solvers.answer import Entry, Solution
from solvers.board import Board, Cell, Path
from solvers.errors import InputError

MOST_TAGS = 120
_ROOM_FOR_BOARDS = 440  # points: what a phone's screen has left under a board


class Word(NamedTuple):
    entry: Entry
    number: int  # its place in the solution, from 1
    colour: Colour


class Scene:
    def __init__(self, result: Result, stage: Stage, solution: int | None, step: int | None) -> None:
        self.result, self.stage, self.panel = result, stage, Panel(stage.pixels, stage.theme)
        self.chosen = solution is not None or step is not None  # the user asked for this very solution
        self.solution: Solution = result.solutions[solution or 0] if result.solutions else ()
        self.words = [self._word(entry, number) for number, entry in enumerate(self.solution, 1)]
        if step is not None and not 0 <= step < len(self.words):
            raise InputError(f"There is no word {step + 1}: the solution has {len(self.words)}.")
        self.alone: Word | None = None  # the only word to show
        if step is not None:
            self.alone = self.words[step]
        elif result.hinted and self.waiting:
            self.alone = self.waiting[0]

    @property
    def board(self) -> Figure[Cell]:
        if not self.stage.board:
            raise InputError("There is no board to draw.")
        return self.stage.board

    @property
    def waiting(self) -> list[Word]:
        return [word for word in self.words if not word.entry.played]

    @property
    def played(self) -> list[Word]:
        return [word for word in self.words if word.entry.played]

    def tag(self, word: Word) -> Tag:
        text, theme = showing.label(self.result, word.entry), self.stage.theme
        if word.entry.played:
            return Tag(None, text, theme.tile, theme.faint)
        return Tag(None, f"Hint: {text}", word.colour) if self.result.hinted else Tag(word.number, text, word.colour)

    def name(self, words: Sequence[Word], of: int = 0) -> None:
        """Lists the words under the picture, and says how many more there are if they are the first `of` more."""
        if self.alone:
            self.panel.title(self.tag(self.alone))
            return
        self.panel.tags([self.tag(word) for word in words[:MOST_TAGS]])
        if (more := max(of, len(words)) - min(len(words), MOST_TAGS)) > 0:
            self.panel.note(f"And {more} more in the full list.")

    def spotlight(self, word: Word) -> None:
        """One winding word on the board itself."""
        self.board.veil(0.45)
        self.board.trail(word.entry.path, word.colour)

    def write_word(self, word: Word) -> None:
        """A word in its slot, on tiles of its colour."""
        for cell, letter in showing.written(self.result, [word.entry]).items():
            if showing.is_open(self.result, cell):
                self.board.write(cell, letter, word.colour)

    def small_boards(self, moves: Sequence[tuple[Word, Board, Path]]) -> None:
        """A board for each word, for paths that would tangle on one."""

        def draw(word: Word, board: Board, path: Path, pen: Pen) -> None:
            figure = board_figure(pen.zoomed(0.5 + 0.5j, 1), board, self.stage.theme)
            figure.showing({cell: tile for cell, tile in board.tiles.items() if cell not in path}).draw_tiles()
            figure.trail(path, word.colour)

        whole = self.result.puzzle.board
        cards = [Card(self.tag(move[0]), partial(draw, *move)) for move in moves]
        self.panel.cards(cards, complex(whole.width, whole.height), _ROOM_FOR_BOARDS, most_columns=4)

    @staticmethod
    def _word(entry: Entry, number: int) -> Word:
        return Word(entry, number, GOLD if entry.spangram else word_colour(number))


Painter = Callable[[Scene], None]
