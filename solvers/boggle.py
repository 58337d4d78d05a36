"""The Boggle family: every word that runs through touching tiles, each tile at most once."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.answer import Answer, Entry
from solve_shot.solvers.board import BLANK, Path
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.lexicon import Lexicon
from solve_shot.solvers.lock import Lock
from solve_shot.solvers.notice import CUT_SHORT, Notice
from solve_shot.solvers.position import Position
from solve_shot.solvers.search import Search
from solve_shot.solvers.trace import Tracer

MIN_LENGTH = 3
MAX_WORDS = 50_000
EFFORT = 1_200_000  # steps through the dictionary; a plain 5x5 board takes a few thousand
WORD_EFFORT = 20_000  # steps for one given word
FAVOURITES = 1_000  # the words to make sure of on a board that has too many to list
FAVOURITES_EFFORT = 150_000
LAST_EFFORT = 5_000  # for the very best of them, even once the search is stopped

TOO_MANY = Notice(
    "too-many", "So many words fit this board that not all are listed. Fill in any blank tiles.", "Or try --improve."
)
NO_WORD = Notice("no-word", "No {what} runs through these tiles. Check the letters and the language.")


@dataclass(frozen=True, kw_only=True)
class Boggle(Position):
    words: tuple[str, ...] = ()  # look for these only


def solve(puzzle: Boggle, search: Search) -> Answer:
    locks = {puzzle.language.fold(lock.word): lock for lock in puzzle.lock}
    played = [_played(puzzle, lock) for lock in locks.values()]
    tracer = Tracer(puzzle.board, puzzle.language, search.expired)
    fresh, missing = _listed_words(puzzle, tracer) if puzzle.words else (_every_word(puzzle, search, tracer), ())
    shortfall = (CUT_SHORT if search.expired() else TOO_MANY,) * tracer.cut_short
    exhaustive = not (tracer.cut_short or search.expired())
    if entries := (*fresh, *played):
        return Answer(
            "partial" if shortfall else "solved", (entries,), shortfall, missing=missing, exhaustive=exhaustive
        )
    what = "listed word" if puzzle.words else f"word of {search.min_length or MIN_LENGTH} letters or more"
    return Answer("unsolved", reasons=shortfall or (NO_WORD.about(what=what),), missing=missing, exhaustive=exhaustive)


def _played(puzzle: Boggle, lock: Lock) -> Entry:
    tracer, letters = Tracer(puzzle.board, puzzle.language), puzzle.language.fold(lock.word)
    path = lock.path or _one_path(tracer, letters)
    if not path or not tracer.spells(letters, path):
        where = "on the tiles given" if lock.path else "on this board"
        raise InputError(f"The locked word {lock.word} cannot be traced {where}. Check the letters, or unlock it.")
    return Entry(lock.word, path, played=True)


def _one_path(tracer: Tracer, letters: str) -> Path:
    tracer.effort = tracer.steps + WORD_EFFORT
    return next(tracer.paths(letters), ())


def _listed_words(puzzle: Boggle, tracer: Tracer) -> tuple[list[Entry], tuple[str, ...]]:
    """Those that are on the board, and those that are not."""
    taken = puzzle.banned | puzzle.locked
    listed = {letters: word for word in puzzle.words if (letters := puzzle.language.fold(word)) not in taken}
    entries = []
    for letters, word in listed.items():
        entries.append(Entry(word, _one_path(tracer, letters)))
        if tracer.cut_short and tracer.stopped():
            entries.pop()
            break
    return [entry for entry in entries if entry.path], tuple(entry.word for entry in entries if not entry.path)


def _every_word(puzzle: Boggle, search: Search, tracer: Tracer) -> list[Entry]:
    lexicon = search.lexicon
    offered = lexicon.playable & (lexicon.lengths >= (search.min_length or MIN_LENGTH))
    offered[[number for word in puzzle.banned | puzzle.locked if (number := lexicon.find(word)) >= 0]] = False
    tracer.effort = math.inf if search.improve else EFFORT
    paths = _walk(tracer, lexicon, offered)
    if tracer.cut_short:
        paths = _favourites(tracer, lexicon, offered) | paths
    numbers = _best_first(np.fromiter(paths, np.intp), lexicon)
    tracer.cut_short |= len(numbers) > MAX_WORDS
    return [Entry(lexicon.spelling(number), paths[number]) for number in numbers[:MAX_WORDS]]


def _walk(tracer: Tracer, lexicon: Lexicon, offered: NDArray[np.bool_]) -> dict[int, Path]:
    """A path for each word. A blank may be a letter that could not be read, so the path with the fewest is kept."""
    blanks = {cell for cell, tile in tracer.board.tiles.items() if tile == BLANK}
    is_offered, paths = offered.data, {}
    fewest: dict[int, int] = {}
    for number, path in tracer.words(lexicon.trie):
        if is_offered[number] and len(path) > 1:
            used = len(blanks.intersection(path))
            if used < fewest.get(number, len(path) + 1):
                paths[number], fewest[number] = path, used
    return paths


def _favourites(tracer: Tracer, lexicon: Lexicon, offered: NDArray[np.bool_]) -> dict[int, Path]:
    """A walk that is cut short has covered one corner of the dictionary, so its best words are sought one by one."""
    first_step, paths = tracer.steps, {}
    for number in _best_first(np.flatnonzero(offered & (lexicon.lengths <= len(tracer.faces))), lexicon)[:FAVOURITES]:
        if tracer.steps - first_step > (LAST_EFFORT if tracer.stopped() else FAVOURITES_EFFORT):
            break
        if path := _one_path(tracer, lexicon.word(number)):
            paths[number] = path
    return paths


def _best_first(numbers: NDArray[np.intp], lexicon: Lexicon) -> list[int]:
    """Long words score most, but one that the game refuses wastes the clock."""
    worth = np.minimum(lexicon.lengths[numbers], 10) * (0.15 + lexicon.familiarity(numbers))
    return list(numbers[np.lexsort((numbers, -worth))].tolist())
