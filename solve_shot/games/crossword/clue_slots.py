"""Which slot each printed clue is for. A list runs through the slots in order, which mends a misread number."""

import re
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import replace
from itertools import chain, groupby, repeat, takewhile

import numpy as np

from solve_shot.games.crossword.clue_layout import ENUMERATION, LABEL, Paragraph, size_of, unglued
from solve_shot.vision.lattice import Lattice

Slot = tuple[str, int]  # A or D, and its number
Placing = tuple[float, dict[Slot, Paragraph]]  # with its merit

# The merits of giving a paragraph a slot.
SAME_NUMBER, OTHER_NUMBER, NO_NUMBER = 2.0, -0.9, -0.6
SAME_LENGTH, OTHER_LENGTH = 1.5, -1.6
SAME_WAY, OTHER_WAY = 0.3, -0.6  # as the heading over it, which may be only one of several tabs
IN_ITS_PLACE = 1.2  # by counting from the heading
LEAP = -1.6  # over slots that have no clue
TURN = -0.7  # more, if that leap is from across to down
MIDWAY = -1.2  # it has no number, and begins in mid-sentence
CONVINCING = 3.4  # in all: more than one stray number can earn
_SOLUTIONS = re.compile(r"(?:[;:,.] ?\d{1,2} ?[A-Z][a-z]+){2}")  # of an earlier puzzle: 1 Heady; 2 Tomato; 3 Fez
_NUMBERED_SENTENCE = re.compile(r"\d+\W{1,3}[A-Z]\S*( [a-z]\S*){2}")
_KEYS = re.compile("wert[yz]|zerty|sdf|xcv", re.IGNORECASE)
_NO_CLUE = re.compile(
    r"cross ?word|puzzle|\b(level|pack|no\.?) \d|\b(hints?|reveal|clues)\b|^by "
    r"|\d:\d\d|\b20\d\d[-/.]|\d, 20\d\d|\wday\W+\w+\W+\w*\d",  # a time or a date
    re.IGNORECASE,
)
_BUTTONS = re.compile(
    r"(\W*(back|menu|home|done|next|prev(ious)?|undo|check|clear|erase|delete|reset|save|submit|rebus|pencil|pause"
    r"|help|settings|print|more|easy|medium|hard|all|word|letter|grid|across|down)\b)+\W*",
    re.IGNORECASE,
)


def place_clues(columns: Sequence[Sequence[Paragraph]], lengths: Mapping[Slot, int]) -> dict[Slot, Paragraph]:
    """Where lists compete for a slot, as another puzzle's may, it goes to the first of those that fit well."""
    slots = sorted(lengths)
    lists = [column for column in columns if any(paragraph.number or paragraph.is_heading for paragraph in column)]
    fits = [_with_lost(_fit(column, slots, lengths), column, slots) for column in lists]
    placed: dict[Slot, Paragraph] = {}
    for merit, clues in sorted(fits, key=lambda fit: -min(fit[0] / (len(fit[1]) + 1), 1.3)):
        rivalled = len(clues.keys() & placed.keys()) > max(1, len(clues) / 2)
        if merit >= CONVINCING and not rivalled:
            placed = clues | placed
    return placed


def _with_lost(placing: Placing, column: Sequence[Paragraph], slots: Sequence[Slot]) -> Placing:
    """Where the list skips slots, their clues may have been taken for more lines of the one before."""
    merit, clues = placing
    whole: dict[Slot, Paragraph] = {}
    for slot, paragraph in clues.items():
        later = [other for other in slots if other[0] == slot[0] and other > slot]
        lost = list(takewhile(lambda other: other not in clues, later))
        skipped = len(lost) < len(later)
        lost *= len(clues) > 1
        parts = unglued(paragraph, column, len(lost), sure=skipped)
        if skipped and len(parts) <= len(lost):  # which of the slots they are for is not known
            parts = unglued(paragraph, column, len(lost), sure=False)[:1]
        whole.update(zip([slot, *lost], parts, strict=False))
        merit -= LEAP * (skipped and len(parts) > 1)
    return merit, whole


def _fit(column: Sequence[Paragraph], slots: Sequence[Slot], lengths: Mapping[Slot, int]) -> Placing:
    """The best way to give the paragraphs slots in rising order, leaving out any, and its merit."""
    best: list[Placing] = [(-np.inf, {})] * len(slots)  # of those that end at each slot
    for paragraph, heading, counted in _under_headings(column, slots):
        leap: Placing = 0.0, {}  # the best that ends two slots back or more
        before, best = best, []
        for place, slot in enumerate(slots):
            if place and slot[0] != slots[place - 1][0]:
                leap = max((0.0, {}), (leap[0] + TURN, leap[1]), key=lambda way: way[0])
            merit, clues = max(leap, before[place - 1] if place else leap, key=lambda way: way[0])
            merit += _merit(paragraph, heading, slot, lengths[slot]) + IN_ITS_PLACE * (slot == counted)
            passed = before[place][0] - 0.5 * bool(paragraph.number), before[place][1]
            best.append((merit, clues | {slot: paragraph}) if merit > passed[0] else passed)
            if place and before[place - 1][0] + LEAP > leap[0]:
                leap = before[place - 1][0] + LEAP, before[place - 1][1]
    return max(best, key=lambda way: way[0], default=(0, {}))


