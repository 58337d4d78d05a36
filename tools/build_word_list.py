"""Writes the shipped English words and their meanings: python -m tools.build_word_list CROSSWD_TXT

It needs Debian's `scowl` and `wordnet-base`, and the 113,809 crossword-game words of Moby Words II.
"""

import lzma
import re
import shutil
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.lexicon import MAX_WORD_LENGTH, NOT_PLAYABLE, Trait
from solve_shot.solvers.lexicon.built_in import DATA
from solve_shot.solvers.lexicon.lexicon import LONGEST_SHORT_WORD, RAREST_LEVEL
from tools import wordnet

SCOWL = Path("/usr/share/dict/scowl")
NOTICES = {"SCOWL": "/usr/share/doc/scowl/copyright", "WordNet": "/usr/share/doc/wordnet-base/copyright"}
CORRECTIONS = Path(__file__).with_name("word_corrections.txt")

MAX_LEVEL = 80
OBSCURE_LEVEL = 70
VARIANTS = ("british", "british_z", "canadian", "variant_1", "variant_2", "variant_3")
DIALECTS = {"english": 0, "american": 0} | dict.fromkeys(VARIANTS, Trait.VARIANT)
KINDS = {"words": 0, "upper": Trait.NAME, "proper-names": Trait.NAME, "abbreviations": Trait.ABBREVIATION}
PARTS = {"n": Trait.NOUN, "v": Trait.VERB, "a": Trait.ADJECTIVE, "r": Trait.ADVERB}
PLACE_CATEGORIES = {15, 17}  # noun.location and noun.object
# An ending, what the base form has in its place, the base's parts of speech, and the form's trait.
ENDINGS = [
    *((end, base, Trait.NOUN | Trait.VERB, Trait.PLURAL) for end, base in [("s", ""), ("es", ""), ("ies", "y")]),
    *((end, base, Trait.VERB, Trait.INFLECTED) for end in ("ed", "ing") for base in ("", "e")),
    *((end, base, Trait.ADJECTIVE, Trait.INFLECTED) for end in ("er", "est") for base in ("", "e")),
]

Listing = tuple[str, int, int]  # a spelling, its level and its traits


def scowl_words() -> Iterator[Listing]:
    for path in sorted(SCOWL.iterdir()):
        dialect, _, kind = path.stem.partition("-")
        if dialect in DIALECTS and kind in KINDS and (level := int(path.suffix[1:])) <= MAX_LEVEL:
            for word in filter(str.isalpha, path.read_text(encoding="utf-8").split()):
                # SCOWL files a few abbreviations, such as "cs", as words.
                unspoken = kind == "words" and len(word) < 4 and not re.search("[aeiouy]", word)
                capitals = Trait.ABBREVIATION if word.isupper() or unspoken else KINDS[kind]
                yield word.lower(), level, DIALECTS[dialect] | capitals


def corrections() -> dict[str, list[str]]:
    """The words of each kind, with the forms that + and ++ stand for."""
    kinds = defaultdict(list)
    for kind, *entries in (line.split() for line in CORRECTIONS.read_text().splitlines() if line[0] != "#"):
        for entry in entries:
            word = entry.rstrip("+")
            endings = {0: [""], 1: ["", "s"], 2: ["", "s", "ed", "ing"]}[entry.count("+")]
            kinds[kind] += [word + ending for ending in endings]
    return kinds


def correct(listings: dict[str, list[Listing]], kinds: dict[str, list[str]]) -> None:
    """Gives the listed words their levels, and makes just the tile games' short words playable."""
    short = set(map(ENGLISH.fold, kinds["short"]))
    for key in short:
        if all(traits & NOT_PLAYABLE for _, _, traits in listings[key]):
            listings[key].append((key.lower(), OBSCURE_LEVEL, 0))
    for level in filter(str.isdigit, kinds):
        for word in kinds[level]:
            found = listings[ENGLISH.fold(word)]
            known = [size for _, size, traits in found if not traits & NOT_PLAYABLE]
            size = MAX_LEVEL if int(level) == MAX_LEVEL else min([int(level), *known])
            found[:] = [(word, size, 0), *(listing for listing in found if listing[2] & NOT_PLAYABLE)]
    for key in map(ENGLISH.fold, kinds["name"]):
        listings[key] = [(key.lower(), min((size for _, size, _ in listings[key]), default=MAX_LEVEL), Trait.NAME)]
    for key, found in listings.items():
        if len(key) <= LONGEST_SHORT_WORD and key not in short:
            found[:] = [(word, size, old if old & NOT_PLAYABLE else Trait.UNLISTED) for word, size, old in found]


