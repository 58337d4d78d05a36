"""Word search: words that run straight, in any of eight directions."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice, pairwise

import numpy as np

from solve_shot.solvers import meaning
from solve_shot.solvers.answer import Answer, Entry
from solve_shot.solvers.board import BLANK, STEPS, STRAIGHT_STEPS, Cell, Path
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.language import ENGLISH, LANGUAGES
from solve_shot.solvers.lexicon import Trait
from solve_shot.solvers.lock import Lock
from solve_shot.solvers.notice import CUT_SHORT, Notice
from solve_shot.solvers.position import Position
from solve_shot.solvers.search import Search
from solve_shot.solvers.straight import Lines
from solve_shot.solvers.trace import Tracer, in_line

MIN_LENGTH = 3
THEME_WEIGHT = 6  # a word that plainly fits the theme is worth two more letters
CHANCE_FREE_CELLS = 64  # on a larger board, three letters line up by chance too often to be worth listing
MAX_PLACES = 20_000  # of all words together; past that, a listed word gets only a few
FEW_PLACES = 3
EFFORT = 1_200_000  # steps through the dictionary: enough for the largest board, unless it has many blanks
_SURE_WORDS = 50  # these take no time, so even a search that was stopped before it began looks for them

TOO_MANY = Notice(
    "too-many", "So many words fit the blank tiles that the search was given up. Fill some in.", "Or try --improve."
)
CROWDED = Notice("crowded", "The words fit in so many places that not all of them are given.")
NOT_FOUND = Notice(
    "not-found", "Listed but not found: {words}. A letter or a word may be misread: check them.", spoils=True
)
NO_WORD = Notice("no-word", "{which} is in a straight line on this board. {remedy}")
OPEN_SLOT = Notice("open-slot", "No word was found for a slot of {length} letters. Check the letters and the lengths.")
_CHECK_LETTERS = "Check the letters, or choose another game."


@dataclass(frozen=True, kw_only=True)
class WordSearch(Position):
    words: tuple[str, ...] = ()
    struck: tuple[str, ...] = ()  # listed words that the player has found
    lengths: tuple[int, ...] = ()
    theme: str | None = None
    directions: str = "all"

    @property
    def banned(self) -> frozenset[str]:
        """A ban with tiles is only of that place."""
        return frozenset(self.language.fold(ban) for ban in self.ban if "@" not in ban)

    def allows(self, entry: Entry) -> bool:
        return not self.ban or str(Lock(entry.word, entry.path)) not in self.ban


class Grid:
    """A puzzle's board, and the ways in which words may lie on it."""

    def __init__(self, puzzle: WordSearch, search: Search) -> None:
        self.steps = STRAIGHT_STEPS if puzzle.directions == "straight" else STEPS
        self.lines = Lines(puzzle.board, puzzle.language, self.steps)
        self.tracer = Tracer(puzzle.board, puzzle.language, search.expired, math.inf if search.improve else EFFORT)
        self.tiles, self.language = puzzle.board.tiles, puzzle.language
        self.letters = set("".join(self.tiles.values()))
        self.room, self.crowded = MAX_PLACES, False

    def spellings(self, word: str) -> Iterator[tuple[str, str]]:
        """How the word may be shown, and its letters. A board with no Ñ or Ä has N or A for it, or AE."""
        yield word, self.language.fold(word)
        if not word.isascii() and not self.letters & {*word} & {*self.language.distinct}:
            for shown in (self.language.written_out(word), word, LANGUAGES["de"].written_out(word)):
                yield shown, ENGLISH.fold(shown)

    def occurrences(self, word: str) -> list[Entry]:
        """Every place where the word lies, up to a limit; first those that show its accents just as it has them."""
        for shown, letters in self.spellings(word):
            places = self.lines.places(letters)
            if paths := list(islice(places, max(self.room, FEW_PLACES))):
                self.room -= len(paths)
                self.crowded |= any(places)
                exact = "".join(filter(str.isalnum, shown))
                paths.sort(key=lambda path: ("".join(map(self.tiles.__getitem__, path)) != exact, path))
                return [Entry(shown, path) for path in paths]
        return []

    def played(self, lock: Lock) -> list[Entry]:
        if lock.path:
            ways = {(s - r, d - c) for (r, c), (s, d) in pairwise(lock.path)}
            fitting = (shown for shown, letters in self.spellings(lock.word) if self.tracer.spells(letters, lock.path))
            entries = [Entry(shown, lock.path) for shown in fitting if len(ways) <= 1][:1]
        else:
            entries = self.occurrences(lock.word)
        if not entries:
            where = "on the tiles given" if lock.path else "on this board"
            raise InputError(
                f"The taken word {lock.word} is not in a line {where}. Check the letters, or take it back."
            )
        return [replace(entry, played=True) for entry in entries]

    def blanks(self, path: Path) -> int:
        return sum(self.tiles[cell] == BLANK for cell in path) if self.lines.blanks else 0


def solve(puzzle: WordSearch, search: Search) -> Answer:
    grid = Grid(puzzle, search)
    played = list(dict.fromkeys(entry for lock in puzzle.lock for entry in grid.played(lock)))
    return (_listed if puzzle.words else _unlisted)(puzzle, search, grid, played)


