"""The crossword's own lexicon: the English one, with the phrases, names and short entries that grids rely on."""

import lzma
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from solve_shot.solvers.cache import Arrays, cached_arrays, log
from solve_shot.solvers.crossword.forms import DATA, Form, base_of
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.lexicon import MAX_WORD_LENGTH, NO_WORD, NOT_PLAYABLE, Lexicon, Trait, built_in, is_offensive
from solve_shot.solvers.lexicon.lexicon import FACTS, RAREST_LEVEL, keys_of, tabulate
from solve_shot.solvers.word_pairs import english_pairs

FORMAT = 3  # raise it with any change to what `_build` makes
PARTS = 3  # words kept of a phrase

# Levels on SCOWL's scale, which say how welcome each kind of entry is in a fill.
GLOSSARY_LEVEL, IDIOM_LEVEL, TERM_LEVEL, NUMERAL_LEVEL = 40, 55, 70, 80
LONGEST_PAIR = 8  # letters; longer phrases are composed when they are needed
LONGEST_INFLECTED = 15
PARTICLES = frozenset(
    ("UP", "DOWN", "IN", "OUT", "ON", "OFF", "AT", "TO", "INTO", "OVER", "BY", "FOR", "AWAY", "BACK", "UPON", "A", "IT")
)


class Sense(NamedTuple):
    part: str  # of speech: n, v, a or r
    terms: list[str]
    ranks: list[int]  # this sense's place among those of each term
    gloss: str
    broader: str


class _Entry(NamedTuple):
    words: tuple[str, ...]
    level: int
    traits: int
    zipf: float = 0.0
    base: str = ""
    form: Form = Form.BASE


def senses() -> Iterator[Sense]:
    for part, terms, ranks, gloss, broader in _table("senses.tsv.xz"):
        yield Sense(part, terms.split(","), list(map(int, ranks)), gloss, broader)


def synonyms() -> list[list[str]]:
    """Each term of the thesaurus, and the words nearest to it."""
    return list(_table("synonyms.tsv.xz"))


def thesaurus() -> Iterator[list[str]]:
    """Each heading, followed by the terms under it."""
    return _table("thesaurus.tsv.xz")


def glossary() -> Iterator[tuple[str, list[str]]]:
    """Each entry as it is written, and what it may mean."""
    for line in (DATA / "glossary.txt").read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            term, _, meanings = line.partition(": ")
            yield term, meanings.split("; ")


def _table(file: str) -> Iterator[list[str]]:
    return (line.split("\t") for line in lzma.decompress((DATA / file).read_bytes()).decode().split("\n"))


@cache
def edition() -> str:
    """Changes with the shipped data, so that what is cached of it is built again."""
    sizes = repr([path.stat().st_size for path in sorted(DATA.glob("*.xz"))])
    return f"{zlib.crc32((DATA / 'glossary.txt').read_bytes() + sizes.encode()):08x}"


def name() -> str:
    """Of the entries in the cache. What holds their numbers must have it in its own name."""
    return f"entries-{FORMAT}-{edition()}-{len(built_in(ENGLISH))}"


@cache
def english_entries() -> Lexicon:
    """It has more columns: each entry's `form`, and the numbers of its `base`, of its `parts` and of its `kin`.

    An entry's kin is its base, or else its plural; their clues are nearly its own.
    """
    return Lexicon(ENGLISH, cached_arrays(f"crossword-{name()}", _build))


@lru_cache(maxsize=1)
def with_entries(lexicon: Lexicon) -> Lexicon:
    """The lexicon with the English entries, unless it is of another language or has only the user's words."""
    own = lexicon.having(Trait.CUSTOM)
    if lexicon.language != ENGLISH or own.all():
        return lexicon
    entries = english_entries()
    if not own.any():
        return entries
    facts = {name: np.concatenate([lexicon.columns[name][own], entries.columns[name]]) for name in FACTS}
    return Lexicon(ENGLISH, tabulate(np.concatenate([lexicon.keys[own], entries.keys]), facts, {}))


def _build() -> Arrays:
    log.info("Gathering crossword entries; this happens once.")
    lexicon = built_in(ENGLISH)
    words = lexicon.keys.astype(str).tolist()
    traits = defaultdict(int, zip(words, lexicon.traits.tolist(), strict=True))
    bases = {word: base_of(word, lambda base: traits.get(base, 0)) for word in words}
    added = _added(dict(zip(words, lexicon.zipf.tolist(), strict=True)), traits, bases)

    new = {name: np.array([getattr(e, name, blank) for e in added.values()]) for name, blank in FACTS.items()}
    facts = {name: np.concatenate([lexicon.columns[name], new[name]]) for name in FACTS}
    known = lexicon.find_keys(keys_of(list(added)))
    at, found = known[known != NO_WORD], known != NO_WORD
    # ATONE stays a word though AT ONE is a phrase; but ATON, which people merely write, becomes one.
    vague = (facts["traits"][at] & (Trait.UNLISTED | Trait.PHRASE).value != 0) & (new["level"][found] < RAREST_LEVEL)
    facts["traits"][at[vague]] = new["traits"][found][vague]
    facts["zipf"][at] = np.maximum(facts["zipf"][at], new["zipf"][found] * vague)
    promoted = vague | (new["level"][found] == GLOSSARY_LEVEL)
    facts["level"][at[promoted]] = np.minimum(facts["level"][at], new["level"][found])[promoted]

    phrases = {key: entry.words for key, entry in added.items() if len(entry.words) > 1}
    phrases = {key: parts for key, parts in phrases.items() if key not in bases or traits[key] & NOT_PLAYABLE}
    entries = Lexicon(ENGLISH, tabulate(keys_of([*words, *added]), facts, {}))
    keys = entries.keys.astype(str).tolist()
    numbers = {key: number for number, key in enumerate(keys)}
    bases |= {key: (e.base or key, e.form) for key, e in added.items() if key not in bases or key in phrases}
    parts = np.arange(len(keys), dtype=np.int32).repeat(PARTS).reshape(-1, PARTS)
    for key, phrase in phrases.items():
        longest = [numbers[word] for word in sorted(phrase, key=len, reverse=True) if word in numbers]
        parts[numbers[key]] = (longest * PARTS)[:PARTS] or numbers[key]
    return {
        **entries.columns,
        "base": np.array([numbers.get(bases[key][0], n) for n, key in enumerate(keys)], np.int32),
        "form": np.array([bases[key][1] for key in keys], np.uint8),
        "parts": parts,
        "kin": np.array([numbers.get(bases[key][0] if bases[key][1] else key + "S", -1) for key in keys], np.int32),
    }


