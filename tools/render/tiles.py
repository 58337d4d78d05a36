"""Waffle, Quartiles and letters to unscramble, made from a seed and drawn as an imagined app would."""

from collections.abc import Iterator
from random import Random

from solve_shot.puzzle import Puzzle
from solve_shot.solvers.board import HOLE, Board
from solve_shot.solvers.lexicon import built_in
from solve_shot.solvers.waffle import PAR, Waffle
from solve_shot.solvers.waffle.fills import marks_of
from solve_shot.solvers.wordle import words_of_length
from solve_shot.vision.lattice import Lattice
from tools.render import chrome, clues, wordle
from tools.render.page import INNER_WIDTH, MIDDLE, Drawn, Page, Play, Point
from tools.render.puzzles import common_words
from tools.render.style import mix


def waffle(seed: int, side: int = 5, swapped: int = 0) -> Puzzle:
    """With so many of its swaps made already."""
    rng, lexicon = Random(seed), built_in()
    pool = [lexicon.word(n) for n in words_of_length(lexicon, side).tolist() if lexicon.level[n] <= 35]
    words = {word[::2]: word for word in rng.sample(pool, len(pool))}
    starts = {key[:n] for key in words for n in range(side)}

    def squares(rows: list[str]) -> Iterator[list[str]]:
        columns = ["".join(row[n] for row in rows) for n in range(side // 2 + 1)]
        if len(rows) == len(columns):
            yield from [rows + columns] * (len({*rows, *columns}) == side + 1)
        for key in words if len(rows) < len(columns) else ():
            if all(column + letter in starts for column, letter in zip(columns, key, strict=True)):
                yield from squares([*rows, key])

    board = Board(tuple(tuple(HOLE if r % 2 and c % 2 else "A" for c in range(side)) for r in range(side)))
    slots = Waffle(board=board).slots
    goal = {
        c: x for slot, key in zip(slots, next(squares([])), strict=True) for c, x in zip(slot, words[key], strict=True)
    }
    tiles, loose = dict(goal), rng.sample(sorted(goal), len(goal) * 3 // 4)
    for _ in range(PAR[len(goal)] - swapped):
        a, b = rng.sample(loose, 2)
        tiles[a], tiles[b] = tiles[b], tiles[a]
    marks = board.changed(marks_of(tiles, goal, slots))
    return Puzzle("waffle", board.changed(tiles), marks=tuple(map("".join, marks.grid)))


def quartiles(seed: int) -> Puzzle:
    rng, tiles = Random(seed), list[str]()
    for word in rng.sample(common_words(9, 13), 5):
        sizes = [2] * 4
        for place in rng.sample([0, 1, 2, 3] * 2, len(word) - 8):
            sizes[place] += 1
        tiles += (word[sum(sizes[:n]) :][: sizes[n]] for n in range(4))
    rng.shuffle(tiles)
    return Puzzle("quartiles", Board(tuple(tuple(tiles[n : n + 4]) for n in range(0, 20, 4))))


def rack(seed: int, *, bank: bool = False) -> Puzzle:
    rng = Random(seed)
    word = rng.choice(common_words(3, 8) if bank else common_words(5 + (seed % 3 > 0), 7 + (seed % 5 == 0)))
    letters = [*word, *rng.choices("EEAAIOUTNRSLDHCMPBGFKWYVZ", k=(rng.choice([12, 12, 14]) - len(word)) * bank)]
    return Puzzle("wheel", wheel="".join(rng.sample(letters, len(letters))), row=True, lengths=(len(word),) * bank)


def _lattice(page: Page, board: Board, shape: float = 1) -> tuple[dict[tuple[int, int], Point], Point, Lattice]:
    """In the free room: the tiles' places, their size and their lattice. `shape` is a cell's height over its width."""
    rng, room = page.rng, page.bottom - page.top - 20
    across = min(INNER_WIDTH / board.width, room / board.height / shape) * rng.uniform(0.8, 1)
    down, gap = across * shape, across * rng.uniform(0.04, 0.14)
    x, y = (
        MIDDLE - across * (board.width - 1) / 2,
        page.top + 10 + down / 2 + rng.random() * (room - down * board.height),
    )
    lattice = Lattice.upright(*page.pixel((x, y)), across * page.scale, down * page.scale, board.height, board.width)
    return {(r, c): (x + c * across, y + r * down) for r, c in board.tiles}, (across - gap, down - gap), lattice


def waffle_screen(page: Page, puzzle: Puzzle, play: Play) -> Drawn:
    rng, look, colours = page.rng, wordle.any_look(page), puzzle.as_own_type().colours
    chrome.heading(page, "Swap Shop", f"DAILY #{rng.randrange(999)}")
    page.text((MIDDLE, page.take_bottom(rng.uniform(40, 200))), f"{rng.randint(5, 15)} SWAPS REMAINING", 18, page.faint)
    fills = look.fills | {"-": rng.choice([look.fills["-"], mix(page.theme.page, page.theme.text, 0.1)])}
    places, size, lattice = _lattice(page, puzzle.board)
    for cell, place in places.items():
        wordle.tile(page, look, place, size, fills[colours[cell]], puzzle.board.tiles[cell])
    return Drawn(lattice)


def quartiles_screen(page: Page, puzzle: Puzzle, play: Play) -> Drawn:
    rng, theme = page.rng, page.theme
    chrome.heading(page, "Word Parts", f"{rng.randrange(100)} points")
    chrome.buttons(page, ["Shuffle", "Submit"])
    page.take_top(rng.uniform(0, 140))
    places, size, lattice = _lattice(page, puzzle.board, rng.uniform(0.6, 0.9))
    faint = mix(theme.page, theme.text, rng.uniform(0.03, 0.12)), theme.text
    (fill, ink), case = rng.choice([faint, (theme.tile, theme.letter)]), rng.choice([str.lower, str.lower, str])
    letters, radius = page.fitted(case("WORM"), size[1] * rng.uniform(0.25, 0.45), 0.85 * size[0]), rng.uniform(0, 14)
    for cell, place in places.items():
        page.box(place, size, fill, radius, page.faint if page.style.bordered else None)
        page.text(place, case(puzzle.board.tiles[cell]), letters, ink)
    return Drawn(lattice)


def rack_screen(page: Page, puzzle: Puzzle) -> Drawn:
    """Some letters may have been lifted into the answer."""
    rng, theme, letters = page.rng, page.theme, puzzle.wheel
    chrome.heading(page, "Jumbled", f"SCORE: {rng.randrange(30)}00")
    chrome.buttons(page, ["Twist", "Enter", "Clear"])
    columns, boxes = len(letters) // (1 + len(puzzle.lengths)), (*puzzle.lengths, len(letters))[0]
    step, lifted = INNER_WIDTH / columns * rng.uniform(0.75, 1), rng.choice([0, 0, rng.randrange(boxes)])
    kind, side = rng.choice(["tile", "tile", "tile", "disc", *["bare"] * (not lifted)]), step * rng.uniform(0.8, 0.94)
    page.take_bottom(rng.uniform(0, 120))
    lines = [page.take_bottom(step) for _ in range(len(letters) // columns)][::-1]
    homes = [(MIDDLE + (n % columns - (columns - 1) / 2) * step, lines[n // columns]) for n in range(len(letters))]
    page.take_bottom(rng.uniform(0, 1.2) * step)
    y, apart = page.take_bottom(step), min(step, INNER_WIDTH / boxes)
    answer = [
        (MIDDLE + (n - (boxes - 1) / 2) * apart, y)
        for n in range(boxes if lifted or puzzle.lengths or rng.random() < 0.7 else 0)
    ]
    for x, y in [(100, 0), (290, 0), (100, 1), (290, 1)] if puzzle.lengths else ():  # a riddle's pictures
        height = (page.bottom - page.top) / 2
        page.box((x, page.top + (y + 0.5) * height), (170, min(170, height - 10)), wordle.any_look(page).fills["G"], 6)
    if not puzzle.lengths and rng.random() < 0.4:
        clues.slots(page, ["_" * rng.randint(3, len(letters)) for _ in range(rng.randint(4, 9))], above=True)
    gaps = rng.sample(homes, lifted)
    places, hollow = (*answer[:lifted], *(home for home in homes if home not in gaps)), mix(theme.page, theme.text, 0.2)
    for place in answer[lifted:] + gaps * (rng.random() < 0.6):
        page.box(place, (side * apart / step,) * 2, hollow, 0.1 * side)
    for place, letter in zip(places, letters, strict=True):
        own = side * (apart / step if place in answer else 1)
        if kind != "bare":
            page.box(place, (own, own), theme.tile, own * (0.49 if kind == "disc" else 0.1), page.faint)
        page.text(
            place, page.cased(letter), own * page.style.letter_size * 1.1, None if kind == "bare" else theme.letter
        )
    return Drawn(None, places, side * page.style.letter_size)
