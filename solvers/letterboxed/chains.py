"""The search for chains, one more word at a time. Sets of letters are bit masks."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Chain = tuple[int, ...]  # places in `Words`

MOST_WORDS = 8
BEAM = 1500  # the unfinished chains of two words or more that are carried on
MOST_WORDS_FROM_A_LETTER = 2500


class Words(NamedTuple):
    first: NDArray[np.uint8]
    last: NDArray[np.uint8]
    letters: NDArray[np.int64]
    costs: NDArray[np.float64]


def shortest_chains(words: Words, wanted: int, first: int | None, count: int) -> Iterator[list[Chain]]:
    """For each number of words that can cover the wanted letters, fewest first, its cheapest `count` chains.

    Every chain of one or two words is tried.
    """
    by_cost = np.argsort(words.costs, kind="stable")
    starting = {
        letter: by_cost[words.first[by_cost] == letter][:MOST_WORDS_FROM_A_LETTER] for letter in np.unique(words.first)
    }
    chains = (by_cost if first is None else by_cost[words.first[by_cost] == first])[:, None]
    lacking = wanted & ~words.letters[chains[:, 0]]
    if finished := _cheapest(words, chains[lacking == 0], count):
        yield finished
    chains, lacking = chains[lacking != 0], lacking[lacking != 0]
    for _ in range(MOST_WORDS - 1):
        if not len(chains):
            return
        if finished := _cheapest(words, _extended(words, starting, chains, lacking, finishing=True)[0], count):
            yield finished
        chains, lacking = _promising(words, chains, lacking)
        chains, lacking = _promising(words, *_extended(words, starting, chains, lacking, finishing=False))


def _extended(
    words: Words,
    starting: dict[int, NDArray[np.intp]],
    chains: NDArray[np.intp],
    lacking: NDArray[np.int64],
    *,
    finishing: bool,
) -> tuple[NDArray[np.intp], NDArray[np.int64]]:
    """The chains with one more word, which either finishes them or does not; and the letters that each then lacks."""
    longer, still_lacking = [np.zeros((0, chains.shape[1] + 1), np.intp)], [lacking[:0]]
    for letter, following in starting.items():
        ending = np.flatnonzero(words.last[chains[:, -1]] == letter)
        left = lacking[ending, None] & ~words.letters[following]
        rows, columns = np.nonzero((left == 0) == finishing)
        longer.append(np.column_stack([chains[ending[rows]], following[columns]]))
        still_lacking.append(left[rows, columns])
    return np.concatenate(longer), np.concatenate(still_lacking)


def _promising(
    words: Words, chains: NDArray[np.intp], lacking: NDArray[np.int64]
) -> tuple[NDArray[np.intp], NDArray[np.int64]]:
    """Of chains that end alike and lack the same letters, the cheapest; of those, the ones nearest to finishing."""
    order = np.argsort(np.bitwise_count(lacking) + 3 * words.costs[chains].sum(axis=1), kind="stable")
    _, firsts = np.unique((lacking * 32 + words.last[chains[:, -1]])[order], return_index=True)
    kept = order[np.sort(firsts)[:BEAM]]
    return chains[kept], lacking[kept]


def _cheapest(words: Words, chains: NDArray[np.intp], count: int) -> list[Chain]:
    order = np.argsort(words.costs[chains].sum(axis=1), kind="stable")
    return list(map(tuple, chains[order[:count]].tolist()))
