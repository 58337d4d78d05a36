"""From a puzzle to its answer: search until a cover is convincing, and admit it when none is."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from solve_shot.solvers import meaning
from solve_shot.solvers.answer import Answer, Solution
from solve_shot.solvers.errors import InputError, TooLargeError
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.notice import CUT_SHORT, Notice
from solve_shot.solvers.search import Search
from solve_shot.solvers.strands.candidates import LENIENT, Candidates, Rules
from solve_shot.solvers.strands.explore import Explorer
from solve_shot.solvers.strands.locks import Locked, place_locks
from solve_shot.solvers.strands.pieces import Pieces, Strands
from solve_shot.solvers.strands.puzzle import StrandsPuzzle
from solve_shot.solvers.strands.ranking import Ranking, rank
from solve_shot.solvers.trace import Tracer

MIN_LENGTH = 4
MAX_TILES = 256
UNCONVINCED = 0.6  # an answer is partial if the chance that the search has missed the real one is higher
# The search ends once that chance is below this, after each round in turn. The later ones seldom find more.
CONVINCED = (0.05, 0.25, 0.45, UNCONVINCED)
SURE_ENOUGH = 0.7  # a first solution that is less likely than this comes with a notice
_LEAST_WORTH = -3.0  # of a word that is offered without a cover

UNCONVINCING = Notice(
    "unconvincing",
    "This covers the board, but does not look like a real answer. Check the letters and the count; "
    "the first words are the likeliest.",
)
CLOSE_CALL = Notice("close-call", "Another solution may be the game's. Play the first words first.")
ODD_WORDS = Notice(
    "odd-words", "Some of these words look out of place. Check the letters, and play the first words first."
)
OTHER_COUNT = Notice(
    "other-count",
    "No cover with a count of {count} was found, but these {found} words cover the board. "
    "Check the count, which includes the spangram.",
)
NO_COVER = Notice("no-cover", "No cover of the board was found: {cause}, or give a word that you know.")


def solve(puzzle: StrandsPuzzle, search: Search) -> Answer:
    explorer = explorer_for(puzzle, search)
    ranking = _explore(explorer, search.improve)
    answer = _solved(explorer, ranking, search) if ranking else _uncovered(explorer, search)
    if puzzle.language == ENGLISH and not explorer.rules.meanings:
        return replace(answer, notices=(*answer.notices, meaning.NOT_INSTALLED))
    return answer


def explorer_for(puzzle: StrandsPuzzle, search: Search) -> Explorer:
    """Checks the puzzle, and traces its words."""
    if (tiles := len(puzzle.board.tiles)) > MAX_TILES:
        raise TooLargeError(f"The board has {tiles:,} tiles, and the limit for Strands is {MAX_TILES}. Check the game.")
    shortest = search.min_length or MIN_LENGTH
    tracer = Tracer(puzzle.board, puzzle.language, search.expired)
    locks = place_locks(puzzle.lock, tracer)
    if puzzle.count:
        _check_count(puzzle.count, shortest, locks, tracer)
    rules = Rules(puzzle, shortest, meaning.load_associations() if puzzle.language == ENGLISH else None)
    return Explorer(rules, Pieces(tracer, search.lexicon, locks), search.expired)


def _check_count(count: int, shortest: int, locks: list[Locked], tracer: Tracer) -> None:
    letters = sum(max(map(len, face.choices), default=0) for face in tracer.faces.values())
    letters -= sum(len(tracer.language.fold(lock.word)) for lock in locks)
    tiles = len(tracer.faces) - sum(max(map(len, lock.paths)) for lock in locks)
    if count < len(locks) + (tiles > 0):
        problem = f"{len(locks)} were taken{' and tiles are left over' if tiles > 0 else ''}"
    elif count > (most := len(locks) + letters // shortest):
        problem = f"it has room for {most} of {shortest} letters or more"
    else:
        return
    raise InputError(f"The board cannot hold a count of {count} words: {problem}. Correct the count, or leave it out.")


def _explore(explorer: Explorer, improve: bool) -> Ranking | None:
    ranking = None
    for number, _ in enumerate(explorer.rounds(improve)):
        if len(explorer.covers) > (len(ranking.covers) if ranking else 0):
            ranking = rank(explorer.covers, explorer.pieces, explorer.rules)
            explorer.covers = list(ranking.covers)
        if ranking and ranking.unfound < CONVINCED[min(number, len(CONVINCED) - 1)] and not improve:
            break
    return ranking


def _solved(explorer: Explorer, ranking: Ranking, search: Search) -> Answer:
    solutions = _solutions(explorer, ranking, search.top)
    notices = (CUT_SHORT,) * (not explorer.pieces.complete or (search.expired() and not search.improve))
    if ranking.unfound > UNCONVINCED:
        return Answer("partial", solutions, (UNCONVINCING,), notices)
    if ranking.chances[0] < SURE_ENOUGH:
        notices = (ODD_WORDS if ranking.unfound > sum(ranking.chances[1:]) else CLOSE_CALL, *notices)
    return Answer("solved", solutions, notices=notices)


def _solutions(explorer: Explorer, ranking: Ranking, top: int) -> tuple[Solution, ...]:
    """The best covers. Each has its surest words first, and those already played last."""
    pieces, (words, worth) = explorer.pieces, explorer.whole.words
    sureness: dict[int, float] = defaultdict(float)
    for code, share in zip(words.code.tolist(), np.exp(worth.clip(max=0)).tolist(), strict=True):
        sureness[code] += ranking.unfound * share
    for cover, chance in zip(ranking.covers, ranking.chances, strict=True):
        for code in cover.codes:
            sureness[code] += chance

    solutions = []
    for cover in ranking.covers[:top]:
        strands = cover.strands(pieces)
        entries = [strands.entry(place, spangram=place == 0) for place in range(len(strands))]
        order = np.lexsort(([-sureness[code] for code in cover.codes], [entry.played for entry in entries]))
        solutions.append(tuple(entries[place] for place in order))
    return tuple(solutions)


def _uncovered(explorer: Explorer, search: Search) -> Answer:
    """The likeliest theme words, and why there is no more."""
    puzzle, pieces = explorer.rules.puzzle, explorer.pieces
    unusable = pieces.unusable_cells()
    if puzzle.count and not unusable and (other := _with_any_count(explorer, search)):
        return Answer("partial", (other,), (OTHER_COUNT.about(count=puzzle.count, found=len(other)),))

    words, worth = Candidates(explorer.rules, pieces.free, Strands.of(pieces, []), LENIENT).likeliest_words()
    entries = [words.entry(place) for place in range(len(words))]
    fresh = [entry for entry, value in zip(entries, worth, strict=True) if not entry.played and value > _LEAST_WORTH]
    played = [entry for entry in entries if entry.played]
    shown = (*fresh[: puzzle.count and puzzle.count - len(played)], *played)
    leftover = puzzle.board.leftover(entry.path for entry in shown)
    if unusable:
        row, column = unusable[0]
        cause = f"no word uses the tile at row {row + 1} column {column + 1}. Check the letters"
    elif not leftover and not words.spans.any():
        cause = "none of these words touches two opposite sides. Check the words taken"
    elif search.expired():
        cause = "the search was cut short. Search longer"
    elif not pieces.complete:
        cause = "too many words fit the blank tiles. Fill some in"
    else:
        cause = "a letter may be wrong, or a word missing from the dictionary. Check the letters and the count"
    reasons = (NO_COVER.about(cause=cause),)
    if not shown:
        return Answer("unsolved", reasons=reasons, exhaustive=bool(unusable))
    return Answer("partial", (shown,), reasons, leftover=leftover, exhaustive=bool(unusable))


def _with_any_count(explorer: Explorer, search: Search) -> Solution | None:
    """A convincing cover with some other number of words."""
    rules = explorer.rules._replace(puzzle=replace(explorer.rules.puzzle, count=None))
    if search.expired() or not (free := Explorer(rules, explorer.pieces, search.expired)).search_whole(1):
        return None
    ranking = rank(free.covers, free.pieces, rules)
    return _solutions(free, ranking, 1)[0] if ranking.unfound < CONVINCED[1] else None
