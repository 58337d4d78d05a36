"""Word searches with their lists, as apps and printed sheets lay them out, each part chosen at random."""

import io
import random
import string
from dataclasses import dataclass, field
from functools import reduce
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from solve_shot.solvers.board import STEPS
from solve_shot.vision.grid import Grid, Letter
from solve_shot.vision.lattice import Lattice
from solve_shot.vision.writing.box import Box
from tools.lines.paints import Colour, against, mixed, random_colour, scribble
from tools.lines.texts import vocabulary
from tools.lines.typefaces import ICONS, TICKS, icon_font, random_font, sized

HEADINGS = [
    "Words to find:",
    "Word Bank",
    "WORDS",
    "Find these words",
    "Word list",
    "Found: 2/9",
    "Words left: 5",
    "Clues",
]
BUTTONS = [
    "Hint",
    "New Game",
    "Reset",
    "Menu",
    "Solve",
    "Next",
    "Back",
    "Play",
    "Shuffle",
    "Restart",
    "Pause",
    "Quit",
    "Help",
]
BUTTONS += ["Print", "Share", "Easy", "Home", "Undo", "Shop", "Start", "Give up", "Settings", "Submit", "Exit", "Clear"]
NOTES = ["Name:", "Date:", "Level 12", "Score: 340", "Time 01:25", "Word Search", "www.example.org", "Page 7", "12:45"]
NOTES += [
    "Find the words hidden in the grid.",
    "Words may run across, down or diagonally",
    "Circle each word that you see",
]


class Page(NamedTuple):
    image: Image.Image
    grid: Grid
    boxes: dict[str, Box]  # of each listed word
    struck: set[str]
    absent: set[str]  # listed, but misspelt or not in the grid
    smudged: set[str]  # listed, but not to be read


@dataclass
class ListStyle:
    font: Path
    size: int
    ground: Colour
    pen: Colour
    found_pen: Colour
    chip: Colour | None
    outlined: bool
    marker: str  # an icon, "1." for numbers, or none
    strike: Colour | None
    shadow: bool
    tracking: float
    boxes: dict[str, Box] = field(default_factory=dict)

    def width_of(self, text: str) -> float:
        text_width = sized(self.font, self.size).getlength(text) + self.tracking * len(text)
        return text_width + self.size * (1.6 * bool(self.marker) + 1.2 * bool(self.chip))


def page(seed: int, families: dict[str, float]) -> Page:
    rng = random.Random(seed)
    side, beside = rng.randint(7, 16), rng.random() < 0.3
    rows, words = _puzzle(rng, side)
    absent = _misprint(rng, words, rows) if rng.random() < 0.12 else set()
    case = rng.choices([str.upper, str.lower, str.title], [5, 2, 3])[0]
    width, height = (1200, 800) if beside else (720, rng.choice([1100, 1400]))
    style = _style(rng, families, rng.randint(14, 34 if len(words) < 12 else 23))
    image = _scenery(rng, width, height, style.ground)
    draw = ImageDraw.Draw(image)

    span = rng.randint(480, 660)
    first = rng.random() < (0.3 if beside else 0.35)
    room = width - span - 70 if beside else rng.randint(520, 690)
    shown = [case(word) for word in words]
    while True:
        places, used = _arranged(rng, shown, style, room, beside)
        if used < (height - 230 if beside else height - span - 260):
            break
        style.size -= 1
    gap = rng.randint(12, 70)
    if beside:
        board, corner = (room + 50 if first else 20, 110), (20 if first else span + 50, 150)
    else:
        board = (width - span) // 2, 130 + first * (used + gap + 10)
        corner = (width - room) // 2, 130 if first else 150 + span + gap
    if rng.random() < 0.6:
        frame = (corner[0] - 10, corner[1] - 8, corner[0] + room + 10, corner[1] + used + 6)
        draw.rounded_rectangle(
            frame, rng.choice([0, 14]), style.ground, rng.choice([None, style.pen]), rng.randint(1, 3)
        )
    found = set(rng.sample(words, rng.randrange(len(words)))) if rng.random() < 0.45 else set()
    for number, (text, (x, y), comma) in enumerate(zip(shown, *places, strict=True), 1):
        _draw_entry(draw, style, text, comma, number, corner[0] + x, corner[1] + y, text.upper() in found)
    smudged = {rng.choice(words)} - absent if rng.random() < 0.05 else set()
    for word in smudged:
        _smudge(rng, image, style.boxes[word])
    lattice = _draw_board(rng, draw, rows, board, span, style, families)
    taken = [Box(*board, span, span), Box(*corner, room, used)]
    _draw_others(rng, draw, style, families, taken, words, case, image.size)

    _draw_doodles(rng, image, style, taken)

    image, scale = _captured(rng, image, style.size)
    letters = {(r, c): Letter(letter, 0.999) for r, row in enumerate(rows) for c, letter in enumerate(row)}
    grid = Grid(lattice.moved(np.diag([scale, scale, 1])), letters)
    boxes = {word: Box(*(scale * value for value in box)) for word, box in style.boxes.items()}
    return Page(image, grid, boxes, found if style.strike else set(), absent, smudged)


