"""What is said of a turn's moves, in the terminal, on the overlay and on a page alike."""

from collections.abc import Iterator
from itertools import cycle, groupby

from solve_shot import directions
from solve_shot.solvers.answer import Entry
from solve_shot.solvers.letter_values import join_tiles, split_tiles
from solve_shot.solvers.scrabble.advice import Advice, Comparison, Formed, Reply
from solve_shot.solvers.scrabble.puzzle import Scrabble

LAST_ROUND = "This allows for one more move by the opponent. If they have had their last, play the highest score."


def name(move: Entry) -> str:
    if move.swap is None:
        return move.word
    return f"Swap {move.swap}" if move.swap else "Pass"


def place(move: Entry | Reply) -> str:
    path = move.path
    return f"{directions.place(path[0])}, {'across' if path[0][0] == path[1][0] else 'down'}" if path else ""


def points(count: float) -> str:
    return f"{count:.0f} point{'s' * (round(count) != 1)}"


def prospects(move: Formed, puzzle: Scrabble) -> Iterator[str]:
    """How the game ends after it, or how likely that is to be a win."""
    if move.wins is not None:
        yield f"wins {move.wins:.0%}" + " from level scores" * (not puzzle.scores)
    if (lead := move.outcome) is not None:
        if not puzzle.scores:
            yield f"{'gains' if lead >= 0 else 'loses'} {points(abs(lead))} by the end"
        else:
            yield f"{'wins' if lead > 0 else 'loses'} by {abs(lead)}" if lead else "ties"


def line(move: Formed) -> str:
    """The rest of an endgame."""
    steps = (f"play {step.word} for {step.score} at {place(step)}" if step.word else "pass" for step in move.line)
    return "then " + "; ".join(f"{who} {step}" for who, step in zip(cycle(("they", "you")), steps))


def comparisons(advice: Advice, puzzle: Scrabble) -> Iterator[str]:
    """The player's own move and the highest score, each beside the best."""
    if own := advice.own_move:
        verdict = f"number {own.rank:,} of {own.among:,}, and {_behind(own)}" if own.rank > 1 else "the best"
        yield f"Your move: {_named(own.move)}. It is {verdict}."
    if (highest := advice.highest) and puzzle.order != "score":
        if highest.rank > 1:
            yield f"Highest score: {_named(highest.move)}. It is {_behind(highest)}."
            if highest.move.line and puzzle.game.last_round and len(advice.unseen or "") < puzzle.rack_size:
                yield LAST_ROUND
        elif not any(move[0].gain for move in advice.solutions):
            yield "The best move also scores most."


def _named(move: Formed) -> str:
    return f"{move.word} for {move.score}, at {place(move)}" if move.path else name(move)


def _behind(other: Comparison) -> str:
    cost, is_reckoned = other.move.cost or 0, other.move.outcome is None
    if cost < 0.5:
        return "all but as good as the best"
    return f"{'about ' * is_reckoned}{points(cost)} worse" + f": {', and '.join(other.why)}" * bool(other.why)


def tiles(advice: Advice, puzzle: Scrabble) -> Iterator[str]:
    if advice.unseen and advice.in_bag:
        yield f"Unseen, with {advice.in_bag} in the bag: {' '.join(_groups(advice.unseen))}"
    elif advice.unseen:
        yield f"The bag is empty, and the opponent holds {advice.unseen}."
        if not advice.exhaustive:
            yield "Each line is the best that was found; a longer search may find better for either side."


def _groups(unseen: str) -> Iterator[str]:
    return (join_tiles(group) for _, group in groupby(split_tiles(unseen)))