def wordnet_words() -> dict[str, tuple[int, int]]:
    """Each lemma's traits, and the category of its commonest sense as a noun."""
    traits, categories = defaultdict(int), {}
    for word, part, senses in wordnet.lemmas():
        forms = [(form, each.category) for each in senses.values() for form in each.lemmas if form.lower() == word]
        common = [category for form, category in forms if form.islower()]
        traits[word] |= PARTS[part] if common else 0
        if part == "n":
            categories[word] = (common or [forms[0][1]])[0] + 1
            traits[word] |= Trait.PLACE if not forms[0][0].islower() and forms[0][1] in PLACE_CATEGORIES else 0
    for form, _, part in wordnet.irregulars():
        traits[form.replace("_", " ")] |= Trait.PLURAL if part == "n" else Trait.INFLECTED
    return {word: (value, categories.get(word, 0)) for word, value in traits.items()}


def meaning_rows(table: list[str]) -> Iterator[str]:
    """A word, its parts of speech each with its commonest polite sense, the most used first; or its irregular base."""
    found, uses, words = defaultdict(list), wordnet.uses(), set(re.findall(r"(?m)^[a-z]+(?=\t)", "".join(table)))
    for word, part, senses in wordnet.lemmas():
        if word in words and (own := [s for s in senses.values() if word in s.lemmas and not wordnet.is_coarse(s)]):
            found[word].append((-uses[word, part], "nvar".index(part), f"{part} {own[0].gloss}"))
    for form, base, part in wordnet.irregulars():
        if form in words and base in found and form != base:
            found[form].append((-uses[base, part] // 8, 9, f"={part} {base.upper()}"))
    return ("\t".join([word.upper(), *(text for *_, text in sorted(found[word]))]) + "\n" for word in sorted(found))


def rows(game_words: set[str]) -> Iterator[str]:
    known, kinds = wordnet_words(), corrections()
    listings: dict[str, list[Listing]] = defaultdict(list)
    for word, level, traits in scowl_words():
        listings[ENGLISH.fold(word)].append((word, level, traits))
    correct(listings, kinds)
    for word, (traits, _) in known.items():
        if re.fullmatch("[a-z '-]+", word) and ENGLISH.fold(word) not in listings:
            kind = Trait.UNLISTED if traits & sum(PARTS.values()) else Trait.NAME
            listings[ENGLISH.fold(word)].append((word, RAREST_LEVEL, kind if word.isalpha() else Trait.PHRASE))
    for word in kinds["collins"]:
        listings.setdefault(word.upper(), [(word, RAREST_LEVEL, Trait.UNLISTED)])

    for key, found in sorted(listings.items()):
        word, level, traits = min(found, key=lambda row: (bool(row[2] & NOT_PLAYABLE), row[1], row[2], row[0]))
        if not traits & NOT_PLAYABLE and any(other & Trait.NAME and size <= 50 for _, size, other in found):
            traits |= Trait.ALSO_NAME
        word = word if traits & Trait.PHRASE else key.lower()
        traits |= Trait.GAME_WORD * (word in game_words) | Trait.COLLINS * (key.lower() in kinds["collins"])
        meaning, category = known.get(word, (0, 0))
        for ending, base, parts, form in ENDINGS:
            if word.endswith(ending) and not word.endswith("ss"):
                base_traits, base_category = known.get(word.removesuffix(ending) + base, (0, 0))
                if base_traits & parts and len(word) > 3:
                    traits |= form
                    category = category or (base_category if form == Trait.PLURAL else 0)
        if 2 <= len(key) <= MAX_WORD_LENGTH and key.isascii():
            yield f"{word}\t{level}\t{int(traits | meaning)}\t{category}\n"


if __name__ == "__main__":
    table = list(rows(set(Path(sys.argv[1]).read_text().split())))
    for name, lines in (("english", table), ("meanings", meaning_rows(table))):
        (DATA / f"{name}.tsv.xz").write_bytes(lzma.compress("".join(lines).encode()))
    for name, notice in NOTICES.items():
        shutil.copyfile(notice, DATA / f"{name}-LICENSE.txt")
