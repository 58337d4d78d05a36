"""Vectors that say which words belong on one list, made from the model's by way of a dictionary's definitions.

The model sees a lone word as little more than its spelling and its commonest use. So each word is moved towards the
words that define it, the definitions that mention it, and its synonyms: PIN then knows of BOWLING.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.crossword import entries
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.meaning.vectors import Vectors, unit

DIMENSIONS = 160  # more tell no more, and take longer to load
_DEFINITIONS, _MENTIONS, _SYNONYMS = 0.8, 0.8, 0.3  # how much each counts, beside the word's own vector
_BROADER_TERM, _OWN_TERM = 1.6, 0.4  # and these in a definition, beside a word of its gloss
_HALF_WEIGHT_ZIPF = 5.5  # there, a word this common counts for half
_EVERYDAY_ZIPF = 3
_FLATTENING = 0.15  # the power of its variance by which each direction is shrunk
_WORD = re.compile(r"[A-Z]{3,}")

Link = tuple[int, int, float]  # a row of the sums, a row of what is summed, and its weight


def associated(
    vectors: Vectors, zipf: NDArray[np.float32], singulars: NDArray[np.intp], row_of: Callable[[str], int | None]
) -> Vectors:
    """`singulars` has the row of each word's singular, or its own, and `row_of` finds a folded word or its stem."""
    row_of, everyday = cache(row_of), zipf >= _EVERYDAY_ZIPF
    senses, telling = list(entries.senses()), (1 / (1 + 10 ** (zipf - _HALF_WEIGHT_ZIPF))).tolist()

    def wording() -> Iterator[Link]:
        for number, sense in enumerate(senses):
            for text, weight in (sense.gloss, 1), (sense.broader, _BROADER_TERM), (" ".join(sense.terms), _OWN_TERM):
                rows = map(row_of, dict.fromkeys(_WORD.findall(text.upper())))
                yield from ((number, row, weight * telling[row]) for row in rows if row is not None)

    of_senses = unit(_sums(wording(), vectors, len(senses)))
    definitions = (
        (row, number, 1 / (1 + rank))
        for number, sense in enumerate(senses)
        for term, rank in zip(sense.terms, sense.ranks, strict=True)
        if (row := row_of(ENGLISH.fold(term))) is not None
    )
    synonyms = (
        (row, other, 1.0)
        for term, nearest in entries.synonyms()
        if (row := row_of(ENGLISH.fold(term))) is not None
        for word in nearest.upper().split()
        if (other := row_of(word)) is not None
    )
    mentions = ((singulars[row], number, 1.0) for number, row, _ in wording())

    def pull(links: Iterable[Link], towards: Vectors) -> Vectors:
        sums = _sums(links, towards, len(vectors))
        sums += sums[singulars]
        sums = unit(sums)
        known = np.asarray(sums.any(axis=1))
        usual = sums[known & everyday].sum(axis=0) / max((known & everyday).sum(), 1)
        np.subtract(sums, usual, out=sums, where=known[:, None])  # in place, as each copy takes 100 MB
        return unit(sums)

    moved = vectors + _DEFINITIONS * pull(definitions, of_senses)
    moved += _MENTIONS * pull(mentions, of_senses)
    del of_senses
    moved += _SYNONYMS * pull(synonyms, vectors)
    return _condensed(unit(moved), everyday)


def _sums(links: Iterable[Link], vectors: Vectors, count: int) -> Vectors:
    sums = np.zeros((count, vectors.shape[1]), np.float32)
    for total, row, weight in links:
        sums[total] += weight * vectors[row]
    return sums


def _condensed(vectors: Vectors, everyday: NDArray[np.bool_]) -> Vectors:
    """Along the directions in which everyday words differ most. Those may come out turned, so only angles count."""
    centred = vectors - vectors[everyday].mean(axis=0)
    variances, directions = np.linalg.eigh(centred[everyday].T @ centred[everyday])
    return unit(centred @ (directions / variances.clip(min=1e-3) ** _FLATTENING)[:, -DIMENSIONS:])
