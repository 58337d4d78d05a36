"""Word search: words that run straight, in any of eight directions."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from solvers.answer import Answer, Entry
from solvers.board import BLANK, STEPS, STRAIGHT_STEPS, Cell, Path
from solvers.errors import InputError
from solvers.lexicon import Trait
from solvers.puzzle import Puzzle
from solvers.search import Search
from solvers.trace import Tracer, in_line

MIN_LENGTH = 3
CHANCE_FREE_CELLS = 64  # on a larger board, three letters line up by chance too often to be worth listing


class Lines:
    """A board's straight lines."""

    def __init__(self, puzzle: Puzzle, search: Search) -> None:
        self.tracer = Tracer(puzzle.board, puzzle.language, search.expired)
        self.directions = [in_line(puzzle.board, step) for step in (STEPS if search.diagonals else STRAIGHT_STEPS)]

    def occurrences(self, word: str) -> list[Entry]:
        """Every place where the word lies. A palindrome counts once, and a place that leans on blanks comes last."""
        language, tiles = self.tracer.language, self.tracer.board.tiles
        for spelling in dict.fromkeys([word, language.written_out(word)]):
            places: dict[frozenset[Cell], Path] = {}
            for direction in self.directions:
                for path in self.tracer.paths(language.fold(spelling), direction):
                    places.setdefault(frozenset(path), path)
            if places:
                blanks = {path: sum(tiles[cell] == BLANK for cell in path) for path in places.values()}
                fewest = min(blanks.values())
                return [Entry(spelling, path) for path in blanks if blanks[path] == fewest]
        return []


def solve(puzzle: Puzzle, search: Search) -> Answer:
    lines, fold = Lines(puzzle, search), puzzle.language.fold
    listed = {fold(word): word for word in (*(lock.word for lock in puzzle.lock), *puzzle.words)}
    listed = {
        key: listed[key] for key in dict.fromkeys([*map(fold, puzzle.words), *listed]) if key not in puzzle.banned
    }
    found = {key: lines.occurrences(word) for key, word in listed.items() if not search.expired()}
    for word, tiles in puzzle.lock:
        found[fold(word)] = [entry for entry in lines.occurrences(word) if entry.path == tiles or not tiles]
        if not found[fold(word)]:
            raise InputError(f"The locked word {word} is not in a line on this board. Check the letters, or unlock it.")

    done = puzzle.locked | {fold(word) for word in puzzle.struck}
    played = [Entry(e.word, e.path, played=True) for key in found if key in done for e in found[key]]
    fresh = [entry for key in found if key not in done for entry in found[key]]
    if not puzzle.words:
        fresh = _likely_words(puzzle, search, lines, played)
    entries, exhaustive = (*fresh, *played), not search.expired()
    missing = tuple(listed[key] for key in found if not found[key])

    if not entries:
        what = "None of the listed words is" if puzzle.words else "No word is"
        message = f"{what} in a straight line on this board. Check the letters, or choose another game."
        return Answer("unsolved", message=message, missing=missing, exhaustive=exhaustive)
    leftover = puzzle.board.leftover(entry.path for entry in entries) if puzzle.words else None
    if doubt := _shortfall(puzzle, entries, missing, exhaustive):
        return Answer("partial", (entries,), doubt, missing=missing, leftover=leftover, exhaustive=exhaustive)
    return Answer("solved", (entries,), missing=missing, leftover=leftover, exhaustive=exhaustive)


def _shortfall(puzzle: Puzzle, entries: tuple[Entry, ...], missing: tuple[str, ...], exhaustive: bool) -> str | None:
    if not exhaustive:
        return "The search was cut short, so there may be more words. Raise the time limit."
    if missing and puzzle.words_pictured:
        return f"Listed but not found: {', '.join(missing)}. A letter or a word may be misread: check them."
    if not puzzle.words and (open_slots := Counter(puzzle.lengths) - Counter(len(e.path) for e in entries)):
        return f"No word was found for a slot of {min(open_slots)} letters. Check the letters and the lengths."
    return None


def _likely_words(puzzle: Puzzle, search: Search, lines: Lines, played: list[Entry]) -> list[Entry]:
    """With no list: words too long and well known to be chance come first, and parts of other words are dropped."""
    lexicon, board = search.lexicon, puzzle.board
    usual = MIN_LENGTH + (len(board.tiles) > CHANCE_FREE_CELLS)
    shortest = search.min_length or min(puzzle.lengths, default=usual)
    taken = puzzle.banned | puzzle.locked
    names = lexicon.having(Trait.NAME) & ((lexicon.level <= 35) | ((lexicon.level <= 50) & (lexicon.lengths > 4)))
    phrases = lexicon.having(Trait.PHRASE | Trait.UNLISTED) & (lexicon.lengths > 5)
    wanted = (lexicon.playable | names | phrases) & (lexicon.lengths >= shortest)
    places = {
        (number, frozenset(path)): path
        for direction in reversed(lines.directions)
        for number, path in lines.tracer.words(lexicon.trie, direction)
        if wanted[number] and lexicon.word(number) not in taken and 3 * _blanks(puzzle, path) < len(path)
        if not puzzle.lengths or len(path) in puzzle.lengths
    }
    numbers, paths = [number for number, _ in places], list(places.values())
    lengths = [len(path) - _blanks(puzzle, path) for path in paths]
    likelihood = np.array(lengths) + 3 * lexicon.familiarity(numbers)
    ranked = [Entry(lexicon.spelling(numbers[i]), paths[i]) for i in np.lexsort((numbers, -likelihood))]
    if puzzle.lengths:
        return _seated_first(ranked, Counter(puzzle.lengths) - Counter(len(entry.path) for entry in played))
    return list(_not_inside_others(ranked, played))


def _blanks(puzzle: Puzzle, path: Path) -> int:
    return sum(puzzle.board.tiles[cell] == BLANK for cell in path)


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
    seated = []
    for entry in _not_inside_others(ranked, []):
        if slots[len(entry.path)] > 0 and all(set(entry.path) != set(other.path) for other in seated):
            slots[len(entry.path)] -= 1
            seated.append(entry)
    return [*seated, *(entry for entry in ranked if entry not in seated)]
