"""Which slot each printed clue is for. A list runs through the slots in order, which mends a misread number."""

import re
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from solve_shot.games.crossword.clue_layout import LABEL, Paragraph, size_of
from solve_shot.vision.lattice import Lattice

Slot = tuple[str, int]  # A or D, and its number
Placing = tuple[float, dict[Slot, Paragraph]]  # with its merit

# The merits of giving a paragraph a slot.
SAME_NUMBER, OTHER_NUMBER, NO_NUMBER = 2.0, -0.9, -0.6
SAME_LENGTH, OTHER_LENGTH = 1.5, -1.6
SAME_WAY, OTHER_WAY = 0.3, -0.6  # as the heading over it, which may be only one of several tabs
LEAP = -1.6  # over slots that have no clue
CONVINCING = 3.4  # in all: more than one stray number can earn
_SOLUTIONS = re.compile(r"(?:[;:,.] ?\d{1,2} ?[A-Z][a-z]+){2}")  # of an earlier puzzle: 1 Heady; 2 Tomato; 3 Fez
_KEYS = re.compile("wert[yz]|zerty|sdf|xcv", re.IGNORECASE)
_NO_CLUE = re.compile(
    r"cross ?word|puzzle|\d:\d\d|\b20\d\d\W|\b(hints?|check|reveal|level|clues)\b|^by ", re.IGNORECASE
)


def place_clues(columns: Sequence[Sequence[Paragraph]], lengths: Mapping[Slot, int]) -> dict[Slot, Paragraph]:
    """Where lists compete for a slot, as another puzzle's may, it goes to the first of those that fit well."""
    slots = sorted(lengths)
    fits = [_fit(column, slots, lengths) for column in columns if any(paragraph.number for paragraph in column)]
    placed: dict[Slot, Paragraph] = {}
    for merit, clues in sorted(fits, key=lambda fit: -min(fit[0] / (len(fit[1]) + 1), 1.3)):
        rivalled = len(clues.keys() & placed.keys()) > max(1, len(clues) / 2)
        if merit >= CONVINCING and not rivalled:
            placed = clues | placed
    return placed


def _fit(column: Sequence[Paragraph], slots: Sequence[Slot], lengths: Mapping[Slot, int]) -> Placing:
    """The best way to give the paragraphs slots in rising order, leaving out any, and its merit."""
    best: list[Placing] = [(-np.inf, {})] * len(slots)  # of those that end at each slot
    for paragraph, heading in _under_headings(column):
        leap: Placing = 0.0, {}  # the best that ends two slots back or more
        before, best = best, []
        for place, slot in enumerate(slots):
            merit, clues = max(leap, before[place - 1] if place else leap, key=lambda way: way[0])
            merit += _merit(paragraph, heading, slot, lengths[slot])
            passed = before[place][0] - 0.5 * bool(paragraph.number), before[place][1]
            best.append((merit, clues | {slot: paragraph}) if merit > passed[0] else passed)
            if place and before[place - 1][0] + LEAP > leap[0]:
                leap = before[place - 1][0] + LEAP, before[place - 1][1]
    return max(best, key=lambda way: way[0], default=(0, {}))


def _under_headings(column: Sequence[Paragraph]) -> Iterator[tuple[Paragraph, str | None]]:
    heading = None
    for paragraph in column:
        if paragraph.is_heading:
            heading = paragraph.direction
        elif not LABEL.fullmatch(paragraph.text) and not _SOLUTIONS.search(paragraph.text):
            yield paragraph, heading


def _merit(paragraph: Paragraph, heading: str | None, slot: Slot, length: int) -> float:
    direction, number = slot
    merit = NO_NUMBER if not paragraph.number else SAME_NUMBER if paragraph.number == number else OTHER_NUMBER
    if given := paragraph.length:
        merit += SAME_LENGTH if given == length else OTHER_LENGTH
    if paragraph.direction and paragraph.number == number:
        return merit + (SAME_NUMBER if paragraph.direction == direction else -np.inf)
    return merit + (0 if not heading else SAME_WAY if heading == direction else OTHER_WAY)


def clue_in_bar(paragraphs: Sequence[Paragraph], slot: Slot, lattice: Lattice) -> Paragraph | None:
    """The highlighted slot's clue: the one with its number, or else the nearest words over or under the grid."""
    (left, top), (right, bottom) = lattice.outline.min(axis=0), lattice.outline.max(axis=0)

    def merit(paragraph: Paragraph) -> float:
        first, last = paragraph.lines[0], paragraph.lines[-1]
        words = [
            word
            for line in paragraph.lines
            for word in line.words
            if re.search(r"[^\W\d]{2}", word.text) and word.confidence > 0.4
        ]
        keys = len(paragraph.text) < 3 * len(paragraph.text.split()) or _KEYS.search(paragraph.text.replace(" ", ""))
        if not words or keys or paragraph.is_heading or first.box.right < left or first.box.left > right:
            return 0
        if paragraph.number == slot[1]:
            return 9
        distance = max(top - last.box.bottom, first.box.top - bottom, 0) / (right - left)
        small = size_of(first) < 0.02 * (right - left)
        doubts = (
            4 * bool(_NO_CLUE.search(paragraph.text))
            + 1.5 * bool(paragraph.number)
            + 2 * small
            + paragraph.text.isupper()
        )
        return float(1 + min(len(words), 4) / 2 - 5 * distance - doubts)

    return max((paragraph for paragraph in paragraphs if merit(paragraph) > 0), key=merit, default=None)
