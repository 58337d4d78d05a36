"""What English words mean, in a few words: from WordNet and our own glosses, and through a word's stem."""

import lzma
import re
import zlib
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from solve_shot.solvers.cache import Arrays, cached_arrays
from solve_shot.solvers.lexicon.built_in import built_in
from solve_shot.solvers.lexicon.offensive import PATTERNS, is_offensive
from solve_shot.solvers.lexicon.trie import NO_WORD

SENSES, GLOSSES = (Path(__file__).with_name("data") / name for name in ("meanings.tsv.xz", "glosses.txt"))
FORMAT = 1  # raise it with any change to what `_build` makes
LONGEST_WORD = 18
LONGEST = 90  # characters of a gloss
SHORTEST_ROOT = 3
EVERYDAY = 0.7  # the familiarity from which a word needs no explaining
TELLING_START = 4  # a clue that has this many of a word's first letters gives it away
_ASIDE = r" ?\([^)]*\)|;.*"
_COARSE = r"(?:offensive|obscene|derogatory|vulgar) (?:term|name|word|slang|ref)|considered offensive"
_WOULD_DOUBLE = "[^AEIOU][AEIOU][^AEIOUWXY]$|^..$"
_CLAUSE = r",| (?:that|which|who|having|with|used|usually|especially|often|and|or|of|in|by|from|for) "


class Affix(NamedTuple):
    start: str
    end: str
    parts: str  # of speech, of the stems that take it
    relation: str  # how the word stands to its stem
    shortest: int = 2  # a shorter stem is too often there by chance: GAMIC is not of GAME


_FORMS = (
    Affix("", "S", "n", "plural of"),
    Affix("", "MEN", "n", "plural of"),
    Affix("", "S", "v", "form of"),
    Affix("", "ED", "v", "past of"),
    Affix("", "ING", "v", "form of"),
    Affix("", "EST", "a", "superlative of", 3),
)
_DERIVED = (
    Affix("", "ER", "a", "comparative of", 3),
    Affix("", "ER", "v", "from", 3),
    *(Affix("", end, "nav", "from", 3) for end in ("ISH", "LIKE", "NESS", "LESS", "FUL", "ABLE")),
    *(Affix("", end, "nav", "from", 4) for end in ("Y", "LY", "ED", "ING", "DOM", "LET", "HOOD", "SHIP")),
    *(Affix("", end, "nav", "from", 5) for end in ("OR", "IC", "AL", "OUS", "OID", "ISM", "IST", "IZE", "ISE")),
    *(Affix("", end, "nav", "from", 5) for end in ("ER", "ERY", "AGE", "MENT", "ITY", "IVE", "ION")),
    *(Affix(start, "", "v", f"{start}- +", 3) for start in ("RE", "UN", "OUT", "MIS", "PRE", "OVER", "UP")),
    *(Affix(start, "", "nv", f"{start}- +", 4) for start in ("BE", "EN")),
    *(Affix(start, "", "a", f"{start}- +", 3) for start in ("UN", "OVER")),
    *(Affix(start, "", "na", f"{start}- +", 4) for start in ("NON", "ANTI", "SUB", "SEMI")),
)
_IRREGULAR = {"n": "plural of", "v": "form of", "a": "form of", "r": "form of", "s": "spelling of"}


class Meaning(NamedTuple):
    gloss: str
    stem: str = ""  # the word that the gloss is of, if it is another
    relation: str = ""

    def __str__(self) -> str:
        return f"{self.relation} {self.stem}: {self.gloss}" if self.stem else self.gloss


def meaning_of(word: str) -> str:
    """Of a word in capitals; empty if it is not known."""
    return str(next(_meanings(word), ""))


def is_everyday(word: str) -> bool:
    lexicon = built_in()
    return (number := lexicon.find(word)) != NO_WORD and bool(lexicon.familiarity([number])[0] >= EVERYDAY)


def clue_to(word: str) -> str:
    """A meaning that spells out no part of the word; empty if there is none."""
    for gloss, stem, _ in _meanings(word):
        starts = {each[:TELLING_START] for each in (word, stem) if each}
        said = re.findall("[A-Z]+", gloss.upper())
        if not any(start in each for each in said for start in starts) and not any(
            len(each) >= TELLING_START and each in word for each in said
        ):
            return f"comes from a word that can mean: {gloss}" if stem else f"can mean: {gloss}"
    return ""


def _meanings(word: str) -> Iterator[Meaning]:
    """The likeliest first: the word's own, its stem's, and those of what its stem comes from."""
    yield from _listed(word)
    yield from _through(word, _FORMS)
    yield from _through(word, _DERIVED)
    for stem in (stem for affix in _FORMS for stem in _stems(word, affix) if len(stem) >= SHORTEST_ROOT):
        for gloss, root, _ in chain(_listed(stem), _through(stem, _DERIVED)):
            yield Meaning(gloss, root or stem, "from")


