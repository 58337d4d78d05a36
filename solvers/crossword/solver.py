"""Crosswords: a fill-in if there is a list, a clued one if it came as a picture, and otherwise a grid to fill."""

import math
from collections.abc import Sequence

from solve_shot.solvers.crossword import clued, report
from solve_shot.solvers.crossword.fills import Effort, FillSearch, Found
from solve_shot.solvers.crossword.grid import Run, runs_of
from solve_shot.solvers.crossword.puzzle import Crossword, CrosswordAnswer
from solve_shot.solvers.crossword.vocabulary import Task, from_lexicon, from_list
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.notice import Notice
from solve_shot.solvers.search import Search

VOWELS = frozenset("AEIOU")

STORED = Notice(
    "stored-solution",
    "This is the solution stored in the file.",
    "For other fills, save the grid with --read and solve that.",
)
CORRECTED = Notice("corrected", "Letters that were entered wrongly, and are corrected here: {count}.")


def solve(puzzle: Crossword, search: Search) -> CrosswordAnswer:
    runs = runs_of(puzzle)
    if not runs:
        raise InputError("The grid has no slot of two cells or more. Write _ for an empty cell and . for a block.")
    if stored := _stored_answer(puzzle, runs):
        return stored
    if puzzle.words or all(run.filled for run in runs):
        task = from_list(puzzle, runs, [puzzle.language.fold(word) for word in puzzle.words], {})
        return _answer(puzzle, runs, task, FillSearch(task.gaps, task.wanted, search, _effort(task)).run(), search)
    task = from_lexicon(puzzle, runs, search.lexicon)
    if puzzle.pictured:
        return _clued_answer(puzzle, runs, task, search)
    return _answer(puzzle, runs, task, _fills(runs, task, search, _effort(task)), search)


def _effort(task: Task) -> Effort:
    """Searches of the whole grid stop paying on big ones; mending does not."""
    size = max(len(task.gaps), 20)
    return Effort(start=2500 * min(size, 150), hunt=math.inf, mending=4000 * min(size, 750), more=8000 * min(size, 125))


def _brief_effort(task: Task) -> Effort:
    size = min(max(len(task.gaps), 20), 500)
    return Effort(start=600 * size, hunt=1000 * size, mending=300 * size, more=200 * size)


def _fills(runs: Sequence[Run], task: Task, search: Search, effort: Effort) -> Found:
    """Where only vowels are shown it may be that all of them are, so fills that add none come first."""
    shown = {letter for run in runs for letters in run.shown for letter in letters}
    strict = Found([], whole=False, exhaustive=False)
    if shown & VOWELS and shown <= VOWELS | {"Y"}:
        consonants = "".join(letter for letter in task.gaps[0].bank.alphabet if letter not in VOWELS | shown)
        gaps = [
            gap._replace(options=gap.bank.matching(letters or consonants for letters in run.shown))
            for run, gap in zip(task.runs, task.gaps, strict=True)
        ]
        attempt = FillSearch(gaps, task.wanted, search, effort._replace(hunt=min(effort.hunt, 8 * effort.start)))
        strict = strict if attempt.impossible else attempt.run()
    if not strict.whole:
        return FillSearch(task.gaps, task.wanted, search, effort).run()
    if len(strict.fills) == search.top:
        return strict._replace(exhaustive=False)
    free = FillSearch(task.gaps, task.wanted, search, effort._replace(hunt=effort.start)).run()
    fills = strict.fills + [fill for fill in free.fills if free.whole and fill not in strict.fills]
    return Found(fills[: search.top], whole=True, exhaustive=free.exhaustive)


def _answer(puzzle: Crossword, runs: Sequence[Run], task: Task, found: Found, search: Search) -> CrosswordAnswer:
    fills = [task.words(fill) for fill in found.fills]
    solutions = tuple(filter(None, (report.solution(puzzle, runs, words) for words in fills)))
    left_open = [run for run in task.runs if run not in fills[0]]
    missing = report.unplaced(puzzle, solutions[0] if solutions else ())
    return CrosswordAnswer(
        "solved" if found.whole else "partial" if solutions else "unsolved",
        solutions,
        () if found.whole else report.failure(puzzle, task.hopeless, left_open, missing, proved=found.exhaustive),
        notices=report.notices(missing, task.poor_words(found.fills[0])) if found.whole else (),
        missing=missing,
        slots=report.slots(runs, clued.candidates(task, search), left_open),
        exhaustive=found.exhaustive,
    )


def _clued_answer(puzzle: Crossword, runs: Sequence[Run], task: Task, search: Search) -> CrosswordAnswer:
    """Candidates matter most here, so they come before the fills can use up the time."""
    slots = report.slots(runs, clued.candidates(task, search), task.hopeless)
    found = _fills(runs, task, search, _effort(task) if search.improve else _brief_effort(task))
    fills = [task.words(fill) for fill in found.fills]
    solutions = tuple(filter(None, (report.solution(puzzle, runs, words) for words in fills)))
    if not solutions:
        return _answer(puzzle, runs, task, found, search)
    message, forced = report.clued_caveat(task.hopeless), clued.forced_letters(task, fills)
    return CrosswordAnswer("partial", solutions, message, slots=slots, forced=forced, exhaustive=found.exhaustive)


def _stored_answer(puzzle: Crossword, runs: Sequence[Run]) -> CrosswordAnswer | None:
    """The solution that came in the puzzle's file, unless the board or the clues given since then rule it out."""
    origin = puzzle.origin
    if not origin or not origin.answer or origin.answer.tiles.keys() != puzzle.board.tiles.keys() or puzzle.words:
        return None
    words = {run: puzzle.language.fold("".join(origin.answer.tiles[cell] for cell in run.path)) for run in runs}
    if not all(run.fits(word) for run, word in words.items()):
        return None
    if puzzle.banned & {*words.values()} or puzzle.locked - {*words.values()}:
        return None
    notices = STORED, *(CORRECTED.about(count=origin.mistakes),) * bool(origin.mistakes)
    slots = report.slots(runs, {run: [word] for run, word in words.items() if not run.filled}, ())
    return CrosswordAnswer("solved", (report.solution(puzzle, runs, words),), notices=notices, slots=slots)
