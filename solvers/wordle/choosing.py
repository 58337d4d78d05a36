"""The words that a game may have for answers and for guesses, and the best of those guesses at one turn."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.colours import Letters, keeps_hints
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.lexicon import Lexicon, Trait, appeal
from solve_shot.solvers.wordle.planner import Floats, Places, best_guesses
from solve_shot.solvers.wordle.puzzle import UNREAD, Guesses, letters_of
from solve_shot.solvers.wordle.several import best_for_all

WEIGHTS = Path(__file__).with_name("weights.json")
PROBE_LEVEL = 50  # a guess that cannot win should at least be a word that the player knows, and the game takes
UNKNOWN_PRIOR = 1e-3
# The first turn is always the same and too wide to search in time. Played out in full, these are the best plain words.
OPENERS = ("SLATE", "TRACE", "CRATE", "CRANE", "LEAST")
OPENERS_OF_SEVERAL = ("TRACE", "CRANE", "CRATE", "SLATE", "TRAIN")

Marks = NDArray[np.uint8]  # by row and tile


def words_of_length(lexicon: Lexicon, length: int) -> NDArray[np.intp]:
    return np.flatnonzero(lexicon.playable & (lexicon.lengths == length))


def likeliest_first(priors: Floats) -> tuple[Places, Floats]:
    places = np.flatnonzero(priors)
    places = places[np.argsort(-priors[places], kind="stable")]
    return places, priors[places] / priors.sum()


class Words:
    """Each has a place. After the lexicon's come the `answers` that it lacks."""

    def __init__(self, puzzle: Guesses, lexicon: Lexicon, answers: Sequence[str] = ()) -> None:
        self.puzzle, self._lexicon = puzzle, lexicon
        numbers = words_of_length(lexicon, puzzle.length)
        self._numbers = numbers[~np.isin(numbers, [lexicon.find(word) for word in puzzle.banned])]
        unknown = [word for word in dict.fromkeys(answers) if lexicon.find(word) not in self._numbers]
        self.letters = np.concatenate([lexicon.letters_of(self._numbers)[:, : puzzle.length], self._spelt(unknown)])
        self.guessed = self._spelt(puzzle.words)

    def _spelt(self, words: Sequence[str]) -> Letters:
        return letters_of(words, self.puzzle.length, self.puzzle.language)

    def written(self, letters: Letters) -> list[str]:
        alphabet = self.puzzle.language.alphabet.ljust(UNREAD + 1, "?")
        text, length = letters.tobytes().decode("latin-1").translate(alphabet), self.puzzle.length
        return [text[start : start + length] for start in range(0, len(text), length)]

    def priors(self, wanted: NDArray[np.bool_]) -> Floats:
        """How likely each is to be chosen as an answer; 0 for those that are not wanted, since this is slow."""
        priors, known = np.where(wanted, UNKNOWN_PRIOR, 0.0), np.flatnonzero(wanted[: len(self._numbers)])
        priors[known] = appeal.chances(self._lexicon, self._numbers[known], WEIGHTS)
        return priors

    def openers(self) -> list[str]:
        if self.puzzle.language != ENGLISH or len(self._numbers) < 1000:
            return []
        openers = OPENERS_OF_SEVERAL if self.puzzle.board_count > 1 else OPENERS
        return [word for word in openers if self._lexicon.find(word) in self._numbers]

    def ranked(self, boards: Sequence[tuple[Floats, Marks]], count: int, also: Sequence[str] = ()) -> dict[str, float]:
        """Guesses, best first, with about how many guesses each leaves to be made. `also` are rated whatever they are.

        Each open board has its candidates' priors, and its colours so far.
        """
        lexicon, numbers, hard = self._lexicon, self._numbers, self.puzzle.hard and self.puzzle.board_count == 1
        usable = (lexicon.level[numbers] <= PROBE_LEVEL) & ~lexicon.having(Trait.VARIANT)[numbers]
        usable |= lexicon.having(Trait.CUSTOM)[numbers]
        priors, marks = boards[0]
        usable &= (priors[: len(numbers)] == 0) | (len(boards) > 1)
        for guess, row in zip(self.guessed, marks, strict=False) if hard else ():
            usable &= keeps_hints(self.letters[: len(numbers)], guess, row * (guess != UNREAD))
        places = np.flatnonzero(usable)
        probes = self.letters[places[np.argsort(-lexicon.familiarity(numbers[places]), kind="stable")]]
        fields = [(self.letters[own], chances) for own, chances in (likeliest_first(each) for each, _ in boards)]
        turns, rated = max(self.puzzle.turns - len(marks), 1), self._spelt(also)
        if len(boards) > 1:
            guesses, costs = best_for_all(fields, probes, rated, turns, count)
        else:
            probes = probes[: None if len(fields[0][0]) > 2 else 0]  # none can do better than trying one of two
            guesses, costs = best_guesses(*fields[0], probes, rated, turns, count, hard=hard)
        return dict(zip(self.written(guesses), costs.tolist(), strict=True))
