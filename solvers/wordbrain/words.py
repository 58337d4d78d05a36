"""How likely the game is to choose each word, and the letters that such words are made of."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.lexicon import Lexicon, Trait
from solve_shot.solvers.lexicon.lexicon import KEY_ENCODING
from solve_shot.solvers.linear import weighed
from solve_shot.solvers.meaning.plainness import plainness
from solve_shot.solvers.wordbrain.heaps import Indices, Scores
from solve_shot.solvers.wordbrain.weights import Features

ZIPF_KNOTS = (1, 2, 3, 4, 4.5, 5, 5.5)
LEVEL_STEPS = (10, 20, 35, 50, 60, 70)
CATEGORIES = 30
# WordNet's animals, artifacts, body parts, foods, natural objects, plants and substances.
_THINGS = np.isin(np.arange(CATEGORIES), (6, 7, 9, 14, 18, 21, 28))
_SCORE_WEIGHT = 3.0  # of a user's own scores, for each standard deviation


class Words(NamedTuple):
    """Words of one length, in alphabetical order."""

    numbers: Indices
    letters: NDArray[np.uint8]  # a row for each word, of places in the alphabet
    chances: Scores  # the log of each one's chance of being the answer
    usages: Scores  # the same, were the answers prose

    def only(self, kept: NDArray[Any]) -> "Words":
        return Words(self.numbers[kept], self.letters[kept], self.chances[kept], self.usages[kept])


def word_features(lexicon: Lexicon, numbers: Indices) -> Features:
    """Everything but the category, which has a weight for each of its values."""
    zipf, level, traits = lexicon.zipf[numbers], lexicon.level[numbers], lexicon.traits[numbers]
    length = lexicon.lengths[numbers].astype(np.float32)
    has = {trait: traits & trait.value != 0 for trait in Trait if trait is not Trait.CUSTOM}
    short = np.clip(7 - length, 0, 3) / 3  # short answers are things; long ones may be any common word
    unplayable = ~lexicon.playable[numbers]
    thing = _THINGS.take(lexicon.category[numbers])
    yield "zipf", zipf
    for knot in ZIPF_KNOTS:
        yield f"zipf over {knot}", np.maximum(zipf - knot, 0)
    for step in LEVEL_STEPS:
        yield f"level over {step}", (level > step) & ~unplayable
    for trait, present in has.items():
        yield str(trait.name).lower(), present
    yield "name of a place", has[Trait.NAME] & has[Trait.PLACE]
    yield "obscure name", unplayable & (level > 50)
    yield "inflected only", (has[Trait.INFLECTED] | has[Trait.PLURAL]) & ~has[Trait.NOUN] & ~has[Trait.ADJECTIVE]
    yield "noun and verb", has[Trait.NOUN] & has[Trait.VERB]
    yield "short, zipf", short * zipf
    yield "short, noun", short * (lexicon.category[numbers] > 0)
    yield "short, unplayable", short * unplayable
    yield "short, obscure", short * (level > 35)
    yield "short, thing", short * thing
    yield "thing, zipf", thing * zipf
    yield "plural thing", thing & has[Trait.PLURAL]
    plain = plainness(lexicon)[numbers]
    yield "plainness", plain
    yield "plainness over 4", np.maximum(plain - 4, 0)
    yield "not plain", plain == 0
    yield "short, plainness", short * plain
    yield "plainness, zipf", plain * (zipf - 4)


def category_features(lexicon: Lexicon, numbers: Indices) -> Features:
    categories = lexicon.category[numbers]
    for category in range(1, CATEGORIES):
        yield f"category {category}", categories == category


def words_of_length(lexicon: Lexicon, length: int, weights: Mapping[str, float]) -> Words:
    numbers = np.flatnonzero(lexicon.lengths == length)
    by_category = np.array([weights.get(f"category {category}", 0) for category in range(CATEGORIES)], np.float32)
    merits = by_category[lexicon.category[numbers]] + weighed(word_features(lexicon, numbers), weights)
    chances = normalised(_with_users_say(lexicon, numbers, merits))
    # Nearly any few letters are someone's name or abbreviation, so the shorter one is, the likelier it must be.
    kept = lexicon.playable[numbers] | (chances > -5 - 2 * length)
    places = np.zeros(256, np.uint8)
    places[list(lexicon.language.alphabet.encode(KEY_ENCODING))] = range(len(lexicon.language.alphabet))
    spelt = lexicon.keys[numbers[kept]].astype(f"S{length}").view(np.uint8).reshape(-1, length)
    usages = normalised(lexicon.zipf[numbers] * np.float32(np.log(10)))
    usages = np.where(lexicon.traits[numbers] & Trait.CUSTOM.value, chances, usages)
    return Words(numbers[kept], places.take(spelt), chances[kept], usages[kept])


def _with_users_say(lexicon: Lexicon, numbers: Indices, merits: Scores) -> Scores:
    """A word that the user listed is nearly as likely as a typical answer, however rare; scores outrank frequency."""
    listed = lexicon.traits[numbers] & Trait.CUSTOM.value != 0
    if not listed.any():
        return merits
    if not listed.all():
        typical = np.exp(normalised(merits)) @ merits
        merits = np.where(listed, np.logaddexp(merits, typical - np.log1p(listed.sum() / 1000)), merits)
    scores = lexicon.score[numbers]
    if (scored := np.isfinite(scores)).any() and (spread := scores[scored].std()):
        merits[scored] = merits[scored].mean() + _SCORE_WEIGHT * (scores[scored] - scores[scored].mean()) / spread
    return merits.astype(np.float32)


def normalised(merits: Scores) -> Scores:
    """Log chances, in proportion to the exponentials of these."""
    if not len(merits):
        return merits
    below_best = merits - merits.max()
    chances: Scores = below_best - np.log(np.exp(below_best).sum())
    return chances


class Spelling(NamedTuple):
    """The habits of the answers' letters."""

    shares: Scores  # of each letter
    affinity: Scores  # how much likelier than by chance the column's letter is to follow the row's
    covariance: Scores  # of the letters' counts, for each letter of text

    @property
    def rarities(self) -> Scores:
        return -np.log(self.shares)

    def of_tiles(self, spells: NDArray[np.bool_]) -> "Tiles":
        letters = spells * self.shares
        letters[1:] /= letters[1:].sum(axis=1, keepdims=True)
        return Tiles(letters, letters @ self.affinity @ letters.T, letters @ self.rarities)


