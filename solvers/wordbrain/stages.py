"""Wider and wider beams, until the best solution is clear."""

from functools import cached_property

from solve_shot.solvers.search import Search
from solve_shot.solvers.wordbrain.beam import Beam, Plan
from solve_shot.solvers.wordbrain.game import Game
from solve_shot.solvers.wordbrain.lines import DOUBTFUL, UNKNOWN, Line, best_lines, oddness
from solve_shot.solvers.wordbrain.ranking import judged

WIDTHS = (60, 400, 2_000, 8_000)
FURTHER_WIDTHS = (30_000, 100_000)  # when asked to improve; memory grows with the width
SMALL_BOARD = 16  # tiles; such a board is searched to its end
MANY_SLOTS, CONVINCING = 10, -1.0  # and the oddness that most real levels with so many are under
# What a solution loses if its words are not in the slots' order, and if they are not laid as the game lays them.
DISORDER, OTHER_GAME = 3.0, 4.0
_SPARE_LINES = 15  # beyond those asked for, since their style may change their order
_MOST_OPENINGS = 5  # of each length, from each search
_WIDE_BOARD_COST = 8  # how much slower a board of more than 64 cells is

_AS_DEALT, _ANY_ORDER, _LOOSE, _PROSE = Plan(0), Plan(0, any_order=True), Plan(0, loose=True), Plan(0, prose=True)


