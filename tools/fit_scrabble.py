"""Fits the Scrabble family's weights by self-play, on the built-in words: python -m tools.fit_scrabble

A position's value to the player whose turn it is, in points, is linear in its features: those of the board, of the
bag's count, and of the player's rack less the opponent's. It should equal the score of the move that is made, less the
value of the next position. Solving that over all turns is least-squares temporal-difference learning. The next rack's
features are averaged over the draw, which takes out much of the luck.

Each round plays with the weights of the one before. The other games start from Scrabble's, and are pulled to them.
"""

import argparse
import json
import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from solve_shot.solvers.board import EMPTY, Board
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.lexicon import NO_WORD, Lexicon, built_in, custom, read_word_list
from solve_shot.solvers.linear import Weights
from solve_shot.solvers.scrabble import leaves, openings
from solve_shot.solvers.scrabble.equity import OTHER_LANGUAGES, SPANS, SPREAD_NAMES, TIMING_NAMES, WEIGHTS, Judge
from solve_shot.solvers.scrabble.kit import Kit
from solve_shot.solvers.scrabble.moves import Moves, greatest
from solve_shot.solvers.scrabble.playouts import Tables
from solve_shot.solvers.scrabble.puzzle import Scrabble
from solve_shot.solvers.scrabble.rules import FULL_BOARD, RULES
from tools.fitting import Table, named_weights

SIDE_BY_SIDE = 24  # games
NOISE = 20  # points, by which a turn's outcome differs from its value
WHIM = 2  # points of noise in the choice of a move, so that more kinds of leave and of board are seen
LETTERED = re.compile(r"[A-Z]")  # in the name of a feature that holds for English alone


class Turns(NamedTuple):
    """A row for each turn with tiles in the bag, and for the first of each game without."""

    boards: Table
    own: Table
    other: Table
    pools: Table
    in_bag: Table
    kept: Table
    gain: Table  # the move's score; with the bag empty, all that the player gained from then on
    following: Table  # the next turn's row, or -1


def game_words() -> Lexicon:
    known = built_in()
    likely = np.flatnonzero((known.chance_taken(np.arange(len(known))) > 0.4) & (known.lengths <= FULL_BOARD))
    return custom(read_word_list("\n".join(map(known.word, likely)), ENGLISH), ENGLISH)


def kit_for(rules: str, lexicon: Lexicon) -> Kit:
    return Kit(Scrabble(board=Board(((EMPTY,) * FULL_BOARD,) * FULL_BOARD), rules=rules), lexicon, lexicon.playable)


def new_games(kit: Kit, count: int, rng: np.random.Generator) -> Tables:
    tiles = np.arange(len(kit.tiles)).repeat(kit.counts(kit.rules.tiles_in(ENGLISH).bag)[0])
    bags = rng.permuted(np.tile(tiles, (count, 1)), axis=1)
    return Tables.dealt(kit, kit.board.repeat(count, axis=0), kit.counts("").repeat(count, axis=0), bags)


def self_play(judge: Judge, games: int, rng: np.random.Generator) -> Iterator[tuple[Tables, Moves, Table, Table]]:
    """Each turn of some games before it is played: the moves, the chosen ones, and the games' numbers."""
    for first in range(0, games, SIDE_BY_SIDE):
        tables, numbers = new_games(judge.kit, SIDE_BY_SIDE, rng), first + np.arange(SIDE_BY_SIDE)
        while len(numbers):
            moves = tables.moves(judge.kit)
            whims = rng.normal(0, WHIM, len(moves.racks.sizes)) * (tables.in_bag > 0)[moves.racks.owner]
            chosen = greatest(tables.equities(judge, moves) + whims[moves.leave], moves.board, len(numbers))
            yield tables, moves, chosen, numbers
            tables.play(moves, chosen, rng)
            if tables.is_over.any():
                yield tables.only(tables.is_over), moves, chosen[:0], numbers[tables.is_over]
            tables, numbers = tables.only(~tables.is_over), numbers[~tables.is_over]


def played(judge: Judge, games: int, rng: np.random.Generator) -> Turns:
    rows, turn, results = [], np.zeros(games + SIDE_BY_SIDE, int), np.zeros(games + SIDE_BY_SIDE, int)
    for tables, moves, chosen, numbers in self_play(judge, games, rng):
        side = 1 - 2 * (turn[numbers] % 2)
        if not len(chosen):
            results[numbers] = side * tables.lead
            continue
        kept, seen = moves.racks.counts[moves.leave[chosen]], (tables.boards, tables.own, tables.other, tables.pools)
        row = (*seen, tables.in_bag, kept, moves.score[chosen], numbers, side, tables.lead)
        rows.append([column[tables.late == 0] for column in row])
        turn[numbers] += 1
    columns = [np.concatenate(column) for column in zip(*rows, strict=True)]
    order = np.argsort(columns[7], kind="stable")
    *seen, in_bag, kept, score, game, side, lead = (column[order] for column in columns)
    is_last = np.diff(game, append=-1) != 0
    gain = np.where(is_last, side * results[game] - lead, score)
    return Turns(*seen, in_bag, kept, gain, np.where(is_last, -1, np.arange(len(game)) + 1))


