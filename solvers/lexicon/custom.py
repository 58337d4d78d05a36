"""The user's own word lists: one word a line, or `WORD;SCORE`.

A list may have a million lines, so each step works on the whole text at once.
"""

import re
import unicodedata
from contextlib import suppress
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.errors import InputError, TooLargeError
from solve_shot.solvers.language import Language
from solve_shot.solvers.lexicon.built_in import built_in
from solve_shot.solvers.lexicon.lexicon import (
    FACTS,
    KEY_ENCODING,
    MAX_WORD_LENGTH,
    NOT_PLAYABLE,
    Lexicon,
    Trait,
    keys_of,
    tabulate,
)
from solve_shot.solvers.lexicon.trie import NO_WORD

MAX_ENTRIES = 2_000_000

# A comment, a bullet, the fence around text copied from a chat, or the line that tells Excel the separator.
_NO_ENTRY = re.compile(r"\n(?:#.*|\d+[.)] |```.*|SEP=.(?=\n))")
_REMARK = re.compile(r" #.*")
_HEADER = re.compile(r'\s*"?(?:WORD|ENTRY|ANSWER)S?"? *[;,\t|] *"?(?:SCORE|CLUE|FREQ|COUNT|RANK|WEIGHT|DEFINITION).*')
_LATER_COLUMNS = re.compile(r"[;,\t|][^\n\f]*")
_NO_SCORE = re.compile(r"""[;,\t|] *"?(?:#?N/A|NAN|NULL|[-?]?)"? *(?=[;,\t|\n])[^\n\f]*""")  # and the columns after it
_BEFORE_SCORE = re.compile(r"(?<![^\n\f])([^;,\t|\n\f]*+)[^\n\f]++(?=\f)")
_UNSCORED = re.compile(r"\n(?<![\n\f]\n)")
_HUNSPELL_COUNT = re.compile(r"\s{1,99}\d+[ \t]*\n")
_HUNSPELL_NOTES = re.compile(r"\t.*| [A-Z]{2}:.*|(?<=\n)/.*")  # a word's morphology, or a comment
_HUNSPELL_FLAGS = re.compile(r"(?<!\\)/.*")
_SCORE = re.compile(
    r"""[;,\t|: ] (?: (?<![ ])[ ]* | (?=[-+\d.,]{1,30}[ ]*\n) )  # after a mere space, only if it ends the line
        "?([-+]?\d{1,20}(?:[.,]\d+)?(?:E[-+]?0?\d)?)"?[ ]*
        (?:[;,\t|].*)?\n                                          # further columns""",
    re.VERBOSE,
)
_OVERLONG = re.compile(r"(?<![^\n\f])[^\n\f]{200,}")
_LINE_ENDS = "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"
_SEPARATORS = ";,\t|"
_WRAPPING = " \"'“”[]{}-*•\ufeff\0"
_PUNCTUATION = _WRAPPING + "\u2018\u2019\u2010\u2011\u2013\u2014.!?&:/_…"
_SCORED_END = "\f"  # ends an entry that has a score, as a line break ends the others
_NO_LETTER = "?"
# The user's words are all playable, but a name or an abbreviation is still a less likely answer than a word.
_LEAST_LEVELS = {Trait.NAME: 55, Trait.ABBREVIATION: 80}


class WordList(NamedTuple):
    words: list[str]  # folded
    scores: NDArray[np.float32]  # for each word; NaN if it has none
    spellings: dict[int, str]  # by place in `words`
    skipped: int  # entries that cannot be words
    unexpanded: int = 0  # words of a Hunspell list whose other forms only its affix file can make


def read_word_list(text: str, language: Language) -> WordList:
    """Takes a list as a spreadsheet, a spelling checker or a crossword editor saves it."""
    shown, numbers, unexpanded = _entries(text)
    folded = shown.translate({ord(letter): _folded(letter, language) for letter in set(shown)})
    codes = np.frombuffer(folded.encode(KEY_ENCODING), np.uint8)
    ends = np.flatnonzero(codes < ord(" "))
    lengths = np.diff(ends, prepend=-1) - 1
    scores = np.full(len(ends), np.nan, np.float32)
    scores[codes[ends] == ord(_SCORED_END)] = numbers

    usable = (lengths >= 2) & (lengths <= MAX_WORD_LENGTH)
    usable &= ~np.logical_or.reduceat(codes == ord(_NO_LETTER), ends - lengths)
    words = folded.replace(_SCORED_END, "\n").split("\n")
    spellings, possessives = _spellings(shown, words) if shown != folded else ({}, [])
    usable[possessives] = False
    _check_count(int(usable.sum()))
    places = np.cumsum(usable) - 1
    return WordList(
        list(compress(words, usable.tolist())),
        scores[usable],
        {int(places[line]): spelling for line, spelling in spellings.items() if usable[line]},
        skipped=int(np.count_nonzero(lengths) - usable.sum()),
        unexpanded=unexpanded,
    )