def _puzzle(rng: random.Random, side: int) -> tuple[list[list[str]], list[str]]:
    rows, words, longest = [[""] * side for _ in range(side)], [], rng.choice([5, 8, side, side])
    stock = vocabulary("en" if rng.random() < 0.9 else "it")[300 : rng.choice([5000, 30_000])]
    wanted = rng.randint(4, side + 6)
    for _ in range(2000):
        word = " ".join(rng.sample(stock, 1 + (rng.random() < 0.2))).upper()
        letters, (down, across) = word.replace(" ", ""), rng.choice(STEPS)
        r, c = rng.randrange(side), rng.randrange(side)
        cells = [(r + i * down, c + i * across) for i in range(len(letters))]
        fits = (
            3 - (rng.random() < 0.2) <= len(letters) <= longest
            and word.isascii()
            and 0 <= min(cells[-1]) <= max(cells[-1]) < side
        )
        if len(words) == wanted or not fits or any(word in other or other in word for other in words):
            continue
        if all(rows[r][c] in ("", letter) for (r, c), letter in zip(cells, letters, strict=True)):
            for (r, c), letter in zip(cells, letters, strict=True):
                rows[r][c] = letter
            words.append(word)
    filling = rng.choice([string.ascii_uppercase, "".join(words).replace(" ", "")])
    return [[letter or rng.choice(filling) for letter in row] for row in rows], words


def _misprint(rng: random.Random, words: list[str], rows: list[list[str]]) -> set[str]:
    place = max(rng.sample(range(len(words)), 3), key=lambda place: len(words[place]))
    word, at = words[place], rng.randrange(len(words[place]))
    other = rng.choice([letter for letter in "AEIOUSTRN" if letter != word[at]])
    forms = [
        word[:at] + other + word[at + 1 :],
        word + other,
        other + word,
        rng.choice(vocabulary("en")[2000:9000]).upper(),
    ]
    words[place] = rng.choice([form for form in forms if len(form) > 3])
    return {words[place]}


def _style(rng: random.Random, families: dict[str, float], size: int) -> ListStyle:
    ground = (255, 255, 255) if rng.random() < 0.35 else tuple(map(int, random_colour(rng)))
    chip = mixed(ground, against(rng, ground), rng.choice([0, 0.15, 1])) if rng.random() < 0.25 else None
    pen = against(rng, chip or ground)
    found_pen = rng.choice([pen, mixed(chip or ground, pen, rng.uniform(0.3, 0.6)), against(rng, chip or ground, 40)])
    strike = rng.choice([None, found_pen, found_pen, against(rng, chip or ground, 50)])
    marker = rng.choices(["", rng.choice(TICKS), "1."], [7, 2.2, 0.8])[0]
    tracking = size * rng.choice([0, 0, 0, rng.uniform(0, 0.1), rng.uniform(0, 0.25)])
    font, outlined, shadow = random_font(rng, families), chip == ground or rng.random() < 0.3, rng.random() < 0.12
    return ListStyle(font, size, ground, pen, found_pen, chip, outlined, marker, strike, shadow, tracking)


