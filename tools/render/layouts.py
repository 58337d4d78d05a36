"""Ways to lay words on a board so that a game's rules are met."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, pairwise
from random import Random

from solve_shot.solvers.answer import Entry
from solve_shot.solvers.board import STEPS, Cell, Path
from solve_shot.solvers.strands.puzzle import ThemeWord

_TRIES = 2000


def letters_of(entries: Iterable[Entry]) -> dict[Cell, str]:
    spelt = (zip(entry.path, filter(str.isalpha, entry.word), strict=True) for entry in entries)
    return {cell: letter for pairs in spelt for cell, letter in pairs}


def length_of(word: str) -> int:
    return sum(map(str.isalpha, word))


def in_lines(rng: Random, words: Sequence[str], height: int, width: int) -> list[Entry]:
    """Words in any of eight directions, sharing cells where they agree. One that finds no room is left out."""
    entries: list[Entry] = []
    for word in words:
        taken = letters_of(entries)
        for _ in range(_TRIES):
            entry = _straight(word, (rng.randrange(height), rng.randrange(width)), rng.choice(STEPS))
            inside = 0 <= entry.path[-1][0] < height and 0 <= entry.path[-1][1] < width
            if inside and all(taken.get(cell, letter) == letter for cell, letter in letters_of([entry]).items()):
                entries.append(entry)
                break
    return entries


def criss_cross(rng: Random, words: Sequence[str], side: int, most: int) -> list[Entry]:
    """Words that cross and never run side by side, within a square. Those that find no room are left out."""
    entries = [_straight(words[0], (side // 2, (side - len(words[0])) // 2), (0, 1))]
    for word in words[1:]:
        taken = letters_of(entries)
        crossings = [
            _straight(word, (r - place * dr, c - place * dc), (dr, dc))
            for (r, c), letter in taken.items()
            for place in range(len(word))
            if word[place] == letter
            for dr, dc in ((0, 1), (1, 0))
        ]
        if fitting := [entry for entry in crossings if _crosses_cleanly(entry, taken, side)]:
            entries.append(max(fitting, key=lambda entry: len(taken.keys() & entry.path) + rng.random()))
        if len(entries) == most:
            break
    top, left = map(min, zip(*letters_of(entries), strict=True))
    return [Entry(entry.word, tuple((r - top, c - left) for r, c in entry.path)) for entry in entries]


def fallen(cells: Iterable[Cell], height: int) -> dict[Cell, Cell]:
    """Which of these tiles stands in each place once they have all dropped."""
    stacked: dict[int, int] = {}
    standing = {}
    for row, column in sorted(cells, reverse=True):
        stacked[column] = stacked.get(column, 0) + 1
        standing[height - stacked[column], column] = (row, column)
    return standing


def falling(rng: Random, words: Sequence[str], side: int) -> list[Entry]:
    """Words that use up a board of this height in this order, the tiles dropping after each."""
    for _ in range(_TRIES):
        left, entries = {(side - 1 - n % side, n // side) for n in range(sum(map(len, words)))}, []
        for word in words:
            standing = fallen(left, side)
            walks = (_walk(rng, list(standing), len(word)) for _ in range(20))
            if not (walk := next(filter(None, walks), None)):
                break
            entries.append(Entry(word, tuple(standing[place] for place in walk)))
            left -= set(entries[-1].path)
        if not left:
            return entries
    raise ValueError(f"{words} do not fill a board of side {side}")


def covering(rng: Random, words: Sequence[str], height: int, width: int) -> list[Entry]:
    """Words that use every cell and never cross; the first touches two opposite sides."""
    tour = [(r, c if r % 2 else width - 1 - c) for r in range(height) for c in range(width)]
    for _ in range(_TRIES):
        for _ in range(len(tour) * 10):
            tour = _rerouted(rng, tour)
        order = rng.sample(list(words), len(words))
        ends = pairwise(accumulate(map(length_of, order), initial=0))
        paths = {word: tuple(tour[start:end]) for word, (start, end) in zip(order, ends, strict=True)}
        rows, columns = map(set, zip(*paths[words[0]], strict=True))
        if len(rows) == height or len(columns) == width:
            return [ThemeWord(word, paths[word], spangram=word == words[0]) for word in words]
    raise ValueError(f"{words[0]} cannot span the board")


def _straight(word: str, start: Cell, step: tuple[int, int]) -> Entry:
    return Entry(word, tuple((start[0] + n * step[0], start[1] + n * step[1]) for n in range(length_of(word))))


def _crosses_cleanly(entry: Entry, taken: Mapping[Cell, str], side: int) -> bool:
    (top, left), (bottom, right) = entry.path[0], entry.path[-1]
    dr, dc = int(bottom > top), int(right > left)
    if min(top, left) < 0 or max(bottom, right) >= side:
        return False
    fresh = [cell for cell in entry.path if cell not in taken]
    beside = [(r + way * dc, c + way * dr) for r, c in fresh for way in (-1, 1)]
    return (
        not any(cell in taken for cell in [(top - dr, left - dc), (bottom + dr, right + dc), *beside])
        and all(taken.get(cell, letter) == letter for cell, letter in zip(entry.path, entry.word, strict=True))
        and not any(a in taken and b in taken for a, b in pairwise(entry.path))
    )


def _walk(rng: Random, places: Sequence[Cell], length: int) -> Path:
    """A random path of this length, or none if it ran into a corner."""
    path = [rng.choice(places)]
    while len(path) < length:
        near = [(path[-1][0] + dr, path[-1][1] + dc) for dr, dc in STEPS]
        if not (free := [place for place in near if place in places and place not in path]):
            return ()
        path.append(rng.choice(free))
    return tuple(path)


def _rerouted(rng: Random, tour: list[Cell]) -> list[Cell]:
    """Another tour of the same cells: one end joins a neighbour, and the loop that this makes is cut."""
    tour = tour[:: rng.choice((1, -1))]
    (r, c), (dr, dc) = tour[0], rng.choice(STEPS)
    if (r + dr, c + dc) not in tour:
        return tour
    if dr and dc and abs(tour.index((r + dr, c)) - tour.index((r, c + dc))) == 1:
        return tour  # it would cross the other diagonal
    joined = tour.index((r + dr, c + dc))
    return [*reversed(tour[:joined]), *tour[joined:]]
