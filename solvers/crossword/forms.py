"""The forms of an English word: USE, USES, USED and USING have one base."""

import lzma
import re
from collections.abc import Callable, Iterator
from enum import IntEnum
from functools import cache, lru_cache
from pathlib import Path

from solve_shot.solvers.lexicon import Trait

DATA = Path(__file__).with_name("data")


class Form(IntEnum):
    BASE = 0
    PLURAL = 1  # or a verb with -S
    PAST = 2
    GERUND = 3
    COMPARATIVE = 4
    SUPERLATIVE = 5


# Each ending's form, and the words that take it. Only a word that the lexicon marks as inflected has one.
_ENDINGS = {
    "S": (Form.PLURAL, Trait.NOUN | Trait.VERB | Trait.NAME | Trait.ABBREVIATION),
    "ED": (Form.PAST, Trait.VERB),
    "ING": (Form.GERUND, Trait.VERB),
    "ER": (Form.COMPARATIVE, Trait.ADJECTIVE),
    "EST": (Form.SUPERLATIVE, Trait.ADJECTIVE),
}
_SHORTEST_BASE = 3  # HIS is no form of HI; the few of BE, DO and GO count as irregular
_ENDING = re.compile(r"(?<=...)(?:ING|EST|ED|ER|(?<!S)S)$|(?<=..)E$|(?<=^..)(?:ED|ING)$")
_DOUBLES = re.compile(r"[^AEIOU][AEIOU][^AEIOUWXY]$")  # RAT makes RATTED, so RATED is of RATE
_OWN_IRREGULARS = {
    **{base + end: (base, _ENDINGS[end.replace("ES", "S")][0]) for base in ("DO", "GO") for end in ("ES", "ING")},
    **{form: (form[:-2] + "AN", Form.PLURAL) for form in ("MEN", "WOMEN")},
    "BEING": ("BE", Form.GERUND),
    "HAS": ("HAVE", Form.PLURAL),
}


@cache
def irregulars() -> dict[str, tuple[str, Form]]:
    """ATE, MICE and the like, each with its base."""
    forms = {"n": Form.PLURAL, "v": Form.PAST}
    rows = map(str.split, lzma.decompress((DATA / "irregular.tsv.xz").read_bytes()).decode().splitlines())
    listed = {word: (base, forms[part]) for word, base, part in rows if part in forms and not word.endswith("ING")}
    return listed | _OWN_IRREGULARS


@lru_cache(maxsize=2**16)
def stem(word: str) -> str:
    """What all the forms of a word share, by spelling alone. Unrelated words may share it too."""
    word = irregulars()[word][0] if word in irregulars() else word
    while (shorter := _ENDING.sub("", word)) != word:
        word = shorter
    word = word[:-1] if word[-2:] == word[-1:] * 2 else word
    return word[:-1] + "I" if word.endswith("Y") else word


def base_of(word: str, traits_of: Callable[[str], int]) -> tuple[str, Form]:
    """The word's base and its form. `traits_of` gives a word's traits, or 0 for one that is unknown."""
    if word in irregulars():
        return irregulars()[word]
    for ending, (form, takers) in _ENDINGS.items():
        if word.endswith(ending) and not word.endswith(("SS", "EED")):
            for base in _bases(word.removesuffix(ending), ending):
                if len(base) >= _SHORTEST_BASE and traits_of(base) & takers.value:
                    return base, form
    return word, Form.BASE


def _bases(rest: str, ending: str) -> Iterator[str]:
    """The words that could lose or change letters to give `rest` before this ending, the likeliest first."""
    if ending == "S":
        yield rest
        if rest.endswith(("SE", "XE", "ZE", "HE", "OE", "IE")):
            yield rest[:-2] + "Y" if rest.endswith("IE") else rest[:-1]
        return
    if rest.endswith("I"):
        yield rest[:-1] + "Y"
    if _DOUBLES.search(rest) or not rest.endswith(("NG", "TH")):
        yield rest + "E"
    if not _DOUBLES.search(rest) or len(rest) > 4:
        yield rest
    yield rest[:-1] if rest[-2:] == rest[-1:] * 2 else rest + "E"
