"""Making the word finder's rough boxes whole: it may stop a letter short, or cut a widely spaced word in pieces."""

from functools import reduce
from typing import NamedTuple

import cv2
import numpy as np

from solve_shot.vision.nets import Floats
from solve_shot.vision.picture import Pixels
from solve_shot.vision.writing.box import Box, merged
from solve_shot.vision.writing.line_net import MARGIN

# In the writing's heights.
REACH = 2.2  # the most that a box grows at each end
LETTER_GAP = 0.28
SPACE = 0.6
NUMBER_REACH = 5.5
LONGEST = 14  # a line may curve, so a longer one is read in parts


class Stretch(NamedTuple):
    """A word, or a few that stand close. Where it slopes, its box is as at its middle."""

    box: Box
    slope: float = 0.0
    contrast: float = 1.0


def completed(stretch: Stretch, rgb: Pixels) -> Stretch:
    """With the ink that goes on from its ends, and its contrast."""
    box = stretch.box
    margin, left = 1 + round(0.12 * box.height), max(0, round(box.left - REACH * box.height))
    top = max(0, round(box.top) - margin)
    band = rgb[top : round(box.bottom) + margin, left : round(box.right + REACH * box.height)].astype(np.int16)
    start, stop = round(box.left) - left, min(round(box.right) - left, band.shape[1])
    if len(band) <= 2 * margin or start >= stop:
        return stretch
    ground = np.sort(np.concatenate([band[0, start:stop], band[-1, start:stop], *band[:, start:stop:8]]), axis=0)
    ink = np.abs(band - ground[len(ground) // 2]).sum(axis=2)
    columns = ink[margin:-margin].max(axis=0)
    contrast = float(np.sort(columns[start:stop])[(stop - start) * 3 // 4]) + 1
    over, under = (np.convolve(row > 0.4 * contrast, np.ones(5))[2:-2] > 0 for row in ink[[0, -1]])
    rule = over & under  # it passes the writing by, as a frame does
    inked = ((columns > 0.36 * contrast) & (columns < 1.6 * contrast) & ~rule).tolist()
    gap = max(1, int(LETTER_GAP * box.height))
    start, stop = start - _more(inked[:start][::-1], gap), stop + _more(inked[stop:], gap)
    return Stretch(box._replace(left=left + start, width=stop - start), stretch.slope, contrast)


def _more(inked: list[bool], gap: int) -> int:
    """How many of these columns are of the same word. Ink that does not end among them is of something else."""
    taken = 0
    for place, has_ink in enumerate(inked, 1):
        if has_ink:
            taken = place
        elif place - taken > gap:
            return taken
    return 0


def tightened(stretch: Stretch, strip: Floats) -> Stretch | None:
    """Around the ink that lies wholly inside its strip, if that is much smaller: it may have taken in a drawing."""
    _, tops, _, heights, _ = (stats := cv2.connectedComponentsWithStats((strip > 0.45).view(np.uint8))[2][1:]).T
    inside = stats[(tops > 0) & (tops + heights < len(strip)) & (heights > len(strip) / 5)]
    if len(inside) < 2:
        return None
    box = stretch.box
    scale, margin = box.height * (1 + 2 * MARGIN) / len(strip), MARGIN * box.height
    start, end = inside[:, :2].min(axis=0), (inside[:, :2] + inside[:, 2:4]).max(axis=0)
    (left, top), (width, height) = (scale * start).tolist(), (scale * (end - start)).tolist()
    tight = Box(box.left - 2 * margin + left, box.top - margin + top, width, height)
    smaller = tight.height < 0.88 * box.height or tight.width < box.width - 0.4 * box.height
    return stretch._replace(box=tight) if smaller and tight.width > 0.5 * box.width else None


def number_before(stretch: Stretch, rgb: Pixels) -> Stretch | None:
    """What may be a list's number, before a line. The word finder passes over a digit or two that stand apart."""
    box = stretch.box
    middle, left = box.y - stretch.slope * box.width / 2, max(0, round(box.left - NUMBER_REACH * box.height))
    top = max(0, round(middle - 0.9 * box.height))
    band = rgb[top : round(middle + 0.9 * box.height), left : max(0, round(box.left))]
    if box.width < 1.3 * box.height or min(band.shape[:2]) < 4:
        return None
    ink = np.abs(band - np.median(band[:, -round(1.5 * box.height) :], axis=(0, 1))).sum(axis=2)
    faintest = 0.45 * ink[len(ink) // 4 : -len(ink) // 4, -round(2.5 * box.height) :].max()
    stats = cv2.connectedComponentsWithStats((ink > max(faintest, 45)).view(np.uint8))[2][1:, :4].tolist()
    marks = [Box(left + x, top + y, w, h) for x, y, w, h in stats if x and y and x + w < ink.shape[1]]
    marks = [m for m in marks if abs(m.y - middle) < 0.35 * box.height and 0.45 < m.height / box.height < 1.25]
    marks = [mark for mark in marks if max(other.right for other in marks) - mark.right < 1.4 * box.height]
    return Stretch(reduce(Box.union, marks)) if marks else None


def whole_words(stretches: list[Stretch]) -> list[Stretch]:
    """A dimmed word stays apart from a bright one, beside which it could not be read."""
    return merged(stretches, _goes_on, _together)


def _together(one: Stretch, other: Stretch) -> Stretch:
    """The wider of the two sets the height, but for room for ascenders and descenders."""
    wider, whole = max(one, other, key=lambda stretch: stretch.box.width), one.box.union(other.box)
    room = 0.3 * wider.box.height if wider.box.width < 5 * wider.box.height else 0.12 * wider.box.height
    top, bottom = max(whole.top, wider.box.top - room), min(whole.bottom, wider.box.bottom + room)
    return wider._replace(box=whole._replace(top=top, height=bottom - top))


def _goes_on(one: Stretch, other: Stretch) -> bool:
    first, second = one.box, other.box
    low, high = sorted((first.height, second.height))
    if second.left < first.right - 0.15 * low and abs(first.y - second.y) < 0.3 * high and high < 1.7 * low:
        return True  # they share a letter
    if max(abs(first.top - second.top), abs(first.bottom - second.bottom)) > 0.55 * low:
        return False
    gap, length = (
        (end - start) / first.height for start, end in ((first.right, second.left), (first.left, second.right))
    )
    close = gap < LETTER_GAP / 2 or (gap < SPACE and length < LONGEST)
    return close and 0.7 < one.contrast / other.contrast < 1.4
