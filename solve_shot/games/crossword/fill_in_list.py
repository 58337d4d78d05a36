"""A fill-in's list: the writing outside the grid, if it has about one word for each slot and little else."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from solve_shot.games.reading import Given
from solve_shot.solvers.lexicon import NO_WORD
from solve_shot.vision.scene import Scene
from solve_shot.vision.writing.phrases import Phrase, Word, phrase_of

HEADING = re.compile(r"(\S{1,2}[ -]+)?(LETTERS?|DIGITS?)( WORDS)?:?|ACROSS|DOWN|FILL.INS?|WORD (BANK|LIST):?")
MOST_PROOFREAD = 30


class _Entry(NamedTuple):
    text: str
    phrase: Phrase


def read_list(scene: Scene, lengths: Sequence[int], given: Given) -> tuple[str, ...]:
    phrases = [phrase for phrase in scene.text if phrase.text and not HEADING.fullmatch(phrase.text.upper())]
    if sum(map(_is_clue, phrases)) > len(phrases) / 3:
        return ()
    matched = partial(_matched, slots=Counter(lengths), given=given)
    cuts = ([entry for phrase in phrases for entry in _entries(phrase, spaces)] for spaces in (False, True))
    entries = max(cuts, key=lambda entries: len(matched(entries)))
    if len(matched(entries)) < max(0.6 * len(lengths), 3):
        return ()
    words = matched(_proofread(entries, scene, given))
    return words if len(words) >= max(0.8 * len(lengths), 0.7 * (len(entries) - 4)) else ()


def _is_clue(phrase: Phrase) -> bool:
    """A few words in a sentence's letter case with no commas to make them a list, or words after a number."""
    text = phrase.text
    sentence = len(phrase.words) > 2 and text != text.upper() and text.count(",") < len(phrase.words) / 2
    return sentence or bool(re.match(r"\d+\W? [^\W\d]", text))


def _entries(phrase: Phrase, at_spaces: bool) -> Iterator[_Entry]:
    words: list[Word] = []
    for word in phrase.words:
        words.append(word)
        if at_spaces or word.text.endswith(",") or word is phrase.words[-1]:
            part, words = phrase_of(words), []
            if text := _as_entry(part.text):
                yield _Entry(text, part)


def _as_entry(text: str) -> str:
    text = text.upper().strip(" .,:;*")
    return text if re.fullmatch(r"[^\W\d_]([^\W\d_]|[-' ])+|\d{2,}", text) else ""


def _proofread(entries: Sequence[_Entry], scene: Scene, given: Given) -> list[_Entry]:
    """An entry that is no known word, or was faint, gives way to Tesseract's reading if that is one."""

    def is_known(text: str) -> bool:
        return given.lexicon().find(given.language.fold(text)) != NO_WORD

    unsure = [n for n, (text, phrase) in enumerate(entries) if phrase.confidence < (0.6 if is_known(text) else 0.97)]
    unsure = sorted(unsure, key=lambda number: entries[number].phrase.confidence)[:MOST_PROOFREAD]
    seconds = dict(
        zip(unsure, map(_as_entry, scene.proofread([entries[number].phrase for number in unsure])), strict=True)
    )
    return [
        entry._replace(text=seconds[n]) if seconds.get(n) and is_known(seconds[n]) else entry
        for n, entry in enumerate(entries)
    ]


def _matched(entries: Sequence[_Entry], slots: Counter[int], given: Given) -> tuple[str, ...]:
    """The entries that find a slot. A title or a button of the same length gives way: it stands out from the rest."""
    digits = 2 * sum(entry.text.isdigit() for entry in entries) > len(entries)
    if not (entries := [entry for entry in entries if entry.text.isdigit() == digits]):
        return ()
    looks = np.array([(phrase.box.y, phrase.words[0].size, phrase.text.isupper()) for _, phrase in entries])
    (y, size, capitals), spread = np.median(looks, axis=0), looks[:, 0].std() + 1
    oddness = (
        np.abs(looks[:, 0] - y) / spread + 3 * np.abs(np.log(looks[:, 1] / size)) + 3 * np.abs(looks[:, 2] - capitals)
    )
    free, kept = slots.copy(), []
    for place in np.argsort(oddness).tolist():
        if free[length := len(given.language.fold(entries[place].text))]:
            free[length] -= 1
            kept.append(place)
    return tuple(entries[place].text for place in sorted(kept))
