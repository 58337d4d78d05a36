"""What the tiles that a move keeps are worth: the worth of the rack that they will become, over all draws.

pool  the tiles that may be drawn, as counts: the bag's and the opponent's, which the player cannot tell apart
"""

from functools import cache
from math import comb

import numpy as np

from solve_shot.solvers.language import VOWELS
from solve_shot.solvers.scrabble.kit import Counts, Flags, Floats, Kit, Numbers
from solve_shot.solvers.scrabble.rack import Racks
from solve_shot.solvers.scrabble.rules import LARGEST_RACK, RACK_SIZE

DEAR = 3  # points; tiles worth so much are hard to use together
# What each tile in the bag leaves of a feature that belongs to a stage of the game.
STAGES = {"": 1.0, " late": 0.97, " at the end": 0.85}
_IMBALANCE = np.arange(-3, RACK_SIZE - 2, dtype=np.float32) ** 2  # by the number of vowels


@cache
def feature_names(tiles: tuple[str, ...]) -> tuple[str, ...]:
    """Those in small letters, and the blank's own, mean the same in every language."""
    return (
        *(tiles[a] + tiles[b] for a, b in zip(*_pairs(len(tiles)), strict=True)),
        *(name + stage for stage in STAGES for name in (*tiles, "points", "doubles", "imbalance")),
        *(f"{count} {what}" for what in ("vowels", "dear tiles", "tiles") for count in range(RACK_SIZE + 1)),
    )


@cache
def _pairs(kinds: int) -> tuple[Numbers, ...]:
    return np.triu_indices(kinds)


def rack_features(kit: Kit, kept: Counts, draws: Numbers, pools: Counts, in_bag: Numbers) -> Floats:
    """A row for each leave: the mean of each feature, over all ways to draw from its pool. `in_bag` is what is left."""
    own, pool, drawn = kept.T.astype(np.float32), pools.T.astype(np.float32), draws.astype(np.float32)
    total = pool.sum(axis=0).clip(min=1)
    shares = pool / total
    means = own + drawn * shares
    spread = drawn * (total - drawn) / (total - 1).clip(min=1)
    first, second = _pairs(len(own))
    pairs = means[first] * means[second] - (spread * shares)[first] * shares[second]
    pairs[first == second] = alike = (pairs[first == second] + spread * shares - means) / 2
    points, doubles = kit.values.astype(np.float32) @ means, alike[:-1].sum(axis=0)
    classes = np.array([tile in VOWELS for tile in kit.tiles]), kit.values >= DEAR, np.ones(len(own), bool)
    counted = [_count_chances(kinds, kept, draws, pools) for kinds in classes]
    plain = np.concatenate([means, [points, doubles, _IMBALANCE @ counted[0]]])
    staged = (plain * (fading**in_bag).astype(np.float32) for fading in STAGES.values())
    return np.concatenate([pairs, *staged, *counted], dtype=np.float32).T


def _count_chances(kinds: Flags, kept: Counts, draws: Numbers, pools: Counts) -> Floats:
    """By count and leave: the chance that the rack will have so many tiles of these kinds."""
    wanted, total = pools @ kinds, pools.sum(axis=1)
    ways, more = _ways(int(total.max()) // 256 * 256 + 256), np.arange(LARGEST_RACK + 1)[:, None] - kept @ kinds
    is_possible = (more >= 0) & (more <= draws)
    chances = is_possible * ways[wanted, more] * ways[total - wanted, (draws - more) * is_possible] / ways[total, draws]
    chances[RACK_SIZE] = chances[RACK_SIZE:].sum(axis=0)
    return np.asarray(chances[: RACK_SIZE + 1], np.float32)


@cache
def _ways(tiles: int) -> Floats:
    """To choose a few among up to so many."""
    return np.array([[comb(n, k) for k in range(LARGEST_RACK + 1)] for n in range(tiles)], np.float32)


def leave_worths(kit: Kit, racks: Racks, pools: Counts, in_bag: Numbers, weights: Floats) -> Floats:
    """By leave, in points over a rack of new tiles. The other arrays are by rack."""
    draws = np.minimum(kit.rack_size - racks.sizes, in_bag[racks.owner])
    worths = rack_features(kit, racks.counts, draws, pools[racks.owner], in_bag[racks.owner] - draws) @ weights
    owner, taken = np.divmod(np.arange(len(pools) * (kit.rack_size + 1)), kit.rack_size + 1)
    whole, left = pools.sum(axis=1).clip(max=kit.rack_size)[owner], (in_bag[owner] - taken).clip(min=0)
    fresh = rack_features(kit, 0 * pools[owner], whole, pools[owner], left) @ weights
    return np.asarray(worths - fresh[racks.owner * (kit.rack_size + 1) + draws])