class Tiles(NamedTuple):
    """The same habits, by kind of tile."""

    letters: Scores  # a row for each kind: its chance of being each letter
    affinity: Scores
    rarities: Scores


def spelling_of(slots: Sequence[Words], alphabet: int) -> Spelling:
    pairs = np.full((alphabet, alphabet), 0.05 / alphabet**2)
    shares = np.full(alphabet, 0.02 / alphabet)
    covariance = np.eye(alphabet) * 0.01
    for words in slots:
        likely = words.only(words.chances > -np.log(len(words.chances) + 1) - 0.5)
        weights, letters = np.exp(normalised(likely.chances)), likely.letters.astype(np.intp)
        count, length = letters.shape
        paired = letters[:, :-1] * alphabet + letters[:, 1:]
        pairs += np.bincount(paired.ravel(), weights.repeat(length - 1), alphabet**2).reshape(pairs.shape)
        rows = letters + np.arange(count)[:, None] * alphabet
        bags = np.bincount(rows.ravel(), minlength=count * alphabet).reshape(count, alphabet).astype(np.float32)
        mean = weights @ bags
        shares += mean
        covariance += (bags.T * weights) @ bags - np.outer(mean, mean)
    covariance /= shares.sum()
    shares /= shares.sum()
    affinity = pairs / pairs.sum() / np.outer(shares + 0.001, shares + 0.001)
    return Spelling(*(values.astype(np.float32) for values in (shares, affinity, covariance)))
