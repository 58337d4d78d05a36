"""The writing around a board, as the line net reads it: word lists, themes, counts and clues."""

import re
import statistics
import unicodedata
from collections.abc import Iterator, Sequence
from functools import reduce
from typing import NamedTuple

import cv2
import numpy as np

from solve_shot.vision.lattice import Lattice
from solve_shot.vision.nets import Floats
from solve_shot.vision.picture import Picture, Pixels
from solve_shot.vision.writing.box import Box, merged
from solve_shot.vision.writing.line_net import MARGIN, NONE, SYMBOLS, Frames, frames_of, ink_of
from solve_shot.vision.writing.stretches import Stretch, number_before, tightened
from solve_shot.vision.writing.word_finder import find_stretches

BUDGET = 700  # how much writing is read, as its length over its height: some 120 words
PAGE_BUDGET = 3000  # where there may be a page of clues
LEGIBLE = 0.5  # of symbols that are less likely on average, some would lie in any grid by chance
SHAKY = 0.6  # a phrase that is read with less confidence is cut closer and read again
MOST_READ_AGAIN = 12
MOST_CAPTIONS = 60
WORD_GAP = 1.3  # in heights: even a typewriter's space is less
_WORD = re.compile(r"\d+[.)](?=[A-Z])|[^ ,]*[^ ,\d],|[^ ]+")

_MOSTLY_LETTERS = re.compile(r"0?[A-Z]+([015][A-Z]+)*[01]?(?<=...)\W?")
_LEANING = np.where(np.array(list(SYMBOLS)) == " ", 8, 1)  # the net is slow to see a narrow space
_AS_LETTERS = str.maketrans("015", "OIS")
_AS_DIGITS = str.maketrans("OILSBZG", "0115826", " .")


class Word(NamedTuple):
    text: str  # empty for a mark that could not be read
    confidence: float
    box: Box
    frames: Frames
    struck: bool
    size: float  # of its type, whichever letters it has
    pen: Sequence[float]  # red, green and blue
    ground: Sequence[float]


class Phrase(NamedTuple):
    """Words that stand together on one line."""

    words: tuple[Word, ...]
    box: Box
    slope: float = 0.0

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words if word.text)

    @property
    def confidence(self) -> float:
        return min(word.confidence for word in self.words)


def read_phrases(picture: Picture, board: Lattice | None, *, page: bool = False) -> list[Phrase]:
    """The phrases outside the board, in reading order. Past the budget, long lines and far ones are left out.

    On what may be a `page` of clues, more is read, and the lone numbers that stand before lines.
    """
    x, y = board.corners.mean(axis=0) if board else (picture.width / 2, picture.height / 2)
    stretches = find_stretches(picture, board, page=page)
    stretches.sort(key=lambda stretch: np.hypot(stretch.box.x - x, stretch.box.y - y) + stretch.box.width)
    lengths = np.cumsum([stretch.box.width / stretch.box.height + 2 for stretch in stretches])
    stretches = stretches[: np.searchsorted(lengths, PAGE_BUDGET if page else BUDGET)]
    phrases, strips = _read(picture, stretches)
    shaky = [n for n, phrase in enumerate(phrases) if len(phrase.text) > 2 and phrase.confidence < SHAKY][
        :MOST_READ_AGAIN
    ]
    again, _ = _read(picture, [tight for n in shaky if (tight := tightened(stretches[n], strips[n]))])
    again += _numbers(picture, phrases) if page else []
    return _in_lines(phrases + again)


def read_captions(picture: Picture, board: Lattice) -> list[Phrase]:
    """Only the print that is smaller than the board's cells, with no second look."""
    small = [stretch for stretch in find_stretches(picture, board) if stretch.box.height < board.pitch]
    return _in_lines(_read(picture, small[:MOST_CAPTIONS])[0])


def _in_lines(phrases: list[Phrase]) -> list[Phrase]:
    return in_reading_order(merged(_distinct(phrases), _goes_on, lambda one, other: phrase_of(one.words + other.words)))


def _numbers(picture: Picture, phrases: Sequence[Phrase]) -> list[Phrase]:
    wordy = [phrase for phrase in phrases if re.search(r"[^\W\d]{2}", phrase.text)]
    marks = filter(None, (number_before(Stretch(line.box, line.slope), picture.rgb) for line in wordy))
    read, _ = _read(picture, [mark for mark in marks if all(mark.box.overlap(line.box) < 0.5 for line in wordy)])
    words = (mark.words[0]._replace(text=mark.text.upper().translate(_AS_DIGITS), box=mark.box) for mark in read)
    return [phrase_of([word]) for word in words if re.fullmatch(r"[1-9]\d{0,2}[AD]?", word.text)]


def _read(picture: Picture, stretches: Sequence[Stretch]) -> tuple[list[Phrase], list[Floats]]:
    crops = [crop_of(picture, stretch.box, stretch.slope) for stretch in stretches]
    strips = list(map(ink_of, crops))
    return list(map(_phrase, stretches, crops, strips, frames_of(strips))), strips


def phrase_of(words: Sequence[Word]) -> Phrase:
    """The words as one line, which may slope."""
    boxes = [word.box for word in words]
    whole, slope = reduce(Box.union, boxes), 0.0
    if len(boxes) > 2 and boxes[-1].x - boxes[0].x > 6 * whole.height:
        slope = statistics.linear_regression([box.x for box in boxes], [box.y for box in boxes]).slope
    level = (box._replace(top=box.top - slope * (box.x - whole.x)) for box in boxes)
    return Phrase(tuple(words), reduce(Box.union, level), slope)


