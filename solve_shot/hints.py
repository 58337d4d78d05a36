"""Cutting an answer down to a hint."""

import re
from dataclasses import replace

from solve_shot.solvers.answer import Answer, Entry
from solve_shot.solvers.board import BLANK, EMPTY
from solve_shot.solvers.puzzle import Puzzle
from solve_shot.solvers.trace import face

UNSETTLED = "This hint is from an answer that does not settle the puzzle."
_NAMES_A_WORD = re.compile(r"\b[^\W\d_a-z]{2}")  # solvers write the game's words, and nothing else, in capitals


def hint(puzzle: Puzzle, answer: Answer, reveal: int) -> Answer:
    """The next word to play, as far as the first `reveal` tiles that the player cannot already see in its slot."""
    notices = tuple(notice for notice in answer.notices if not _NAMES_A_WORD.search(notice))
    if not answer.solutions:
        return replace(answer, notices=notices, leftover=None, slots=(), forced={})
    entry = _next_word(puzzle, answer)
    shown = (_start(puzzle, entry, reveal),) if entry else answer.solutions[0]
    sentences = [part for part in re.split(r"(?<=\.) ", answer.message or "") if not _NAMES_A_WORD.search(part)]
    message = answer.message and " ".join([UNSETTLED, *sentences])
    return Answer(answer.status, (shown,), message, notices, exhaustive=answer.exhaustive)


def _next_word(puzzle: Puzzle, answer: Answer) -> Entry | None:
    waiting = [entry for entry in answer.solutions[0] if not entry.played]
    if puzzle.game == "crossword" and puzzle.pictured and not puzzle.words:  # most of such a fill is a guess
        return max(waiting, key=lambda entry: _sureness(puzzle, answer, entry), default=None)
    return next(iter(waiting), None)


def _sureness(puzzle: Puzzle, answer: Answer, entry: Entry) -> tuple[bool, float]:
    """Is the next letter forced, and how much of the word is there?"""
    unseen = hidden_places(puzzle, entry)
    return entry.path[unseen[0]] in answer.forced, -len(unseen) / len(entry.path)


def hidden_places(puzzle: Puzzle, entry: Entry) -> list[int]:
    """The places in a word that a hint gives away in turn: all but those whose letters its slot already shows."""
    if puzzle.game not in ("crossword", "wheel"):
        return list(range(len(entry.path)))
    slot = [puzzle.board.tiles[cell] for cell in entry.path] or list(_loose_slot(puzzle, entry))
    return [place for place, tile in enumerate(slot) if tile in (EMPTY, BLANK) or "/" in tile] or [0]


def _loose_slot(puzzle: Puzzle, entry: Entry) -> str:
    """The most telling of a wheel's patterns that the word fits."""
    letters, fold = puzzle.language.fold(entry.word), puzzle.language.fold
    fitting = [
        pattern
        for pattern in puzzle.hints
        if EMPTY in pattern and len(pattern) == len(letters)
        if all(shown == EMPTY or fold(shown) == letter for shown, letter in zip(pattern, letters, strict=True))
    ]
    return min(fitting, key=lambda pattern: pattern.count(EMPTY), default=EMPTY * len(letters))


def _start(puzzle: Puzzle, entry: Entry, reveal: int) -> Entry:
    letters, places = puzzle.language.fold(entry.word), hidden_places(puzzle, entry)
    tiles = places[reveal - 1] + 1 if reveal <= len(places) else len(letters)
    spelt = 0 if entry.path else tiles
    for cell in entry.path[:tiles]:
        choices = face(puzzle.board.tiles[cell], puzzle.language).choices
        spelt += next((len(choice) for choice in choices if letters.startswith(choice, spelt)), 1)
    return Entry(letters[:spelt], entry.path[:tiles], swipe=entry.swipe[:tiles])
