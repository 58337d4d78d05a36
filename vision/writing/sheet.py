"""Tesseract's opinion of single letters. It misreads them alone, so they are set as lines of text, several times."""

import random
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher

import cv2
import numpy as np

from solve_shot.vision.picture import Pixels
from solve_shot.vision.writing.net import shape_of
from solve_shot.vision.writing.patches import CAP_HEIGHT
from solve_shot.vision.writing.tesseract import Tesseract

LINE_LENGTH = 14
MAX_SHAPES = 400
MAX_SET = 150  # letters on a sheet, past which each is set twice and not three times
SAME_SHAPE = 0.96  # cosine similarity
GAP = 5
_LOOKALIKES = str.maketrans("0158$|![]€¢¥", "OISBSIIIIECY")


def votes(masks: Sequence[Pixels], guesses: str, tesseract: Tesseract) -> list[Counter[str]]:
    """The capitals that each mask was read as. `guesses`, in their own case, serve only to set and align the lines."""
    twins = _twins(masks, guesses)
    shapes = sorted(set(twins))[:MAX_SHAPES]
    rng, lines = random.Random(0), []
    for _ in range(3 if 3 * len(shapes) <= MAX_SET else 2):
        order = rng.sample(shapes, len(shapes))
        count = -(-len(order) // LINE_LENGTH)
        lines += [order[start::count] for start in range(count)]

    lower = sum(map(str.islower, guesses)) > len(guesses) / 2
    strips = [_set_line([masks[i] for i in line], [guesses[i] for i in line]) for line in lines]
    tallies: dict[int, Counter[str]] = {twin: Counter() for twin in twins}
    for line, words in zip(lines, tesseract.read(strips, prose=False), strict=True):
        read = "".join(word.text for word in words).translate(_LOOKALIKES)
        read = (read.replace("I", "l") if lower else read.replace("l", "I")).upper()
        expected = "".join(guesses[i] for i in line).upper()
        for _, start, end, first, last in SequenceMatcher(None, expected, read, autojunk=False).get_opcodes():
            if end - start == last - first:
                for index, letter in zip(line[start:end], read[first:last], strict=True):
                    tallies[index][letter] += "A" <= letter <= "Z"
    return [+tallies[twin] for twin in twins]


def _twins(masks: Sequence[Pixels], guesses: str) -> list[int]:
    """For each mask, the first one that looks the same."""
    vectors = np.array([cv2.blur(shape_of(mask), (2, 2)).ravel() for mask in masks], np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    firsts: dict[str, list[int]] = {}
    twins = []
    for index, guess in enumerate(guesses):
        known = firsts.setdefault(guess, [])
        if not len(same := np.flatnonzero(vectors[known] @ vectors[index] > SAME_SHAPE)):
            known.append(index)
        twins.append(known[same[0] if len(same) else -1])
    return twins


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
