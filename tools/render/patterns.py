"""Which cells of a made-up board hold something."""

from random import Random

from solve_shot.solvers.board import STEPS, Cell


def full(height: int, width: int) -> set[Cell]:
    return {(row, column) for row in range(height) for column in range(width)}


def blocked(rng: Random, height: int, width: int) -> set[Cell]:
    """A crossword in the American or the British manner, mostly symmetric."""
    blocks: set[Cell] = set()
    if british := min(height, width) > 6 and rng.random() < 0.45:
        odd = rng.choice([1, 1, 1, 0])
        blocks = {cell for cell in full(height, width) if cell[0] % 2 == cell[1] % 2 == odd}
    symmetric, wanted = rng.random() < 0.6, len(blocks) + height * width * rng.uniform(0.02, 0.1 if british else 0.22)
    longest = 1 if british else rng.choice([1, 2, 3, 3])
    for _ in range(60):
        row, column, (down, across) = rng.randrange(height), rng.randrange(width), rng.choice([(0, 1), (1, 0), (1, 1)])
        run = {(row + k * down, column + k * across) for k in range(rng.randint(1, longest))}
        run |= {(height - 1 - r, width - 1 - c) for r, c in run if symmetric}
        if len(blocks) < wanted:
            blocks |= run
    cells = full(height, width) - blocks
    return {(r, c) for r, c in cells if cells & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}} or full(height, width)


def criss_cross(rng: Random, height: int, width: int, words: int) -> list[list[Cell]]:
    """Words that cross and do not lie side by side."""
    length = rng.randint(min(3, width), width)
    start, row = rng.randint(0, width - length), rng.randrange(height)
    slots = [[(row, start + k) for k in range(length)]]
    cells = set(slots[0])
    for _ in range(22 * words):
        (row, column), (down, across) = rng.choice(rng.choice(slots)), rng.choice([(0, 1), (1, 0)])
        if rng.random() < 0.01:  # a word apart
            row, column = rng.randrange(height), rng.randrange(width)
        length = rng.randint(3, 8)
        back = rng.randrange(length)
        before, *slot, after = [(row + k * down, column + k * across) for k in range(-back - 1, length - back + 1)]
        fresh = [cell for cell in slot if cell not in cells]
        beside = {(r + way * across, c + way * down) for r, c in fresh for way in (-1, 1)} | {before, after}
        inside = min(slot[0]) >= 0 and slot[-1][0] < height and slot[-1][1] < width
        if inside and len(slots) < words and len(fresh) > length / 2 and not beside & cells:
            slots.append(slot)
            cells.update(slot)
    return slots


def shaped(rng: Random, height: int, width: int, *, scattered: bool = True) -> set[Cell]:
    """A disc, a diamond, a pyramid, a ring or a board with scattered holes."""
    shape, power, cells = rng.randrange(3 + scattered), rng.choice([1, 1.5, 2, 3]), set()
    for row, column in sorted(full(height, width)):
        y, x = abs(2 * row + 1 - height) / height, abs(2 * column + 1 - width) / width
        reach = x**power + y**power
        if [reach < 1.05, x < (row + 1.2) / height, 0.2 < reach < 1.15, rng.random() < 0.8][shape]:
            cells.add((row, column))
    return cells or full(height, width)


def stacked(rng: Random, height: int, width: int) -> set[Cell]:
    tops = [rng.randint(0, height - 1) for _ in range(width)]
    return {(row, column) for row, column in full(height, width) if row >= tops[column]}


def walk(rng: Random, cells: set[Cell], *, straight: bool) -> list[Cell]:
    path, step = [rng.choice(sorted(cells))], rng.choice(STEPS)
    for _ in range(rng.randint(3, 8)):
        step = step if straight else rng.choice(STEPS)
        if (ahead := (path[-1][0] + step[0], path[-1][1] + step[1])) in cells and ahead not in path:
            path.append(ahead)
    return path