def _scenery(rng: random.Random, width: int, height: int, ground: Colour) -> Image.Image:
    pixels = np.full((height // 2, width // 2, 3), ground, np.uint8)
    if rng.random() < 0.3:
        for _ in range(rng.randint(20, 250)):
            patch = pixels[rng.randrange(height // 2 - 60) :, rng.randrange(width // 2 - 60) :][:60, :90]
            scribble(rng, patch, mixed(ground, tuple(random_colour(rng)), rng.uniform(0.05, 0.3)))
        pixels = cv2.GaussianBlur(pixels, (0, 0), rng.uniform(0.3, 3))
    return Image.fromarray(cv2.resize(pixels, (width, height)))


def _arranged(
    rng: random.Random, texts: list[str], style: ListStyle, room: int, beside: bool
) -> tuple[tuple[list, list], int]:
    """Where each entry starts and whether a comma follows it, and the height of them all."""
    widths = [style.width_of(text) for text in texts]
    leading = style.size * (rng.uniform(1.8, 2.4) if style.chip else rng.uniform(1.1, 2))
    if rng.random() < 0.65:
        most = max(1, int(room / (max(widths) + 0.7 * style.size)))
        columns = rng.randint(1, min(most, 2)) if beside else rng.randint((min(most, 5) + 1) // 2, min(most, 5))
        depth, align = -(-len(texts) // columns), rng.choice([0, 0, 0.5])
        pitch = rng.choice([room / columns, min(room / columns, max(widths) + rng.uniform(0.7, 3) * style.size)])
        seats = (
            [divmod(i, depth) for i in range(len(texts))]
            if rng.random() < 0.6
            else [divmod(i, columns)[::-1] for i in range(len(texts))]
        )
        places = [(c * pitch + align * (pitch - w), r * leading) for (c, r), w in zip(seats, widths, strict=True)]
        return (places, [False] * len(texts)), round(depth * leading)
    commas = not style.chip and not style.marker and rng.random() < 0.4
    gap = style.size * (0.6 if commas else rng.uniform(0.3, 0.8) if style.chip else rng.uniform(0.45, 2))
    lines, align, places = [[]], rng.choice([0, 0.5]), []
    for width in widths:
        if lines[-1] and sum(lines[-1]) + width > room:
            lines.append([])
        lines[-1].append(width + gap)
    for r, line in enumerate(lines):
        places += [(align * (room - sum(line) + gap) + sum(line[:i]), r * leading) for i in range(len(line))]
    return (places, [commas] * (len(texts) - 1) + [False]), round(len(lines) * leading)


def _draw_entry(
    draw: ImageDraw.ImageDraw, style: ListStyle, text: str, comma: bool, number: int, x: float, y: float, found: bool
) -> None:
    size, font, pen = style.size, sized(style.font, style.size), style.found_pen if found else style.pen
    if style.chip:
        frame = (x, y, x + style.width_of(text), y + 1.6 * size)
        draw.rounded_rectangle(
            frame, size * (0.8 if size % 2 else 0.2), style.chip, style.pen if style.outlined else None
        )
        x, y = x + 0.6 * size, y + 0.25 * size
    y += 0.9 * size
    if style.marker:
        mark = (f"{number}.", font) if style.marker == "1." else (style.marker, sized(icon_font(), round(0.9 * size)))
        draw.text((x + 1.25 * size, y), mark[0], pen, mark[1], "rs")
        x += 1.6 * size
    left = x
    for piece in text + "," * comma if style.tracking else [text + "," * comma]:
        if style.shadow:
            draw.text(
                (x + size / 16, y + size / 12), piece, mixed(style.chip or style.ground, (0, 0, 0), 0.5), font, "ls"
            )
        draw.text((x, y), piece, pen, font, "ls")
        x += font.getlength(piece) + style.tracking
    if found and style.strike:
        draw.line(
            (left - 1, y - 0.3 * size, x + 1, y - 0.3 * size), style.strike, max(1, round(size / (9 + size % 3 * 5)))
        )
    style.boxes[text.upper()] = Box(left, y - 0.75 * size, x - left, 0.85 * size)


def _smudge(rng: random.Random, image: Image.Image, box: Box) -> None:
    frame = tuple(round(edge) for edge in (box.left - 2, box.top - 2, box.right + 2, box.bottom + 3))
    patch = np.array(image.crop(frame).filter(ImageFilter.GaussianBlur(box.height / 9)))
    xs = np.arange(2, patch.shape[1], max(2, box.height / 5))
    zigzag = np.array([(x + rng.uniform(-4, 4), 2 + i % 2 * (len(patch) - 6)) for i, x in enumerate(xs)], np.int32)
    cv2.polylines(patch, [zigzag], False, against(rng, tuple(patch[0, 0])), 2, cv2.LINE_AA)
    image.paste(Image.fromarray(patch), frame)


def _draw_board(
    rng: random.Random,
    draw: ImageDraw.ImageDraw,
    rows: list[list[str]],
    corner: tuple[int, int],
    span: int,
    style: ListStyle,
    families: dict[str, float],
) -> Lattice:
    pitch, (left, top) = span / len(rows), corner
    paper = rng.choice([style.ground, (255, 255, 255)])
    pen, font = against(rng, paper, 110), sized(random_font(rng, families), round(pitch * rng.uniform(0.5, 0.72)))
    draw.rectangle((left, top, left + span, top + span), paper, rng.choice([None, pen]), 2)
    for r, row in enumerate(rows):
        for c, letter in enumerate(row):
            draw.text((left + (c + 0.5) * pitch, top + (r + 0.5) * pitch), letter, pen, font, "mm")
    return Lattice.upright(left + pitch / 2, top + pitch / 2, pitch, pitch, len(rows), len(rows))


def _draw_others(
    rng: random.Random,
    draw: ImageDraw.ImageDraw,
    style: ListStyle,
    families: dict[str, float],
    taken: list[Box],
    words: list[str],
    case: object,
    size: tuple[int, int],
) -> None:
    """Titles, headings, buttons, notes and icons: often in the list's own font, and often right beside it."""
    listed, pen = taken[1], style.pen if not style.chip else against(rng, style.ground)

    def put(
        text: str, x: float, y: float, scale: float, anchor: str, button: bool = False, font_file: Path | None = None
    ) -> None:
        font = sized(
            font_file or (style.font if rng.random() < 0.7 else random_font(rng, families)),
            max(11, round(scale * style.size)),
        )
        left, top, right, bottom = draw.textbbox((x, y), text, font, anchor)
        pad = 0.5 * font.size if button else 2
        box = Box(left - pad, top - pad, right - left + 2 * pad, bottom - top + 2 * pad)
        if not any(box.overlap(other) for other in taken):
            fill = against(rng, style.ground, 30) if button else style.ground
            if button:
                draw.rounded_rectangle((box.left, box.top, box.right, box.bottom), 6, fill)
            draw.text((x, y), text, pen if not button and rng.random() < 0.6 else against(rng, fill), font, anchor)
            taken.append(box)

    def any_words(count: int) -> str:
        return " ".join(rng.sample(vocabulary("en")[: rng.choice([500, 6000])], count))

    def any_case(text: str) -> str:
        return rng.choice([case, str.upper, str.title])(text)

    title = rng.choice([any_words(1), any_words(2), any_words(1) + " word search", rng.choice(words)])
    put(any_case(title), size[0] / 2, rng.randint(45, 75), rng.uniform(1.2, 2), "mm")
    if rng.random() < 0.55:
        x, anchor = rng.choice([(listed.left, "ld"), (listed.x, "md")])
        heading = rng.choice([*HEADINGS, *(any_words(1) for _ in range(4))])
        put(
            any_case(heading),
            x,
            listed.top - rng.randint(4, 20),
            rng.uniform(1.15, 1.4) if heading not in HEADINGS else rng.uniform(0.9, 1.3),
            anchor,
        )
    level, button, scale = listed.bottom + rng.uniform(1.5, 5) * style.size, rng.random() < 0.65, rng.uniform(0.7, 1.2)
    for place, text in enumerate(rng.sample(BUTTONS, count := rng.randrange(4))):
        put(any_case(text), listed.left + (place + 0.5) / count * listed.width, level, scale, "mm", button)
    for _ in range(rng.randrange(8)):
        y = rng.choice([rng.uniform(10, 125), rng.uniform(listed.bottom + 1.5 * style.size, size[1])])
        text = rng.choice([*NOTES, *BUTTONS[:6], *(any_words(rng.randint(1, 7)).capitalize() for _ in range(8))])
        put(text, rng.uniform(0.1, 0.9) * size[0], y, rng.uniform(0.6, 1.1), "mm", rng.random() < 0.15)
    if rng.random() < 0.4:  # a few words stacked beside the list, as in a speech bubble
        taken[1] = entries = reduce(Box.union, style.boxes.values())
        x, y = entries.right + rng.uniform(4, 12) * style.size, entries.top + rng.random() * entries.height
        for line in range(rng.randint(2, 4)):
            put(any_case(any_words(rng.choice([1, 1, 2]))), x, y + 1.3 * line * style.size, 1.1, "mm")
    if rng.random() < 0.35:  # a paragraph
        x, y, scale = (
            rng.uniform(0, 60) + listed.left,
            listed.bottom + rng.uniform(1, 4) * style.size,
            rng.uniform(0.7, 1),
        )
        for line in range(rng.randint(1, 4)):
            words_of = rng.choices(vocabulary(rng.choice(["en", "fr"]))[: rng.choice([100, 2000])], k=rng.randint(2, 9))
            put(" ".join(words_of), x, y + 1.6 * line * style.size, scale, "lm", False, style.font)
    for _ in range(rng.randrange(9)):
        put(
            rng.choice(ICONS),
            rng.uniform(0, size[0]),
            rng.uniform(0, size[1]),
            rng.uniform(0.8, 3),
            "mm",
            False,
            icon_font(),
        )


def _draw_doodles(rng: random.Random, image: Image.Image, style: ListStyle, taken: list[Box]) -> None:
    """Line drawings around the list, parts of which look like letters."""
    listed = taken[1]
    for _ in range(rng.choice([0, 0, 4, 12])):
        left, top = (
            round(start + rng.uniform(-130, span + 30)) for start, span in zip(listed[:2], listed[2:], strict=True)
        )
        box = Box(left, top, rng.randint(30, 130), rng.randint(30, 110))
        if not any(box.overlap(other) for other in taken):
            patch = np.array(image.crop((left, top, box.right, box.bottom)))
            for _ in range(rng.randint(8, 40)):
                scribble(
                    rng, patch[rng.randrange(box.height - 15) :, rng.randrange(box.width - 15) :][:22, :30], style.pen
                )
            image.paste(Image.fromarray(patch), (left, top))


def _captured(rng: random.Random, image: Image.Image, text_size: int) -> tuple[Image.Image, float]:
    """As a screenshot, a small JPEG or a photo, with the scale that it was brought to."""
    kind, scale = rng.random(), 1.0
    if kind < 0.45:
        return image, scale
    if kind < 0.8:
        scale = max(rng.uniform(0.45, 0.9), 11 / max(text_size, 11))
        image = image.resize((round(image.width * scale), round(image.height * scale)), Image.LANCZOS)
    else:
        noise = np.random.default_rng(rng.randrange(2**32))
        light = cv2.resize(
            noise.uniform(0.5, 1, (4, 3, 1)).astype(np.float32), image.size, interpolation=cv2.INTER_CUBIC
        )
        pixels = cv2.GaussianBlur(np.asarray(image), (0, 0), rng.uniform(0.5, text_size / 20)) * light[..., None]
        pixels += 15 + noise.standard_normal((*light.shape, 1), np.float32) * rng.uniform(1, 5)
        image = Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
    file = io.BytesIO()
    image.save(file, "JPEG", quality=rng.randint(35, 85))
    return Image.open(file), scale
