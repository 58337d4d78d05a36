"""The known entries of one length, and the features by which they are ranked as a clue's answer."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers import meaning
from solve_shot.solvers.cache import Arrays
from solve_shot.solvers.crossword.clues.clue import Clue
from solve_shot.solvers.crossword.clues.index import BLANK, IDLE, MEASURES, Floats, Index, Ints, find
from solve_shot.solvers.crossword.entries import NUMERAL_LEVEL
from solve_shot.solvers.crossword.forms import Form
from solve_shot.solvers.lexicon import MAX_WORD_LENGTH, Lexicon, Trait
from solve_shot.solvers.lexicon.lexicon import FACTS as UNKNOWN_FACTS
from solve_shot.solvers.lexicon.lexicon import KEY_ENCODING, KEY_TYPE, RAREST_LEVEL
from solve_shot.solvers.word_pairs import english_pairs

Keys = NDArray[np.bytes_]
Pattern = tuple[str, ...]  # for each square, the letters that it may be; empty for any

_TRAITS = (Trait.NAME, Trait.ABBREVIATION, Trait.PHRASE, Trait.UNLISTED, Trait.ALSO_NAME, Trait.VARIANT)
_PARTS_OF_SPEECH = (Trait.NOUN, Trait.VERB, Trait.ADJECTIVE)
_REFERENCES = ("senses", "synonyms", "glossary")
_EASY_LETTERS = {"EA": 1.0, "SOTR": 0.8, "INL": 0.6, "D": 0.4, "PMC": 0.2, "BGHU": 0.1, "JQXZ": -0.5}

# What is so of an entry whatever the clue, and how it suits one clue.
FACTS = (
    *("zipf", "base zipf", "unseen", "level", "rarest", "numeral", "ease", "length", "final s"),
    *(str(trait.name).lower() for trait in _TRAITS + _PARTS_OF_SPEECH),
    *(form.name.lower() for form in Form if form),
    *(f"{name} texts" for name in _REFERENCES),
    *("book has", "book texts", "book kin texts"),
)
MATCHES = (
    *(f"{name} {measure}" for name in _REFERENCES for measure in MEASURES[:3]),
    *(f"book {measure}" for measure in MEASURES),
    *("book kin likeness", "book kin pooled", "echo", "fills blank", "joins", "pair"),
    *("near words", "near bag", "near one word", "near senses", "near glossary", "book near", "book near bag"),
)


class Sources(NamedTuple):
    """All that answers are drawn from and judged by. Whatever is absent adds nothing."""

    lexicon: Lexicon
    entries: Lexicon | None  # the English entries, with their forms
    indexes: Mapping[str, Index]  # the references, and the `book`
    glosses: Mapping[str, Arrays]  # their vectors, where the model is installed


class Gist(NamedTuple):
    """What a clue means."""

    sentence: Floats
    bag: Floats  # the sum of its words
    words: Floats  # a row for each


class Stock:
    def __init__(self, sources: Sources, patterns: Sequence[Pattern]) -> None:
        """Holds the entries that fit any of the patterns, which are of one length."""
        self.sources, self.length = sources, len(patterns[0])
        lexicon, book = sources.lexicon, sources.indexes.get("book")
        keys = lexicon.keys[lexicon.lengths == self.length]
        if book:
            keys = np.union1d(keys, book.keys[np.strings.str_len(book.keys) == self.length])
        self.keys: Keys = keys[np.any([fitting(keys, pattern) for pattern in patterns], axis=0)]
        places = np.zeros(256, np.uint8)
        places[list(lexicon.language.alphabet.encode(KEY_ENCODING))] = np.arange(len(lexicon.language.alphabet))
        self.letters: NDArray[np.uint8] = places[_codes(self.keys)[:, : self.length]].reshape(-1, self.length)

        entries = sources.entries
        self._numbers = entries.find_keys(self.keys) if entries else np.full(len(self.keys), -1)
        self._forms = _column(entries.columns["form"], self._numbers, 0) if entries else np.zeros(len(self.keys))
        self._bases = _column(entries.columns["base"], self._numbers, -1) if entries else self._numbers
        # An entry's kin is its base, or else its plural; their clues are nearly its own.
        plurals = np.strings.add(self.keys, b"S").astype(KEY_TYPE)
        self._kin: Keys = np.where(self._forms > 0, entries.keys[self._bases], plurals) if entries else plurals
        self._found = {
            name: (find(it.keys, self.keys), find(it.keys, self._kin)) for name, it in sources.indexes.items()
        }

    def facts(self) -> Floats:
        """A row for each of FACTS, and a column for each entry."""
        lexicon, entries, codes = self.sources.lexicon, self.sources.entries or self.sources.lexicon, _codes(self.keys)
        numbers = self._numbers if lexicon is entries and self.sources.entries else lexicon.find_keys(self.keys)
        zipf, level, traits = (
            _column(lexicon.columns[n], numbers, UNKNOWN_FACTS[n]) for n in ("zipf", "level", "traits")
        )
        level = np.where(traits & Trait.CUSTOM.value, np.minimum(level, 50), level)
        ease = np.zeros(256, np.float32)
        for letters, value in _EASY_LETTERS.items():
            ease[list(letters.encode())] = value
        found = {
            "zipf": zipf / 3,
            "base zipf": _column(entries.zipf, self._bases, 0) / 3,
            "unseen": zipf == 0,
            "level": level / 50,
            "rarest": level == RAREST_LEVEL,
            "numeral": (level == NUMERAL_LEVEL) & (traits == Trait.ABBREVIATION),
            "ease": ease[codes[:, : self.length]].sum(axis=1) - 0.6 * self.length,
            "length": np.full(len(codes), np.log(self.length / 5)),
            "final s": codes[:, min(self.length, MAX_WORD_LENGTH) - 1] == ord("S"),
            **{str(trait.name).lower(): traits & trait.value != 0 for trait in _TRAITS},
            **{str(t.name).lower(): _column(entries.traits, self._bases, 0) & t.value != 0 for t in _PARTS_OF_SPEECH},
            **{form.name.lower(): self._forms == form for form in Form},
        }
        for name, index in self.sources.indexes.items():
            own, kin = (np.log1p(_column(index.uses, places, 0)) / 2 for places in self._found[name])
            if name == "book":
                found |= {"book has": own > 0, "book texts": own, "book kin texts": kin}
            else:
                found[f"{name} texts"] = np.maximum(own, kin * (self._forms > 0))
        return self._table(FACTS, found)

    def matches(self, clues: Sequence[Clue], gists: Sequence[Gist] | None) -> Iterator[Floats]:
        """For each clue, a row for each of MATCHES."""
        for clue, near in zip(clues, self._nearness(gists) if gists else [{}] * len(clues), strict=True):
            found: dict[str, NDArray[Any]] = {**near, **(self._wordplay(clue) if self.sources.entries else {})}
            for name, index in self.sources.indexes.items():
                places, count, own, kin = self._columns[name]
                for measure, values in zip(MEASURES, index.measure(clue.words, places, count), strict=True):
                    if name == "book":
                        found |= {f"book {measure}": values.take(own), f"book kin {measure}": values.take(kin)}
                    elif f"{name} {measure}" in MATCHES:
                        found[f"{name} {measure}"] = np.maximum(values.take(own), values.take(kin))
            yield self._table(MATCHES, found)

    def _table(self, names: Sequence[str], found: Mapping[str, NDArray[Any]]) -> Floats:
        table = np.zeros((len(names), len(self.keys)), np.float32)
        for row, name in zip(table, names, strict=True):
            row[:] = found.get(name, 0)
        return table

    @cached_property
    def _columns(self) -> dict[str, tuple[Ints, int, Ints, Ints]]:
        """For each index: its keys' columns in a table of measures, their count, and each entry's and its kin's."""
        columns = {}
        for name, (own, kin) in self._found.items():
            wanted = np.setdiff1d(np.concatenate([own, kin]), [-1])
            places = np.full(len(self.sources.indexes[name].keys) + 1, -1)
            places[wanted] = np.arange(len(wanted))
            columns[name] = places, len(wanted), places[own], places[kin]
        return columns

    @cached_property
    def _parts(self) -> Ints:
        """A row for each word of the entries, as numbers in the English entries."""
        assert self.sources.entries
        return np.where(self._numbers < 0, -1, self.sources.entries.columns["parts"][self._numbers].T)

    @cached_property
    def longest_words(self) -> NDArray[Any]:
        """The length of each entry's longest word; 0 where we cannot tell."""
        entries = self.sources.entries
        return _column(entries.lengths, self._parts[0], 0) if entries else np.zeros(len(self.keys))

    @cached_property
    def _part_bases(self) -> Ints:
        assert self.sources.entries
        return _column(self.sources.entries.columns["base"], self._parts, -1)

    def _wordplay(self, clue: Clue) -> dict[str, NDArray[Any]]:
        """A clue never holds its answer; but it may hold the rest of a phrase."""
        entries = self.sources.entries
        assert entries
        said = [number for word in clue.words if word not in IDLE and (number := entries.find(word)) >= 0]
        is_said = np.zeros(len(entries) + 1, np.bool_)
        is_said[entries.columns["base"][said]] = True
        return {
            "echo": is_said.take(self._part_bases).max(axis=0),
            "fills blank": self._completing(entries, clue.surroundings()),
            "joins": self._completing(entries, clue.neighbours()),
            **({"pair": self._pairing(clue)} if BLANK in clue.words else {}),
        }

    def _completing(self, entries: Lexicon, surroundings: Sequence[tuple[str, str]]) -> Floats:
        """How well known a longer entry each makes with these letters before and after it."""
        best = np.zeros(len(self.keys) + 1, np.float32)
        for before, after in surroundings:
            end = len(before) + self.length
            numbers, keys = _of_length(entries, end + len(after))
            span = slice(*keys.searchsorted(np.array([before.encode(), before.encode() + b"\xff"], KEY_TYPE)))
            numbers = numbers[span][fitting(keys[span], ("",) * end + tuple(after))]
            if len(numbers):
                middles = np.strings.slice(entries.keys[numbers], len(before), end)
                known = (entries.level[numbers] < RAREST_LEVEL) + entries.zipf[numbers] / 3 + len(before + after) / 8
                np.maximum.at(best, find(self.keys, middles), known.astype(np.float32) / 2)
        return best[:-1]

    def _pairing(self, clue: Clue) -> NDArray[np.float64]:
        """How much more often than by chance each is written beside the words around the blank."""
        pairs, entries, at = english_pairs(), self.sources.entries, clue.words.index(BLANK)
        assert entries
        numbers, total = pairs.numbers(self.keys), np.zeros(len(self.keys))
        known = np.flatnonzero(numbers >= 0)
        for side in (-1, 1):
            if 0 <= at + side < len(clue.words) and (other := entries.find(clue.words[at + side])) >= 0:
                first, second = (numbers[known], pairs.numbers(entries.keys[[other]]))[::side]
                chance = entries.zipf[self._numbers[known]] + entries.zipf[other] - 9
                affinity, listed = pairs.affinity(first, second, chance)
                total[known] += listed * np.clip(affinity + 1, 0, 5) / 3
        return total

    @cached_property
    def _spaces(self) -> dict[str, "_Space"]:
        entries, meanings = self.sources.entries, meaning.load()
        assert entries and meanings
        spaces = {name: _Space(table, [self.keys, self._kin]) for name, table in self.sources.glosses.items()}
        # A word that is too rare to have a meaning of its own has its base's.
        own, bases = (_column(entries.keys, numbers, b"") for numbers in (self._parts, self._part_bases))
        keys = np.unique(np.concatenate([own, bases]))
        keys = keys[meanings.has(keys)]
        table = {
            "keys": keys,
            "texts": np.arange(len(keys)),
            "weights": np.ones(len(keys), np.float32),
            "vectors": meaning.packed(meanings.listed(keys)),
        }
        parts = np.where(meanings.has(own), own, bases)
        return spaces | {"words": _Space(table, [parts[0], np.where(parts[1] == parts[0], b"", parts[1])])}

    def _nearness(self, gists: Sequence[Gist]) -> Iterator[dict[str, Floats]]:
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


def fitting(keys: Keys, pattern: Pattern) -> NDArray[np.bool_]:
    """Which of these keys, all of the pattern's length, fit it."""
    fits = np.ones(len(keys), np.bool_)
    for codes, letters in zip(_codes(keys).T, pattern, strict=False):
        if letters:
            wanted = list(letters.encode(KEY_ENCODING, "replace"))
            fits &= codes == wanted[0] if len(wanted) == 1 else np.isin(codes, wanted)
    return fits


@lru_cache(maxsize=4 * MAX_WORD_LENGTH)
def _of_length(lexicon: Lexicon, length: int) -> tuple[Ints, Keys]:
    numbers = np.flatnonzero(lexicon.lengths == min(length, MAX_WORD_LENGTH + 1))
    return numbers, lexicon.keys[numbers]


def _codes(keys: Keys) -> NDArray[np.uint8]:
    return np.ascontiguousarray(keys).view(np.uint8).reshape(-1, MAX_WORD_LENGTH)


def _column(values: NDArray[Any], places: Ints, absent: Any) -> NDArray[Any]:
    return np.where(places < 0, absent, values[places])