class Stages:
    """The searches of one level, and what they have found."""

    def __init__(self, game: Game, search: Search) -> None:
        self.game, self._search = game, search
        self.solutions: list[Line] = []
        self.openings: list[Line] = []  # lines that were not finished
        self.gapped: Line | None = None  # a line with one unknown word, if that is likelier than any solution
        self.exhaustive = False
        self._small = len(game.level.board.tiles) <= SMALL_BOARD
        self._best: Line | None = None
        self._leading = _AS_DEALT  # the kind of search that found it
        self._guided = game  # with the words favoured that suit the style, once there seems to be one
        self._tried: set[Plan] = set()
        self._spent: set[Plan] = set()  # the kinds that have run to their end

    def run(self) -> "Stages":
        for width in WIDTHS + FURTHER_WIDTHS * self._search.improve:
            before, leading = self._best, self._leading
            if self.game.styles.meanings and not self._small and leading not in self._spent:
                self._follow_style()
            self._widen(width)
            steady = self._best and (leading in self._spent or (before and before.words == self._best.words))
            signs = [steady, width >= WIDTHS[-2], self._convincing()]
            if sum(map(bool, signs)) >= 2 and not self._search.improve:
                break
        if self._spent or self._small:
            self._try_every_order()
        if not self._best or oddness(self._best, self.game) > DOUBTFUL:
            self._try_gaps()
        return self

    def _widen(self, width: int) -> None:
        """The kind of search that has done best, and narrower ones of the other kinds while there is cause."""
        tried = self._leading
        if tried.any_order and not self._sorted:  # a narrow beam often misses the game's order, which is cheap to try
            self._try(_AS_DEALT, width)
            if self._leading.any_order:
                self._try(tried, width // 2)
        else:
            self._try(tried, width)
        if width in (WIDTHS[0], WIDTHS[-1]):
            return
        if not tried.prose and self._may_be_prose() and (width == WIDTHS[1] or not self._convincing()):
            self._try(_PROSE, width // 2)
        for other in _AS_DEALT, _ANY_ORDER, _LOOSE:
            if other != tried and self._doubtful():
                self._try(other, width // 4)

    def _follow_style(self) -> None:
        """Takes the style from the best solution or, failing one, from the first half of the likeliest line.

        Pictures may be expected from the level's shape alone.
        """
        game, styles = self.game, self.game.styles
        half = [line for line in self.openings if len(line.moves) == (len(game.slots) + 1) // 2]
        line = self._best or max(judged(half, game), key=lambda line: line.score, default=Line(0, ()))
        expected = max(game.odds, key=game.odds.__getitem__)
        if line.style == "theme" or styles.theme:
            self._guided = game.favouring(lambda words: styles.nearness(words.numbers, line.words))
        elif line.style == "pictures" or (line.style == "any" and expected == "pictures"):
            self._guided = self._as_pictures

    @cached_property
    def _as_pictures(self) -> Game:
        return self.game.favouring(lambda words: self.game.styles.suitability(words.numbers, "pictures"))

    @cached_property
    def _as_prose(self) -> Game:
        return self.game.favouring(lambda words: words.usages - words.chances)

    def _try_gaps(self) -> None:
        """Lets each slot in turn take any path, in case the dictionary lacks its answer."""
        width = WIDTHS[1] // (_WIDE_BOARD_COST if self.game.frame.wide else 3 if self._best else 1)
        for turn in range(len(self.game.slots)):
            beam = Beam(self._guided, Plan(width, gap=turn), self._search.expired).run()
            for line in judged(best_lines(beam, len(self.game.slots), 1), self.game) if beam.finished else ():
                rival = self.gapped or self._best
                if UNKNOWN in line.words and (not rival or line.score > rival.score):
                    self.gapped = line

    def _try_every_order(self) -> None:
        """Where there is little to search in one order, it may be cheap to search them all."""
        width = WIDTHS[-1] if self._small or not self._best else WIDTHS[1]
        self._try(_ANY_ORDER, width)
        if self._best and (self._leading.loose or self._oddly_laid(self._best)):
            self._try(_ANY_ORDER._replace(loose=True), width)

    def _may_be_prose(self) -> bool:
        """A sentence has its share of little words. Nothing else need hint at it, since those fit in anywhere."""
        lengths = [slot.length for slot in self.game.slots]
        return self.game.styles.english and len(lengths) > 2 and min(lengths) <= 3 and _AS_DEALT not in self._spent

    @property
    def _sorted(self) -> bool:
        """Lengths in rising or falling order may well have been sorted by whoever typed them."""
        lengths = [slot.length for slot in self.game.slots]
        return len(set(lengths)) > 2 and sorted(lengths) in (lengths, lengths[::-1])

    def _convincing(self) -> bool:
        """Many slots can be filled with passable words in many ways, so there they must be better than passable."""
        if not self._best or self._doubtful():
            return False
        return len(self.game.slots) < MANY_SLOTS or oddness(self._best, self.game) < CONVINCING

    def _doubtful(self) -> bool:
        if self._sorted and _ANY_ORDER not in self._tried:
            return True
        return not self._best or oddness(self._best, self.game) > DOUBTFUL or self._oddly_laid(self._best)

    def _oddly_laid(self, line: Line) -> bool:
        return sum(move.laying - self.game.loose_letter * len(move.spots) for move in line.moves) < -OTHER_GAME / 2

    def _try(self, kind: Plan, width: int) -> None:
        if kind in self._spent or self._search.expired():
            return
        self._tried.add(kind)
        plan = kind._replace(width=width // _WIDE_BOARD_COST if self.game.frame.wide else width)
        beam = Beam(self._as_prose if kind.prose else self._guided, plan, self._search.expired).run()
        if beam.complete:
            self._spent.add(kind)
            self.exhaustive |= kind.any_order or len({slot.length for slot in self.game.slots}) == 1
        if beam.finished:
            for line in judged(best_lines(beam, len(self.game.slots), self._search.top + _SPARE_LINES), self.game):
                self._keep(line, kind)
        if self._doubtful():
            for depth in range(1, min(len(beam.layers), len(self.game.slots))):
                self.openings += best_lines(beam, depth, min(self._search.top, _MOST_OPENINGS))

    def _keep(self, line: Line, kind: Plan) -> None:
        disordered = [move.slot.length for move in line.moves] != [slot.length for slot in self.game.slots]
        line = line.docked(DISORDER * disordered + OTHER_GAME * kind.loose)
        self.solutions.append(line)
        if not self._best or line.score > self._best.score:
            self._best, self._leading = line, kind._replace(any_order=disordered, prose=line.style == "sentence")
