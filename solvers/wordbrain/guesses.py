"""Paths that could spell an answer that the dictionary lacks."""

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.wordbrain.game import Game
from solve_shot.solvers.wordbrain.heaps import Heaps, Indices, Scores
from solve_shot.solvers.wordbrain.moves import members

UNKNOWN_WORD = -5.0  # the log chance that an answer is not in the dictionary
_SLANTING_DOWN = 2.0  # what such a step costs while paths compete: the game seldom takes one


def guesses(
    game: Game, heaps: Heaps, promise: Scores, length: int, limit: int
) -> tuple[Indices, NDArray[np.uint8], Scores]:
    """The paths whose letters follow each other most as in words: each one's heap, its row of spots, and its gain."""
    frame, weights, kinds = game.frame, game.weights["line"], np.concatenate(heaps)
    by_tile = (weights["rare letters"] - weights["chance"]) * game.tiles.rarities
    by_pair = weights["chance"] * np.log(game.tiles.affinity + 0.02) + by_tile
    spots, owners = np.nonzero(kinds)
    free = (frame.bits @ (kinds != 0))[owners] ^ frame.bits[spots]
    paths, gains = spots[None], by_tile[kinds[spots, owners]] + weights["chance"] * UNKNOWN_WORD
    merits = promise[owners] + gains
    for _ in range(length - 1):
        parents, taken = members(frame.around(frame.bits[paths[-1]]) & free)
        owners, before, spots = owners[parents], paths[-1, parents], np.bitwise_count(taken - 1).astype(np.intp)
        gained = by_pair[kinds[before, owners], kinds[spots, owners]]
        slanting_down = (spots % frame.height < before % frame.height) & (
            spots // frame.height != before // frame.height
        )
        merits = merits[parents] + gained - _SLANTING_DOWN * slanting_down
        kept = np.argpartition(-merits, limit)[:limit] if len(merits) > limit else np.arange(len(merits))
        parents, owners, merits = parents[kept], owners[kept], merits[kept]
        paths, gains = np.vstack([paths[:, parents], spots[kept]]), gains[parents] + gained[kept]
        free = free[parents] ^ taken[kept]
    return owners, paths.T.astype(np.uint8), gains.astype(np.float32)
