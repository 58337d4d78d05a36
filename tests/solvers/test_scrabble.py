import random
from collections import Counter
from itertools import combinations, product

import numpy as np
import pytest

from solve_shot.solvers.board import Board
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.lexicon import custom, read_word_list
from solve_shot.solvers.scrabble.moves import Moves
from solve_shot.solvers.scrabble.position import Position, runs
from solve_shot.solvers.scrabble.rules import RULES

LETTERS = "ABEQS"


def lexicon_of(words):
    return custom(read_word_list("\n".join(words), ENGLISH), ENGLISH)


def points(position, tiles, blanks):
    after = position.letters | tiles
    total = position.rules.bingo * (len(tiles) == 7)
    for run in runs(after):
        bonuses = {cell: position.premiums.get(cell, "1L") for cell in run if cell in tiles}
        if bonuses:
            factors = {cell: int(bonus[0]) for cell, bonus in bonuses.items() if bonus[1] == "L"}
            real = [cell for cell in run if cell not in position.blanks and cell not in blanks]
            plain = sum(position.values[after[cell]] * factors.get(cell, 1) for cell in real)
            total += plain * int(np.prod([int(bonus[0]) for bonus in bonuses.values() if bonus[1] == "W"]))
    return total


def brute_force(position, words):
    """Tries every word on every square, with the blanks in every place: the best score of each set of new tiles."""
    best, board = {}, position.letters
    for word, (r, c), (dr, dc) in product(words, position.board.tiles, [(0, 1), (1, 0)]):
        laid = {(r + n * dr, c + n * dc): letter for n, letter in enumerate(word)}
        tiles = {cell: letter for cell, letter in laid.items() if cell not in board}
        short = Counter(tiles.values()) - Counter(position.rack)
        if not tiles or short.total() > position.rack.count("?") or not laid.keys() <= position.board.tiles.keys():
            continue
        after = board | tiles
        formed = [run for run in runs(after) if tiles.keys() & run]
        touches = any(board.keys() & run for run in formed) if board else position.centre in tiles
        if touches and all("".join(map(after.get, run)) in words for run in formed) and laid.items() <= after.items():
            choices = (c for c in combinations(tiles, short.total()) if Counter(map(tiles.get, c)) == short)
            best[frozenset(tiles.items())] = max(points(position, tiles, blanks) for blanks in choices)
    return best


def random_position(rng):
    height, width = rng.randint(4, 9), rng.randint(4, 9)
    density = rng.choice([0, 0.05, 0.15, 0.3, 0.5])
    grid = [[rng.choice(LETTERS) if rng.random() < density else "_" for _ in range(width)] for _ in range(height)]
    board = Board(tuple(map(tuple, grid)))
    premiums = {cell: rng.choice(["2L", "3L", "2W", "3W"]) for cell in board.tiles if rng.random() < 0.3}
    blanks = frozenset(cell for cell, tile in board.tiles.items() if tile != "_" and rng.random() < 0.2)
    rack = ("?" * rng.randint(0, 2) + "".join(rng.choices(LETTERS, k=7)))[: rng.choice([1, 3, 7, 7, 7])]
    return Position(board, rack, premiums, rng.choice(list(RULES.values())), blanks)


@pytest.mark.parametrize("seed", range(60))
def test_the_moves_and_scores_are_those_of_brute_force(seed):
    rng = random.Random(seed)
    words = sorted({"".join(rng.choices(LETTERS, k=rng.choice([2, 2, 3, 3, 4, 5, 7, 8]))) for _ in range(70)})
    chances = np.array([rng.random() > 0.1 for _ in words], float)
    position = random_position(rng)

    moves = Moves(position, lexicon_of(words), chances)
    found = [moves.move(number, 0) for number in range(len(moves))]

    expected = brute_force(position, {word for word, chance in zip(words, chances, strict=True) if chance})
    assert {frozenset(move.tiles.items()): move.score for move in found} == expected
    assert len(found) == len(expected)
    for move in found:
        after = position.letters | move.tiles
        spent = ["?" if cell in move.blanks else letter for cell, letter in move.tiles.items()]
        assert sorted([*spent, *move.leave]) == sorted(position.rack)
        assert move.score == points(position, move.tiles, move.blanks)
        assert {word.path for word in move.words} == {run for run in runs(after) if move.tiles.keys() & run}
        assert all(word.word == "".join(map(after.get, word.path)) for word in move.words)
