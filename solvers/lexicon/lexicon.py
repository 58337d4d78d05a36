"""Words and what is known of each, as columns. A word's number is its place in alphabetical order."""

from collections.abc import Sequence
from enum import IntFlag
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.cache import Arrays
from solve_shot.solvers.language import Language
from solve_shot.solvers.lexicon.trie import NO_WORD, Trie, build_trie

MAX_WORD_LENGTH = 25
KEY_ENCODING = "latin-1"  # one byte for each letter of every alphabet
KEY_TYPE = f"S{MAX_WORD_LENGTH}"
RAREST_LEVEL = 95
LONGEST_SHORT_WORD = 3  # tile games have a settled list of words up to this length


class Trait(IntFlag):
    NAME = 1  # only ever capitalised: JULY, PARIS
    ABBREVIATION = 2
    PHRASE = 4
    UNLISTED = 8  # often written, but in no dictionary
    ALSO_NAME = 16  # a word whose frequency is partly a name's: BILL
    PLACE = 32
    VARIANT = 64  # not the American spelling; or written without a letter of its own, as BAER is
    NOUN = 128  # parts of speech mark base forms only
    VERB = 256
    ADJECTIVE = 512
    ADVERB = 1024
    PLURAL = 2048  # a noun or a verb with -S
    INFLECTED = 4096  # a form in -ED, -ING, -ER or -EST, or an irregular one
    CUSTOM = 8192  # from the user's own list
    GAME_WORD = 16384  # in Moby's list of words for crossword games, which is North American and old
    COLLINS = 32768  # a short word that only Collins-style games take


NOT_PLAYABLE = Trait.NAME | Trait.ABBREVIATION | Trait.PHRASE | Trait.UNLISTED

# The families of tile games' word lists, each the name of a fact: a word's chance of being in such a list.
AMERICAN, COLLINS = "american", "collins"
ACCEPTANCE = Path(__file__).with_name("data") / "acceptance.json"  # the weights that give those chances
LIKELY = 0.8  # a word or a move that a game is less likely to take is marked
UNLIKELY = 0.02  # the chance of a name, an abbreviation or a phrase

# Each word's facts, and their values for a word of which nothing is known.
FACTS: dict[str, np.generic] = {
    "zipf": np.float32(0),
    "level": np.uint8(RAREST_LEVEL),
    "traits": np.uint16(0),
    "category": np.uint8(0),
    "score": np.float32("nan"),
    AMERICAN: np.float16(0.99),
    COLLINS: np.float16(0.99),
}