def _listed(word: str) -> Iterator[Meaning]:
    for part, text in _senses(word):
        if part[0] != "=":
            yield Meaning(text)
            continue
        for own, gloss in _senses(text):
            if own == part[1] or (part == "=s" and own[0] != "="):
                yield Meaning(gloss, text, _IRREGULAR[part[1]])


def _through(word: str, affixes: tuple[Affix, ...]) -> list[Meaning]:
    """The senses of one stem come in their own order: RUNS is first a form of the verb."""
    found = [
        (place, rank, Meaning(gloss, stem, affix.relation))
        for affix in affixes
        if word.endswith(affix.end) and word.startswith(affix.start)
        for place, stem in enumerate(_stems(word, affix))
        for rank, (part, gloss) in enumerate(_senses(stem))
        if part in affix.parts
    ]
    return [meaning for *_, meaning in sorted(found, key=lambda each: each[:2])]


def _stems(word: str, affix: Affix) -> list[str]:
    """The words that could take this affix to make that one, the likeliest first."""
    start, end = affix.start, affix.end
    if not (word.endswith(end) and word.startswith(start)) or (end == "S" and word.endswith("SS")):
        return []
    rest = word[len(start) : len(word) - len(end)]
    stems = [rest + "MAN" * (end == "MEN")]
    if end == "S":
        stems += [rest[:-1]] * rest.endswith(("SE", "XE", "ZE", "HE", "OE", "JE"))
        stems += [rest[:-2] + "Y"] * rest.endswith("IE") + [rest[:-2]] * rest.endswith(("ZZE", "SSE"))
    elif end:
        if end[0] in "AEIO" or (end == "Y" and not rest.endswith("E")):  # HOPED is of HOPE, since HOP makes HOPPED
            stems = [rest + "E", rest] if re.search(_WOULD_DOUBLE, rest) else [rest, rest + "E"]
            stems += [rest[:-1]] * (rest[-2:] == rest[-1:] * 2)
        stems = [rest[:-1] + "Y"] * rest.endswith("I") + stems + [rest + "LE"] * (end == "LY")
    return [stem for stem in stems if len(stem) >= affix.shortest]


@lru_cache(maxsize=4096)
def _senses(word: str) -> list[tuple[str, str]]:
    """Each is a part of speech and a gloss; or, after =, a part of speech and the word's base."""
    table, key = _table(), word.encode()
    place = int(table["keys"].searchsorted(key)) if len(key) <= LONGEST_WORD else -1
    if not 0 <= place < len(table["keys"]) or table["keys"][place] != key:
        return []
    start, end = table["starts"][place : place + 2].tolist()
    senses = (sense.partition(" ") for sense in table["text"][start:end].tobytes().decode().split("\t"))
    return [(part, text) for part, _, text in senses]


@cache
def _table() -> Arrays:
    edition = zlib.crc32(GLOSSES.read_bytes() + PATTERNS.read_bytes(), SENSES.stat().st_size)
    return cached_arrays(f"glosses-{FORMAT}-{edition:08x}", _build)


def _build() -> Arrays:
    """Our own glosses come before WordNet's, whose BE is beryllium and whose US is uranium in the plural."""
    senses: dict[str, list[str]] = {}
    for line in GLOSSES.read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            spellings, _, sense = line.partition(" ")
            for word in spellings.upper().split(","):
                senses.setdefault(word, []).append(sense)
    for word, *listed in (line.split("\t") for line in lzma.decompress(SENSES.read_bytes()).decode().splitlines()):
        senses.setdefault(word, []).extend(_shortened(sense) for sense in listed if not re.search(_COARSE, sense))
    barred = set(filter(is_offensive, {word for each in senses.values() for word in " ".join(each).split()}))
    senses = {word: polite for word in senses if (polite := [s for s in senses[word] if barred.isdisjoint(s.split())])}
    words = sorted(word for word in senses if len(word) <= LONGEST_WORD and not is_offensive(word))
    texts = ["\t".join(senses[word]).encode() for word in words]
    return {
        "keys": np.array(words, f"S{LONGEST_WORD}"),
        "starts": np.cumsum([0, *map(len, texts)], dtype=np.int32),
        "text": np.frombuffer(b"".join(texts), np.uint8),
    }


def _shortened(sense: str) -> str:
    """Without its asides, and cut before a clause if it is still long."""
    plain = re.sub(_ASIDE, "", sense).rstrip(" :,")
    plain = plain if " " in plain else sense
    if len(plain) <= LONGEST:
        return plain
    cuts = [clause.start() for clause in re.compile(_CLAUSE).finditer(plain, LONGEST // 3, LONGEST)]
    return plain[: max(cuts, default=plain.rfind(" ", 0, LONGEST))].rstrip(" ,")
