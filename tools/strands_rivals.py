"""Near misses of a Strands answer, of the kinds that boards allow now and then.

Few real boards have a close rival, too few to learn from. So each answer is also set against all the rivals that some
board might have had.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise, permutations

import numpy as np

from solve_shot.solvers.board import Board, Path
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.lexicon import NO_WORD, Trie, built_in
from solve_shot.solvers.strands.candidates import Rules
from solve_shot.solvers.strands.explore import Cover
from solve_shot.solvers.strands.features import Features, theme_word_features
from solve_shot.solvers.strands.pieces import Pieces, Strands
from solve_shot.solvers.strands.ranking import cover_features
from solve_shot.solvers.strands.shapes import shape_features
from solve_shot.solvers.trace import Neighbours, Tracer

OF_TILES = re.compile("shape|side|crosses|spans|ambiguous")  # in the names of features
LEAST_ZIPF = 2.0  # of an anagram
LONGEST_REROUTED = 6  # longer words seldom have anagrams

Wording = tuple[tuple[str, ...], ...]  # the folded pieces of the spangram, then of each word


class _Told(Tracer):
    """Finds the words that it is told to, on the tiles that it is told."""

    def __init__(self, board: Board, told: Iterable[tuple[str, Path]]) -> None:
        super().__init__(board, ENGLISH)
        self._found = [(number, path) for word, path in told if (number := built_in().find(word)) != NO_WORD]

    def words(self, trie: Trie, neighbours: Neighbours | None = None) -> Iterator[tuple[int, Path]]:
        return iter(self._found)


def near_misses(answer: Cover, pieces: Pieces, rules: Rules) -> list[Features]:
    """Choices, each with the answer as its first option."""
    words = Strands.of(pieces, answer.words)
    short = [
        words.entry(place) for place in np.flatnonzero((words.sizes <= LONGEST_REROUTED) & (words.part_counts == 1))
    ]
    return [_reworded(answer, pieces, rules), *(_rerouted(entry.word, entry.path, rules) for entry in short)]


def _rerouted(word: str, path: Path, rules: Rules) -> Features:
    """Every way through a word's tiles, as an anagram might take."""
    board = rules.puzzle.board
    routes = [route for route in permutations(path) if all(b in board.neighbours[a] for a, b in pairwise(route))]
    told = Pieces(_Told(board, ((ENGLISH.fold(word), route) for route in routes)), built_in(), [])
    strands = Strands(told, np.arange(len(routes))[:, None])
    return theme_word_features(strands) | shape_features(strands, "word")


def _reworded(answer: Cover, pieces: Pieces, rules: Rules) -> Features:
    """Other words, judged on what does not depend on the tiles."""
    true = tuple(tuple(map(pieces.spelling, parts)) for parts in (answer.spangram, *answer.words))
    true = tuple(tuple(map(ENGLISH.fold, parts)) for parts in true)
    near = (*_swapped(true), *_anagrammed(true), *_with_s_moved(true))
    wordings = [true, *(one for one in near if min(len("".join(parts)) for parts in one) >= rules.shortest)]
    board, words = rules.puzzle.board, sorted({word for wording in wordings for parts in wording for word in parts})
    told = Pieces(_Told(board, ((word, tuple(board.tiles)[: len(word)]) for word in words)), built_in(), [])
    piece_of = {ENGLISH.fold(told.spelling(piece)): piece for piece in range(len(told))}
    numbered = ([tuple(map(piece_of.__getitem__, parts)) for parts in wording] for wording in wordings)
    features = cover_features([Cover(spangram, tuple(rest), ()) for spangram, *rest in numbered], told, rules)
    return {name: values * (not OF_TILES.search(name)) for name, values in features.items()}


def _changed(wording: Wording, strand: int, place: int, word: str) -> Wording:
    parts = wording[strand]
    return (*wording[:strand], (*parts[:place], word, *parts[place + 1 :]), *wording[strand + 1 :])


def _swapped(true: Wording) -> Iterator[Wording]:
    """A theme word is taken for part of the spangram."""
    for place, part in enumerate(true[0]):
        for strand, (word, *more) in enumerate(true[1:], 1):
            if not more:
                yield _changed(_changed(true, 0, place, word), strand, 0, part)


def _anagrammed(true: Wording) -> Iterator[Wording]:
    for strand, parts in enumerate(true):
        for place, word in enumerate(parts):
            others = (other for other in _anagrams().get("".join(sorted(word)), ()) if other != word)
            yield from (_changed(true, strand, place, other) for other in others)


def _with_s_moved(true: Wording) -> Iterator[Wording]:
    pieces = [(strand, place, word) for strand, parts in enumerate(true) for place, word in enumerate(parts)]
    for (strand, place, giver), (other_strand, other_place, taker) in permutations(pieces, 2):
        if giver.endswith("S") and NO_WORD not in (built_in().find(giver[:-1]), built_in().find(taker + "S")):
            yield _changed(_changed(true, strand, place, giver[:-1]), other_strand, other_place, taker + "S")


@cache
def _anagrams() -> dict[str, list[str]]:
    by_letters = defaultdict(list)
    for word in map(built_in().word, np.flatnonzero(built_in().zipf >= LEAST_ZIPF).tolist()):
        by_letters["".join(sorted(word))].append(word)
    return by_letters
