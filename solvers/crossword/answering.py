"""A crossword with one right answer: its clues answered as far as they can be, and every guess marked as one."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from solve_shot.solvers import meaning
from solve_shot.solvers.crossword import report
from solve_shot.solvers.crossword.clues import joint, trust
from solve_shot.solvers.crossword.clues.clue import Clue, look_cryptic
from solve_shot.solvers.crossword.clues.joint import Belief
from solve_shot.solvers.crossword.clues.mistakes import Mistake, Written, mistakes
from solve_shot.solvers.crossword.clues.odds import Answerer, Question, answerer_for
from solve_shot.solvers.crossword.entries import with_entries
from solve_shot.solvers.crossword.fills import rough_fill
from solve_shot.solvers.crossword.grid import EXTRA, Run
from solve_shot.solvers.crossword.puzzle import Crossword, CrosswordAnswer, CrosswordEntry, Slot
from solve_shot.solvers.crossword.vocabulary import check_words, from_lexicon
from solve_shot.solvers.lexicon import Lexicon
from solve_shot.solvers.notice import CUT_SHORT, Notice
from solve_shot.solvers.search import Search

CANDIDATES = 5
LISTED = 20  # candidates of a lone pattern
CONSIDERED = 60  # of each slot's, when the grid is written in
REPEATED = 0.98  # the least belief at which a word is written in twice
MOST_SLOTS = 600  # that are answered together

CRYPTIC = Notice(
    "cryptic",
    "These clues look cryptic. Anagrams, hidden words and initials are found; other words are only those that fit.",
)
STRAY_CLUES = Notice("stray-clues", "The grid has no slot for {slots}. Check the grid and the numbers.", doubt="clues")
NO_MODEL = meaning.NOT_INSTALLED._replace(
    template="Clues were matched by their words alone. Run `solve-shot --setup` once to match their meanings too."
)
BOOK_SKIPPED = Notice("book-skipped", "Rows or files of the clue book that were skipped: {count:,}.", once=True)
PROBABLY_WRONG = Notice("probably-wrong", "Check your grid: {slots} probably {has} a wrong letter.")
UNSURE = Notice("unsure", "{sure} of the {slots} open slots are sure. The other answers are guesses.")
ONLY_GUESSES = Notice(
    "only-guesses", "No answer is sure, so these are only the likeliest words. More letters will help."
)
NO_CLUES = Notice("no-clues", "There is no clue to go by.", 'Give one with --clues "12A: Bright, as a day".')
NO_ANSWER = Notice("no-answer", "No known word is as long as the open slots. Check the grid.")
UNKNOWN_ANSWER = Notice("unknown-answer", "No known word fits {slots}: a letter is wrong, or it is a name or a phrase.")


class Hearing(NamedTuple):
    """What the clues and the crossings say. A run that time does not reach is left out."""

    slots: dict[str, joint.Slot]  # the open runs', by label
    crossings: trust.Crossings
    beliefs: dict[str, list[Belief]]
    mistakes: list[Mistake]


def answer(puzzle: Crossword, runs: Sequence[Run], search: Search, asked: Sequence[Run] = ()) -> CrosswordAnswer:
    """`asked` are the runs with narrower patterns, if something more is known of their letters."""
    check_words(puzzle, runs)
    texts = {key: clue for key, clue in puzzle.clues.items() if not key.endswith(EXTRA)}
    if len(runs) == len(texts) == 1:  # a slot that is typed alone keeps the number that it has in the player's grid
        texts = {runs[0].label: texts.popitem()[1]}
    open_runs, questions = [run for run in runs if not run.filled], questions_of(puzzle, asked or runs, texts)
    lexicon = search.lexicon
    with search.untimed():
        lexicon = with_entries(lexicon)
        book = puzzle.clue_book(puzzle.language) if puzzle.clue_book and questions else None
        answerer = answerer_for(lexicon, book) if questions else None
    heard = hearing(puzzle, questions, answerer, search) if answerer else Hearing({}, {}, {}, [])
    words = written_in(runs, heard.beliefs, puzzle.locked - {run.pattern for run in runs if run.filled})
    sure = _sure(puzzle, runs, words, heard, with_book=bool(book))
    written = {name: belief.word for name, belief in words.items()}
    written |= _guessed_around(puzzle, runs, written, {run.label for run in questions}, lexicon, search)
    fills = [written]
    if len(runs) == 1 and not sure and not puzzle.lock:
        fills = [{runs[0].label: belief.word} for belief in heard.beliefs[runs[0].label][: search.top]]

    hopeless = [run for run in runs if any(run.shown) and heard.beliefs.get(run.label) == []]
    solutions = tuple(
        filter(None, (_solution(puzzle, runs, fill, sure if fill == written else set()) for fill in fills))
    )
    is_pattern = len(runs) == 1 and not puzzle.is_clued  # it asks for no more than words that fit
    is_whole = len(sure) == len(open_runs) or (is_pattern and solutions)
    is_solved = is_whole and puzzle.locked <= {entry.word for entry in solutions[0]}
    suspects = [run for run in runs if any(run in mistake.runs for mistake in heard.mistakes)]
    count = max(LISTED, search.top) if len(runs) == 1 else CANDIDATES
    slots = tuple(
        replace(
            _slot(run, texts.get(run.label), heard, count), blamed=run in hopeless + suspects, suspect=run in suspects
        )
        for run in runs
    )
    strays, named = sorted(texts.keys() - {run.label for run in runs}), [run.name for run in suspects]
    notices = [
        (PROBABLY_WRONG.about(slots=report.named(named), has="has" if len(named) == 1 else "have"), named),
        (CRYPTIC, any(slot.candidates and not slot.chances for slot in slots)),
        (NO_MODEL, texts and answerer and answerer.lacks_model),
        (STRAY_CLUES.about(slots=report.named(strays)), strays),
        (BOOK_SKIPPED.about(count=book and book.skipped), book and book.skipped),
        (CUT_SHORT, search.expired()),
    ]
    squares = {square for mistake in heard.mistakes for square in mistake.squares}
    return CrosswordAnswer(
        "solved" if is_solved else "partial" if solutions else "unsolved",
        solutions,
        ()
        if is_solved
        else _reasons(len(sure), len(open_runs), hopeless, is_clued=bool(texts), any_word=bool(written)),
        notices=tuple(notice for notice, applies in notices if applies),
        slots=slots,
        suspects=tuple(cell for cell in puzzle.board.tiles if (cell, 0) in squares),
        is_ranked=True,
        exhaustive=not solutions and not search.expired(),
    )


def questions_of(puzzle: Crossword, runs: Sequence[Run], texts: Mapping[str, str]) -> dict[Run, Question]:
    """For the runs of which something is known. A filled one is asked only to check the player's letters."""
    clues = {run: Clue.of(texts.get(run.label, "")) for run in runs if not run.filled or puzzle.is_clued}
    if len(runs) == 1 and not puzzle.is_clued:  # one everyday word is wanted, and not what a dense grid would have
        clues = {run: clue._replace(lengths=(len(run.shown),)) for run, clue in clues.items()}
    telling = [run for run, clue in clues.items() if clue.words or any(run.shown) or len(runs) == 1]
    is_cryptic = look_cryptic(clues.values())
    return {
        run: Question(
            clues[run], run.shown, is_cryptic and bool(clues[run].words), bool(clues[run].lengths or len(texts) == 1)
        )
        for run in sorted(telling, key=lambda run: run.filled)[:MOST_SLOTS]
    }


