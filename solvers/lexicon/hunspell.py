"""The words that a Hunspell dictionary spells: its stems, with every prefix and suffix that its affix file allows.

Compounds are not formed, since the rules allow endless ones that no game takes.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

Flags = frozenset[str]

_NO_WORD_ALONE = ("NEEDAFFIX", "PSEUDOROOT", "ONLYINCOMPOUND", "FORBIDDENWORD", "CIRCUMFIX")
_ENTRY = re.compile(r"^([^\W\d_]+)(?:/(\S+))?(?=\t| +\w\w:| *$)", re.MULTILINE)


class Affix(NamedTuple):
    strip: str
    add: str
    condition: str  # a pattern for the stem's start or end
    flags: Flags  # of what may be added next
    combines: bool  # with an affix at the other end


class Affixes:
    """What an .aff file says. Affixes with a hyphen or an apostrophe make no single word, and are left out."""

    def __init__(self, text: str) -> None:
        lines = [fields for line in text.splitlines() if len(fields := line.split()) > 1]
        self.settings = {fields[0]: fields[1] for fields in reversed(lines)}
        self.aliases = [fields[1] for fields in lines if fields[0] == "AF"]  # the first is their count
        self.prefixes, self.suffixes = defaultdict[str, list[Affix]](list), defaultdict[str, list[Affix]](list)
        combining: dict[tuple[str, str], bool] = {}
        for kind, flag, *rest in (fields for fields in lines if fields[0] in ("PFX", "SFX")):
            if (kind, flag) not in combining:
                combining[kind, flag] = rest[0] == "Y"
                continue
            strip, (add, _, flags) = rest[0].strip("0"), rest[1].partition("/")
            affix = Affix(strip, add.strip("0"), (*rest, ".")[2], self.flags(flags), combining[kind, flag])
            if (affix.add.isalpha() or not affix.add) and not affix.flags & self.marks("ONLYINCOMPOUND"):
                (self.prefixes if kind == "PFX" else self.suffixes)[flag].append(affix)

    def flags(self, text: str) -> Flags:
        text = self.aliases[int(text)] if self.aliases and text.isdigit() else text
        kind = self.settings.get("FLAG")
        return frozenset(text.split(",") if kind == "num" else re.findall(".." if kind == "long" else ".", text))

    def marks(self, *names: str) -> Flags:
        return frozenset(self.settings[name] for name in names if name in self.settings)


def spelt(dic: Path, longest: int) -> set[str]:
    """Every word of up to so many letters, in the case in which it is written. The .aff file lies beside the .dic."""
    affixes = Affixes(_text(dic.with_suffix(".aff")))
    written = defaultdict[str, list[str]](list)
    for stem, flags in _ENTRY.findall(_text(dic)):
        written[flags].append(stem)

    words, forbidden = set[str](), set[str]()
    for text, stems in written.items():
        if not (flags := affixes.flags(text)) & affixes.marks("ONLYINCOMPOUND"):
            (forbidden if flags & affixes.marks("FORBIDDENWORD") else words).update(
                _forms(stems, flags - affixes.marks("FORBIDDENWORD"), affixes, longest)
            )
    return {word.replace("ĳ", "ij") for word in words - forbidden if len(word) <= longest}


def stems(dic: Path) -> set[str]:
    """Every entry as it is listed, even one that may only stand in a compound."""
    return {stem for stem, _ in _ENTRY.findall(_text(dic))}


def _text(file: Path) -> str:
    declared = re.search(rb"(?m)^\W*SET\s+(\S+)", file.with_suffix(".aff").read_bytes())
    return file.read_text(declared[1].decode() if declared else "latin-1", "replace")


def _forms(stems: list[str], flags: Flags, affixes: Affixes, longest: int) -> Iterator[str]:
    unfinished = affixes.marks(*_NO_WORD_ALONE)
    once = list(_suffixed(stems, flags, affixes, longest))
    twice = [pair for words, suffix in once for pair in _suffixed(words, suffix.flags, affixes, longest)]
    for words, suffix in [(stems, Affix("", "", "", flags, True)), *once, *twice]:
        if not suffix.flags & unfinished:
            yield from words
        for flag in (flags | suffix.flags if suffix.combines else suffix.flags) & affixes.prefixes.keys():
            for prefix in affixes.prefixes[flag]:
                if words is stems and prefix.flags & unfinished:
                    continue
                if words is stems or prefix.combines:
                    fits, cut = re.compile(prefix.condition).match, len(prefix.strip)
                    yield from [prefix.add + word[cut:] for word in words if fits(word)]


def _suffixed(stems: list[str], flags: Flags, affixes: Affixes, longest: int) -> Iterator[tuple[list[str], Affix]]:
    fitting: dict[tuple[str, str], list[str]] = {}
    for suffix in (suffix for flag in flags & affixes.suffixes.keys() for suffix in affixes.suffixes[flag]):
        if (roots := fitting.get((suffix.strip, suffix.condition))) is None:
            roots = [stem for stem in stems if stem.endswith(suffix.strip)]
            fits = re.compile(f"(?:{suffix.condition})$").search if roots else bool
            roots = fitting[suffix.strip, suffix.condition] = [r.removesuffix(suffix.strip) for r in roots if fits(r)]
        room = longest - len(suffix.add)
        if words := [root + suffix.add for root in roots if len(root) <= room]:
            yield words, suffix
