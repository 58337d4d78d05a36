"""Which tiles the player has not seen, and how many of those are in the bag."""

from collections import Counter
from collections.abc import Iterator

from solve_shot.solvers.board import BLANK
from solve_shot.solvers.letter_values import join_tiles
from solve_shot.solvers.notice import Notice
from solve_shot.solvers.scrabble.puzzle import Scrabble
from solve_shot.solvers.scrabble.rules import FULL_BOARD

MIDGAME = 50  # tiles in a bag of which nothing is known

MISCOUNT = Notice(
    "miscount",
    "The bag is said to hold {said}, but the board and the rack leave {left}. Check them, the rules and the count.",
    doubt="bag",
)
SURPLUS = Notice(
    "surplus-tiles",
    "The board and the rack have more {tiles} than {game} does, so the unseen tiles are not known. "
    "Check the letters and the blanks.",
    "Write a played blank as E*.",
)


class Tracker:
    def __init__(self, puzzle: Scrabble) -> None:
        self.puzzle, board, game, language = puzzle, puzzle.board, puzzle.game, puzzle.language
        known = game.bag(board.height, board.width, language)
        tiles = Counter[str]()
        for tile, count in (known or game.tiles_in(language).bag).items():
            tiles[language.fold(tile) or tile] += count
        self.is_set_known = bool(known) and tiles.keys() <= {*puzzle.alphabet, BLANK}

        played = Counter(BLANK if at in board.blanks else tile for at, tile in puzzle.letters.items() if tile != BLANK)
        seen = played + Counter(puzzle.held)
        self.surplus, self.pool = seen - tiles, tiles - seen

        self.counted: int | None = None  # what the board and the rack leave in the bag
        if board.height == board.width and board.height in (FULL_BOARD, *game.layouts):
            unseen = game.tile_count(board.height, language) - len(puzzle.letters) - len(puzzle.held)
            self.counted = max(0, unseen - puzzle.rack_size)
        is_counted = self.is_set_known and not self.surplus and played.total() == len(puzzle.letters)
        self.is_exact = is_counted and puzzle.bag in (None, self.counted)
        if not self.is_exact and self.pool.total() < 2 * puzzle.rack_size:
            self.pool += tiles  # too few are left to stand for the rest

    @property
    def in_bag(self) -> int:
        """The best guess. Only an empty bag leaves a rack short, unless the tiles show that some were not given."""
        if self.puzzle.bag is not None:
            return self.puzzle.bag
        if len(self.puzzle.held) < self.puzzle.rack_size and not self.is_set_known:
            return 0
        return MIDGAME if self.counted is None else self.counted

    @property
    def is_endgame(self) -> bool:
        """The pool is the opponent's rack."""
        return self.is_exact and not self.in_bag and bool(self.pool)

    @property
    def swappable(self) -> int:
        """The most tiles that may be swapped, where that is known."""
        puzzle = self.puzzle
        is_known = (puzzle.bag, self.counted) != (None, None) and len(puzzle.held) == puzzle.rack_size
        return self.in_bag * (is_known and self.in_bag >= puzzle.game.least_to_swap)

    @property
    def unseen(self) -> str | None:
        tiles = sorted(self.pool.elements(), key=lambda tile: (tile == BLANK, tile))
        return join_tiles(tiles) if self.is_exact else None

    def notices(self) -> Iterator[Notice]:
        puzzle = self.puzzle
        if self.is_set_known and puzzle.bag not in (None, self.counted):
            yield MISCOUNT.about(said=puzzle.bag, left=self.counted)
        if self.is_set_known and self.surplus:
            yield SURPLUS.about(tiles=" and ".join(sorted(self.surplus)), game=puzzle.game.title)
