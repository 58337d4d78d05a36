"""The mechanical part of a cryptic clue: words that are spelt by the clue's own letters.

The rest of the clue is taken for the definition, which stands at one end or the other.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.crossword.clues.clue import Clue
from solve_shot.solvers.crossword.clues.index import IDLE
from solve_shot.solvers.crossword.clues.keys import Keys, find
from solve_shot.solvers.crossword.forms import DATA, stem
from solve_shot.solvers.lexicon.lexicon import keys_of

MOST_WORDS = 20  # of a clue that is searched
LONGEST_DEFINITION = 3  # words
SHORTEST = 3
REACH = 2  # how many words from its letters an indicator may stand
INDICATED = 3.0  # how much likelier a device is with an indicator than on the whole
USUAL_LETTER = 0.075  # the chance that a clue's letter happens to be the answer's


class Device(NamedTuple):
    reason: str
    indicators: str  # their heading in the list of them
    share: float  # of cryptic clues
    unindicated: float  # how much likelier it is with no indicator that we know


ANAGRAM = Device("an anagram of {}", "anagram", 0.15, 0.3)
HIDDEN = Device("hidden in {}", "hidden", 0.04, 0.05)
REVERSED = Device("hidden backwards in {}", "reversal", 0.01, 0.02)
INITIALS = Device("the first letters of {}", "initials", 0.02, 0.03)
FINALS = Device("the last letters of {}", "finals", 0.004, 0.01)
ALTERNATE = Device("every other letter of {}", "alternate", 0.01, 0.01)


class Trick(NamedTuple):
    place: int  # of its word among the keys
    reason: str
    first: int  # of the clue's words that it uses
    last: int
    is_indicated: bool
    weight: float  # the log of how much likelier it makes its word


def definitions(clue: Clue) -> list[tuple[int, int]]:
    """The spans of its words that may define the answer: a few from the start, or a few from the end."""
    words, count = clue.words, len(clue.words)
    sizes = range(1, min(LONGEST_DEFINITION, count - 1) + 1)
    spans = [*((0, size) for size in sizes), *((count - size, count) for size in sizes)]
    return [(first, last) for first, last in spans if words[last - 1] not in IDLE]


def tricks(clue: Clue, keys: Keys, letters: NDArray[np.uint8]) -> list[Trick]:
    """Those that give one of these entries, which are of one length. `letters` has their places in the alphabet."""
    words, length, found = clue.words[:MOST_WORDS], letters.shape[1], []
    if length < SHORTEST:
        return []
    for device, text, used in _readings(words, length):
        if not (text.isascii() and text.isalpha()):
            continue
        if device == ANAGRAM:
            wanted = np.sort(np.frombuffer(text.encode(), np.uint8) - ord("A"))
            alike = np.flatnonzero(letters.sum(axis=1) == wanted.sum())
            places = alike[(np.sort(letters[alike], axis=1) == wanted).all(axis=1) & (keys[alike] != text.encode())]
            ways = math.factorial(length) / math.prod(math.factorial(text.count(letter)) for letter in set(text))
        else:
            places, ways = find(keys, keys_of([text])), len("".join(words)) if "hidden" in device.reason else len(words)
        first, last = used[0], used[-1] + 1
        beside = [*words[max(first - REACH, 0) : first], *words[last : last + REACH]]
        is_indicated = not _indicators()[device.indicators].isdisjoint(map(stem, beside))
        share = device.share * (INDICATED if is_indicated else device.unindicated)
        weight = math.log(share / ways) - length * math.log(USUAL_LETTER)
        reason = device.reason.format(" ".join(words[at] for at in used))
        found += [Trick(place, reason, first, last, is_indicated, weight) for place in places.tolist() if place >= 0]
    return found


def _readings(words: Sequence[str], length: int) -> Iterator[tuple[Device, str, Sequence[int]]]:
    """Each way to take so many letters from a run of the words, with the words that it uses."""
    for first in range(len(words)):
        for last in range(first + 1, len(words) + 1):
            span, run = range(first, last), words[first:last]
            text = "".join(run)
            for used in (span, *([at for at in span if at != link] for link in span[1:-1] if words[link] in IDLE)):
                if len(fodder := "".join(words[at] for at in used)) == length:
                    yield ANAGRAM, fodder, used
            for start in range(len(run[0])):
                after = len(text) - start - length  # both ends must lie within the outer words
                if 0 <= after < len(run[-1]):
                    yield REVERSED, text[start : start + length][::-1], span
                    if (start and after) or (len(run) > 1 and (start or after)):
                        yield HIDDEN, text[start : start + length], span
            if len(run) == length:
                yield INITIALS, "".join(word[0] for word in run), span
                yield FINALS, "".join(word[-1] for word in run), span
            yield from ((ALTERNATE, text[start::2], span) for start in (0, 1) if len(text[start::2]) == length)


@cache
def _indicators() -> dict[str, frozenset[str]]:
    lines = (DATA / "indicators.txt").read_text(encoding="utf-8").splitlines()
    found: dict[str, frozenset[str]] = {}
    for kind, _, words in (line.partition(": ") for line in lines if not line.startswith("#")):
        found[kind] = found.get(kind, frozenset()) | frozenset(map(stem, words.upper().split()))
    return found
