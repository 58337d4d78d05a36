"""Finding where the words that the player already has can lie."""

from itertools import islice, pairwise
from typing import NamedTuple

from solve_shot.solvers.board import Cell, Path
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.lock import Lock
from solve_shot.solvers.trace import Tracer

MOST_PATHS = 200  # of one given word


class Locked(NamedTuple):
    word: str
    paths: list[Path]


def place_locks(locks: tuple[Lock, ...], tracer: Tracer) -> list[Locked]:
    """Each lock once, with the paths that the other locks leave it."""
    fold = tracer.language.fold
    distinct = {(fold(lock.word), lock.path): lock for lock in locks}
    with_tiles = {letters for letters, path in distinct if path}
    placed = [_placed(lock, tracer) for (letters, path), lock in distinct.items() if path or letters not in with_tiles]
    for lock, other in ((lock, other) for lock in placed for other in placed if lock is not other):
        taken = set.intersection(*map(footprint, other.paths))
        lock.paths[:] = [path for path in lock.paths if taken.isdisjoint(footprint(path))]
        if not lock.paths:
            raise InputError(f"The taken words {lock.word} and {other.word} overlap or cross. Take one of them back.")
    return placed


def footprint(path: Path) -> set[Cell]:
    """A path's cells and the midpoints of its steps, at double scale. Paths that overlap or cross share one."""
    return {(2 * r, 2 * c) for r, c in path} | {(r + s, c + d) for (r, c), (s, d) in pairwise(path)}


def _placed(lock: Lock, tracer: Tracer) -> Locked:
    letters = tracer.language.fold(lock.word)
    if lock.path:
        steps = set(pairwise(lock.path))
        onward = {cell: [n for n in near if (cell, n) in steps] for cell, near in tracer.board.neighbours.items()}
        paths = [path for path in tracer.paths(letters, onward) if path == lock.path][:1]
    else:
        paths = list(islice(tracer.paths(letters), MOST_PATHS))
    if not paths:
        where = "on the tiles given" if lock.path else "on this board"
        raise InputError(f"The taken word {lock.word} cannot be traced {where}. Check the letters, or take it back.")
    return Locked(lock.word, paths)
