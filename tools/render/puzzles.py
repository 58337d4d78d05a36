"""Seeded puzzles of each game with their answers, from the built-in lexicon unless words are given."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np

from solve_shot.puzzle import Puzzle
from solve_shot.solvers.answer import Entry, Solution
from solve_shot.solvers.board import EMPTY, HOLE, Board, Cell, Path
from solve_shot.solvers.lexicon import Trait, built_in
from solve_shot.solvers.lock import Lock
from tools.render import layouts, patterns


class Made(NamedTuple):
    puzzle: Puzzle
    answer: Solution = ()
    played: tuple[str, ...] = ()  # WordBrain's words that are gone from the board

    @property
    def spangram(self) -> str | None:
        return next((entry.word for entry in self.answer if entry.spangram), None)


def wordsearch(
    seed: int, height: int = 10, width: int = 10, *, count: int = 9, struck: int = 0, words: Sequence[str] = ()
) -> Made:
    rng = Random(seed)
    words = words or rng.sample(common_words(4, min(max(height, width), 9)), count)
    answer = layouts.in_lines(rng, words, height, width)
    listed = tuple(entry.word for entry in answer)
    board = _board(_filler(rng, height, width) | layouts.letters_of(answer))
    done = tuple(rng.sample(listed, min(struck, len(listed))))
    return Made(Puzzle("wordsearch", board, words=listed, struck=done), tuple(answer))


def boggle(seed: int, side: int = 4, *, tiles: Sequence[str] = (), word: str = "") -> Made:
    """The answer is one long word that is sure to be there. `tiles`, such as QU, U/M, SUB- or a hole, lie off it."""
    rng = Random(seed)
    word = word or rng.choice(common_words(side + 1, side + 3))
    entry = layouts.falling(rng, [word, *"_" * (side * side - len(word))], side)[0]
    letters = _filler(rng, side, side) | layouts.letters_of([entry])
    spare = rng.sample([cell for cell in letters if cell not in entry.path], len(tiles))
    return Made(Puzzle("boggle", _board(letters | dict(zip(spare, tiles, strict=True)))), (entry,))


def wordbrain(
    seed: int, side: int = 4, *, played: int = 0, hints: int = 0, words: Sequence[str] = (), lacking: int = 0
) -> Made:
    """The level after `played` words, with `hints` letters of the next one shown. It is a square, `lacking` some tiles.

    The board keeps its empty rows, as on the screen; the answer's paths are on the trimmed board, as in a result.
    """
    rng = Random(seed)
    entries = layouts.falling(rng, words or _adding_up(rng, side * side - lacking, 3), side)
    letters, waiting = layouts.letters_of(entries[played:]), entries[played:]
    standing = layouts.fallen(letters, side)
    board = _board({place: letters[tile] for place, tile in standing.items()}, side)
    top, left = board.trimmed()[1]
    places = {tile: (r - top, c - left) for (r, c), tile in standing.items()}
    answer = tuple(Entry(entry.word, tuple(places[tile] for tile in entry.path)) for entry in waiting)
    shown = tuple(entry.word[: hints * (entry is waiting[0])].ljust(len(entry.word), EMPTY) for entry in waiting)
    puzzle = Puzzle("wordbrain", board, lengths=tuple(map(len, shown)), hints=shown if hints else ())
    return Made(puzzle, answer, tuple(entry.word for entry in entries[:played]))


def strands(seed: int, *, found: int = 0, words: Sequence[str] = (), theme: str = "Odds and ends") -> Made:
    """Given words have 48 letters in all, and the spangram first."""
    rng = Random(seed)
    if not words:
        spangram = rng.choice(common_words(9, 11))
        words = [spangram, *_adding_up(rng, 48 - len(spangram), 4)]
    answer = layouts.covering(rng, words, 8, 6)
    locks = tuple(Lock(entry.word, entry.path) for entry in rng.sample(answer, found))
    board = _board(layouts.letters_of(answer))
    return Made(Puzzle("strands", board, theme=theme, count=len(answer), lock=locks), tuple(answer))


def lay_out(spangram: str, words: Sequence[str], width: int, seed: int = 0) -> tuple[Board, dict[str, Path]]:
    """A Strands board with none of a careful setter's habits, and each word's path. They must fill whole rows."""
    entries = layouts.covering(Random(seed), [spangram, *words], len(spangram + "".join(words)) // width, width)
    return _board(layouts.letters_of(entries)), {entry.word: entry.path for entry in entries}


def crossword(seed: int, side: int = 9, *, filled: int = 3, words: Sequence[str] = ()) -> Made:
    """A grid in which `filled` words are written."""
    rng = Random(seed)
    if not words:
        pool = common_words(3, min(side, 9))
        words = rng.sample(pool, min(len(pool), 30 * side))
    answer = layouts.criss_cross(rng, words, side, side * side)
    return Made(Puzzle("crossword", _unfilled(rng, answer, filled)), tuple(answer))


def blocked_crossword(seed: int, side: int = 13, *, filled: int = 0) -> Made:
    """A newspaper's pattern, with words written across in up to `filled` of its slots. It has no answer."""
    rng = Random(seed)
    tiles = dict.fromkeys(cells := patterns.blocked(rng, side, side), EMPTY)
    starts = [(r, c) for r, c in sorted(cells) if (r, c - 1) not in cells]
    for row, column in rng.sample(starts, min(filled, len(starts))):
        length = next(n for n in range(side + 1) if (row, column + n) not in cells)
        if 3 <= length <= 11:
            tiles |= {(row, column + n): letter for n, letter in enumerate(rng.choice(common_words(length, length)))}
    return Made(Puzzle("crossword", _board(tiles)), ())


