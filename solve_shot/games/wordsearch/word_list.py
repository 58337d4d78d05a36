"""A word search's list, from the writing around it.

The grid settles a misread entry, and the list a doubtful cell. But an entry is never changed to fit the grid against
what is plainly written, and what stands in the list and cannot be read is reported.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solve_shot.games.wordsearch.candidates import Candidate, at, find_candidates
from solve_shot.games.wordsearch.judge import SECOND_READER, SURE_LENGTH, Entry, Judge
from solve_shot.games.wordsearch.membership import chances_of_being_listed
from solve_shot.games.wordsearch.sightlines import Sightlines, plain
from solve_shot.solvers.board import BLANK, STEPS, Board, Cell
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.lexicon import Lexicon
from solve_shot.solvers.straight import Lines
from solve_shot.vision.scene import Grid
from solve_shot.vision.writing.phrases import Phrase

Proofreader = Callable[[Sequence[Phrase]], list[str]]

LISTED = 0.5  # chances of being an entry
LISTED_IF_ABSENT = 0.8  # from the grid
MAYBE_LISTED = 0.25
WORTH_PROOFREADING = 0.08
MOST_PROOFREAD = 24
SETTLED = 2.0  # up to this cost, the grid has the last word


class WordList(NamedTuple):
    words: tuple[str, ...]
    struck: tuple[str, ...]
    missing: tuple[str, ...]  # from the grid
    unsure: tuple[Entry, ...]  # what stands in the list and was badly read, or not at all
    grid: Grid  # corrected
    evidence: float  # the log of the odds that the words do not lie in the grid by chance


def read_word_list(
    phrases: Sequence[Phrase], proofread: Proofreader, lines: Sightlines, lexicon: Callable[[], Lexicon]
) -> WordList:
    grid, candidates = lines.grid, find_candidates(phrases, lines)
    chances = chances_of_being_listed(candidates) if candidates else np.zeros(0)
    likely = compress(candidates, chances > WORTH_PROOFREADING)
    if sum(max(candidate.evidence, 0) for candidate in likely) < 3:
        return WordList((), (), (), (), grid, 0)
    candidates, seconds = _with_second_readings(candidates, chances, proofread, lines)
    chances = chances_of_being_listed(candidates)
    judge = Judge(lines, lexicon, [c for c, chance in zip(candidates, chances, strict=True) if chance > LISTED])

    entries: dict[str, Entry] = {}
    unsure, evidence = [], 0.0
    for number, (candidate, chance) in enumerate(zip(candidates, chances, strict=True)):
        if chance > (LISTED if candidate.place else LISTED_IF_ABSENT):
            entry = judge.entry(candidate, seconds.get(number, ""))
            if entry.text and entries.setdefault(plain(entry.text), entry) is entry:
                evidence += max(candidate.evidence, 0)
            elif entry.text and judge.is_part_of_a_word(entry):  # a list does not repeat itself
                entry = entry._replace(doubtful=True)
            unsure += [entry] * entry.doubtful
        elif chance > (MAYBE_LISTED if len(candidate.text) > 2 else LISTED):
            unsure.append(Entry(candidate.text, candidate.box, doubtful=True))
    for letters in list(entries):  # apps show the letters that the player has selected so far
        if any(other.startswith(letters) for other in entries.keys() - {letters}) and not judge.is_word(letters):
            del entries[letters]
    for entry in entries.values():
        if entry.place:
            grid = _borne_out(grid, plain(entry.text), lines.path(entry.place))
    words = tuple(entry.text for entry in entries.values())
    struck = tuple(entry.text for entry in entries.values() if entry.struck)
    missing = tuple(entry.text for entry in entries.values() if not entry.place)
    return WordList(words, struck, missing, tuple(unsure), grid, evidence)


def _with_second_readings(
    candidates: list[Candidate], chances: NDArray[np.floating], proofread: Proofreader, lines: Sightlines
) -> tuple[list[Candidate], dict[int, str]]:
    """Tesseract reads those that may be entries and that the grid does not settle. It may find one its place."""
    open_to_doubt = [n for n, c in enumerate(candidates) if chances[n] > WORTH_PROOFREADING and not _is_settled(c)]
    numbers = sorted(open_to_doubt, key=lambda number: -chances[number])[:MOST_PROOFREAD]
    texts = proofread([Phrase(candidates[number].words, candidates[number].box) for number in numbers])
    seconds, candidates = dict(zip(numbers, map(plain, texts), strict=True)), list(candidates)
    for number, letters in seconds.items():
        candidate = candidates[number]
        longer = not candidate.place or len(letters) > len(lines.text[candidate.place])
        if len(letters) >= SURE_LENGTH and longer and (place := lines.place_of(letters)):
            candidates[number] = at(candidate, place, min(candidate.spelling.cost_of(letters), SECOND_READER), lines)
    return candidates, seconds


def _is_settled(candidate: Candidate) -> bool:
    """A short word lies in the grid by chance, so it must be the more plainly written."""
    least = 0.6 if candidate.evidence > 2 else 0.97
    return bool(candidate.place) and candidate.cost <= SETTLED and (candidate.confidence > least or candidate.struck)


def corrected_by(words: Iterable[str], grid: Grid) -> Grid:
    """The grid with each doubtful cell mended that alone keeps a word of the user's from fitting."""
    open_cells = dict.fromkeys(grid.doubtful, BLANK)
    lines = Lines(Board.of(grid.rows).changed(open_cells), ENGLISH, STEPS)
    for word in map(plain, words):
        for path in list(lines.places(word))[:1] if open_cells and len(word) >= SURE_LENGTH else ():
            if len(path) == len(word) and len(_differences(grid, word, path)) < 2:
                grid = _borne_out(grid, word, path)
    return grid


def _borne_out(grid: Grid, word: str, path: Sequence[Cell]) -> Grid:
    """The grid with this word on these cells. Doubt is left only of accents, and where a sure cell was overruled."""
    if len(set(path)) != len(word):
        return grid
    letters = {}
    for cell in path if len(word) >= SURE_LENGTH else ():
        letter = grid.cells[cell]
        if "".join((letter.text, *letter.runners_up)).isascii():
            letters[cell] = letter._replace(doubtful=False)
    for cell, text in (differences := _differences(grid, word, path)).items():
        old = grid.cells[cell]
        settled = old.doubtful and len(word) - 2 * len(differences) >= SURE_LENGTH - 2 and old.text != BLANK
        letters[cell] = old._replace(text=text, confidence=0.5, chances={old.text: 0.5}, doubtful=not settled)
    return grid.changed(letters)


def _differences(grid: Grid, word: str, path: Sequence[Cell]) -> dict[Cell, str]:
    return {cell: letter for cell, letter in zip(path, word, strict=True) if plain(grid.cells[cell].text) != letter}
