"""Wordle, on one board or several: the words that fit the colours so far, and the best guess to play next.

candidate   a word that would have got a board's colours
probe       a guess that cannot be the answer, but tells much
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.answer import Answer, Entry
from solve_shot.solvers.board import Cell
from solve_shot.solvers.colours import MARKS, colours
from solve_shot.solvers.lexicon import Lexicon
from solve_shot.solvers.notice import Notice
from solve_shot.solvers.search import Search
from solve_shot.solvers.wordle.choosing import WEIGHTS, Marks, Words, likeliest_first, words_of_length
from solve_shot.solvers.wordle.planner import Floats
from solve_shot.solvers.wordle.puzzle import TURNS, UNREAD, USUAL_LENGTH, Guesses, codes_of, is_won, letters_of
from solve_shot.solvers.wordle.review import Turn, review

__all__ = ["TURNS", "USUAL_LENGTH", "WEIGHTS", "Advice", "Guess", "Guesses", "mark_chances", "solve", "words_of_length"]

OBSCURE_LEVEL = 80
UNKNOWN_ANSWERS = 0.01  # how much the answers that we lack count, beside each word that fits
SUSPICION = 300  # colours are doubted if changing one would make the words that fit this many times likelier

_TILE = "The likeliest mistake is the {letter} in {word}, which would be {colour}."
NO_FIT = Notice("no-word-fits", "No word that we know fits {these}. Check the letters and colours.", doubt="marks")
MISREAD = Notice("misread-tile", f"No word fits {{these}}. {_TILE} The guess assumes so.", doubt="marks")
ONLY_RARE = Notice("only-rare-words", f"Only rare words fit {{these}}, so check them. {_TILE}", doubt="marks")
WON = Notice("won", "This game is already won, in {count}.")


@dataclass(frozen=True)
class Guess(Entry):
    chance: float = 0.0  # that it is the answer, or one of them


@dataclass(frozen=True)
class Fitting:
    """The words that fit one board."""

    candidates: tuple[str, ...] = ()  # likeliest first
    chances: tuple[float, ...] = ()
    won: bool = False


@dataclass(frozen=True)
class Advice(Answer):
    candidates: tuple[str, ...] = ()  # of any board that is still open, likeliest first
    chances: tuple[float, ...] = ()
    by_board: tuple[Fitting, ...] = ()  # if there are several
    review: tuple[Turn, ...] = ()  # if the game is over
    suspects: tuple[Cell, ...] = ()  # on a single board, the tile whose colour is likeliest to be wrong


class _OpenBoard(NamedTuple):
    priors: Floats  # of the words that fit; or if none does, of those that fit but for one tile
    marks: Marks  # that those words would get
    fits: bool
    doubt: Notice | None = None


def solve(puzzle: Guesses, search: Search) -> Advice:
    puzzle.check()
    answers = _answers(puzzle)
    words = Words(puzzle, search.lexicon, list(answers.values()))
    boards = _open_boards(words, [n for n in range(puzzle.board_count) if n not in answers])
    fitting = {n: _fitting(words, board.priors * board.fits) for n, board in boards.items()}
    fitting |= {n: Fitting((word,), (1.0,), won=True) for n, word in answers.items()}
    advice = _next_guess(words, list(boards.values()), search.top) if boards else _won(puzzle, answers)
    if advice.status == "solved" and (not boards or len(puzzle.marks) == puzzle.turns):
        advice = replace(advice, review=tuple(review(words)))
    return replace(advice, by_board=tuple(fitting[n] for n in sorted(fitting) if len(fitting) > 1))


def mark_chances(words: Sequence[str], length: int, lexicon: Lexicon) -> Callable[[Sequence[str]], float]:
    """Gives the chance that the first of these guesses would get some marks, whatever the answer is."""
    numbers = words_of_length(lexicon, length)
    numbers = numbers[lexicon.level[numbers] < OBSCURE_LEVEL]
    guessed = letters_of(words, length, lexicon.language)
    expected = colours(guessed, lexicon.letters_of(numbers)[:, :length]).transpose(2, 1, 0)

    def chance(marks: Sequence[str]) -> float:
        rows = len(marks)
        fitting = ((expected[:, :rows] == codes_of(marks, length)) | (guessed[:rows] == UNREAD)).all(axis=(1, 2))
        return float(fitting.sum() + UNKNOWN_ANSWERS) / (len(numbers) + 1)

    return chance


def _answers(puzzle: Guesses) -> dict[int, str]:
    """By board that is won; but not one whose earlier rows belie its word, so that the mistake among them is named."""
    guessed, answers = letters_of(puzzle.words, puzzle.length, puzzle.language), {}
    for board, marks in enumerate(puzzle.marks_by_board):
        rows = guessed[: len(marks)]
        if is_won(marks) and (codes_of(marks, puzzle.length) == colours(rows, rows[-1:])[:, :, 0].T).all():
            answers[board] = puzzle.words[len(marks) - 1]
    return answers


def _won(puzzle: Guesses, answers: dict[int, str]) -> Advice:
    notice = WON.about(count=f"{len(puzzle.marks)} guess{'es' * (len(puzzle.marks) > 1)}")
    solution = tuple(Guess(word, (), played=True, chance=1.0) for word in answers.values())
    last = (puzzle.words[-1],)
    return Advice("solved", (solution,), notices=(notice,), exhaustive=True, candidates=last, chances=(1.0,))


def _open_boards(words: Words, numbers: Sequence[int]) -> dict[int, _OpenBoard]:
    puzzle, expected = words.puzzle, colours(words.guessed, words.letters).transpose(2, 1, 0)
    marks = {n: codes_of(puzzle.marks_by_board[n], puzzle.length) for n in numbers}
    wrong = {n: (expected[:, : len(own)] != own) & (words.guessed[: len(own)] != UNREAD) for n, own in marks.items()}
    near = {n: own.sum(axis=(1, 2)) <= 1 for n, own in wrong.items()}
    priors = words.priors(np.any([np.zeros(len(expected), bool), *near.values()], axis=0))
    return {
        n: _open_board(puzzle, n, priors * near[n], marks[n], expected[:, : len(marks[n])], wrong[n]) for n in numbers
    }


def _open_board(
    puzzle: Guesses, number: int, priors: Floats, marks: Marks, expected: Marks, wrong: NDArray[np.bool_]
) -> _OpenBoard:
    """Each word that is one tile from fitting speaks for that tile's having another colour."""
    near, fitting = np.flatnonzero(priors), priors * ~wrong.any(axis=(1, 2))
    these = f"the colours of board {number + 1}" if puzzle.board_count > 1 else "these colours"
    support = np.einsum("w,wrt,wrtc->rtc", priors[near], wrong[near], expected[near, :, :, None] == range(len(MARKS)))
    if support.max(initial=0) <= SUSPICION * fitting.sum() or (fitting.any() and not puzzle.pictured):
        return _OpenBoard(fitting, marks, bool(fitting.any()), None if fitting.any() else NO_FIT.about(these=these))
    row, tile, colour = map(int, np.unravel_index(support.argmax(), support.shape))
    word, name = puzzle.words[row], ("grey", "yellow", "green")[colour]
    facts = {"these": these, "letter": word[tile], "word": word, "colour": name, "cell": (row, tile)}
    if fitting.any():
        return _OpenBoard(fitting, marks, True, ONLY_RARE.about(**facts))
    marks[row, tile] = colour
    mended = priors * (wrong[:, row, tile] & (expected[:, row, tile] == colour))
    return _OpenBoard(mended, marks, False, MISREAD.about(**facts))


