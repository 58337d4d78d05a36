"""Many games played on side by side, a turn at a time: for simulation, and for the self-play that fits the weights."""

from dataclasses import dataclass, fields

import numpy as np

from solve_shot.solvers.lexicon import NO_WORD
from solve_shot.solvers.scrabble.endgame import promise, settlement
from solve_shot.solvers.scrabble.equity import Judge
from solve_shot.solvers.scrabble.kit import Boards, Counts, Flags, Floats, Kit, Numbers
from solve_shot.solvers.scrabble.moves import Moves, greatest
from solve_shot.solvers.scrabble.rack import Racks

MOST_IDLE_TURNS = 4  # in a row with no word, which end a game


@dataclass
class Tables:
    """Each array has a row for every game. All is from the side of the player whose turn it is."""

    boards: Boards
    own: Counts
    other: Counts
    bag: Numbers  # kinds, of which the first `in_bag` are left, and are drawn from the last
    in_bag: Numbers
    lead: Numbers
    idle: Numbers  # turns
    late: Numbers  # turns that began with the bag empty
    is_over: Flags

    @classmethod
    def dealt(cls, kit: Kit, boards: Boards, own: Counts, bag: Numbers) -> "Tables":
        """The opponent draws a rack, and then the player fills theirs."""
        zeros = np.zeros(len(bag), np.intp)
        tables = cls(boards, own.copy(), 0 * own, bag.copy(), zeros + bag.shape[1], zeros, zeros, zeros, zeros > 0)
        tables.other, tables.own = tables._filled(kit, tables.other), tables._filled(kit, tables.own)
        return tables

    def only(self, games: Numbers | Flags | slice) -> "Tables":
        return Tables(*(getattr(self, field.name)[games].copy() for field in fields(self)))

    @property
    def pools(self) -> Counts:
        return self.other + self._counted(np.arange(self.bag.shape[1]) < self.in_bag[:, None])

    def _counted(self, places: Flags) -> Counts:
        """The tiles at these places of the bags."""
        kinds = self.own.shape[1]
        numbers = (self.bag + kinds * np.arange(len(self.bag))[:, None])[places]
        return np.bincount(numbers, minlength=self.own.size).reshape(-1, kinds).astype(np.int16)

    def _filled(self, kit: Kit, kept: Counts) -> Counts:
        before, places = self.in_bag, np.arange(self.bag.shape[1])
        self.in_bag = (before - kit.rack_size + kept.sum(axis=1)).clip(min=0)
        return kept + self._counted((places >= self.in_bag[:, None]) & (places < before[:, None]))

    def moves(self, kit: Kit) -> Moves:
        racks = Racks(self.own)
        return Moves(kit, self.boards, racks, racks.whole, self.in_bag * (self.in_bag >= kit.rules.least_to_swap))

    def equities(self, judge: Judge, moves: Moves) -> Floats:
        """By move, without what it opens, which is slow to weigh."""
        guesses = moves.score + judge.keeps(moves, self.pools, self.in_bag) - judge.tempo(moves, self.in_bag)
        if not self.in_bag.all():
            guesses = np.where(self.in_bag[moves.board], guesses, promise(moves, self.other @ judge.kit.values))
        return guesses.astype(np.float32)

    def best(self, judge: Judge, moves: Moves) -> Numbers:
        return greatest(self.equities(judge, moves), moves.board, len(self.own))

    def play(self, moves: Moves, chosen: Numbers, rng: np.random.Generator) -> None:
        """Makes one move in each game, and turns to the other side."""
        kit, kept, is_word = moves.kit, moves.racks.counts[moves.leave[chosen]], moves.word[chosen] != NO_WORD
        self.late = self.late + (self.in_bag == 0)
        drawn = self._filled(kit, kept)
        for game in np.flatnonzero(~is_word & (moves.spent[chosen] > 0)):
            for kind in np.arange(len(kit.tiles)).repeat(self.own[game] - kept[game]):
                end, place = self.in_bag[game], rng.integers(self.in_bag[game] + 1)
                self.bag[game, end], self.bag[game, place] = self.bag[game, place], kind
                self.in_bag[game] += 1

        self.idle, is_out = np.where(is_word, 0, self.idle + 1), drawn.sum(axis=1) == 0
        ends = (self.late >= 2 if kit.rules.last_round else is_out) | (self.idle >= MOST_IDLE_TURNS)
        gain = moves.score[chosen] + ends * settlement(kit, drawn @ kit.values, self.other @ kit.values, is_out)
        self.lead, self.is_over = -(self.lead + gain * ~self.is_over), self.is_over | ends
        self.boards, self.own, self.other = moves.boards_after(chosen), self.other, drawn
