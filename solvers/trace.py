"""Spelling words along a board's tiles, for every game in which a word is a path."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from solvers.board import BLANK, EMPTY, Board, Cell, Path
from solvers.language import Language
from solvers.lexicon import NO_WORD, Trie

Step = tuple[int, int]
_NODES_BETWEEN_CHECKS = 4096


class Face(NamedTuple):
    """What a tile can add to a word."""

    choices: tuple[str, ...]
    starts: bool  # it can only start a word
    ends: bool


def face(tile: str, language: Language) -> Face:
    if tile in (BLANK, EMPTY):
        return Face(tuple(language.alphabet), starts=False, ends=False)
    choices = tuple(dict.fromkeys(filter(None, map(language.fold, tile.split("/")))))
    return Face(choices, starts=tile.endswith("-"), ends=tile.startswith("-"))


def in_line(board: Board, step: Step) -> dict[Cell, list[Cell]]:
    """Neighbours for words that run straight, by this step."""
    following = (((r, c), (r + step[0], c + step[1])) for r, c in board.tiles)
    return {cell: [after] if after in board.tiles else [] for cell, after in following}


class Tracer:
    """Finds words on one board. `neighbours` says where a word may go from each tile: anywhere near, by default."""

    def __init__(self, board: Board, language: Language, stopped: Callable[[], bool] = lambda: False) -> None:
        self.board, self.language, self.stopped = board, language, stopped
        faces = {tile: face(tile, language) for tile in set(board.tiles.values())}
        self.faces = {cell: faces[tile] for cell, tile in board.tiles.items()}
        self.starting_with: dict[str, list[Cell]] = {}
        for cell, (choices, _, _) in self.faces.items():
            for initial in dict.fromkeys(choice[0] for choice in choices):
                self.starting_with.setdefault(initial, []).append(cell)

    def paths(self, word: str, neighbours: Mapping[Cell, Sequence[Cell]] | None = None) -> Iterator[Path]:
        """Every path that spells this folded word."""
        onward = self.board.neighbours if neighbours is None else neighbours
        stack: list[tuple[Path, int]] = [((), 0)]
        visited = 0
        while stack:
            path, spelt = stack.pop()
            if spelt == len(word):
                yield path
                continue
            visited += 1
            if not visited % _NODES_BETWEEN_CHECKS and self.stopped():
                return
            for cell in reversed(onward[path[-1]] if path else self.starting_with.get(word[0], [])):
                choices, starts, ends = self.faces[cell]
                for choice in choices:
                    end = spelt + len(choice)
                    misplaced = (starts and spelt) or (ends and end < len(word))
                    if word.startswith(choice, spelt) and not misplaced and cell not in path:
                        stack.append(((*path, cell), end))

    def words(self, trie: Trie, neighbours: Mapping[Cell, Sequence[Cell]] | None = None) -> Iterator[tuple[int, Path]]:
        """Every word of the trie with every path that spells it, until stopped."""
        onward = self.board.neighbours if neighbours is None else neighbours
        branches, first_child, word_at = (column.data for column in trie)
        bits = {letter: 1 << place for place, letter in enumerate(self.language.alphabet)}
        spelt = {
            tile: [[bits.get(letter, 0) for letter in choice] for choice in tile.choices]
            for tile in set(self.faces.values())
        }
        anywhere = {cell: [(cell, way, tile.ends) for way in spelt[tile]] for cell, tile in self.faces.items()}
        moves = {
            cell: [move for near in onward[cell] if not self.faces[near].starts for move in anywhere[near]]
            for cell in self.faces
        }
        stack: list[tuple[Path, int]] = [((), 0)]
        visited = 0
        while stack:
            path, parent = stack.pop()
            visited += 1
            if not visited % _NODES_BETWEEN_CHECKS and self.stopped():
                return
            for cell, letters, ends in moves[path[-1]] if path else [m for ways in anywhere.values() for m in ways]:
                node = parent
                for bit in letters:
                    if not (mask := branches[node]) & bit:
                        break
                    node = first_child[node] + (mask & (bit - 1)).bit_count()
                else:
                    if cell not in path:
                        longer = (*path, cell)
                        if word_at[node] != NO_WORD:
                            yield word_at[node], longer
                        if branches[node] and not ends:
                            stack.append((longer, node))
