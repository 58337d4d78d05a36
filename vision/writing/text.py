"""Finding and reading the writing around a board: word lists, themes, counts."""

from functools import reduce
from itertools import compress
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from solve_shot.vision.lattice import Lattice
from solve_shot.vision.picture import Picture, Pixels, resized
from solve_shot.vision.writing.glyphs import Glyphs
from solve_shot.vision.writing.net import SEVERAL
from solve_shot.vision.writing.tesseract import Tesseract, Word

LINE_HEIGHT = 26  # on Tesseract's sheet
WORD_GAP = 0.8  # in heights: a space is less, and the gap between columns more
WIDE_WORD_GAP = 1.25  # a typewriter's space, which counts only between plain letters
# How much writing is read, as its length over its height. A larger board has a longer list.
LEAST_BUDGET = 260
BUDGET_PER_CELL = 1.8
MAX_GLYPHS = 4000


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def x(self) -> float:
        return self.left + self.width / 2

    @property
    def y(self) -> float:
        return self.top + self.height / 2

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height


class Phrase(NamedTuple):
    """Words that stand together on one line."""

    words: tuple[Word, ...]
    box: Box
    strikes: tuple[range, ...]  # the columns of `ink` through which a line ran
    ink: Pixels  # light on black, LINE_HEIGHT high but for its margin
    unmended: "Phrase | None" = None  # with its lines left in, which sometimes reads better

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    def is_struck(self, word: Word) -> bool:
        return any((word.left + word.right) // 2 in columns for columns in self.strikes)

    @property
    def confidence(self) -> float:
        return min((word.confidence for word in self.words), default=0.0)


def find_phrases(picture: Picture, glyphs: Glyphs, board: Lattice | None) -> list[Phrase]:
    """The phrases outside the board, in reading order and not yet read."""
    middle = np.array([picture.width, picture.height]) / 2
    if board:
        places, middle = board.places(glyphs.centres), board.corners.mean(axis=0)
        glyphs = glyphs[((places < -0.45) | (places > np.array([board.height, board.width]) - 0.55)).any(axis=1)]
    glyphs = glyphs[np.argsort(np.linalg.norm(glyphs.centres - middle, axis=1))[:MAX_GLYPHS]]

    lines = _distinct([whole for line in _distinct(_lines(glyphs)) if (whole := _completed(picture, line))])
    # A list stands near its board, and its lines are short.
    lines.sort(key=lambda line: float(np.hypot(line.box.x - middle[0], line.box.y - middle[1])) + line.box.width)
    budget = max(LEAST_BUDGET, BUDGET_PER_CELL * len(board.cells)) if board else 2 * LEAST_BUDGET
    affordable = np.cumsum([line.box.width / line.box.height for line in lines]) < budget
    crops = ((around(picture.grey, line.box), line) for line in compress(lines, affordable))
    return _in_reading_order([phrase_of(~crop if line.dark else crop, line.box) for crop, line in crops])


def read_phrases(phrases: list[Phrase], tesseract: Tesseract) -> list[Phrase]:
    inks = [form.ink for phrase in phrases for form in (phrase, phrase.unmended) if form]
    lines = iter(tesseract.read(inks, prose=True))

    def read(phrase: Phrase) -> Phrase:
        return phrase._replace(words=tuple(next(lines)), unmended=phrase.unmended and read(phrase.unmended))

    return list(map(read, phrases))


class _Line(NamedTuple):
    box: Box
    dark: bool
    clear: float  # how many plain letters it has
    merit: float  # and how much writing of any kind


def _lines(glyphs: Glyphs) -> list[_Line]:
    """Runs of like glyphs side by side. Each joins the run whose last glyph it best lines up with."""
    glyphs = glyphs[np.argsort(glyphs.boxes[:, 0])]
    groups: list[list[int]] = []
    ends = np.zeros((len(glyphs), 5))  # of each run: its right edge, top, bottom and darkness, and the gap it allows
    gaps = np.where(glyphs.letter + glyphs.digit > 0.9, WIDE_WORD_GAP, WORD_GAP)
    for index, ((left, top, width, height), dark) in enumerate(zip(glyphs.boxes.tolist(), glyphs.dark, strict=True)):
        rights, tops, bottoms, darks, allowed = ends[: len(groups)].T
        taller, shorter = np.maximum(bottoms - tops, height), np.minimum(bottoms - tops, height)
        shared = np.minimum(bottoms, top + height) - np.maximum(tops, top)
        near = (darks == dark) & (left - rights < np.minimum(allowed, gaps[index]) * taller) & (shared > 0.6 * shorter)
        if len(joinable := np.flatnonzero(near & (taller < 1.8 * shorter))):
            group = joinable[((np.maximum(left - rights, 0) / 3 - shared) / taller)[joinable].argmin()]
            groups[group].append(index)
            span = (top, top + height) if height > 0.8 * taller[group] else (tops[group], bottoms[group])
            ends[group] = max(rights[group], left + width), *span, dark, gaps[index]
        else:
            ends[len(groups)] = left + width, top, top + height, dark, gaps[index]
            groups.append([index])
    return [line for group in groups if (line := _line(glyphs[np.array(group)]))]


def _line(glyphs: Glyphs) -> _Line | None:
    if len(glyphs) > 3:  # rules and icons stand out above the letters and below them too
        tops, bottoms = glyphs.boxes[:, 1], glyphs.boxes[:, 1] + glyphs.heights
        slack = 0.2 * np.median(glyphs.heights)
        glyphs = glyphs[(tops > np.percentile(tops, 25) - slack) | (bottoms < np.percentile(bottoms, 75) + slack)]
    start, end = glyphs.boxes[:, :2].min(axis=0), (glyphs.boxes[:, :2] + glyphs.boxes[:, 2:]).max(axis=0)
    box = Box(*start.tolist(), *(end - start).tolist())
    widths = np.maximum(glyphs.boxes[:, 2] / box.height, 0.4)
    lettered = float((glyphs.letter + glyphs.chances[:, SEVERAL]) @ widths)
    if box.width < 1.2 * box.height or lettered < max(1, 0.35 * min(widths.sum(), 1.5 * box.width / box.height)):
        return None
    clear = (glyphs.letter > 0.8) & ~np.isin(glyphs.capitals, ["I", "L", "O", "D"])
    count = len(np.unique(np.round(glyphs.centres[clear, 0] / box.height * 2)))
    return _Line(box, bool(glyphs.dark[0]), count, count + 0.7 * min(lettered, box.width / box.height))


def _distinct(lines: list[_Line]) -> list[_Line]:
    """Of lines that overlap, the most like writing: the holes in a word's letters line up too, and so do buttons."""
    kept: list[_Line] = []
    for line in sorted(lines, key=lambda line: -line.merit):
        rivals = [other for other in kept if overlap(line.box, other.box) > 0.5]
        outdone = (line.clear > max(1, other.clear) or (line.merit > 1.5 and other.clear < 2) for other in rivals)
        if all(outdone) and all(other.box.height > 1.6 * line.box.height for other in rivals):
            kept = [other for other in kept if other not in rivals] + [line]
    return kept


def overlap(one: Box, other: Box) -> float:
    """The share of the smaller box that lies in the larger."""
    width = min(one.right, other.right) - max(one.left, other.left)
    height = min(one.bottom, other.bottom) - max(one.top, other.top)
    return max(width, 0) * max(height, 0) / min(one.width * one.height, other.width * other.height)


def _completed(picture: Picture, line: _Line) -> _Line | None:
    """The line with any letters at its ends that were not found as glyphs; None if it is only texture."""
    box, height = line.box, line.box.height
    top, left = max(0, round(box.top - 0.7 * height)), max(0, round(box.left - 4 * height))
    band = picture.grey[top : round(box.bottom + 0.7 * height), left : round(box.right + 4 * height)]
    band = ~band if line.dark else band
    own = band[round(box.top) - top : round(box.bottom) - top, round(box.left) - left : round(box.right) - left]
    level = cv2.threshold(own, 0, 255, cv2.THRESH_OTSU)[0]
    pen, paper = own[own > level], own[own <= level]
    if not pen.size or not paper.size or pen.mean() - paper.mean() < max(14, 2.8 * paper.std()):
        return None

    stats = cv2.connectedComponentsWithStats((band > level).view(np.uint8))[2][1:]
    marks = [Box(left + x, top + y, w, h) for x, y, w, h, _ in stats.tolist() if y > 0 and y + h < len(band)]
    marks = [mark for mark in marks if 0.5 < mark.height / height < 1.7 and abs(mark.y - box.y) < 0.35 * height]
    inside = [mark for mark in marks if box.left < mark.x < box.right]
    if sum(mark.width for mark in inside) > 0.45 * box.width:
        box = reduce(union, inside)  # a chip's rounded end may have passed for a letter
    for mark in sorted(marks, key=lambda mark: abs(mark.x - box.x)):
        if max(mark.left - box.right, box.left - mark.right) < 0.3 * height:
            box = union(box, mark)
    return line._replace(box=box)


def union(one: Box, other: Box) -> Box:
    left, top = min(one.left, other.left), min(one.top, other.top)
    return Box(left, top, max(one.right, other.right) - left, max(one.bottom, other.bottom) - top)


def around(pixels: Pixels, box: Box) -> Pixels:
    pad_x, pad_y = 0.25 * box.height, 0.2 * box.height
    top, left = max(0, round(box.top - pad_y)), max(0, round(box.left - pad_x))
    return pixels[top : round(box.bottom + pad_y), left : round(box.right + pad_x)]


def phrase_of(crop: Pixels, box: Box) -> Phrase:
    """The phrase, not yet read, in what lies `around` a box. Its writing is lighter than its ground."""
    grey = resized(crop, LINE_HEIGHT / box.height)
    level = cv2.threshold(grey, 0, 255, cv2.THRESH_OTSU)[0]
    paper, pen = np.median(grey[grey <= level]), np.percentile(grey[grey >= level], 70)
    ink = (grey - np.float32(paper)) / np.float32(max(pen - paper, 1))
    strikes = _strikes(ink)
    for _, columns in strikes:
        ink[:, columns] /= max(float(np.percentile(ink[:, columns], 95)), 0.3)  # struck words are often dimmed
    # The margins may hold the edge of whatever stands next to it.
    ink[:, : 3 * (box.left > 0.25 * box.height)] = ink[:, ink.shape[1] - 3 :] = 0
    spans = tuple(range(columns.start, columns.stop) for _, columns in strikes)
    phrase = Phrase((), box, spans, (255 * ink.clip(0, 1)).astype(np.uint8))
    mended = phrase.ink.copy()
    for rows, columns in strikes:
        mended[rows, columns] = np.minimum(mended[rows.start - 1], mended[rows.stop])[columns]  # what crosses goes on
    return phrase._replace(ink=mended, unmended=phrase) if strikes else phrase


def _strikes(ink: NDArray[np.float32]) -> list[tuple[slice, slice]]:
    """The rows and columns of each line through the words: a run along their middle that is longer than any letter."""
    first, last = round(0.32 * len(ink)), round(0.7 * len(ink))
    if first < 2 or last > len(ink) - 2:
        return []
    marked = np.pad(np.abs(ink[first:last]) > 0.22, ((0, 0), (1, 1))).view(np.uint8)
    length = int(np.clip(ink.shape[1] - 0.8 * LINE_HEIGHT, 1.3 * LINE_HEIGHT, 2 * LINE_HEIGHT - 1)) | 1
    runs = cv2.morphologyEx(marked, cv2.MORPH_OPEN, np.ones((1, length), np.uint8))
    stats = cv2.connectedComponentsWithStats(runs)[2][1:].tolist()
    # In blurred print the letters run together too, but not in one thin line of even strength.
    lines = [(x, y, w, h) for x, y, w, h, area in stats if area > 0.6 * w * h and h < 0.4 * LINE_HEIGHT]
    spans = [(slice(first + y - 1, first + y + h + 1), slice(x - 1, x + w - 1)) for x, y, w, h in lines]
    return [span for span in spans if np.abs(ink[span]).max(axis=0)[3:-3].min() > 0.4]


def _in_reading_order(phrases: list[Phrase]) -> list[Phrase]:
    rows: list[list[Phrase]] = []
    for phrase in sorted(phrases, key=lambda phrase: phrase.box.y):
        if not rows or phrase.box.y - rows[-1][0].box.y > 0.5 * phrase.box.height:
            rows.append([])
        rows[-1].append(phrase)
    return [phrase for row in rows for phrase in sorted(row, key=lambda phrase: phrase.box.left)]
