"""Cutting the writing around a grid into what may be the entries of its list, each with its likeliest place there."""

import math
import re
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import groupby
from typing import NamedTuple

from solve_shot.games.wordsearch.sightlines import LETTER_EVIDENCE, Sightlines, plain
from solve_shot.vision.writing.box import Box
from solve_shot.vision.writing.phrases import Phrase, Word
from solve_shot.vision.writing.spelling import Spelling

MOST_WORDS = 4  # in one entry
NO_EVIDENCE = -6.0
_FIGURES = re.compile(r"\W+|(?=.*\d)[\W\dOo]+")  # a clock's or a score's zeros are often read as letters


class Candidate(NamedTuple):
    words: tuple[Word, ...]
    place: slice | None  # in the sightlines
    cost: float  # of the writing and those cells being the same: 0 if both were read alike
    evidence: float  # the log of the odds that it is not there by chance
    phrase: Phrase

    @property
    def text(self) -> str:
        """Without the number, bullet or comma that sets it in its list."""
        text = " ".join(word.text for word in self.words).upper()
        return re.sub(r"^[IL][.)] ?(?=\w\w)|^[\W\d]+|[\W\d]+$|[()]", "", text)

    @property
    def box(self) -> Box:
        return reduce(Box.union, (word.box for word in self.words))

    @property
    def confidence(self) -> float:
        return min(word.confidence for word in self.words)

    @property
    def struck(self) -> bool:
        return max(self.words, key=lambda word: len(word.text)).struck

    @property
    def spelling(self) -> Spelling:
        return Spelling([word.frames for word in self.words])


def find_candidates(phrases: Sequence[Phrase], lines: Sightlines) -> list[Candidate]:
    cuts = (_without_notes(_best_cut(phrase, lines)) for phrase in phrases)
    return [candidate for cut in cuts for candidate in _with_strangers_joined(cut)]


def _without_notes(candidates: list[Candidate]) -> list[Candidate]:
    """What follows an entry in brackets explains it, unless the grid holds the two as one."""
    return [c for place, c in enumerate(candidates) if not (place and c.words[0].text.startswith("("))]


def _best_cut(phrase: Phrase, lines: Sightlines) -> list[Candidate]:
    """The way to group a phrase's words that the grid bears out best."""
    words = tuple(word for word in phrase.words if not _FIGURES.fullmatch(word.text))
    best: list[tuple[float, list[Candidate]]] = [(0, [])]  # for each number of words from the start
    for stop in range(1, len(words) + 1):
        cuts = []
        for start in reversed(range(max(0, stop - MOST_WORDS), stop)):
            if start < stop - 1 and words[start].text.endswith((",", ":")):
                break
            last = _placed(Candidate(words[start:stop], None, 0, NO_EVIDENCE, phrase), lines)
            if last.place or start == stop - 1:
                merit = max(last.evidence, -0.7 * len(last.text), -3) if last.place else -min(0.7 * len(last.text), 3)
                cuts.append((best[start][0] + merit, [*best[start][1], last]))
        best.append(max(cuts, key=lambda cut: cut[0]))
    return best[-1][1]


def _placed(candidate: Candidate, lines: Sightlines) -> Candidate:
    letters, cost = plain(candidate.text), 0.0
    if len(letters) < 2:
        return candidate
    if not (place := lines.place_of(letters)):
        if lines.share_held(letters) < 0.25 and (
            len(candidate.words) > 1 or (len(letters) > 6 and candidate.confidence > 0.95)
        ):
            return candidate
        place, cost = lines.likeliest_place(candidate.spelling)
        if len(candidate.words) > 1 and place.stop - place.start <= len(letters) - len(
            min((w.text for w in candidate.words), key=len)
        ):
            return candidate  # it lies there only without one of its words
    return at(candidate, place, cost, lines)


def at(candidate: Candidate, place: slice, cost: float, lines: Sightlines) -> Candidate:
    """The candidate in this place, unless chance explains that far better."""
    evidence = LETTER_EVIDENCE * (place.stop - place.start) - math.log(len(lines.text)) - cost
    if evidence < (-1 if cost > 2 else NO_EVIDENCE):
        return candidate
    return candidate._replace(place=place, cost=cost, evidence=evidence)


def _with_strangers_joined(candidates: list[Candidate]) -> Iterator[Candidate]:
    """Words side by side that the grid lacks are one sentence, or one entry. A lone letter is a bullet."""
    for placed, group in groupby(candidates, key=lambda candidate: bool(candidate.place)):
        run = list(group)
        if placed:
            yield from run
        elif (
            len(words := tuple(word for candidate in run for word in candidate.words)) > 1
            or len(words[0].text) > 1
            or len(candidates) == 1
        ):
            yield run[0]._replace(words=words)
