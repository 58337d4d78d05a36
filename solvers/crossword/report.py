"""Fills as a solver's answer has them, and what to say when there is none."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from solve_shot.solvers.answer import Entry, Slot, Solution
from solve_shot.solvers.crossword.grid import Run
from solve_shot.solvers.puzzle import Puzzle

MAX_NAMED = 6


def solution(puzzle: Puzzle, runs: Sequence[Run], words: Mapping[Run, str]) -> Solution:
    """An entry for each run that came filled or has a word."""
    placed = ((run, words.get(run, run.pattern)) for run in runs if run.filled or run in words)
    locked = puzzle.locked
    return tuple(Entry(word, run.path, played=run.filled or word in locked) for run, word in placed)


def slots(runs: Sequence[Run], candidates: Mapping[Run, Sequence[str]], blamed: Collection[Run]) -> tuple[Slot, ...]:
    at_fault = set(blamed)
    return tuple(
        Slot(r.number, r.path[0], r.direction, len(r.path), r.pattern, tuple(candidates.get(r, ())), r in at_fault)
        for r in runs
    )


def unplaced(puzzle: Puzzle, entries: Solution) -> tuple[str, ...]:
    spellings = {puzzle.language.fold(word): word for word in puzzle.words}
    left = Counter(map(puzzle.language.fold, puzzle.words)) - Counter(entry.word for entry in entries)
    return tuple(spellings[word] for word in left.elements())


def notices(missing: Sequence[str], poor: Sequence[str]) -> tuple[str, ...]:
    """What to know of a whole fill."""
    said = {
        f"The grid is full without {named(missing)}.": missing,
        f"The fill has obscure or low-scored words: {named(poor)}. Try --improve, or --ban them.": poor,
    }
    return tuple(notice for notice, words in said.items() if words)


def failure(
    puzzle: Puzzle, hopeless: Sequence[Run], left_open: Sequence[Run], missing: Sequence[str], *, proved: bool
) -> str:
    names = named([run.name for run in left_open])
    if not proved:
        left = f" The best partial fill leaves {names} open." if left_open else ""
        return (
            f"The search ran out of time, so a fill may still exist.{left} Raise --time-limit, or try another --seed."
        )
    source = "the list" if puzzle.words else "the dictionary"
    remedy = "Check the list and the grid." if puzzle.words else "Change the grid there, or add words with --add-words."
    remedy = f"Not placed: {named(missing)}. {remedy}" if missing else remedy
    if hopeless:
        return f"No fill exists: no word of {source} fits {with_patterns(hopeless)}. {remedy}"
    if not left_open:
        return "No fill exists that has every locked word. Unlock one."
    return f"No fill exists with the words of {source}; the best partial fill leaves {names} open. {remedy}"


def clued_caveat(hopeless: Sequence[Run]) -> str:
    caveat = (
        "The clues are not read, so a fill is one of many and is unlikely to be the answer. "
        "Go by the letters that the dictionary forces, and by each started slot's likeliest words."
    )
    if not hopeless:
        return caveat
    return f"{caveat} No known word fits {with_patterns(hopeless)}: a letter is wrong, or it is a name or a phrase."


def with_patterns(runs: Sequence[Run]) -> str:
    shown = {run: run.pattern if any(run.shown) else f"{len(run.shown)} letters" for run in runs}
    return named([f"{run.name} ({shown[run]})" for run in runs])


def named(names: Sequence[str]) -> str:
    rest = len(names) - MAX_NAMED
    return ", ".join(names[:MAX_NAMED]) + (f" and {rest} more" if rest > 0 else "")