def _under_headings(
    column: Sequence[Paragraph], slots: Sequence[Slot]
) -> Iterator[tuple[Paragraph, str | None, Slot | None]]:
    """Each with its heading, and its slot by counting from that."""
    heading = None
    for are_headings, run in groupby(column, key=lambda paragraph: paragraph.is_heading):
        if are_headings:
            heading = [*run][-1].direction
            continue
        paragraphs = list(filter(_may_be_clue, run))
        counted = _counted(paragraphs, [slot for slot in slots if slot[0] == heading])
        for paragraph, slot in zip(paragraphs, chain(counted, repeat(None)), strict=False):
            yield paragraph, heading, None if paragraph.number else slot


def _counted(paragraphs: Sequence[Paragraph], slots: Sequence[Slot]) -> Sequence[Slot]:
    """The first slots, as far as a number bears out the count, or the list's ending with them does."""
    pairs = list(takewhile(lambda pair: pair[0].number in (None, pair[1][1]), zip(paragraphs, slots, strict=False)))
    if len(pairs) == len(paragraphs) == len(slots):
        return slots
    return slots[: max((place for place, (paragraph, _) in enumerate(pairs) if paragraph.number), default=1)]


def _may_be_clue(paragraph: Paragraph) -> bool:
    """It is no bare number or length, no earlier puzzle's solution, and no answer as typed so far."""
    text = paragraph.text
    typed = not paragraph.number and text.isupper() and len(text) < 4 * len(text.split())
    return not (LABEL.fullmatch(text) or ENUMERATION.fullmatch(text) or _SOLUTIONS.search(text) or typed)


def _merit(paragraph: Paragraph, heading: str | None, slot: Slot, length: int) -> float:
    direction, number = slot
    merit = NO_NUMBER if not paragraph.number else SAME_NUMBER if paragraph.number == number else OTHER_NUMBER
    merit += MIDWAY * paragraph.is_midway
    if given := paragraph.length:
        merit += SAME_LENGTH if given == length else OTHER_LENGTH
    if paragraph.direction and paragraph.number == number:
        return merit + (SAME_NUMBER if paragraph.direction == direction else -np.inf)
    return merit + (0 if not heading else SAME_WAY if heading == direction else OTHER_WAY)


def clue_in_bar(
    paragraphs: Sequence[Paragraph], chosen: Sequence[Slot], lengths: Mapping[Slot, int], lattice: Lattice
) -> dict[Slot, Paragraph]:
    """The likeliest line near the grid, if its label and its length leave just one of the chosen slots."""
    numbers = {number for _, number in chosen}
    if not chosen:  # then it must have a number, and be plainly a sentence
        paragraphs = [p for p in paragraphs if _NUMBERED_SENTENCE.match(p.text) and not _NO_CLUE.search(p.text)]
        paragraphs = [p for p in paragraphs if any(p.number == number for _, number in lengths)]
    bar = max(paragraphs, key=lambda paragraph: _as_bar(paragraph, numbers, lattice), default=None)
    if not bar or _as_bar(bar, numbers, lattice) <= 0:
        return {}
    chosen = chosen or [slot for slot in lengths if slot[1] == bar.number]
    slots = [slot for slot in chosen if bar.length in (None, lengths[slot]) and bar.direction in (None, slot[0])]
    slots = [slot for slot in slots if slot[1] == bar.number] or slots
    if all(bar.number != number for _, number in slots) and not bar.direction:
        bar = replace(bar, number=None)  # as in "24 hours"
    return {slots[0]: bar} if len(slots) == 1 else {}


def _as_bar(paragraph: Paragraph, numbers: Set[int], lattice: Lattice) -> float:
    """How much it is like the clue in an app's bar: above 0 if it may be."""
    (left, top), (right, bottom) = lattice.outline.min(axis=0), lattice.outline.max(axis=0)
    first, last, text = paragraph.lines[0], paragraph.lines[-1], paragraph.text
    words = [
        w for line in paragraph.lines for w in line.words if re.search(r"[^\W\d]{2}", w.text) and w.confidence > 0.4
    ]
    keys = len(text) < 3 * len(text.split()) or _KEYS.search(text.replace(" ", ""))
    if not words or keys or paragraph.is_heading or LABEL.fullmatch(text) or _BUTTONS.fullmatch(text):
        return 0
    if paragraph.number in numbers:
        return 9
    aside = max(left - first.box.right, first.box.left - right, 0)
    distance = (max(top - last.box.bottom, first.box.top - bottom, 0) + aside) / (right - left)
    small = size_of(first) < 0.02 * (right - left)
    doubts = (
        4 * bool(_NO_CLUE.search(text))
        + 0.8 * bool(paragraph.number)
        + 2 * small
        + text.isupper() / 2
        + 1.5 * bool(aside)
    )
    return float(1.3 + min(len(words), 4) / 2 + 2 * bool(paragraph.length) - 3.5 * distance - doubts)
