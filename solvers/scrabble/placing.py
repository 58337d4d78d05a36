"""Every place for every word: Appel and Jacobson's search, with all of its branches taken a step at a time.

hold  a square that ties a word to the board: a tile, one where a new tile makes a cross-word, or a bare centre
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.lexicon import NO_WORD, Trie
from solve_shot.solvers.scrabble.kit import Flags, Kit, Numbers
from solve_shot.solvers.scrabble.lines import Lines
from solve_shot.solvers.scrabble.rack import Racks

Letters = NDArray[np.uint32]  # a bit for each


class Placings(NamedTuple):
    """Words on the boards; each array has an item for every one."""

    word: Numbers
    end: Numbers  # the square after its last letter
    leave: Numbers

    def only(self, which: Flags | Numbers) -> "Placings":
        return Placings(*(column[which] for column in self))


class Crossings:
    """The words that one tile can make in the other direction. Squares are empty ones, by rank."""

    def __init__(self, kit: Kit, lines: Lines) -> None:
        blank = _one_blank(kit.blank)
        anything = np.full(len(lines.square), kit.every_letter)
        found = _search(
            kit, lines, anything, np.zeros(len(anything), bool), blank, blank.whole.repeat(len(lines.is_opening))
        )
        own = lines.rank[found.end] - 1
        letter = kit.spelt.letters_at(found.word, (lines.square[own] - lines.run_start[own])[:, None])[:, 0]
        self._found = lines.twin[own], letter, found.word
        fitting = np.bincount(lines.twin[own], kit.bits[letter], len(anything)).astype(np.uint32)
        self.allowed: Letters = np.where(lines.crosses, fitting, anything)  # by square

    def words(self, squares: Numbers, letters: NDArray[np.uint8]) -> Numbers:
        """That these letters make on these squares, or NO_WORD."""
        table = np.full((len(self.allowed) + 1, 32), NO_WORD)
        table[self._found[:2]] = self._found[2]
        return np.asarray(table[squares, letters])


@lru_cache
def _one_blank(letters: int) -> Racks:
    return Racks(np.array([[0] * letters + [1]], np.int16))


def placings(kit: Kit, lines: Lines, crossings: Crossings, racks: Racks, held: Numbers) -> Placings:
    """Each word that can be played on each board, with the leave that is `held` there."""
    holds = lines.crosses | (lines.is_opening[lines.board] & kit.centre[lines.place])
    return _search(kit, lines, crossings.allowed, holds, racks, held)


def _search(kit: Kit, lines: Lines, allowed: Letters, holds: Flags, racks: Racks, held: Numbers) -> Placings:
    """`allowed` and `holds` are of the empty squares."""
    trie, given = kit.spelt.trie, kit.bits.take(lines.codes)
    open_to, is_free = np.zeros_like(given), lines.empty.copy()
    open_to[lines.square], is_free[lines.square] = allowed, ~holds

    # A word starts on some free squares, or none, and then comes to its first hold.
    stops = np.flatnonzero(~is_free)
    room = stops[1:] - stops[:-1] - 1 - lines.filled[stops[:-1]]
    first = np.flatnonzero((room >= 0) & ((given | open_to)[stops[1:]] != 0))
    square, room = stops[1:][first], room[first]
    hands, hand = np.unique(held, return_inverse=True)
    hand = hand[square // kit.size]

    # What fits on free squares is the same everywhere, so it is found once for each hand.
    owner, node, leave = np.arange(len(hands)), np.zeros(len(hands), np.intp), hands
    begun = [(square[:0], node[:0], leave[:0])]
    while len(square) and len(node):
        many = np.bincount(owner, minlength=len(hands))
        pairs = many[hand]
        start = np.arange(pairs.sum()) + (many.cumsum()[hand] - pairs.cumsum()).repeat(pairs)
        next_letters = open_to[square].repeat(pairs) & racks.letters[leave][start] | given[square].repeat(pairs)
        going_on = np.flatnonzero(trie.branches[node][start] & next_letters != 0)
        begun.append((square.repeat(pairs)[going_on], node[start[going_on]], leave[start[going_on]]))
        roomy = room >= len(begun) - 1
        square, room, hand = square[roomy], room[roomy], hand[roomy]
        parent, letter, node = _children(trie, node, racks.letters[leave])
        owner, leave = owner[parent], racks.after[leave[parent], letter]

    square, node, leave = map(np.concatenate, zip(*begun, strict=True))
    found, after, kinds = [(square[:0], square[:0], square[:0])], racks.after.ravel(), racks.after.shape[1]
    while len(square):
        parent, letter, node = _children(trie, node, open_to[square] & racks.letters[leave] | given[square])
        square, leave = square[parent], leave[parent]
        leave = np.where(lines.filled[square], leave, after[leave * kinds + letter])
        square += 1
        word = trie.word[node]
        ends = np.flatnonzero((word != NO_WORD) & ~lines.filled[square])
        found.append((word[ends].astype(np.intp), square[ends], leave[ends]))
    words = Placings(*map(np.concatenate, zip(*found, strict=True)))
    return words.only(np.flatnonzero(kit.taken[words.word] & (words.leave != held[words.end // kit.size])))


def _children(trie: Trie, node: Numbers, letters: Letters) -> tuple[Numbers, Numbers, Numbers]:
    """For each of these letters that leads on from its node: the node's place in `node`, the letter and the child."""
    branches = trie.branches[node]
    leading = branches & letters
    alive = np.flatnonzero(leading != 0)
    bits = np.flatnonzero(np.unpackbits(leading[alive].view(np.uint8), bitorder="little").view(bool))
    parent, letter = alive[bits >> 5], bits & 31
    elder_siblings = np.bitwise_count(branches[parent] & _BELOW[letter])
    return parent, letter, np.add(trie.first_child[node[parent]], elder_siblings, dtype=np.intp)


_BELOW = ((1 << np.arange(32)) - 1).astype(np.uint32)  # by letter: the bits of those before it
