"""The answer to a turn: its moves, and what is said of them."""

from dataclasses import dataclass

from solve_shot.solvers.answer import Answer, Entry
from solve_shot.solvers.board import Cell, Path


@dataclass(frozen=True)
class Reply:
    """A later move of an endgame, by each side in turn from the opponent. A pass has no word."""

    word: str
    path: Path
    score: int


@dataclass(frozen=True)
class Formed(Entry):
    """A word that a move makes. The main word speaks for the whole move; a swap or a pass is one with no letters."""

    doubtful: bool = False  # the game may refuse it; on the main word, any word of the move
    risks: tuple[str, ...] = ()  # the words that the game may refuse
    chance: float = 0.0  # that the game takes the whole move, if that is in doubt and has been fitted
    gain: int | None = None  # a move that is worth a try scores this much more than the first
    blanks: tuple[Cell, ...] = ()  # where the move plays them
    swap: str | None = None  # the tiles that go back in the bag; none, for a pass
    leave: str = ""  # what stays on the rack
    leave_worth: float | None = None  # in points, over a rack of new tiles
    cost: float | None = None  # in points, all things weighed, beside the first move
    line: tuple[Reply, ...] = ()  # the best play from then on, with the bag empty
    outcome: int | None = None  # the player's lead at the end of that line; with no scores, what is added to it
    wins: float | None = None  # the chance of winning, in simulated games


@dataclass(frozen=True)
class Comparison:
    """Another move beside the first."""

    move: Formed
    rank: int  # from 1
    among: int  # moves
    why: tuple[str, ...]  # it is not the first, in a few words each


@dataclass(frozen=True)
class Advice(Answer):
    unseen: str | None = None  # the tiles in the bag and on the opponent's rack, if those can be known
    in_bag: int | None = None
    highest: Comparison | None = None  # the move that scores most
    own_move: Comparison | None = None
    may_simulate: bool = False  # and has not
