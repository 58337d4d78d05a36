"""What a board offers to the player whose turn is next, with no search of the words.

Each span has a chance that a rack from the pool makes a word there, and a likely score. A board's features say how
many lines are likely to offer such a rack more than each of several scores.
"""

from functools import cached_property

import numpy as np

from solve_shot.solvers.linear import Weights, weighed
from solve_shot.solvers.scrabble.kit import AS_BLANK, WALL, Boards, Counts, Floats, Kit, Numbers
from solve_shot.solvers.scrabble.lines import Lines, Spans
from solve_shot.solvers.scrabble.placing import Crossings
from solve_shot.solvers.scrabble.rules import RACK_SIZE

BINS, BIN_POINTS = 40, 3
LEVELS = (8, 15, 22, 30, 40, 55, 80)  # points, less the bonus for a whole rack
_OVER = (1 / (1 + (LEVELS / (BIN_POINTS * np.arange(0.5, BINS)[:, None])) ** 8)).astype(np.float32)  # by bin and level
# By kind of move: whether it takes the whole rack, and the standard deviations that the right dear tile adds.
KINDS = {"usual": (False, 0), "lucky": (False, 2), "very lucky": (False, 4), "bingo": (True, 0)}
BINGO_RACKS = 8  # one in so many makes a long word at all, and it then fits most places
PLENTY = (0.2, 2)  # lines, past which more add little
FEATURE_NAMES = tuple(f"{kind} over {level}, of {many}" for kind in KINDS for many in PLENTY for level in LEVELS)