def hearing(puzzle: Crossword, questions: Mapping[Run, Question], answerer: Answerer, search: Search) -> Hearing:
    runs, slots, checked = list(questions), dict[Run, joint.Slot](), {}
    is_checked = puzzle.is_clued and len(runs) > 1  # then words that do not fit the letters count too
    asked = [it._replace(pattern=("",) * len(it.pattern)) if is_checked else it for it in questions.values()]
    for number, odds in answerer.odds(asked):
        if not (run := runs[number]).filled:
            slots[run] = joint.Slot(questions[run], odds.fitting(run.shown), puzzle.language, puzzle.banned)
        if is_checked and any(run.shown):
            checked[run] = odds
        if search.expired() and slots:
            break
    crossings = joint.crossings_of(list(slots.values()), [run.squares for run in slots])
    joint.propagate(crossings, answerer.spelling, answerer.composer, search.expired)
    alphabet = puzzle.language.alphabet
    written = [
        Written(run, odds, slots[run].heard if run in slots else np.ones((len(run.shown), len(alphabet))))
        for run, odds in checked.items()
    ]
    return Hearing(
        {run.label: slot for run, slot in slots.items()},
        crossings,
        {run.label: slot.likeliest(max(CONSIDERED, search.top)) for run, slot in slots.items()},
        mistakes(written, alphabet, answerer.spelling),
    )


