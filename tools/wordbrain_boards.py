"""Builds a WordBrain board for given words as the game does: backwards, by pushing letters into columns."""

import random
from collections.abc import Sequence
from itertools import pairwise

from solve_shot.solvers.board import Board

Columns = list[list[str]]  # each from the bottom up
_TRIES_PER_WORD = 50


def deal(words: Sequence[str], width: int, seed: int = 0) -> Board:
    """A board on which the words can be played in order. Their letters must fill whole rows."""
    chance, height = random.Random(seed), sum(map(len, words)) // width
    while True:
        columns: Columns | None = [[] for _ in range(width)]
        for word in reversed(words):
            tries = (_pushed(word, columns, height, chance) for _ in range(_TRIES_PER_WORD))
            if not (columns := next(filter(None, tries), None)):
                break
        else:
            return Board(tuple(zip(*columns, strict=True))[::-1])


def _pushed(word: str, before: Columns, height: int, chance: random.Random) -> Columns | None:
    """The columns with the word in them, unless it runs out of room or pushes its own letters apart."""
    columns, path = [list(column) for column in before], []
    start = chance.choice([place for place, column in enumerate(columns) if len(column) < height])
    places = [(start, chance.randrange(len(columns[start]) or 1))]
    for letter in word:
        if not places:
            return None
        across, up = chance.choice(places)
        columns[across].insert(up, letter)
        path = [*((a, u + (a == across and u >= up)) for a, u in path), (across, up)]
        if any(abs(one - other) > 1 for (_, one), (_, other) in pairwise(path)):
            return None
        near = [(a, u) for a in (across - 1, across, across + 1) for u in (up, up + 1) if 0 <= a < len(columns)]
        places = [(a, u) for a, u in near if u <= len(columns[a]) < height]
    return columns
