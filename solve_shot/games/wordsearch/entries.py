"""Cutting a phrase into the entries of a word search's list, each matched against the grid."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from solve_shot.games.wordsearch.lines import KNOWN_WORD_COST, Lines, Match
from solve_shot.solvers.language import ENGLISH
from solve_shot.vision.writing.tesseract import Word
from solve_shot.vision.writing.text import LINE_HEIGHT, Box, Phrase, overlap, union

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


def best_entries(phrase: Phrase, lines: Lines) -> list[Listed]:
    """A struck word was read with its line and without. The reading that the grid bears out better is kept."""
    entries = list(_entries(phrase, lines))
    return bettered(entries, _entries(phrase.unmended, lines), lines) if phrase.unmended else entries


def bettered(entries: list[Listed], rivals: Iterable[Listed], lines: Lines) -> list[Listed]:
    """The entries, in reading order, with each rival in place of the worse readings of the same writing."""
    for rival in rivals:
        same = [entry for entry in entries if overlap(entry.box, rival.box) > 0.4]
        if rival.match and all(_is_better(rival, entry, lines) for entry in same):
            entries = [entry for entry in entries if entry not in same]
            entries.insert(sum(_precedes(entry.box, rival.box) for entry in entries), rival)
    return entries


def rejoined(entries: list[Listed], lines: Lines) -> list[Listed]:
    """The entries, with neighbours joined that run on in the grid too: wide spacing cuts a word in pieces."""
    whole = entries[:1]
    for entry in entries[1:]:
        last = whole[-1]
        gap, height = entry.box.left - last.box.right, last.box.height
        shared = int(gap < 0 and last.text[-1] == entry.text[0])  # a letter that fell in both pieces
        text = last.text + entry.text[shared:]
        beside = abs(entry.box.y - last.box.y) < 0.5 * height and abs(gap) < 2 * height
        if beside and len(text) > 4 and fold(text) in lines.text:
            whole[-1] = last._replace(text=text, match=lines.best(fold(text)), box=union(last.box, entry.box))
        else:
            whole.append(entry)
    return whole


def _precedes(one: Box, other: Box) -> bool:
    return one.x < other.x if abs(one.y - other.y) < 0.5 * other.height else one.y < other.y


def _is_better(rival: Listed, entry: Listed, lines: Lines) -> bool:
    """A name that was read from end to end does not give way to a word inside it."""
    if rival.match and entry.match and set(rival.match.path) <= set(entry.match.path):
        spelt = lines.spelt(entry.match.path)
        if ends_agree(spelt, fold(entry.text)) and not ends_agree(spelt, fold(rival.text)):
            return False
    return _merit(rival, lines) > _merit(entry, lines)


def _merit(entry: Listed, lines: Lines) -> float:
    return surprise(entry, lines) + 1.5 * bool(entry.match and lines.is_word(lines.spelt(entry.match.path)))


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
    if len(found) > 1 and len(found[0].text) == 1:  # a check box or a bullet
        del found[0]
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
    # Rubbing out a line takes the bar of an H with it.
    text = (shown.replace("II", "H") if phrase.unmended else shown).upper()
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
    shaky = entry.struck or confidence < 0.9 or 0 < match.cost < max(1.3, len(letters) / 4)
    if len(words) == 1 and shaky and not lines.is_word(letters):
        match = _as_known_word(letters, match, lines)
    matched = entry._replace(match=match)
    return matched if surprise(matched, lines) > (0 if match.cost else -2) else entry


def _as_known_word(letters: str, match: Match, lines: Lines) -> Match:
    """The match, or that of an everyday word that was more likely meant. A name that starts like one is left whole."""
    spelt = lines.spelt(match.path)
    nearest = None if lines.is_word(spelt) else lines.nearest_word(letters)
    if not nearest or nearest.cost > max(match.cost, KNOWN_WORD_COST):
        return match
    return match if ends_agree(spelt, letters) and set(nearest.path) < set(match.path) else nearest


def ends_agree(one: str, other: str) -> bool:
    return (one[:1], one[-1:]) == (other[:1], other[-1:])


def _is_one_entry(phrase: Phrase, words: Sequence[Word], match: Match, lines: Lines) -> bool:
    """Do several words lie end to end as one, and no better apart?"""
    apart = [_entry(phrase, [word], lines) for word in words]
    cost = sum(entry.match.cost if entry.match else min(len(entry.text), 1.5) for entry in apart)
    return match.cost <= cost and match.cost < 0.5 * min(len(fold(word.text)) for word in words) + 0.01


def surprise(entry: Listed, lines: Lines) -> float:
    """How many letters longer the match is than what chance would give on a board of this size."""
    if not entry.match:
        return -9.0
    by_chance = np.log(len(lines.text)) / np.log(16)
    penalty = 1.5 if entry.struck or entry.confidence < 0.6 else 1.9
    return float(min(len(fold(entry.text)), len(entry.match.path)) - by_chance - penalty * entry.match.cost)
