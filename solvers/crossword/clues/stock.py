"""The known entries of one length, and the features by which they are ranked as a clue's answer."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.cache import Arrays
from solve_shot.solvers.crossword.clues.clue import Clue
from solve_shot.solvers.crossword.clues.index import MEASURES, Index
from solve_shot.solvers.crossword.clues.keys import Floats, Ints, Keys, Pattern, codes_of, find, fitting, picked
from solve_shot.solvers.crossword.clues.nearness import Gist, Nearness
from solve_shot.solvers.crossword.clues.wordplay import Wordplay
from solve_shot.solvers.crossword.entries import NUMERAL_LEVEL
from solve_shot.solvers.crossword.forms import Form
from solve_shot.solvers.lexicon import MAX_WORD_LENGTH, Lexicon, Trait
from solve_shot.solvers.lexicon.lexicon import FACTS as UNKNOWN_FACTS
from solve_shot.solvers.lexicon.lexicon import KEY_ENCODING, KEY_TYPE, RAREST_LEVEL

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
        self.letters: NDArray[np.uint8] = places[codes_of(self.keys)[:, : self.length]].reshape(-1, self.length)

        entries = sources.entries
        self._numbers = entries.find_keys(self.keys) if entries else np.full(len(self.keys), -1)
        self._forms = picked(entries.columns["form"], self._numbers, 0) if entries else np.zeros(len(self.keys))
        self._bases = picked(entries.columns["base"], self._numbers, -1) if entries else self._numbers
        # An entry's kin is its base, or else its plural; their clues are nearly its own.
        plurals = np.strings.add(self.keys, b"S").astype(KEY_TYPE)
        self._kin: Keys = np.where(self._forms > 0, entries.keys[self._bases], plurals) if entries else plurals
        self._found = {
            name: (find(it.keys, self.keys), find(it.keys, self._kin)) for name, it in sources.indexes.items()
        }

    def facts(self) -> Floats:
        """A row for each of FACTS, and a column for each entry."""
        lexicon, entries, codes = (
            self.sources.lexicon,
            self.sources.entries or self.sources.lexicon,
            codes_of(self.keys),
        )
        numbers = self._numbers if lexicon is entries and self.sources.entries else lexicon.find_keys(self.keys)
        zipf, level, traits = (
            picked(lexicon.columns[n], numbers, UNKNOWN_FACTS[n]) for n in ("zipf", "level", "traits")
        )
        level = np.where(traits & Trait.CUSTOM.value, np.minimum(level, 50), level)
        ease = np.zeros(256, np.float32)
        for letters, value in _EASY_LETTERS.items():
            ease[list(letters.encode())] = value
        found = {
            "zipf": zipf / 3,
            "base zipf": picked(entries.zipf, self._bases, 0) / 3,
            "unseen": zipf == 0,
            "level": level / 50,
            "rarest": level == RAREST_LEVEL,
            "numeral": (level == NUMERAL_LEVEL) & (traits == Trait.ABBREVIATION),
            "ease": ease[codes[:, : self.length]].sum(axis=1) - 0.6 * self.length,
            "length": np.full(len(codes), np.log(self.length / 5)),
            "final s": codes[:, min(self.length, MAX_WORD_LENGTH) - 1] == ord("S"),
            **{str(trait.name).lower(): traits & trait.value != 0 for trait in _TRAITS},
            **{str(t.name).lower(): picked(entries.traits, self._bases, 0) & t.value != 0 for t in _PARTS_OF_SPEECH},
            **{form.name.lower(): self._forms == form for form in Form},
        }
        for name, index in self.sources.indexes.items():
            own, kin = (np.log1p(picked(index.uses, places, 0)) / 2 for places in self._found[name])
            if name == "book":
                found |= {"book has": own > 0, "book texts": own, "book kin texts": kin}
            else:
                found[f"{name} texts"] = np.maximum(own, kin * (self._forms > 0))
        return self._table(FACTS, found)

    def matches(self, clues: Sequence[Clue], gists: Sequence[Gist] | None) -> Iterator[Floats]:
        """For each clue, a row for each of MATCHES."""
        for clue, near in zip(clues, self._nearness.measure(gists) if gists else [{}] * len(clues), strict=True):
            found: dict[str, NDArray[Any]] = {**near, **(self._wordplay.measure(clue) if self._wordplay else {})}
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
        return picked(entries.lengths, self._parts[0], 0) if entries else np.zeros(len(self.keys))

    @cached_property
    def _wordplay(self) -> Wordplay | None:
        entries = self.sources.entries
        return Wordplay(entries, self.keys, self._numbers, self._parts) if entries else None

    @cached_property
    def _nearness(self) -> Nearness:
        assert self.sources.entries
        return Nearness(self.sources.entries, self.sources.glosses, self.keys, self._kin, self._parts)