def _added(zipfs: dict[str, float], traits: dict[str, int], bases: dict[str, tuple[str, Form]]) -> dict[str, _Entry]:
    """The entries of our own sources, by their letters. The first source to have one describes it."""
    forms: dict[str, list[tuple[str, Form]]] = defaultdict(list)
    for word, (base, form) in bases.items():
        if Form.BASE < form <= Form.GERUND and zipfs[word] > 0:
            forms[base].append((word, form))

    listed = [entry._replace(zipf=_zipf(entry, zipfs)) for entry in _listed(traits)]
    inflected = [form for entry in listed for form in _inflected(entry, forms)]
    pairs = [_Entry(pair, RAREST_LEVEL, Trait.PHRASE, zipf) for pair, zipf in english_pairs().up_to(LONGEST_PAIR)]
    added: dict[str, _Entry] = {}
    for entry in [*listed, *inflected, *pairs]:
        key = "".join(entry.words)
        usable = 2 <= len(key) <= MAX_WORD_LENGTH and key.isalpha() and key.isascii()
        if usable and key not in added and not is_offensive(" ".join(entry.words)):
            added[key] = entry
    return added


def _listed(traits: dict[str, int]) -> Iterator[_Entry]:
    for term, meanings in glossary():
        is_partial = " " in term and all("___" in meaning for meaning in meanings)  # such as A TREE
        yield _entry(term, TERM_LEVEL if is_partial else GLOSSARY_LEVEL)
    idioms = {term for term, _ in synonyms()}
    for sense in senses():
        part = {"n": Trait.NOUN, "v": Trait.VERB, "a": Trait.ADJECTIVE, "r": Trait.ADVERB}[sense.part]
        for term in sense.terms:
            yield _entry(term, IDIOM_LEVEL if term in idioms or sense.part != "n" else TERM_LEVEL, part)
    for term in sorted(idioms):
        entry = _entry(term, TERM_LEVEL)
        is_verb = traits.get(entry.words[0], 0) & Trait.VERB and PARTICLES.intersection(entry.words[1:2])
        yield entry._replace(level=IDIOM_LEVEL, traits=entry.traits | Trait.VERB) if is_verb else entry
    for number in range(2, 3000):
        yield _Entry((roman(number),), NUMERAL_LEVEL, Trait.ABBREVIATION)


def _entry(term: str, level: int, part: int = 0) -> _Entry:
    """How a term is written says what kind it is."""
    words = tuple(filter(None, map(ENGLISH.fold, re.split("[ -]", term))))
    if len(words) > 1:
        return _Entry(words, level, Trait.PHRASE | (Trait.NAME if term.istitle() else part))
    shortened = term.isupper() or term.endswith((".", "-")) or term.startswith("-")
    return _Entry(words, level, Trait.ABBREVIATION if shortened else Trait.NAME if term[0].isupper() else part)


def _zipf(entry: _Entry, zipfs: dict[str, float]) -> float:
    """A guess, for a phrase: it is a good deal rarer than its rarest word."""
    rarest = min(zipfs.get(word, 0.0) if len(word) > 1 else 7.0 for word in entry.words)
    return rarest if len(entry.words) == 1 else min(3.5, max(0.0, 0.7 * rarest - 0.8))


def _inflected(entry: _Entry, forms: dict[str, list[tuple[str, Form]]]) -> Iterator[_Entry]:
    """ATE AT from EAT AT, TEA SETS from TEA SET, and OREOS from OREO."""
    first, *rest = entry.words
    key = "".join(entry.words)
    derived = entry._replace(base=key, zipf=max(0.0, entry.zipf - 0.5))
    if len(key) >= LONGEST_INFLECTED:
        return
    own = entry.level == GLOSSARY_LEVEL
    if rest and (entry.traits & Trait.VERB or (own and rest[0] in PARTICLES)):
        yield from (derived._replace(words=(word, *rest), form=form) for word, form in forms.get(first, ()))
    elif rest and (entry.traits & Trait.NOUN or own):
        plurals = [word for word, form in forms.get(rest[-1], ()) if form == Form.PLURAL]
        yield from (derived._replace(words=(*entry.words[:-1], word), form=Form.PLURAL) for word in plurals)
    elif own and not rest and not key.endswith("S"):
        yield derived._replace(words=(key + "S",), level=NUMERAL_LEVEL, form=Form.PLURAL)


def roman(number: int) -> str:
    places = zip(f"{number:04}", ("M  ", "CDM", "XLC", "IVX"), strict=True)
    shapes = ("", "0", "00", "000", "01", "1", "10", "100", "1000", "02")
    return "".join(letters[int(at)] for digit, letters in places for at in shapes[int(digit)])
