"""What a game's painter paints on, and the ways of showing words that games share."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, NamedTuple

import numpy as np
from PIL import Image

from solve_shot.overlay.figure import Figure
from solve_shot.overlay.palette import GREY, WORD_COLOURS, Colour, word_colour
from solve_shot.overlay.panel import Panel, Tag
from solve_shot.overlay.pen import Pixels
from solve_shot.overlay.stage import Stage, drawn_stage, pictured_stage
from solve_shot.overlay.subject import OwnView, Subject
from solve_shot.solvers.answer import Entry, Solution
from solve_shot.solvers.board import BLANK, EMPTY, STEPS, Cell
from solve_shot.solvers.errors import InputError

_LONGEST_LEFTOVER = 30
_PHONE_SHAPE = 2.1  # height to width
_TOLERATED_GROWTH = 1.25
MOST_TAGS = 120
_MOST_MENTIONED = 16


class Word(NamedTuple):
    entry: Entry
    number: int  # its place in the solution, from 1
    colour: Colour


class Canvas(Generic[OwnView]):
    def __init__(self, subject: Subject[OwnView], backdrop: Callable[[Subject[OwnView]], Stage] = drawn_stage) -> None:
        """`backdrop` draws the puzzle where there is no picture of it."""
        pictured = pictured_stage(subject)
        self.view, self.stage, self.is_pictured = subject.view, pictured or backdrop(subject), bool(pictured)
        self.panel, solutions, step = (
            Panel(self.stage.pixels, self.stage.theme),
            self.view.answer.solutions,
            subject.step,
        )
        self.chosen = subject.solution is not None or step is not None  # the user asked for this very solution
        self.solution: Solution = solutions[subject.solution or 0] if solutions else ()
        steps = self.view.steps(self.solution) if solutions else ()
        numbered = zip(steps, self.view.numbers(steps), strict=True)
        self.words = [Word(entry, n, GREY if entry.played else word_colour(n)) for entry, n in numbered]
        if step is not None and not 0 <= step < len(self.words):
            raise InputError(f"There is no word {step + 1}: the solution has {len(self.words)}.")
        for figure in self.figures:
            figure.mark_doubts()
        self.subject = subject
        self.alone: Word | None = None  # the only word to show
        if step is not None:
            self.alone = self.words[step]
        elif self.view.hinted and self.waiting:
            self.alone = self.waiting[0]
        for cell, letter in self.view.written_in().items() if self.stage.board else ():
            self.board.write(cell, letter)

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
        """Recolours the words that have one of the usual colours, so that two that touch are not alike, and few are.

        The word with the fewest colours left goes first, which all but always finds a way if there is one.
        """
        plain = [word for word in self.words[:MOST_TAGS] if word.colour in WORD_COLOURS]
        lying: defaultdict[Cell, set[int]] = defaultdict(set)
        for word in plain:
            for cell in word.entry.path:
                lying[cell].add(word.number)
        touching: defaultdict[int, set[int]] = defaultdict(set)
        for word in plain:
            touching[word.number].update(*(lying[r + dr, c + dc] for r, c in word.entry.path for dr, dc in STEPS))
        beside: dict[int, Counter[Colour]] = {number: Counter() for number in touching}
        chosen: dict[int, Colour] = {}
        while waiting := [number for number in touching if number not in chosen]:
            number = max(waiting, key=lambda number: (len(beside[number]), len(touching[number])))
            turn, used = (number - 1) % len(colours), Counter(chosen.values())
            chosen[number] = min([*colours[turn:], *colours[:turn]], key=lambda c: (beside[number][c], used[c]))
            for other in touching[number]:
                beside[other][chosen[number]] += 1
        self.words = [w if w.entry.played else w._replace(colour=chosen.get(w.number, w.colour)) for w in self.words]

    def tag(self, word: Word) -> Tag:
        text, theme = word.entry.word + "..." * (self.view.hinted and not word.entry.played), self.stage.theme
        text += "".join(f" ({mark})" for mark in self.view.marks(word.entry))
        if word.entry.played:
            return Tag(word.number, text, theme.tile, theme.faint)
        return Tag(None, f"Hint: {text}", word.colour) if self.view.hinted else Tag(word.number, text, word.colour)

    def name(self, words: Sequence[Word]) -> None:
        """Lists the words under the picture, with their numbers and colours."""
        if self.alone:
            self.panel.title(self.tag(self.alone))
            return
        self.panel.tags(list({word.number: self.tag(word) for word in words[:MOST_TAGS]}.values()))
        self.mention("Then", words[MOST_TAGS:])

    def list_plainly(self, heading: str, words: Sequence[Word], most: int = 36) -> None:
        """Words that are not drawn, but are worth playing."""
        if words and not self.alone:
            theme = self.stage.theme
            self.panel.note(f"{heading}, {most} of {len(words):,}:" if len(words) > most else f"{heading}:")
            self.panel.tags([Tag(None, word.entry.word, theme.tile, theme.ink) for word in words[:most]], 13)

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

    def write_word(self, word: Word, letters: Mapping[Cell, str]) -> None:
        """A word's letters in its slot, on tiles of its colour; with its start and direction if it is alone."""
        for cell, letter in letters.items():
            if self.board.letters[cell] in (EMPTY, BLANK):
                self.board.write(cell, letter, word.colour)
        if self.alone and letters:
            self.board.streak(word.entry.path, word.colour)
            self.board.showing(letters).start(word.entry.path[0], word.colour)

    @property
    def figures(self) -> list[Figure[Any]]:
        return [figure for figure in (self.stage.board, self.stage.ring, self.stage.slots) if figure]

    def finished(self, alerts: Sequence[str]) -> Pixels:
        """The picture between its panels, with what the player must know before trusting it."""
        if self.view.caveat and self.chosen and not self.view.hinted:
            alerts = [self.view.caveat]
        if alerts:
            self.panel.alert(" ".join(alerts))
        if any(figure.doubtful for figure in self.figures):
            self.panel.alert("Check the letters marked ?: each was read as its badge shows, and may be misread.")
        for line in () if self.alone else self.view.loose_ends(_LONGEST_LEFTOVER):
            self.panel.note(line)
        self.panel.close()
        return np.concatenate([*self.panel.above, self._cut_to_fit(), *self.panel.below])

    @property
    def profile(self) -> bytes | None:
        """The screenshot's colour profile, without which a wide-gamut one would look dull."""
        return self.subject.image.info.get("icc_profile") if self.subject.image else None

    def as_image(self, pixels: Pixels) -> Image.Image:
        image = Image.fromarray(pixels)
        image.info["icc_profile"] = self.profile
        return image

    def _cut_to_fit(self) -> Pixels:
        """The picture, less its top and bottom if the panel would make it much longer than a phone's screen."""
        pixels, needed = self.stage.pixels, self.stage.needed
        height, width = pixels.shape[:2]
        screen, panel = max(height, _PHONE_SHAPE * width), sum(map(len, self.panel.above + self.panel.below))
        if height + panel <= max(_TOLERATED_GROWTH * height, screen):
            return pixels
        kept = max(len(needed), int(screen - panel), 1)
        top = min(max(0, needed.start - (kept - len(needed)) // 2), height - kept)
        return pixels[top : top + kept]


Painter = Callable[[Subject[Any]], Canvas[Any]]
