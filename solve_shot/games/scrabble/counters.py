"""The numbers that a screen shows beside the board: the two scores, and how many tiles are left in the bag."""

import re
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from solve_shot.vision.writing.box import Box
from solve_shot.vision.writing.phrases import Phrase

SURE = 0.9
LONGEST_CAPTION = 4  # words; a number among more is part of a sentence
POINTS_A_TILE = (0.8, 8)  # the least and the most that a game's scores come to, for each point on the board's tiles
_BAG = re.compile(
    r"\b(?:bag|(?:tile|letter|lettre|pi[eè]ce|tuile|ficha|letra|pe[cç]a|tessere|stein|buchstabe|brick|brikk|bokst)\w*)",
    re.IGNORECASE,
)
_PLAYER = re.compile(r"\b(?:you|me|moi|vous|yo|tú|ich|du|ik|jij|jag|jeg|io|eu|você)\b", re.IGNORECASE)


class _Number(NamedTuple):
    value: int
    box: Box
    phrase: Phrase


class Counters:
    """`in_bag` and `held` are what the board leaves in the bag and on the opponent's rack."""

    def __init__(self, text: Sequence[Phrase], in_bag: int, held: int) -> None:
        self.captions = [phrase for phrase in text if len(phrase.words) <= LONGEST_CAPTION]
        self.numbers = [
            _Number(int(word.text), word.box, phrase)
            for phrase in self.captions
            for word in phrase.words
            if re.fullmatch(r"[0-9]{1,3}", word.text) and word.confidence > SURE
        ]
        self.in_bag, self.held = in_bag, held
        named = [found for phrase in self.captions if _BAG.search(phrase.text) and (found := self._beside(phrase))]
        agreeing = [number for number in named if number.value in (in_bag, in_bag + held)]
        self._bag = next(iter(agreeing + named), None)
        self.numbers = [number for number in self.numbers if number not in named]

    def _beside(self, caption: Phrase) -> _Number | None:
        """The number in a caption; or else the nearest that is just over or under it, or further along its line."""
        box = caption.box

        def is_beside(number: _Number) -> bool:
            across, down = abs(number.box.x - box.x), abs(number.box.y - box.y)
            is_stacked = across < box.width / 2 + box.height and down < 3 * box.height
            return len(number.phrase.words) == 1 and (is_stacked or (down < box.height / 2 and across < 3 * box.width))

        own = [number for number in self.numbers if number.phrase is caption]
        near = own or filter(is_beside, self.numbers)
        return min(near, key=lambda n: abs(n.box.x - box.x) + 10 * abs(n.box.y - box.y), default=None)

    @property
    def bag(self) -> int | None:
        """Some apps count the opponent's tiles with the bag's. A bare number counts only if it agrees."""
        if self._bag:
            return self.in_bag if self._bag.value == self.in_bag + self.held else self._bag.value
        return self.in_bag if self.in_bag > 10 and any(n.value == self.in_bag for n in self.numbers) else None

    def scores(self, tile_points: int) -> tuple[int, ...]:
        """Two like numbers in a row or a column that the board's tiles could have made, if only two are.

        The player's is the one nearer to a word such as You, and otherwise the first.
        """
        least, most = (tile_points * times for times in POINTS_A_TILE)
        last = [number for number in self.numbers if number.box in [word.box for word in number.phrase.words[-2:]]]
        pairs = [
            pair
            for pair in combinations(last, 2)  # one with more words after it counts something else
            if _are_alike(pair[0].box, pair[1].box) and 0 < least <= pair[0].value + pair[1].value <= most
        ]
        pairs = [pair for pair in pairs if self.in_bag not in (pair[0].value, pair[1].value)] or pairs
        if len(pairs) != 1:
            return ()
        players = [phrase.box for phrase in self.captions if _PLAYER.search(phrase.text)]

        def distance(number: _Number) -> tuple[float, float]:
            gaps = (abs(number.box.x - box.x) + 3 * abs(number.box.y - box.y) for box in players)
            return min(gaps, default=0), number.box.x + number.box.y

        return tuple(number.value for number in sorted(pairs[0], key=distance))


def _are_alike(one: Box, other: Box) -> bool:
    height = max(one.height, other.height)
    is_column = min(abs(one.right - other.right), abs(one.x - other.x)) < height and abs(one.y - other.y) < 5 * height
    return min(one.height, other.height) > 0.75 * height and (is_column or abs(one.y - other.y) < height / 2)
