"""Answers with texts that describe them, searched by the words of a clue."""

import re
import unicodedata
import zlib
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.cache import Arrays
from solve_shot.solvers.crossword.clues.keys import Floats, Ints, find
from solve_shot.solvers.crossword.forms import stem
from solve_shot.solvers.lexicon.lexicon import keys_of

BLANK = "_"
MEASURES = ("likeness", "coverage", "pooled", "repeated", "same")
IDLE = frozenset(
    ("A", "AN", "THE", "OF", "TO", "IN", "OR", "AND", "FOR", "BY", "WITH", "THAT", "IS", "AS", "EG", BLANK)
)
_TERM_TYPE = "S16"
_DROPPED = re.compile(r"'S\b|['.\u0300-\u036f]")
_BLANKS = re.compile(r"_+|-{3,}")
_WORD = re.compile(r"[A-Z0-9]+|[_\n]")


def words_of(text: str) -> list[str]:
    """Its words in plain capitals, with each blank and each line break as a word too."""
    plain = unicodedata.normalize("NFKD", text.upper()).replace("\u2019", "'")
    return _WORD.findall(_BLANKS.sub(BLANK, _DROPPED.sub("", plain)))


def _terms_of(words: Sequence[str]) -> list[str]:
    """The words that tell, and those beside a blank once more, with the blank: `___ mater` gives _MATER and MATER."""
    terms = [word for word in words if word not in IDLE]
    if BLANK in words:
        at = words.index(BLANK)
        terms += [word + BLANK for word in words[max(at - 1, 0) : at]] + [BLANK + w for w in words[at + 1 : at + 2]]
    return terms


def _fingerprint(words: Sequence[str]) -> int:
    line = " ".join(words).encode()
    return zlib.crc32(line) << 31 ^ zlib.crc32(line[::-1])


def indexed(answers: Sequence[str], texts: Sequence[str], weights: Sequence[float] | None = None) -> Arrays:
    """An Index's arrays, from rows of a folded answer and a text of one line. A weight under 1 weakens its row."""
    rows = [line.split() for line in " ".join(words_of("\n".join(texts))).split("\n")]
    row_terms = [_terms_of(words) for words in rows]
    numbers: dict[str, int] = {}
    flat = np.array([numbers.setdefault(term, len(numbers)) for terms in row_terms for term in terms], np.intp)
    terms, stems = np.unique(np.array([stem(term) for term in numbers], _TERM_TYPE), return_inverse=True)
    owners = np.arange(len(rows)).repeat([len(terms) for terms in row_terms])
    posted_terms, postings = np.divmod(np.unique(stems[flat] * len(rows) + owners), len(rows))
    counts = np.bincount(posted_terms, minlength=len(terms))
    rarity = np.log((len(rows) + 1000) / counts).astype(np.float32)

    keys, row_answers = np.unique(keys_of(answers), return_inverse=True)
    fingerprints = np.array([_fingerprint(words) for words in rows], np.int64)
    order = np.argsort(fingerprints, kind="stable")
    # The commonest word with a stem stands for it where its meaning is looked up.
    words = np.zeros(len(terms), _TERM_TYPE)
    by_use = np.argsort(np.bincount(flat, minlength=len(numbers)), kind="stable")
    words[stems[by_use]] = np.array(list(numbers), _TERM_TYPE)[by_use]
    return {
        "keys": keys,
        "uses": np.bincount(row_answers).astype(np.int32),
        "answers": row_answers.astype(np.int32),
        "weights": np.ones(len(rows), np.float32) if weights is None else np.array(weights, np.float32),
        "norms": np.sqrt(np.bincount(postings, rarity[posted_terms] ** 2, len(rows))).astype(np.float32),
        "terms": terms,
        "words": words,
        "rarity": rarity,
        "starts": np.concatenate([[0], np.cumsum(counts)]),
        "postings": postings.astype(np.int32),
        "fingerprints": fingerprints[order],
        "fingerprinted": row_answers[order].astype(np.int32),
    }


class Index:
    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self.keys: NDArray[np.bytes_] = arrays["keys"]  # the answers, sorted
        self.uses: NDArray[np.int32] = arrays["uses"]  # how many texts each has

    def measure(self, words: Sequence[str], places: Ints, count: int) -> Floats:
        """How well `count` answers suit a clue's words: a row for each of MEASURES, from 0 to about 1.

        `places` has, for each of the keys, its column there, or -1.
        likeness: the cosine to the answer's nearest text; coverage: the most of the clue that one text has;
        pooled: what all of its texts have together; repeated: how often they have it; same: one is the very clue.
        """
        arrays, measures = self.arrays, np.zeros((len(MEASURES), count + 1), np.float32)
        likeness, coverage, pooled, repeated, same = measures
        if not words:
            return measures
        found = find(arrays["terms"], np.unique(np.array([stem(term) for term in _terms_of(words)], _TERM_TYPE)))
        rarities = np.append(arrays["rarity"], np.log(len(arrays["norms"]) + 1000))[found]
        touched, gains = [np.zeros(0, np.int32)], [np.zeros(0)]
        for term, rarity in zip(found[found >= 0], rarities[found >= 0], strict=True):
            rows = arrays["postings"][arrays["starts"][term] : arrays["starts"][term + 1]]
            rows = rows[places[arrays["answers"][rows]] >= 0]
            answers, times = np.unique(places[arrays["answers"][rows]], return_counts=True)
            pooled[answers] += rarity / rarities.sum()
            repeated[answers] += np.log(times) * rarity / rarities.sum() / 2
            touched.append(rows)
            gains.append(np.full(len(rows), rarity**2))
        rows, which = np.unique(np.concatenate(touched), return_inverse=True)
        shared = (np.bincount(which, np.concatenate(gains)) * arrays["weights"][rows]).astype(np.float32)
        answers, norm = places[arrays["answers"][rows]], np.linalg.norm(rarities)
        np.maximum.at(likeness, answers, shared / norm / arrays["norms"][rows])
        np.maximum.at(coverage, answers, shared / norm**2)

        first, last = arrays["fingerprints"].searchsorted(_fingerprint(words) + np.arange(2))
        same[places[arrays["fingerprinted"][first:last]]] = 1
        measures[:, -1] = 0  # the column of answers that are not wanted
        return measures