class Lexicon:
    """Holds names, abbreviations and phrases too; each solver takes what its game allows."""

    def __init__(self, language: Language, columns: Arrays) -> None:
        self.language = language
        self.columns = columns
        self.keys: NDArray[np.bytes_] = columns["keys"]  # folded words, sorted
        self.lengths: NDArray[np.uint8] = columns["lengths"]
        self.zipf: NDArray[np.float32] = columns["zipf"]  # log10 of uses in a billion words; 0 if unseen
        self.level: NDArray[np.uint8] = columns["level"]  # SCOWL's size: 10 is the commonest, 35 everyday, 80 obscure
        self.traits: NDArray[np.uint16] = columns["traits"]
        self.category: NDArray[np.uint8] = columns["category"]  # WordNet's lexicographer file of a noun, plus 1
        self.score: NDArray[np.float32] = columns["score"]  # from the user's `WORD;SCORE`; NaN if none

    def __len__(self) -> int:
        return len(self.keys)

    def word(self, number: int) -> str:
        """The word's folded letters."""
        return bytes(self.keys[number]).decode(KEY_ENCODING)

    def spelling(self, number: int) -> str:
        """The word with its spaces and accents."""
        start, end = self.columns["spelling_starts"][number : number + 2]
        return self.columns["spellings"][start:end].tobytes().decode() or self.word(number)

    def spellings(self) -> dict[int, str]:
        """By number, the words that are written with spaces or accents."""
        starts, written = self.columns["spelling_starts"], self.columns["spellings"].tobytes()
        numbers = np.flatnonzero(np.diff(starts))
        spans = zip(numbers.tolist(), starts[numbers].tolist(), starts[numbers + 1].tolist(), strict=True)
        return {number: written[start:end].decode() for number, start, end in spans}

    def find(self, word: str) -> int:
        """The number of a folded word, or NO_WORD."""
        if len(word) > MAX_WORD_LENGTH:
            return NO_WORD
        place = int(self.keys.searchsorted(key := word.encode(KEY_ENCODING, "replace")))
        return place if place < len(self.keys) and self.keys[place] == key else NO_WORD

    def find_keys(self, keys: NDArray[np.bytes_]) -> NDArray[np.intp]:
        if not len(self):
            return np.full(len(keys), NO_WORD)
        places = np.searchsorted(self.keys, keys).clip(max=len(self) - 1)
        return np.where(self.keys[places] == keys, places, NO_WORD)

    def having(self, traits: Trait) -> NDArray[np.bool_]:
        """For each word, whether it has any of these traits."""
        return (self.traits & np.uint16(traits)).astype(bool)

    @cached_property
    def playable(self) -> NDArray[np.bool_]:
        """For each word, whether a game's dictionary would have it."""
        return ~self.having(NOT_PLAYABLE)

    @cached_property
    def written_out(self) -> NDArray[np.bool_]:
        """For each word, whether it is only for games that lack a letter of the language."""
        return self.having(Trait.VARIANT if self.language.digraphs else Trait(0))

    def familiarity(self, words: Sequence[int] | NDArray[np.intp]) -> NDArray[np.float64]:
        """How surely a player knows each of these words, from 0 to 1."""
        numbers = np.asarray(words, np.intp)
        by_level = np.interp(self.level[numbers], [20, 35, 50, 60, 80], [1, 0.9, 0.6, 0.3, 0])
        by_use = np.interp(self.zipf[numbers], [1, 4], [0, 1])
        return np.asarray(0.6 * by_level + 0.4 * np.minimum(by_use, by_level + 0.3))

    def chance_taken(self, words: Sequence[int] | NDArray[np.intp], family: str = AMERICAN) -> NDArray[np.float64]:
        """How likely a game with a full dictionary of this family is to take each word. The user's own are sure."""
        numbers = np.asarray(words, np.intp)
        chances, traits = self.columns[family][numbers].astype(np.float64), self.traits[numbers]
        chances[~_playable_in(family, traits)] = UNLIKELY
        chances[traits & np.uint16(Trait.CUSTOM) != 0] = 1
        return chances

    def playable_in(self, family: str) -> NDArray[np.bool_]:
        return _playable_in(family, self.traits)

    def letters_of(self, words: NDArray[np.intp] | slice) -> NDArray[np.uint8]:
        """A row for each of these words: its letters' places in `language.alphabet`, padded with zeros."""
        alphabet = self.language.alphabet.encode(KEY_ENCODING)
        places = self.keys[words].tobytes().translate(bytes.maketrans(alphabet, bytes(range(len(alphabet)))))
        return np.frombuffer(places, np.uint8).reshape(-1, MAX_WORD_LENGTH)

    @cached_property
    def letters(self) -> NDArray[np.uint8]:
        return self.letters_of(slice(None))

    @cached_property
    def trie(self) -> Trie:
        if "branches" in self.columns:
            return Trie(*(self.columns[name] for name in Trie._fields))
        return self.trie_of(np.arange(len(self)))

    def trie_of(self, words: NDArray[np.intp]) -> Trie:
        """A smaller tree, of these words only, which are in ascending order."""
        return build_trie(self.letters, self.lengths, words)


def _playable_in(family: str, traits: NDArray[np.uint16]) -> NDArray[np.bool_]:
    admitted = Trait.COLLINS if family == COLLINS else 0
    return np.asarray((traits & np.uint16(NOT_PLAYABLE) == 0) | (traits & np.uint16(admitted) != 0))


def keys_of(words: Sequence[str]) -> NDArray[np.bytes_]:
    """Folded words in the form of `Lexicon.keys`."""
    return np.array("\n".join(words).encode(KEY_ENCODING).split(), KEY_TYPE)


def tabulate(keys: NDArray[np.bytes_], facts: Arrays, spellings: dict[int, str]) -> Arrays:
    """A lexicon's columns from words in any order; the first of equal words is kept.

    `spellings` holds, by place in `keys`, the words that are written with spaces or accents.
    """
    unique, first = np.unique(keys, return_index=True)
    spelled = np.flatnonzero(np.isin(first, np.fromiter(spellings, np.intp)))
    written = [spellings[place].encode() for place in first[spelled].tolist()]
    sizes = np.zeros(len(unique) + 1, np.int32)
    sizes[spelled + 1] = list(map(len, written))
    return {
        "keys": unique,
        "lengths": np.strings.str_len(unique).astype(np.uint8),
        "spelling_starts": np.cumsum(sizes, dtype=np.int32),
        "spellings": np.frombuffer(b"".join(written) + b" ", np.uint8),
        **{
            name: facts[name][first].astype(unknown.dtype) if name in facts else np.full(len(unique), unknown)
            for name, unknown in FACTS.items()
        },
    }
