"""Answers that no list of ours has: any letters that look like words, and phrases put together from common ones."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers import meaning
from solve_shot.solvers.crossword.clues.keys import find
from solve_shot.solvers.crossword.clues.nearness import Gist, PackedRows
from solve_shot.solvers.lexicon import Lexicon, Trait, is_offensive
from solve_shot.solvers.lexicon.lexicon import KEY_TYPE, RAREST_LEVEL
from solve_shot.solvers.word_pairs import english_pairs

Doubles = NDArray[np.float64]
_Beam = tuple[Doubles, Doubles, NDArray[np.intp], NDArray[np.bytes_]]  # scores, own log chances, last words, texts

MODELLED_ZIPF = 2.5  # the words from which spelling is learnt
LONGEST_PART = 12
PART_ZIPF = (9, 9, 4.9, 3.3, 2.9, 2.7)  # by length, the least for a word of a phrase
FREQUENCY_POWER = 0.6  # phrases that make answers use rarer words than prose does
RELEVANCE = 5.5  # how much a word's nearness to the clue adds to the log of its weight
PAIRING = 1.2  # and how much each power of ten by which it follows the word before it more often than by chance
NEXT_WORD = 0.35  # the odds of a further word
BEAM = 24


class Spelling:
    """The chance of each letter after the two before it."""

    def __init__(self, lexicon: Lexicon) -> None:
        size, known = len(lexicon.language.alphabet), np.flatnonzero(lexicon.zipf >= MODELLED_ZIPF)
        known = known if len(known) > 1000 else np.arange(len(lexicon))
        letters = np.pad(
            lexicon.letters_of(known)[:, :LONGEST_PART].astype(np.intp), ((0, 0), (2, 0)), constant_values=size
        )
        triples = (letters[:, :-2] * (size + 1) + letters[:, 1:-1]) * size + letters[:, 2:]
        triples = triples[np.arange(LONGEST_PART) < lexicon.lengths[known, None]]
        counts = np.bincount(triples, minlength=(size + 1) ** 2 * size).reshape(size + 1, size + 1, size) + 0.01
        self.usual: Doubles = _shares(counts.sum(axis=(0, 1)))
        # Names break the rules, and a new word may start anywhere.
        self._next = 0.65 * _shares(counts) + 0.2 * _shares(counts.sum(axis=0)) + 0.15 * self.usual
        self._start, self._next = self._next[size, size, :, None] * self._next[size, :size], self._next[:size, :size]
        self._by_middle = np.ascontiguousarray(self._next.transpose(1, 0, 2))

    def weights(self, heard: Doubles) -> Doubles:
        """For each place and letter, the sum over all strings that have it of their chance times what is heard."""
        forward = [self._start * heard[0, :, None] * heard[1]]
        for row in heard[2:]:
            forward.append((forward[-1].T[:, None] @ self._by_middle)[:, 0] * row)
        weights, backward = np.empty_like(heard), np.ones_like(self._start)
        for place in range(len(heard) - 1, 1, -1):
            weights[place] = (forward[place - 1] * backward).sum(axis=0)
            backward = (self._by_middle @ (backward * heard[place])[:, :, None])[:, :, 0].T
        weights[0], weights[1] = (forward[0] * backward).sum(axis=1), (forward[0] * backward).sum(axis=0)
        return weights


def _shares(counts: NDArray[np.floating]) -> Doubles:
    return np.asarray(counts / counts.sum(axis=-1, keepdims=True))


class Composer:
    """Makes English phrases."""

    def __init__(self, entries: Lexicon) -> None:
        least = np.take(PART_ZIPF, entries.lengths, mode="clip")
        plain = ~entries.having(Trait.PHRASE | Trait.ABBREVIATION) & (entries.level < RAREST_LEVEL)
        words = np.flatnonzero(plain & (entries.zipf >= least) & (entries.lengths <= LONGEST_PART))
        words = words[np.argsort(entries.lengths[words], kind="stable")]
        self._keys = np.concatenate([np.array([b"A", b"I"], KEY_TYPE), entries.keys[words]])
        self._zipf = np.concatenate([[7.3, 6.8], entries.zipf[words]])
        self._paired = english_pairs().numbers(self._keys)
        self._starts = np.strings.str_len(self._keys).searchsorted(np.arange(LONGEST_PART + 2))
        letters = self._keys.view(np.uint8).reshape(len(self._keys), -1).T[:LONGEST_PART].astype(np.intp) - ord("A")
        self._letters = [np.ascontiguousarray(letters[:size, self._of(size)]) for size in range(LONGEST_PART + 1)]

    def _of(self, size: int) -> slice:
        return slice(self._starts[size], self._starts[size + 1])

    @cached_property
    def _vectors(self) -> PackedRows:
        meanings = meaning.load()
        assert meanings
        return PackedRows(meanings.table, find(meanings.table["keys"], self._keys))

    def odds(self, gist: Gist | None) -> Doubles:
        """The log chance of each word in a phrase for this clue."""
        odds = FREQUENCY_POWER * np.log(10) * self._zipf + (
            RELEVANCE * self._vectors.cosines(gist.sentence[None])[0] if gist else 0
        )
        return np.asarray(odds - np.log(np.exp(odds).sum()) + np.log(NEXT_WORD))

    def phrases(self, odds: Doubles, heard: Doubles, sizes: Sequence[int] = ()) -> dict[str, float]:
        """The phrases that best suit the log weights heard for each place and letter, each with its own log chance.

        `sizes` are the lengths of its words, if the clue gives them.
        """
        length = len(heard)
        cuts = np.cumsum([0, *sizes]).tolist() if sizes else list(range(length + 1))
        # By where they end: the best openings, and the sum of all openings' chances.
        beams = {0: (np.zeros(1), np.zeros(1), np.array([-1]), np.array([b""]))}
        totals, masses = {0: 1.0}, np.add.reduceat(np.append(np.exp(odds), 0), self._starts)
        for count, end in enumerate(cuts[1:]):
            starts = [
                cut for cut in cuts[count * bool(sizes) : count + 1] if end - cut <= min(LONGEST_PART, length - 1)
            ]
            if starts := [start for start in starts if start in beams]:
                grown = [self._grown(beams[start], odds, heard[start:end]) for start in starts]
                scores, *rest = map(np.concatenate, zip(*grown, strict=True))
                best = np.argsort(-scores, kind="stable")[:BEAM]
                beams[end] = scores[best], rest[0][best], rest[1][best], rest[2][best]
                totals[end] = sum(totals[start] * masses[end - start] for start in starts)
        found: dict[str, float] = {}
        for score, chance, _, text in zip(*beams.get(length, ()), strict=True):
            if np.isfinite(score) and not is_offensive(phrase := text.decode().strip()):
                found.setdefault(phrase.replace(" ", ""), chance - np.log(totals[length]))
        return found

    def _grown(self, beam: _Beam, odds: Doubles, heard: Doubles) -> _Beam:
        """The best of these openings, each with one of the best words for the next places."""
        scores, chances, last, texts = beam
        span = self._of(len(heard))
        fits = odds[span] + sum(
            row.take(letters) for row, letters in zip(heard, self._letters[len(heard)], strict=True)
        )
        best = np.argpartition(-fits, min(BEAM // 2, len(fits) - 1))[: BEAM // 2]
        words = span.start + best
        by_chance = self._zipf[last, None] + self._zipf[words] - 9
        affinity = english_pairs().affinity(self._paired[last, None], self._paired[words], by_chance)[0]
        pairing = PAIRING * affinity * (last[:, None] >= 0)
        totals = scores[:, None] + fits[best] + pairing
        old, new = np.unravel_index(np.argsort(-totals, axis=None, kind="stable")[:BEAM], totals.shape)
        texts = np.strings.add(np.strings.add(texts[old], b" "), self._keys[words[new]])
        return totals[old, new], chances[old] + odds[words[new]] + pairing[old, new], words[new], texts
