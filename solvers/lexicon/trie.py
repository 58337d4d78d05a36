"""A prefix tree in three flat arrays, which map from disk and which numpy can walk for many words at once."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

NO_WORD = -1


class Trie(NamedTuple):
    """Node 0 is the root. Letter `n` of the alphabet leads on from a node if bit `n` of its `branches` is set, to

    first_child[node] + (branches[node] & ((1 << n) - 1)).bit_count()
    """

    branches: NDArray[np.uint32]
    first_child: NDArray[np.int32]
    word: NDArray[np.int32]  # the word that ends at each node, or NO_WORD


def build_trie(letters: NDArray[np.uint8], lengths: NDArray[np.uint8], words: NDArray[np.intp]) -> Trie:
    """The tree of these words, in ascending order. Row `w` of `letters` spells word `w` in places of the alphabet."""
    branches, first_child, ends = [], [], [np.full(1, NO_WORD)]
    parents, parent_count, node_count = np.zeros(len(words), np.intp), 1, 1
    for depth in range(letters.shape[1] + 1):
        longer = lengths[words] > depth
        words, parents = words[longer], parents[longer]
        letter = letters[words, min(depth, letters.shape[1] - 1)]
        is_new = np.diff(parents * 32 + letter, prepend=-1) != 0
        nodes, new_count = np.cumsum(is_new) - 1, int(is_new.sum())

        branches.append(np.bincount(parents[is_new], 2.0 ** letter[is_new].astype(np.intp), parent_count))
        first_child.append(node_count + np.searchsorted(parents[is_new], np.arange(parent_count)))
        ends.append(np.full(new_count, NO_WORD))
        complete = lengths[words] == depth + 1
        ends[-1][nodes[complete]] = words[complete]
        parents, parent_count, node_count = nodes, new_count, node_count + new_count
    return Trie(
        np.concatenate(branches).astype(np.uint32),
        np.concatenate(first_child).astype(np.int32),
        np.concatenate(ends).astype(np.int32),
    )


def words_by_steps(trie: Trie, steps: NDArray[np.bool_]) -> NDArray[np.intp]:
    """The words, in ascending order, in which `steps[a, b]` holds wherever letter b comes right after letter a."""
    letters = np.flatnonzero(steps.any(axis=1))
    bits = np.uint32(1) << letters.astype(np.uint32)
    nodes, allowed, found = np.zeros(1, np.intp), np.ones((1, len(letters)), bool), []
    while len(nodes):
        parents, places = np.nonzero(allowed & (trie.branches[nodes, None] & bits != 0))
        earlier = np.bitwise_count(trie.branches[nodes[parents]] & (bits[places] - 1))
        nodes, allowed = trie.first_child[nodes[parents]] + earlier, steps[letters[places]][:, letters]
        found.append(trie.word[nodes])
    words = np.concatenate(found)
    return np.sort(words[words != NO_WORD]).astype(np.intp)
