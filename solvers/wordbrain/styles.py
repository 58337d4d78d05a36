"""A level's words are of one style: things that could be pictured, words on a theme, a sentence, or any at all.

Each style gives a word the log of how much likelier it is there, after the words before it, than as any answer.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal, NamedTuple, get_args

import numpy as np

from solve_shot.solvers import meaning
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.lexicon import NO_WORD, Lexicon, Trait
from solve_shot.solvers.linear import weighed
from solve_shot.solvers.word_pairs import english_pairs
from solve_shot.solvers.wordbrain.heaps import Indices, Scores
from solve_shot.solvers.wordbrain.weights import Features, Weights
from solve_shot.solvers.wordbrain.words import category_features, word_features

Style = Literal["any", "pictures", "theme", "sentence"]

# The log odds of each style against a level of any words.
PICTURES_ODDS, THEME_ODDS, GIVEN_THEME_ODDS, SENTENCE_ODDS = 0.5, 0.5, 5.0, -2.0
_PROSE_WEIGHT = 0.75  # so that, once styles are weighed, a word's use in prose just replaces its chance as an answer
_CLEAR_STYLE = 3.0  # the log odds at which a line is taken to be of that style
_UNLISTED_PAIR = 0.3  # powers of ten by which such a pair is rarer than it might be
_PAIR_SHARE = 0.9  # how far the counts of word pairs are trusted over chance
_KINDS_OF_WORD = {
    "everyday things": "hammer spoon chair shoe bucket apple horse boat elbow lamp",
    "tools": "wrench rake drill chisel screwdriver axe needle hinge",
    "the house": "cupboard kettle pillow curtain bathtub doormat attic shelf",
    "animals": "goat camel beetle parrot trout donkey badger worm",
    "food": "carrot sausage plum biscuit noodle pancake radish pie",
    "clothes": "sweater glove apron sandal trousers bonnet belt cuff",
    "the body": "knee thumb wrist eyebrow lip spine toe jaw",
    "play": "toy marble sledge racket doll swing drum clown",
    "outdoors": "hill pond hedge cliff cloud pebble meadow twig",
    "vehicles": "lorry scooter tram glider raft wagon van taxi",
    "shapes and signs": "oval spiral corner dot minus cross triangle stripe",
    "actions": "jump push crawl clap throw pour sneeze lift",
    "opposites": "narrow heavy wet empty slow dark short crooked",
    "people": "baker nurse queen sailor baby giant farmer uncle",
    "business": "policy finance contract committee budget revenue sector",
    "ideas": "notion aspect tendency principle reason extent belief",
    "harm": "hatred disease corpse abuse sin misery crime",
    "names": "john smith mary david london jones peter",
    "grammar": "whom thus been onto nor such than",
}


class Evidence(NamedTuple):
    """For each line, the log odds of each style against its being of any words."""

    pictures: Scores
    theme: Scores
    sentence: Scores

    @property
    def total(self) -> Scores:
        """How much likelier each line is for there being styles."""
        return np.asarray(np.logaddexp(0, np.logaddexp.reduce(self)), np.float32)

    @property
    def likeliest(self) -> list[Style]:
        odds = np.vstack([np.full_like(self.theme, _CLEAR_STYLE), *self])
        return [get_args(Style)[place] for place in odds.argmax(axis=0)]


class Styles:
    """Judges English words. Pictures and themes need the meanings too."""

    def __init__(self, lexicon: Lexicon, theme: str | None, weights: Weights) -> None:
        self.lexicon, self.theme, self.weights = lexicon, theme, weights
        self.english = lexicon.language == ENGLISH
        self.meanings = meaning.load() if self.english else None

    def evidence(self, texts: Sequence[Sequence[str]], usages: Scores) -> Evidence:
        """Each text is a line's words, and `usages` how much likelier they are in prose than as answers."""
        never = np.full(len(texts), -np.inf, np.float32)
        if not self.english:
            return Evidence(never, never, never)
        words, places = np.unique(np.array(texts), return_inverse=True)
        places = places.reshape(len(texts), -1)
        numbers = np.array([self.lexicon.find(ENGLISH.fold(word)) for word in words.tolist()])[places]
        sentence = SENTENCE_ODDS + _PROSE_WEIGHT * (usages + self.links(numbers[:, :-1], numbers[:, 1:]).sum(axis=1))
        if not self.meanings:
            return Evidence(never, never, sentence)

        vectors = self.meanings.vectors(words.tolist())[places]
        alone = dict(self.picture_features(numbers.ravel(), np.concatenate(vectors)))
        in_company = alone | dict(self.company_features(vectors, vectors))
        judged = self._judged(numbers)
        pictures, theme = (
            (weighed(features, self.weights[style]).reshape(judged.shape) * judged).sum(axis=1)
            for style, features in (("pictures", alone), ("theme", in_company))
        )
        return Evidence(PICTURES_ODDS + pictures, (GIVEN_THEME_ODDS if self.theme else THEME_ODDS) + theme, sentence)

    def picture_features(self, numbers: Indices, vectors: meaning.Vectors) -> Features:
        yield "each", np.ones(len(numbers))
        yield "letters", self.lexicon.lengths[numbers].clip(max=10)
        yield "no meaning", np.asarray(~vectors.any(axis=1))
        yield from word_features(self.lexicon, numbers)
        yield from category_features(self.lexicon, numbers)
        yield from zip(_KINDS_OF_WORD, self._kinds @ vectors.T, strict=True)

    def company_features(self, vectors: meaning.Vectors, company: meaning.Vectors) -> Features:
        """Of each word of each line, by its likeness to the theme and to the earlier words of that line's company."""
        earlier = np.tri(vectors.shape[1], k=-1, dtype=np.float32)
        likeness = vectors @ company.transpose(0, 2, 1) * earlier
        counts = earlier.sum(axis=1)
        own_likeness = (company @ company.transpose(0, 2, 1) * earlier).sum(axis=2)
        yield "likeness", (likeness.sum(axis=2) / (counts + 1)).ravel()
        yield "nearest", likeness.max(axis=2).ravel()
        yield "company", np.tile(counts / (counts + 1), len(vectors))
        yield "company's likeness", ((own_likeness.cumsum(axis=1) - own_likeness) / (counts + 1) ** 2).ravel()
        yield "theme given", np.full(likeness.shape[:2], self._theme.any()).ravel()
        yield "likeness to the theme", (vectors @ self._theme).ravel()

    def picturability(self, numbers: Indices) -> Scores:
        """What many words gain in a level of pictures."""
        features = self.picture_features(numbers, self._listed(numbers))
        return weighed(features, self.weights["pictures"]) * self._judged(numbers)

    def nearness(self, numbers: Indices, company: Sequence[str]) -> Scores:
        """What many words gain by suiting the theme and these others. A word is no company for itself."""
        vectors, weights = self._listed(numbers), self.weights["theme"]
        likeness = vectors @ self._vectors(company).T
        likeness[likeness > 0.99] = 0
        features = {
            "likeness": likeness.sum(axis=1) / (len(company) + 1),
            "likeness to the theme": vectors @ self._theme,
        }
        return weighed(features, weights) * self._judged(numbers)

    def links(self, first: Indices, second: Indices) -> Scores:
        """The log of how much likelier each second word is for following the first."""
        pairs, keys, zipf = english_pairs(), self.lexicon.keys, self.lexicon.zipf
        affinity, listed = pairs.affinity(
            pairs.numbers(keys[first]), pairs.numbers(keys[second]), zipf[first] + zipf[second] - 9
        )
        affinity -= _UNLISTED_PAIR * ~listed
        links = np.log(_PAIR_SHARE * 10**affinity + 1 - _PAIR_SHARE) * (first != NO_WORD) * (second != NO_WORD)
        return np.asarray(links, np.float32)

    def _judged(self, numbers: Indices) -> Scores:
        """No style speaks for or against a word that the user gave."""
        return np.asarray((numbers != NO_WORD) & (self.lexicon.traits[numbers] & Trait.CUSTOM.value == 0), np.float32)

    @cached_property
    def _kinds(self) -> meaning.Vectors:
        return self._vectors(list(_KINDS_OF_WORD.values()))

    @cached_property
    def _theme(self) -> meaning.Vectors:
        return np.asarray(self._vectors([self.theme or ""])[0])

    def _vectors(self, texts: Sequence[str]) -> meaning.Vectors:
        assert self.meanings
        return self.meanings.vectors(texts)

    def _listed(self, numbers: Indices) -> meaning.Vectors:
        assert self.meanings
        return self.meanings.listed(self.lexicon.keys[numbers])
