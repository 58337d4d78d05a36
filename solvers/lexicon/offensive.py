"""Slurs and obscenities, which no game suggests unless the user lists them."""

import codecs
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from solve_shot.solvers.language import ENGLISH, Language

PATTERNS = Path(__file__).with_name("data") / "offensive.txt"
_BETWEEN_WORDS = re.compile(r"[\s/_\u2010-\u2015-]+")


def is_offensive(text: str, language: Language = ENGLISH) -> bool:
    """Whether a word or a phrase, in any case and with or without its spaces, must not be suggested."""
    barred, innocent = _patterns(language)
    whole = language.fold(text)
    if text.isalpha():
        return whole in barred and whole not in innocent
    # Only whole entries are matched across the spaces, since innocent neighbours can spell anything.
    if whole in innocent.whole or whole in barred.whole:
        return whole not in innocent.whole
    return any(word in barred and word not in innocent for word in map(language.fold, _BETWEEN_WORDS.split(text)))


def offensive_among(words: Iterable[str], language: Language) -> set[str]:
    """The same for many words that are folded already."""
    barred, innocent = _patterns(language)
    return {word for word in words if word in barred and word not in innocent}


class _Patterns:
    """The words that any of some patterns match."""

    def __init__(self, patterns: list[str], language: Language) -> None:
        def stems(open_start: bool, open_end: bool) -> tuple[str, ...]:
            ends = (open_start, open_end)
            return tuple(language.fold(each) for each in patterns if (each[0] == "*", each[-1] == "*") == ends)

        self.whole = {form for word in stems(False, False) for form in _with_plurals(word)}
        self._starts, self._ends = stems(False, True), stems(True, False)
        self._within = re.compile("|".join(stems(True, True)) or "(?!)").search

    def __contains__(self, word: str) -> bool:
        return (
            word in self.whole or word.startswith(self._starts) or word.endswith(self._ends) or bool(self._within(word))
        )


def _with_plurals(word: str) -> list[str]:
    if word.endswith(("S", "X", "Z", "CH", "SH")):
        return [word, word + "ES"]
    return [word, word + "S", re.sub("Y$", "IES", word), re.sub("O$", "OES", word)]


@cache
def _patterns(language: Language) -> tuple[_Patterns, _Patterns]:
    """The barred words, and the exceptions."""
    lines = (line.split() for line in PATTERNS.read_text(encoding="utf-8").splitlines())
    listed = [codecs.decode(each, "rot13") for code, *patterns in lines if code == language.code for each in patterns]
    return (
        _Patterns([each for each in listed if each[0] != "!"], language),
        _Patterns([each[1:] for each in listed if each[0] == "!"], language),
    )
