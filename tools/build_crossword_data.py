"""Writes the crossword solver's shipped senses, thesaurus, synonyms and irregular forms.

    python -m tools.build_crossword_data WORDS_TXT

It needs Debian's `wordnet-base`, and the Moby Thesaurus: `words.txt` of the npm package `moby`.
"""

import lzma
import re
import sys
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from heapq import nlargest
from pathlib import Path

from wordfreq import zipf_frequency

from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.lexicon import built_in, is_offensive
from tools import wordnet

DATA = Path(__file__).parents[1] / "solvers" / "crossword" / "data"
BROADER = ("@", "@i", "&", "#p", "#m", ";c", "\\")  # pointers to kinds, similar senses, wholes and fields
LEAST_ZIPF = 1.6
LONGEST = 21
SYNONYMS = {"word": 12, "phrase": 6}


def is_known(term: str) -> bool:
    """Might a setter use it? A phrase's words must each be commoner than a word alone need be."""
    words = re.split("[ -]", term)
    if not re.fullmatch("[A-Za-z .'-]+", term) or not 2 <= len(ENGLISH.fold(term)) <= LONGEST:
        return False
    if len(words) == 1:
        return zipf_frequency(term, "en") >= LEAST_ZIPF or (len(term) <= 6 and built_in().find(term.upper()) >= 0)
    return words[0] not in ("genus", "family", "order") and min(zipf_frequency(word, "en") for word in words) >= 2.8


def sense_rows() -> Iterator[str]:
    """A sense's part of speech, its terms, its place among each term's senses, its gloss, and broader terms."""
    every = wordnet.senses()
    ranks = {(lemma, name): n for lemma, _, senses in wordnet.lemmas() for n, name in enumerate(senses)}
    for name, (_, lemmas, pointers, gloss) in every.items():
        if not any(map(is_known, lemmas)) or wordnet.is_coarse(every[name]):
            continue
        terms = [lemma for lemma in lemmas if is_known(lemma) or (lemma.istitle() and " " in lemma)]
        broader = [every[other].lemmas[0] for symbol, other in pointers if symbol in BROADER][:3]
        places = "".join(str(min(9, ranks[term.lower(), name])) for term in terms)
        yield "\t".join([name[0], ",".join(terms), places, gloss, ",".join(broader)])


def thesaurus_rows(entries: list[list[str]]) -> Iterator[str]:
    """A heading and the terms under it. Those with much in common are put together, since they pack better so."""
    known = {term for term in set().union(*entries) if is_known(term) and not is_offensive(term)}
    kept = [[term for term in entry if term in known] for entry in entries if entry[0] in known]
    for entry in sorted(kept, key=lambda entry: min(map(zlib.crc32, map(str.encode, entry)))):
        yield "\t".join(entry)


def synonym_rows(entries: list[list[str]]) -> Iterator[str]:
    """A term, and the common words that are listed under most nearly the same headings as it is."""
    headings: dict[str, list[int]] = defaultdict(list)
    for number, entry in enumerate(entries):
        for term in entry:
            headings[term].append(number)
    sets = {term: sum(1 << n for n in set(numbers)) for term, numbers in headings.items() if is_known(term)}
    common = {term for term in sets if term.isalpha() and zipf_frequency(term, "en") >= 2.6}
    for term in sorted(sets):
        shares = {
            other: (sets[term] & sets[other]).bit_count() / (len(headings[term]) + len(headings[other]))
            for other in (entries[number][0] for number in headings[term])
            if other in common and other != term
        }
        nearest = nlargest(SYNONYMS["word" if term.isalpha() else "phrase"], shares, key=shares.__getitem__)
        if nearest and (term in common or len(term) <= 8 or not term.isalpha()):
            yield f"{term}\t{' '.join(sorted(nearest))}"


def irregular_rows() -> Iterator[str]:
    """A form that no ending makes, its base, and the base's part of speech."""
    for form, base, part in wordnet.irregulars():
        regular = re.fullmatch(f"({base}{base[-1]}?|{base[:-1]}i)(e?s|ed|ing|er|est)", form)
        if form != base and not regular and (form + base).isalpha() and zipf_frequency(form, "en") >= LEAST_ZIPF:
            yield f"{form.upper()}\t{base.upper()}\t{part}"


def write(name: str, rows: Iterable[str]) -> None:
    (DATA / name).write_bytes(lzma.compress("\n".join(rows).encode()))


if __name__ == "__main__":
    write("irregular.tsv.xz", irregular_rows())
    write("senses.tsv.xz", sense_rows())
    moby = [line.split(",") for line in Path(sys.argv[1]).read_text(encoding="latin-1").splitlines()]
    write("thesaurus.tsv.xz", thesaurus_rows(moby))
    write("synonyms.tsv.xz", synonym_rows(moby))
