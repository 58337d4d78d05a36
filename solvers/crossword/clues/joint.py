"""Answering all the clues together, by belief propagation.

Each slot tells those that cross it how likely each letter is there, counting unknown answers too, so that a name which
we lack misleads nobody. Only a shortlist of its entries speaks. It is drawn up again as the letters firm up, with new
phrases that fit them, which is how a slot that began wrong is mended.
"""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from solve_shot.solvers.crossword.clues.keys import find
from solve_shot.solvers.crossword.clues.odds import Odds, Question
from solve_shot.solvers.crossword.clues.unknown import Composer, Doubles, Spelling
from solve_shot.solvers.language import Language
from solve_shot.solvers.lexicon import is_offensive
from solve_shot.solvers.lexicon.lexicon import KEY_ENCODING, keys_of

STAGES = 4
ROUNDS = 4  # in each stage
SHORTLIST = 500
DAMPING = 0.4  # the share of a message that stays as it was
FLOOR = 1e-7  # no letter is ruled out by a crossing
COMPOSED_SHARE = 0.7  # of unknown answers, that are phrases of common words
SHORTEST_COMPOSED = 6  # the entries hold the shorter pairs of words
WORTH_COMPOSING = 0.02  # the least belief in an unknown answer at which phrases are tried
LEAST_SPELT = 0.2  # the least belief in an unknown answer at which it is offered
LEGIBLE = 0.33  # and the least share of the letters that must be known
USUAL_POWER = 0.9  # both slots at a crossing favour common letters, which must not count twice


class Belief(NamedTuple):
    word: str
    chance: float


class Slot:
    """One question, and what it has heard from the slots that cross it."""

    def __init__(self, question: Question, odds: Odds, language: Language, barred: Collection[str]) -> None:
        self.question, self.odds, self.language, self.barred = question, odds, language, barred
        self.alphabet = alphabet = language.alphabet
        self.allowed = np.array([[not shown or x in shown for x in alphabet] for shown in question.pattern], np.float64)
        self.heard: Doubles = np.ones_like(self.allowed)
        self.unknown_belief = 1.0
        self._offsets = np.arange(len(self.allowed))[:, None] * len(alphabet)
        self._scores = odds.scores.copy()
        withheld = find(odds.keys, keys_of([word for word in barred if len(word) == len(self.allowed)]))
        self._scores[withheld[withheld >= 0]] = -np.inf
        self._phrases: dict[str, float] = {}
        self._word_odds: Doubles | None = None

    def compose(self, composer: Composer) -> None:
        sizes = self.question.clue.lengths if sum(self.question.clue.lengths) == len(self.allowed) else ()
        letters = self.heard * self.allowed
        is_legible = (letters.max(axis=1) / letters.sum(axis=1).clip(min=FLOOR)).mean() >= LEGIBLE or len(sizes) > 1
        if (
            len(letters) >= SHORTEST_COMPOSED
            and len(sizes) != 1
            and is_legible
            and self.unknown_belief >= WORTH_COMPOSING
        ):
            self._word_odds = composer.odds(self.odds.gist) if self._word_odds is None else self._word_odds
            with np.errstate(divide="ignore"):
                phrases = composer.phrases(self._word_odds, np.log(letters), sizes)
            is_new = find(self.odds.keys, keys_of(list(phrases))) < 0
            self._phrases |= {
                word: chance + np.log(COMPOSED_SHARE)
                for (word, chance), new in zip(phrases.items(), is_new, strict=True)
                if new and word not in self.barred
            }

    def draw_shortlist(self) -> None:
        logs = np.log(self.heard, dtype=np.float32)
        beliefs = self._scores + sum(row.take(letters) for row, letters in zip(logs, self.odds.letters.T, strict=True))
        best = np.argpartition(-beliefs, SHORTLIST)[:SHORTLIST] if len(beliefs) > SHORTLIST else np.arange(len(beliefs))
        best = np.sort(best[np.isfinite(beliefs[best])])
        composed = np.array([list(map(self.alphabet.index, word)) for word in self._phrases], np.intp)
        self._keys = np.concatenate([self.odds.keys[best], keys_of(list(self._phrases))])
        self._places = np.concatenate([self.odds.letters[best], composed.reshape(-1, len(logs))]).T + self._offsets
        self._priors = np.concatenate([self._scores[best], list(self._phrases.values())])
        # The entries that are left out are spoken for as if they were unknown.
        beliefs[best] = -np.inf
        self._left_out = float(np.exp(beliefs, dtype=np.float64).sum())
        self._unknown_weight: float | None = None

    def letter_beliefs(self, spelling: Spelling) -> Doubles:
        """For each place, the chance of each letter."""
        unknown = spelling.weights(self.heard * self.allowed) + 1e-300
        if self._unknown_weight is None:
            self._unknown_weight = 1 + min(self._left_out / unknown[0].sum(), float(np.exp(self._scores).sum()))
        weights = np.exp(self._priors + np.log(self.heard).take(self._places).sum(axis=0))
        known = np.bincount(self._places.ravel(), np.tile(weights, len(unknown)), unknown.size).reshape(unknown.shape)
        total = weights.sum() + self._unknown_weight * unknown[0].sum()
        self._chances, self.unknown_belief = weights / total, unknown[0].sum() / total
        self._unknown_letters = unknown / unknown[0].sum()
        return np.asarray((known + self._unknown_weight * unknown) / total)

    def likeliest(self, count: int) -> list[Belief]:
        """As of the last `letter_beliefs`."""
        best = np.argsort(-self._chances, kind="stable")[:count]
        beliefs = [Belief(self._keys[n].decode(KEY_ENCODING), float(self._chances[n])) for n in best]
        # The crossing slots may spell out an answer that we have never heard of.
        word = "".join(self.alphabet[letter] for letter in self._unknown_letters.argmax(axis=1))
        spelt = Belief(word, float(self.unknown_belief * self._unknown_letters.max(axis=1).prod()))
        is_new = word not in self.barred and all(belief.word != word for belief in beliefs)
        fits = self.allowed[np.arange(len(word)), self._unknown_letters.argmax(axis=1)].all()
        if spelt.chance >= LEAST_SPELT and is_new and fits and not is_offensive(word, self.language):
            beliefs.append(spelt)
        return sorted(beliefs, key=lambda belief: -belief.chance)[:count]


