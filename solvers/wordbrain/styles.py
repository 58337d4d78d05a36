"""A level's words are of one style: common words, things that could be pictured, a theme, a sentence, or any at all.

Each style gives a word the log of how much likelier it is there, after the words before it, than as any answer.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple, get_args

import numpy as np

from solve_shot.solvers import meaning
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.lexicon import NO_WORD, Lexicon, Trait
from solve_shot.solvers.linear import weighed
from solve_shot.solvers.word_pairs import english_pairs
from solve_shot.solvers.wordbrain.heaps import Indices, Scores
from solve_shot.solvers.wordbrain.odds import USUAL_ODDS
from solve_shot.solvers.wordbrain.weights import Features, Weights
from solve_shot.solvers.wordbrain.words import category_features, word_features

Style = Literal["any", "common", "pictures", "theme", "sentence"]

_CLEAR_STYLE = 3.0  # the log odds at which a line is taken to be of that style
_THEME_TRUST = 0.8  # among the many ways to finish a level, some hang together by chance
_UNLISTED_PAIR = 0.3  # powers of ten by which such a pair is rarer than it might be
_PAIR_SHARE = 0.9  # how far the counts of word pairs are trusted over chance
PICTURED_KINDS = {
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
}
_KINDS_OF_WORD = PICTURED_KINDS | {
    "business": "policy finance contract committee budget revenue sector",
    "ideas": "notion aspect tendency principle reason extent belief",
    "harm": "hatred disease corpse abuse sin misery crime",
    "names": "john smith mary david london jones peter",
    "grammar": "whom thus been onto nor such than",
}


class Evidence(NamedTuple):
    """For each line, the log odds of each style against its being of any words."""

    common: Scores
    pictures: Scores
    theme: Scores
    sentence: Scores

    @property
    def total(self) -> Scores:
        """How much likelier each line is for there being styles."""
        return np.asarray(np.logaddexp(0, np.logaddexp.reduce(self)) - USUAL_ODDS, np.float32)

    @property
    def likeliest(self) -> list[Style]:
        odds = np.vstack([np.full_like(self.theme, _CLEAR_STYLE), *self])
        return [get_args(Style)[place] for place in odds.argmax(axis=0)]


class Styles:
    """Judges English words. All styles but sentences need the meanings too."""

    def __init__(self, lexicon: Lexicon, theme: str | None, weights: Weights) -> None:
        self.lexicon, self.theme, self.weights = lexicon, theme, weights
        self.english = lexicon.language == ENGLISH
        self.meanings = meaning.load_associations() if self.english else None

    def evidence(self, texts: Sequence[Sequence[str]], usages: Scores, odds: Mapping[str, float]) -> Evidence:
        """Each text is a line's words, and `usages` how much likelier they are in prose than as answers."""
        # Where the game's own styles cannot be judged, every line has their odds.
        never, unjudged = (np.full(len(texts), value, np.float32) for value in (-np.inf, USUAL_ODDS))
        if not self.english:
            return Evidence(unjudged, never, never, never)
        words, places = np.unique(np.array(texts), return_inverse=True)
        places = places.reshape(len(texts), -1)
        numbers = np.array([self.lexicon.find(ENGLISH.fold(word)) for word in words.tolist()])[places]
        links = self.links(numbers[:, :-1], numbers[:, 1:]).sum(axis=1)
        # Once styles are weighed, a word's use in prose must just replace its chance as an answer.
        prose = self.weights["line"]["chance"] * self.weights["solution"]["score"] / self.weights["solution"]["style"]
        sentence = odds["sentence"] + prose * (usages + links)
        if not self.meanings:
            return Evidence(unjudged, never, never, sentence)

        vectors = self.meanings.vectors(words.tolist())[places]
        alone = dict(self.lone_features(numbers.ravel(), np.concatenate(vectors)))
        in_company = alone | dict(self.company_features(numbers, vectors, numbers, vectors))
        judged = self._judged(numbers)
        common, pictures, theme = (
            (weighed(features, self.weights[style]).reshape(judged.shape) * judged).sum(axis=1)
            for style, features in (("common", alone), ("pictures", alone), ("theme", in_company))
        )
        return Evidence(
            odds["common"] + common, odds["pictures"] + pictures, odds["theme"] + _THEME_TRUST * theme, sentence
        )

    def lone_features(self, numbers: Indices, vectors: meaning.Vectors) -> Features:
        yield "each", np.ones(len(numbers))
        yield "letters", self.lexicon.lengths[numbers].clip(max=10)
        yield "no meaning", np.asarray(~vectors.any(axis=1))
        yield from word_features(self.lexicon, numbers)
        yield from category_features(self.lexicon, numbers)
        yield from zip(_KINDS_OF_WORD, self._kinds @ vectors.T, strict=True)

    def company_features(
        self, numbers: Indices, vectors: meaning.Vectors, others: Indices, company: meaning.Vectors
    ) -> Features:
        """Of each word of each line, by its likeness to the theme and to the earlier words of that line's company."""
        earlier = np.tri(vectors.shape[1], k=-1, dtype=np.float32)
        likeness = vectors @ company.transpose(0, 2, 1) * earlier
        counts = earlier.sum(axis=1)
        own_likeness = (company @ company.transpose(0, 2, 1) * earlier).sum(axis=2)
        closeness = (own_likeness.cumsum(axis=1) - own_likeness) / (counts + 1) ** 2
        features = self._likenesses(numbers, vectors, likeness, counts)
        features |= {
            "likeness, in close company": features["likeness"] * closeness,
            "company": counts / (counts + 1),
            "company's likeness": closeness,
            "company's likeness squared": closeness**2,
            "theme given": self._theme.any(),
        }
        for (name, own), (_, theirs) in zip(self._marks(numbers), self._marks(others), strict=True):
            shared = ((own[:, :, None] == theirs[:, None]) * earlier).sum(axis=2) * (own != 0)
            features[f"same {name}"] = shared / (counts + 1)
            features[f"all the same {name}"] = (shared == counts) & (counts > 1)
        return ((name, np.broadcast_to(values, numbers.shape).ravel()) for name, values in features.items())

    def _likenesses(
        self, numbers: Indices, vectors: meaning.Vectors, likeness: Scores, companions: Scores | int
    ) -> dict[str, Any]:
        """The last axis of `likeness` has each word's to its companions. A few close ones count for less than many."""
        mean, to_theme = likeness.sum(axis=-1) / (companions + 1), vectors @ self._theme
        return {
            "likeness": mean,
            "likeness squared": mean**2,
            "squared likenesses": (likeness**2).sum(axis=-1) / (companions + 1),
            "likeness, if rare": mean * (4 - self.lexicon.zipf[numbers]),
            "nearest": likeness.max(axis=-1, initial=0),
            "likeness to the theme": to_theme,
            "likeness to the theme, early": to_theme / (companions + 1),
        }

    def _marks(self, numbers: Indices) -> Features:
        """What a theme's words may share besides a meaning. Zero is no mark."""
        lexicon = self.lexicon
        letters, traits = lexicon.letters_of(numbers.ravel()).reshape(*numbers.shape, -1) + 1, lexicon.traits[numbers]
        yield "category", lexicon.category[numbers]
        yield "first letter", letters[..., 0]
        yield "last letter", np.take_along_axis(letters, lexicon.lengths[numbers][..., None] - 1, axis=-1)[..., 0]
        for trait in Trait.NOUN, Trait.VERB, Trait.ADJECTIVE, Trait.PLACE:
            yield f"trait, {str(trait.name).lower()}", traits & trait.value

    def suitability(self, numbers: Indices, style: Style) -> Scores:
        """What many words gain in a level of this style, whatever their company."""
        features = self.lone_features(numbers, self._listed(numbers))
        return weighed(features, self.weights[style]) * self._judged(numbers)

    def nearness(self, numbers: Indices, company: Sequence[str]) -> Scores:
        """What many words gain by suiting the theme and these others. A word is no company for itself."""
        vectors, weights = self._listed(numbers), self.weights["theme"]
        likeness = vectors @ self._vectors(company).T
        likeness[likeness > 0.99] = 0
        features = self._likenesses(numbers, vectors, likeness, len(company))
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
