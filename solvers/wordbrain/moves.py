"""Finding a slot's words in many heaps at once."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.lexicon.trie import build_trie
from solve_shot.solvers.wordbrain.heaps import Frame, Indices, Scores, Spots
from solve_shot.solvers.wordbrain.words import Words


class Sightings(NamedTuple):
    """Words whose letters touch in turn. Some will prove to need a tile twice."""

    heaps: Indices
    words: Indices
    tried: int  # the letters looked for, as a measure of work
    complete: bool  # no word was passed over for its low gain


class Vocabulary:
    """The words that one slot could take on this board, and what each adds to a line's score."""

    def __init__(self, words: Words, gains: Scores, favours: Scores) -> None:
        self.words, self.gains = words, gains
        self.favours = favours  # the part of each gain that only steers the search
        count, self.length = words.letters.shape
        trie = build_trie(words.letters, np.full(count, self.length, np.uint8), np.arange(count))
        self._word = trie.word
        self._first_child = trie.first_child.astype(np.intp)
        self._children = np.bitwise_count(trie.branches).astype(np.intp)
        # Children are numbered in the order of their parents, then of their letters.
        branching = np.flatnonzero(np.unpackbits(trie.branches.astype("<u4").view(np.uint8), bitorder="little"))
        self._letter = np.concatenate([[0], branching % 32])
        self._best_gain = np.full(len(trie.word), -np.inf, np.float32)
        end = len(trie.word) - count
        self._best_gain[end:] = gains
        while count and end:
            start = int(np.searchsorted(self._first_child, end))
            below = self._best_gain[end : self._first_child[end - 1] + self._children[end - 1]]
            self._best_gain[start:end] = np.maximum.reduceat(below, self._first_child[start:end] - end)
            end = start

    def __len__(self) -> int:
        """The nodes of its trie."""
        return len(self._word)

    def sightings(self, frame: Frame, by_letter: Spots, least_gains: Scores) -> Sightings:
        """Walks the trie, keeping for each prefix only the set of spots where it can end."""
        count = len(least_gains)
        heaps, nodes = np.arange(count), np.zeros(count, np.intp)
        near = np.bitwise_or.reduce(by_letter)
        by_heap, stride = by_letter.T.ravel(), len(by_letter)
        tried, complete = 0, True
        for _ in range(self.length):
            children = self._children.take(nodes)
            parents = np.arange(len(nodes)).repeat(children)
            offsets = self._first_child.take(nodes) - children.cumsum() + children
            nodes = offsets.take(parents) + np.arange(len(parents))
            ends = near.take(parents) & by_heap.take((heaps * stride).take(parents) + self._letter.take(nodes))
            found = np.flatnonzero(ends != 0)
            heaps, nodes = heaps.take(parents.take(found)), nodes.take(found)
            worthy = np.flatnonzero(self._best_gain.take(nodes) >= least_gains.take(heaps))
            heaps, nodes, near = heaps.take(worthy), nodes.take(worthy), frame.around(ends.take(found.take(worthy)))
            tried += len(parents)
            complete &= len(worthy) == len(found)
        return Sightings(heaps, self._word.take(nodes).astype(np.intp), tried, complete)


def spellable(words: Words, frame: Frame) -> Words:
    """Those that could ever be played. A tile keeps its column, so a word's letters must be in columns that touch."""
    tiles = frame.spells[frame.start[..., 0]]
    columns = frame.bits[: frame.width] @ tiles.any(axis=1)  # those that have each letter
    kept, ends = np.arange(len(words.numbers)), np.take(columns, words.letters[:, 0])
    for letters in words.letters.T[1:]:
        ends = (ends | ends << 1 | ends >> 1) & np.take(columns, letters.take(kept))
        alive = np.flatnonzero(ends != 0)
        kept, ends = kept.take(alive), ends.take(alive)
    spelt = words.letters[kept].T.copy()
    repeats = (spelt[:, None] == spelt).sum(axis=0, dtype=np.uint8)
    return words.only(kept[(repeats <= tiles.sum(axis=(0, 1)).take(spelt)).all(axis=0)])


def trace(frame: Frame, spots: Spots, limit: int) -> tuple[Indices, NDArray[np.uint8], bool]:
    """The paths that take one spot from each row of a column of `spots`: whose they are, their spots as columns,
    and whether that is all of them. Past the limit, those of the earlier columns are kept.
    """
    for place in reversed(range(len(spots) - 1)):
        spots[place] &= frame.around(spots[place + 1])
    owners, choices = np.arange(spots.shape[1]), spots[0]
    used, paths, complete = np.zeros_like(choices), np.zeros((0, len(owners)), np.uint8), True
    for place in range(len(spots)):
        if place:
            choices = frame.around(frame.bits.take(paths[-1])) & spots[place].take(owners) & ~used
        parents, taken = members(choices)
        if len(parents) > limit:
            first = np.argsort(owners.take(parents), kind="stable")[:limit]
            parents, taken, complete = parents.take(first), taken.take(first), False
        owners, used = owners.take(parents), used.take(parents) | taken
        paths = np.vstack([paths.take(parents, axis=1), np.bitwise_count(taken - 1).astype(np.uint8)])
    return owners, paths, complete


def members(sets: Spots) -> tuple[Indices, Spots]:
    """Each spot of each set: the set's place, and the spot's bit."""
    owners = np.arange(len(sets))
    all_owners, all_bits = [owners[:0]], [sets[:0]]
    while len(filled := np.flatnonzero(sets != 0)):
        owners, sets = owners.take(filled), sets.take(filled)
        rest = sets & (sets - 1)
        all_owners.append(owners)
        all_bits.append(sets ^ rest)
        sets = rest
    return np.concatenate(all_owners), np.concatenate(all_bits)
