"""Made-up boards of every family, in their surroundings, as a screenshot or a photo would show them."""

import string
from collections.abc import Callable, Iterable
from random import Random
from typing import NamedTuple

import numpy as np

from solve_shot.puzzle import Puzzle
from solve_shot.vision.lattice import Cell, Lattice
from solve_shot.vision.picture import Pixels
from tools.render import degrade, patterns
from tools.render.painter import clutter, colours, crosswords, letter_fields, tile_boards
from tools.render.painter.clutter import Room
from tools.render.painter.easel import Easel, oblong_shape
from tools.render.painter.scenery import backdrop
from tools.render.painter.tile_boards import BONUSES
from tools.render.painter.typefaces import Typefaces
from tools.render.painter.words import LETTERS
from tools.render.rendered import Rendered
from tools.train import ornaments

_ACCENTED = "ÀÁÂÃÄÅÅÆÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØØÙÚÛÜÝ"


def _lettered(rng: Random, cells: Iterable[Cell], share: float = 1) -> dict[Cell, str]:
    return {cell: rng.choice(LETTERS) if rng.random() < share else "_" for cell in sorted(cells)}


def _value(rng: Random) -> int:
    return rng.choice([1, rng.randint(1, 5), rng.randint(1, 10), rng.randint(1, 10), rng.randint(10, 30)])


def _crossword(easel: Easel, printed: bool) -> None:
    rng, size = easel.rng, (easel.height, easel.width)
    barred = easel.chance(0.08)
    if barred:
        cells = patterns.full(*size)
    elif easel.chance(0.38):
        cells = {cell for slot in patterns.criss_cross(rng, *size, rng.randint(4, 20)) for cell in slot}
    else:
        cells = patterns.blocked(rng, *size)
    tiles = _lettered(rng, cells, rng.choice([0, 0, 0, 0.03, 0.3, 0.7, 1]))
    row = rng.choice([-1, rng.randrange(easel.height)])
    tiles |= _lettered(rng, (cell for cell in cells if cell[0] == row))
    first = rng.choice([1, 1, rng.randint(1, 70)])  # so that small grids have long numbers too
    crosswords.crossword(easel, tiles, printed=printed, barred=barred, coded=easel.chance(0.04), first=first)


def _wheel(easel: Easel, _: bool) -> None:
    rng = easel.rng
    slots, solved = patterns.criss_cross(rng, easel.height, easel.width, rng.randint(4, 18)), rng.choice([0, 0.3, 0.7])
    drop = easel.height - 1 - max(slot[-1][0] for slot in slots)  # so that a cut goes through some cells
    slots = [[(row + drop, column) for row, column in slot] for slot in slots]
    tiles = _lettered(rng, (cell for slot in slots for cell in slot), rng.choice([0, 0, 0.08]))
    tiles |= _lettered(rng, (cell for slot in slots if easel.chance(solved) for cell in slot))
    crosswords.wheel_crossword(easel, tiles)


