"""Heaps that no line can finish. Tiles never change column, so an empty column parts the board for good."""

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.wordbrain.game import Game
from solve_shot.solvers.wordbrain.heaps import Heaps, column_heights, with_sides


def viable(game: Game, heaps: Heaps, open_slots: NDArray[np.int64]) -> NDArray[np.bool_]:
    return _islands_fit(game, heaps, open_slots) & _locks_in_reach(game, heaps, open_slots)


def _islands_fit(game: Game, heaps: Heaps, open_slots: NDArray[np.int64]) -> NDArray[np.bool_]:
    """The tiles to the left of an empty column must be as many as some of the open slots take."""
    standing = column_heights(heaps)
    choices, choice = np.unique(open_slots, return_inverse=True)
    sums = np.zeros((len(choices), len(game.level.board.tiles) + 1), np.bool_)
    sums[:, 0] = True
    for number, slot in enumerate(game.slots):
        sums[:, slot.length :] |= sums[:, : -slot.length] & (choices[:, None] >> number & 1 == 1)
    return np.asarray((sums[choice, standing.cumsum(axis=0)] | (standing > 0)).all(axis=0))


def _locks_in_reach(game: Game, heaps: Heaps, open_slots: NDArray[np.int64]) -> NDArray[np.bool_]:
    """A locked word that is yet to come needs its letters in columns that touch."""
    fine = np.ones(len(open_slots), np.bool_)
    anywhere = int(np.bitwise_or.reduce(open_slots))
    if not (waiting := [number for number, slot in enumerate(game.slots) if slot.lock and anywhere >> number & 1]):
        return fine
    letter_bits = game.frame.spells @ (1 << np.arange(game.frame.spells.shape[1], dtype=np.uint32))
    in_column = np.bitwise_or.reduce(letter_bits.take(heaps), axis=1)
    for number in waiting:
        ends = np.ones(in_column.shape, np.bool_)
        for letter in game.vocabularies[game.slots[number]].words.letters.ravel():
            ends = with_sides(ends) & (in_column >> letter & 1 == 1)
        fine &= ends.any(axis=0) | (open_slots >> number & 1 == 0)
    return fine
