"""A move's equity: its score, plus the worth of what it keeps, less what it leaves for the opponent, in points."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.lexicon import NO_WORD
from solve_shot.solvers.linear import Weights, load_weights
from solve_shot.solvers.scrabble import leaves, openings
from solve_shot.solvers.scrabble.kit import Counts, Floats, Kit, Numbers
from solve_shot.solvers.scrabble.moves import Moves
from solve_shot.solvers.scrabble.rack import Racks

WEIGHTS = Path(__file__).with_name("weights.json")  # from tools.fit_scrabble
SPANS, OTHER_LANGUAGES = "spans", "other languages"
SPREAD_NAMES = "variance", "variance for each tile in the bag"
TIMING_NAMES = tuple(f"{count} in the bag" for count in range(17))  # the last is for any more, too


class Judge:
    """The fitted weights for one game, laid out for its tiles."""

    def __init__(self, kit: Kit, models: Mapping[str, Weights] | None = None) -> None:
        models = load_weights(WEIGHTS) if models is None else models
        weights = models.get(kit.rules.name if kit.language == ENGLISH else OTHER_LANGUAGES, {})
        self.kit, self.spans = kit, models.get(SPANS, {})
        self.rack, self.board, self.timing, self.variance = (
            np.array([weights.get(name, 0) for name in names], np.float32)
            for names in (leaves.feature_names(kit.tiles), openings.FEATURE_NAMES, TIMING_NAMES, SPREAD_NAMES)
        )

    def keeps(self, moves: Moves, pools: Counts, in_bag: Numbers) -> Floats:
        """By move: the worth of its leave. Each board has a whole rack, and its own row of `pools` and `in_bag`."""
        return np.asarray(leaves.leave_worths(self.kit, moves.racks, pools, in_bag, self.rack)[moves.leave])

    def tile_worth(self, tile: str, pool: Counts) -> float:
        """Of keeping it alone, with a full bag."""
        return float(
            leaves.leave_worths(self.kit, Racks(self.kit.counts([tile])), pool, pool.sum(axis=1), self.rack)[-1]
        )

    def tempo(self, moves: Moves, in_bag: Numbers) -> Floats:
        """By move: what the opponent gains by having the turn with that many tiles in the bag."""
        left = in_bag[moves.board] - moves.spent * (moves.word != NO_WORD)
        return np.asarray(self.timing[left.clip(0, len(TIMING_NAMES) - 1)])

    def opens(self, moves: Moves, which: Numbers, pools: Counts) -> Floats:
        """For these moves: what the board that each leaves is worth to the opponent."""
        after = openings.Openings(self.kit, moves.boards_after(which), pools[moves.board[which]])
        return after.features(self.spans) @ self.board

    def spread(self, in_bag: Numbers) -> Floats:
        """The standard deviation of the points that one side will still gain on the other."""
        return np.asarray(np.sqrt(self.variance[0] + self.variance[1] * in_bag), np.float32)
