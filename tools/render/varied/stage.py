"""A page that the painter can work on, and the things that apps and newspapers put round a puzzle."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

from PIL import ImageDraw

from solve_shot.solvers.board import Board
from solve_shot.vision.lattice import Lattice
from tools.render import chrome
from tools.render.page import MARGIN, WIDTH, Page
from tools.render.painter import clutter, colours
from tools.render.painter.clutter import Room
from tools.render.painter.easel import Easel, oblong_shape
from tools.render.painter.scenery import backdrop
from tools.render.painter.typefaces import Typefaces
from tools.render.painter.words import BUTTONS
from tools.render.style import Style, mix

# What each game may call itself, and what its buttons may say.
_OWN_WORDS = {
    "wordsearch": ("Word Search, Word Find, Wordsearch Puzzle, Find the Words", "Hint, New game, Solve, Print"),
    "boggle": ("Boggle, Word Hunt, Word Blitz, Big Boggle, Scramble", "Rotate, Pause, Submit, Shake, End game"),
    "wordbrain": ("WordBrain, Word Stacks, Level 12, Word Crush", "Restart, Hint, Reset"),
    "strands": ("Strands, Theme Words", "Hint"),
    "crossword": ("Crossword, The Mini, Quick Crossword, Criss Cross, Fill-In", "Check, Reveal, Clear, Rebus, Pencil"),
    "wheel": ("Wordscapes, Word Connect, Word Wheel, Level 87", "Shuffle, Hint, Bonus"),
    "scrabble": ("Scrabble, Words With Friends, Wordfeud, Your Turn", "Swap, Pass, Shuffle, Play, Recall, Resign"),
    "wordle": ("Wordle, Word of the Day, Guess the Word", "Enter, Share, Give up"),
    "bee": ("Spelling Bee, Honeycomb, Pangram", "Delete, Shuffle, Enter"),
    "letterboxed": ("Letter Boxed, Word Square", "Restart, Delete, Enter"),
    "waffle": ("Waffle, Daily Swap", "Undo, Share"),
    "quartiles": ("Quartiles, Word Parts", "Shuffle, Clear, Submit"),
    "codeword": ("Codeword, Code Cracker, Cipher Crossword", "Check, Reveal, Clear"),
    "connections": ("Connections, Create four groups of four!", "Shuffle, Deselect all, Submit"),
    "hangman": ("Hangman, Guess the Word", "Hint, New word"),
    "nerdle": ("Nerdle, Mathler, Guess the Sum", "Enter, Delete"),
}
_TITLES = ("Daily Puzzle", "Word Garden", "LEVEL 24", "Round 2", "Puzzles", "Brain Break", "Chapter 7", "")
_ADVERTS = ("Install now", "Play the number one game", "SALE ENDS SOON", "Remove ads")


@cache
def _typefaces(font: Path) -> Typefaces:
    return Typefaces({(font,): 1}, finished=0.09)


class Stage(Page):
    """`left` and `right` bound the free room too."""

    def __init__(self, style: Style, game: str = "", *, busy: float = 0.1, printed: float = 0.0) -> None:
        """These are the chances of scenery and of a printed page."""
        rng = Random(f"stage {style.seed}")
        titles, labels = (names.split(", ") for names in _OWN_WORDS.get(game, ("", "")))
        self._titles = titles if titles[0] and rng.random() < 0.45 else _TITLES
        self._labels = labels if labels[0] and rng.random() < 0.55 else BUTTONS
        self.printed = rng.random() < printed
        ground = (colours.pale if self.printed else rng.choice([colours.pale, colours.dark, colours.any_colour]))(rng)
        self.canvas = backdrop(rng, _typefaces(style.font), style.size, ground, None if self.printed else busy or None)
        self.busy = self.canvas.ground != ground
        ground = self.canvas.ground
        text = colours.dark(rng) if colours.lightness(ground) > 130 else colours.pale(rng)
        super().__init__(replace(style, theme=style.theme._replace(page=ground, text=text)))
        self.image = self.canvas.image
        self.draw = ImageDraw.Draw(self.image)
        self.left, self.right = (edge := rng.choice([2, 8, MARGIN, 30])), WIDTH - edge
        self._buttons_by_board = False

    def chance(self, share: float) -> bool:
        return self.rng.random() < share

    def titled(self, title: str = "") -> str:
        return self.rng.choice([str, str, str.upper])(self.rng.choice(self._titles))

    def labelled(self, labels: Sequence[str] = ()) -> Sequence[str]:
        return self.rng.sample(self._labels, min(self.rng.randint(2, 3), len(self._labels)))

    def room(self, left: float, top: float, right: float, bottom: float) -> Room:
        """These points' room, in pixels."""
        return Room(*self.pixel((left, top)), *self.pixel((right, bottom)))

    def strip(self, height: float, *, above: bool) -> Room:
        y = (self.take_top if above else self.take_bottom)(height + 10)
        return self.room(MARGIN, y - height / 2, WIDTH - MARGIN, y + height / 2)

    def dress(self) -> None:
        """A heading, a score, an advert and buttons; or on paper, a headline."""
        rng = self.rng
        if self.printed:
            title = self.titled()
            self.text((WIDTH / 2, self.take_top(50)), title, self.fitted(title, rng.uniform(18, 34), 360))
            return
        score = f"{rng.choice(['Score', 'SCORE:', 'Words:', 'Points'])} {rng.randrange(900)}"
        clock = f"{rng.choice(['', 'Time ', 'Time left: '])}{rng.randrange(4)}:{rng.randrange(60):02}"
        chrome.heading(self, "", rng.choice(["", score, clock, f"{score}      {clock}"]))
        if self.chance(0.25):
            advert, fill = self.strip(44, above=False), colours.vivid(rng)
            self.canvas.box(advert.middle, advert.size, fill)
            self.text((WIDTH / 2, self.bottom + 27), rng.choice(_ADVERTS), 17, colours.ink_on(rng, fill))
        self._buttons_by_board = self.chance(0.25)
        if self.chance(0.4) and not self._buttons_by_board:
            chrome.buttons(self, ())
        elif self.chance(0.5):
            clutter.buttons(self.canvas, self.strip(44, above=False), 36 * self.scale, [""] * rng.randint(2, 5))

    def plain_ground(self) -> None:
        """Lays a card under the free room, so that writing can be read over scenery."""
        if self.busy:
            size = WIDTH - 8, self.bottom - self.top + 8
            self.box((WIDTH / 2, (self.top + self.bottom) / 2), size, self.theme.page, 12)

    def column(self, width: float) -> tuple[float, float]:
        """Uses up one side of the free room, and gives its left and right."""
        if self.chance(0.7):
            self.right -= width
            return self.right + 14, self.right + width
        self.left += width
        return self.left - width + 6, self.left - 12

    def easel(self, board: Board, largest: float = 130, *, oblong: float = 0) -> Easel:
        """The board's place in the free room. `oblong` is the chance of cells that are not square."""
        rng, tall = self.rng, oblong_shape(self.rng) if self.chance(oblong) else 1
        self.bottom -= 46 * self._buttons_by_board
        across, down = self.right - self.left, max(self.bottom - self.top - 12, 60)
        pitch = min(across / (board.width + 0.5), down / tall / (board.height + 1), largest)
        pitch *= rng.choice([1, 1, rng.uniform(0.75, 1)])
        slack = down - pitch * tall * (board.height + 1)
        x = (self.left + self.right - pitch * (board.width - 1)) / 2
        y = self.top + 6 + pitch * tall + slack * rng.uniform(0.2, 0.8)
        steps = int(pitch * self.scale), int(pitch * tall * self.scale)
        left, top = map(round, self.pixel((x - pitch / 2, y - pitch * tall / 2)))
        easel = Easel(self.canvas, (left + steps[0] / 2, top + steps[1] / 2), steps, board.height, board.width)
        if self._buttons_by_board:
            (left, _), (right, foot) = easel.at((0, -0.5)), easel.at((board.height - 0.5, board.width - 0.5))
            foot += rng.uniform(0.1, 0.45) * min(easel.pitch, 40 * self.scale)
            room = Room(left, foot, max(right, left + 90 * self.scale), foot + 44 * self.scale)
            clutter.buttons(self.canvas, room, 36 * self.scale, self.labelled())
        return easel

    def faded(self, share: float) -> tuple[int, int, int]:
        return mix(self.theme.text, self.theme.page, share)


def lattice_of(easel: Easel, board: Board) -> Lattice:
    """Without the board's outer rows and columns of holes."""
    trimmed, (top, left) = board.trimmed()
    return easel.lattice.cropped(top, left, trimmed.height, trimmed.width)
