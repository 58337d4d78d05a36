"""What each part of Scrabble's `win` order adds: python -m benchmarks.scrabble_parts parts|improve

parts    Games against a player who takes the first move of the highest score, with one more part in each row. That
         player is weaker than `--order score`, which breaks ties by the leave. The luck of the draw
         is taken out of the margin: it has a mean of nothing, and the fitted worth of a rack measures it.
         Then some of the last row's endings are played with the search and without.
improve  Positions that are simulated twice. Each simulation chooses a move, and the other says what that gains.
"""

import argparse
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.lexicon import NO_WORD, custom, read_word_list
from solve_shot.solvers.scrabble.endgame import Endgame
from solve_shot.solvers.scrabble.equity import Judge
from solve_shot.solvers.scrabble.kit import Numbers
from solve_shot.solvers.scrabble.leaves import rack_features
from solve_shot.solvers.scrabble.moves import Moves, greatest
from solve_shot.solvers.scrabble.playouts import Tables
from solve_shot.solvers.scrabble.simulation import Simulation
from solve_shot.solvers.scrabble.valuation import ENDGAME_WORK, SIMULATED, WEIGHED, WORK_A_SECOND
from tools.fit_scrabble import SIDE_BY_SIDE, game_words, kit_for, new_games, self_play

Player = Callable[[Tables, Moves], Numbers]
REACH = 10  # points behind the best, past which what a move opens never makes it the best


def by_score(tables: Tables, moves: Moves) -> Numbers:
    return greatest(moves.score - (moves.word == NO_WORD) * (1 + moves.spent), moves.board, len(tables.own))


def weighed(judge: Judge, tables: Tables, moves: Moves) -> tuple[Numbers, np.ndarray]:
    """The moves that contend, and their equities with what they open."""
    equities = tables.equities(judge, moves)
    near = np.flatnonzero(equities > equities[greatest(equities, moves.board, len(tables.own))][moves.board] - REACH)
    near = near[np.lexsort((-equities[near], moves.board[near]))]
    near = near[np.arange(len(near)) - np.searchsorted(moves.board[near], moves.board[near]) < WEIGHED]
    return near, equities[near] - judge.opens(moves, near, tables.pools) * (tables.in_bag[moves.board[near]] > 0)


def players(judge: Judge) -> dict[str, Player]:
    whole = judge.kit.counts(judge.kit.rules.tiles_in(ENGLISH).bag)

    def by_leave(tables: Tables, moves: Moves) -> Numbers:
        count = len(tables.own)
        worths = judge.keeps(moves, whole.repeat(count, axis=0), np.full(count, 50)) * (tables.in_bag > 0)[moves.board]
        return greatest(moves.score + worths - (moves.word == NO_WORD) * (999 + 99 * moves.spent), moves.board, count)

    def with_openings(tables: Tables, moves: Moves) -> Numbers:
        near, equities = weighed(judge, tables, moves)
        return near[greatest(equities, moves.board[near], len(tables.own))]

    return {
        "fitted leaves": by_leave,
        "and swaps, the unseen tiles and the bag's count": lambda tables, moves: tables.best(judge, moves),
        "and what a move opens": with_openings,
    }


def play(judge: Judge, tables: Tables, sides: list[Player], rng: np.random.Generator, endings: list[Tables]):
    """The first side's margin in each game, and its luck. Each position in which the bag is newly empty is kept."""
    games, (margins, luck), sign = np.arange(len(tables.own)), np.zeros((2, len(tables.own))), 1
    while len(games):
        if sides[0] is not by_score:
            endings += [tables.only([game]) for game in np.flatnonzero((tables.in_bag == 0) & (tables.late < 2))]
        moves, bag = tables.moves(judge.kit), tables.pools - tables.other
        chosen = sides[0](tables, moves)
        tables.play(moves, chosen, rng)
        kept = moves.racks.counts[moves.leave[chosen]]
        got, due = (
            rack_features(judge.kit, rack, (tables.other - rack).sum(axis=1), bag, tables.in_bag) @ judge.rack
            for rack in (tables.other, kept)
        )
        luck[games] += sign * (got - due)
        margins[games] = -sign * tables.lead
        games, tables, sides, sign = games[~tables.is_over], tables.only(~tables.is_over), sides[::-1], -sign
    return margins, luck


def said(values: np.ndarray) -> str:
    return f"{values.mean():+.2f} (standard error {values.std() / np.sqrt(len(values)):.2f}, of {len(values)})"


def parts(judge: Judge, games: int, ended: int) -> None:
    for name, player in players(judge).items():
        results, endings = [], []
        for batch in range(games // SIDE_BY_SIDE):
            rng, sign = np.random.default_rng([1, batch // 2]), (-1) ** batch
            tables = new_games(judge.kit, SIDE_BY_SIDE, rng)
            results.append(sign * np.array(play(judge, tables, [player, by_score][::sign], rng, endings)))
        margins, luck = np.concatenate(results, axis=1)
        print(f"{name}: won {(np.sign(margins).mean() + 1) / 2:.3f}, margin {said(margins - luck)}", flush=True)

    def searching(tables: Tables, moves: Moves) -> Numbers:
        endgame = Endgame(judge.kit, moves, tables.other, np.ones(len(moves), bool), np.array([], int))
        endgame.search(ENDGAME_WORK, 5, bool)
        return np.array([max(values := endgame.values(), key=values.get)])

    gains = [
        [play(judge, tables.only([0]), [side, by_score], rng, [])[0][0] for side in (searching, player)]
        for tables in endings[:ended]
    ]
    print("the endgame's search adds", said(np.subtract(*np.transpose(gains))))


def gains_of_simulating(judge: Judge, positions: int, seconds: float) -> Iterator[tuple[float, float]]:
    """For each position: in points, and in the chance of winning."""
    rng = np.random.default_rng(2)
    turns = [tables.only([game]) for tables, *_ in self_play(judge, 1, rng) for game in np.flatnonzero(tables.in_bag)]
    for tables in (turns[number] for number in rng.choice(len(turns), positions, replace=False)):
        near, equities = weighed(judge, tables, moves := tables.moves(judge.kit))
        best, gains = np.argsort(-equities)[: SIMULATED[0]], []
        if len(best) == 1:
            yield 0, 0
            continue
        both = [Simulation(judge, moves, near[best], tables.pools, tables.in_bag[0], tables.lead[0]) for _ in range(2)]
        for simulation in both:
            simulation.run(WORK_A_SECOND * seconds, rng, bool)
        for chooser, other in (both, both[::-1]):
            chosen = chooser.results(equities[best])[0].argmax()
            gains.append([(rows[:, chosen] - rows[:, 0]).mean() for rows in (np.array(other.leads), other.chances)])
        yield tuple(np.mean(gains, axis=0))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=["parts", "improve"])
    parser.add_argument("--dictionary", type=Path)
    parser.add_argument("--games", type=int, default=1440)
    parser.add_argument("--positions", type=int, default=100, help="endings, or positions to simulate")
    parser.add_argument("--time-limit", type=float, default=10)
    options = parser.parse_args()
    listed = options.dictionary and custom(read_word_list(options.dictionary.read_text(), ENGLISH), ENGLISH)
    judge = Judge(kit_for("scrabble", listed or game_words()))
    if options.what == "parts":
        parts(judge, options.games, options.positions)
    else:
        points, chances = np.transpose(list(gains_of_simulating(judge, options.positions, options.time_limit)))
        print(f"a turn gains {said(points)} points, and {said(100 * chances)} in a hundred of winning")


if __name__ == "__main__":
    main()
