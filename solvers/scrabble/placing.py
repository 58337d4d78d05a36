"""Every place for every word: Appel and Jacobson's search, with all of its branches taken a step at a time."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.board import BLANK
from solve_shot.solvers.lexicon import NO_WORD, Trie
from solve_shot.solvers.scrabble.lines import Lines, Squares
from solve_shot.solvers.scrabble.rack import Rack
from solve_shot.solvers.scrabble.spelling import Spelling

Numbers = NDArray[np.intp]
Letters = NDArray[np.uint32]  # a bit for each


class Placings(NamedTuple):
    """Words on the board; each array has an item for every one."""

    word: Numbers
    end: Squares  # the square after its last letter
    leave: Numbers

    def only(self, which: NDArray[np.bool_] | Numbers) -> "Placings":
        return Placings(*(column[which] for column in self))


def cross_words(lines: Lines, spelt: Spelling, alphabet: Sequence[str], taken: NDArray[np.bool_]) -> Numbers:
    """By square and letter: the word that a tile there makes in the other direction, or NO_WORD."""
    starts = np.unique(lines.run_start[lines.joins])
    one_blank = Rack(BLANK, alphabet)
    found = _finish(lines, lines.letters, spelt.trie, one_blank, starts, 0 * starts, 0 * starts + one_blank.whole)
    found = found.only(taken[found.word] & (found.leave == 0))
    empty = np.flatnonzero(lines.empty)
    square = empty[np.searchsorted(empty, found.end) - 1]
    table = np.full((len(lines.cells), len(alphabet)), NO_WORD)
    table[lines.twin[square], spelt.letters[found.word, square - lines.run_start[square]]] = found.word
    return table


def placings(lines: Lines, crossing: Numbers, trie: Trie, rack: Rack) -> Placings:
    """Each word of the trie that the rack can make over an anchor, with tiles that `crossing` allows."""
    fitting = ((crossing != NO_WORD) @ (1 << np.arange(crossing.shape[1]))).astype(np.uint32)
    allowed = np.where(lines.joins[lines.twin], fitting, lines.letters)
    anchors = np.flatnonzero(lines.anchor)
    follows_tile = lines.filled[anchors - 1]

    # A word either starts with the tiles before its first anchor, or with free squares, which any opening fits.
    starts = lines.run_start[anchors[follows_tile]]
    begun = [(starts, 0 * starts, 0 * starts + rack.whole)]
    anchors = anchors[~follows_tile]
    stops = np.flatnonzero(lines.anchor | ~lines.empty)
    room = anchors - stops[np.searchsorted(stops, anchors) - 1] - 1
    node, leave = np.zeros(1, np.intp), np.full(1, rack.whole)
    for length in range(min(room.max(initial=-1) + 1, rack.sizes[rack.whole])):
        if length:
            parent, letter, node = _children(trie, node, rack.letters[leave])
            leave = rack.after[leave[parent], letter]
        roomy = anchors[room >= length]
        going_on = allowed[roomy, None] & (trie.branches[node] & rack.letters[leave]) != 0
        anchor, opening = np.divmod(np.flatnonzero(going_on), max(len(node), 1))
        begun.append((roomy[anchor], node[opening], leave[opening]))

    found = _finish(lines, allowed, trie, rack, *map(np.concatenate, zip(*begun, strict=True)))
    return found.only(found.leave != rack.whole)


def _finish(
    lines: Lines, allowed: Letters, trie: Trie, rack: Rack, square: Squares, node: Numbers, leave: Numbers
) -> Placings:
    """The words that these openings become as they go on from their squares, by at least one letter."""
    given = np.where(lines.filled, allowed, np.uint32(0))
    found = [(square[:0], square[:0], square[:0])]
    while len(square):
        parent, letter, node = _children(trie, node, allowed[square] & rack.letters[leave] | given[square])
        square, leave = square[parent], leave[parent]
        leave = np.where(lines.filled[square], leave, rack.after[leave, letter])
        square += 1
        ends = np.flatnonzero((trie.word[node] != NO_WORD) & ~lines.filled[square])
        found.append((trie.word[node[ends]].astype(np.intp), square[ends], leave[ends]))
    return Placings(*map(np.concatenate, zip(*found, strict=True)))


def _children(trie: Trie, node: Numbers, letters: Letters) -> tuple[Numbers, Numbers, Numbers]:
    """For each of these letters that leads on from its node: the node's place in `node`, the letter and the child."""
    branches = trie.branches[node]
    leading = branches & letters
    alive = np.flatnonzero(leading != 0)
    bits = np.flatnonzero(np.unpackbits(leading[alive].view(np.uint8), bitorder="little").view(bool))
    parent, letter = alive[bits >> 5], bits & 31
    elder_siblings = np.bitwise_count(branches[parent] & ((1 << letter) - 1))
    return parent, letter, trie.first_child[node[parent]] + elder_siblings.astype(np.intp)
