"""Lays given words out as a home-made Strands board, with none of a careful setter's habits."""

import random
from collections.abc import Sequence
from itertools import accumulate, pairwise

from solve_shot.solvers.board import STEPS, Board, Cell, Path


def lay_out(spangram: str, words: Sequence[str], width: int, seed: int = 0) -> tuple[Board, dict[str, Path]]:
    """A board that the words cover, and each one's path. Their letters must fill whole rows."""
    order, chance = [spangram, *words], random.Random(seed)
    height = sum(map(len, order)) // width
    route = [(r, c if r % 2 else width - 1 - c) for r in range(height) for c in range(width)]
    while True:
        for _ in range(10 * len(route)):
            route = _rerouted(route, chance)
        chance.shuffle(order)
        cuts = pairwise(accumulate(map(len, order), initial=0))
        paths = {word: tuple(route[start:end]) for word, (start, end) in zip(order, cuts, strict=True)}
        rows, columns = map(set, zip(*paths[spangram], strict=True))
        if len(rows) == height or len(columns) == width:
            tiles = dict(zip(route, "".join(order), strict=True))
            return Board(tuple(tuple(tiles[r, c] for c in range(width)) for r in range(height))), paths


def _rerouted(route: list[Cell], chance: random.Random) -> list[Cell]:
    """The route with one end joined to a neighbour and the loop so made cut open, unless it would cross itself."""
    route = route[:: chance.choice((1, -1))]
    (r, c), (dr, dc) = route[0], chance.choice(STEPS)
    if (r + dr, c + dc) not in route:
        return route
    if dr and dc and abs(route.index((r + dr, c)) - route.index((r, c + dc))) == 1:
        return route
    place = route.index((r + dr, c + dc))
    return route[:place][::-1] + route[place:]
