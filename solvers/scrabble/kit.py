"""What stays the same through a game, as arrays: its squares, its tiles and its words.

strip   the board's rows and then its columns, laid end to end, so that one search finds words in both directions
square  a place in the strip. Each cell is two squares, which are twins, and a wall stands between the lines.
kind    a tile's place in the alphabet; the blank comes last
board   the code of what lies on each square: a letter's kind, with AS_BLANK added if a blank plays it
counts  some tiles, as how many there are of each kind
"""

from collections import Counter
from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.board import BLANK, Cell, Path
from solve_shot.solvers.letter_values import join_tiles
from solve_shot.solvers.lexicon import Lexicon
from solve_shot.solvers.scrabble.puzzle import Scrabble
from solve_shot.solvers.scrabble.spelling import spelling

Numbers = NDArray[np.intp]
Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]
Boards = NDArray[np.uint8]  # a row for each
Counts = NDArray[np.int16]  # the last axis is by kind

AS_BLANK, UNREAD, VACANT, WALL = 32, 64, 65, 66


class Pieces:
    """The squares and the tiles, which are enough to score a move."""

    def __init__(self, puzzle: Scrabble) -> None:
        self.rules, self.language, self.rack_size = puzzle.game, puzzle.language, puzzle.rack_size
        self.tiles = (*puzzle.alphabet, BLANK)
        self.blank = len(puzzle.alphabet)
        self.values = np.array([*(puzzle.values.get(letter, 0) for letter in puzzle.alphabet), 0])
        self.points = np.zeros(WALL + 1, np.intp)  # by code
        self.points[: self.blank] = self.values[:-1]
        self.bits = np.zeros(WALL + 1, np.uint32)  # by code: the letter that it shows
        self.bits[: self.blank] = self.bits[AS_BLANK : AS_BLANK + self.blank] = 1 << np.arange(self.blank)
        self.every_letter = np.uint32((1 << self.blank) - 1)

        height, self.width = puzzle.board.height, puzzle.board.width
        wall = height * self.width  # a cell of its own, past the last
        across = np.full((height, self.width + 1), wall)
        across[:, :-1] = np.arange(wall).reshape(height, self.width)
        down = np.full((self.width, height + 1), wall)
        down[:, :-1] = across[:, :-1].T
        self.cells = np.concatenate([[wall], across.ravel(), down.ravel()])
        self.size, self.first_down = len(self.cells), 1 + across.size
        squares, is_wall = np.arange(self.size), self.cells == wall
        self.twin = np.where(is_wall, 0, np.bincount(self.cells, squares).astype(np.intp)[self.cells] - squares)

        bonuses = puzzle.premiums
        self.letter_factor = self._spread({cell: int(b[0]) for cell, b in bonuses.items() if b[1] == "L"}, 1)
        self.word_factor = self._spread({cell: int(b[0]) for cell, b in bonuses.items() if b[1] == "W"}, 1)
        self.centre = self._spread({puzzle.centre: 1}, 0) > 0
        self.is_symmetric = height == self.width and all(bonuses.get(cell[::-1]) == b for cell, b in bonuses.items())

        kinds, blanks = {letter: kind for kind, letter in enumerate(puzzle.alphabet)}, puzzle.board.blanks
        codes = {at: kinds[t] + AS_BLANK * (at in blanks) if t in kinds else UNREAD for at, t in puzzle.letters.items()}
        self.board: Boards = np.where(is_wall, WALL, self._spread(codes, VACANT)).astype(np.uint8)[None]  # the puzzle's

    def _spread(self, numbers: Mapping[Cell, int], default: int) -> Numbers:
        by_cell = np.full(self.cells[0] + 1, default)
        by_cell[[r * self.width + c for r, c in numbers]] = list(numbers.values())
        return np.asarray(by_cell[self.cells])

    def cell(self, square: int) -> Cell:
        return divmod(int(self.cells[square % self.size]), self.width)

    def counts(self, tiles: Iterable[str] | Mapping[str, int]) -> Counts:
        """One row."""
        counted = Counter(tiles)
        return np.array([[counted[tile] for tile in self.tiles]], np.int16)

    def written(self, counts: Counts) -> str:
        return join_tiles(np.repeat(self.tiles, counts).tolist())


class Kit(Pieces):
    """`taken` says of each word of the lexicon whether it may be played."""

    def __init__(self, puzzle: Scrabble, lexicon: Lexicon, taken: Flags) -> None:
        super().__init__(puzzle)
        self.spelt, self.taken = spelling(lexicon, puzzle.long_tiles), taken & ~lexicon.written_out

    def path(self, word: int, start: int) -> Path:
        return tuple(map(self.cell, range(start, start + int(self.spelt.lengths[word]))))
