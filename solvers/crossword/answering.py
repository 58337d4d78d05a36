"""A crossword with one right answer: its clues answered as far as they can be, and every guess marked as one."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from solve_shot.solvers import meaning
from solve_shot.solvers.crossword import report
from solve_shot.solvers.crossword.clues import joint
from solve_shot.solvers.crossword.clues.clue import Clue, look_cryptic
from solve_shot.solvers.crossword.clues.joint import Belief
from solve_shot.solvers.crossword.clues.odds import Answerer, Question, answerer_for
from solve_shot.solvers.crossword.entries import with_entries
from solve_shot.solvers.crossword.fills import rough_fill
from solve_shot.solvers.crossword.grid import Run
from solve_shot.solvers.crossword.puzzle import Crossword, CrosswordAnswer, CrosswordEntry
from solve_shot.solvers.crossword.vocabulary import check_words, from_lexicon
from solve_shot.solvers.lexicon import Lexicon
from solve_shot.solvers.notice import CUT_SHORT, Notice
from solve_shot.solvers.search import Search

CANDIDATES = 5
LISTED = 20  # candidates of a lone pattern
CONSIDERED = 60  # of each slot's, when the grid is written in
SURE = 0.98
FIRM = 0.9
UNCLUED_SURE = 0.995  # without a clue, only a word that little else could be
MOST_SLOTS = 600  # that are answered together

CRYPTIC = Notice(
    "cryptic", "These clues look cryptic, which is beyond this solver: it goes mostly by letters and lengths."
)
STRAY_CLUES = Notice("stray-clues", "The grid has no slot for {slots}. Check the grid and the numbers.", doubt="clues")
NO_MODEL = meaning.NOT_INSTALLED._replace(
    template="Clues were matched by their words alone. Run `solve-shot --setup` once to match their meanings too."
)
BOOK_SKIPPED = Notice("book-skipped", "Rows or files of the clue book that were skipped: {count:,}.", once=True)
UNSURE = Notice("unsure", "{sure} of the {slots} open slots are sure. The other answers are guesses.")
ONLY_GUESSES = Notice(
    "only-guesses", "No answer is sure, so these are only the likeliest words. More letters will help."
)
NO_CLUES = Notice("no-clues", "There is no clue to go by.", 'Give one with --clues "12A: Bright, as a day".')
NO_ANSWER = Notice("no-answer", "No known word is as long as the open slots. Check the grid.")
UNKNOWN_ANSWER = Notice("unknown-answer", "No known word fits {slots}: a letter is wrong, or it is a name or a phrase.")


def answer(puzzle: Crossword, runs: Sequence[Run], search: Search, asked: Sequence[Run] = ()) -> CrosswordAnswer:
    """`asked` are the runs with narrower patterns, if something more is known of their letters."""
    check_words(puzzle, runs)
    texts = dict(puzzle.clues)
    if len(runs) == len(texts) == 1:  # a slot that is typed alone keeps the number that it has in the player's grid
        texts = {runs[0].label: texts.popitem()[1]}
    open_runs = [run for run in asked or runs if not run.filled]
    clues = {run.label: Clue.of(texts.get(run.label, "")) for run in open_runs}
    telling = [run for run in open_runs if clues[run.label].words or any(run.shown) or len(runs) == 1][:MOST_SLOTS]
    is_clued, is_cryptic = any(clue.words for clue in clues.values()), look_cryptic(clues.values())

    lexicon = search.lexicon
    with search.untimed():
        lexicon = with_entries(lexicon)
        book = puzzle.clue_book(puzzle.language) if puzzle.clue_book and telling else None
        answerer = answerer_for(lexicon, book, with_model=bool(meaning.load())) if telling else None
    beliefs = _beliefs(puzzle, telling, clues, answerer, search) if answerer else {}
    words = _written_in(runs, beliefs, puzzle.locked - {run.pattern for run in runs if run.filled})
    sure = _sure(words, {name for name in beliefs if clues[name].words and not is_cryptic})
    written = {name: belief.word for name, belief in words.items()}
    written |= _guessed_around(puzzle, runs, written, {run.label for run in telling}, lexicon, search)
    fills = [written]
    if len(runs) == 1 and not sure and not puzzle.lock:
        fills = [{runs[0].label: belief.word} for belief in beliefs[runs[0].label][: search.top]]

    hopeless = [run for run in runs if any(run.shown) and beliefs.get(run.label) == []]
    solutions = tuple(
        filter(None, (_solution(puzzle, runs, fill, sure if fill == written else set()) for fill in fills))
    )
    is_solved = len(sure) == len(open_runs) and puzzle.locked <= {entry.word for entry in solutions[0]}
    strays = sorted(texts.keys() - {run.label for run in runs})
    notices = [
        (CRYPTIC, is_cryptic),
        (NO_MODEL, is_clued and answerer and answerer.lacks_model),
        (STRAY_CLUES.about(slots=report.named(strays)), strays),
        (BOOK_SKIPPED.about(count=book and book.skipped), book and book.skipped),
        (CUT_SHORT, search.expired()),
    ]
    count = max(LISTED, search.top) if len(runs) == 1 else CANDIDATES
    return CrosswordAnswer(
        "solved" if is_solved else "partial" if solutions else "unsolved",
        solutions,
        ()
        if is_solved
        else _reasons(len(sure), len(open_runs), hopeless, is_clued=bool(texts), any_word=bool(written)),
        notices=tuple(notice for notice, applies in notices if applies),
        slots=tuple(
            replace(
                report.slot(run, texts.get(run.label), blamed=run in hopeless),
                candidates=tuple(belief.word for belief in beliefs.get(run.label, ())[:count]),
                chances=tuple(round(belief.chance, 3) for belief in beliefs.get(run.label, ())[:count]),
            )
            for run in runs
        ),
        exhaustive=not solutions and not search.expired(),
    )


def _beliefs(
    puzzle: Crossword, runs: Sequence[Run], clues: Mapping[str, Clue], answerer: Answerer, search: Search
) -> dict[str, list[Belief]]:
    """Each run's likeliest answers. One that time does not reach is left out."""
    questions, slots = [Question(clues[run.label], run.shown) for run in runs], {}
    for number, odds in answerer.odds(questions):
        slots[runs[number]] = joint.Slot(questions[number], odds, puzzle.language, puzzle.banned)
        if search.expired():
            break
    crossings = joint.crossings_of(list(slots.values()), [run.squares for run in slots])
    joint.propagate(crossings, answerer.spelling, answerer.composer, search.expired)
    return {run.label: slot.likeliest(max(CONSIDERED, search.top)) for run, slot in slots.items()}


