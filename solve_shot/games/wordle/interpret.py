"""A Wordle is a block of tiles whose first rows are words, coloured as some answer would colour them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from solve_shot.games.colouring import CLEAR_COLOURS, ODD_COLOURS, Colouring, Keys, by_hue, read_colours, vividness
from solve_shot.games.keyboard import keys_of
from solve_shot.games.mender import a_word, mended
from solve_shot.games.reading import Candidate, Given, Reading, against
from solve_shot.games.wordle.copies import Boards, several_boards
from solve_shot.solvers.lexicon import NO_WORD, Lexicon
from solve_shot.solvers.notice import Notice
from solve_shot.solvers.wordle import TURNS, USUAL_LENGTH, mark_chances
from solve_shot.solvers.wordle.puzzle import is_won, joined_marks
from solve_shot.vision.colour import difference, usual_colour
from solve_shot.vision.scene import EMPTY, HOLE, UNREAD, Colour, Grid, Row, Scene, SeenCell

WIDTHS = range(4, 9)
MOST_ROWS = 14
ONE_WORD = 1e-4  # about the chance of colours that only one word gets
ONE_COLOUR = 12  # a full board whose tiles differ by less has no colours that matter

ODD_KEYS = Notice("odd-keys", "The keyboard's colours belie the tiles' for {keys}, so check both.", doubt="marks")
UNSEEN_ROWS = Notice("unseen-rows", "A guess may be hidden, cut off or not yet entered. Check the rows.", doubt="edges")
SEVERAL = Notice("more-boards", "There may be more boards than were read. Check their number.", doubt="boards")
MORE_COLOURS = Notice("more-colours", "Each board needs its colours, with / between two boards'.", doubt="marks")
HIDDEN_BOARD = Notice("hidden-board", "A board was left out, since some of its rows are hidden.", doubt="boards")

Rows = Sequence[Sequence[SeenCell]]


def interpret(scene: Scene, given: Given) -> Candidate | None:
    blocks = [block for board in scene.boards if (block := _block(board))]
    if several := several_boards(scene, lambda row: given.lexicon().find(given.language.fold(row)) != NO_WORD):
        tiles, first_row = max(zip(several.grids, several.rows, strict=True), key=lambda pair: len(pair[1]))[0], 0
        boards: Sequence[Rows] = several.rows
    elif blocks and (given.named or not _is_jumble(scene, blocks[0], given)):
        tiles, first_row = blocks[0], next(iter(_full_rows(blocks[0])), 0)
        boards = [[_row(tiles, row) for row in _full_rows(tiles)]]
    else:
        return None
    lattice, keys = tiles.lattice, keys_of(scene)
    rows = [_mended(row, given.lexicon()) for row in max(boards, key=len)]
    words = ["".join(given.language.fold(cell.text)[:1] or UNREAD for cell in row) for row in rows]
    chance_of = cache(mark_chances(words, lattice.width, given.lexicon()))
    colours = {} if several else {key: cell.ground for key, cell in keys.items()}
    are_words = len(words) > 1 and all(given.lexicon().find(word) != NO_WORD for word in words)
    if not (colouring := _colouring(tiles, boards, words, colours, chance_of, anyhow=are_words or bool(several))):
        return None

    count, marks = len(colouring.marks), _by_board(colouring.marks, boards)
    cells = {(r, c): cell for r, row in enumerate(rows[:count]) for c, cell in enumerate(row)}
    grid = Grid(lattice.cropped(first_row, 0, count, lattice.width), cells) if count else None
    known = [given.lexicon().find(word) != NO_WORD for word in words[:count]]
    facts = {
        "rows that are words": min(sum(known), 3) / 3,
        "a word": any(known),
        "coloured guesses": any(
            vividness(cell.ground) > 0.5 for rows in boards for row in rows[:count] for cell in row
        ),
        "some word fits": count > 0 and min(map(chance_of, marks)) > 1e-5,
        "rows to come": _has_rows_to_come(tiles),
        "six rows": lattice.height == TURNS and not several,
        "boards with the same guesses": bool(several),
        "five letters": lattice.width == USUAL_LENGTH,
        "a keyboard": bool(keys),
        "waiting for a first guess": not count and lattice.height == TURNS and bool(keys),
        "marked keys": colouring.keys_tell,
        "keys that agree": colouring.keys_tell and not colouring.odd_keys,
    } | against(
        {
            "rows that are no words": min(count - sum(known), 3) / 3,
            "digits": any(cell.digit > 0.5 for cell in cells.values()) and not all(known),
            "stray letters": _stray_rows(tiles) > 1 and not several,
            "blocks": _has_blocks(tiles) and not several,
            "numbers": sum(cell.small_print.numbered > 0.5 for cell in tiles.cells.values()) > 3,
        }
    )
    if several and grid:

        def read() -> Reading:
            # A key that is marked, though no guess has its letter, tells of one that is hidden.
            unplayed = Keys({key: cell.ground for key, cell in keys.items()}, words).marked.keys() - set("".join(words))
            is_short = several.begin_late or len(unplayed) > 1 or (lattice.width != USUAL_LENGTH and not all(known))
            return replace(_read_several(grid, several, marks, colouring, is_short=is_short), keys=[*keys.values()])

        return Candidate(facts, read)
    clues = {"marks": colouring.marks, "lengths": () if count else (lattice.width,)}
    is_one_of_many = several or any(_is_twin(block, tiles) for block in blocks[1:])
    notices = (*_doubts(scene, tiles, colouring, known), *[SEVERAL, MORE_COLOURS] * bool(is_one_of_many))
    return Candidate(facts, lambda: Reading(grid, clues, notices, keys=[*keys.values()]))


def _colouring(
    tiles: Grid,
    boards: Sequence[Rows],
    words: Sequence[str],
    keys: Mapping[str, Colour],
    chance_of: Callable[[tuple[str, ...]], float],
    *,
    anyhow: bool,
) -> Colouring | None:
    """The boards share their colours, so a guess's tiles on all of them are one row.

    `anyhow`, colours that uneven light has made too many are taken by their hues alone, and doubted.
    """
    rows = [[cell for board in boards for row in board[turn : turn + 1] for cell in row] for turn in range(len(words))]
    words = [word * (len(row) // len(word)) for word, row in zip(words, rows, strict=True)]
    empty = [cell.ground for cell in tiles.cells.values() if cell.text == EMPTY]
    blanks = [tiles.ground, *([usual_colour(empty)] if empty else [])]

    def likelihood(marks: Sequence[str]) -> float:
        """Every board must have a word. Beyond that they count as one, or all grey would win by explaining least."""
        chances = np.array(list(map(chance_of, _by_board(marks, boards))))
        beyond = (chances / ONE_WORD).clip(1) ** (1 / len(boards))
        return float((chances.clip(max=ONE_WORD) / ONE_WORD * beyond).prod())

    readings = (
        read_colours(words, colours, blanks, keys, likelihood)
        for colours in ([[cell.ground for cell in row] for row in rows], _unshaded(rows))
    )
    return next(filter(None, readings), None) or (by_hue(_unshaded(rows)) if anyhow else None)


def _by_board(marks: Sequence[str], boards: Sequence[Rows]) -> list[tuple[str, ...]]:
    left = list(map(iter, marks))
    return [tuple("".join(next(own) for _ in row) for row, own in zip(rows, left, strict=False)) for rows in boards]


def _read_several(
    grid: Grid, boards: Boards, marks: Sequence[tuple[str, ...]], colouring: Colouring, *, is_short: bool
) -> Reading:
    """The slots are the boards' first rows. A last row that is all grey on every board may be only typed."""
    whole = [n for n, own in enumerate(marks) if len(own) == grid.lattice.height or is_won(own)]
    tops = [boards.grids[n].cropped(0, 0, 1, grid.lattice.width) for n in whole]
    notices = (
        (HIDDEN_BOARD,) * (len(whole) < len(marks))
        + (SEVERAL,) * (not boards.are_all)
        + (MORE_COLOURS,) * (len(whole) < len(marks) or not boards.are_all)
        + (ODD_COLOURS,) * (colouring.chance < CLEAR_COLOURS)
        + (UNSEEN_ROWS,) * (is_short or colouring.rows_chance < CLEAR_COLOURS or set(colouring.marks[-1]) == {"-"})
    )
    clues = {"marks": joined_marks([marks[n] for n in whole]), "boards": len(whole)}
    slots = [Row(cells=tuple(top.cells.values()), size=0.9 * top.lattice.pitch) for top in tops]
    return Reading(grid, clues, notices, slots=slots)


