"""The Boggle family: every word that runs through touching tiles, each tile at most once."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.answer import Answer, Entry
from solve_shot.solvers.board import BLANK, Path
from solve_shot.solvers.boggle.order import by_length, by_stem
from solve_shot.solvers.boggle.scoring import SCORINGS, Scorer, Scoring, likeliest_scoring
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.lexicon import Lexicon, Trait
from solve_shot.solvers.lock import Lock
from solve_shot.solvers.notice import CUT_SHORT, Notice
from solve_shot.solvers.position import Position
from solve_shot.solvers.search import Search
from solve_shot.solvers.trace import Tracer

COMMON = 0.3  # the familiarity from which a game that wants every word needs one
MAX_WORDS = 50_000
EFFORT = 1_200_000  # steps through the dictionary; a plain 5x5 board takes a few thousand
WORD_EFFORT = 20_000  # steps for one given word
RIVAL_PATHS = 40  # of which the best is kept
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
    scoring: str | None = None

    @cached_property
    def app(self) -> Scoring:
        return SCORINGS[self.scoring] if self.scoring else likeliest_scoring(self.board)

    @cached_property
    def scorer(self) -> Scorer:
        return Scorer(self.board, self.app)

    def implied(self) -> dict[str, Any]:
        return {"scoring": self.app.name}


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
    what = "listed word" if puzzle.words else f"word of {search.min_length or puzzle.app.min_length} letters or more"
    return Answer("unsolved", reasons=shortfall or (NO_WORD.about(what=what),), missing=missing, exhaustive=exhaustive)


def _played(puzzle: Boggle, lock: Lock) -> Entry:
    tracer, letters = Tracer(puzzle.board, puzzle.language), puzzle.language.fold(lock.word)
    path = lock.path or _best_path(tracer, puzzle.scorer, letters)
    if not path or not tracer.spells(letters, path):
        where = "on the tiles given" if lock.path else "on this board"
        raise InputError(f"The taken word {lock.word} cannot be traced {where}. Check the letters, or take it back.")
    return Entry(lock.word, path, played=True, score=puzzle.scorer.score(len(letters), path))


def _best_path(tracer: Tracer, scorer: Scorer, letters: str) -> Path:
    tracer.effort = tracer.steps + WORD_EFFORT
    return max(islice(tracer.paths(letters), RIVAL_PATHS if scorer.path_matters else 1), key=scorer.worth, default=())


def _listed_words(puzzle: Boggle, tracer: Tracer) -> tuple[list[Entry], tuple[str, ...]]:
    """Those that are on the board, and those that are not."""
    taken = puzzle.banned | puzzle.locked
    listed = {letters: word for word in puzzle.words if (letters := puzzle.language.fold(word)) not in taken}
    entries = []
    for letters, word in listed.items():
        path = _best_path(tracer, puzzle.scorer, letters)
        if tracer.cut_short and tracer.stopped():
            break
        entries.append(Entry(word, path, score=puzzle.scorer.score(len(letters), path)))
    return [entry for entry in entries if entry.path], tuple(entry.word for entry in entries if not entry.path)


def _every_word(puzzle: Boggle, search: Search, tracer: Tracer) -> list[Entry]:
    lexicon, scorer = search.lexicon, puzzle.scorer
    offered = lexicon.playable & (lexicon.lengths >= (search.min_length or puzzle.app.min_length))
    offered[[number for word in puzzle.banned | puzzle.locked if (number := lexicon.find(word)) >= 0]] = False
    tracer.effort = math.inf if search.improve else EFFORT
    paths = _walk(tracer, scorer, lexicon, offered)
    if tracer.cut_short:
        paths = _favourites(tracer, scorer, lexicon, offered) | paths
    tracer.cut_short |= len(paths) > MAX_WORDS

    numbers = np.fromiter(paths, np.intp)
    scores = [scorer.score(*word) for word in zip(lexicon.lengths[numbers].tolist(), paths.values(), strict=True)]
    chances, familiarity = lexicon.chance_taken(numbers), lexicon.familiarity(numbers)
    expected = chances * [1 if score is None else score for score in scores]
    is_rare = (familiarity < COMMON) & ~lexicon.having(Trait.CUSTOM)[numbers] & (not puzzle.app.points)
    entries = [
        Entry(lexicon.spelling(numbers[n]), paths[numbers[n]], bonus=bool(is_rare[n]), score=scores[n])
        for n in np.lexsort((numbers, -familiarity, -expected))[:MAX_WORDS].tolist()
    ]
    return by_stem(entries) if puzzle.app.points else by_length(entries)


def _walk(tracer: Tracer, scorer: Scorer, lexicon: Lexicon, offered: NDArray[np.bool_]) -> dict[int, Path]:
    """The best path for each word. A blank may be a letter that could not be read, so the fewest of them come first."""
    blanks = {cell for cell, tile in tracer.board.tiles.items() if tile == BLANK}
    is_offered, paths = offered.data, {}
    merits: dict[int, tuple[int, int]] = {}
    for number, path in tracer.words(lexicon.trie):
        if is_offered[number] and len(path) > 1:
            merit = -len(blanks.intersection(path)), scorer.worth(path)
            if number not in merits or merit > merits[number]:
                paths[number], merits[number] = path, merit
    return paths


def _favourites(tracer: Tracer, scorer: Scorer, lexicon: Lexicon, offered: NDArray[np.bool_]) -> dict[int, Path]:
    """A walk that is cut short has covered one corner of the dictionary, so long, well-known words are sought apart."""
    numbers = np.flatnonzero(offered & (lexicon.lengths <= len(tracer.faces)))
    worth = np.minimum(lexicon.lengths[numbers], 10) * (0.15 + lexicon.familiarity(numbers))
    first_step, paths = tracer.steps, {}
    for number in numbers[np.argsort(-worth, kind="stable")[:FAVOURITES]].tolist():
        if tracer.steps - first_step > (LAST_EFFORT if tracer.stopped() else FAVOURITES_EFFORT):
            break
        if path := _best_path(tracer, scorer, lexicon.word(number)):
            paths[number] = path
    return paths
