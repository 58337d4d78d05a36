"""Fills as a solver's answer has them, and what to say when there is none."""

from collections import Counter
from collections.abc import Sequence

from solve_shot.solvers.answer import Solution
from solve_shot.solvers.crossword.grid import Run
from solve_shot.solvers.crossword.network import Fill
from solve_shot.solvers.crossword.puzzle import Crossword, CrosswordEntry, Slot
from solve_shot.solvers.crossword.vocabulary import Task
from solve_shot.solvers.notice import Notice

MAX_NAMED = 6
WEAKEST_NAMED = 3

SPARE_WORDS = Notice("spare-words", "The grid is full without {words}.", spoils=True)
WEAKEST = Notice("weakest", "Weakest in the fill: {words}.", spoils=True)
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
HOUSE_RULES = Notice("house-rules", "A fill has no word twice, no two forms of one word, and no vulgarity.")
LOWER_SCORE = Notice("lower-score", "Or lower the least score, which is {score}.")


def solution(puzzle: Crossword, runs: Sequence[Run], task: Task, fill: Fill) -> Solution:
    """An entry for each run that came filled or has a word. The words of a fill-in's list have no score."""
    words, locked = task.words(fill), puzzle.locked
    scores = {} if puzzle.words else {task.runs[gap]: task.gaps[gap].bank.score(word) for gap, word in fill.items()}
    placed = ((run, words.get(run, run.pattern)) for run in runs if run.filled or run in words)
    return tuple(
        CrosswordEntry(word, run.path, run.filled or word in locked, score=scores.get(run)) for run, word in placed
    )


def slot(run: Run, clue: str | None, *, blamed: bool) -> Slot:
    return Slot(run.number, run.path[0], run.direction, len(run.path), run.pattern, blamed=blamed, clue=clue)


def unplaced(puzzle: Crossword, entries: Solution) -> tuple[str, ...]:
    spellings = {puzzle.language.fold(word): word for word in puzzle.words}
    left = Counter(map(puzzle.language.fold, puzzle.words)) - Counter(entry.word for entry in entries)
    return tuple(spellings[word] for word in left.elements())


def notices(missing: Sequence[str], best: Solution, poor: Sequence[str]) -> tuple[Notice, ...]:
    """What to know of a whole fill."""
    scored = sorted((entry.score, entry.word) for entry in best if entry.score is not None and not entry.played)
    weakest = [f"{word} ({score})" for score, word in scored[:WEAKEST_NAMED] if score < scored[-1][0]]
    said = ((SPARE_WORDS, missing), (WEAKEST, weakest), (POOR_WORDS, poor))
    return tuple(notice.about(words=named(words)) for notice, words in said if words)


def failure(
    puzzle: Crossword, hopeless: Sequence[Run], left_open: Sequence[Run], missing: Sequence[str], *, proved: bool
) -> tuple[Notice, ...]:
    left = (LEFT_OPEN.about(slots=named([run.name for run in left_open])),) * bool(left_open)
    if not proved:
        return OUT_OF_TIME, *left
    source = "the list" if puzzle.words else "the dictionary"
    remedy = *(NOT_PLACED.about(words=named(missing)),) * bool(missing), CHECK_LIST if puzzle.words else CHANGE_GRID
    remedy += (LOWER_SCORE.about(score=puzzle.min_score),) * (puzzle.min_score is not None and not puzzle.words)
    if hopeless:
        return NO_WORD_FITS.about(source=source, slots=with_patterns(hopeless)), *remedy
    return (
        (NO_FILL.about(source=source), *(HOUSE_RULES,) * (not puzzle.words), *left, *remedy) if left else (LOCKS_CLASH,)
    )


def with_patterns(runs: Sequence[Run]) -> str:
    shown = {run: run.pattern if any(run.shown) else f"{len(run.shown)} letters" for run in runs}
    return named([f"{run.name} ({shown[run]})" for run in runs])


def named(names: Sequence[str]) -> str:
    rest = len(names) - MAX_NAMED
    return ", ".join(names[:MAX_NAMED]) + (f" and {rest} more" if rest > 0 else "")