def _listed(puzzle: WordSearch, search: Search, grid: Grid, played: list[Entry]) -> Answer:
    fold = puzzle.language.fold
    taken = puzzle.banned | puzzle.locked
    found: dict[str, list[Entry]] = {}
    # ICE CREAM and ICECREAM are one word; AÑO and ANO are two.
    words = {"".join(filter(str.isalnum, word)): word for word in puzzle.words}.values()
    sought = [word for word in words if not any(letters in taken for _, letters in grid.spellings(word))]
    for word in sought:
        if len(found) >= _SURE_WORDS and search.expired():
            break
        found[word] = list(filter(puzzle.allows, grid.occurrences(word)))

    struck = set(map(fold, puzzle.struck))
    marked = (replace(entry, played=fold(word) in struck) for word in found for entry in found[word])
    entries = (*sorted(marked, key=lambda entry: entry.played), *played)
    missing, finished = tuple(word for word in found if not found[word]), len(found) == len(sought)
    if not entries:
        return Answer(
            "unsolved", reasons=(_none_found(sought) if finished else CUT_SHORT,), missing=missing, exhaustive=finished
        )
    reasons = () if finished else (CUT_SHORT,)
    if missing and "words" in puzzle.pictured_clues:
        reasons = (NOT_FOUND.about(words=", ".join(missing)),)
    return Answer(
        "partial" if reasons else "solved",
        (entries,),
        reasons,
        notices=(CROWDED,) * grid.crowded,
        missing=missing,
        leftover=puzzle.board.leftover(entry.path for entry in entries),
        exhaustive=not (grid.crowded or search.expired()),
    )


def _none_found(words: list[str]) -> Notice:
    run_on = len(words) == 1 and " " in words[0]
    remedy = "Separate the words with commas." if run_on else _CHECK_LETTERS
    return NO_WORD.about(which="None of the listed words", remedy=remedy)


def _unlisted(puzzle: WordSearch, search: Search, grid: Grid, played: list[Entry]) -> Answer:
    ranked = list(filter(puzzle.allows, _likely_words(puzzle, search, grid)))
    if puzzle.lengths:
        fresh = _seated_first(ranked, Counter(puzzle.lengths) - Counter(len(entry.path) for entry in played))
    else:
        fresh = list(_not_inside_others(ranked, played))
    entries, finished = (*fresh, *played), not grid.tracer.cut_short
    reasons = () if finished else (CUT_SHORT if search.expired() else TOO_MANY,)
    if not entries:
        none_found = NO_WORD.about(which="No word", remedy=_CHECK_LETTERS)
        return Answer("unsolved", reasons=reasons or (none_found,), exhaustive=finished)
    if finished and (open_slots := Counter(puzzle.lengths) - Counter(len(entry.path) for entry in entries)):
        reasons = (OPEN_SLOT.about(length=min(open_slots)),)
    return Answer("partial" if reasons else "solved", (entries,), reasons, exhaustive=finished)


def _likely_words(puzzle: WordSearch, search: Search, grid: Grid) -> list[Entry]:
    """The dictionary's words on the board. Those too long and well known to be chance come first."""
    lexicon, board = search.lexicon, puzzle.board
    usual = MIN_LENGTH + (len(board.tiles) > CHANCE_FREE_CELLS) * ~lexicon.having(Trait.CUSTOM)
    shortest = search.min_length or min(puzzle.lengths, default=usual)
    taken = puzzle.banned | puzzle.locked
    names = lexicon.having(Trait.NAME) & ((lexicon.level <= 35) | ((lexicon.level <= 50) & (lexicon.lengths > 4)))
    phrases = lexicon.having(Trait.PHRASE | Trait.UNLISTED) & (lexicon.lengths > 5)
    wanted = (lexicon.playable | names | phrases) & (lexicon.lengths >= shortest)
    places: dict[tuple[int, frozenset[Cell]], Path] = {}
    for step in grid.steps:
        if places and search.expired():
            grid.tracer.cut_short = True
            break
        for number, path in grid.tracer.words(lexicon.trie, in_line(board, step)):
            fits = wanted[number] and (not puzzle.lengths or len(path) in puzzle.lengths)
            if fits and 3 * grid.blanks(path) < len(path) and lexicon.word(number) not in taken:
                places.setdefault((number, frozenset((path[0], path[-1]))), path)
    numbers, paths = [number for number, _ in places], list(places.values())
    likelihood = np.array([len(path) - grid.blanks(path) for path in paths]) + 3 * lexicon.familiarity(numbers)
    if puzzle.theme and puzzle.language == ENGLISH and (meanings := meaning.load()):
        theme, *words = meanings.vectors([puzzle.theme, *map(lexicon.spelling, numbers[:MAX_PLACES])])
        likelihood[: len(words)] += [THEME_WEIGHT * max(0, word @ theme) for word in words]
    return [Entry(lexicon.spelling(numbers[i]), paths[i]) for i in np.lexsort((numbers, -likelihood))[:MAX_PLACES]]


def _not_inside_others(ranked: list[Entry], played: list[Entry]) -> Iterator[Entry]:
    through: dict[Cell, list[set[Cell]]] = {}
    for entry in (*played, *ranked):
        cells = set(entry.path)
        if entry.played or not any(cells < other for other in through.get(entry.path[0], [])):
            for cell in cells:
                through.setdefault(cell, []).append(cells)
            if not entry.played:
                yield entry


def _seated_first(ranked: list[Entry], slots: Counter[int]) -> list[Entry]:
    """The likeliest word for each slot, then the others that would fit one."""
    seated: list[Entry] = []
    for entry in _not_inside_others(ranked, []):
        if slots[len(entry.path)] > 0 and all(set(entry.path) != set(other.path) for other in seated):
            slots[len(entry.path)] -= 1
            seated.append(entry)
    return [*seated, *(entry for entry in ranked if entry not in seated)]
