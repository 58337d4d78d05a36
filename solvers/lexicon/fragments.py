"""Tells the scraps in a list of written strings from its words.

Beside new words and names, text from the web holds SCIENC, RECIEVE, OFTHE and SOOOO. Each gives itself away by being
far rarer than the dictionary word that it comes from.
"""

import re
from collections.abc import Iterator

RARER = 30  # a scrap is at least this many times rarer than its word
FAR_RARER = 300
COMMON = 1e-6  # the frequency from which a word leaves scraps
WELL_KNOWN = 5e-7  # a string that is written this often may be a name in its own right: THEO, ALEXA
MOST_LETTERS_LOST = 4
SHORTEST_MISSPELLING = 6  # a shorter string is one letter away from some word by chance
LONGEST_INITIALS, KNOWN_INITIALS = 3, 3e-7  # nearly any three letters are written now and then

_NO_WORD = re.compile(r"(.)\1\1|^[^aeiouy]{4,}$|^(..)\2\2")  # SOOOO, NBSP, HAHAHA
_JOINING_WORDS = ("the", "and", "of", "to", "that", "with", "this", "from", "which", "you", "was")


def whole_words(strings: list[str], dictionary: set[str], frequencies: dict[str, float]) -> list[str]:
    """Those of the strings, none of which is in the dictionary, that are not scraps of its words."""
    pieces: dict[str, float] = {}  # each with the frequency of the commonest word that it comes from
    slips: dict[str, float] = {}
    for word, uses in reversed(frequencies.items()):
        if uses >= COMMON and "'" in word:
            pieces |= dict.fromkeys([word.replace("'", ""), word.partition("'")[0]], uses * RARER)
        elif uses >= COMMON and word in dictionary:
            pieces |= dict.fromkeys(_pieces(word), uses)
            slips |= dict.fromkeys([word, *_less_a_letter(word)], uses)

    def is_scrap(string: str) -> bool:
        uses = frequencies[string]
        ratio = FAR_RARER if uses >= WELL_KNOWN else RARER
        if _NO_WORD.search(string) or pieces.get(string, 0) >= ratio * uses:
            return True
        if len(string) <= LONGEST_INITIALS and uses < KNOWN_INITIALS:
            return True
        if _drops_its_g(string, dictionary) or _is_run_together(string, dictionary):
            return True
        if len(string) < SHORTEST_MISSPELLING or (string[-1] in "sy" and string[:-1] in dictionary):
            return False
        ratio = ratio if len(string) == SHORTEST_MISSPELLING else RARER
        return any(slips.get(near, 0) >= ratio * uses for near in [string, *_less_a_letter(string)])

    return [string for string in strings if not is_scrap(string)]


def _pieces(word: str) -> Iterator[str]:
    """What is left of a word that is cut short, or broken at the end of a line."""
    for lost in range(1, min(MOST_LETTERS_LOST, len(word) - 4) + 1):
        yield word[:-lost]
        yield word[lost:]


def _less_a_letter(word: str) -> list[str]:
    """Two strings share one of these if a letter is changed or moved between them."""
    return [word[:place] + word[place + 1 :] for place in range(len(word))]


def _drops_its_g(string: str, dictionary: set[str]) -> bool:
    return len(string) >= SHORTEST_MISSPELLING and string.endswith("in") and string + "g" in dictionary


def _is_run_together(string: str, dictionary: set[str]) -> bool:
    """Many names end as OF and TO do, so those count only after another joining word."""
    cuts = ((string.removesuffix(last), last) for last in _JOINING_WORDS if string.endswith(last))
    return any(first in (dictionary if len(last) > 2 else _JOINING_WORDS) for first, last in cuts)
