"""Reading letters at known spots with two readers, the letter net and Tesseract. Where they differ there is doubt."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from solve_shot.vision.grid import EMPTY, Letter
from solve_shot.vision.picture import Picture, Pixels
from solve_shot.vision.writing import sheet
from solve_shot.vision.writing.net import ACCENTS, CLASSES, DIGIT, QU, SEVERAL, SLASH, Floats, classify_patches
from solve_shot.vision.writing.patches import Spot, cut_patches, halved, isolate
from solve_shot.vision.writing.tesseract import Tesseract

__all__ = ["Predictions", "Reader", "Spot", "see", "settle"]

SURE_ALONE = 0.97  # the net's chance that settles a letter by itself
BEYOND_VOTES = 0.999  # and the one that holds even against Tesseract, which then need not be asked
SURE_TOGETHER = 0.8  # or, with Tesseract's agreement, the two readers' together
VOTE_WEIGHT = 2.5  # how much likelier each of Tesseract's votes makes a letter
_CAPITALS = CLASSES[:26]


@dataclass(frozen=True)
class Reader:
    """How one image's writing is read."""

    accented: str = ""  # the accented capitals to expect; others must be plain to see
    tesseract: Tesseract = field(default_factory=Tesseract)
    ballots: dict[str, list[sheet.Ballot]] = field(default_factory=dict)  # those cast so far, by the letter expected


class Predictions(NamedTuple):
    """What the letter net makes of some spots."""

    patches: Pixels
    chances: Floats  # of each of `net.CLASSES`
    accents: Floats

    @property
    def letter(self) -> Floats:
        return np.asarray(self.chances[:, :QU].sum(axis=1))

    @property
    def clarity(self) -> Floats:
        """The chance of the likeliest letter, in either case."""
        bars = self.chances[:, CLASSES.index("I")] + self.chances[:, CLASSES.index("l")]
        return np.asarray(np.maximum((self.chances[:, :26] + self.chances[:, 26:QU]).max(axis=1), bars))

    @property
    def several(self) -> Floats:
        return np.asarray(self.chances[:, QU : SLASH + 1].sum(axis=1))

    @property
    def digit(self) -> Floats:
        return self.chances[:, DIGIT]


def see(picture: Picture, spots: Sequence[Spot]) -> Predictions:
    patches = cut_patches(picture, spots)
    return Predictions(patches, *classify_patches(halved(patches)))


def settle(
    predictions: Predictions, reader: Reader, *, second_opinion: bool = True, lettered: float = 0.5
) -> list[Letter]:
    """`lettered` is the share of such spots that hold a letter; at nearly 1, an O is not taken for a zero."""
    chances, lower = in_one_case(predictions.chances)
    evidence = (
        predictions.letter + predictions.digit * (lettered > 0.9) + predictions.chances[:, SEVERAL] * (lettered > 0.9)
    )
    present = evidence * lettered > (1 - evidence) * (1 - lettered)
    tallies: list[Counter[str]] = [Counter() for _ in chances]
    open_to_votes = present & (chances.max(axis=1) * evidence < BEYOND_VOTES)
    if second_opinion and open_to_votes.any():
        # Tesseract reads a line better than a letter, so some of the sure ones go with them.
        company = np.flatnonzero(present & ~open_to_votes)[: max(0, sheet.LINE_LENGTH - int(open_to_votes.sum()))]
        places = np.concatenate([np.flatnonzero(open_to_votes), company])
        freed = {
            int(i): found[0] for i, found in zip(places, isolate(predictions.patches[places]), strict=True) if found
        }
        guesses = "".join(CLASSES[chances[i].argmax() + 26 * lower] for i in freed)
        if wanted := int(open_to_votes[list(freed)].sum()):
            voted = sheet.votes(list(freed.values()), guesses, wanted, reader.tesseract, reader.ballots)
            for i, tally in zip(freed, voted, strict=True):
                tallies[i] = tally
    return [
        _accented(_letter(chances[i], float(evidence[i]), tallies[i]), predictions.accents[i], reader)
        if present[i]
        else Letter(EMPTY, 1 - float(evidence[i]), _ranked(chances[i])[:3], doubtful=bool(evidence[i] > 0.15))
        for i in range(len(chances))
    ]


def in_one_case(chances: Floats) -> tuple[Floats, bool]:
    """The chances of A to Z, given that a board is in one case: that is what tells I from l."""
    upper, lower = chances[:, :26], chances[:, 26:QU]
    is_lower = bool(np.log(lower.sum(axis=1) + 0.05).sum() > np.log(upper.sum(axis=1) + 0.05).sum())
    own, other = (lower, upper) if is_lower else (upper, lower)
    merged = own + other * np.array([1 if letter in "CKMOPSUVWXYZ" else 0.05 for letter in _CAPITALS], np.float32)
    bar, misread = ("L", "I") if is_lower else ("I", "L")
    merged[:, _CAPITALS.index(bar)] += other[:, _CAPITALS.index(misread)]
    merged += 1e-7
    return np.asarray(merged / merged.sum(axis=1, keepdims=True), np.float32), is_lower


def _ranked(chances: Floats) -> tuple[str, ...]:
    return tuple(_CAPITALS[place] for place in np.argsort(-chances)[:4])


def _letter(chances: Floats, evidence: float, tally: Counter[str]) -> Letter:
    joint = (chances + 1e-3) * np.float32(VOTE_WEIGHT) ** np.array([tally[c] for c in _CAPITALS], np.float32)
    best, *others = _ranked(joint)
    confidence, net_alone = float(joint.max() / joint.sum()), float(chances[_CAPITALS.index(best)]) * evidence
    if 2 * tally[best] > tally.total():
        doubtful = confidence < SURE_TOGETHER or net_alone < 0.3
    else:
        outvoted = tally.total() - tally[best] > 1
        doubtful = net_alone < (BEYOND_VOTES if outvoted else SURE_ALONE)
    return Letter(best, confidence * evidence, tuple(others), doubtful)


def _accented(letter: Letter, chances: Floats, reader: Reader) -> Letter:
    forms = [unicodedata.normalize("NFC", letter.text + accent) for accent in ACCENTS]
    unexpected = 0.05 if reader.accented else 0.002
    priors = [1 if form == letter.text or form in reader.accented else unexpected * (len(form) == 1) for form in forms]
    weighed = chances * priors / (chances @ priors + 1e-9)
    best, second = (forms[place] for place in np.argsort(-weighed)[:2])
    if weighed.max() < 0.8:
        return Letter(best, letter.confidence * float(weighed.max()), (second, *letter.runners_up[:2]), doubtful=True)
    return letter._replace(text=best)
