"""Wordle: the words that fit the colours so far, and the best guess to play next.

candidate   a word that would have got these colours
probe       a guess that cannot be the answer, but tells much
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.answer import Answer, Entry, Solution
from solve_shot.solvers.board import BLANK, Cell
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.language import ENGLISH, Language
from solve_shot.solvers.lexicon import Lexicon, Trait, appeal
from solve_shot.solvers.notice import Notice
from solve_shot.solvers.position import Position
from solve_shot.solvers.search import Search
from solve_shot.solvers.wordle.colours import MARKS, colours, keeps_hints
from solve_shot.solvers.wordle.planner import best_guesses

WEIGHTS = Path(__file__).with_name("weights.json")
LENGTHS = range(4, 9)
USUAL_LENGTH = 5
TURNS = 6
MAX_GUESSES = 20
PROBE_LEVEL = 50  # a guess that cannot win should at least be a word that the player knows, and the game takes
OBSCURE_LEVEL = 80
UNKNOWN_ANSWERS = 0.01  # how much the answers that we lack count, beside each word that fits
UNREAD = 255  # the letter of a tile that could not be read
# The first turn is always the same and too wide to search in time. Played out in full, these are the best plain words.
OPENERS = ("SLATE", "TRACE", "CRATE", "CRANE", "LEAST")
SUSPICION = 300  # colours are doubted if changing one would make the words that fit this many times likelier

_TILE = "The likeliest mistake is the {letter} in {word}, which would be {colour}."
NO_FIT = Notice(
    "no-word-fits", "No word that we know fits these colours. Check the letters and colours.", doubt="marks"
)
MISREAD = Notice("misread-tile", f"No word fits these colours. {_TILE} The guess assumes so.", doubt="marks")
ONLY_RARE = Notice("only-rare-words", f"Only rare words fit these colours, so check them. {_TILE}", doubt="marks")
WON = Notice("won", "This game is already won, in {count}.")


@dataclass(frozen=True, kw_only=True)
class Guesses(Position):
    """The board's rows are the guesses so far."""

    marks: tuple[str, ...] = ()
    lengths: tuple[int, ...] = ()  # the answer's, for when there is no guess to show it
    hard: bool = False

    @property
    def words(self) -> list[str]:
        return ["".join(self.language.fold(tile) or tile for tile in row) for row in self.board.grid]

    @property
    def length(self) -> int:
        return self.board.width or (self.lengths[0] if self.lengths else USUAL_LENGTH)

    def word_paths(self) -> list[tuple[Cell, ...]]:
        return [tuple((row, column) for column in range(self.length)) for row in range(self.board.height)]


@dataclass(frozen=True)
class Guess(Entry):
    chance: float = 0.0  # that it is the answer


@dataclass(frozen=True)
class Advice(Answer):
    candidates: tuple[str, ...] = ()  # likeliest first
    chances: tuple[float, ...] = ()
    suspect: Cell | None = None  # the tile whose colour is likeliest to be wrong


def solve(puzzle: Guesses, search: Search) -> Advice:
    _check(puzzle)
    lexicon = search.lexicon
    numbers = words_of_length(lexicon, puzzle.length)
    numbers = numbers[~np.isin(numbers, [lexicon.find(word) for word in puzzle.banned])]
    letters = lexicon.letters_of(numbers)[:, : puzzle.length]
    if won := _won(puzzle):
        return won

    guessed, marks = _as_arrays(puzzle)
    expected = colours(guessed, letters).transpose(2, 1, 0)
    wrong = (expected != marks) & (guessed != UNREAD)
    mistakes = wrong.sum(axis=(1, 2))
    near = np.flatnonzero(mistakes <= 1)
    priors = np.zeros(len(numbers))
    priors[near] = appeal.chances(lexicon, numbers[near], WEIGHTS)
    fitting = mistakes == 0

    # Each word that is one tile from fitting speaks for that tile's having another colour.
    support = np.einsum("w,wrt,wrtc->rtc", priors[near], wrong[near], expected[near, :, :, None] == range(len(MARKS)))
    suspect, doubts = None, []
    if support.max(initial=0) > SUSPICION * priors[fitting].sum() and (puzzle.pictured or not fitting.any()):
        row, tile, colour = map(int, np.unravel_index(support.argmax(), support.shape))
        suspect, word = (row, tile), puzzle.words[row]
        facts = {"letter": word[tile], "word": word, "colour": ("grey", "yellow", "green")[colour], "cell": suspect}
        doubts = [(ONLY_RARE if fitting.any() else MISREAD).about(**facts)]
        if not fitting.any():
            marks[suspect] = colour
            mended = (mistakes == 1) & wrong[:, row, tile] & (expected[:, row, tile] == colour)
            guesses = _guesses(puzzle, search, numbers, priors * mended, marks)
            return Advice("partial", guesses, reasons=tuple(doubts), suspect=suspect, exhaustive=True)
    if not fitting.any():
        return Advice("unsolved", reasons=(NO_FIT,), exhaustive=True)

    places, chances = _likeliest_first(priors * fitting)
    return Advice(
        "solved",
        _guesses(puzzle, search, numbers, priors * fitting, marks),
        notices=tuple(doubts),
        exhaustive=True,
        candidates=tuple(map(lexicon.word, numbers[places].tolist())),
        chances=tuple(chances.round(4).tolist()),
        suspect=suspect,
    )


def words_of_length(lexicon: Lexicon, length: int) -> NDArray[np.intp]:
    return np.flatnonzero(lexicon.playable & (lexicon.lengths == length))