def span_weights(judge: Judge, rng: np.random.Generator) -> Weights:
    """For the chance that the player's rack makes a word on a span."""
    features, made = [], []
    for tables, moves, chosen, _ in self_play(judge, 2 * SIDE_BY_SIDE, rng):
        if len(chosen) and tables.in_bag.all():
            offered = openings.Openings(judge.kit, tables.boards, tables.pools + tables.own)
            used = (moves.lines.rank[moves.start] * 16 + moves.spent)[moves.word != NO_WORD]
            sample = rng.random(len(offered.board)) < 0.3
            made.append(np.isin(offered.spans.first * 16 + offered.spans.count, used)[sample])
            features.append({name: values[sample] for name, values in offered.span_features().items()})
    joined = {name: np.concatenate([part[name] for part in features]) for name in features[0]}
    return named_weights(joined, np.concatenate(made))


def equations(kit: Kit, turns: Turns, spans: Weights) -> tuple[Table, Table]:
    """The matrix and the right-hand side that the weights must satisfy."""
    parts = np.array_split(np.arange(len(turns.gain)), len(turns.gain) // 32 + 1)
    # A board is judged by the player who has just moved, and by that player's pool.
    pools = np.where(np.roll(turns.following, 1)[:, None] < 0, turns.pools, np.roll(turns.pools, 1, axis=0))
    timing = np.eye(len(TIMING_NAMES), dtype=np.float32)[turns.in_bag.clip(max=len(TIMING_NAMES) - 1)]
    boards = np.concatenate([openings.Openings(kit, turns.boards[part], pools[part]).features(spans) for part in parts])
    shared, matrix, side = np.column_stack([boards, timing]), 0.0, 0.0
    for now in np.array_split(np.arange(len(turns.gain)), len(turns.gain) // 500 + 1):
        then, pool, none = turns.following[now], turns.pools[now], 0 * now
        own, other = (
            leaves.rack_features(kit, r[now], none, pool, turns.in_bag[now]) for r in (turns.own, turns.other)
        )
        draws = (turns.other[then] - turns.kept[now]).sum(axis=1) * (then >= 0)
        own_then = leaves.rack_features(kit, turns.kept[now], draws, pool, turns.in_bag[then])
        other_then = leaves.rack_features(kit, turns.other[now], none, pool, turns.in_bag[then])
        value = np.column_stack([own - other, shared[now]]).astype(np.float64)
        after = np.column_stack([other_then - own_then, shared[then]]) * (then >= 0)[:, None]
        # The opponent's rack has no say in this turn, so as a witness it would only add noise.
        fresh = leaves.rack_features(kit, 0 * pool, none + kit.rack_size, pool + turns.own[now], turns.in_bag[now])
        witness = np.where((then >= 0)[:, None], np.column_stack([own - fresh, shared[now]]), value)
        matrix, side = matrix + witness.T @ (value + after), side + witness.T @ turns.gain[now]
    return np.asarray(matrix), np.asarray(side)


def spread_weights(turns: Turns) -> Weights:
    """For the variance of what the player will gain on the opponent from a turn on."""
    rest = turns.gain
    for _ in range(100):
        rest = turns.gain - rest[turns.following] * (turns.following >= 0)
    slope, least = np.polyfit(turns.in_bag, (rest - rest.mean()) ** 2, 1)
    return dict(zip(SPREAD_NAMES, (round(least), round(slope)), strict=True))


def leeway(name: str) -> float:
    """How far a weight is expected to be from its prior, in points."""
    if not LETTERED.search(name):
        return 2 if name in openings.FEATURE_NAMES else 30
    return 1 if len(name) == 2 else 4 if len(name) == 1 else 2.5


def solved(kit: Kit, matrix: Table, side: Table, prior: Weights, *, lettered: bool = True) -> Weights:
    names = np.array([*leaves.feature_names(kit.tiles), *openings.FEATURE_NAMES, *TIMING_NAMES])
    used = np.flatnonzero([lettered or not LETTERED.search(name) for name in names])
    start = np.array([prior.get(name, 0) for name in names[used]])
    stiffness = (NOISE / np.array([leeway(name) for name in names[used]]) * (2 if prior else 1)) ** 2
    weights = np.linalg.solve(matrix[np.ix_(used, used)] + np.diag(stiffness), side[used] + stiffness * start)
    return dict(zip(names[used].tolist(), weights.round(2).tolist(), strict=True))


def fit(games: int, seed: int) -> dict[str, Weights]:
    lexicon, rng, models = game_words(), np.random.default_rng(seed), dict[str, Weights]()
    for rules in RULES:
        kit, prior = kit_for(rules, lexicon), models.get("scrabble", {})
        models[rules] = prior
        models[SPANS] = models.get(SPANS) or span_weights(Judge(kit, models), rng)
        matrix = side = np.zeros(1)
        for share, is_kept in ((0.2, True),) if prior else ((0.03, False), (0.05, False), (0.3, True), (0.7, True)):
            turns = played(Judge(kit, models), round(share * games), rng)
            more = equations(kit, turns, models[SPANS])
            models[rules] = {**solved(kit, matrix + more[0], side + more[1], prior), **spread_weights(turns)}
            if is_kept:  # the first rounds' play is too poor to learn from for long
                matrix, side = matrix + more[0], side + more[1]
            print(rules, share, {tile: models[rules][tile] for tile in "?SZEQUV"}, flush=True)
        if not prior:
            models[OTHER_LANGUAGES] = {**solved(kit, matrix, side, {}, lettered=False), **spread_weights(turns)}
    return models


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=12_000, help="of Scrabble; each other game gets a fifth as many")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    WEIGHTS.write_text(json.dumps(fit(options.games, options.seed), indent=0) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
