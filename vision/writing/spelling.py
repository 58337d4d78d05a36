"""Scoring written letters against strings that they might be. A cost is a negative natural logarithm of a chance."""

from collections import defaultdict
from collections.abc import Sequence
from heapq import nlargest
from itertools import product
from typing import NamedTuple

import numpy as np

from solve_shot.vision.nets import Floats
from solve_shot.vision.writing.line_net import LETTERS, SYMBOLS, Frames

_DIGITS = slice(SYMBOLS.index("0"), SYMBOLS.index("9") + 1)
_LOOKALIKES = {"O": "0", "I": "1", "S": "5", "B": "8", "Z": "2"}
_UNIT = 100  # costs are summed as whole numbers
_NEVER = 1e-30


class Run(NamedTuple):
    start: int
    stop: int
    cost: float  # over that of the likeliest reading


def as_letters(text: str) -> Floats:
    """A row of 26 for each character: 1 for its capital. Any other matches nothing, and so parts two lines."""
    return np.asarray(np.array(list(text))[:, None] == np.array(list(SYMBOLS[LETTERS])), np.float32)


def readings(looks: Sequence[Frames], most: int = 4) -> dict[str, float]:
    """The likeliest runs of letters with their chances, from several looks at one word."""
    total: defaultdict[str, float] = defaultdict(float)
    for spelling in (Spelling([frames]) for frames in looks):
        beam = {"": 1.0}  # a text ends in a space if an idle frame follows its last letter
        for letters, none in zip(spelling.letters.tolist(), spelling.none.tolist(), strict=True):
            shown = [(" ", none), *((chr(ord("A") + n), chance) for n, chance in enumerate(letters) if chance > 1e-3)]
            longer: defaultdict[str, float] = defaultdict(float)
            for (text, so_far), (symbol, chance) in product(beam.items(), shown):
                longer[text if text.endswith(symbol) else text.rstrip() + symbol] += so_far * chance
            beam = dict(nlargest(3 * most, longer.items(), key=lambda pair: pair[1]))
        for text, chance in beam.items():
            total[text.strip()] += chance / len(looks)
    return dict(nlargest(most, total.items(), key=lambda pair: pair[1]))


class Spelling:
    """Some words' chances of showing each letter in each frame. Spaces, accents and punctuation count as none."""

    def __init__(self, words: Sequence[Frames]) -> None:
        chances = np.concatenate([frames.chances for frames in words])
        letters, digits = chances[:, LETTERS].copy(), chances[:, _DIGITS].sum(axis=1)
        none = 1 - letters.sum(axis=1) - 0.98 * digits
        for letter, digit in _LOOKALIKES.items():
            letters[:, ord(letter) - ord("A")] += 0.3 * chances[:, SYMBOLS.index(digit)]
        idle = none > 0.999
        kept = ~(idle & np.roll(idle, 1)) | (np.arange(len(idle)) == 0)  # one idle frame does for many
        self.letters, self.none = letters[kept] + 1e-7, none[kept].clip(1e-7)
        self.own_cost = float(-np.log(np.maximum(self.letters.max(axis=1), self.none)).sum())

    def cost_of(self, letters: str) -> float:
        return self.best_run(as_letters(letters), whole=True).cost

    def best_run(self, places: Floats, *, whole: bool = False) -> Run:
        """The run of places that is the likeliest to be what is written, or with `whole` all of them.

        Each place has its chances of being each letter. This is Viterbi's search, from every start at once: a sum of
        costs is kept times the number of places, plus the place at which its run starts.
        """
        count = len(places)
        showing, idling = (
            (-_UNIT * np.log(chances + _NEVER)).astype(np.int64) * count
            for chances in (self.letters @ places.T, self.none)
        )
        barred = np.int64(2**50)
        named = places.argmax(axis=1)
        doubled = np.where(named[1:] == named[:-1], barred, 0)  # a doubled letter needs an idle frame within it
        unstarted = np.arange(count) + barred * (whole & (np.arange(count) > 0))
        on, past = np.full(count, barred), np.full(count, barred)  # the letter is being shown, or has been
        for show, idle in zip(showing, idling, strict=True):
            reached = np.minimum(on, unstarted)
            np.minimum(reached[1:], np.minimum(past[:-1], on[:-1] + doubled), out=reached[1:])
            on, past, unstarted = reached + show, np.minimum(past, on) + idle, unstarted + idle
        ends = np.minimum(on, past)
        last = count - 1 if whole else int(ends.argmin())
        cost, start = divmod(int(ends[last]), count)
        return Run(start, last + 1, max(0.0, cost / _UNIT - self.own_cost))
