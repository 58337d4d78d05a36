"""What each move of a turn is worth, in points: a quick figure for all, and a closer look at those that contend."""

from collections.abc import Sequence

import numpy as np

from solve_shot.solvers.lexicon import LIKELY, Lexicon
from solve_shot.solvers.scrabble.endgame import Endgame, promise
from solve_shot.solvers.scrabble.equity import Judge
from solve_shot.solvers.scrabble.kit import Flags, Floats, Kit, Numbers
from solve_shot.solvers.scrabble.moves import Moves
from solve_shot.solvers.scrabble.puzzle import Scrabble
from solve_shot.solvers.scrabble.tracking import Tracker
from solve_shot.solvers.search import Search

FEWEST_WORDS = 1000  # with a shorter list no rack is better than another, so only the score counts
USUAL_RACK = 12  # points on an opponent's last rack
WEIGHED, SIMULATED, SOLVED = 16, (7, 12), 5  # how many moves get each closer look
# Work is counted in moves found.
ENDGAME_WORK, LONGEST_ENDGAME = 400_000, 20_000_000  # memory grows with it
LAST_TILES, LAST_TILES_WORK = 11, 550_000  # with so few in the bag, even a short simulation gains several points
WORK_A_SECOND = 900_000


class Valuation:
    """`points` ranks the moves. The other figures are the parts of it, by move, for those that have them."""

    def __init__(self, puzzle: Scrabble, lexicon: Lexicon, moves: Moves, tracker: Tracker) -> None:
        self.puzzle, self.lexicon, self.moves, self.tracker, kit = puzzle, lexicon, moves, tracker, moves.kit
        self.pool, in_bag = kit.counts(tracker.pool), np.array([min(tracker.in_bag, tracker.pool.total())])
        self.is_trusted = bool(np.count_nonzero(kit.taken) >= FEWEST_WORDS)
        self.judge = Judge(kit, None if self.is_trusted else {})
        self.opens, self.wins = dict[int, float](), dict[int, float]()
        self.is_nearly_over = self.is_trusted and tracker.is_exact and 0 < tracker.in_bag <= LAST_TILES
        self.endgame: Endgame | None = None
        if tracker.in_bag:
            self.keeps = self.judge.keeps(moves, self.pool, in_bag)
            self.tempo = self.judge.tempo(moves, in_bag)
        else:
            other = self.pool @ kit.values if tracker.is_exact else np.array([USUAL_RACK])
            self.keeps = self.is_trusted * (promise(moves, other) - moves.score)
            self.tempo = 0 * self.keeps
        parts = {"score": 0 * self.keeps, "leave": self.keeps}.get(puzzle.order or "", self.keeps - self.tempo)
        self.points: Floats = (moves.score + parts).astype(np.float32)

    def look_closer(self, allowed: Flags, asked: Sequence[int], search: Search) -> None:
        """At the best of the `allowed` moves, and at others whose worth is wanted."""
        tracker, others = self.tracker, np.array(asked, np.intp)
        if tracker.in_bag:
            self._weigh_openings(self._best(allowed, max(WEIGHED, search.top)), others)
            if search.improve and self.is_trusted:
                count, work = int(np.clip(search.top, *SIMULATED)), WORK_A_SECOND * search.time_limit
                self._simulate(self._best(allowed, count), others, work, search)
            elif self.is_nearly_over and not self.puzzle.pictured:  # a screenshot has had its wait already
                self._simulate(self._best(allowed, SIMULATED[0]), others, LAST_TILES_WORK, search)
        elif tracker.is_endgame:
            self._solve(allowed, others, search)

    def _best(self, allowed: Flags, count: int) -> Numbers:
        numbers = np.flatnonzero(allowed)
        return numbers[np.argsort(-self.points[numbers], kind="stable")[:count]]

    def _revise(self, numbers: Numbers, points: Floats, contenders: Numbers) -> None:
        """The other moves shift with these, and stay behind the contenders."""
        shifted = self.points + (points - self.points[numbers]).mean()
        self.points[numbers] = points
        shifted = shifted.clip(max=self.points[contenders].min(initial=points.max()) - 0.01)
        shifted[numbers] = points
        self.points = shifted

    def _weigh_openings(self, contenders: Numbers, others: Numbers) -> None:
        numbers = _either(contenders, others)
        opens = self.judge.opens(self.moves, numbers, self.pool)
        self.opens = dict(zip(numbers.tolist(), opens.tolist(), strict=True))
        self._revise(numbers, self.points[numbers] - opens, contenders)

    def _safe_kit(self) -> Kit:
        """For later turns, in which each side keeps to words that the game is likely to take."""
        chances = self.lexicon.chance_taken(np.arange(len(self.lexicon)), self.puzzle.family)
        return Kit(self.puzzle, self.lexicon, self.moves.kit.taken & (chances >= LIKELY))

    def _simulate(self, contenders: Numbers, others: Numbers, work: float, search: Search) -> None:
        from solve_shot.solvers.scrabble.simulation import Simulation

        numbers, in_bag = (
            _either(contenders, others),
            min(self.tracker.in_bag, int(self.pool.sum()) - self.puzzle.rack_size),
        )
        simulation = Simulation(Judge(self._safe_kit()), self.moves, numbers, self.pool, in_bag, self.puzzle.lead)
        if simulation.run(work, np.random.default_rng(search.seed), search.expired):
            points, wins = simulation.results(self.points[numbers])
            self.wins = dict(zip(numbers.tolist(), wins.tolist(), strict=True))
            self._revise(numbers, points, contenders)

    def _solve(self, allowed: Flags, others: Numbers, search: Search) -> None:
        puzzle, count = self.puzzle, max(SOLVED, search.top)
        # Whoever drew the last tile has the last turn, and is usually short of tiles.
        turns = puzzle.game.last_round * (1 + (len(puzzle.held) == puzzle.rack_size))
        work = WORK_A_SECOND * search.time_limit * search.improve
        self.endgame = Endgame(self._safe_kit(), self.moves, self.pool, allowed, others, turns)
        self.endgame.search(int(np.clip(work, ENDGAME_WORK, LONGEST_ENDGAME)), count, search.expired)
        numbers, values = np.array(list(self.endgame.values().items())).T
        best = numbers[allowed[numbers]][np.argsort(-values[allowed[numbers]], kind="stable")[:count]]
        self._revise(numbers, values.astype(np.float32), best)


def _either(some: Numbers, others: Numbers) -> Numbers:
    """As np.union1d, which is slow to import."""
    return np.array(sorted({*some.tolist(), *others.tolist()}))
