"""Picking a word search's list out of the writing around it. The grid corrects the list, and the list the grid."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from solve_shot.recognise.lines import KNOWN_WORD_COST, Lines, Match
from solvers.language import ENGLISH
from solvers.lexicon import Lexicon
from vision.grid import Grid, Letter
from vision.tesseract import Word
from vision.text import LINE_HEIGHT, Box, Phrase

fold = ENGLISH.fold

MAX_WORDS_IN_ENTRY = 4
# Words that label a list or a button. They are entries only if the grid holds them and they stand among the rest.
LABELS = re.compile(r"WORDS?|SEARCH|FIND|FOUND|HINTS?|GAME|NEW|LEVEL|SCORE|TIME|PUZZLE|LEFT|RESET|MENU|BANK|LIST|NAME")


class Listed(NamedTuple):
    """Some words of a phrase, as one entry of the list."""

    text: str
    match: Match | None  # None if the grid does not hold it
    box: Box
    confidence: float
    struck: bool
    capitals: bool
    alone: bool  # no other word of its phrase is missing from the grid


class WordList(NamedTuple):
    words: tuple[str, ...]
    struck: tuple[str, ...]
    grid: Grid  # corrected
    evidence: float  # about the number of letters that lie in the grid beyond what chance would give


def read_word_list(phrases: Sequence[Phrase], grid: Grid, lexicon: Callable[[], Lexicon]) -> WordList:
    lines = Lines(grid, lexicon)
    entries = _together([entry for phrase in phrases for entry in _best_entries(phrase, lines)], lines)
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
    evidence = sum(max(0.0, _surprise(entry, lines)) for entry in {fold(e.text): e for e in entries}.values())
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


def _best_entries(phrase: Phrase, lines: Lines) -> list[Listed]:
    """A struck word was read with its line and without. The reading that the grid bears out better is kept."""
    entries = list(_entries(phrase, lines))
    for rival in _entries(phrase.unmended, lines) if phrase.unmended else ():
        same = [entry for entry in entries if entry.box.left < rival.box.x < entry.box.right]
        if rival.match and all(_merit(rival, lines) > _merit(entry, lines) for entry in same):
            entries = [entry for entry in entries if entry not in same] + [rival]
    return sorted(entries, key=lambda entry: entry.box.left)


def _merit(entry: Listed, lines: Lines) -> float:
    return _surprise(entry, lines) + 1.5 * bool(entry.match and lines.is_word(lines.spelt(entry.match.path)))


def _entries(phrase: Phrase, lines: Lines) -> Iterator[Listed]:
    """The phrase cut into entries, the longest that the grid holds first."""
    words = [word._replace(text=part) for word in phrase.words for part in _parts(word.text)]
    found, start = [], 0
    while start < len(words):
        for end in range(min(len(words), start + MAX_WORDS_IN_ENTRY), start, -1):
            entry = _entry(phrase, words[start:end], lines)
            if end == start + 1 or (entry.match and _is_one_entry(phrase, words[start:end], entry.match, lines)):
                break
        found.append(entry)
        start = end
    strangers = sum(len(fold(entry.text)) for entry in found if not entry.match)
    alone = not strangers or (len(found) > 3 and strangers < 0.3 * sum(len(entry.text) for entry in found))
    if len(found) > 1 and not any(entry.match for entry in found):
        found = [_entry(phrase, words, lines)._replace(match=None)]
    return (entry._replace(alone=alone or len(found) == 1) for entry in found if len(fold(entry.text)) > 1)


def _parts(text: str) -> list[str]:
    """A word without the bullets, numbers and punctuation around it; a label keeps its colon."""
    parts = (re.sub(r"^(\W|_|\d+[.)])+|[^\w:,]+$", "", part) for part in re.split(r"(?<=,)|[;•·]|--|[—+]", text))
    return [part for part in parts if any(map(str.isalpha, part))]


def _entry(phrase: Phrase, words: Sequence[Word], lines: Lines) -> Listed:
    shown = " ".join(word.text for word in words).rstrip(",:" if len(phrase.words) == 1 else ",")
    text = shown.upper()
    scale = phrase.box.height / LINE_HEIGHT
    box = phrase.box._replace(
        left=phrase.box.left + words[0].left * scale, width=(words[-1].right - words[0].left) * scale
    )
    confidence, letters = min(word.confidence for word in words), fold(text)
    entry = Listed(text, None, box, confidence, phrase.is_struck(words[0]), shown.isupper(), alone=True)
    if not 2 <= len(letters) <= lines.longest + 2 or ":" in text or "," in text:
        return entry
    well_read = len(letters) > 6 and confidence > 0.9 and not entry.struck
    if (well_read or len(words) > 1) and lines.share_held(letters) < 0.3:
        return entry
    match = lines.best(letters)
    if match.cost and LABELS.fullmatch(letters):
        return entry
    shaky = entry.struck or confidence < 0.9 or 0 < match.cost < 1.3
    if len(words) == 1 and shaky and not lines.is_word(letters):
        match = _as_known_word(letters, match, lines)
    matched = entry._replace(match=match)
    return matched if _surprise(matched, lines) > (0 if match.cost else -2) else entry


def _as_known_word(letters: str, match: Match, lines: Lines) -> Match:
    """The match, or that of an everyday word that was more likely meant. A name that starts like one is left whole."""
    spelt = lines.spelt(match.path)
    nearest = None if lines.is_word(spelt) else lines.nearest_word(letters)
    if not nearest or nearest.cost > max(match.cost, KNOWN_WORD_COST):
        return match
    return match if _ends_agree(spelt, letters) and set(nearest.path) < set(match.path) else nearest


def _ends_agree(one: str, other: str) -> bool:
    return (one[:1], one[-1:]) == (other[:1], other[-1:])


def _is_one_entry(phrase: Phrase, words: Sequence[Word], match: Match, lines: Lines) -> bool:
    """Do several words lie end to end as one, and no better apart?"""
    apart = [_entry(phrase, [word], lines) for word in words]
    cost = sum(entry.match.cost if entry.match else min(len(entry.text), 1.5) for entry in apart)
    return match.cost <= cost and match.cost < 0.5 * min(len(fold(word.text)) for word in words) + 0.01


def _surprise(entry: Listed, lines: Lines) -> float:
    """How many letters longer the match is than what chance would give on a board of this size."""
    if not entry.match:
        return -9.0
    by_chance = np.log(len(lines.text)) / np.log(16)
    penalty = 1.5 if entry.struck or entry.confidence < 0.6 else 1.9
    return float(min(len(fold(entry.text)), len(entry.match.path)) - by_chance - penalty * entry.match.cost)


def _together(entries: list[Listed], lines: Lines) -> list[Listed]:
    """The entries that stand with those that are surely listed, and look like them."""
    sure = [entry for entry in entries if entry.alone and _surprise(entry, lines) > 0.5]
    if not sure:
        return []
    height = float(np.median([entry.box.height for entry in sure]))
    alike = [entry for entry in entries if 0.55 < entry.box.height / height < 1.6 or _surprise(entry, lines) > 3]
    held = [entry for entry in alike if entry.match and (entry.alone or _surprise(entry, lines) > 2)]
    members = [entry for entry in held if _surprise(entry, lines) > 2 and not LABELS.fullmatch(entry.text)]
    members = members or [entry for entry in held if entry in sure]
    capitals = 2 * sum(entry.capitals for entry in members) >= len(members)
    held = [e for e in held if _surprise(e, lines) > 0.8 or _passes_for_listed(e, height, capitals)]
    while joining := [e for e in held if e not in members and any(_beside(e.box, m.box, height) for m in members)]:
        members += joining
    members += [entry for entry in held if entry not in members and entry in sure and not LABELS.fullmatch(entry.text)]
    return [entry for entry in alike if entry in members or _is_missing(entry, members, height)]


def _passes_for_listed(entry: Listed, height: float, capitals: bool) -> bool:
    """A short word may lie in the grid by chance, so it must be just like the others."""
    clear = entry.confidence > (0.3 if entry.struck else 0.5) + 0.3 * (len(entry.text) < 3)
    return clear and entry.capitals == capitals and 0.7 < entry.box.height / height < 1.4


def _beside(one: Box, other: Box, height: float) -> bool:
    across = max(one.left - other.right, other.left - one.right)
    down = max(one.top - other.bottom, other.top - one.bottom)
    return (down < 0 and across < 14 * height) or (across < 2 * height and down < 3.5 * height)


def _is_missing(entry: Listed, members: list[Listed], height: float) -> bool:
    """Is this a word that the grid does not hold, though it stands in the midst of the list?"""
    box = entry.box
    if not entry.alone or entry.confidence < 0.8 or not re.fullmatch(r"[^\W\d]{3,}( [^\W\d]+)?", entry.text):
        return False
    if any(map(LABELS.fullmatch, entry.text.split())) or not 0.75 < box.height / height < 1.35:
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
            and (inner in read or entry.struck)
            and spelt not in read
            and not _ends_agree(spelt, read)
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
