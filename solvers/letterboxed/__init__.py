"""Letter Boxed: the shortest chains of words that use every letter round the box.

word    never has two letters in a row from one side
chain   words of which each starts with the last letter of the one before
"""

from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.answer import Answer, Entry
from solve_shot.solvers.board import BLANK
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.letterboxed.chains import Chain, Words, shortest_chains
from solve_shot.solvers.lexicon import Lexicon, Trait, appeal
from solve_shot.solvers.lexicon.trie import words_by_steps
from solve_shot.solvers.notice import Notice
from solve_shot.solvers.position import Position
from solve_shot.solvers.search import Search

WEIGHTS = Path(__file__).with_name("weights.json")
SIDE_COUNTS = range(3, 7)
USUAL_SIDES = [3, 3, 3, 3]
MAX_LETTERS = 16
MIN_LENGTH = 3
STRANGENESS = 0.1  # the cost of a word that no player knows, beside minus the log of the chance that it is taken
SAFE = 0.8  # if the best chain is less likely to be taken than this, a longer one is offered too

NO_CHAIN = Notice(
    "no-chain", "No chain of known words uses every letter. Check the sides and the words played.", doubt="sides"
)
ODD_SIDES = Notice(
    "odd-sides", "The sides are {sides}, and four of three letters are usual. Check them.", doubt="sides"
)
FINISHED = Notice("finished", "The words played already use every letter.")
RISKY = Notice("risky-chain", "The game may refuse a word of the shortest chains, so the last one is longer and safer.")


@dataclass(frozen=True, kw_only=True)
class Box(Position):
    """The taken words are those already played, in order."""

    sides: tuple[str, ...] = ()

    @property
    def side_of(self) -> dict[str, int]:
        return {letter: number for number, side in enumerate(self.sides) for letter in self.language.fold(side)}

    def allows(self, word: str) -> bool:
        side = self.side_of
        return (
            len(word) >= MIN_LENGTH and set(word) <= side.keys() and all(side[a] != side[b] for a, b in pairwise(word))
        )


def solve(box: Box, search: Search) -> Answer:
    played = [box.language.fold(lock.word) for lock in box.lock]
    _check(box, played)
    start = tuple(Entry(word, (), played=True) for word in played)
    wanted = box.side_of.keys() - set("".join(played))
    if not wanted:
        return Answer("solved", (start,), notices=(FINISHED,), exhaustive=True)

    lexicon, alphabet = search.lexicon, box.language.alphabet
    numbers = box_words(box, lexicon, max(search.min_length or 0, MIN_LENGTH))
    numbers = numbers[~np.isin(numbers, [lexicon.find(word) for word in box.banned])]
    chances = np.where(lexicon.having(Trait.CUSTOM)[numbers], 1, appeal.chances(lexicon, numbers, WEIGHTS))
    words = _described(lexicon, numbers, chances)
    first = alphabet.index(played[-1][-1]) if played else None
    by_length = shortest_chains(words, sum(1 << alphabet.index(letter) for letter in wanted), first, search.top)

    def chance(chain: Chain) -> float:
        return float(chances[list(chain)].prod())

    chains, notices = next(by_length, []), []
    if list(map(len, box.sides)) != USUAL_SIDES:
        notices.append(ODD_SIDES.about(sides=", ".join(box.sides)))
    if not chains:
        return Answer("unsolved", reasons=(NO_CHAIN,))
    if search.top > 1 and chance(chains[0]) < SAFE and (longer := next(by_length, [])) and chance(longer[0]) >= SAFE:
        chains, notices = [*chains[: search.top - 1], longer[0]], [*notices, RISKY]
    solutions = tuple(start + tuple(Entry(lexicon.word(numbers[place]), ()) for place in chain) for chain in chains)
    return Answer("solved", solutions, notices=tuple(notices))


def box_words(box: Box, lexicon: Lexicon, shortest: int = MIN_LENGTH) -> NDArray[np.intp]:
    side_of = box.side_of
    sides = np.array([side_of.get(letter, -1) for letter in lexicon.language.alphabet])
    numbers = words_by_steps(lexicon.trie, np.outer(sides >= 0, sides >= 0) & (sides[:, None] != sides))
    return numbers[lexicon.playable[numbers] & (lexicon.lengths[numbers] >= shortest)]


def _described(lexicon: Lexicon, numbers: NDArray[np.intp], chances: NDArray[np.float64]) -> Words:
    letters, lengths = lexicon.letters_of(numbers), lexicon.lengths[numbers].astype(np.intp)
    bits = np.where(np.arange(letters.shape[1]) < lengths[:, None], 1 << letters.astype(np.int64), 0)
    # Among words that are sure to be taken, the commoner and the shorter are the easier to play.
    costs = -np.log(chances) + STRANGENESS * (1 - lexicon.familiarity(numbers)) + 0.001 * lengths
    return Words(
        letters[:, 0], letters[np.arange(len(numbers)), lengths - 1], np.bitwise_or.reduce(bits, axis=1), costs
    )


def _check(box: Box, played: list[str]) -> None:
    if BLANK in "".join(box.sides):
        raise InputError("A letter of the box is not known. Write it in place of the ?.")
    sides = [box.language.fold(side) for side in box.sides]
    letters = "".join(sides)
    if len(sides) not in SIDE_COUNTS or not all(sides) or not set(letters) <= set(box.language.alphabet):
        raise InputError("Letter Boxed needs the letters of each side, as in `sides: DKM, NPT, RBS, IAO`.")
    if len(letters) > MAX_LETTERS:
        raise InputError(f"A box has at most {MAX_LETTERS} letters, but this has {len(letters)}. Check the sides.")
    if repeated := next((letter for letter in letters if letters.count(letter) > 1), None):
        raise InputError(f"{repeated} is on the box twice, but its letters all differ. Check the sides.")
    if phrase := next((lock.word for lock in box.lock if " " in lock.word), None):
        raise InputError(f"{phrase} is more than one word. Separate the words with commas.")
    for word in played:
        if not box.allows(word):
            raise InputError(f"The taken word {word} cannot be spelt on this box. Check the sides, or take it back.")
    for before, word in pairwise(played):
        if word[0] != before[-1]:
            raise InputError(f"{word} cannot follow {before}. Give the words in the order that you played them.")
