"""Reading letters at known spots with two readers, the letter net and Tesseract. Where they differ there is doubt."""

import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solve_shot.vision.picture import Picture, Pixels
from solve_shot.vision.scene import UNREAD
from solve_shot.vision.writing import sheet
from solve_shot.vision.writing.net import (
    ACCENTS,
    CLASSES,
    COMPOSED,
    DIGIT,
    QU,
    SEVERAL,
    SLASH,
    Floats,
    classify_patches,
)
from solve_shot.vision.writing.patches import Spot, cut_patches, halved, isolate
from solve_shot.vision.writing.tesseract import Tesseract

__all__ = ["Predictions", "Reader", "Spot", "see", "settle"]

NET_ALONE = 0.97  # the net's chance that settles a letter by itself
BEYOND_VOTES = 0.99  # and the one that holds even against Tesseract, which then need not be asked
TOGETHER = 0.8  # or, with Tesseract's agreement, the two readers' together
VOTE_WEIGHT = 2.5  # how much likelier each of Tesseract's votes makes a letter
MOST_RIVALS = 6
_CAPITALS = CLASSES[:26]
_ALIKE_IN_BOTH = np.array([1 if c in "CKMOPSUVWXYZ" else 0.01 if c in "IL" else 0.05 for c in _CAPITALS], np.float32)


@dataclass(frozen=True)
class Reader:
    """How one image's writing is read."""

    accented: str = ""  # the accented capitals to expect; others must be plain to see
    tesseract: Tesseract = field(default_factory=Tesseract)
    ballots: dict[str, list[sheet.Ballot]] = field(default_factory=dict)  # those cast so far, by the letter expected


class Letter(NamedTuple):
    """The first fields of a `SeenCell`."""

    text: str
    confidence: float
    chances: Mapping[str, float]
    doubtful: bool


class Predictions(NamedTuple):
    """What the letter net makes of some spots."""

    patches: Pixels
    chances: Floats  # of each of `net.CLASSES`
    accents: Floats

    def only(self, which: NDArray[np.bool_]) -> "Predictions":
        return Predictions(self.patches[which], self.chances[which], self.accents[which])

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


def settle(predictions: Predictions, reader: Reader, *, second_opinion: bool = True) -> list[Letter]:
    """Of spots that are known to hold writing, so that an O is not taken for a zero."""
    chances, lower = in_one_case(predictions.chances)
    evidence = predictions.letter + predictions.digit + predictions.chances[:, SEVERAL]
    present = evidence > 0.05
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
        else Letter(UNREAD, 0.0, ranked(chances[i]), doubtful=True)
        for i in range(len(chances))
    ]


def in_one_case(chances: Floats) -> tuple[Floats, bool]:
    """The chances of A to Z, given that a board is in one case: that is what tells I from l."""
    upper, lower = chances[:, :26], chances[:, 26:QU]
    as_upper, as_lower = (
        np.log(case.sum(axis=1) + 0.5 * chances[:, CLASSES.index(bar)] + 0.05).sum()
        for case, bar in ((upper, "l"), (lower, "I"))
    )
    is_lower = bool(as_lower > as_upper)
    own, other = (lower, upper) if is_lower else (upper, lower)
    merged = own + other * _ALIKE_IN_BOTH
    bar, misread = ("L", "I") if is_lower else ("I", "L")
    merged[:, _CAPITALS.index(bar)] += other[:, _CAPITALS.index(misread)]
    merged += 1e-7
    return np.asarray(merged / merged.sum(axis=1, keepdims=True), np.float32), is_lower


def ranked(chances: Floats) -> dict[str, float]:
    """The likeliest few of A to Z, in order."""
    return {_CAPITALS[place]: float(chances[place]) for place in np.argsort(-chances)[:MOST_RIVALS].tolist()}


def _letter(chances: Floats, evidence: float, tally: Counter[str]) -> Letter:
    joint = chances
    if tally:
        votes = np.array([tally[c] for c in _CAPITALS], np.float32)
        joint = (chances + 1e-3 * (votes > 0)) * np.float32(VOTE_WEIGHT) ** votes
    texts = ranked(joint / joint.sum())
    best, confidence = next(iter(texts.items()))
    net_alone = float(chances[_CAPITALS.index(best)]) * evidence
    if 2 * tally[best] > tally.total():
        doubtful = confidence < TOGETHER or net_alone < 0.3
    else:
        outvoted = tally.total() - tally[best] > 1
        doubtful = net_alone < (BEYOND_VOTES if outvoted else NET_ALONE)
    return Letter(best, confidence * evidence, texts, doubtful)


def _accented(letter: Letter, chances: Floats, reader: Reader) -> Letter:
    if chances[0] > 0.999:
        return letter
    forms = [unicodedata.normalize("NFC", COMPOSED.get(form := letter.text + accent, form)) for accent in ACCENTS]
    unexpected = 0.05 if reader.accented else 0.002
    priors = [1 if form == letter.text or form in reader.accented else unexpected * (len(form) == 1) for form in forms]
    weighed, own = chances * priors / (chances @ priors + 1e-9), letter.chances[letter.text]
    shares = {forms[place]: own * float(weighed[place]) for place in np.argsort(-weighed)[:2] if weighed[place] > 0.01}
    texts = shares | {text: chance for text, chance in letter.chances.items() if text != letter.text}
    best = forms[int(weighed.argmax())]
    return Letter(best, letter.confidence * float(weighed.max()), texts, letter.doubtful or bool(weighed.max() < 0.8))
