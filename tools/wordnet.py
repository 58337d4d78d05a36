"""Reads Debian's `wordnet-base`."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

FOLDER = Path("/usr/share/wordnet")
PARTS = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
COARSE = {"obscenity", "ethnic slur", "disparagement"}  # the usages that WordNet marks


class Sense(NamedTuple):
    category: int
    lemmas: list[str]
    pointers: list[tuple[str, str]]  # each one's symbol, and the sense that it names
    gloss: str


def _lines(pattern: str) -> Iterator[tuple[str, str]]:
    """The lines of each part of speech's file, with that part."""
    for name, part in PARTS.items():
        yield from ((part, line) for line in (FOLDER / pattern.format(name)).read_text().splitlines() if line[0] != " ")


@cache
def senses() -> dict[str, Sense]:
    found = {}
    for part, line in _lines("data.{}"):
        head, _, gloss = line.partition(" | ")
        fields = head.split()
        end = 4 + 2 * int(fields[3], 16)
        terms = [lemma.partition("(")[0].replace("_", " ") for lemma in fields[4:end:2]]
        starts = range(end + 1, end + 1 + 4 * int(fields[end]), 4)
        pointers = [(fields[at], fields[at + 2].replace("s", "a") + fields[at + 1]) for at in starts]
        found[part + fields[0]] = Sense(int(fields[1]), terms, pointers, re.split(r'[;:]? *"', gloss)[0].strip())
    return found


def lemmas() -> Iterator[tuple[str, str, dict[str, Sense]]]:
    """Each in lower case, with a part of speech and its senses as that, the commonest first."""
    for _, line in _lines("index.{}"):
        lemma, part, count, *rest = line.split()
        yield lemma.replace("_", " "), part, {part + n: senses()[part + n] for n in rest[-int(count) :]}


def irregulars() -> Iterator[tuple[str, str, str]]:
    """A form, its base and their part of speech."""
    return ((*line.split()[:2], part) for part, line in _lines("{}.exc"))


def uses() -> Counter[tuple[str, str]]:
    """How often each lemma was met as each part of speech."""
    counts = re.findall(r"(?m)^(.+)%(\d).* (\d+)$", (FOLDER / "cntlist.rev").read_text())
    return Counter((lemma, " nvara"[int(part)]) for lemma, part, count in counts for _ in range(int(count)))


def is_coarse(sense: Sense) -> bool:
    return any(COARSE.intersection(senses()[other].lemmas) for symbol, other in sense.pointers if symbol == ";u")