def _fitting(words: Words, priors: Floats) -> Fitting:
    places, chances = likeliest_first(priors)
    return Fitting(tuple(words.written(words.letters[places])), tuple(chances.round(4).tolist()))


def _next_guess(words: Words, boards: Sequence[_OpenBoard], count: int) -> Advice:
    puzzle = words.puzzle
    reasons, notices = (tuple(b.doubt for b in boards if b.doubt and b.fits == fits) for fits in (False, True))
    if not (live := [board for board in boards if board.priors.any()]):
        return Advice("unsolved", reasons=reasons, exhaustive=True)
    chosen = list(puzzle.locked) or ([] if puzzle.marks else words.openers())
    chosen = chosen or list(words.ranked([(board.priors, board.marks) for board in live], count))
    wins = 1 - np.prod([1 - board.priors / board.priors.sum() for board in live], axis=0)
    places = np.flatnonzero(wins)
    places = places[np.argsort(-wins[places], kind="stable")]
    chance = dict(zip(words.written(words.letters[places]), wins[places].round(4).tolist(), strict=True))
    is_fitting = np.any([board.priors * board.fits for board in live], axis=0)[places]
    candidates = tuple(compress(chance, is_fitting))
    return Advice(
        "partial" if reasons else "solved",
        tuple((Guess(word, (), chance=chance.get(word, 0.0)),) for word in chosen[:count]),
        reasons,
        notices,
        exhaustive=True,
        candidates=candidates,
        chances=tuple(map(chance.__getitem__, candidates)),
        suspects=tuple(each.data["cell"] for each in reasons + notices if "cell" in each.data and not puzzle.boards),
    )
