"""What we know without a clue book: WordNet's senses and our own glossary."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from solve_shot.solvers import meaning
from solve_shot.solvers.cache import Arrays, cached_arrays, log
from solve_shot.solvers.crossword import entries
from solve_shot.solvers.crossword.clues import relations
from solve_shot.solvers.crossword.clues.index import Index, indexed
from solve_shot.solvers.crossword.entries import Sense
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.lexicon import MAX_WORD_LENGTH
from solve_shot.solvers.lexicon.lexicon import keys_of

FORMAT = 1  # raise it with any change to what is built here
RANK_COST = 0.03  # how much less a word's next sense counts


class Row(NamedTuple):
    answer: str
    text: str
    weight: float = 1.0


@cache
def indexes() -> dict[str, Index]:
    sources = {"senses": _sense_rows, "glossary": _glossary_rows}

    def index(name: str) -> Index:
        def build() -> Arrays:
            log.info("Indexing the %s for crossword clues; this happens once.", name)
            return indexed(*zip(*filter(_is_usable, sources[name]()), strict=True))

        return Index(cached_arrays(f"crossword-{name}-{FORMAT}-{entries.edition()}", build))

    return {name: index(name) for name in sources}


def _is_usable(row: Row) -> bool:
    return 2 <= len(row.answer) <= MAX_WORD_LENGTH and row.answer.isalpha() and row.answer.isascii()


def _answers(sense: Sense) -> dict[str, float]:
    """The answers that a sense may be a clue to, with weights: its terms, and the parts of those that are names."""
    names = [word for term in sense.terms if term.istitle() and " " in term for word in term.split()]
    weights = dict.fromkeys(map(ENGLISH.fold, names), 1 - 5 * RANK_COST)
    return weights | {ENGLISH.fold(t): 1 - rank * RANK_COST for t, rank in zip(sense.terms, sense.ranks, strict=True)}


def _sense_rows() -> Iterator[Row]:
    for sense in entries.senses():
        for answer, weight in _answers(sense).items():
            others = " ".join(term for term in sense.terms if ENGLISH.fold(term) != answer)
            yield Row(answer, f"{sense.gloss} {others} {sense.broader}", weight)
            if others:
                yield Row(answer, others, weight)


def _glossary_rows() -> Iterator[Row]:
    return (Row(ENGLISH.fold(term), text) for term, texts in entries.glossary() for text in texts)


def glossary_vectors() -> Arrays | None:
    """What the glossary's texts mean, once `install` has run.

    It has sorted `keys`, and beside each key the number of one of its `vectors` in `texts`, with a weight.
    """
    return meaning.installed_table(_table_name())


def install() -> None:
    """Builds all that clues need; their meanings too, if the model is installed."""
    entries.english_entries()
    indexes()
    relations.links()
    if not meaning.load():
        return
    if meaning.embed(["clue"]) is None:  # clues need the model itself, which may have been deleted since
        meaning.embedder("")
    meaning.install_table(_table_name(), lambda: _embedded(list(_glossary_rows())))


def _table_name() -> str:
    return f"crossword-glossary-vectors-{FORMAT}-{entries.edition()}"


def _embedded(rows: list[Row]) -> Arrays:
    rows = sorted(filter(_is_usable, rows))
    numbers = {text: n for n, text in enumerate(dict.fromkeys(row.text for row in rows))}
    vectors = meaning.embedder("Learning definitions")(list(numbers))
    return {
        "keys": keys_of([row.answer for row in rows]),
        "texts": np.array([numbers[row.text] for row in rows], np.int32),
        "weights": np.array([row.weight for row in rows], np.float32),
        "vectors": meaning.packed(vectors),
    }
