"""The Boggle family: every word that runs through touching tiles, each tile at most once."""

import numpy as np

from solvers.answer import Answer, Entry
from solvers.board import BLANK, Path
from solvers.errors import InputError
from solvers.lexicon import Lexicon
from solvers.puzzle import Puzzle
from solvers.search import Search
from solvers.trace import Tracer

MIN_LENGTH = 3


def solve(puzzle: Puzzle, search: Search) -> Answer:
    lexicon, shortest = search.lexicon, search.min_length or MIN_LENGTH
    tracer = Tracer(puzzle.board, puzzle.language, search.expired)
    locked = [_locked_entry(tracer, lock.word, lock.path) for lock in puzzle.lock]

    blanks = {cell for cell, tile in puzzle.board.tiles.items() if tile == BLANK}
    paths: dict[int, Path] = {}
    for number, path in tracer.words(lexicon.trie):
        # A blank may be a letter that we could not read, so a path without one is safer.
        if number not in paths or (blanks and len(blanks & {*path}) < len(blanks & {*paths[number]})):
            paths[number] = path
    exhaustive = not search.expired()

    taken = puzzle.banned | puzzle.locked
    numbers = [n for n in paths if lexicon.playable[n] and lexicon.lengths[n] >= shortest and len(paths[n]) > 1]
    fresh = [
        Entry(lexicon.spelling(n), paths[n]) for n in _best_first(numbers, lexicon) if lexicon.word(n) not in taken
    ]
    if not (entries := (*fresh, *locked)):
        message = f"No word of {shortest} letters or more runs through these tiles. Check the letters and the language."
        return Answer("unsolved", message=message, exhaustive=exhaustive)
    notices = () if exhaustive else ("The search was cut short, so there may be more words.",)
    return Answer("solved", (entries,), notices=notices, exhaustive=exhaustive)


def _best_first(numbers: list[int], lexicon: Lexicon) -> list[int]:
    """Long words score most, but one that the game refuses wastes the clock."""
    worth = np.minimum(lexicon.lengths[numbers], 10) * (0.15 + lexicon.familiarity(numbers))
    return [numbers[place] for place in np.lexsort((numbers, -worth))]


def _locked_entry(tracer: Tracer, word: str, tiles: Path) -> Entry:
    for path in tracer.paths(tracer.language.fold(word)):
        if path == tiles or not tiles:
            return Entry(word, path, played=True)
    raise InputError(f"The locked word {word} cannot be traced on this board. Check the letters, or unlock it.")
