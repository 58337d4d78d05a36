"""Every part of some racks that a move can leave."""

import numpy as np

from solve_shot.solvers.scrabble.kit import Counts


class Racks:
    """A leave is a number, and the tables have a row for each. A rack's leaves run from `bare` to `whole`.

    They count in a mixed radix with a digit for each kind, so that to take tiles away is to subtract.
    """

    def __init__(self, racks: Counts) -> None:
        radices = racks.astype(np.int32) + 1
        products = radices.cumprod(axis=1, dtype=np.int32)
        self.whole = products[:, -1].cumsum(dtype=np.intp) - 1
        self.bare = self.whole - products[:, -1] + 1
        self.owner = np.arange(len(racks)).repeat(products[:, -1])
        leaves, strides = np.arange(len(self.owner)), (products // radices)[self.owner]
        digits = (leaves - self.bare[self.owner]).astype(np.int32)[:, None] // strides % radices[self.owner]
        self.counts: Counts = digits.astype(np.int16)
        self.sizes = digits.sum(axis=1)

        self.holds = digits > 0  # the tile itself, and not just a blank for it
        playable = self.holds[:, :-1] | self.holds[:, -1:]
        self.letters = playable @ (np.uint32(1) << np.arange(playable.shape[1], dtype=np.uint32))  # as bits
        # The leave once a letter is played. A blank is spent only when the letter itself is gone.
        self.after = leaves[:, None] - np.where(self.holds, strides, strides[:, -1:] * self.holds[:, -1:])
