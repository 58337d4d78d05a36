"""Spelling Bee: every word of the hive's letters that uses its centre.

hive      the letters, which a word may use any number of times
pangram   a word that uses them all
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.answer import Answer, Entry
from solve_shot.solvers.board import BLANK
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.lexicon import Lexicon, Trait, appeal
from solve_shot.solvers.lexicon.trie import words_by_steps
from solve_shot.solvers.notice import Notice
from solve_shot.solvers.position import Position
from solve_shot.solvers.search import Search

WEIGHTS = Path(__file__).with_name("weights.json")
HIVE_SIZES = range(5, 10)
USUAL_SIZE = 7
MIN_LENGTH = 4
PANGRAM_POINTS = 7
LIKELY = 0.21  # a wrong try costs little, and a missed word is the reason for asking

NO_WORDS = Notice("no-words", "No word can be made from this hive. Check the letters and the centre.")
NO_PANGRAM = Notice("no-pangram", "No word that we know uses every letter, so check the letters.", doubt="wheel")
ODD_SIZE = Notice(
    "odd-hive", "The hive has {count} different letters with its centre, and 7 is usual. Check them.", doubt="wheel"
)


@dataclass(frozen=True, kw_only=True)
class Hive(Position):
    """The taken words are those already found."""

    wheel: str = ""  # with or without the centre
    centre: str = ""

    @property
    def letters(self) -> str:
        return "".join(dict.fromkeys(self.language.fold(self.centre + self.wheel)))

    def allows(self, word: str) -> bool:
        return self.letters[0] in word and set(word) <= set(self.letters)


@dataclass(frozen=True)
class HiveWord(Entry):
    pangram: bool = False


def solve(hive: Hive, search: Search) -> Answer:
    _check(hive)
    lexicon = search.lexicon
    numbers = hive_words(hive, lexicon, search.min_length or MIN_LENGTH)
    own = lexicon.having(Trait.CUSTOM)[numbers]
    chances = np.where(own, 1, appeal.chances(lexicon, numbers, WEIGHTS))
    chance = {lexicon.word(number): value for number, value in zip(numbers.tolist(), chances.tolist(), strict=True)}

    pangrams = [word for word in chance.keys() - hive.banned | hive.locked if set(word) == set(hive.letters)]
    if pangrams and not hive.locked.intersection(pangrams):  # every hive has one, however rare
        chance[max(sorted(pangrams), key=chance.__getitem__)] += LIKELY
    fresh = [_entry(hive, word, bonus=chance[word] < LIKELY) for word in chance.keys() - hive.banned - hive.locked]
    fresh.sort(key=lambda e: (e.bonus, not e.pangram, -chance[e.word] if e.bonus else -len(e.word), e.word))
    found = [_entry(hive, word, played=True) for word in sorted(hive.locked)]
    if not fresh and not found:
        return Answer("unsolved", reasons=(NO_WORDS,), exhaustive=True)
    likely = [entry for entry in fresh if not entry.bonus]
    words = (*likely, *found, *fresh[len(likely) :])
    notices = [] if pangrams else [NO_PANGRAM]
    if len(hive.letters) != USUAL_SIZE:
        notices.append(ODD_SIZE.about(count=len(hive.letters)))
    return Answer("solved", (words,), notices=tuple(notices), exhaustive=True)


def hive_words(hive: Hive, lexicon: Lexicon, shortest: int = MIN_LENGTH) -> NDArray[np.intp]:
    in_hive = np.array([letter in hive.letters for letter in lexicon.language.alphabet])
    numbers = words_by_steps(lexicon.trie, np.outer(in_hive, in_hive))
    numbers = numbers[lexicon.playable[numbers] & (lexicon.lengths[numbers] >= shortest)]
    return np.array([number for number in numbers.tolist() if hive.allows(lexicon.word(number))], np.intp)


def _entry(hive: Hive, word: str, *, bonus: bool = False, played: bool = False) -> HiveWord:
    pangram = set(word) == set(hive.letters)
    score = (len(word) if len(word) > MIN_LENGTH else 1) + PANGRAM_POINTS * pangram
    return HiveWord(word, (), played=played, bonus=bonus, score=score, pangram=pangram)


def _check(hive: Hive) -> None:
    if BLANK in hive.wheel + hive.centre:
        raise InputError("A letter of the hive is not known. Write it in place of the ?.")
    if len(hive.language.fold(hive.centre)) != 1:
        raise InputError("Spelling Bee needs the one letter at the hive's centre, as in `centre: E`.")
    if len(hive.letters) not in HIVE_SIZES or not set(hive.letters) <= set(hive.language.alphabet):
        raise InputError(
            f"A hive has {HIVE_SIZES[0]} to {HIVE_SIZES[-1]} different letters, usually 7, as in `wheel: ACELNOW`."
        )
    if phrase := next((lock.word for lock in hive.lock if " " in lock.word), None):
        raise InputError(f"{phrase} is more than one word. Separate the words with commas.")
    for word in sorted(hive.locked):
        if len(word) < MIN_LENGTH or not hive.allows(word):
            raise InputError(f"The taken word {word} is no word of this hive. Check the letters, or take it back.")
