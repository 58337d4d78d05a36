"""Everything about one level that its searches share."""

from collections.abc import Callable
from copy import copy

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.board import EMPTY
from solve_shot.solvers.lexicon import NO_WORD, Lexicon
from solve_shot.solvers.wordbrain.heaps import Frame, Indices, Scores
from solve_shot.solvers.wordbrain.level import Level, WordSlot
from solve_shot.solvers.wordbrain.moves import Vocabulary, spellable
from solve_shot.solvers.wordbrain.odds import style_odds
from solve_shot.solvers.wordbrain.outlook import Outlook
from solve_shot.solvers.wordbrain.styles import Styles
from solve_shot.solvers.wordbrain.weights import Weights
from solve_shot.solvers.wordbrain.words import Words, normalised, spelling_of, words_of_length

LOOSENESS = 0.6  # how much more a letter costs when all paths are alike than it usually does on the game's own


class Game:
    def __init__(
        self, level: Level, lexicon: Lexicon, banned: frozenset[str], weights: Weights, theme: str | None = None
    ) -> None:
        self.styles = Styles(lexicon, theme, weights)
        self.odds = style_odds(level, weights, theme_given=bool(theme))
        self.level, self.slots, self.lexicon, self.weights = level, level.slots, lexicon, weights
        self.loose_letter = weights["laying"]["letter"] - LOOSENESS
        self.frame = Frame(level, lexicon.language.alphabet)
        lengths = sorted({slot.length for slot in self.slots})
        by_length = {length: words_of_length(lexicon, length, weights["word"]) for length in lengths}
        self.spelling = spelling_of(list(by_length.values()), len(lexicon.language.alphabet))
        self.tiles = self.spelling.of_tiles(self.frame.spells)
        self.outlook = Outlook(self.spelling, self.tiles)

        barred = [number for word in banned if (number := lexicon.find(word)) != NO_WORD]
        self.typical: dict[WordSlot, tuple[float, float]] = {}  # the mean and variance of an answer's log chance
        self.vocabularies: dict[WordSlot, Vocabulary] = {}
        for slot in dict.fromkeys(self.slots):
            words = self._fitting(slot, by_length[slot.length], banned)
            shares = np.exp(words.chances)
            mean = float(shares @ words.chances)
            self.typical[slot] = mean, float(shares @ (words.chances - mean) ** 2)
            words = spellable(words, self.frame)
            words = words.only(~np.isin(words.numbers, barred))
            gains = weights["line"]["chance"] * words.chances + weights["line"]["rare letters"] * self.rarity(words)
            self.vocabularies[slot] = Vocabulary(words, gains, np.zeros_like(gains))

    def favouring(self, favours: Callable[[Words], Scores]) -> "Game":
        """The same game, for a search that takes words to be so much likelier, in logs."""
        game = copy(self)
        game.vocabularies = {}
        for slot, plain in self.vocabularies.items():
            favoured = self.weights["line"]["chance"] * favours(plain.words)
            game.vocabularies[slot] = Vocabulary(plain.words, plain.gains + favoured, favoured)
        return game

    def rarity(self, words: Words) -> Scores:
        """A word that uses up awkward letters is unlikely to be there by accident."""
        return np.asarray(self.spelling.rarities.take(words.letters).sum(axis=1))

    def for_blanks(self, slot: WordSlot, words: Indices, kinds: NDArray[np.uint8]) -> Scores:
        """Takes back what words gain by rare letters that their tiles only may be."""
        spelt = self.spelling.rarities.take(self.vocabularies[slot].words.letters[words].T)
        return np.asarray(self.weights["line"]["rare letters"] * (self.tiles.rarities.take(kinds) - spelt).sum(axis=0))

    def _fitting(self, slot: WordSlot, words: Words, banned: frozenset[str]) -> Words:
        alphabet = self.lexicon.language.alphabet
        known = {place: alphabet.find(letter) for place, letter in enumerate(slot.pattern) if letter != EMPTY}
        if len(known) == slot.length and min(known.values()) >= 0:  # spelt out, so it needs no dictionary
            letters = np.array([list(known.values())], np.uint8)
            word = Words(np.array([self.lexicon.find(slot.pattern)]), letters, *np.zeros((2, 1), np.float32))
            return word.only(np.array([slot.pattern not in banned]))
        for place, letter in known.items():
            words = words.only(words.letters[:, place] == letter)
        return words._replace(chances=normalised(words.chances), usages=normalised(words.usages))
