"""Word searches with their lists, as apps and printed sheets lay them out, each part chosen at random."""

import string
from collections.abc import Callable
from functools import reduce
from random import Random
from typing import NamedTuple

import numpy as np
from PIL import Image

from solve_shot.vision.scene import Grid, SeenCell
from solve_shot.vision.writing.box import Box
from tools.lines.texts import vocabulary
from tools.render import degrade, layouts
from tools.render.clues import flowed
from tools.render.painter.canvas import Point
from tools.render.painter.clutter import Room, artwork, doodles
from tools.render.painter.colours import WHITE, any_colour
from tools.render.painter.easel import Easel
from tools.render.painter.letter_fields import letter_field
from tools.render.painter.scenery import backdrop
from tools.render.painter.typefaces import Typefaces
from tools.render.painter.words import BUTTONS
from tools.render.painter.writing import Writing

HEADINGS = ("Words to find:", "Word Bank", "WORDS", "Find these words", "Word list", "Found: 2/9", "Words left: 5")
NOTES = ("Name:", "Date:", "Level 12", "Score: 340", "Time 01:25", "Word Search", "www.example.org", "Page 7", "12:45")
RULES = ("Find the words hidden in the grid.", "Words may run across, down or diagonally", "Circle each word you see")


class Page(NamedTuple):
    image: Image.Image
    grid: Grid
    boxes: dict[str, Box]  # of each listed word
    struck: set[str]
    absent: set[str]  # listed, but misspelt or not in the grid
    smudged: set[str]  # listed, but not to be read


def page(seed: int, fonts: Typefaces) -> Page:
    rng = Random(seed)
    side, beside, span, first = rng.randint(7, 16), rng.random() < 0.3, rng.randint(480, 660), rng.random() < 0.33
    rows, words = _puzzle(rng, side)
    absent = _misprint(rng, words) if rng.random() < 0.12 else set()
    case = rng.choices([str.upper, str.lower, str.title], [5, 2, 3])[0]
    width, height = (1200, 800) if beside else (720, rng.choice([1100, 1400]))
    canvas = backdrop(rng, fonts, (width, height), WHITE if rng.random() < 0.25 else any_colour(rng), 0)
    writing = Writing(canvas, rng.uniform(10, 24 if len(words) < 12 else 16))
    room = width - span - 70 if beside else rng.randint(520, 690)
    while True:
        places, leading, commas = _arranged(writing, list(map(case, words)), room, beside)
        used = round(leading * (1 + max(line for _, line in places)))
        if used < (height - 230 if beside else height - span - 260):
            break
        writing.height *= 0.95
    if beside:
        board, corner = (room + 50 if first else 20, 110), (20 if first else span + 50, 150)
    else:
        gap = rng.randint(12, 70)
        board = (width - span) // 2, 130 + first * (used + gap + 10)
        corner = (width - room) // 2, 130 if first else 150 + span + gap
    step = span // (side + 1)
    easel = Easel(canvas, (board[0] + step, board[1] + step), (step, step), side, side)
    letter_field(easel, {(r, c): rows[r][c] for r, c in easel.cells})
    listed, lattice = Box(*corner, room, used), easel.lattice
    if canvas.chance(0.3):
        canvas.box((listed.x, listed.y), (room + 20, used + 14), writing.ink, rng.choice([0, 14]), rng.randint(1, 3))
    found, boxes = set(rng.sample(words, rng.randrange(len(words)))) if canvas.chance(0.45) else set(), {}
    for number, (word, (left, line)) in enumerate(zip(words, places, strict=True), 1):
        text = case(word) + "," * (commas and number < len(words))
        start = corner[0] + left, corner[1] + (line + 0.7) * leading
        written = writing.entry(start, text, found=word in found, number=number)
        boxes[word] = reduce(Box.union, (part.box for part in written))
    smudged = {rng.choice(words)} - absent if canvas.chance(0.05) else set()
    for box in (boxes[word] for word in smudged):
        zigzag = [(x, box.y + (-1) ** n * box.height / 2) for n, x in enumerate(range(box.left, box.right, 3))]
        canvas.line(zigzag, 2, writing.ink)
    _surround(writing, Box(*board, span, span), reduce(Box.union, boxes.values()), words, case)

    image = degrade.photographed(canvas.image, rng) if canvas.chance(0.2) else canvas.image
    image = degrade.worn(image, rng, writing.height, least=8)
    scale = image.width / width
    letters = {(r, c): SeenCell(letter, 0.999) for r, row in enumerate(rows) for c, letter in enumerate(row)}
    grid = Grid(lattice.moved(np.diag([scale, scale, 1])), letters)
    boxes = {word: Box(*(scale * value for value in box)) for word, box in boxes.items()}
    return Page(image, grid, boxes, found if writing.strike else set(), absent, smudged)