def _unshaded(rows: Rows) -> list[list[Colour]]:
    """The tiles' colours under an even light, by which their letters would all be as white."""
    white = max((max(cell.ink) for row in rows for cell in row), default=0)
    return [
        [usual_colour(np.multiply(cell.ground, white / max(*cell.ink, *cell.ground, 1))) for cell in row]
        for row in rows
    ]


def _block(board: Grid) -> Grid | None:
    """A button may lie in line with the tiles, but fills little of its row or column."""
    there = board.each(lambda cell: cell.text != HOLE or cell.outlined)
    (top, bottom), (left, right) = (
        np.flatnonzero(counts > 0.5 * counts.max())[[0, -1]].tolist()
        for counts in (there.sum(axis=1), there.sum(axis=0))
    )
    block = board.cropped(top, left, bottom - top + 1, right - left + 1)
    if (
        block.lattice.width not in WIDTHS
        or block.lattice.height > MOST_ROWS
        or there[top : bottom + 1, left : right + 1].mean() < 0.75
    ):
        return None
    cells = block.cells.values()
    if bottom > top and all(
        c.text.isalpha() and difference(c.ground, block.cells[0, 0].ground) < ONE_COLOUR for c in cells
    ):
        return None
    return block.changed({at: cell._replace(text=EMPTY) for at, cell in block.cells.items() if cell.text == HOLE})