def _premium_board(easel: Easel, printed: bool) -> None:
    rng = easel.rng
    cells = {cell for slot in patterns.criss_cross(rng, easel.height, easel.width, rng.randint(1, 16)) for cell in slot}
    cells |= {(r + 1, c) for r, c in sorted(cells) if r + 1 < easel.height and easel.chance(0.12)}
    tiles = _lettered(rng, cells if easel.chance(0.93) else ())
    bonuses = {cell: rng.choice(BONUSES) for cell in easel.cells if easel.chance(0.26)}
    bonuses[easel.height // 2, easel.width // 2] = "*"
    blanks = [cell for cell in tiles if easel.chance(0.1)]
    plain = tile_boards.premium_squares(easel, bonuses, tiles)
    tile_boards.played_tiles(easel, tiles, {cell: _value(rng) for cell in tiles}, blanks, plain, real=printed)


def _rack(easel: Easel, printed: bool) -> None:
    tiles = _lettered(easel.rng, easel.cells[: easel.rng.choice([9, 9, easel.rng.randint(2, 7)])], 0.85)
    values = {cell: _value(easel.rng) for cell in tiles}
    tile_boards.played_tiles(easel, tiles, values, (), tile_boards.tray(easel), real=printed)


def _guesses(easel: Easel, _: bool) -> None:
    rng = easel.rng
    entered, typed = rng.randint(0, easel.height), rng.choice([0, rng.randint(0, easel.width)])
    marks = [colours.vivid(rng), colours.vivid(rng), *[colours.near(rng, easel.canvas.ground, 30, 130)] * 2]
    tiles = dict.fromkeys(easel.cells, "_") | _lettered(rng, easel.cells[: entered * easel.width + typed])
    marked = easel.cells[: entered * easel.width]
    if easel.chance(0.15):  # words that cross, with holes between them
        marked = tiles = _lettered(rng, ((r, c) for r, c in easel.cells if not r % 2 or not c % 2))
    tile_boards.guesses(easel, tiles, {cell: rng.choice(marks) for cell in marked})


def _long_tile(rng: Random) -> str:
    a, b, c = rng.choices(LETTERS, k=3)
    return rng.choice(["QU", "QU", "QU", a + b, a + b, "IN", "TH", "ER", f"{a}/{b}", f"{a}{b}{c}-", f"-{a}{b}{c}"])


def _with_long_tiles(rng: Random, tiles: dict[Cell, str], most: int) -> dict[Cell, str]:
    return tiles | {cell: _long_tile(rng) for cell in rng.choices(list(tiles), k=rng.randint(0, most))}


def rare_tile(rng: Random) -> str:
    """Every letter as often as any other, and accents, digits, signs and long tiles besides."""
    number = rng.choice([rng.randrange(10)] * 4 + [rng.randrange(10, 130)])
    letter = rng.choice(_ACCENTED if rng.random() < 0.14 else string.ascii_uppercase)
    return rng.choices([letter, str(number), _long_tile(rng), rng.choice("//+=%#*?<>&")], [86, 5, 7, 2])[0]


def _specimens(easel: Easel, printed: bool) -> None:
    """For the letter net: rare tiles, much marked, with icons and letters that lie on their sides."""
    rng, cells = easel.rng, set(easel.cells)
    tiles = {cell: rare_tile(rng) if easel.chance(0.93) else "_" for cell in easel.cells}
    paths = [patterns.walk(rng, cells, straight=easel.chance(0.7)) for _ in range(rng.choice([0, 2, 4, 6]))]
    if printed or easel.chance(0.5):
        letter_fields.letter_field(easel, tiles, paths, printed=printed)
    else:
        values = {cell: _value(rng) for cell in tiles} if easel.chance(0.4) else {}
        tile_boards.traced_tiles(easel, tiles, values, path=paths[0] if paths else (), dice=easel.chance(0.12))
    for cell in (cell for cell, tile in tiles.items() if tile == "_" and easel.chance(0.6)):
        easel.canvas.icon(easel.at(cell), rng.uniform(0.3, 0.7) * easel.pitch, colours.any_colour(rng))
    for path in paths[: rng.choice([0, 1, 3])]:  # a pen's stroke, or a marker's
        width, opacity = rng.choice([(rng.uniform(0.03, 0.15), rng.uniform(0.5, 1)), (0.6, rng.uniform(0.2, 0.65))])
        easel.canvas.line(list(map(easel.at, path)), width * easel.pitch, colours.any_colour(rng), opacity)


def _traced(easel: Easel, _: bool) -> None:
    rng, size = easel.rng, (easel.height, easel.width)
    cells = rng.choice([patterns.shaped, patterns.stacked])(rng, *size) if easel.chance(0.5) else patterns.full(*size)
    tiles = _with_long_tiles(rng, _lettered(rng, cells, rng.choice([1, 0.95, 0.9])), 3)
    values = {cell: _value(rng) for cell in tiles} if easel.chance(0.6) else {}
    share = rng.choice([0, 0.12, 0.3]) if values else rng.choice([0, 0, 0, 0.15])
    bonuses = {cell: rng.choice(BONUSES) for cell in tiles if easel.chance(share)}
    path = patterns.walk(rng, cells, straight=False) if easel.chance(0.25) else ()
    tile_boards.traced_tiles(easel, tiles, values, bonuses, path, obstacles=easel.chance(0.45))
    if easel.chance(0.4):
        ornaments.prizes(easel)
    if easel.chance(0.4):
        ornaments.emblems(easel)


def _word_parts(easel: Easel, _: bool) -> None:
    rng = easel.rng
    tile_boards.traced_tiles(easel, {cell: "".join(rng.choices(LETTERS, k=rng.randint(2, 4))) for cell in easel.cells})


def _dice(easel: Easel, _: bool) -> None:
    tiles = {cell: easel.rng.choice([*string.ascii_uppercase, "QU"]) for cell in easel.cells}
    tile_boards.traced_tiles(easel, tiles, dice=True)


def _field(easel: Easel, printed: bool) -> None:
    rng, size = easel.rng, (easel.height, easel.width)
    cells, straight = patterns.shaped(rng, *size) if easel.chance(0.3) else patterns.full(*size), easel.chance(0.8)
    found = [patterns.walk(rng, cells, straight=straight) for _ in range(rng.choice([0, 0, 2, 6]))]
    tiles = _with_long_tiles(rng, _lettered(rng, cells), rng.choice([0, 0, 3]))
    letter_fields.letter_field(easel, tiles, found, printed=printed)


def _numbers(easel: Easel, _: bool) -> None:
    rng = easel.rng
    most, share = rng.choice([9, 9, 31, 99]), rng.choice([0.35, 0.6, 1])
    letter_fields.number_table(easel, {cell: str(rng.randint(1, most)) for cell in easel.cells if easel.chance(share)})


class Family(NamedTuple):
    paint: Callable[[Easel, bool], None]  # told whether it is a real thing, and no screen
    weight: float
    rows: tuple[int, int]
    columns: tuple[int, int]
    busy: float = 0.1  # the chance of scenery
    printed: float = 0.0
    oblong: float = 0.1  # the chance of cells that are not square


FAMILIES = {
    "crossword": Family(_crossword, 25, (5, 13), (5, 13), 0.04, printed=0.3),
    "wheel": Family(_wheel, 16, (4, 10), (4, 10), 0.75, oblong=0),
    "premium": Family(_premium_board, 13, (6, 11), (6, 11), printed=0.3, oblong=0.05),
    "rack": Family(_rack, 4, (1, 1), (5, 8), printed=0.2, oblong=0.3),
    "guesses": Family(_guesses, 9, (4, 9), (4, 7), 0.03, oblong=0.25),
    "traced": Family(_traced, 23, (3, 8), (3, 7), 0.55),
    "parts": Family(_word_parts, 1.5, (4, 5), (4, 4), oblong=0.8),
    "dice": Family(_dice, 2, (4, 5), (4, 5), 0.4),
    "field": Family(_field, 19, (4, 11), (4, 11), 0.03, printed=0.35, oblong=0.6),
    "numbers": Family(_numbers, 4, (3, 9), (3, 9), printed=0.2, oblong=0.4),
    "specimens": Family(_specimens, 0, (4, 4), (4, 5), printed=0.15),
}


class Capture(NamedTuple):
    rgb: Pixels
    lattice: Lattice
    easel: Easel  # holds the truth, in the pixels of the board before it was captured


def capture(rng: Random, fonts: Typefaces, family: Family, pitch: int, *, spoilt: bool = True) -> Capture:
    height, width, printed = rng.randint(*family.rows), rng.randint(*family.columns), rng.random() < family.printed
    if min(height, width) > 8 and rng.random() < 0.15:
        height, width = height + 5, width + 5
    tall = oblong_shape(rng) if rng.random() < family.oblong else 1
    tall **= 1 if family.paint in (_field, _numbers) else 0.5  # only tables are very oblong
    steps = round(pitch * max(1, 1 / tall)), round(pitch * max(1, tall))
    tight = [rng.random() < share for share in (0.35, 0.12)] * 2  # a board often fills a phone's width
    left, top, right, bottom = (rng.uniform(0, 0.4) if close else rng.uniform(1.05, 2) for close in tight)
    size = round((left + width + right) * steps[0]), round((top + height + bottom) * steps[1])
    ground = colours.pale(rng) if printed else colours.any_colour(rng)
    canvas = backdrop(rng, fonts, size, ground, None if printed else family.busy)
    first = round(left * steps[0]) + steps[0] / 2, round(top * steps[1]) + steps[1] / 2
    easel = Easel(canvas, first, steps, height, width)
    if not printed and rng.random() < 0.4 * family.busy:
        ornaments.mascots(easel)
    labelled = rng.random() < (0.4 if family.paint is _premium_board else 0.02)
    _surround(easel, 0.6 if labelled else 0.0, has_rack=family.paint is _premium_board, printed=printed)
    family.paint(easel, printed)
    if labelled:
        clutter.edge_labels(easel)
    if spoilt and height > 2 and rng.random() < 0.28:
        clutter.cover(easel, _hidden_part(easel))
    shot = _damaged(rng, Rendered(canvas.image, Puzzle(), easel.lattice), printed=printed, spoilt=spoilt and height > 2)
    return Capture(np.asarray(shot.image), shot.lattice, easel)


def _damaged(rng: Random, shot: Rendered, *, printed: bool, spoilt: bool) -> Rendered:
    for _ in range(rng.choices([0, 1, 2], [0.85, 0.11, 0.04])[0]):
        shot = degrade.scribbled(shot, rng)
    if spoilt and rng.random() < 0.18:
        shot = degrade.cut(shot, rng.uniform(0.2, 0.9), rng.choice(["bottom"] * 3 + ["top", "left", "right"]))
    elif spoilt and rng.random() < 0.15:  # so that the picture's own edges cross the margin
        ground = colours.any_colour(rng)
        shot = degrade.tilt(degrade.rotate(shot, rng.gauss(0, 5), ground), 0.035, rng.getrandbits(32), ground)
    if rng.random() < (0.75 if printed else 0.15):
        if not printed and rng.random() < 0.5:
            shot = degrade.moire(shot, rng, shot.lattice.pitch / 2)
        shot = degrade.photographed(shot, rng)
    return degrade.worn(shot, rng, shot.lattice.pitch / 2.5, least=4.4)


def _surround(easel: Easel, clear: float, *, has_rack: bool, printed: bool) -> None:
    rng, canvas, pitch = easel.rng, easel.canvas, easel.pitch
    (left, top), (right, bottom) = easel.at((-0.5, -0.5)), easel.at((easel.height - 0.5, easel.width - 0.5))
    gaps = [pitch * (clear + rng.uniform(0, rng.choice([0.15, 0.5, 0.9]))) for _ in range(4)]
    deep = [gap + pitch * rng.uniform(0.6, 2.2) for gap in gaps]
    beside = clutter.buttons, clutter.buttons, clutter.artwork, clutter.other_grid
    across = *(clutter.print_lines, clutter.heading, clutter.buttons) * 2, clutter.artwork
    after, under = (*beside, *[clutter.print_lines] * 2), (*across, *(clutter.buttons, clutter.keys) * 2)
    start, stop = rng.choice([(left, right), (rng.uniform(0, left + pitch), right + pitch / 2)])
    for room, fillers, share in (
        (Room(left - deep[0] - pitch, top, left - gaps[0] - pitch / 4, bottom), beside, 0.15),
        (Room(right + gaps[1] + pitch / 4, top, right + deep[1] + 2 * pitch, bottom), after, 0.3),
        (Room(start, top - deep[2], stop, top - gaps[2]), across, 0.6),
        (Room(start, bottom + gaps[3], stop, bottom + deep[3]), under, 0.75),
    ):
        if rng.random() < share:
            rng.choice(fillers)(canvas, room, pitch)
    if has_rack and rng.random() < 0.6:
        step = pitch * rng.uniform(0.9, 2.2)
        first = left + rng.uniform(0.5, 1.5) * step, bottom + gaps[3] + 0.6 * step
        _rack(Easel(canvas, first, (step, step), 1, 7), printed)
    if rng.random() < 0.06:  # a card that hides nothing
        clutter.card(canvas, Room(left, top - deep[2], right, top - gaps[2] - 0.15 * pitch), pitch)


def _hidden_part(easel: Easel) -> Room:
    rng, width = easel.rng, easel.canvas.image.width
    if easel.chance(0.5):  # a banner, over the top or the bottom
        depth = rng.choice([rng.uniform(0.2, 0.55), rng.uniform(0.2, 0.55), rng.uniform(0, 1.6)])
        rows = depth - rng.uniform(1.3, 3), depth
        if easel.chance(0.25):
            rows = easel.height - 1 - rows[1], easel.height - 1 - rows[0]
        inset = easel.pitch * rng.choice([rng.uniform(0.04, 0.15), rng.uniform(0.04, 0.4), rng.uniform(0.04, 1)])
        return Room(inset, easel.at((rows[0], 0))[1], width - inset, easel.at((rows[1], 0))[1])
    row, column = rng.randrange(easel.height), rng.randrange(easel.width - 1)
    if easel.chance(0.5):  # a label the size of a few cells
        pad = rng.uniform(0.35, 0.55)
        return Room(*easel.at((row - pad, column - pad)), *easel.at((row + pad, column + rng.choice([1, 1, 2]) + pad)))
    y, x = row + rng.uniform(-1, 0), column + rng.uniform(-1, 0)
    return Room(*easel.at((y, x)), *easel.at((y + rng.uniform(0.7, 2.5), x + rng.uniform(1.5, 4.5))))
