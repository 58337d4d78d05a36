"""Letter wheels: fill the slots with words spelt from the wheel, each of its letters at most once in a word.

Letters to unscramble are a wheel that lies in a row, and a bank is one with more letters than its only slot takes.
"""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.answer import Answer, Entry, Solution
from solve_shot.solvers.board import BLANK, EMPTY, Board, Path
from solve_shot.solvers.crossword.fills import Effort, FillSearch, Found
from solve_shot.solvers.crossword.grid import Run, runs_of
from solve_shot.solvers.crossword.network import Fill
from solve_shot.solvers.crossword.report import named
from solve_shot.solvers.crossword.vocabulary import from_list
from solve_shot.solvers.errors import InputError, TooLargeError
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.lexicon import LIKELY, MAX_WORD_LENGTH, Lexicon, Trait
from solve_shot.solvers.notice import Notice
from solve_shot.solvers.position import Position
from solve_shot.solvers.search import Search
from solve_shot.solvers.slots import slot_paths

MIN_LENGTH = 3
MAX_BONUS = 2000  # a wheel of many letters or blanks spells much of the dictionary
COMMON_LEVEL = 50  # other languages have so many rare forms that a game takes few beyond it
MAX_PAIRS, MOST_PAIRED = 12, 20_000
MAX_LOOSE_SLOTS = 200
EFFORT = Effort(start=20_000, hunt=2_000_000, mending=40_000, more=140_000)

NO_WORD = Notice("no-word", "No word of {length} letters or more is on this wheel. Check the letters and the language.")
TOO_MANY = Notice("too-many", "Only the first {listed:,} of {found:,} words are listed.")
NOT_ON_WHEEL = Notice(
    "not-on-wheel", "The wheel cannot spell what is on the board: {words}. Check the letters of both."
)
TOO_MANY_LOCKS = Notice("too-many-locks", "The slots cannot hold every word that was taken. Take back the bonus words.")
LEFT_OPEN = Notice(
    "left-open", "{cause}; left open: {slots}. Check the wheel and the slots.", "Or add words with --add-words."
)


@dataclass(frozen=True, kw_only=True)
class Wheel(Position):
    wheel: str | None = None
    lengths: tuple[int, ...] = ()  # of the slots that lie on no lattice
    hints: tuple[str, ...] = ()
    row: bool = False  # its letters are tiles to tap, and not a ring to swipe

    @property
    def is_bank(self) -> bool:
        """A ring that was read with one slot has more likely had its other slots missed."""
        if self.board.tiles or max(len(self.lengths), len(self.hints)) != 1 or (self.pictured and not self.row):
            return False
        return len(self.wheel or "") > (self.lengths or [len(self.hints[0])])[0]

    @property
    def is_list(self) -> bool:
        """Whether the answer is every word that will do, and not a word for each slot."""
        return self.is_bank or not (self.board.tiles or self.lengths or self.hints)

    def implied(self) -> dict[str, Any]:
        """A word typed alone is the letters."""
        letters = "".join(self.board.tiles.values())
        if self.wheel or self.board.height != 1 or not letters.replace(BLANK, "A").isalpha():
            return {}
        return {"wheel": letters, "row": True, "board": Board()}

    def word_paths(self) -> list[Path]:
        return [path for _, _, path in slot_paths(self.board)]


@dataclass(frozen=True)
class SwipedWord(Entry):
    swipe: tuple[int, ...] = ()  # its letters' places on the wheel
    doubtful: bool = False  # the game may refuse it


@dataclass(frozen=True)
class Unscrambled(Answer):
    pairs: tuple[str, ...] = ()  # two words that use every letter, if no one word does


class _WordSetSearch(FillSearch):
    takes_first_good = False  # the game wants one fill, and the best is the likeliest

    def identity(self, fill: Fill) -> Hashable:
        """The game puts a swiped word in its place, so only the set of words matters."""
        return frozenset((self.gaps[gap].bank, word) for gap, word in fill.items())