class Openings:
    """`pools` has a row for each board."""

    def __init__(self, kit: Kit, boards: Boards, pools: Counts) -> None:
        self.kit, self.lines = kit, Lines(kit, boards)
        lines, allowed = self.lines, Crossings(kit, self.lines).allowed
        # By empty square: the share of the pool that fits there, and the mean and the variance of those tiles' values.
        weights = pools[:, :-1] + np.float32(0.01)
        powers = (weights / weights.sum(axis=1, keepdims=True))[..., None] * kit.values[:-1, None] ** np.arange(3)
        moments, crossed = powers.sum(axis=1)[lines.board], np.flatnonzero(lines.crosses & (allowed != 0))
        fits = (allowed[crossed, None] & kit.bits[: kit.blank]) != 0
        moments[crossed] = np.einsum("sl,slp->sp", fits, powers[lines.board[crossed]])
        self.fit, self.mean = np.log(moments[:, 0]), moments[:, 1] / moments[:, 0]
        self.variance = (moments[:, 2] / moments[:, 0] - self.mean**2).clip(min=0)

        # A span reaches an anchor, and stops short of a wall or of a square where nothing fits.
        ranks = np.arange(len(allowed))
        anchors = lines.joins | lines.crosses | (lines.is_opening[lines.board] & kit.centre[lines.place])
        stops = np.where(allowed == 0, ranks, np.where(lines.codes[lines.run_end] == WALL, ranks + 1, len(ranks)))
        fewest = _least_from(np.where(anchors, ranks, len(ranks))) - ranks + 1
        fewest += (fewest == 1) & ~(lines.joins & (allowed & allowed[lines.twin] != 0))
        many = ((_least_from(stops) - ranks).clip(max=RACK_SIZE) - fewest + 1).clip(min=0)
        count = np.arange(many.sum()) + (fewest + many - many.cumsum()).repeat(many)
        self.spans = Spans(lines, ranks.repeat(many), count)
        self.board = lines.board[self.spans.first]

    def span_features(self) -> dict[str, Floats]:
        """For the log-odds that a rack makes a word on each span."""
        lines, spans = self.lines, self.spans
        count, through = spans.count, spans.end - spans.start - spans.count
        fit, is_single, is_whole = spans.total(self.fit), count == 1, count == RACK_SIZE
        anywhere, at_start, at_end = self._letter_odds
        inside = anywhere.take(lines.codes).cumsum()
        is_long = (through > 1) & ~is_single
        return {
            "span": np.ones(len(count), np.float32),
            "one tile": is_single,
            "two tiles": count == 2,
            "whole rack": is_whole,
            "tiles": count,
            "tiles squared": count**2,
            "fit": fit,
            "fit by tiles": fit * count,
            "fit of one tile": self.fit[lines.twin[spans.first]] * is_single,
            "cross-words": spans.total(lines.crosses),
            "through a tile": through == 1,
            "through several": is_long,
            "letters through": through.clip(max=5) * is_long,
            "tiles if through several": count * is_long,
            "common letters": (inside[spans.end - 1] - inside[spans.start - 1]) * ~is_single,
            "first letter": at_start.take(lines.codes)[spans.start] * ~is_single,
            "last letter": at_end.take(lines.codes)[spans.end - 1] * ~is_single,
        }

    @cached_property
    def _letter_odds(self) -> Floats:
        """By code: how much more often than the average letter it is in a word, at its start and at its end."""
        kit = self.kit
        step = len(kit.taken) // 8000 + 1
        words = np.flatnonzero(kit.taken[::step] & (kit.spelt.lengths[::step] <= RACK_SIZE + 1)) * step
        letters, lengths = kit.spelt.letters_of(words), kit.spelt.lengths[words].astype(np.intp)
        places = letters[np.arange(letters.shape[1]) < lengths[:, None]], letters[:, 0]
        odds = np.zeros((3, WALL + 1), np.float32)
        for row, seen in zip(odds, (*places, letters[np.arange(len(words)), lengths - 1]), strict=True):
            counts = np.bincount(seen, minlength=kit.blank) + len(seen) / 500 + 1
            row[: kit.blank] = row[AS_BLANK : AS_BLANK + kit.blank] = np.log(counts / counts.mean())
        return odds

    def scores(self) -> tuple[Floats, Floats]:
        """By span: the mean score of a word there, without the bonus for a whole rack, and its standard deviation."""
        lines, spans = self.lines, self.spans
        word, cross = spans.word_factor, lines.cross_factor
        mean, variance = lines.letter_factor * self.mean, lines.letter_factor**2 * self.variance
        fixed = spans.fixed - self.kit.rules.bingo * (spans.count == RACK_SIZE)
        spread = word * (word * spans.total(variance) + 2 * spans.total(variance * cross))
        spread += spans.total(variance * cross**2)
        return fixed + word * spans.total(mean) + spans.total(mean * cross), np.sqrt(spread.clip(min=0))

    def _chances(self, span_weights: Weights) -> Floats:
        return np.asarray(1 / (1 + np.exp(-weighed(self.span_features(), span_weights).clip(min=-30))))

    def reach(self, span_weights: Weights) -> Floats:
        """By board and square: how many of the spans that would put a tile there a rack can expect to fill."""
        lines, spans, chances = self.lines, self.spans, self._chances(span_weights)
        size = len(lines.square) + 1
        covered = (np.bincount(spans.first, chances, size) - np.bincount(spans.beyond, chances, size)).cumsum()[:-1]
        reach = np.zeros(len(lines.codes), np.float32)
        reach[lines.square] = covered + covered[lines.twin]
        return reach.reshape(-1, self.kit.size)

    def features(self, span_weights: Weights) -> Floats:
        """A row for each board, as FEATURE_NAMES has them."""
        is_whole, chances, (mean, deviation) = self.spans.count == RACK_SIZE, self._chances(span_weights), self.scores()
        walls = (self.lines.codes == WALL).cumsum()
        line, boards, columns = walls[self.spans.start], len(self.lines.is_opening), []
        for whole, luck in KINDS.values():
            bins = line * BINS + ((mean + luck * deviation) / BIN_POINTS).astype(np.intp).clip(max=BINS - 1)
            by_score = np.bincount(bins, chances * (is_whole == whole), walls[-1] * BINS).astype(np.float32)
            expected = by_score.reshape(boards, -1, BINS) @ _OVER * (BINGO_RACKS if whole else 1)
            lines = (1 - np.exp(-expected)).sum(axis=1)  # the spans of one line stand or fall together
            columns += [np.log1p(lines / many) for many in PLENTY]
        return np.concatenate(columns, axis=1, dtype=np.float32)


def _least_from(numbers: Numbers) -> Numbers:
    """At each place, the least of those from there on."""
    return np.minimum.accumulate(numbers[::-1])[::-1]
