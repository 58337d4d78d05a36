"""The words that a screen shows as found already."""

import re
from collections.abc import Collection, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from solve_shot.solvers.bee import MIN_LENGTH
from solve_shot.solvers.language import Language
from solve_shot.vision.scene import Figure
from solve_shot.vision.writing.box import Box
from solve_shot.vision.writing.phrases import Phrase, Word
from solve_shot.vision.writing.spelling import Spelling

# Costs, as in `vision.writing.spelling`.
MISREAD = 8.0  # the most that a word of the hive may cost, to be what was misread
CLOSE = 2.0  # and by how much less than any other

_COUNT = re.compile(r"(\d+) words?\b", re.IGNORECASE)


class Found(NamedTuple):
    words: list[str]
    is_whole: bool  # nothing says that there are more


def found_words(text: Sequence[Phrase], ring: Figure, possible: Collection[str], language: Language) -> Found:
    """A rank or a button may be a word of the hive by chance, so a word counts only in a line or a column of them."""
    (left, _), (right, bottom) = ring.centres.min(axis=0), ring.centres.max(axis=0)
    margin = 4 * ring.size
    phrases = [p for p in text if not (p.box.y > bottom and left - margin < p.box.x < right + margin)]  # buttons
    read = [(p.box, [_hive_word(w, possible, language) for w in p.words if _is_lettered(w)]) for p in phrases]
    likely = [(box, words) for box, words in read if any(words) and 2 * words.count("") <= len(words)]
    listed = [
        (box, words)
        for box, words in likely
        if len(words) - words.count("") > 1 or any(_in_line(box, other) for other, _ in likely if other is not box)
    ]
    found = list(dict.fromkeys(word for _, words in listed for word in words if word))
    # What lies between the entries of a column is one too.
    between = (
        words
        for box, words in read
        if len({other.y > box.y for other, _ in listed if other is not box and _in_column(box, other)}) == 2
    )
    is_unread = any("" in words for words in (*between, *(words for _, words in listed)))
    counts = [
        int(count) for phrase in phrases if "found" in phrase.text.lower() for count in _COUNT.findall(phrase.text)
    ]
    return Found(found, len(found) >= max(counts) if counts else not is_unread and len(likely) == len(listed))


def _is_lettered(word: Word) -> bool:
    return sum(map(str.isalpha, word.text)) > 1 or word.text.endswith(("..", "…"))


def _hive_word(word: Word, possible: Collection[str], language: Language) -> str:
    """Nothing for one that is cut short, or that is like none of them or like several."""
    letters = language.fold(word.text)
    if word.text.endswith((".", "…")) or len(letters) < MIN_LENGTH:
        return ""
    if letters in possible:
        return letters
    near = get_close_matches(letters, [other for other in possible if other.isascii()], n=6, cutoff=0.7)
    spelling = Spelling([word.frames])
    (cost, best), (rival, _), *_ = sorted([*((spelling.cost_of(each), each) for each in near), *2 * [(99.0, "")]])
    return best if cost < min(MISREAD, rival - CLOSE) else ""


def _in_line(box: Box, other: Box) -> bool:
    return abs(other.y - box.y) < box.height / 2 or _in_column(box, other)


def _in_column(box: Box, other: Box) -> bool:
    return abs(other.left - box.left) < box.height and abs(other.y - box.y) < 5 * box.height