def _puzzle(rng: Random, side: int) -> tuple[list[list[str]], list[str]]:
    stock = vocabulary("en" if rng.random() < 0.9 else "it")[300 : rng.choice([5000, 30_000])]
    words: list[str] = []
    wanted, longest = rng.randint(4, side + 6), rng.choice([5, min(8, side), side, side])
    while len(words) < wanted:
        word = " ".join(rng.sample(stock, 1 + (rng.random() < 0.2))).upper()
        fits = 3 - (rng.random() < 0.2) <= layouts.length_of(word) <= longest and word.isascii()
        words += [word] * (fits and not any(word in other or other in word for other in words))
    entries = layouts.in_lines(rng, words, side, side)
    taken = layouts.letters_of(entries)
    filling = rng.choice([string.ascii_uppercase, list(taken.values())])
    rows = [[taken.get((r, c)) or rng.choice(filling) for c in range(side)] for r in range(side)]
    return rows, [entry.word for entry in entries]


def _misprint(rng: Random, words: list[str]) -> set[str]:
    place = max(rng.sample(range(len(words)), 3), key=lambda place: len(words[place]))
    word, at = words[place], rng.randrange(len(words[place]))
    other = rng.choice([letter for letter in "AEIOUSTRN" if letter != word[at]])
    forms = [word[:at] + other + word[at + 1 :], word + other, other + word, rng.choice(vocabulary("en")[2000:9000])]
    words[place] = rng.choice([form for form in forms if len(form) > 3]).upper()
    return {words[place]}


