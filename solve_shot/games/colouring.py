"""What a board's colours mean. Each app and theme has its own, so every way of reading them is weighed.

A way is likelier if its hues are the usual ones, if some word would have got those colours, and if the keys agree.
"""

import colorsys
from collections.abc import Callable, Mapping, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from solve_shot.solvers.colours import MARKS
from solve_shot.solvers.notice import Notice
from solve_shot.vision.colour import difference, lab
from solve_shot.vision.scene import Colour

CLEAR_COLOURS = 0.9  # a reading that is less likely is doubted
SAME = 9.0  # colours that differ by less are one
MOST_COLOURS = 5
KEY_MISMATCH = 0.15  # how much less likely each key that disagrees makes a reading
SHARED_MEANING = 0.02  # and so for two colours that mean the same
SHARED_CHANCE = 0.5  # at most, that such a reading is right: a theme or a shadow may have dulled one of the two

# By hue in degrees: how often a vivid tile means each mark. Orange and blue are those of high contrast.
_HUES = (0, 10, 25, 31, 38, 60, 72, 85, 170, 185, 200, 225, 250, 290, 340, 360)
_BY_HUE = {
    "G": (0.3, 0.9, 0.9, 0.4, 0.02, 0.01, 0.4, 1, 1, 0.6, 0.06, 0.06, 0.3, 0.4, 0.3, 0.3),
    "Y": (0.1, 0.05, 0.06, 0.5, 1, 1, 0.4, 0.005, 0.005, 0.3, 0.9, 0.9, 0.3, 0.4, 0.2, 0.1),
    "-": (0.5, 0.05, 0.01, 0.005, 0.003, 0.003, 0.003, 0.003, 0.003, 0.01, 0.02, 0.03, 0.1, 0.1, 0.4, 0.5),
}

ODD_COLOURS = Notice("odd-colours", "This app's colours could be read in another way, so check them.", doubt="marks")


class Colouring(NamedTuple):
    marks: tuple[str, ...]  # one row fewer than was given if the last is typed and not yet entered
    chance: float = 1.0
    rows_chance: float = 1.0  # that just these rows are entered
    odd_keys: str = ""  # those whose colours belie it
    keys_tell: bool = False  # there is a keyboard, and the game colours it


class Keys:
    """The keyboard, as far as it repeats what the tiles say."""

    def __init__(self, keys: Mapping[str, Colour], words: Sequence[str]) -> None:
        spare = [colour for key, colour in keys.items() if key not in "".join(words)]
        self.unused = min(spare, key=lambda one: sum(difference(one, other) for other in spare), default=None)
        self.marked = {key: c for key, c in keys.items() if self.unused and difference(c, self.unused) > SAME * 0.7}
        self.seen = set(keys) if self.marked else set()

    def belying(self, words: Sequence[str], marks: Sequence[str], meanings: Mapping[Colour, str]) -> str:
        """A key has the best colour that its letter has had; but some apps show the last, so only better is odd."""
        tiles = (tile for word, row in zip(words, marks, strict=False) for tile in zip(word, row, strict=True))
        best = dict(sorted((letter, MARKS.index(mark)) for letter, mark in tiles))
        odd, marks_misses = [], any(key in self.marked for key, mark in best.items() if MARKS[mark] == "-")
        for key in sorted(self.seen):
            if key in best and MARKS[best[key]] == "-" and not marks_misses:  # some apps only dim its letter
                continue
            if key not in self.marked or key not in best:
                odd += [key] * ((key in best) != (key in self.marked))
            elif near := [m for colour, m in meanings.items() if difference(colour, self.marked[key]) < SAME]:
                odd += [key] * (MARKS.index(near[0]) > best[key])
        return "".join(odd)


