"""The colours that a guess gets. Words are rows of letters' places in the alphabet."""

import numpy as np
from numpy.typing import NDArray

Letters = NDArray[np.uint8]

MARKS = "-YG"  # a colour's number is its place here
GREY, YELLOW, GREEN = range(3)


def colours(guesses: Letters, answers: Letters) -> NDArray[np.uint8]:
    """By tile, guess and answer: greens first, then yellows from the left while the answer has copies to spare."""
    tiles = range(guesses.shape[1])
    copies = np.zeros((256, len(answers)), np.int8)
    for tile in tiles:
        copies[answers[:, tile], np.arange(len(answers))] += 1
    green = guesses.T[:, :, None] == answers.T[:, None, :]
    result = np.empty(green.shape, np.uint8)
    for tile in tiles:
        spare = copies[guesses[:, tile]]
        for other in tiles:
            if other != tile and len(twice := np.flatnonzero(guesses[:, other] == guesses[:, tile])):
                spare[twice] -= green[other, twice] if other > tile else 1
        result[tile] = np.where(green[tile], GREEN, spare > 0)
    return result


def patterns(guesses: Letters, answers: Letters) -> NDArray[np.uint16]:
    """By guess and answer: one number for the colours of the whole row."""
    total = np.zeros((len(guesses), len(answers)), np.uint16)
    for tile in colours(guesses, answers):
        total *= len(MARKS)
        total += tile
    return total


def keeps_hints(guesses: Letters, earlier: Letters, marks: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """Hard mode: which guesses leave an earlier guess's greens in place, and use its yellows again."""
    kept = (guesses[:, marks == GREEN] == earlier[marks == GREEN]).all(axis=1)
    for letter, count in zip(*np.unique(earlier[marks != GREY], return_counts=True), strict=True):
        kept &= (guesses == letter).sum(axis=1) >= count
    return np.asarray(kept)
