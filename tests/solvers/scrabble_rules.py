"""The Scrabble family's rules by brute force, and small random positions to try them on."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, product

import numpy as np

from solve_shot.solvers.board import Board
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.lexicon import custom, read_word_list
from solve_shot.solvers.scrabble.puzzle import Scrabble, runs
from solve_shot.solvers.scrabble.rules import RULES

LETTERS = "ABEQS"


def lexicon_of(words):
    return custom(read_word_list("\n".join(words), ENGLISH), ENGLISH)


def points(position, tiles, blanks):
    after = position.letters | tiles
    total = position.game.bingo * (len(tiles) >= 7)
    for run in runs(after):
        bonuses = {cell: position.premiums.get(cell, "1L") for cell in run if cell in tiles}
        if bonuses:
            factors = {cell: int(bonus[0]) for cell, bonus in bonuses.items() if bonus[1] == "L"}
            real = [cell for cell in run if cell not in position.board.blanks and cell not in blanks]
            plain = sum(position.values[after[cell]] * factors.get(cell, 1) for cell in real)
            total += plain * int(np.prod([int(bonus[0]) for bonus in bonuses.values() if bonus[1] == "W"]))
    return total


def layings(position, words):
    """Tries every word on every square: the sets of new tiles that are legal."""
    found, board = set(), position.letters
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
            found.add(frozenset(tiles.items()))
    return found


def blank_places(rack, tiles):
    """Every way to play these tiles from the rack, each with what it keeps."""
    for count in range(rack.count("?") + 1):
        for blanks in combinations(tiles, count):
            spent = Counter("?" if cell in blanks else letter for cell, letter in tiles.items())
            if spent <= Counter(rack):
                yield blanks, "".join(sorted((Counter(rack) - spent).elements()))


def best_scores(position, words):
    return {
        laid: max(points(position, dict(laid), blanks) for blanks, _ in blank_places(position.rack, dict(laid)))
        for laid in layings(position, words)
    }


def final_gain(position, other, words, turns=0, passed=False):
    """By plain minimax: what the mover gains on the holder of `other`, for each first move and then for a pass."""

    def worth(rack):
        return sum(position.values.get(tile, 0) for tile in rack)

    def reply(board, kept, passing):
        theirs = replace(position, board=board, rack=other)
        return 0 if turns == 1 else max(final_gain(theirs, kept, words, turns and turns - 1, passing))

    gains = []
    for tiles in map(dict, layings(position, words)):
        for blanks, kept in blank_places(position.rack, tiles):
            board = replace(position.board.changed(tiles), blanks=position.board.blanks | set(blanks))
            later = -reply(board, kept, False) if kept or turns else 2 * worth(other)
            gains.append(points(position, tiles, blanks) + later)
    is_over = passed and not turns
    return [*gains, worth(other) - worth(position.rack) if is_over else -reply(position.board, position.rack, True)]


def random_position(rng):
    height, width = rng.randint(4, 9), rng.randint(4, 9)
    density = rng.choice([0, 0.05, 0.15, 0.3, 0.5])
    grid = [[rng.choice(LETTERS) if rng.random() < density else "_" for _ in range(width)] for _ in range(height)]
    board = Board(tuple(map(tuple, grid)))
    premiums = {cell: rng.choice(["2L", "3L", "4L", "2W", "3W", "4W"]) for cell in board.tiles if rng.random() < 0.3}
    blanks = frozenset(cell for cell, tile in board.tiles.items() if tile != "_" and rng.random() < 0.2)
    rack = ("?" * rng.randint(0, 2) + "".join(rng.choices(LETTERS, k=9)))[: rng.choice([1, 3, 7, 7, 9])]
    return Scrabble(board=replace(board, bonuses=premiums, blanks=blanks), rack=rack, rules=rng.choice(list(RULES)))
