"""How near in meaning a clue is to each entry, to its definitions and to its earlier clues."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from solve_shot.solvers import meaning
from solve_shot.solvers.cache import Arrays
from solve_shot.solvers.crossword.clues.keys import Floats, Ints, Keys, picked
from solve_shot.solvers.lexicon import Lexicon


class Gist(NamedTuple):
    """What a clue means."""

    sentence: Floats
    bag: Floats  # the sum of its words
    words: Floats  # a row for each


class Nearness:
    def __init__(self, entries: Lexicon, glosses: Mapping[str, Arrays], keys: Keys, kin: Keys, parts: Ints) -> None:
        """`parts` has a row for each word of these keys, as places in the entries."""
        meanings = meaning.load()
        assert meanings
        # A word that is too rare to have a meaning of its own has its base's.
        own, bases = (picked(entries.keys, at, b"") for at in (parts, picked(entries.columns["base"], parts, -1)))
        first, second, *_ = np.where(meanings.has(own), own, bases)
        words = np.union1d(first, second)
        words = words[meanings.has(words)]
        table = {
            "keys": words,
            "texts": np.arange(len(words)),
            "weights": np.ones(len(words), np.float32),
            "vectors": meaning.packed(meanings.listed(words)),
        }
        self._spaces = {name: _Space(gloss, [keys, kin]) for name, gloss in glosses.items()}
        self._spaces["words"] = _Space(table, [first, np.where(second == first, b"", second)])

    def measure(self, gists: Sequence[Gist]) -> Iterator[dict[str, Floats]]:
        """For each clue, each measure of each entry."""
        sentences, bags = np.array([gist.sentence for gist in gists]), np.array([gist.bag for gist in gists])
        spaces, words = self._spaces, self._spaces["words"].cosines(np.concatenate([gist.words for gist in gists]))
        ends = np.cumsum([len(gist.words) for gist in gists])
        cosines = {
            "near words": ("words", spaces["words"].cosines(sentences)),
            "near bag": ("words", spaces["words"].cosines(bags)),
            "near one word": ("words", np.array([part.max(axis=0, initial=0) for part in np.split(words, ends[:-1])])),
            "near senses": ("senses", spaces["senses"].cosines(sentences)),
            "near glossary": ("glossary", spaces["glossary"].cosines(sentences)),
        }
        if "book" in spaces:
            cosines["book near"] = "book", spaces["book"].cosines(sentences)
            cosines["book near bag"] = "book", spaces["book"].cosines(bags)
        for clue in range(len(gists)):
            yield {name: 2 * spaces[space].best(rows[clue]) for name, (space, rows) in cosines.items()}


class _Space:
    """The vectors of the texts that some entries have in a table. Each entry may go by several keys."""

    def __init__(self, table: Arrays, names: Sequence[Keys]) -> None:
        wanted = np.concatenate(names)
        first, last = (table["keys"].searchsorted(wanted, side) for side in ("left", "right"))
        counts = last - first
        links = np.arange(counts.sum()) + (first - np.cumsum(counts) + counts).repeat(counts)
        self._owners, self._count = np.tile(np.arange(len(names[0])), len(names)).repeat(counts), len(names[0])
        texts, self._texts = np.unique(table["texts"][links], return_inverse=True)
        self._vectors = table["vectors"][texts]
        lengths = np.linalg.norm(self._vectors.astype(np.float32), axis=1).clip(min=1)
        self._weights = table["weights"][links] / lengths[self._texts]

    def cosines(self, queries: Floats) -> Floats:
        """A row for each query, for `best`."""
        return np.asarray(queries @ self._vectors.astype(np.float32).T)

    def best(self, cosines: Floats) -> Floats:
        """For each entry, the cosine to its nearest text; 0 at the least."""
        best = np.zeros(self._count, np.float32)
        np.maximum.at(best, self._owners, cosines.take(self._texts) * self._weights)
        return best