def _arranged(writing: Writing, texts: list[str], room: int, beside: bool) -> tuple[list[Point], float, bool]:
    """Each entry's left edge and line, the distance between lines, and whether commas part them."""
    rng, height, widths = writing.canvas.rng, writing.height, list(map(writing.width_of, texts))
    leading = height * (rng.uniform(2.5, 3.4) if writing.chip else rng.uniform(1.55, 2.8))
    if rng.random() < 0.65:
        most = max(1, int(room / (max(widths) + height)))
        columns = rng.randint(1, min(most, 2)) if beside else rng.randint((min(most, 5) + 1) // 2, min(most, 5))
        depth, align, downwards = -(-len(texts) // columns), rng.choice([0, 0, 0.5]), rng.random() < 0.6
        pitch = rng.choice([room / columns, min(room / columns, max(widths) + rng.uniform(1, 4) * height)])
        seats = [divmod(n, depth) if downwards else divmod(n, columns)[::-1] for n in range(len(texts))]
        starts = [(c * pitch + align * (pitch - width), r) for (c, r), width in zip(seats, widths, strict=True)]
        return starts, leading, False
    commas = not writing.chip and not writing.indent and rng.random() < 0.4
    gap = height * (0.85 if commas else rng.uniform(0.4, 1.1) if writing.chip else rng.uniform(0.7, 2.8))
    return flowed(widths, gap, room, rng.choice([0, 0.5])), leading, commas


def _surround(writing: Writing, board: Box, listed: Box, words: list[str], case: Callable[[str], str]) -> None:
    """Titles, headings, buttons, notes and drawings: often in the list's own style, and often right beside it."""
    canvas, unit, taken = writing.canvas, writing.height, [board, listed]
    rng, (width, height) = canvas.rng, canvas.image.size

    def is_free(box: Box) -> bool:
        if free := not any(box.overlap(other) for other in taken):
            taken.append(box)
        return free

    def put(text: str, x: float, y: float, scale: float, chip: float = 0, align: float = 0.5) -> None:
        own = Writing(canvas, max(8, scale * unit), listed=False, chip=chip)
        own.face = writing.face if canvas.chance(0.7) else own.face
        own.ink = writing.ink if canvas.chance(0.6) and not own.chip and not writing.chip else own.ink
        x -= align * own.width_of(text)
        pad = own.height * (0.7 if own.chip else 0.2)
        if is_free(Box(x, y - own.height - pad, own.width_of(text), own.height + 2 * pad)):
            own.entry((x, y), text)

    def any_words(count: int) -> str:
        return " ".join(rng.sample(vocabulary("en")[: rng.choice([500, 6000])], count))

    def any_case(text: str) -> str:
        return rng.choice([case, str.upper, str.title])(text)

    title = rng.choice([any_words(1), any_words(2), any_words(1) + " word search", rng.choice(words)])
    put(any_case(title), width / 2, rng.randint(55, 85), rng.uniform(1.2, 2))
    if canvas.chance(0.55):
        heading, align = rng.choice([*HEADINGS, *(any_words(1) for _ in range(4))]), rng.choice([0, 0.5])
        scale = rng.uniform(0.9, 1.3) if heading in HEADINGS else rng.uniform(1.15, 1.4)
        put(any_case(heading), listed.left + align * listed.width, listed.top - rng.randint(12, 32), scale, 0, align)
    level, chip, scale = listed.bottom + rng.uniform(2.5, 7) * unit, canvas.chance(0.65), rng.uniform(0.7, 1.2)
    for place, text in enumerate(rng.sample(BUTTONS, count := rng.randrange(4))):
        put(any_case(text), listed.left + (place + 0.5) / count * listed.width, level, scale, chip)
    for _ in range(rng.randrange(8)):
        y = rng.choice([rng.uniform(15, 125), rng.uniform(listed.bottom + 2.5 * unit, height)])
        text = rng.choice([any_words(rng.randint(1, 7)).capitalize(), *rng.sample(NOTES + RULES + BUTTONS[:6], 2)])
        put(text, rng.uniform(0.1, 0.9) * width, y, rng.uniform(0.6, 1.1), 0.15)
    x, y = listed.right + rng.uniform(6, 17) * unit, listed.top + rng.random() * listed.height
    for line in range(rng.randint(2, 4) * canvas.chance(0.4)):  # a few words stacked beside it, as in a speech bubble
        put(any_case(any_words(rng.choice([1, 1, 2]))), x, y + 1.8 * line * unit, 1.1)
    x, y, scale = listed.left + rng.uniform(0, 60), listed.bottom + rng.uniform(2, 6) * unit, rng.uniform(0.7, 1)
    for line in range(rng.randint(1, 4) * canvas.chance(0.35)):  # a paragraph
        prose = rng.choices(vocabulary(rng.choice(["en", "fr"]))[: rng.choice([100, 2000])], k=rng.randint(2, 9))
        put(" ".join(prose), x, y + 2.2 * line * unit, scale, align=0)
    for _ in range(rng.choice([0, 4, 8, 16])):
        x, y = listed.x + rng.gauss(0, 250), listed.y + rng.gauss(0, 200)
        box = Box(x, y, rng.randint(30, 130), rng.randint(30, 110))
        if is_free(box):
            rng.choice([artwork, doodles])(canvas, Room(*box[:2], box.right, box.bottom), 1.5 * unit)