def _written_in(runs: Sequence[Run], beliefs: Mapping[str, list[Belief]], locked: frozenset[str]) -> dict[str, Belief]:
    """Words that agree where they cross: the locked ones where they suit best, and then the likeliest first."""
    open_runs = {run.label: run for run in runs if not run.filled}
    offers = [(belief.chance, name, belief.word) for name in beliefs for belief in beliefs[name]]
    homes = [(_likeness(word, beliefs.get(name, ())), name, word) for word in locked for name in open_runs]
    offers = [*sorted(homes, reverse=True), *sorted(offers, reverse=True)]
    used, letters, words = {run.pattern for run in runs if run.filled}, dict[Hashable, str](), dict[str, Belief]()
    for chance, name, word in offers:
        run = open_runs[name]
        if name in words or (word in used and (chance < SURE or word in locked)) or not run.fits(word):
            continue
        if all(letters.get(square, letter) == letter for square, letter in zip(run.squares, word, strict=True)):
            letters.update(zip(run.squares, word, strict=True))
            is_placed = word in locked and sum(other.fits(word) for other in open_runs.values()) == 1
            words[name] = Belief(word, 1.0 if is_placed else chance)
            used.add(word)
    return words


def _sure(words: Mapping[str, Belief], clued: set[str]) -> set[str]:
    """Wrong answers prop each other up, so the more of a grid is in doubt, the more is asked of each answer."""
    firm = (sum(words[name].chance >= FIRM for name in clued & words.keys()) + 1) / (len(clued) + 1)
    doubts = {name: (1 - (SURE if name in clued else UNCLUED_SURE)) * firm**3 for name in words}
    return {name for name, belief in words.items() if 1 - belief.chance <= doubts[name]}


def _likeness(word: str, beliefs: Sequence[Belief]) -> float:
    """The chance that this is the slot's answer; or, if it is not among them, a little for each letter in common."""
    shared = np.array([sum(map(str.__eq__, word, belief.word)) for belief in beliefs])
    return float(0.1 ** (len(word) - shared) @ np.array([belief.chance for belief in beliefs]))


def _guessed_around(
    puzzle: Crossword,
    runs: Sequence[Run],
    words: Mapping[str, str],
    answered: set[str],
    lexicon: Lexicon,
    search: Search,
) -> dict[str, str]:
    """Any words that fit, for the slots of which nothing is known."""
    letters = {square: x for run in runs for square, x in zip(run.squares, words.get(run.label, ""), strict=False)}
    blank = [run for run in runs if not run.filled and run.label not in answered and run.label not in words]
    blank = [run._replace(shown=tuple(letters.get(square, "") for square in run.squares)) for run in blank]
    if not (blank := [run for run in blank if not run.filled]):
        return {}
    task = from_lexicon(replace(puzzle, lock=(), ban=(*puzzle.ban, *words.values())), blank, lexicon)
    return {run.label: word for run, word in task.words(rough_fill(task.gaps, search)).items()}


def _solution(
    puzzle: Crossword, runs: Sequence[Run], words: Mapping[str, str], sure: set[str]
) -> tuple[CrosswordEntry, ...]:
    locked = puzzle.locked
    placed = ((run, words.get(run.label, run.pattern)) for run in runs if run.filled or run.label in words)
    return tuple(
        CrosswordEntry(
            word,
            run.path,
            played=run.filled or (run.label in sure and word in locked),
            guessed=not run.filled and run.label not in sure,
        )
        for run, word in placed
    )


def _reasons(sure: int, slots: int, hopeless: Sequence[Run], *, is_clued: bool, any_word: bool) -> tuple[Notice, ...]:
    unknown = (UNKNOWN_ANSWER.about(slots=report.with_patterns(hopeless)),) * bool(hopeless)
    if sure == slots:
        return (report.LOCKS_CLASH,)
    if not any_word:
        return unknown or (NO_ANSWER,)
    return *(NO_CLUES,) * (not is_clued), UNSURE.about(sure=sure, slots=slots) if sure else ONLY_GUESSES, *unknown
