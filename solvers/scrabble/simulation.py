"""Plays a few moves on against racks drawn from the unseen tiles, to see how often each wins.

Every move meets the same racks and the same draws. A game goes on for the opponent's reply and the player's next move,
and is then judged by the fitted weights; once the bag is empty it goes on to its end.
"""

from collections.abc import Callable
from itertools import count

import numpy as np

from solve_shot.solvers.scrabble.equity import Judge
from solve_shot.solvers.scrabble.kit import Counts, Floats, Numbers
from solve_shot.solvers.scrabble.leaves import STAGES
from solve_shot.solvers.scrabble.moves import Moves, greatest
from solve_shot.solvers.scrabble.playouts import Tables

SIDE_BY_SIDE = 32  # games
BOARD_WORK = 500  # what a search for moves costs on a board besides those that it finds, in moves
FEWEST_DEALS = 8
ENDING_ERROR = 15  # points, by which an ending that is played out quickly may differ from the real one
TIE_BREAK = 1e-3  # the chance of winning that a point is worth, where a game is all but won or lost
# In points, how far a move's equity may be from the truth: with a full bag, and more as it runs out.
EARLY_ERROR, LATE_ERROR = 3.0, 8.0


class Simulation:
    """Of the moves in `tried`, which are among the `first` of one board."""

    def __init__(self, judge: Judge, first: Moves, tried: Numbers, pool: Counts, in_bag: int, lead: int) -> None:
        self.judge, self.first, self.tried, self.in_bag, self.lead = judge, first, tried, in_bag, lead
        self.tiles = np.arange(pool.shape[1]).repeat(pool[0])
        self.leads: list[Floats] = []  # by deal and move: the player's, as far as it can be foreseen
        self.spreads: list[Floats] = []  # the standard deviation of what is still to come
        self.work = 0

    def run(self, work: float, rng: np.random.Generator, expired: Callable[[], bool]) -> bool:
        """Whether enough games were played to say anything."""
        deals = max(1, SIDE_BY_SIDE // len(self.tried))
        while self.work < work and not expired():
            bags = rng.permuted(np.tile(self.tiles, (deals, 1)), axis=1)[:, : self.in_bag + self.judge.kit.rack_size]
            leads, spreads = self._played(bags.repeat(len(self.tried), axis=0), np.tile(self.tried, deals), rng)
            self.leads += list(leads.reshape(deals, -1))
            self.spreads += list(spreads.reshape(deals, -1))
        return len(self.leads) >= FEWEST_DEALS

    def _played(self, bags: Numbers, chosen: Numbers, rng: np.random.Generator) -> tuple[Floats, Floats]:
        judge, first, kit = self.judge, self.first, self.judge.kit
        own = first.racks.counts[first.held].repeat(len(bags), axis=0)
        tables = Tables.dealt(kit, first.boards.repeat(len(bags), axis=0), own, bags)
        tables.lead = tables.lead + self.lead
        tables.play(first, chosen, rng)
        games, (leads, spreads, kept) = np.arange(len(bags)), np.zeros((3, len(bags)), np.float32)
        for turn in count(1):
            leads[games[tables.is_over]] = (-1) ** turn * tables.lead[tables.is_over]
            going = ~tables.is_over & ((tables.in_bag == 0) | (turn <= 2))
            if not going.any():
                break
            games, tables = games[going], tables.only(going)
            moves, pools, in_bag = tables.moves(kit), tables.pools, tables.in_bag
            equities = tables.equities(judge, moves)
            chosen = greatest(equities, moves.board, len(games))
            self.work += BOARD_WORK * len(games) + len(moves)
            if turn == 1:
                kept[games] = (equities - moves.score + judge.tempo(moves, in_bag))[chosen]
            elif turn == 2:
                leads[games] = tables.lead + equities[chosen] - judge.opens(moves, chosen, pools) - kept[games]
            tables.play(moves, chosen, rng)
            spreads[games] = np.where(tables.in_bag > 0, judge.spread(tables.in_bag), ENDING_ERROR)
        return leads, spreads

    @property
    def chances(self) -> Floats:
        """Of winning, by deal and move."""
        return _chance(np.array(self.leads), np.array(self.spreads))

    def results(self, equities: Floats) -> tuple[Floats, Floats]:
        """By move: its equity as the games revise it, and its chance of winning."""
        leads, spreads = np.array(self.leads), np.array(self.spreads)
        worths = self.chances + TIE_BREAK * leads
        slope = (_chance(leads + 1, spreads) - self.chances).mean() + TIE_BREAK  # for each point
        edges = (worths - worths.mean(axis=1, keepdims=True)) / slope
        error = EARLY_ERROR + LATE_ERROR * STAGES[" at the end"] ** self.in_bag
        trust = error**2 / (error**2 + edges.var(axis=0).mean() / len(edges))
        revised = trust * edges.mean(axis=0) + (1 - trust) * (equities - equities.mean())
        chances = self.chances.mean(axis=0) + (revised - edges.mean(axis=0)) * (slope - TIE_BREAK)
        return revised + equities.mean(), chances.clip(0, 1)


def _chance(leads: Floats, spreads: Floats) -> Floats:
    """Of ending ahead, by the logistic curve that is nearest to the normal one. A tie counts half."""
    return np.asarray(0.5 + 0.5 * np.tanh(0.85 * leads / (spreads + 0.01)), np.float32)