def solve(puzzle: Wheel, search: Search) -> Answer:
    wheel = _wheel(puzzle)
    runs = runs_of(puzzle) + _loose_runs(puzzle)
    lengths = {len(run.shown) for run in runs}
    shortest = search.min_length or min([MIN_LENGTH, *lengths])
    merits, unlikely = _words(wheel, search.lexicon, strict=puzzle.is_list)
    offered = [word for word in merits if len(word) >= shortest and word not in puzzle.banned]
    if puzzle.is_list:  # the word that was given is no news
        offered = [word for word in offered if all(run.fits(word) for run in runs)]
        offered.sort(key=lambda word: (word in unlikely, -len(word), puzzle.row and word == "".join(wheel)))
    spare = offered[:MAX_BONUS] + sorted(puzzle.locked - {*offered[:MAX_BONUS]})
    cut_short = len(offered) > MAX_BONUS
    notices = (TOO_MANY.about(listed=MAX_BONUS, found=len(offered)),) * cut_short
    if puzzle.is_list and spare:
        pairs = (
            ()
            if runs
            else _pairs(wheel, {w: merits[w] for w in merits if w not in puzzle.banned and w not in unlikely})
        )
        listed = _solution(puzzle, wheel, (), {}, spare, unlikely)
        return Unscrambled("solved", (listed,), notices=notices, exhaustive=not cut_short, pairs=pairs)

    # A locked word that no slot can take was played as a bonus word.
    seated = tuple(lock for lock in puzzle.lock if any(run.fits(puzzle.language.fold(lock.word)) for run in runs))
    fitting = [word for word in merits if len(word) in lengths]
    task = from_list(replace(puzzle, lock=seated), runs, fitting, merits | dict.fromkeys(puzzle.locked, 1.0))
    found = _WordSetSearch(task.gaps, task.wanted, search, EFFORT).run()
    fills = [task.words(fill) for fill in found.fills]
    solutions = tuple(filter(None, (_solution(puzzle, wheel, runs, words, spare, unlikely) for words in fills)))
    if not solutions:
        return Answer("unsolved", reasons=(NO_WORD.about(length=shortest),), exhaustive=found.exhaustive)
    flaw = _flaw(wheel, runs, fills[0], found)
    return Answer(
        "partial" if flaw else "solved", solutions, flaw, notices, exhaustive=found.exhaustive and not cut_short
    )


def _pairs(wheel: Sequence[str], merits: Mapping[str, float]) -> tuple[str, ...]:
    """The two-word anagrams whose rarer word is best known."""
    whole, by_letters = Counter(wheel), dict[str, list[str]]()
    if BLANK in whole or any(len(word) == len(wheel) and word != "".join(wheel) for word in merits):
        return ()
    for word in islice(merits, MOST_PAIRED):
        by_letters.setdefault("".join(sorted(word)), []).append(word)
    pairs = [
        (first, second)
        for letters, firsts in by_letters.items()
        for second in by_letters.get("".join(sorted((whole - Counter(letters)).elements())), ())
        for first in firsts
        if (len(first), second) >= (len(second), first) and len(second) > 1
    ]
    pairs.sort(key=lambda pair: -min(map(merits.__getitem__, pair)) - 0.02 * len(pair[1]))
    return tuple(map(" ".join, pairs[:MAX_PAIRS]))


def _flaw(wheel: Sequence[str], runs: Sequence[Run], words: Mapping[Run, str], found: Found) -> tuple[Notice, ...]:
    """Why the best fill does not settle the puzzle, if it does not."""
    if strays := [run.pattern for run in runs if run.filled and not _swipe(run.pattern, wheel)]:
        return (NOT_ON_WHEEL.about(words=named(strays)),)
    if found.whole:
        return ()
    if not (left_open := [run.pattern for run in runs if not run.filled and run not in words]):
        return (TOO_MANY_LOCKS,)
    cause = "The wheel's words cannot fill every slot" if found.exhaustive else "No way to fill every slot was found"
    return (LEFT_OPEN.about(cause=cause, slots=named(left_open)),)


def _wheel(puzzle: Wheel) -> list[str]:
    """The wheel's letters as they match, in their places."""
    if len(puzzle.wheel or "") < 2:
        raise InputError("A letter wheel needs its letters.", "Give them as in `wheel: STONE`, or with --wheel.")
    if len(puzzle.wheel or "") > MAX_WORD_LENGTH:
        raise TooLargeError(f"A wheel may have {MAX_WORD_LENGTH} letters at most. Check its letters.")
    wheel = [puzzle.language.fold(letter)[:1] or BLANK for letter in puzzle.wheel or ""]
    if strays := sorted(word for word in puzzle.locked if not _swipe(word, wheel)):
        raise InputError(f"The taken word {strays[0]} is not on the wheel. Check the letters, or take it back.")
    return wheel


