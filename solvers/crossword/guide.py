"""Which word to try first, by belief propagation.

Each gap tells those that cross it how much of its options' weight has each letter there. A word weighs more if it has
merit, and if its letters suit the gaps that cross it. Only the gaps near a choice are asked again.
"""

from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.crossword.bank import members
from solve_shot.solvers.crossword.network import Network

SAMPLE = 1500  # options enough to tell a loose gap's letters by
DOUBT = 1e-3  # the weight left to a letter that a gap did not offer, as it may have been asked long ago


class Guide:
    def __init__(self, network: Network, merit_weight: float) -> None:
        """`merit_weight` is how much a word's worth adds to the log of its weight."""
        self.network, self.merit_weight = network, merit_weight
        self._width = len(network.banks[0].alphabet) if network.banks else 0
        self._starts = [0, *accumulate(bank.length for bank in network.banks)]
        # A row for each position of each gap, of the log weights that it was told. The last takes what nobody hears.
        self._heard = np.zeros((self._starts[-1] + 1, self._width))
        listeners = [-1] * self._starts[-1]
        for start, crossings in zip(self._starts, network.crossings, strict=False):
            for position, _, other, other_position in crossings:
                listeners[start + position] = self._starts[other] + other_position
        self._listeners = np.array(listeners, np.intp)

    def ask_around(self, gap: int) -> None:
        for crossing in self.network.crossings[gap]:
            if self.network.sizes[crossing.other] > 1:
                self.ask(crossing.other)

    def weighed(self, gap: int) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
        """The gap's options, and the log of each one's weight by what it has heard."""
        words = self._free(gap)
        return words, self._weights(gap, words)[1]

    def ask(self, gap: int) -> None:
        words = self._free(gap)
        places, weights = self._weights(gap, words[:: len(words) // SAMPLE + 1])
        rows = slice(self._starts[gap], self._starts[gap + 1])
        heard = self._heard[rows]
        weights = np.exp(weights - weights.max()).repeat(len(heard))
        totals = np.bincount(places.ravel(), weights, heard.size).reshape(heard.shape)
        shares = totals / np.exp(heard)  # a gap is not told back what it said itself
        self._heard[self._listeners[rows]] = np.log(shares / shares.sum(axis=1, keepdims=True) + DOUBT)

    def _free(self, gap: int) -> NDArray[np.intp]:
        """The gap's options that are not used elsewhere; all of them, if none is free."""
        network = self.network
        return members(network.options[gap] & ~network.taken(network.banks[gap]) or network.options[gap])

    def _weights(self, gap: int, words: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
        bank = self.network.banks[gap]
        places = bank.letters.take(words, axis=0) + np.arange(0, bank.length * self._width, self._width)
        support = self._heard[self._starts[gap] :].take(places) @ np.ones(bank.length)
        self.network.meter.work += 45 + places.size // 80 + len(self.network.peers[bank]) // 10
        return places, support + self.merit_weight * bank.worth.take(words)