def read_colours(
    words: Sequence[str],
    tiles: Sequence[Sequence[Colour]],
    blanks: Sequence[Colour],
    keyboard: Mapping[str, Colour],
    likelihood: Callable[[Sequence[str]], float],
) -> Colouring | None:
    """`likelihood` weighs marks for the first words.

    `blanks` are the page's colour and an empty tile's, in a game whose last row may not yet be entered.
    """
    palette: list[Colour] = []
    for colour in (colour for row in tiles for colour in row):
        palette += [colour] * all(difference(colour, known) > SAME for known in palette)
    if len(palette) > MOST_COLOURS:
        return None
    rows = [[min(palette, key=lambda known: difference(known, colour)) for colour in row] for row in tiles]
    keys = Keys(keyboard, words)
    is_mixed = any(min(difference(known, colour) for known in palette) > SAME / 2 for row in tiles for colour in row)

    weights: dict[tuple[str, ...], float] = {}
    odd_keys, shared = {}, {}
    typed = _chance_typed(rows, blanks)
    for entered, prior in ((rows, 1 - typed), (rows[:-1], typed)) if typed else ((rows, 1),):
        used = list(dict.fromkeys(colour for row in entered for colour in row))
        usual = [_usual_meanings(colour) for colour in used]
        for codes in product(MARKS, repeat=len(used)):
            weight = prior * SHARED_MEANING ** (len(codes) - len(set(codes)))
            weight *= float(np.prod([chances[code] for chances, code in zip(usual, codes, strict=True)]))
            if weight > 1e-9:
                meanings = dict(zip(used, codes, strict=True))
                marks = tuple("".join(meanings[colour] for colour in row) for row in entered)
                shared[marks] = len(set(codes)) < len(codes)
                odd_keys[marks] = keys.belying(words, marks, meanings)
                weights[marks] = weight * likelihood(marks) * KEY_MISMATCH ** min(len(odd_keys[marks]), 5)
    if not weights:
        return None
    best = max(weights, key=weights.__getitem__)
    total, as_many = sum(weights.values()), sum(weights[marks] for marks in weights if len(marks) == len(best))
    is_borne_out = keys.seen and any(map(vividness, palette))  # in a grey picture, the keys are no clearer
    chance = min(weights[best] / as_many, SHARED_CHANCE if shared[best] or (is_mixed and not is_borne_out) else 1)
    return Colouring(best, chance, as_many / total, odd_keys[best], bool(keys.seen))


def by_hue(tiles: Sequence[Sequence[Colour]]) -> Colouring:
    """A mere guess, tile by tile."""
    marks = ("".join(max(MARKS, key=_usual_meanings(colour).__getitem__) for colour in row) for row in tiles)
    return Colouring(tuple(marks), chance=0)


def vividness(colour: Colour) -> float:
    """From 0 for a grey, however tinted, to 1."""
    return float(np.interp(np.hypot(*lab(colour)[1:]), [13, 24], [0, 1]))


def _usual_meanings(colour: Colour) -> dict[str, float]:
    hue, vivid = 360 * colorsys.rgb_to_hsv(*colour)[0], vividness(colour)
    dull = {"G": 1e-4, "Y": 1e-4, "-": 1}
    return {mark: vivid * float(np.interp(hue, _HUES, _BY_HUE[mark])) + (1 - vivid) * dull[mark] for mark in MARKS}


def _chance_typed(rows: Sequence[Sequence[Colour]], blanks: Sequence[Colour]) -> float:
    """That the last row is not yet entered. Such a row is of one colour, which is mostly an empty tile's."""
    if not rows or not blanks or len(set(rows[-1])) > 1:
        return 0.0
    colour = rows[-1][0]
    earlier = {known for row in rows[:-1] for known in row}
    if min(difference(colour, blank) for blank in blanks) < SAME / 2:
        return 0.3 if colour in earlier else 0.999
    if colour in earlier:
        return 1e-6
    has_grey = any(vividness(known) < 0.5 for known in earlier)
    return 1e-4 if vividness(colour) > 0.5 else 0.99 if has_grey else 0.02
