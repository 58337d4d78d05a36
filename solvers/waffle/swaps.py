"""The fewest swaps that turn one arrangement of letters into another.

A wrong tile is a step from the letter that it has to the one that it needs. A cycle of n steps takes n - 1 swaps, so
the fewest swaps come from the most cycles.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import pairwise

from solve_shot.solvers.board import Cell

Swap = tuple[Cell, Cell]
Step = tuple[str, str]
Cycle = tuple[Step, ...]

MOST_WORK = 100_000  # steps tried; a published 7x7 takes under a thousand


def fewest_swaps(tiles: Mapping[Cell, str], goal: Mapping[Cell, str]) -> tuple[Swap, ...]:
    """Each puts the right letter in its first cell. Those that put two letters right come first."""
    wrong = {cell: (tile, goal[cell]) for cell, tile in tiles.items() if tile != goal[cell]}
    steps, cycles = Counter(wrong.values()), list[Cycle]()
    for has, needs in list(steps):  # it never costs a swap to take a pair
        pairs = min(steps[has, needs], steps[needs, has])
        cycles += [((has, needs), (needs, has))] * pairs
        steps.subtract({(has, needs): pairs, (needs, has): pairs})
    swaps: list[Swap] = []
    for cycle in cycles + sorted(_Cycles().most(+steps), key=len):
        cells = []
        for step in cycle:
            cells.append(next(cell for cell in wrong if wrong[cell] == step))
            del wrong[cells[-1]]
        swaps += pairwise(cells)
    return tuple(swaps)


class _Cycles:
    def __init__(self) -> None:
        self._known: dict[frozenset[tuple[Step, int]], list[Cycle]] = {}
        self._work = 0

    def most(self, steps: Counter[Step]) -> list[Cycle]:
        """Of steps among which there is no pair."""
        if not steps or (key := frozenset(steps.items())) in self._known:
            return self._known[key] if steps else []
        onward: dict[str, list[str]] = {}
        for has, needs in steps:
            onward.setdefault(has, []).append(needs)
        best: list[Cycle] = []
        for cycle in self._through(min(steps, key=lambda step: len(onward[step[1]])), onward):
            if best and (1 + (steps.total() - len(cycle)) // 3 <= len(best) or self._work > MOST_WORK):
                break
            best = max(best, [cycle, *self.most(steps - Counter(cycle))], key=len)
        self._known[key] = best
        return best

    def _through(self, first: Step, onward: Mapping[str, list[str]]) -> Iterator[Cycle]:
        """The shortest first."""
        paths: list[tuple[str, ...]] = [first]
        for path in paths:
            self._work += 1
            for letter in onward[path[-1]]:
                if letter == path[0]:
                    yield tuple(zip(path, (*path[1:], letter), strict=True))
                elif letter not in path:
                    paths.append((*path, letter))