def shaped(made: Made, seed: int) -> Made:
    """The word search cut to a shape, but for its words."""
    board = made.puzzle.board
    kept = (
        patterns.shaped(Random(seed), board.height, board.width, scattered=False)
        | layouts.letters_of(made.answer).keys()
    )
    return made._replace(puzzle=made.puzzle.changed(board=_board({cell: board.tiles[cell] for cell in kept})))


def fill_in(seed: int, side: int = 9, *, filled: int = 1, words: Sequence[str] = ()) -> Made:
    puzzle, answer, _ = crossword(seed, side, filled=filled, words=words)
    listed = sorted((entry.word for entry in answer), key=lambda word: (len(word), word))
    return Made(replace(puzzle, words=tuple(listed)), answer)


def wheel(seed: int, letters: int = 6, *, filled: int = 0, loose: bool = False, words: Sequence[str] = ()) -> Made:
    """Given words have first the one that uses the whole ring. `loose` gives slots in place of a crossword."""
    rng = Random(seed)
    while len(words) < min(4, letters - 1):
        longest = rng.choice(common_words(letters, letters))
        shorter = [word for word in common_words(3, max(3, letters - 1)) if {*word} <= {*longest} and word != longest]
        words = [longest, *(word for word in reversed(shorter) if Counter(word) <= Counter(longest))]
    ring = "".join(rng.sample(words[0], len(words[0])))
    if not loose:
        answer = layouts.criss_cross(rng, words, len(ring) + 2, 7)
        return Made(Puzzle("wheel", _unfilled(rng, answer, filled), wheel=ring), tuple(answer))
    chosen = sorted(words[:6], key=len)
    hints = tuple(word if place < filled else EMPTY * len(word) for place, word in enumerate(chosen))
    puzzle = Puzzle("wheel", lengths=tuple(map(len, chosen)), hints=hints if filled else (), wheel=ring)
    return Made(puzzle, tuple(Entry(word, ()) for word in chosen))


@cache
def common_words(shortest: int, longest: int) -> list[str]:
    """Everyday nouns of these lengths, the shortest first."""
    lexicon = built_in()
    plain = lexicon.playable & lexicon.having(Trait.NOUN) & ~lexicon.having(Trait.PLURAL | Trait.INFLECTED)
    known = plain & (lexicon.level <= 35) & (lexicon.zipf >= 3.3) & (lexicon.zipf < 5.5)
    numbers = np.flatnonzero(known & (lexicon.lengths >= shortest) & (lexicon.lengths <= longest))
    return sorted(map(lexicon.word, numbers.tolist()), key=len)


def _adding_up(rng: Random, total: int, shortest: int) -> list[str]:
    lengths: list[int] = []
    while sum(lengths) != total:
        lengths = [*lengths, rng.randint(shortest, 8)] if sum(lengths) < total else []
    words: list[str] = []
    for length in lengths:
        words.append(rng.choice([word for word in common_words(length, length) if word not in words]))
    return words


def _filler(rng: Random, height: int, width: int) -> dict[Cell, str]:
    """Letters about as frequent as in English."""
    return {(r, c): rng.choice(rng.choice(common_words(4, 9))) for r in range(height) for c in range(width)}


def _unfilled(rng: Random, answer: Sequence[Entry], filled: int) -> Board:
    written = layouts.letters_of(rng.sample(answer, min(filled, len(answer) - 1)))
    return _board(dict.fromkeys(layouts.letters_of(answer), EMPTY) | written)


def _board(tiles: Mapping[Cell, str], side: int = 0) -> Board:
    height, width = (max(side, 1 + max(places)) for places in zip(*tiles, strict=True))
    return Board(tuple(tuple(tiles.get((r, c), HOLE) for c in range(width)) for r in range(height)))
