"""How near in meaning a clue is to each entry, to its texts in the glossary and to its earlier clues."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from solve_shot.solvers.cache import Arrays
from solve_shot.solvers.crossword.clues.keys import Floats, Ints, picked, spread
from solve_shot.solvers.crossword.clues.shelf import Shelf, Words
from solve_shot.solvers.lexicon import Lexicon

OF_WORDS = ("words", "associations")  # the tables that have a vector for each word; the others have one for each text
_CHUNK = 1024  # vectors that are unpacked at a time
NEARNESSES = (
    *("near words", "near both words", "near bag", "near associations", "near one word", "near head"),
    *("near glossary", "near glossary centre", "book near", "book near bag"),
)


class Gist(NamedTuple):
    """What a clue means."""

    sentence: Floats
    bag: Floats  # the sum of its words
    associations: Floats  # in that table's terms: the same sum, its head, and then each of its words


class Table(NamedTuple):
    shelf: Shelf
    arrays: Arrays


class Nearness:
    def __init__(self, entries: Lexicon, tables: Mapping[str, Table], own: Words, kin: Words, parts: Ints) -> None:
        """`parts` has a row for each word of the entries, as places among the English ones."""
        # A word that is too rare to have a meaning of its own has its base's.
        words, bases = parts[:2].ravel(), picked(entries.columns["base"], parts[:2].ravel(), -1)
        of_words, of_bases = (tables["words"].shelf.places(Words(numbers)) for numbers in (words, bases))
        rows, places = np.unique(np.where(of_words < 0, of_bases, of_words), return_inverse=True)
        self._first, self._second = places.reshape(2, -1)
        self._words, self._associations = (PackedRows(tables[name].arrays, rows) for name in OF_WORDS)
        self._texts = {name: _Texts(table, [own, kin]) for name, table in tables.items() if name not in OF_WORDS}

    def measure(self, gists: Sequence[Gist]) -> Iterator[dict[str, Floats]]:
        """For each clue, those of NEARNESSES that there are tables for."""
        sentences, bags = np.array([gist.sentence for gist in gists]), np.array([gist.bag for gist in gists])
        to_sentences, to_bags = np.split(self._words.cosines(np.concatenate([sentences, bags])), 2)
        associated = self._associations.cosines(np.concatenate([gist.associations for gist in gists]))
        to_texts = {name: texts.vectors.cosines(sentences) for name, texts in self._texts.items()}
        book_bags = self._texts["book"].vectors.cosines(bags) if "book" in self._texts else None
        for clue, rows in enumerate(np.split(associated, np.cumsum([len(gist.associations) for gist in gists[:-1]]))):
            first, second = to_sentences[clue].take(self._first), to_sentences[clue].take(self._second)
            found = {"near words": np.maximum(first, second), "near both words": np.minimum(first, second)}
            by_word = {"near bag": to_bags[clue], "near associations": rows[0], "near head": rows[1]}
            for name, row in (by_word | {"near one word": rows[1:].max(axis=0)}).items():
                found[name] = np.maximum(row.take(self._first), row.take(self._second))
            for name, texts in self._texts.items():
                found["book near" if name == "book" else f"near {name}"] = texts.best(to_texts[name][clue])
            found["near glossary centre"] = self._texts["glossary"].mean(to_texts["glossary"][clue])
            if book_bags is not None:
                found["book near bag"] = self._texts["book"].best(book_bags[clue])
            yield found


class PackedRows:
    """Some rows of a table; -1 is a row of zeros."""

    def __init__(self, arrays: Arrays, rows: Ints) -> None:
        self._vectors, self._rows = arrays["vectors"], rows

    def cosines(self, queries: Floats) -> Floats:
        """A row for each query. They are doubled, to be of a size with the ranker's other features."""
        cosines = np.empty((len(queries), len(self._rows)), np.float32)
        for part in (slice(at, at + _CHUNK) for at in range(0, len(self._rows), _CHUNK)):
            vectors = self._vectors[self._rows[part]].astype(np.float32)
            lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors)).clip(min=1)
            cosines[:, part] = queries @ vectors.T * (2 / lengths * (self._rows[part] >= 0))
        return cosines


class _Texts:
    """The texts that some entries have in a table. Each entry may go by several names."""

    def __init__(self, table: Table, names: Sequence[Words]) -> None:
        first, counts = map(np.concatenate, zip(*map(table.shelf.spans, names), strict=True))
        links, self._count = spread(first, counts), len(names[0].numbers)
        self._owners = np.tile(np.arange(self._count), len(names)).repeat(counts)
        texts, self._texts = np.unique(table.arrays["texts"][links], return_inverse=True)
        self.vectors, self._weights = PackedRows(table.arrays, texts), table.arrays["weights"][links]
        self._shares = (1 / np.bincount(self._owners)[self._owners]).astype(np.float32)

    def best(self, cosines: Floats) -> Floats:
        """For each entry, the cosine to its nearest text; 0 at the least."""
        best = np.zeros(self._count, np.float32)
        np.maximum.at(best, self._owners, cosines.take(self._texts) * self._weights)
        return best

    def mean(self, cosines: Floats) -> Floats:
        mean = np.zeros(self._count, np.float32)
        np.add.at(mean, self._owners, cosines.take(self._texts) * self._shares)
        return mean