def _is_twin(block: Grid, first: Grid) -> bool:
    one, other = block.lattice, first.lattice
    apart = not other.holds(one.corners).any() and not one.holds(other.corners).any()
    return bool(apart and one.width == other.width and one.height > 1 and abs(np.log(one.pitch / other.pitch)) < 0.1)


def _is_jumble(scene: Scene, tiles: Grid, given: Given) -> bool:
    """Many rows that are no words, with no keyboard, are not worth a look at their colours."""
    rows = [given.language.fold("".join(cell.text for cell in _row(tiles, row))) for row in _full_rows(tiles)]
    return (
        len(rows) >= 4
        and 3 * sum(given.lexicon().find(row) != NO_WORD for row in rows) < len(rows)
        and not keys_of(scene)
    )


def _row(tiles: Grid, row: int) -> list[SeenCell]:
    return [tiles.cells[row, column] for column in range(tiles.lattice.width)]


def _full_rows(tiles: Grid) -> list[int]:
    """Those with a letter in every tile, or with so many that the rest must be covered: a guess follows them."""
    counts = [sum(letter.text != EMPTY for letter in _row(tiles, row)) for row in range(tiles.lattice.height)]
    width = tiles.lattice.width
    coloured = [
        any(vividness(tiles.cells[row, column].ground) > 0.5 for column in range(width))
        and len({vividness(tiles.cells[row, column].ground) > 0.5 for column in range(width)}) > 1
        for row in range(len(counts))
    ]
    return [
        row
        for row, count in enumerate(counts)
        if count == width or (count > 1 and (coloured[row] or counts[row + 1 : row + 2] == [width]))
    ]


def _stray_rows(tiles: Grid) -> int:
    """The rows with some letters but not all. One may be the guess that is being typed."""
    lettered = {row for (row, _), letter in tiles.cells.items() if letter.text != EMPTY}
    return len(lettered.difference(_full_rows(tiles)))


def _has_rows_to_come(tiles: Grid) -> bool:
    return any(all(letter.text == EMPTY for letter in _row(tiles, row)) for row in range(tiles.lattice.height))


def _has_blocks(tiles: Grid) -> bool:
    """Whether the empty tiles differ much, as a crossword's do. A cursor may colour one."""
    empty = [cell.ground for cell in tiles.cells.values() if cell.text == EMPTY]
    return bool(empty) and sum(difference(colour, empty[-1]) > 30 for colour in empty) > 1


def _mended(row: Sequence[SeenCell], lexicon: Lexicon) -> list[SeenCell]:
    """A game takes only words."""
    cells = {n: cell._replace(text=UNREAD, doubtful=True) if cell.text == EMPTY else cell for n, cell in enumerate(row)}
    return list(mended(cells, [(list(cells), a_word(lexicon))]).values())


def _doubts(scene: Scene, tiles: Grid, colouring: Colouring, known: Sequence[bool]) -> Iterator[Notice]:
    unsure = colouring.chance < CLEAR_COLOURS
    if colouring.odd_keys:
        yield ODD_KEYS.about(keys=", ".join(colouring.odd_keys))
    elif unsure:
        yield ODD_COLOURS
    whole = tiles.lattice.height >= TURNS and _full_rows(tiles)[:1] in ([], [0]) and _stray_rows(tiles) <= 1
    (left, _), (right, _) = tiles.lattice.outline[[0, 2]]
    narrowed = min(left, scene.size[0] - right) < tiles.lattice.pitch and 2 * sum(known) < len(known)
    if colouring.odd_keys or colouring.rows_chance < CLEAR_COLOURS or narrowed or not (whole or colouring.keys_tell):
        yield UNSEEN_ROWS
