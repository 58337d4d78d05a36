"""The words of a theme or a clue, from the two readers of writing."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import pairwise

import numpy as np

from solve_shot.games.reading import Given
from solve_shot.solvers.lexicon import NO_WORD
from solve_shot.vision.scene import Scene
from solve_shot.vision.writing.phrases import Phrase

MOST_PROOFREAD = 800  # the length of the lines that Tesseract reads, over their height: about forty
FEW_LINES = 4  # are all worth its time
PLAINLY_READ = 0.02  # the worry under which a line has common words, of which the net is certain
BLANK = "___"
BLANK_GAP = 1.15  # in the size of the type
_MISREAD_I = re.compile(r"\bT(?=(m|ve|ll)\b)")  # both readers take I' for a T


def texts_of(lines: Sequence[Phrase], scene: Scene, given: Given) -> list[str]:
    """Tesseract reads the lines that seem worst read, as far as time allows."""
    texts = [_spaced(_with_blanks(line), given) for line in lines]
    worries = [_faults(text, given) + 1 - line.confidence for text, line in zip(texts, lines, strict=True)]
    worst = sorted(range(len(lines)), key=lambda number: -worries[number])
    lengths = np.cumsum([lines[number].box.width / lines[number].box.height for number in worst])
    worst = [
        n for n in worst[: np.searchsorted(lengths, MOST_PROOFREAD)] if worries[n] > 0.4 or len(lines) <= FEW_LINES
    ]
    for number, second in zip(worst, scene.proofread([lines[number] for number in worst]), strict=True):
        second = _spaced(re.sub("_+", BLANK, second), given)
        texts[number] = _combined(texts[number], second, given, is_plain=worries[number] < PLAINLY_READ)
    return [_MISREAD_I.sub("I'", text) for text in texts]


def is_gibberish(text: str, given: Given) -> bool:
    return _faults(text, given) > 0.45 * len(text.split())


def _combined(first: str, second: str, given: Given, *, is_plain: bool) -> str:
    """Tesseract's reading stands unless it has more faults, lacks something, or changes a word that is plain."""
    ones, others, kept = first.split(), second.split(), []
    for _, start, stop, begin, end in SequenceMatcher(None, ones, others, autojunk=False).get_opcodes():
        one, other = " ".join(ones[start:stop]), " ".join(others[begin:end])
        worse = _faults(other, given) - _marks(other) > _faults(one, given) - _marks(one) or 2 * len(other) < len(one)
        is_changed = given.language.fold(one) not in given.language.fold(other)
        kept.append(one if worse or (is_plain and is_changed) else other)
    return " ".join(filter(None, kept))


def _zipf(word: str, given: Given) -> float:
    """How common it is; below 0 if it is no word."""
    number = given.lexicon().find(letters := given.language.fold(word))
    return 7 if letters in ("A", "I") else -1 if number == NO_WORD else float(given.lexicon().zipf[number])


def _faults(text: str, given: Given) -> float:
    """Words that are none, and for a little those that are rare; and signs that prose seldom has."""
    words = [word for word in re.findall(r"[^\W_]+", re.sub(r"'\w+", "", text)) if not word.isdigit()]
    rarity = sum(min(1, max(0, 3 - _zipf(word, given)) / 4) for word in words)
    return rarity + len(re.findall(r"[^\w\s.,:;!?'\"\u201c\u201d()&/-]", text))


def _marks(text: str) -> int:
    """These are easily lost, and never made up: a number at the start, one in brackets, and a blank."""
    return len(re.findall(r"^\d+|[(\[]\d[-,\d]*[)\]]|_+", text))


def _spaced(text: str, given: Given) -> str:
    """With a space put back where what is no word is two common ones."""

    def parted(match: re.Match[str]) -> str:
        word = match[0]
        if _zipf(word, given) >= 0:
            return word
        zipf, cut = max((min(_zipf(word[:n], given), _zipf(word[n:], given)), n) for n in range(1, len(word)))
        return f"{word[:cut]} {word[cut:]}" if zipf > 4.6 and len(word) - cut > 1 else word

    return re.sub(r"\b(?:A[a-z]{2,14}|[a-z]{3,15})\b", parted, text)


def _with_blanks(line: Phrase) -> str:
    """The line net does not read the rule that stands for a missing word, but it leaves a gap."""
    text = line.words[0].text
    for word, following in pairwise(line.words):
        wide = following.box.left - word.box.right > BLANK_GAP * max(word.size, following.size)
        between_words = not re.search(r"\d", word.text + following.text)
        text += f" {BLANK} {following.text}" if wide and between_words else f" {following.text}"
    return text