def _loose_runs(puzzle: Wheel) -> list[Run]:
    """The slots that lie on no lattice: one for each hint, and one for each length that no hint accounts for."""
    hints, patterns = list(puzzle.hints), []
    if max(len(hints), len(puzzle.lengths)) > MAX_LOOSE_SLOTS or max(puzzle.lengths, default=0) > MAX_WORD_LENGTH:
        raise TooLargeError(
            f"A wheel may have {MAX_LOOSE_SLOTS} slots of {MAX_WORD_LENGTH} letters. Check the lengths."
        )
    for length in puzzle.lengths:
        place = next((place for place, hint in enumerate(hints) if len(hint) == length), None)
        patterns.append(EMPTY * length if place is None else hints.pop(place))
    return [
        Run(n, "across", (), tuple((n, i) for i in range(len(pattern))), tuple(map(puzzle.language.fold, pattern)))
        for n, pattern in enumerate(patterns + hints, 1)
    ]


def spelt_from(wheel: Sequence[str], lexicon: Lexicon, lengths: range) -> NDArray[np.intp]:
    """The numbers of the words of these lengths that are on the wheel."""
    numbers = np.flatnonzero(lexicon.playable & (lexicon.lengths >= lengths.start) & (lexicon.lengths < lengths.stop))
    if any(letter in wheel for letter, _ in lexicon.language.digraphs):
        numbers = numbers[~lexicon.written_out[numbers]]
    letters = lexicon.letters_of(numbers)[:, : len(wheel)].T.copy()
    letters[np.arange(len(wheel))[:, None] >= lexicon.lengths[numbers]] = len(lexicon.language.alphabet)
    spelt = np.zeros(len(numbers), np.uint8)
    for place, letter in enumerate(lexicon.language.alphabet):
        if letter in wheel:
            spelt += np.minimum((letters == place).sum(axis=0, dtype=np.uint8), wheel.count(letter))
    return numbers[spelt + wheel.count(BLANK) >= lexicon.lengths[numbers]]


def _words(wheel: Sequence[str], lexicon: Lexicon, *, strict: bool) -> tuple[dict[str, float], set[str]]:
    """The words on the wheel with their merits, best first; and those that the game may well refuse."""
    language, numbers = lexicon.language, spelt_from(wheel, lexicon, range(len(wheel) + 1))
    merit = _merit(lexicon, numbers)
    best_first = np.argsort(-merit, kind="stable")
    merits = dict(zip(map(lexicon.word, numbers[best_first].tolist()), merit[best_first].tolist(), strict=True))
    rare = numbers[(lexicon.level[numbers] > COMMON_LEVEL) & ~lexicon.having(Trait.CUSTOM)[numbers]]
    if language == ENGLISH:  # a slot's word has its crossings to vouch for it, and a bonus word costs nothing
        rare = rare[strict & (lexicon.chance_taken(rare) < LIKELY)]
    return merits, set(map(lexicon.word, rare.tolist()))


def _merit(lexicon: Lexicon, numbers: NDArray[np.intp]) -> NDArray[np.float64]:
    """The games put everyday words in their slots, and prefer base forms and American spellings."""
    traits = lexicon.traits[numbers]
    merit = 0.9 * lexicon.familiarity(numbers) + 0.02 * np.minimum(lexicon.zipf[numbers], 5)
    for trait, share in ((Trait.PLURAL, 0.85), (Trait.VARIANT, 0.7), (Trait.ALSO_NAME, 0.97)):
        merit[traits & np.uint16(trait) != 0] *= share
    return merit


def _swipe(word: str, wheel: Sequence[str]) -> tuple[int, ...]:
    """The places on the wheel that spell the word, using a blank only for a letter that it lacks; empty if none do."""
    free, places = dict(enumerate(wheel)), []
    if (Counter(word) - Counter(wheel)).total() > wheel.count(BLANK):
        return ()
    for letter in word:
        wanted = letter if letter in free.values() else BLANK
        places.append(next(place for place in free if free[place] == wanted))
        del free[places[-1]]
    return tuple(places)


def _solution(
    puzzle: Wheel,
    wheel: Sequence[str],
    runs: Sequence[Run],
    words: Mapping[Run, str],
    spare: Sequence[str],
    unlikely: set[str],
) -> Solution:
    locked = puzzle.locked
    placed = [(run, words.get(run, run.pattern)) for run in runs if run.filled or run in words]
    entries = [
        SwipedWord(word, run.path, played=run.filled or word in locked, swipe=swipe)
        for run, word in sorted(placed, key=lambda pair: -len(pair[1]))
        if (swipe := _swipe(word, wheel))
    ]
    used = {entry.word for entry in entries}
    bonus = (word for word in spare if word not in used)
    entries += (SwipedWord(w, (), played=w in locked, bonus=bool(runs), swipe=_swipe(w, wheel)) for w in bonus)
    return tuple(
        replace(each, doubtful=True) if each.word in unlikely and not each.played else each for each in entries
    )
