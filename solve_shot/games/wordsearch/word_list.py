"""Picking a word search's list out of the writing around it. The grid corrects the list, and the list the grid."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from solve_shot.games.wordsearch.entries import (
    LABELS,
    Listed,
    best_entries,
    bettered,
    ends_agree,
    fold,
    rejoined,
    surprise,
)
from solve_shot.games.wordsearch.lines import DOUBT_COST, Lines, Match
from solve_shot.solvers.lexicon import Lexicon
from solve_shot.vision.grid import Grid, Letter
from solve_shot.vision.writing.text import Box, Phrase

THIN = "IJLT"  # what the end of a line through a word is read as


class WordList(NamedTuple):
    words: tuple[str, ...]
    struck: tuple[str, ...]
    grid: Grid  # corrected
    evidence: float  # about the number of letters that lie in the grid beyond what chance would give


def read_word_list(
    phrases: Sequence[Phrase],
    grid: Grid,
    lexicon: Callable[[], Lexicon],
    look_again: Callable[[list[Box]], list[Phrase]] | None = None,
) -> WordList:
    """`look_again` gives more writing from around the entries that were found."""
    lines = Lines(grid, lexicon)
    candidates = rejoined([entry for phrase in phrases for entry in best_entries(phrase, lines)], lines)
    entries = _together(candidates, lines)
    if look_again and sum(max(0.0, surprise(entry, lines)) for entry in entries) > 2:
        again = look_again([entry.box for entry in entries if entry.match])
        rivals = [entry for phrase in again for entry in best_entries(phrase, lines)]
        entries = _together(rejoined(bettered(candidates, rivals, lines), lines), lines)
    words: dict[str, str] = {}
    struck = []
    for entry in entries:
        text = entry.text
        if entry.match and entry.match.cost:
            text, grid = _reconciled(entry, entry.match, grid, lines)
        elif entry.match:
            grid = confirmed(grid, entry.match)
        words.setdefault(fold(text), text)
        struck += [text] * entry.struck
    for word in list(words):  # apps show the letters that the player has selected so far
        if any(other.startswith(word) for other in words.keys() - {word}) and not lines.is_word(word):
            del words[word]
    evidence = sum(max(0.0, surprise(entry, lines)) for entry in {fold(e.text): e for e in entries}.values())
    return WordList(tuple(words.values()), tuple(struck), grid, evidence)


def corrected_by(words: Iterable[str], grid: Grid, lexicon: Callable[[], Lexicon]) -> Grid:
    """The grid with each doubtful cell mended that alone keeps a word of the user's from fitting."""
    lines = Lines(grid, lexicon)
    for word in filter(lambda word: len(word) > 3, map(fold, words)):
        match = lines.best(word)
        wrong = _differences(word, match, grid) if len(match.path) == len(word) else None
        if wrong is not None and len(wrong) < 2 and all(grid.letters[cell].doubtful for cell in wrong):
            grid = confirmed(_rewritten(grid, wrong), match)
    return grid


def confirmed(grid: Grid, match: Match) -> Grid:
    """The grid with no doubt left of the cells of a listed word, but for their accents."""
    letters = {cell: grid.letters[cell] for cell in match.path if len(match.path) > 3}
    plain = {cell: letter for cell, letter in letters.items() if "".join((letter.text, *letter.runners_up)).isascii()}
    return grid.changed({cell: letter._replace(doubtful=False) for cell, letter in plain.items()})


def _together(entries: list[Listed], lines: Lines) -> list[Listed]:
    """The entries that stand with those that are surely listed, and look like them."""
    sure = [entry for entry in entries if entry.alone and surprise(entry, lines) > 0.5]
    if not sure:
        return []
    height = float(np.median([entry.box.height for entry in sure]))
    alike = [entry for entry in entries if 0.55 < entry.box.height / height < 1.6 or surprise(entry, lines) > 3]
    held = [entry for entry in alike if entry.match and (entry.alone or surprise(entry, lines) > 2)]
    members = [entry for entry in held if surprise(entry, lines) > 2 and not LABELS.fullmatch(entry.text)]
    members = members or [entry for entry in held if entry in sure]
    capitals = 2 * sum(entry.capitals for entry in members) >= len(members)
    held = [e for e in held if surprise(e, lines) > 0.8 or _passes_for_listed(e, height, capitals)]
    while joining := [e for e in held if e not in members and any(_beside(e.box, m.box, height) for m in members)]:
        members += joining
    members += [entry for entry in held if entry not in members and entry in sure and not LABELS.fullmatch(entry.text)]
    return [entry for entry in alike if entry in members or _fills_a_gap(entry, members, height)]