def _entries(text: str) -> tuple[str, list[float], int]:
    """The text with each entry on a line of its own, the scores taken out of it, and how many had affix flags."""
    _check_count(max(map(text.count, _LINE_ENDS)))
    lines = "\n".join(["", *unicodedata.normalize("NFC", text.upper()).splitlines(), ""])
    lines = _REMARK.sub("", _NO_ENTRY.sub("\n", lines))
    flagged = 0
    if count := _HUNSPELL_COUNT.match(lines):
        lines, flagged = _HUNSPELL_FLAGS.subn("", _HUNSPELL_NOTES.sub("", lines[count.end() - 1 :]))
    header = _HEADER.match(lines)
    parts = _SCORE.split(lines[header.end() :] if header else lines)
    shown = _SCORED_END.join(parts[::2])
    if header:
        shown = _LATER_COLUMNS.sub("", shown)
    elif len(parts) > 1:
        shown = _NO_SCORE.sub("", shown)
        has_columns = any(separator in shown for separator in _SEPARATORS)
        if has_columns and shown.count(_SCORED_END) >= len(_UNSCORED.findall(shown)):  # as in WORD;CLUE;SCORE
            shown = _BEFORE_SCORE.sub(r"\1", shown)
    for separator in _SEPARATORS:
        shown = shown.replace(separator, "\n")
    _check_count(shown.count("\n") // 2)  # a separator may end each line
    return _OVERLONG.sub("0", shown), list(map(float, " ".join(parts[1::2]).replace(",", ".").split())), flagged


def _check_count(entries: int) -> None:
    if entries > MAX_ENTRIES:
        raise TooLargeError(f"The word list is over the limit of {MAX_ENTRIES:,} words. Shorten it.")


def _folded(letter: str, language: Language) -> str | None:
    if letter in ("\n", _SCORED_END):
        return letter
    if letter in _PUNCTUATION or unicodedata.category(letter) in ("Zs", "Cf", "Mn"):
        return None
    plain = language.fold(letter)
    return plain if plain and set(plain) <= set(language.alphabet) else _NO_LETTER


def _spellings(shown: str, words: list[str]) -> tuple[dict[int, str], list[int]]:
    """By line: entries that are listed only with spaces or accents; and the CAT'S that spelling lists add to CAT."""
    entries = shown.replace(_SCORED_END, "\n").split("\n")
    odd = {line: entries[line].strip(_WRAPPING) for line, word in enumerate(words) if word != entries[line]}
    listed = {*entries, *odd.values()}
    return (
        {line: entry for line, entry in odd.items() if words[line] not in listed},
        [line for line, entry in odd.items() if entry.endswith("'S") and entry[:-2] in listed],
    )


def custom(listed: WordList, language: Language, base: Lexicon | None = None) -> Lexicon:
    """A lexicon of these words, added to `base` if there is one. All are playable, written out too."""
    words = keys_of(listed.words)
    plain = language.written_out("\n".join(listed.words)).split() if language.digraphs else []
    others = [n for n, word in enumerate(plain) if word != listed.words[n] and len(word) <= MAX_WORD_LENGTH]
    keys = np.concatenate([words, keys_of([plain[n] for n in others])])
    own = Lexicon(
        language, tabulate(keys, {"score": np.append(listed.scores, listed.scores[others])}, listed.spellings)
    )
    with suppress(InputError):  # without the language's own dictionary, the words are merely unranked
        _learn(own, built_in(language))
    for trait, level in _LEAST_LEVELS.items():
        np.maximum(own.level, level, out=own.level, where=own.having(trait))
    own.traits[:] = own.traits & ~np.uint16(NOT_PLAYABLE) | np.uint16(Trait.CUSTOM)
    if language.digraphs:
        own.traits[:] |= np.uint16(Trait.VARIANT)
        own.traits[own.find_keys(words)] &= ~np.uint16(Trait.VARIANT)
    return _joined(own, base) if base else own


def _learn(own: Lexicon, known: Lexicon) -> None:
    numbers = known.find_keys(own.keys)
    found = numbers != NO_WORD
    for name in FACTS.keys() - {"score"}:
        own.columns[name][found] = known.columns[name][numbers[found]]


def _joined(first: Lexicon, second: Lexicon) -> Lexicon:
    """The words of both. Of a word that both have, the first one's facts are kept."""
    facts = {name: np.concatenate([first.columns[name], second.columns[name]]) for name in FACTS}
    spellings = first.spellings() | {len(first) + number: text for number, text in second.spellings().items()}
    return Lexicon(first.language, tabulate(np.concatenate([first.keys, second.keys]), facts, spellings))