def crop_of(picture: Picture, box: Box, slope: float = 0.0) -> Pixels:
    """The box with its margins, made level."""
    width, height = round(box.width + 4 * MARGIN * box.height), round((1 + 2 * MARGIN) * box.height)
    corner = round(box.x - width / 2), round(box.y - height / 2 - slope * width / 2)
    matrix = np.array([[1, 0, corner[0]], [slope, 1, corner[1]]], np.float64)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    crop = cv2.warpAffine(picture.rgb, matrix, (width, height), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(crop, np.uint8)


def _phrase(stretch: Stretch, crop: Pixels, strip: Floats, frames: Frames) -> Phrase:
    colours = cv2.resize(crop, strip.shape[::-1])
    pen, ground = (cv2.mean(colours, (np.abs(strip - level) < 0.3).view(np.uint8))[:3] for level in (1, 0))
    read = list(_words(frames, stretch))
    size = stretch.box.height / _share_of_type("".join(text for text, *_ in read))
    return Phrase(tuple(Word(*word, size, pen, ground) for word in read), stretch.box, stretch.slope)


def _words(frames: Frames, stretch: Stretch) -> Iterator[tuple[str, float, Box, Frames, bool]]:
    """Each one's text, confidence, box and frames, and whether it is struck."""
    best = (frames.chances * _LEANING).argmax(axis=1)
    starts = np.flatnonzero((best != NONE) & (np.diff(best, prepend=NONE) != 0))  # of each symbol
    found = list(_WORD.finditer("".join(SYMBOLS[symbol] for symbol in best[starts])))
    peaks = np.maximum.reduceat(np.where(best == NONE, 0, frames.chances.max(axis=1)), starts)
    if not found or peaks.mean() < LEGIBLE:
        yield "", 0.0, stretch.box, frames, False
        return
    cuts = [0, *(starts[word.end()] for word in found[:-1]), len(best)]
    for word, start, stop in zip(found, cuts, cuts[1:], strict=False):
        own = starts[word.start() : word.end()]
        text = word[0].translate(_AS_LETTERS) if _MOSTLY_LETTERS.fullmatch(word[0]) else word[0]
        yield (
            unicodedata.normalize("NFC", _in_case(text, frames.lower[own])),
            float(peaks[word.start() : word.end()].min()),
            _part_of(stretch, *((own[[0, -1]] + 0.5) / len(best)).tolist()),
            frames.part(start, stop),
            bool(frames.struck[own].mean() > 0.5),
        )


def _part_of(stretch: Stretch, first: float, last: float) -> Box:
    """The box of a word whose first and last symbols were read at these shares of the stretch's crop."""
    box, margin = stretch.box, 2 * MARGIN * stretch.box.height
    left, right = (box.left - margin + share * (box.width + 2 * margin) for share in (first, last))
    left = box.left if left < box.left + box.height else left - 0.4 * box.height
    right = box.right if right > box.right - box.height else right + 0.4 * box.height
    return Box(left, box.top + stretch.slope * ((left + right) / 2 - box.x), max(right - left, 1), box.height)


def _in_case(text: str, lower: Floats) -> str:
    """In capitals, in small letters, or with one capital."""
    places = [place for place, symbol in enumerate(text) if symbol.isalpha()]
    if not places or lower[places[1:] or places].mean() < 0.5:
        return text
    least = 0.25 if text[places[0]] == "L" else 0.5  # a small l looks like a capital I, but a capital L is plain
    capitals = places[0] + int(lower[places[0]] < least)
    return text[:capitals] + text[capitals:].lower()


def _share_of_type(text: str) -> float:
    """How much of the type's size these letters reach over."""
    rises = 0.53 if re.fullmatch("[acemnorsuvwxzgpqy,.:-]+", text) else 0.72
    return rises + 0.2 * bool(re.search("[gjpqy(]", text))


def _distinct(phrases: list[Phrase]) -> list[Phrase]:
    """Of phrases that overlap, the one with the most that is legible."""
    kept: list[Phrase] = []
    for phrase in sorted(phrases, key=lambda phrase: -sum(len(word.text) * word.confidence for word in phrase.words)):
        if all(phrase.box.overlap(other.box) < 0.5 for other in kept):
            kept.append(phrase)
    return kept


def _goes_on(other: Phrase, phrase: Phrase) -> bool:
    """Whether only a space or a change of colour parts the two."""
    first, last = phrase.words[0], other.words[-1]
    low, high = sorted((first.box.height, last.box.height))
    near = abs(first.box.y - last.box.y) < 0.35 * high and phrase.box.left - other.box.right < WORD_GAP * high
    return near and high < 1.8 * low and bool(first.text and last.text)


def in_reading_order(phrases: Sequence[Phrase]) -> list[Phrase]:
    rows: list[list[Phrase]] = []
    for phrase in sorted(phrases, key=lambda phrase: phrase.box.y):
        if not rows or phrase.box.y - rows[-1][0].box.y > 0.5 * phrase.box.height:
            rows.append([])
        rows[-1].append(phrase)
    return [phrase for row in rows for phrase in sorted(row, key=lambda phrase: phrase.box.left)]
