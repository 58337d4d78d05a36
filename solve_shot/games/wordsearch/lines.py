"""Matching a word that may be misread against the straight lines of a board that may be misread too."""

from collections.abc import Callable
from difflib import SequenceMatcher, get_close_matches
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.board import BLANK, HOLE, STEPS, Board, Cell, Path
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.lexicon import NO_WORD, Lexicon
from solve_shot.solvers.trace import Tracer, in_line
from solve_shot.vision.grid import Grid

BREAK = "\n"
# Letters that Tesseract takes for each other, above all once a line through them has been rubbed out.
ALIKE = ("ILTJ1", "ECLF", "OQDCG0", "BEDR8", "HNUM", "PFR", "VYU", "WV", "SG5", "AN", "KX", "AE", "OAE", "TF")
ALIKE_COST = 0.6
DOUBT_COST = 0.3
KNOWN_WORD_COST = 0.35


class Match(NamedTuple):
    cost: float  # letters changed, added or dropped; less for those that are easily misread
    path: Path


class Lines:
    """Every line of a grid in all eight directions, end to end."""

    def __init__(self, grid: Grid, lexicon: Callable[[], Lexicon]) -> None:
        self.grid, self.lexicon = grid, lexicon
        letters = {cell: ENGLISH.fold(letter.text)[:1] or "?" for cell, letter in grid.letters.items()}
        height, width = grid.lattice.height, grid.lattice.width
        self.longest = max(height, width)
        self.cells: list[Cell] = []
        for dr, dc in STEPS:
            for r, c in grid.lattice.cells:
                if not (0 <= r - dr < height and 0 <= c - dc < width):
                    run = ((r + i * dr, c + i * dc) for i in range(self.longest))
                    self.cells += [(-1, -1), *((r, c) for r, c in run if 0 <= r < height and 0 <= c < width)]
        self.text = "".join(letters.get(cell, BREAK) for cell in self.cells)
        self._codes = np.array(list(self.text))
        doubtful = {cell: letter for cell, letter in grid.letters.items() if letter.doubtful}
        self._doubtful = np.array([cell in doubtful for cell in self.cells])
        self._costs: dict[str, NDArray[np.float64]] = {}

    def spelt(self, path: Path) -> str:
        return "".join(self.grid.letters[cell].text for cell in path if cell in self.grid.letters)

    def is_word(self, text: str) -> bool:
        words = self.lexicon()
        number = words.find(words.language.fold(text))
        return number != NO_WORD and bool(words.zipf[number] > 2.3 or words.level[number] <= 60)

    @cached_property
    def everyday_words(self) -> dict[str, Path]:
        """The well-known words that the lines hold. They are few, so a badly misread word can be told among them."""
        words, board = self.lexicon(), Board.of(self.grid.rows)
        board = board.changed({cell: HOLE for cell, tile in board.tiles.items() if tile == BLANK})
        tracer = Tracer(board, words.language)
        found = (pair for step in STEPS for pair in tracer.words(words.trie, in_line(board, step)))
        return {words.word(n): path for n, path in found if len(path) > 3 and words.level[n] <= 50}

    def nearest_word(self, letters: str) -> Match | None:
        for word in get_close_matches(letters, self.everyday_words, n=1, cutoff=0.6):
            shared = sum(block.size for block in SequenceMatcher(None, letters, word).get_matching_blocks())
            return Match(KNOWN_WORD_COST * (max(len(letters), len(word)) - shared), self.everyday_words[word])
        return None

    def costs(self, letter: str) -> NDArray[np.float64]:
        """What it costs to read each place as this letter."""
        if letter not in self._costs:
            alike = [other for group in ALIKE if letter in group for other in group]
            costs = np.where(self._doubtful, DOUBT_COST, np.where(np.isin(self._codes, alike), ALIKE_COST, 1.0))
            self._costs[letter] = np.where(self._codes == letter, 0, np.where(self._codes == BREAK, 99, costs))
        return self._costs[letter]

    def share_held(self, letters: str) -> float:
        """The share of these letters' runs of three that the lines hold: a quick sign of whether `best` is close."""
        runs = [letters[start : start + 3] for start in range(len(letters) - 2)]
        return sum(run in self.text for run in runs) / len(runs) if runs else 1.0

    def best(self, word: str) -> Match:
        """The run of cells that is the fewest edits from these folded letters."""
        if (start := self.text.find(word)) >= 0:
            return Match(0.0, tuple(self.cells[start : start + len(word)]))
        places = np.arange(len(self.text))
        cost, starts = np.zeros(len(places)), places + 1  # of the best match that ends at each place
        skip = np.where(self._codes == BREAK, 99, 1.0)
        for letter in word:
            matched = np.roll(cost, 1) + self.costs(letter)
            starts = np.where(matched <= cost + 1, np.roll(starts, 1), starts)
            cost = np.minimum(matched, cost + 1)
            skipped = np.roll(cost, 1) + skip
            starts, cost = np.where(skipped < cost, np.roll(starts, 1), starts), np.minimum(skipped, cost)
        end = int(np.argmin(cost + 1e-3 * np.abs(places + 1 - starts - len(word))))
        return Match(float(cost[end]), tuple(self.cells[starts[end] : end + 1]))
