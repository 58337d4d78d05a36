"""Laying pieces end to end, since a spangram is usually a phrase that no dictionary holds."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from solve_shot.solvers.linear import weighed
from solve_shot.solvers.strands.arrays import Bits, Floats, Ints, best
from solve_shot.solvers.strands.features import SEARCH_WEIGHTS, link_features, part_features
from solve_shot.solvers.strands.layout import opposite
from solve_shot.solvers.strands.pieces import Pieces

MOST_PARTS = 6
MOST_USABLE = 2_000
_JOINS_PER_PHRASE = 4  # how many joins have their pair of words looked up, for each phrase that is kept


class Phrases(NamedTuple):
    parts: Ints
    scores: Floats
    worth: Floats  # the score, less the price of the cells

    def take(self, chosen: Ints) -> "Phrases":
        return Phrases(self.parts[chosen], self.scores[chosen], self.worth[chosen])


def spanning_phrases(
    pieces: Pieces, free: Ints, prices: Floats, width: int, stopped: Callable[[], bool]
) -> Iterator[Phrases]:
    """The best `width` phrases that span the board: of two pieces, then of three, and so on."""
    scores = weighed(part_features(pieces), SEARCH_WEIGHTS)
    worth = scores - prices[pieces.paths].sum(axis=1)
    usable = free[best(worth[free], MOST_USABLE)]
    followers = followers_among(pieces, usable)

    def extended(stems: Phrases, stem: Ints, piece: Ints, count: int) -> Phrases:
        likely = best(stems.worth[stem] + worth[piece], count * _JOINS_PER_PHRASE)
        stem, piece = stem[likely], piece[likely]
        link = weighed(link_features(pieces, stems.parts[stem, -1], piece), SEARCH_WEIGHTS)
        parts = np.column_stack([stems.parts[stem], piece])
        longer = Phrases(parts, stems.scores[stem] + scores[piece] + link, stems.worth[stem] + worth[piece] + link)
        return longer.take(best(longer.worth, count))

    stems = Phrases(usable[:, None], scores[usable], worth[usable])
    for _ in range(MOST_PARTS - 1):
        if stopped() or not len(stems.parts):
            return
        stem, piece = joins(pieces, stems.parts, followers)
        spans = opposite(np.bitwise_or.reduce(pieces.sides[stems.parts], axis=1)[stem] | pieces.sides[piece])
        yield extended(stems, stem[spans], piece[spans], width)
        stems = extended(stems, stem, piece, width // 4)


def followers_among(pieces: Pieces, usable: Ints) -> list[Ints]:
    """For each cell, the usable pieces that start beside it."""
    return [usable[beside] for beside in pieces.layout.touching[:, pieces.first[usable]]]


def joins(pieces: Pieces, stems: Ints, followers: list[Ints]) -> tuple[Ints, Ints]:
    """Each stem's place with each piece that can come next."""
    used: Bits = np.bitwise_or.reduce(pieces.cells[stems], axis=1)
    ends = pieces.last[stems[:, -1]]
    found = []
    for cell, following in enumerate(followers):
        here = np.flatnonzero(ends == cell)
        stem, piece = np.nonzero(~(used[here, None] & pieces.cells[following]).any(axis=2))
        found.append((here[stem], following[piece]))
    stem_places, next_pieces = map(np.concatenate, zip(*found, strict=True))
    return stem_places, next_pieces
