"""Wider and wider beams, until the best solution is clear."""

from solvers.search import Search
from solvers.wordbrain.beam import Beam, Plan
from solvers.wordbrain.game import Game
from solvers.wordbrain.lines import Line, best_lines, oddness

WIDTHS = (60, 400, 2_500, 10_000)
FURTHER_WIDTHS = (30_000, 100_000)  # when asked to improve; the widest takes some 400 MB
SMALL_BOARD, SMALL_BOARD_WIDTH = 16, 10_000  # in tiles; the width is enough to search one to its end
DOUBTFUL = 1.5  # the oddness past which other orders and paths are tried too
DISORDER = 3.0  # what a solution loses, once, if its words are not in the slots' order
_SPARE_LINES = 15  # beyond those asked for, since their meanings may change their order
_WIDE_BOARD_COST = 8  # how much slower a board of more than 64 cells is

_AS_DEALT, _ANY_ORDER, _LOOSE = Plan(0), Plan(0, any_order=True), Plan(0, loose=True)


class Stages:
    """The searches of one level, and what they have found."""

    def __init__(self, game: Game, search: Search) -> None:
        self.game, self._search = game, search
        self.solutions: list[Line] = []
        self.openings: list[Line] = []  # lines that were not finished
        self.exhaustive = False
        self._best: Line | None = None
        self._leading = _AS_DEALT  # the kind of search that found it
        self._tried: set[Plan] = set()
        self._spent: set[Plan] = set()  # the kinds that have run to their end

    def run(self) -> "Stages":
        for stage, width in enumerate(WIDTHS + FURTHER_WIDTHS * self._search.improve):
            before, leading = self._best, self._leading
            self._try(leading, width)
            if stage and width != WIDTHS[-1] and self._doubtful:
                for other in _AS_DEALT, _ANY_ORDER, _LOOSE:
                    if other != leading:
                        self._try(other, width // 3)
            same = before and self._best and before.words == self._best.words
            if (same or leading in self._spent) and not (self._doubtful or self._search.improve):
                break
        if self._spent:  # there was little to search, so it may be cheap to be thorough
            small = len(self.game.level.board.tiles) <= SMALL_BOARD
            widest = WIDTHS[1] if self._best and not self._search.improve else WIDTHS[-1]
            self._try(_ANY_ORDER, SMALL_BOARD_WIDTH if small else widest)
        return self

    @property
    def _doubtful(self) -> bool:
        """Lengths in rising or falling order may well have been sorted by whoever typed them."""
        lengths = [slot.length for slot in self.game.slots]
        maybe_sorted = len(set(lengths)) > 2 and sorted(lengths) in (lengths, lengths[::-1])
        untried = maybe_sorted and _ANY_ORDER not in self._tried
        return untried or not self._best or oddness(self._best, self.game) > DOUBTFUL

    def _try(self, kind: Plan, width: int) -> None:
        if kind in self._spent or self._search.expired():
            return
        self._tried.add(kind)
        plan = kind._replace(width=width // _WIDE_BOARD_COST if self.game.frame.wide else width)
        beam = Beam(self.game, plan, self._search.expired).run()
        if beam.complete:
            self._spent.add(kind)
            self.exhaustive |= kind.any_order or len({slot.length for slot in self.game.slots}) == 1
        for line in best_lines(beam, len(self.game.slots), self._search.top + _SPARE_LINES) if beam.finished else ():
            in_order = [move.slot.length for move in line.moves] == [slot.length for slot in self.game.slots]
            self.solutions.append(line := line._replace(score=line.score - DISORDER * (not in_order)))
            if not self._best or line.score > self._best.score + 0.01:
                self._best, self._leading = line, kind
        if not self._best:
            for depth in range(1, len(beam.layers)):
                self.openings += best_lines(beam, depth, self._search.top)
