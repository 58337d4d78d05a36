"""Tesseract's opinion of single letters. It misreads them alone, so they are set as lines of text, several times."""

import random
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

import cv2
import numpy as np

from solve_shot.vision.picture import Pixels
from solve_shot.vision.writing.net import Floats, shape_of
from solve_shot.vision.writing.patches import CAP_HEIGHT
from solve_shot.vision.writing.tesseract import Tesseract

LINE_LENGTH = 14
MAX_SHAPES = 400
MAX_SET = 150  # letters on a sheet, past which each is set twice and not three times
SAME_SHAPE = 0.96  # cosine similarity
GAP = 5
_LOOKALIKES = str.maketrans("0158$|![]€¢¥", "OISBSIIIIECY")


class Ballot(NamedTuple):
    """What Tesseract made of one shape."""

    look: Floats  # a unit vector
    tally: Counter[str]


def votes(
    masks: Sequence[Pixels], guesses: str, wanted: int, tesseract: Tesseract, cast: dict[str, list[Ballot]]
) -> list[Counter[str]]:
    """The capitals that each mask was read as. `guesses`, in their own case, serve only to set and align the lines.

    Several finders may come upon the same letters, so there is no new reading if the first `wanted` are all in `cast`.
    """
    looks = np.array([cv2.blur(shape_of(mask), (2, 2)).ravel() for mask in masks], np.float32)
    looks /= np.linalg.norm(looks, axis=1, keepdims=True)
    ballots, fresh = list[Ballot](), dict[int, Ballot]()
    for index, (guess, look) in enumerate(zip(guesses, looks, strict=True)):
        known = [*cast.get(guess, ()), *(ballot for twin, ballot in fresh.items() if guesses[twin] == guess)]
        alike = next((ballot for ballot in known if ballot.look @ look > SAME_SHAPE), None)
        ballots.append(alike or fresh.setdefault(index, Ballot(look, Counter())))
    if min(fresh, default=wanted) < wanted:
        shapes = list(dict.fromkeys([*fresh, *range(min(len(masks), LINE_LENGTH))]))[:MAX_SHAPES]
        tallies = _tallies(masks, guesses, shapes, tesseract)
        for index, ballot in fresh.items():
            ballot.tally.update(tallies.get(index))
            cast.setdefault(guesses[index], []).append(ballot)
    return [ballot.tally for ballot in ballots]


def _tallies(masks: Sequence[Pixels], guesses: str, shapes: list[int], tesseract: Tesseract) -> dict[int, Counter[str]]:
    rng, lines = random.Random(0), []
    for _ in range(3 if 3 * len(shapes) <= MAX_SET else 2):
        order = rng.sample(shapes, len(shapes))
        count = -(-len(order) // LINE_LENGTH)
        lines += [order[start::count] for start in range(count)]

    lower = sum(map(str.islower, guesses)) > len(guesses) / 2
    strips = [_set_line([masks[i] for i in line], [guesses[i] for i in line]) for line in lines]
    tallies: dict[int, Counter[str]] = {shape: Counter() for shape in shapes}
    for line, text in zip(lines, tesseract.read(strips, prose=False), strict=True):
        read = text.replace(" ", "").translate(_LOOKALIKES)
        read = (read.replace("I", "l") if lower else read.replace("l", "I")).upper()
        expected = "".join(guesses[i] for i in line).upper()
        for _, start, end, first, last in SequenceMatcher(None, expected, read, autojunk=False).get_opcodes():
            if end - start == last - first:
                for index, letter in zip(line[start:end], read[first:last], strict=True):
                    tallies[index][letter] += "A" <= letter <= "Z"
    return {shape: +tally for shape, tally in tallies.items()}


def _set_line(masks: list[Pixels], guesses: list[str]) -> Pixels:
    baseline = int(1.5 * CAP_HEIGHT)
    strip = np.zeros((2 * CAP_HEIGHT, sum(mask.shape[1] + GAP for mask in masks)), np.uint8)
    left = 0
    for mask, guess in zip(masks, guesses, strict=True):
        height, width = mask.shape
        drop = CAP_HEIGHT // 4 if guess in "gjpqy" else max(height - CAP_HEIGHT, 0) if guess in "JQ" else 0
        strip[baseline + drop - height : baseline + drop, left : left + width] = mask
        left += width + GAP
    return np.asarray(cv2.GaussianBlur(strip[np.flatnonzero(strip.any(axis=1))[0] :], (3, 3), 0), np.uint8)