def _slot(run: Run, clue: str | None, heard: Hearing, count: int) -> Slot:
    """Our chances mean nothing for a cryptic clue, so none is given."""
    slot = report.slot(run, clue, blamed=False)
    if not (beliefs := heard.beliefs.get(run.label, [])[:count]):
        return slot
    question, odds = heard.slots[run.label].question, heard.slots[run.label].odds
    words, chances = tuple(belief.word for belief in beliefs), tuple(round(belief.chance, 3) for belief in beliefs)
    reasons = tuple(odds.reasons.get(word, "") for word in words)
    is_cryptic = question.is_cryptic or reasons[0]
    return replace(slot, candidates=words, chances=() if is_cryptic else chances, reasons=reasons * any(reasons))


def written_in(runs: Sequence[Run], beliefs: Mapping[str, list[Belief]], locked: frozenset[str]) -> dict[str, Belief]:
    """Words that agree where they cross: the locked ones where they suit best, and then the likeliest first."""
    open_runs = {run.label: run for run in runs if not run.filled}
    offers = [(belief.chance, name, belief.word) for name in beliefs for belief in beliefs[name]]
    homes = [(_likeness(word, beliefs.get(name, ())), name, word) for word in locked for name in open_runs]
    offers = [*sorted(homes, reverse=True), *sorted(offers, reverse=True)]
    used, letters, words = {run.pattern for run in runs if run.filled}, dict[Hashable, str](), dict[str, Belief]()
    for chance, name, word in offers:
        run = open_runs[name]
        if name in words or (word in used and (chance < REPEATED or word in locked)) or not run.fits(word):
            continue
        if all(letters.get(square, letter) == letter for square, letter in zip(run.squares, word, strict=True)):
            letters.update(zip(run.squares, word, strict=True))
            words[name] = Belief(word, chance)
            used.add(word)
    return words


def _sure(
    puzzle: Crossword, runs: Sequence[Run], words: Mapping[str, Belief], heard: Hearing, *, with_book: bool
) -> set[str]:
    """No word is sure that rests on a letter which may be wrong. A locked word that fits one slot only is."""
    answered = {heard.slots[name]: belief for name, belief in words.items() if name in heard.slots}
    trusted = trust.sure(answered, heard.crossings, with_book=with_book)
    doubted = {square for mistake in heard.mistakes for square in mistake.squares}
    open_runs = [run for run in runs if not run.filled]
    settled = {word for word in puzzle.locked if sum(run.fits(word) for run in open_runs) == 1}
    return {
        run.label
        for run in open_runs
        if (heard.slots.get(run.label) in trusted and doubted.isdisjoint(run.squares))
        or (run.label in words and words[run.label].word in settled)
    }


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
