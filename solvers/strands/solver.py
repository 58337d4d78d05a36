"""From a puzzle to its answer: search, widen the search if need be, rank, and admit doubt."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

import numpy as np

from solvers import meaning
from solvers.answer import Answer, Entry, Solution
from solvers.errors import InputError, TooLargeError
from solvers.language import ENGLISH
from solvers.puzzle import Puzzle
from solvers.search import Search
from solvers.strands.candidates import Candidates, Found
from solvers.strands.features import fitted, score
from solvers.strands.layout import best
from solvers.strands.locks import place_locks
from solvers.strands.pieces import Pieces
from solvers.strands.ranking import cover_features
from solvers.trace import Tracer

MIN_LENGTH = 4


def solve(puzzle: Puzzle, search: Search) -> Answer:
    lexicon = search.lexicon
    tracer = Tracer(puzzle.board, puzzle.language, search.expired)
    pieces = Pieces(tracer, lexicon, place_locks(puzzle.lock, tracer))
    meanings = meaning.load() if puzzle.language == ENGLISH else None
    candidates = Candidates(puzzle, pieces, search.min_length or MIN_LENGTH, fitted(False))
    found = candidates.search(1, search.expired)
    if not found.covers:
        return Answer("unsolved", message="No cover was found. Check the letters and the count.")
    scores = score(cover_features(found, puzzle.theme, meanings), fitted(bool(meanings)))
    covers = [found.covers[place] for place in best(scores, search.top)]
    return Answer(
        "solved", tuple((*map(found.words.entry, c.words), found.spangrams.entry(c.spangram, True)) for c in covers)
    )
