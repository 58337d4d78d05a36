"""What a game's painter is given, and the ways of showing words that games share."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from solve_shot import showing
from solve_shot.overlay.figure import Figure
from solve_shot.overlay.palette import GOLD, GREY, WORD_COLOURS, Colour, word_colour
from solve_shot.overlay.panel import Panel, Tag
from solve_shot.overlay.stage import Stage
from solve_shot.result import Result
from solve_shot.solvers.answer import Entry, Solution
from solve_shot.solvers.board import STEPS, Cell
from solve_shot.solvers.errors import InputError

MOST_TAGS = 120
_MOST_MENTIONED = 16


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

    def colour_apart(self, colours: Sequence[Colour] = WORD_COLOURS) -> None:
        """Recolours the words so that, where it can be helped, two that touch are not alike."""
        laid: defaultdict[Cell, set[Colour]] = defaultdict(set)
        for place, word in enumerate(self.words):
            if not word.entry.played and not word.entry.spangram:
                around = {(r + dr, c + dc) for r, c in word.entry.path for dr, dc in STEPS}
                near = Counter(colour for cell in around for colour in laid[cell])
                turn = place % len(colours)
                colour = min([*colours[turn:], *colours[:turn]], key=near.__getitem__)
                self.words[place] = word._replace(colour=colour)
                for cell in word.entry.path:
                    laid[cell].add(colour)

    def tag(self, word: Word) -> Tag:
        text, theme = showing.label(self.result, word.entry), self.stage.theme
        text += " (spangram)" * word.entry.spangram
        if word.entry.played:
            return Tag(word.number, text, theme.tile, theme.faint)
        return Tag(None, f"Hint: {text}", word.colour) if self.result.hinted else Tag(word.number, text, word.colour)

    def name(self, words: Sequence[Word]) -> None:
        """Lists the words under the picture, with their numbers and colours."""
        if self.alone:
            self.panel.title(self.tag(self.alone))
            return
        self.panel.tags([self.tag(word) for word in words[:MOST_TAGS]])
        self.mention("Then", words[MOST_TAGS:])

    def mention(self, heading: str, words: Sequence[Word]) -> None:
        """A line for words that are not drawn."""
        if words and not self.alone:
            named = ", ".join(word.entry.word for word in words[:_MOST_MENTIONED])
            more = len(words) - _MOST_MENTIONED
            self.panel.note(f"{heading}: {named}" + f" and {more} more" * (more > 0))

    def spotlight(self, word: Word) -> None:
        """One winding word on the board itself."""
        self.board.pen.tint(self.board.bounds, self.stage.theme.paper, 0.35)
        self.board.trail(word.entry.path, word.colour)

    def write_word(self, word: Word) -> None:
        """A word in its slot, on tiles of its colour; with its start and direction if it is alone."""
        letters = showing.written(self.result, [word.entry])
        for cell, letter in letters.items():
            if showing.is_open(self.result, cell):
                self.board.write(cell, letter, word.colour)
        if self.alone and letters:
            self.board.streak(word.entry.path, word.colour)
            self.board.showing(letters).start(word.entry.path[0], word.colour)

    @staticmethod
    def _word(entry: Entry, number: int) -> Word:
        return Word(entry, number, GREY if entry.played else GOLD if entry.spangram else word_colour(number))


Painter = Callable[[Scene], None]