Crossing = tuple[int, Slot, int]  # a place, and the slot and its place that cross there


def crossings_of(slots: Sequence[Slot], squares: Sequence[Sequence[Hashable]]) -> dict[Slot, list[Crossing]]:
    first: dict[Hashable, tuple[Slot, int]] = {}
    crossings: dict[Slot, list[Crossing]] = {slot: [] for slot in slots}
    for slot, own in zip(slots, squares, strict=True):
        for place, square in enumerate(own):
            other, other_place = first.setdefault(square, (slot, place))
            if other is not slot and len(slot.question.pattern[place]) != 1:
                crossings[slot].append((place, other, other_place))
                crossings[other].append((other_place, slot, place))
    return crossings


def propagate(
    crossings: Mapping[Slot, list[Crossing]], spelling: Spelling, composer: Composer | None, expired: Callable[[], bool]
) -> None:
    """Leaves each slot with its beliefs. Once time is up, it only does what that needs."""
    usual = spelling.usual**USUAL_POWER
    for stage in range(STAGES):
        is_last = stage == STAGES - 1 or expired()
        for turn in range(1 if expired() else ROUNDS):
            for slot, crossers in crossings.items():
                if not crossers and (stage or turn):
                    continue  # it will hear nothing new
                if not turn:
                    if composer and not expired():
                        slot.compose(composer)
                    slot.draw_shortlist()
                said = slot.letter_beliefs(spelling) / slot.heard
                for place, other, other_place in crossers:
                    message = (said[place] / said[place].sum() + FLOOR) / usual
                    share = DAMPING * bool(stage or turn)
                    other.heard[other_place] = share * other.heard[other_place] + (1 - share) * message / (
                        message @ spelling.usual
                    )
        if is_last:
            return
