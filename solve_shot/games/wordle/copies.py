"""Several boards take the same guesses, so each is found where the first guess stands again."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import compress, takewhile
from typing import NamedTuple

from solve_shot.solvers.wordle.puzzle import LENGTHS, MAX_BOARDS, TURNS, USUAL_LENGTH
from solve_shot.vision.lattice import Lattice
from solve_shot.vision.scene import EMPTY, HOLE, Grid, Scene, SeenCell

USUAL_COUNTS = (2, 4, 8)
MOST_TRIED = 3
LEAST_APART = 4.5  # rows, from one board's top to the next; a nearer copy is a guess that was played twice


class Boards(NamedTuple):
    """In reading order. A board that is won has fewer rows."""

    grids: list[Grid]  # with the rows to come
    rows: list[list[list[SeenCell]]]  # those that hold the guesses
    are_all: bool  # nothing suggests that there are more
    begin_late: bool  # a guess stands above the first that they all show


def several_boards(scene: Scene, is_word: Callable[[str], bool]) -> Boards | None:
    guesses = ([each for each in _guesses(board) if is_word(each[1].rows[0])] for board in scene.boards)
    places = max((_tops(scene, own) for own in guesses if own), key=len, default=[])
    grids = [scene.read_at(top.cropped(0, 0, _room(top, places, scene), top.width)) for top in places[1:] and places]
    read = _agreed([list(takewhile(_is_guess, _rows(grid)))[: _turns(len(places))] for grid in grids[:MAX_BOARDS]])
    grids, rows = list(compress(grids, read)), list(filter(None, read))  # the rest were letters that lay so by chance
    if len(grids) < 2:
        return None
    turns = _turns(len(grids))
    longest = max(range(len(rows)), key=lambda n: len(rows[n]))
    last = grids[longest].cropped(len(rows[longest]) - 1, 0, 1, places[0].width)
    has_more_rows = any(all(cell.text == EMPTY for cell in row) for grid in grids for row in _rows(grid)[turns:])
    strays = [at for at in scene.copies(last) if not any(grid.lattice.holds(at.corners).any() for grid in grids)]
    are_all = len(places) == len(grids) in USUAL_COUNTS and not has_more_rows and not strays
    above = scene.read_at(places[-1].cropped(-1, 0, 1, places[0].width))
    return Boards(grids, rows, are_all, is_word(above.rows[0].replace(" ", "")) and len(rows[0]) < turns)


def _turns(boards: int) -> int:
    return TURNS - 1 + min(count for count in (*USUAL_COUNTS, 16, boards + 16) if count >= boards)


def _rows(grid: Grid) -> list[list[SeenCell]]:
    columns, hole = range(grid.lattice.width), SeenCell.of(HOLE)
    return [[grid.cells.get((row, column), hole) for column in columns] for row in range(grid.lattice.height)]


def _is_guess(row: Sequence[SeenCell]) -> bool:
    return sum(cell.text in (EMPTY, HOLE) for cell in row) <= 1


def _guesses(board: Grid) -> Iterator[tuple[int, Grid]]:
    """Its first few, with their turns. Boards that stand close together may have been seen as one."""
    texts = ["".join(cell.text[0] if cell.text.isalpha() else HOLE for cell in row) for row in _rows(board)]
    runs = [(row, run) for row, text in enumerate(texts) if (run := re.search(r"\w{4,}", text))]
    for row, run in runs[:MOST_TRIED]:
        text = run[0]
        repeats = (n for n in LENGTHS if sum(a == b for a, b in zip(text[:n], text[n:], strict=False)) >= n - 1)
        length = next(repeats, len(text) if len(text) in LENGTHS else USUAL_LENGTH)
        if row - runs[0][0] < MOST_TRIED:
            yield row - runs[0][0], board.cropped(row, run.start(), 1, length)


def _tops(scene: Scene, guesses: Sequence[tuple[int, Grid]]) -> list[Lattice]:
    """A board on which one of these guesses is misread is found by another."""
    first, places = guesses[0][1].lattice, dict[Lattice, complex]()
    for turn, guess in guesses:
        for at in scene.copies(guess) if guess.lattice.width == first.width else ():
            place = complex(*first.places((top := at.cropped(-turn, 0, 1, at.width)).corners[0])[::-1])
            if all(abs((place - other).imag) > 0.5 or abs(place - other) > at.width - 0.5 for other in places.values()):
                places[top] = place
    tops = {
        at: place
        for at, place in places.items()
        if not any(
            0.5 < off.imag < LEAST_APART and abs(off.real) < 1 for off in (place - other for other in places.values())
        )
    }
    return sorted(tops, key=lambda at: (sum(other.imag < tops[at].imag - 1 for other in tops.values()), tops[at].real))


def _room(top: Lattice, places: Sequence[Lattice], scene: Scene) -> int:
    """The rows that fit above the next board and in the picture, up to one more than it should have."""
    below = [row for row, column in top.places([at.corners[0] for at in places]) if row > 1 and abs(column) < 1]
    foot = top.places((top.corners[0, 0], scene.size[1]))[0] + 0.5
    return max(1, int(min([*below, _turns(len(places)) + 1, foot]) + 0.2))


def _agreed(boards: list[list[list[SeenCell]]]) -> list[list[list[SeenCell]]]:
    """The boards vote on each letter, and each keeps its colours. One ends where it shows something else."""
    for turn in range(max(map(len, boards), default=0)):
        rows = [board[turn] for board in boards if turn < len(board)]
        letters = [_voted(cells) for cells in zip(*rows, strict=True)]
        for board in (board for board in boards if turn < len(board)):
            pairs = list(zip(board[turn], letters, strict=True))
            board[turn] = [best._replace(centre=own.centre, ground=own.ground, ink=own.ink) for own, best in pairs]
            if 2 * sum(own.text == best.text for own, best in pairs) < len(pairs) or {EMPTY, HOLE} & {
                c.text for c in letters
            }:
                del board[turn:]
    return boards


def _voted(cells: Sequence[SeenCell]) -> SeenCell:
    votes = Counter(cell.text for cell in cells if cell.text.isalpha() and not cell.doubtful)
    best = max(cells, key=lambda cell: (votes[cell.text], cell.text.isalpha(), cell.confidence))
    return best.doubted(2 * votes[best.text] <= votes.total())
