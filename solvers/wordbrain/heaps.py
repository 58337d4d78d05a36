"""Many heaps at once, as arrays.

Heaps are a (column, height, heap) array of kinds of tile, with height 0 at the bottom and kind 0 for no tile.
A spot is `column * height of the board + height`, and a set of spots is an integer with those bits.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.board import Cell
from solve_shot.solvers.wordbrain.gravity import places
from solve_shot.solvers.wordbrain.level import Level, WordSlot

Heaps = NDArray[np.uint8]
Spots = NDArray[Any]  # sets of spots: 64-bit integers, or Python's own on a board too large for those
Indices = NDArray[np.intp]
Scores = NDArray[np.float32]


class Frame:
    """What all the heaps of one level share."""

    def __init__(self, level: Level, alphabet: str) -> None:
        self.width, self.height = level.board.width, level.board.height
        # Tiles of one kind can stand in for each other, so each tile that a lock names is a kind of its own.
        pinned = {cell for slot in level.slots if slot.lock for cell in slot.lock.path}
        traits = {cell: (level.letters[cell], cell if cell in pinned else None) for cell in level.board.tiles}
        kinds = {trait: kind for kind, trait in enumerate(dict.fromkeys(traits.values()), 1)}
        self._kind_of: dict[Cell, int] = {cell: kinds[trait] for cell, trait in traits.items()}
        self._pinned = np.array([False, *(cell is not None for _, cell in kinds)])
        shown = ["", *(letters for letters, _ in kinds)]
        self.spells = np.array([[letter in letters for letter in alphabet] for letters in shown])  # by kind and letter

        self.start: Heaps = np.zeros((self.width, self.height, 1), np.uint8)
        for cell, (row, column) in places(level.board, ()).items():
            self.start[column, self.height - 1 - row] = self._kind_of[cell]

        spots = range(self.width * self.height)
        self.wide = len(spots) > 64
        self.bits: Spots = np.array([1 << spot for spot in spots], object if self.wide else np.uint64)
        self._above_floor = sum(1 << spot for spot in spots if spot % self.height)

    def cell(self, spot: int) -> Cell:
        column, height = divmod(spot, self.height)
        return self.height - 1 - height, column

    def around(self, spots: Spots) -> Spots:
        """The spots that touch any of these."""
        upright = (spots << 1) & self._above_floor | (spots & self._above_floor) >> 1
        pillar = upright | spots
        touching: Spots = upright | pillar << self.height | pillar >> self.height
        return touching

    def spots_by_letter(self, heaps: Heaps) -> Spots:
        """Where each letter can be had, as a (letter, heap) array."""
        count = heaps.shape[2]
        by_kind = np.zeros((len(self.spells), count), self.bits.dtype)
        targets = heaps.reshape(-1, count).astype(np.intp) * count + np.arange(count)
        np.add.at(by_kind.reshape(-1), targets.ravel(), self.bits.repeat(count))
        by_letter = np.zeros((self.spells.shape[1], count), self.bits.dtype)
        for kind, letter in np.argwhere(self.spells).tolist():
            by_letter[letter] |= by_kind[kind]
        return by_letter

    def respects_pins(self, slot: WordSlot, kinds: NDArray[np.uint8]) -> NDArray[np.bool_]:
        """Whether each path takes the tiles that its own lock names, and none that another's does."""
        if slot.lock and slot.lock.path:
            return np.asarray(np.equal(kinds.T, [self._kind_of[cell] for cell in slot.lock.path]).all(axis=1))
        return np.asarray(~self._pinned.take(kinds).any(axis=0))


def kinds_at(heaps: Heaps, paths: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """The tiles of each heap at the spots in its column of `paths`."""
    return np.take_along_axis(heaps.reshape(-1, heaps.shape[2]), paths, axis=0)


def without(heaps: Heaps, paths: NDArray[np.uint8]) -> Heaps:
    """Each heap after the falls, once the spots in its column of `paths` have vanished."""
    left = heaps.copy()
    left.reshape(-1, left.shape[2])[paths, np.arange(left.shape[2])] = 0
    for height in reversed(range(left.shape[1] - 1)):
        hollow = left[:, height, None] == 0
        falling = left[:, height + 1 :] * hollow
        left[:, height + 1 :] -= falling
        left[:, height:-1] += falling
    return left


def fingerprints(heaps: Heaps) -> NDArray[np.uint64]:
    """A 64-bit hash of each heap."""
    prints = np.zeros(heaps.shape[2], np.uint64)
    for kinds in np.concatenate(heaps):
        prints += kinds
        prints *= 0x9E3779B97F4A7C15
    return prints


def column_heights(heaps: Heaps) -> NDArray[np.int8]:
    return np.asarray((heaps != 0).sum(axis=1, dtype=np.int8))


def heights_without(frame: Frame, heights: NDArray[np.int8], paths: NDArray[np.uint8]) -> NDArray[np.int8]:
    """Each column of `heights`, once the spots in that column of `paths` have vanished."""
    taken = paths // frame.height == np.arange(frame.width, dtype=np.uint8)[:, None, None]
    return np.asarray(heights - taken.sum(axis=1, dtype=np.int8))


def with_sides(columns: NDArray[Any]) -> NDArray[Any]:
    """Each column's values, added to those of the two beside it."""
    total = columns.copy()
    total[1:] += columns[:-1]
    total[:-1] += columns[1:]
    return total
