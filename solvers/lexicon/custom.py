"""The user's own word lists: one word a line, or `WORD;SCORE`."""

import re
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from solvers.errors import InputError
from solvers.language import Language
from solvers.lexicon.built_in import built_in
from solvers.lexicon.lexicon import FACTS, MAX_WORD_LENGTH, NOT_PLAYABLE, Lexicon, Trait, keys_of, tabulate
from solvers.lexicon.trie import NO_WORD

_SCORED = re.compile(r"""(.*?)["']?\s*[;,\t|\s]\s*["']?([-+]?\d+(?:[.,]\d+)?)["']?(?:[;,\t].*)?""")
_SEPARATORS = re.compile(r"[;,\t|]")


class WordList(NamedTuple):
    words: list[str]  # folded
    scores: dict[int, float]  # by place in `words`
    spellings: dict[int, str]
    skipped: int  # entries that cannot be words


def read_word_list(text: str, language: Language) -> WordList:
    usable = re.compile(f"[{language.alphabet}]{{2,{MAX_WORD_LENGTH}}}").fullmatch
    words: list[str] = []
    scores, spellings, skipped = {}, {}, 0
    for line in text.upper().splitlines():
        if usable(line):
            words.append(line)
            continue
        if line.startswith("#"):
            continue
        scored = _SCORED.fullmatch(line.strip())
        entries = [entry.strip(" \"'") for entry in _SEPARATORS.split(scored[1] if scored else line)]
        for entry in filter(None, entries):
            if not usable(word := language.fold(entry)):
                skipped += 1
                continue
            if scored:
                scores[len(words)] = float(scored[2].replace(",", "."))
            if word != entry:
                spellings[len(words)] = entry
            words.append(word)
    return WordList(words, scores, spellings, skipped)


def custom(listed: WordList, language: Language, base: Lexicon | None = None) -> Lexicon:
    """A lexicon of these words, added to `base` if there is one. All of them are playable."""
    keys = keys_of(listed.words)
    facts = {name: np.full(len(keys), unknown) for name, unknown in FACTS.items()}
    with suppress(InputError):  # without the language's own dictionary, the words are merely unranked
        known = built_in(language)
        numbers = known.find_keys(keys)
        found = numbers != NO_WORD
        for name, column in facts.items():
            column[found] = known.columns[name][numbers[found]]
    facts["traits"] = facts["traits"] & ~np.uint16(NOT_PLAYABLE) | np.uint16(Trait.CUSTOM)
    facts["score"][list(listed.scores)] = list(listed.scores.values())
    spellings = dict(listed.spellings)
    if base:
        spelled = np.flatnonzero(np.diff(base.columns["spelling_starts"])).tolist()
        spellings |= {len(keys) + number: base.spelling(number) for number in spelled}
        facts = {name: np.concatenate([column, base.columns[name]]) for name, column in facts.items()}
        keys = np.concatenate([keys, base.keys])
    return Lexicon(language, tabulate(keys, facts, spellings))
