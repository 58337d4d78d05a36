"""Crosswords: a file's own solution, a fill-in if there is a list, clues to answer, and otherwise a grid to fill."""

import math
from collections.abc import Sequence
from dataclasses import replace

from solve_shot.solvers.crossword import report
from solve_shot.solvers.crossword.entries import with_entries
from solve_shot.solvers.crossword.fills import Effort, FillSearch, Found
from solve_shot.solvers.crossword.grid import Run, runs_of
from solve_shot.solvers.crossword.prospects import prospects
from solve_shot.solvers.crossword.puzzle import Crossword, CrosswordAnswer
from solve_shot.solvers.crossword.stored import file_notices, stored_answer
from solve_shot.solvers.crossword.vocabulary import Task, from_lexicon, from_list
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.lexicon import Trait
from solve_shot.solvers.search import Search

VOWELS = frozenset("AEIOU")
ALL_VOWELS = 0.28  # the share of a grid's cells from which its vowels are taken to be all that it has
FEWEST_FOR_ALL_VOWELS = 10  # slots


def solve(puzzle: Crossword, search: Search) -> CrosswordAnswer:
    answer = stored_answer(puzzle) or _found_answer(puzzle, search)
    return replace(answer, notices=file_notices(puzzle.origin) + answer.notices)


def _found_answer(puzzle: Crossword, search: Search) -> CrosswordAnswer:
    runs = runs_of(puzzle, puzzle.bars)
    if not runs:
        raise InputError("The grid has no slot of two cells or more. Write _ for an empty cell and . for a block.")
    is_to_check = puzzle.is_clued and puzzle.clues and len(runs) > 1
    if puzzle.words or (all(run.filled for run in runs) and not is_to_check):
        task = from_list(puzzle, runs, [puzzle.language.fold(word) for word in puzzle.words], {})
        return _answer(puzzle, runs, task, FillSearch(task.gaps, task.wanted, search, _effort(task)).run(), search)
    is_pattern = len(runs) == 1 and puzzle.min_score is None and not puzzle.lock
    if puzzle.is_clued or (is_pattern and not search.lexicon.having(Trait.CUSTOM).any()):
        return _likeliest(puzzle, runs, search)

    lexicon = search.lexicon
    with search.untimed():
        lexicon = with_entries(lexicon)
    task, strict = from_lexicon(puzzle, runs, lexicon), Found([], whole=False, exhaustive=False)
    # Where only vowels are shown it may be that all of them are, so fills that add none come first.
    if asked := _without_more_vowels(puzzle, runs):
        strict = _narrowed_fills(task, asked, search)
        given = sum(tile in VOWELS for tile in puzzle.board.tiles.values()) / len(puzzle.board.tiles)
        is_published = given >= ALL_VOWELS and len(runs) >= FEWEST_FOR_ALL_VOWELS
        if is_published and not strict.whole and puzzle.min_score is None and not lexicon.having(Trait.CUSTOM).all():
            return _likeliest(puzzle, runs, search, asked)  # a published grid has answers that we lack
    return _answer(puzzle, runs, task, _fills(task, strict, search), search)


def _likeliest(puzzle: Crossword, runs: Sequence[Run], search: Search, asked: Sequence[Run] = ()) -> CrosswordAnswer:
    from solve_shot.solvers.crossword import answering  # a fill does without it

    return answering.answer(puzzle, runs, search, asked)


def _effort(task: Task) -> Effort:
    """Searches of the whole grid stop paying on big ones; mending does not."""
    size = max(len(task.gaps), 20)
    return Effort(start=2500 * min(size, 150), hunt=math.inf, mending=4000 * min(size, 750), more=8000 * min(size, 125))


def _without_more_vowels(puzzle: Crossword, runs: Sequence[Run]) -> list[Run]:
    """The open runs with only consonants in their empty squares; none, unless all the letters shown are vowels."""
    shown = {letter for run in runs for letters in run.shown for letter in letters}
    if not shown & VOWELS or not shown <= VOWELS | {"Y"}:
        return []
    consonants = "".join(letter for letter in puzzle.language.alphabet if letter not in VOWELS | shown)
    return [run._replace(shown=tuple(x or consonants for x in run.shown)) for run in runs if not run.filled]


def _narrowed_fills(task: Task, runs: Sequence[Run], search: Search) -> Found:
    pairs, effort = zip(runs, task.gaps, strict=True), _effort(task)
    gaps = [gap._replace(options=gap.options & gap.bank.matching(run.shown)) for run, gap in pairs]
    attempt = FillSearch(gaps, task.wanted, search, effort._replace(hunt=8 * effort.start))
    return Found([], whole=False, exhaustive=False) if attempt.impossible else attempt.run()


def _fills(task: Task, first: Found, search: Search) -> Found:
    """The best fills, after those of `first` if it has whole ones."""
    effort = _effort(task)
    if not first.whole:
        return FillSearch(task.gaps, task.wanted, search, effort).run()
    if len(first.fills) == search.top:
        return first._replace(exhaustive=False)
    free = FillSearch(task.gaps, task.wanted, search, effort._replace(hunt=effort.start)).run()
    fills = first.fills + [fill for fill in free.fills if free.whole and fill not in first.fills]
    return Found(fills[: search.top], whole=True, exhaustive=free.exhaustive)


def _answer(puzzle: Crossword, runs: Sequence[Run], task: Task, found: Found, search: Search) -> CrosswordAnswer:
    solutions = tuple(filter(None, (report.solution(puzzle, runs, task, fill) for fill in found.fills)))
    left_open = [run for gap, run in enumerate(task.runs) if gap not in found.fills[0]]
    missing = report.unplaced(puzzle, solutions[0] if solutions else ())
    candidates = prospects(task, found.fills if found.whole else (), search)
    return CrosswordAnswer(
        "solved" if found.whole else "partial" if solutions else "unsolved",
        solutions,
        () if found.whole else report.failure(puzzle, task.hopeless, left_open, missing, proved=found.exhaustive),
        notices=report.notices(missing, solutions[0], task.poor_words(found.fills[0])) if found.whole else (),
        missing=missing,
        slots=tuple(
            replace(
                report.slot(run, puzzle.clues.get(run.label), blamed=run in left_open),
                candidates=tuple(prospect.word for prospect in candidates.get(run, ())),
                fillable=tuple(prospect.fillable for prospect in candidates.get(run, ())),
            )
            for run in runs
        ),
        exhaustive=found.exhaustive,
    )