def mark_chances(words: Sequence[str], length: int, lexicon: Lexicon) -> Callable[[Sequence[str]], float]:
    """Gives the chance that the first of these guesses would get some marks, whatever the answer is."""
    numbers = words_of_length(lexicon, length)
    numbers = numbers[lexicon.level[numbers] < OBSCURE_LEVEL]
    guessed = _letters(words, length, lexicon.language)
    expected = colours(guessed, lexicon.letters_of(numbers)[:, :length]).transpose(2, 1, 0)

    def chance(marks: Sequence[str]) -> float:
        rows = len(marks)
        fitting = ((expected[:, :rows] == _codes(marks, length)) | (guessed[:rows] == UNREAD)).all(axis=(1, 2))
        return float(fitting.sum() + UNKNOWN_ANSWERS) / (len(numbers) + 1)

    return chance


def _won(puzzle: Guesses) -> Advice | None:
    """None too if the earlier rows belie the winning word, so that the mistake among them is named."""
    if not puzzle.marks or set(puzzle.marks[-1]) != {"G"}:
        return None
    guessed, marks = _as_arrays(puzzle)
    if (marks != colours(guessed, guessed[-1:])[:, :, 0].T).any():
        return None
    word, count = puzzle.words[-1], len(puzzle.marks)
    notice = WON.about(count=f"{count} guess{'es' * (count > 1)}")
    solution = (Guess(word, (), played=True, chance=1.0),)
    return Advice("solved", (solution,), notices=(notice,), exhaustive=True, candidates=(word,), chances=(1.0,))


def _guesses(
    puzzle: Guesses, search: Search, numbers: NDArray[np.intp], priors: NDArray[np.float64], marks: NDArray[np.uint8]
) -> tuple[Solution, ...]:
    """The best guesses among the numbered words, of which the candidates are those with a prior."""
    lexicon = search.lexicon
    places, chances = _likeliest_first(priors)
    chance = dict(zip(numbers[places].tolist(), chances.round(4).tolist(), strict=True))
    chosen = _chosen_already(puzzle, lexicon, numbers)
    if not chosen:
        letters = lexicon.letters_of(numbers)[:, : puzzle.length]
        usable = (priors == 0) & (lexicon.level[numbers] <= PROBE_LEVEL) & ~lexicon.having(Trait.VARIANT)[numbers]
        usable |= (priors == 0) & lexicon.having(Trait.CUSTOM)[numbers]
        for guess, row in zip(_as_arrays(puzzle)[0], marks, strict=True) if puzzle.hard else ():
            usable &= keeps_hints(letters, guess, row * (guess != UNREAD))
        probes = np.flatnonzero(usable)
        probes = probes[np.argsort(-lexicon.familiarity(numbers[probes]), kind="stable")]
        turns = max(TURNS - len(marks), 1)
        best = best_guesses(letters[places], chances, letters[probes], turns, search.top, hard=puzzle.hard)
        if len(places) <= 2:  # no probe can do better than trying them
            best = [each for each in best if each[0] < len(places)]
        chosen = [lexicon.word(number) for number in numbers[np.concatenate([places, probes])][[p for p, _ in best]]]
    return tuple((Guess(word, (), chance=chance.get(lexicon.find(word), 0.0)),) for word in chosen[: search.top])


def _chosen_already(puzzle: Guesses, lexicon: Lexicon, numbers: NDArray[np.intp]) -> list[str]:
    """The guess that the user locked, or the openers."""
    if puzzle.locked:
        return list(puzzle.locked)
    if puzzle.marks or puzzle.language != ENGLISH or len(numbers) < 1000:
        return []
    return [word for word in OPENERS if lexicon.find(word) in numbers]


def _likeliest_first(priors: NDArray[np.float64]) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    places = np.flatnonzero(priors)
    places = places[np.argsort(-priors[places], kind="stable")]
    return places, priors[places] / priors.sum()


def _as_arrays(puzzle: Guesses) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """The letters and the colours, by row and tile."""
    return _letters(puzzle.words, puzzle.length, puzzle.language), _codes(puzzle.marks, puzzle.length)


def _letters(words: Sequence[str], length: int, language: Language) -> NDArray[np.uint8]:
    places = {letter: place for place, letter in enumerate(language.alphabet)}
    return np.array([places.get(letter, UNREAD) for word in words for letter in word], np.uint8).reshape(-1, length)


def _codes(marks: Sequence[str], length: int) -> NDArray[np.uint8]:
    return np.array(list(map(MARKS.index, "".join(marks))), np.uint8).reshape(-1, length)


def _check(puzzle: Guesses) -> None:
    words, length = puzzle.words, puzzle.length
    if length not in LENGTHS or len(puzzle.lengths) > 1:
        raise InputError(
            f"A Wordle has one word of {LENGTHS[0]} to {LENGTHS[-1]} letters. Check the rows and the length."
        )
    if len(words) > MAX_GUESSES:
        raise InputError(f"A Wordle has at most {MAX_GUESSES} guesses. Give only the rows that are entered.")
    for number, word in enumerate(words, 1):
        if len(word) != length or not set(word) <= {*puzzle.language.alphabet, BLANK}:
            raise InputError(f"Row {number} is no guess of {length} letters. Give only the rows that are entered.")
    if len(puzzle.marks) != len(words) or any(len(row) != length or set(row) - set(MARKS) for row in puzzle.marks):
        raise InputError(
            f"Each guess needs its {length} colours, G green, Y yellow or - grey, as in `marks: -Y--G, GG--G`."
        )
    if len(puzzle.locked) > 1 or any(len(word) != length or not word.isalpha() for word in puzzle.locked):
        raise InputError(f"In Wordle a word taken is the next guess, so give one word of {length} letters, or none.")
    if odd := [word for word in puzzle.banned if len(word) != length]:
        raise InputError(f"The ban {min(odd)} is no word of {length} letters. Put commas between the words.")
