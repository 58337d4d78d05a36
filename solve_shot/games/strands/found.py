"""The words found so far: cells that are coloured, and the bars that link them."""

from collections.abc import Callable, Iterator, Mapping

import numpy as np

from solve_shot.solvers.board import Board, Cell, Path
from solve_shot.solvers.lexicon import Lexicon
from solve_shot.solvers.lock import Lock
from solve_shot.solvers.spacing import likeliest_words
from solve_shot.solvers.trace import Tracer
from solve_shot.vision.highlights import tint
from solve_shot.vision.scene import Colour, Grid, Scene

MIN_LENGTH = 4
SAME_TINT = 0.13  # the most that a channel may differ, as a share of the brightest


def found_words(scene: Scene, grid: Grid, lexicon: Callable[[], Lexicon]) -> Iterator[Lock]:
    board = Board.of(grid.rows)
    colours = {at: cell.ground for at, cell in grid.cells.items() if _is_coloured(cell.ground, grid.ground)}
    links: dict[Cell, list[Cell]] = {at: [] for at in colours}
    for one, other in scene.joined(grid, [(a, b) for a in colours for b in _like_neighbours(a, colours) if a < b]):
        links[one].append(other)
        links[other].append(one)
    for chain in _chains(links):
        if len(chain) >= MIN_LENGTH and all(board.tiles.get(cell, "?").isalpha() for cell in chain):
            readings = [_as_words(board, tuple(path), lexicon()) for path in (chain, chain[::-1])]
            yield min(readings)[1]
    # With no bars, a patch of colour is a word if exactly one well-known word covers it.
    for patch in _patches({at: colours[at] for at, linked in links.items() if not linked}):
        if MIN_LENGTH <= len(patch) <= 16:
            words = lexicon()
            others = dict.fromkeys(board.tiles.keys() - patch, ".")
            traced = Tracer(board.changed(others), words.language).words(words.trie)
            covers = {words.spelling(n): path for n, path in traced if len(path) == len(patch) and words.zipf[n] > 1.5}
            if len(covers) == 1:
                yield Lock(*covers.popitem())


def _is_coloured(colour: Colour, page: Colour) -> bool:
    """Whether it has a hue, unlike the page and the plain tiles."""
    return bool(np.ptp(colour) > 18 and np.ptp(tint(colour)) > SAME_TINT and not _same(colour, page))


def _same(one: Colour, other: Colour) -> bool:
    return bool(np.abs(tint(one) - tint(other)).max() < SAME_TINT and 0.5 < (max(one) + 10) / (max(other) + 10) < 2)


def _like_neighbours(cell: Cell, colours: Mapping[Cell, Colour]) -> list[Cell]:
    near = (other for other in colours if max(abs(other[0] - cell[0]), abs(other[1] - cell[1])) == 1)
    return [other for other in near if _same(colours[cell], colours[other])]


def _chains(links: Mapping[Cell, list[Cell]]) -> Iterator[list[Cell]]:
    """Each unbranched run of linked cells, from one of its ends."""
    ended = set()
    for start in (cell for cell, linked in links.items() if len(linked) == 1 and cell not in ended):
        chain = [start]
        while len(onward := [cell for cell in links[chain[-1]] if cell not in chain]) == 1:
            chain.append(onward[0])
        if len(links[chain[-1]]) == 1:
            ended.add(chain[-1])
            yield chain


def _patches(colours: Mapping[Cell, Colour]) -> Iterator[set[Cell]]:
    """Each group of touching cells of one colour."""
    left = set(colours)
    while left:
        patch = [min(left)]
        for cell in patch:
            patch += [other for other in _like_neighbours(cell, colours) if other not in patch]
        left -= set(patch)
        yield set(patch)


def _as_words(board: Board, path: Path, words: Lexicon) -> tuple[float, Lock]:
    """The path's letters as the likeliest word or phrase, and how unlikely that is."""
    cost, parts = likeliest_words(words.language.fold("".join(board.tiles[cell] for cell in path)), words)
    return cost, Lock(" ".join(parts), path)
