"""Fills as a solver's answer has them, and what to say when there is none."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from solve_shot.solvers.answer import Entry, Solution
from solve_shot.solvers.crossword.grid import Run
from solve_shot.solvers.crossword.puzzle import Crossword, Slot
from solve_shot.solvers.notice import Notice

MAX_NAMED = 6

SPARE_WORDS = Notice("spare-words", "The grid is full without {words}.", spoils=True)
POOR_WORDS = Notice(
    "poor-words", "The fill has obscure or low-scored words: {words}.", "Try --improve, or --ban them.", spoils=True
)
OUT_OF_TIME = Notice(
    "out-of-time",
    "The search ran out of time, so a fill may still exist.",
    "Raise --time-limit, or try another --seed.",
)
LEFT_OPEN = Notice("left-open", "The best partial fill leaves {slots} open.")
NO_FILL = Notice("no-fill", "No fill exists with the words of {source}.")
NO_WORD_FITS = Notice("no-word-fits", "No fill exists: no word of {source} fits {slots}.")
LOCKS_CLASH = Notice("locks-clash", "No fill exists that has every word that was taken. Take one back.")
NOT_PLACED = Notice("not-placed", "Not placed: {words}.", spoils=True)
CHECK_LIST = Notice("check-list", "Check the list and the grid.")
CHANGE_GRID = Notice("change-grid", "Change the grid there.", "Or add words with --add-words.")
UNREAD_CLUES = Notice(
    "unread-clues",
    "The clues are not read, so a fill is one of many and is unlikely to be the answer. "
    "Go by the letters that the dictionary forces, and by each started slot's likeliest words.",
)
UNKNOWN_ANSWER = Notice("unknown-answer", "No known word fits {slots}: a letter is wrong, or it is a name or a phrase.")


def solution(puzzle: Crossword, runs: Sequence[Run], words: Mapping[Run, str]) -> Solution:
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


def unplaced(puzzle: Crossword, entries: Solution) -> tuple[str, ...]:
    spellings = {puzzle.language.fold(word): word for word in puzzle.words}
    left = Counter(map(puzzle.language.fold, puzzle.words)) - Counter(entry.word for entry in entries)
    return tuple(spellings[word] for word in left.elements())


def notices(missing: Sequence[str], poor: Sequence[str]) -> tuple[Notice, ...]:
    """What to know of a whole fill."""
    said = ((SPARE_WORDS, missing), (POOR_WORDS, poor))
    return tuple(notice.about(words=named(words)) for notice, words in said if words)


def failure(
    puzzle: Crossword, hopeless: Sequence[Run], left_open: Sequence[Run], missing: Sequence[str], *, proved: bool
) -> tuple[Notice, ...]:
    left = (LEFT_OPEN.about(slots=named([run.name for run in left_open])),) * bool(left_open)
    if not proved:
        return OUT_OF_TIME, *left
    source = "the list" if puzzle.words else "the dictionary"
    remedy = *(NOT_PLACED.about(words=named(missing)),) * bool(missing), CHECK_LIST if puzzle.words else CHANGE_GRID
    if hopeless:
        return NO_WORD_FITS.about(source=source, slots=with_patterns(hopeless)), *remedy
    return (NO_FILL.about(source=source), *left, *remedy) if left else (LOCKS_CLASH,)


def clued_caveat(hopeless: Sequence[Run]) -> tuple[Notice, ...]:
    return UNREAD_CLUES, *(UNKNOWN_ANSWER.about(slots=with_patterns(hopeless)),) * bool(hopeless)


def with_patterns(runs: Sequence[Run]) -> str:
    shown = {run: run.pattern if any(run.shown) else f"{len(run.shown)} letters" for run in runs}
    return named([f"{run.name} ({shown[run]})" for run in runs])


def named(names: Sequence[str]) -> str:
    rest = len(names) - MAX_NAMED
    return ", ".join(names[:MAX_NAMED]) + (f" and {rest} more" if rest > 0 else "")
