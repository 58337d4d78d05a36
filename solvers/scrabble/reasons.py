"""Why one move is worse than another, in a few plain words."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from solve_shot.solvers.board import BLANK
from solve_shot.solvers.letter_values import split_tiles
from solve_shot.solvers.lexicon import NO_WORD
from solve_shot.solvers.scrabble.endgame import Endgame
from solve_shot.solvers.scrabble.openings import Openings
from solve_shot.solvers.scrabble.valuation import Valuation

WORTH_SAYING = 0.3  # of the weightiest reason's points
STANDS_OUT = 3.5  # points, for a tile that is good or bad to keep by itself
IN_REACH = 0.5  # the words that a rack can expect to make on a premium square, for that to count as open
_TIMES = {2: "double", 3: "triple", 4: "quadruple"}


def reasons(valuation: Valuation, best: int, other: int) -> tuple[str, ...]:
    """The weightiest first. `It` is the other move."""
    weighed = [(points, words) for points, words in _differences(valuation, best, other) if points > 0]
    weighed.sort(reverse=True)
    said = tuple(words for points, words in weighed[:2] if points >= WORTH_SAYING * weighed[0][0])
    return said or ("it wins fewer of the simulated games",) * (other in valuation.wins and best != other)


def _differences(valuation: Valuation, best: int, other: int) -> Iterator[tuple[float, str]]:
    """Each with the points that it is worth to the best move."""
    moves, order = valuation.moves, valuation.puzzle.order
    fewer = int(moves.score[best] - moves.score[other])
    yield fewer, f"it scores {fewer} less"
    if valuation.endgame:
        gap = valuation.points[best] - valuation.points[other]
        yield gap - fewer, _ending(valuation, valuation.endgame, best, other)
    elif order != "score":
        yield valuation.keeps[best] - valuation.keeps[other], _keeping(valuation, best, other)
    if {best, other} <= valuation.opens.keys():
        if (more := valuation.opens[other] - valuation.opens[best]) > 0:
            yield more, _opening(valuation, best, other)
        left = max(0, valuation.tracker.in_bag - moves.spent[other] * (moves.word[other] != NO_WORD))
        yield valuation.tempo[other] - valuation.tempo[best], f"it leaves {left or 'nothing'} in the bag"


def _keeping(valuation: Valuation, best: int, other: int) -> str:
    moves, judge = valuation.moves, valuation.judge
    ours, theirs = (moves.kit.written(moves.racks.counts[moves.leave[move]]) for move in (best, other))
    kept, stuck = Counter(split_tiles(ours)), Counter(split_tiles(theirs))
    if not valuation.tracker.in_bag:
        return f"it leaves {theirs} on the rack" if ours else "the best move goes out"
    if BLANK in kept - stuck:
        return f"the best move keeps {({1: 'a blank', 2: 'both blanks'}).get(kept[BLANK], 'the blanks')}"
    worth = {tile: judge.tile_worth(tile, valuation.pool) for tile in kept + stuck}
    if (
        (tile := max(kept - stuck, key=worth.__getitem__, default=None))
        and worth[tile] > STANDS_OUT
        and tile not in stuck
    ):
        return f"the best move keeps the {tile}"
    if (tile := min(stuck - kept, key=worth.__getitem__, default=None)) and worth[tile] < -STANDS_OUT:
        return f"it leaves you with {theirs}"
    return f"the best move keeps better tiles ({ours or 'none'}, not {theirs or 'none'})"


def _opening(valuation: Valuation, best: int, other: int) -> str:
    """By the word premiums that the opponent could reach now, after the best move and after the other."""
    moves = valuation.moves
    boards = np.concatenate([moves.boards, moves.boards_after(np.array([best, other]))])
    now, after_best, after_other = Openings(moves.kit, boards, valuation.pool.repeat(3, axis=0)).reach(
        valuation.judge.spans
    )
    factors = moves.kit.word_factor * (after_other > IN_REACH) * (after_best < after_other / 3)
    if (factor := factors[square := factors.argmax()]) > 1:
        premium = f"a {_TIMES[factor]} word"
        return f"it leaves {premium} open" if now[square] > IN_REACH else f"it opens {premium}"
    return "it gives the opponent better places to score"


def _ending(valuation: Valuation, endgame: Endgame, best: int, other: int) -> str:
    ours, theirs = endgame.line(best), endgame.line(other)
    if not valuation.puzzle.game.last_round:
        if not ours:
            return "the best move goes out"
        if len(theirs) % 2 and theirs[-1].word != NO_WORD and not len(ours) % 2 and ours[-1].word != NO_WORD:
            return "it lets the opponent go out first"
    if ours and theirs and theirs[0].score > ours[0].score:
        return f"it lets the opponent score {theirs[0].score}"
    return "the best move leaves more to score afterwards"
