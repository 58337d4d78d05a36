"""The known entries of one length, and the features by which they are ranked as a clue's answer."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.crossword.clues.clue import PERSON, Clue
from solve_shot.solvers.crossword.clues.index import MEASURES, Index
from solve_shot.solvers.crossword.clues.keys import Floats, Ints, Keys, Pattern, codes_of, find, fitting, picked
from solve_shot.solvers.crossword.clues.nearness import NEARNESSES, Gist, Nearness, Table
from solve_shot.solvers.crossword.clues.relations import RELATIONS, Relations, links
from solve_shot.solvers.crossword.clues.shelf import Shelf, Words
from solve_shot.solvers.crossword.clues.wordplay import Wordplay
from solve_shot.solvers.crossword.entries import NUMERAL_LEVEL
from solve_shot.solvers.crossword.forms import Form
from solve_shot.solvers.lexicon import MAX_WORD_LENGTH, Lexicon, Trait
from solve_shot.solvers.lexicon.lexicon import FACTS as UNKNOWN_FACTS
from solve_shot.solvers.lexicon.lexicon import KEY_ENCODING, KEY_TYPE, RAREST_LEVEL

_TRAITS = (Trait.NAME, Trait.ABBREVIATION, Trait.PHRASE, Trait.UNLISTED, Trait.ALSO_NAME, Trait.VARIANT, Trait.PLACE)
_PARTS_OF_SPEECH = (Trait.NOUN, Trait.VERB, Trait.ADJECTIVE, Trait.ADVERB)
_REFERENCES = ("senses", "glossary")
EVERYDAY_LEVEL = 35
# What a clue's lengths add to a score: for a word and for a phrase that have them, for a word that could be split so,
# for any other entry, and for a rare one.
RIGHT_LENGTHS, JOINED, WRONG_LENGTHS, RARE = (1.0, 2.5), 1.0, -7.0, -2.5
_EASY_LETTERS = {"EA": 1.0, "SOTR": 0.8, "INL": 0.6, "D": 0.4, "PMC": 0.2, "BGHU": 0.1, "JQXZ": -0.5}

# What is so of an entry whatever the clue. A clue's cues call for some KINDS; a dense grid, for some LETTERS.
KINDS = (
    *(str(trait.name).lower() for trait in _TRAITS + _PARTS_OF_SPEECH),
    *(form.name.lower() for form in Form if form),
    *("person", "final s", "zipf", "glossary texts"),
)
LETTERS = ("ease", "first vowel", "last vowel")
FACTS = (
    *KINDS,
    *LETTERS,
    *("base zipf", "unseen", "level", "rarest", "numeral", "length", "senses texts", "headings"),
    *("book has", "book texts", "book kin texts"),
)
# How an entry suits one clue.
MATCHES = (
    *RELATIONS,
    *(f"{name} {measure}" for name in _REFERENCES for measure in MEASURES[:3]),
    *(f"book {measure}" for measure in MEASURES),
    *("book kin likeness", "book kin pooled", "echo", "fills blank", "joins", "same category"),
    *NEARNESSES,
)


class Sources(NamedTuple):
    """All that answers are drawn from and judged by. Whatever is absent adds nothing."""

    lexicon: Lexicon
    entries: Lexicon | None  # the English entries, with their forms
    indexes: Mapping[str, tuple[Shelf, Index]]  # the references, and the `book`
    tables: Mapping[str, Table]  # their vectors and the words', where the model is installed


class Stock:
    """It is made for one puzzle and dropped, since all lengths together would take hundreds of megabytes."""

    def __init__(self, sources: Sources, patterns: Sequence[Pattern]) -> None:
        """Holds the entries that fit any of the patterns, which are of one length."""
        self.sources, self.length = sources, len(patterns[0])
        lexicon, entries = sources.lexicon, sources.entries
        listed = np.flatnonzero(lexicon.lengths == self.length)
        keys = lexicon.keys[listed]
        if "book" in sources.indexes:
            booked = sources.indexes["book"][1].keys
            booked = booked[np.strings.str_len(booked) == self.length]
            booked = booked[find(keys, booked) < 0]
            at = keys.searchsorted(booked)
            keys, listed = np.insert(keys, at, booked), np.insert(listed, at, -1)
        fits = np.any([fitting(keys, pattern) for pattern in set(patterns)], axis=0)
        self.keys: Keys = keys[fits]
        self._listed = listed[fits]
        places = np.zeros(256, np.uint8)
        places[list(lexicon.language.alphabet.encode(KEY_ENCODING))] = np.arange(len(lexicon.language.alphabet))
        self.letters: NDArray[np.uint8] = places[codes_of(self.keys)[:, : self.length]].reshape(-1, self.length)

        absent = np.full(len(self.keys), -1)
        self._numbers = self._listed if lexicon is entries else entries.find_keys(self.keys) if entries else absent
        self._forms = picked(entries.columns["form"], self._numbers, 0) if entries else np.zeros(len(self.keys))
        self._bases = picked(entries.columns["base"], self._numbers, -1) if entries else absent
        self._own = Words(self._numbers, self.keys)
        self._kin = Words(picked(entries.columns["kin"], self._numbers, -1) if entries else absent)
        self._found = {name: (it.places(self._own), it.places(self._kin)) for name, (it, _) in sources.indexes.items()}

    def facts(self) -> Floats:
        """A row for each of FACTS, and a column for each entry."""
        lexicon, entries = self.sources.lexicon, self.sources.entries or self.sources.lexicon
        codes = codes_of(self.keys)[:, : self.length]
        zipf, level, traits = (
            picked(lexicon.columns[name], self._listed, UNKNOWN_FACTS[name]) for name in ("zipf", "level", "traits")
        )
        level = np.where(traits & Trait.CUSTOM.value, np.minimum(level, 50), level)
        ease, is_vowel = np.zeros(256, np.float32), np.isin(np.arange(256), list(b"AEIOU"))
        for letters, value in _EASY_LETTERS.items():
            ease[list(letters.encode())] = value
        base_traits = picked(entries.traits, self._bases, 0)
        found = {
            "zipf": zipf / 3,
            "base zipf": picked(entries.zipf, self._bases, 0) / 3,
            "unseen": zipf == 0,
            "level": level / 50,
            "rarest": level == RAREST_LEVEL,
            "numeral": (level == NUMERAL_LEVEL) & (traits == Trait.ABBREVIATION),
            "ease": sum(map(ease.take, codes.T)) - np.float32(0.6 * self.length),
            "first vowel": is_vowel[codes[:, 0]],
            "last vowel": is_vowel[codes[:, -1]],
            "length": np.log(min(self.length, MAX_WORD_LENGTH) / 5),
            "final s": codes[:, -1] == ord("S"),
            "person": self._categories == PERSON,
            **{str(trait.name).lower(): traits & trait.value != 0 for trait in _TRAITS},
            **{str(trait.name).lower(): base_traits & trait.value != 0 for trait in _PARTS_OF_SPEECH},
            **{form.name.lower(): self._forms == form for form in Form},
        }
        if self.sources.entries:
            starts = links()["headings starts"]
            found["headings"] = np.log1p((starts[self._bases + 1] - starts[self._bases]).clip(min=0)) / 3
        for name, (_, index) in self.sources.indexes.items():
            own, kin = (np.log1p(picked(index.uses, places, 0), dtype=np.float32) / 2 for places in self._found[name])
            if name == "book":
                found |= {"book has": own > 0, "book texts": own, "book kin texts": kin}
            else:
                found[f"{name} texts"] = np.maximum(own, kin * (self._forms > 0))
        return self._table(FACTS, found)

    def matches(self, clues: Sequence[Clue], gists: Sequence[Gist] | None) -> Iterator[Floats]:
        """For each clue, a row for each of MATCHES."""
        entries = self.sources.entries
        for clue, near in zip(clues, self._nearness.measure(gists) if gists else [{}] * len(clues), strict=True):
            found: dict[str, Any] = dict(near)
            for name, (_, index) in self.sources.indexes.items():
                places, count, own, kin = self._columns[name]
                for measure, values in zip(MEASURES, index.measure(clue.words, places, count), strict=True):
                    if name == "book":
                        found |= {f"book {measure}": values.take(own), f"book kin {measure}": values.take(kin)}
                    elif f"{name} {measure}" in MATCHES:
                        found[f"{name} {measure}"] = np.maximum(values.take(own), values.take(kin))
            if entries:
                found |= self._wordplay.measure(clue)
                if (head := entries.find(clue.head)) >= 0 and (kind := entries.category[entries.columns["base"][head]]):
                    found["same category"] = self._categories == kind
            table = self._table(MATCHES, found)
            if entries:
                self._relations.measure(clue, table[: len(RELATIONS)])
            yield table

    def counted(self, sizes: Sequence[int]) -> Floats:
        """What it adds to each entry's score that its clue gives these lengths for its words.

        Such clues are British, and their grids have so few crossings that a setter needs no rare word.
        """
        if not (entries := self.sources.entries):
            return np.zeros(len(self.keys), np.float32)
        longest = picked(entries.lengths, self._parts[0], 0)  # 0 where we cannot tell
        added = np.where(longest == self.length, RIGHT_LENGTHS[0], WRONG_LENGTHS)
        if len(sizes) > 1:
            spans = [(start, end) for start, end in pairwise(accumulate(sizes, initial=0)) if end - start > 1]
            cut = (np.strings.slice(self.keys, *span).astype(KEY_TYPE) for span in spans)
            pieces = np.array([entries.find_keys(keys) for keys in cut], np.intp).reshape(len(spans), len(self.keys))
            is_everyday = entries.playable[pieces] & (entries.level[pieces] <= EVERYDAY_LEVEL) & (pieces >= 0)
            is_phrase = (pieces == self._parts[0]).any(axis=0) & (pieces >= 0).all(axis=0) & (longest == max(sizes))
            is_joined = is_everyday.all(axis=0) & (longest == self.length)
            added = np.select([is_phrase, is_joined], [RIGHT_LENGTHS[1], JOINED], WRONG_LENGTHS)
        added[longest == 0] = 0
        rarity = np.interp(picked(entries.level, self._parts[0], 0), (EVERYDAY_LEVEL, 70), (0, RARE))
        return np.asarray(
            added + rarity * (picked(entries.traits, self._numbers, 0) & Trait.NAME.value == 0), np.float32
        )

    def _table(self, names: Sequence[str], found: Mapping[str, Any]) -> Floats:
        table = np.zeros((len(names), len(self.keys)), np.float32)
        for row, name in zip(table, names, strict=True):
            if name in found:
                row[:] = found[name]
        return table

    @cached_property
    def _columns(self) -> dict[str, tuple[Ints, int, Ints, Ints]]:
        """For each index: its keys' columns in a table of measures, their count, and each entry's and its kin's."""
        columns = {}
        for name, (own, kin) in self._found.items():
            places = np.full(len(self.sources.indexes[name][1].keys) + 1, -1)
            places[own] = places[kin] = 0
            wanted = np.flatnonzero(places[:-1] == 0)
            places[wanted], places[-1] = np.arange(len(wanted)), -1
            columns[name] = places, len(wanted), places[own], places[kin]
        return columns

    @cached_property
    def _categories(self) -> NDArray[Any]:
        return picked((self.sources.entries or self.sources.lexicon).category, self._bases, 0)

    @cached_property
    def _parts(self) -> Ints:
        """A row for each word of the entries, as numbers in the English entries."""
        assert self.sources.entries
        return np.where(self._numbers < 0, -1, self.sources.entries.columns["parts"][self._numbers].T)

    @cached_property
    def _wordplay(self) -> Wordplay:
        assert self.sources.entries
        return Wordplay(self.sources.entries, self.keys, self._parts)

    @cached_property
    def _relations(self) -> Relations:
        assert self.sources.entries
        return Relations(self.sources.entries, self._numbers)

    @cached_property
    def _nearness(self) -> Nearness:
        assert self.sources.entries
        return Nearness(self.sources.entries, self.sources.tables, self._own, self._kin, self._parts)
