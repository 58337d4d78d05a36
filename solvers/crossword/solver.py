"""Crosswords: a fill-in if there is a list, a clued one if it came as a picture, and otherwise a grid to fill."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from solvers.answer import Answer, Entry, Slot, Solution
from solvers.crossword import clued
from solvers.crossword.fills import Effort, FillSearch, Found
from solvers.crossword.grid import Run, runs_of
from solvers.crossword.merit import merits
from solvers.crossword.network import Meter
from solvers.crossword.vocabulary import Task, from_lexicon, from_list
from solvers.errors import InputError
from solvers.puzzle import Puzzle
from solvers.search import Search

VOWELS = "AEIOU"
MAX_NAMED = 6
CLUED = (
    "The clues are not read, so only letters that the dictionary forces are given, with each started slot's likeliest "
    "words. Any whole fill is one of many, and is unlikely to be the answer."
)


def solve(puzzle: Puzzle, search: Search) -> Answer:
    runs = runs_of(puzzle)
    if not runs:
        raise InputError("The grid has no slot of two cells or more. Write _ for an empty cell and . for a block.")
    listed = [puzzle.language.fold(word) for word in puzzle.words]
    if listed or all(run.filled for run in runs):
        task = from_list(puzzle, runs, listed, {})
    else:
        task = from_lexicon(puzzle, runs, search.lexicon, merits(search.lexicon))
    is_clued = puzzle.pictured and not listed and bool(task.gaps)
    found = _fills(task, runs, search, _effort(len(task.gaps), is_clued and not search.improve), bool(listed))

    fills = [task.words(fill) for fill in found.fills]
    solutions = tuple(filter(None, (_solution(puzzle, runs, words) for words in fills)))
    blamed = [] if found.whole else [run for run in task.runs if run not in fills[0]]
    answer = Answer(
        "solved" if found.whole else "partial" if solutions else "unsolved",
        solutions,
        None if found.whole else _failure(task, blamed, found.exhaustive, bool(listed)),
        missing=_unplaced(puzzle, solutions[0] if solutions else ()),
        slots=_slots(runs, clued.candidates(task, Meter(search.expired)), blamed),
        exhaustive=found.exhaustive,
    )
    if is_clued and solutions:
        message = CLUED if found.whole or not found.exhaustive else f"{CLUED} {answer.message}"
        return replace(answer, status="partial", message=message, forced=clued.forced_letters(task, fills))
    if found.whole and answer.missing:
        return replace(answer, notices=(f"The grid is full without {_named(answer.missing)}.",))
    return answer


def _effort(gaps: int, brief: bool) -> Effort:
    size = max(gaps, 20)
    if brief:
        return Effort(choosy=400 * size, first=1000 * size, mending=500 * size, more=500 * size, last=0)
    more = min(8000 * size, 1_000_000)
    return Effort(
        choosy=3000 * size, first=20_000 * size, mending=min(4000 * size, 3_000_000), more=more, last=math.inf
    )


def _fills(task: Task, runs: Sequence[Run], search: Search, effort: Effort, listed: bool) -> Found:
    if not task.gaps:
        return Found([{}], whole=True, exhaustive=True)
    shown = {letter for run in runs for letters in run.shown for letter in letters}
    if listed or not shown & {*VOWELS} or shown - {*VOWELS, "Y"}:
        return FillSearch(task.gaps, task.wanted, search, effort).fills()

    # Only vowels are shown, so it may be that all of them are.
    consonants = "".join(letter for letter in task.gaps[0].bank.alphabet if letter not in {*VOWELS, *shown})
    gaps = [
        gap._replace(options=gap.bank.matching(letters or consonants for letters in run.shown))
        for run, gap in zip(task.runs, task.gaps, strict=True)
    ]
    strict = FillSearch(gaps, task.wanted, search, effort).whole_fills()
    if len(strict.fills) == search.top:
        return strict._replace(exhaustive=False)
    if not strict.whole:
        return FillSearch(task.gaps, task.wanted, search, effort).fills()
    free = FillSearch(task.gaps, task.wanted, search, effort._replace(first=effort.choosy)).whole_fills()
    fills = strict.fills + [fill for fill in free.fills if fill not in strict.fills]
    return Found(fills[: search.top], True, free.exhaustive)


def _solution(puzzle: Puzzle, runs: Sequence[Run], words: Mapping[Run, str]) -> Solution:
    placed = ((run, words.get(run, run.pattern)) for run in runs if run.filled or run in words)
    locked = puzzle.locked
    return tuple(Entry(word, run.path, played=run.filled or word in locked) for run, word in placed)


def _slots(runs: Sequence[Run], candidates: Mapping[Run, Sequence[str]], blamed: Sequence[Run]) -> tuple[Slot, ...]:
    at_fault = set(blamed)
    return tuple(
        Slot(r.number, r.path[0], r.direction, len(r.path), r.pattern, tuple(candidates.get(r, ())), r in at_fault)
        for r in runs
    )


def _unplaced(puzzle: Puzzle, solution: Solution) -> tuple[str, ...]:
    spellings = {puzzle.language.fold(word): word for word in puzzle.words}
    left = Counter(map(puzzle.language.fold, puzzle.words)) - Counter(entry.word for entry in solution)
    return tuple(spellings[word] for word in left.elements())


def _failure(task: Task, blamed: Sequence[Run], proved: bool, listed: bool) -> str:
    names = _named([run.name for run in blamed])
    if not proved:
        left = f" The best partial fill leaves {names} open." if blamed else ""
        return (
            f"The search ran out of time, so a fill may still exist.{left} Raise --time-limit, or try another --seed."
        )
    source = "the list" if listed else "the dictionary"
    remedy = "Check the list and the grid." if listed else "Change the letters there, or add words with --add-words."
    hopeless = [f"{run.name} ({run.pattern})" for run, gap in zip(task.runs, task.gaps, strict=True) if not gap.options]
    if hopeless:
        return f"No fill exists: no word of {source} fits {_named(hopeless)}. {remedy}"
    if not blamed:
        return "No fill exists that has every locked word. Unlock one."
    return f"No fill exists with the words of {source}; the best partial fill leaves {names} open. {remedy}"


def _named(names: Sequence[str]) -> str:
    rest = len(names) - MAX_NAMED
    return ", ".join(names[:MAX_NAMED]) + (f" and {rest} more" if rest > 0 else "")
