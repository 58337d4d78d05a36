"""Tesseract's reading of chosen phrases. It is slower than the line net, but keeps case and punctuation."""

from collections.abc import Sequence

import numpy as np

from solve_shot.vision.picture import Picture, Pixels
from solve_shot.vision.writing.line_net import ink_of
from solve_shot.vision.writing.phrases import Phrase, crop_of
from solve_shot.vision.writing.tesseract import Tesseract

STRIP_HEIGHT = 38
_RIM = 3  # may hold the edge of whatever stands next to the phrase


def proofread(picture: Picture, tesseract: Tesseract, phrases: Sequence[Phrase]) -> list[str]:
    """Each one's text, which is empty where Tesseract saw none or failed."""
    lines = tesseract.read([_strip(picture, phrase) for phrase in phrases], prose=True)
    return [line.replace("\u2019", "'").replace("|", "I") for line in lines]


def _strip(picture: Picture, phrase: Phrase) -> Pixels:
    ink = ink_of(crop_of(picture, phrase.box, phrase.slope), STRIP_HEIGHT)[_RIM:-_RIM, _RIM:-_RIM]
    return np.asarray(255 * ink.clip(0, 1), np.uint8)
