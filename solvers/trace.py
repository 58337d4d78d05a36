"""Spelling words along a board's tiles, for every game in which a word is a path."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from solve_shot.solvers.board import BLANK, EMPTY, Board, Cell, Path
from solve_shot.solvers.language import Language
from solve_shot.solvers.lexicon import NO_WORD, Trie

Step = tuple[int, int]
Neighbours = Mapping[Cell, Sequence[Cell]]
# A cell; as bits, each letter that its tile may start with and the letters that then follow; whether it ends the word.
Move = tuple[Cell, int, tuple[int, ...], bool]
_STEPS_BETWEEN_CHECKS = 2048


class Face(NamedTuple):
    """What a tile can add to a word."""

    choices: tuple[str, ...]
    starts: bool  # it can only start a word
    ends: bool

    def fits(self, word: str, start: int, length: int) -> bool:
        """May the tile stand for these letters of the word, as far as their place goes?"""
        return not (self.starts and start) and not (self.ends and start + length < len(word))


def face(tile: str, language: Language) -> Face:
    if tile in (BLANK, EMPTY):
        return Face(tuple(language.alphabet), starts=False, ends=False)
    choices = tuple(dict.fromkeys(filter(None, map(language.fold, tile.split("/")))))
    return Face(choices, starts=tile.endswith("-"), ends=tile.startswith("-"))


def in_line(board: Board, step: Step) -> dict[Cell, list[Cell]]:
    """Neighbours for words that run straight, by this step."""
    following = (((r, c), (r + step[0], c + step[1])) for r, c in board.tiles)
    return {cell: [after] if after in board.tiles else [] for cell, after in following}


def _by_initial(choices: Sequence[str]) -> dict[str, list[str]]:
    return {choice[0]: [other for other in choices if other[0] == choice[0]] for choice in choices}


class Tracer:
    """Finds words on one board. `neighbours` says where a word may go from each tile: anywhere near, by default.

    A search ends early, and sets `cut_short`, once it is stopped or `steps` has reached `effort`.
    """

    def __init__(
        self, board: Board, language: Language, stopped: Callable[[], bool] = lambda: False, effort: float = math.inf
    ) -> None:
        self.board, self.language, self.stopped, self.effort = board, language, stopped, effort
        self.steps, self.cut_short, self._checked_at = 0, False, 0
        faces = {tile: face(tile, language) for tile in set(board.tiles.values())}
        self.faces = {cell: faces[tile] for cell, tile in board.tiles.items()}
        by_initial = {tile: _by_initial(tile_face.choices) for tile, tile_face in faces.items()}
        self.choices = {cell: by_initial[tile] for cell, tile in board.tiles.items()}
        self.starting_with: dict[str, list[Cell]] = {}
        for cell, initials in self.choices.items():
            for initial in initials:
                self.starting_with.setdefault(initial, []).append(cell)

    def paths(self, word: str, neighbours: Neighbours | None = None) -> Iterator[Path]:
        """Every path that spells this folded word."""
        onward = self.board.neighbours if neighbours is None else neighbours
        for first in self.starting_with.get(word[0], []):
            stack = self._extended(word, (), 0, [first])
            while stack:
                if not self._may_step():
                    return
                path, spelt = stack.pop()
                if spelt == len(word):
                    yield path
                else:
                    stack += self._extended(word, path, spelt, onward[path[-1]])

    def _extended(self, word: str, path: Path, spelt: int, cells: Sequence[Cell]) -> list[tuple[Path, int]]:
        """The paths that go on to one of these cells, the first one last, with how many letters each has spelt."""
        return [
            ((*path, cell), spelt + len(choice))
            for cell in reversed(cells)
            for choice in self.choices[cell].get(word[spelt], ())
            if cell not in path and word.startswith(choice, spelt) and self.faces[cell].fits(word, spelt, len(choice))
        ]

    def spells(self, word: str, path: Path) -> bool:
        """Do these tiles touch in turn, and spell this folded word?"""
        near = self.board.neighbours
        if len({*path} & near.keys()) < len(path) or any(after not in near[cell] for cell, after in pairwise(path)):
            return False
        reached = {0}
        for tile in map(self.faces.__getitem__, path):
            spans = ((at, len(choice)) for at in reached for choice in tile.choices if word.startswith(choice, at))
            reached = {at + length for at, length in spans if tile.fits(word, at, length)}
        return len(word) in reached

    def words(self, trie: Trie, neighbours: Neighbours | None = None) -> Iterator[tuple[int, Path]]:
        """Every word of the trie with every path that spells it."""
        branches, first_child, word_at = (column.data for column in trie)
        openings, moves = self._moves(self.board.neighbours if neighbours is None else neighbours)
        stack: list[tuple[Path, int]] = [((), 0)]
        while stack and self._may_step():
            path, parent = stack.pop()
            mask = branches[parent]
            for cell, initials, rest, ends in moves[path[-1]] if path else openings:
                fitting = mask & initials
                while fitting and cell not in path:
                    fitting ^= (initial := fitting & -fitting)
                    node = first_child[parent] + (mask & (initial - 1)).bit_count()
                    for bit in rest:
                        if not branches[node] & bit:
                            break
                        node = first_child[node] + (branches[node] & (bit - 1)).bit_count()
                    else:
                        if word_at[node] != NO_WORD:
                            self.steps += 1
                            yield word_at[node], (*path, cell)
                        if branches[node] and not ends:
                            stack.append(((*path, cell), node))

    def _moves(self, onward: Neighbours) -> tuple[list[Move], dict[Cell, list[Move]]]:
        """The moves that start a word, and those that follow each cell."""
        bits = {letter: 1 << place for place, letter in enumerate(self.language.alphabet)}
        ways: dict[Face, dict[tuple[int, ...], int]] = {tile: {} for tile in self.faces.values()}
        for tile, initials in ways.items():
            for choice in tile.choices:
                initial, *rest = (bits.get(letter, 0) for letter in choice)
                initials[tuple(rest)] = initials.get(tuple(rest), 0) | initial
        onto = {
            cell: [(cell, initials, rest, tile.ends) for rest, initials in ways[tile].items()]
            for cell, tile in self.faces.items()
        }
        following = {
            cell: [move for near in onward[cell] if not self.faces[near].starts for move in onto[near]] for cell in onto
        }
        return [move for moves in onto.values() for move in moves], following

    def _may_step(self) -> bool:
        self.steps += 1
        ended = self.steps > self.effort
        if self.steps - self._checked_at >= _STEPS_BETWEEN_CHECKS:
            self._checked_at, ended = self.steps, ended or self.stopped()
        self.cut_short |= ended
        return not ended