def _passes_for_listed(entry: Listed, height: float, capitals: bool) -> bool:
    """A short word may lie in the grid by chance, so it must be just like the others."""
    clear = entry.confidence > (0.3 if entry.struck else 0.5) + 0.3 * (len(entry.text) < 3)
    if entry.match and entry.match.cost > DOUBT_COST and entry.confidence > 0.75 and not entry.struck:
        return False
    return clear and entry.capitals == capitals and 0.7 < entry.box.height / height < (1.4 if capitals else 1.6)


def _beside(one: Box, other: Box, height: float) -> bool:
    across = max(one.left - other.right, other.left - one.right)
    down = max(one.top - other.bottom, other.top - one.bottom)
    return (down < 0 and across < 14 * height) or (across < 2 * height and down < 3.5 * height)


def _fills_a_gap(entry: Listed, members: list[Listed], height: float) -> bool:
    """Does this word stand in the midst of the list, though it is very short or the grid does not hold it?"""
    box, held = entry.box, bool(entry.match and not entry.match.cost)
    if not entry.alone or not re.fullmatch(r"[^\W\d]{3,}( [^\W\d]+)?", entry.text):
        return False
    plain = entry.confidence >= 0.8 and 0.75 < box.height / height < 1.35
    if any(map(LABELS.fullmatch, entry.text.split())) or not (held or plain):
        return False
    others = [member.box for member in members if _beside(box, member.box, height)]
    column = [o for o in others if min(abs(o.left - box.left), abs(o.x - box.x)) < 0.6 * height]
    row = [o for o in others if abs(o.y - box.y) < 0.4 * height]
    above, below = any(o.y < box.y for o in column), any(o.y > box.y for o in column)
    return (above and below) or bool(column and row) or len({o.x < box.x for o in row}) == 2


def _reconciled(entry: Listed, match: Match, grid: Grid, lines: Lines) -> tuple[str, Grid]:
    """Where the list and the grid differ, the less sure of the two gives way, and a real word wins."""
    read, spelt = fold(entry.text), lines.spelt(match.path)
    wrong = _differences(read, match, grid) if len(read) == len(match.path) else {}
    if wrong and all(grid.letters[cell].doubtful for cell in wrong) and not entry.struck:
        return entry.text, confirmed(_rewritten(grid, wrong), match)
    if lines.is_word(spelt):
        return spelt, grid
    shaky_cell = len(wrong) == 1 and grid.letters[min(wrong)].confidence < 0.97
    if shaky_cell and entry.confidence > 0.8 and not entry.struck and lines.is_word(read):
        return entry.text, _rewritten(grid, wrong)
    for place, cell in enumerate(match.path):
        for other in grid.letters[cell].runners_up if grid.letters[cell].doubtful else ():
            if lines.is_word(word := spelt[:place] + other + spelt[place + 1 :]):
                return word, _rewritten(grid, {cell: other})
    for inner in (spelt[1:], spelt[:-1]):  # a speck beside the word was read as a letter
        if (
            len(inner) > 3
            and lines.is_word(inner)
            and (read.strip(THIN) == inner.strip(THIN) or len(read) == len(inner) if entry.struck else inner in read)
            and spelt not in read
            and not ends_agree(spelt, read)
        ):
            return inner, grid
    return entry.text if "?" in spelt else spelt, grid


def _differences(word: str, match: Match, grid: Grid) -> dict[tuple[int, int], str]:
    pairs = zip(match.path, word, strict=True)
    return {cell: letter for cell, letter in pairs if fold(grid.letters[cell].text) != letter}


def _rewritten(grid: Grid, letters: dict[tuple[int, int], str]) -> Grid:
    return grid.changed(
        {cell: Letter(letter, 0.5, (grid.letters[cell].text,), doubtful=True) for cell, letter in letters.items()}
    )
