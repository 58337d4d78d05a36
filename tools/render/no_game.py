"""Screens that show no word game, though many are made of cells or letters."""

import calendar
import string
from collections.abc import Callable

import numpy as np
from PIL import Image

from solve_shot.solvers.board import EMPTY, Board
from tools.render import chrome
from tools.render.page import MARGIN, MIDDLE, WIDTH
from tools.render.painter import colours
from tools.render.painter.canvas import scaled
from tools.render.painter.crosswords import crossword
from tools.render.painter.easel import Easel, Lettering, TileLook
from tools.render.painter.letter_fields import number_table
from tools.render.painter.scenery import backdrop
from tools.render.painter.tile_boards import guesses
from tools.render.painter.words import LETTERS
from tools.render.patterns import blocked
from tools.render.puzzles import common_words
from tools.render.style import Style, mix
from tools.render.varied.stage import Stage

_ELEMENTS = (
    "H . . . . . . . . . . . . . . . . He",
    "Li Be . . . . . . . . . . B C N O F Ne",
    "Na Mg . . . . . . . . . . Al Si P S Cl Ar",
    "K Ca Sc Ti V Cr Mn Fe Co Ni Cu Zn Ga Ge As Se Br Kr",
    "Rb Sr Y Zr Nb Mo Tc Ru Rh Pd Ag Cd In Sn Sb Te I Xe",
    "Cs Ba La Hf Ta W Re Os Ir Pt Au Hg Tl Pb Bi Po At Rn",
    "Fr Ra Ac Rf Db Sg Bh Hs Mt Ds Rg Cn Nh Fl Mc Lv Ts Og",
)


def _easel(stage: Stage, height: int, width: int, oblong: float = 0) -> Easel:
    return stage.easel(Board(((EMPTY,) * width,) * height), oblong=oblong)


def _sentence(stage: Stage, words: int) -> str:
    small = ("the", "of", "a", "and", "to", "in", "is", "for")
    chosen = (stage.rng.choice(small if stage.chance(0.4) else common_words(3, 9)) for _ in range(words))
    return " ".join(chosen).capitalize()


def month(stage: Stage) -> None:
    rng = stage.rng
    stage.text((MIDDLE, stage.take_top(40)), f"{rng.choice(calendar.month_name[1:])} {rng.randint(2015, 2030)}", 22)
    weeks = calendar.monthcalendar(rng.randint(2015, 2030), rng.randint(1, 12))
    easel, long = _easel(stage, len(weeks), 7, oblong=0.6), rng.choice([1, 1, 2, 3])
    number_table(easel, {(r, c): str(weeks[r][c]) for r, c in easel.cells if weeks[r][c]})
    face = stage.canvas.fonts.choose(rng)
    for column, day in enumerate(calendar.day_abbr):
        stage.canvas.text(easel.at((-0.85, column)), day[:long], face, 0.24 * easel.pitch, stage.theme.text)


def sudoku(stage: Stage) -> None:
    y, share = stage.take_bottom(60), stage.rng.uniform(0.25, 0.9)
    for digit in range(1, 10) if not stage.printed else ():
        stage.text((WIDTH * digit / 10, y), str(digit), 28, stage.theme.accent)
    easel = _easel(stage, 9, 9)
    number_table(easel, {cell: str(stage.rng.randint(1, 9)) for cell in easel.cells if stage.chance(share)})


def periodic_table(stage: Stage) -> None:
    rng, easel = stage.rng, _easel(stage, 7, 18, oblong=0.5)
    look, lettering = TileLook.any(easel, round_share=0), Lettering(easel, rng.uniform(0.3, 0.42))
    fills = [rng.choice([colours.pale, colours.vivid])(rng) for _ in range(rng.choice([1, 6]))]
    symbols = {(r, c): name for r, row in enumerate(_ELEMENTS) for c, name in enumerate(row.split()) if name != "."}
    lettering.lower = False
    for number, (cell, name) in enumerate(symbols.items(), 1):
        look.lay([cell], fill := fills[cell[1] // 3 % len(fills)])
        ink = colours.BLACK if colours.lightness(fill) > 130 else colours.WHITE
        lettering.write(cell, name, ink)
        easel.number(cell, str(number), lettering.face, 0.14, ink, (-0.38, -0.38))


def keyboard(stage: Stage) -> None:
    rng = stage.rng
    rows, tall = ["1234567890"] * stage.chance(0.4) + list(rng.choice(chrome.KEYBOARDS)), rng.uniform(38, 56)
    fill = colours.near(rng, stage.theme.page, 15, 60)
    stage.box((MIDDLE, stage.take_bottom(tall)), (190, tall - 8), fill, 5)
    rows = [row.lower() for row in rows] if stage.chance(0.5) else rows
    chrome.keys(stage, rows, fill if stage.chance(0.8) else None, tall, staggered=stage.chance(0.75))
    stage.text((MARGIN, stage.take_top(60)), _sentence(stage, 5), 16, align="l")


def prose(stage: Stage) -> None:
    size, shouted = stage.rng.uniform(9, 20), stage.chance(0.15)
    while stage.bottom - stage.top > 2 * size:
        line = _sentence(stage, 14).upper() if shouted else _sentence(stage, 14)
        while stage.width_of(line, size) > WIDTH - 2 * MARGIN and " " in line:
            line = line.rsplit(" ", 1)[0]
        stage.text((MARGIN, stage.take_top(size * (1.45 + stage.chance(0.1)))), line, size, align="l")


def spreadsheet(stage: Stage) -> None:
    rng = stage.rng
    width, height, full = rng.uniform(26, 80), rng.uniform(18, 30), rng.uniform(0.1, 0.9)
    for row in range(int((stage.bottom - stage.top) / height)):
        y = stage.take_top(height)
        for column in range(int(WIDTH / width)):
            x, edge = (column + 0.5) * width, not row or not column
            stage.box((x, y), (width, height), stage.panel if edge else None, 0, stage.faded(0.7))
            entry = str(rng.randrange(999)) if column % 2 else rng.choice(common_words(3, 6)).title()
            text = (str(row) if row else string.ascii_uppercase[column - 1]) if edge else entry * stage.chance(full)
            stage.text((x, y), text * bool(row or column), stage.fitted(text, 0.55 * height, 0.9 * width))


def chess(stage: Stage) -> None:
    rng, side = stage.rng, stage.rng.choice([8, 8, 10])
    easel, shades = _easel(stage, side, side), (colours.pale(rng), colours.middling(rng))
    pieces = [stage.canvas.fonts.icon(rng) for _ in range(4)]
    for row, column in easel.cells:
        stage.canvas.box(easel.at((row, column)), easel.steps, shades[(row + column) % 2])
        if stage.chance(0.7 if min(row, side - 1 - row) < 2 else 0.1):
            piece = scaled(rng.choice(pieces), 0.7 * easel.pitch)
            stage.canvas.stamp(piece, easel.at((row, column)), colours.BLACK if row < side / 2 else colours.WHITE)


def keypad(stage: Stage) -> None:
    rows = stage.rng.choice(
        [["1 2 3", "4 5 6", "7 8 9", "* 0 #"], ["C ( ) /", "7 8 9 x", "4 5 6 -", "1 2 3 +", "0 . % ="]]
    )
    stage.text((WIDTH - 30, stage.take_top(110)), str(stage.rng.randrange(10**6)), 48, align="r")
    easel = _easel(stage, len(rows), len(rows[0].split()), oblong=0.4)
    number_table(easel, {(r, c): rows[r].split()[c] for r, c in easel.cells})


def merging_numbers(stage: Stage) -> None:
    easel = _easel(stage, side := stage.rng.randint(4, 5), side)
    number_table(easel, {cell: str(2 ** stage.rng.randint(1, 9)) for cell in easel.cells if stage.chance(0.7)})


def icons(stage: Stage) -> None:
    rng, columns, radius = stage.rng, stage.rng.randint(4, 5), stage.rng.choice([8, 14, 26])
    while stage.bottom - stage.top > 90:
        y = stage.take_top(92)
        for column in range(columns):
            x, fill, name = WIDTH * (column + 0.5) / columns, colours.any_colour(rng), rng.choice(common_words(4, 8))
            stage.box((x, y - 10), (52, 52), fill, radius)
            if stage.chance(0.2):
                stage.text((x, y - 10), name[0], 32, colours.ink_on(rng, fill))
            else:
                stage.canvas.icon(stage.pixel((x, y - 10)), 30 * stage.scale, colours.ink_on(rng, fill))
            stage.text((x, y + 29), name.title(), 11)


def chat(stage: Stage) -> None:
    if stage.chance(0.6):
        chrome.keyboard(stage)
    while stage.bottom - stage.top > 50:
        text, mine, y = _sentence(stage, stage.rng.randint(1, 5)), stage.chance(0.5), stage.take_top(46)
        width = stage.width_of(text, 15) + 24
        x = WIDTH - MARGIN - width / 2 if mine else MARGIN + width / 2
        stage.box((x, y), (width, 34), stage.theme.accent if mine else stage.panel, 16)
        stage.text((x, y), text, 15, colours.WHITE if mine else None)


def hangman(stage: Stage) -> None:
    rng, y = stage.rng, stage.take_top(190)
    gallows = [(120, y + 80), (150, y + 80), (150, y - 80), (230, y - 80), (230, y + 10), (210, y + 50)]
    stage.line(gallows, 4, stage.theme.text)
    stage.disc((230, y - 45), 16, stage.theme.text)
    word, y = rng.choice(common_words(5, 9)), stage.take_top(60)
    for place, letter in enumerate(word):
        x = MIDDLE + 36 * (place - (len(word) - 1) / 2)
        stage.box((x, y + 16), (28, 2), stage.theme.text)
        stage.text((x, y), letter * stage.chance(0.4), 26)
    columns = rng.choice([6, 7, 7, 9, 13])
    easel, fill = _easel(stage, -(-26 // columns), columns), colours.any_colour(rng, stage.theme.page, gap=20)
    TileLook.any(easel, round_share=0.3).lay(easel.cells[:26], fill)
    lettering, ink = Lettering(easel, 0.45), colours.ink_on(rng, fill)
    for cell, letter in zip(easel.cells, string.ascii_uppercase, strict=False):
        lettering.write(cell, letter, mix(ink, fill, 0.65 * stage.chance(0.2)))  # some have been tried


def codeword(stage: Stage) -> None:
    rng, side = stage.rng, stage.rng.choice([9, 11, 13, 13, 15])
    key = Easel(stage.canvas, stage.pixel((33, stage.take_bottom(76) - 14)), (round(27 * stage.scale),) * 2, 2, 13)
    key.rule(key.cells, stage.theme.text, stage.scale)
    for number, cell in enumerate(key.cells, 1):
        key.number(cell, str(number), stage.canvas.fonts.choose(rng), 0.24, stage.theme.text, (-0.42, -0.42))
    given = rng.choice([0.03, 0.15, 0.5])
    tiles = {cell: rng.choice(LETTERS) if stage.chance(given) else EMPTY for cell in sorted(blocked(rng, side, side))}
    crossword(_easel(stage, side, side), tiles, printed=stage.printed, coded=True)


def connections(stage: Stage) -> None:
    rng, solved = stage.rng, stage.rng.choice([0, 0, 1, 2])
    stage.text((MIDDLE, stage.take_bottom(40)), "Mistakes remaining: " + "\N{BULLET}" * rng.randint(1, 4), 15)
    steps = round(92 * stage.scale), round(rng.uniform(56, 92) * stage.scale)
    easel = Easel(stage.canvas, stage.pixel((MIDDLE - 138, stage.top + rng.uniform(50, 90))), steps, 4, 4)
    for row in range(solved):
        stage.canvas.box(easel.at((row, 1.5)), (3.92 * steps[0], 0.92 * steps[1]), fill := colours.vivid(rng), 12)
        words = ", ".join(rng.sample(common_words(3, 7), 4))
        face, ink = stage.canvas.fonts.choose(rng), colours.ink_on(rng, fill)
        stage.canvas.text(easel.at((row, 1.5)), words, face, 11 * stage.scale, ink)
    look, lettering = TileLook(easel, 0.92, 0.1, flat=True), Lettering(easel, rng.uniform(0.13, 0.2))
    fills = [colours.near(rng, stage.theme.page, 12, 40)] * 5 + [colours.any_colour(rng)]
    inks = {fill: colours.ink_on(rng, fill) for fill in fills}
    for cell in easel.cells[4 * solved :]:
        look.lay([cell], fill := rng.choice(fills))
        lettering.write(cell, rng.choice(common_words(3, 9)), inks[fill])


def nerdle(stage: Stage) -> None:
    rng, width = stage.rng, stage.rng.choice([6, 8, 8])
    chrome.keys(stage, ["1234567890", "+-*/="], stage.panel)
    entered, turns = "", rng.randint(1, 5)
    while len(entered) < turns * width:
        a, b = rng.randint(1, 99), rng.randint(1, 30)
        text = rng.choice([f"{a}+{b}={a + b}", f"{a}-{b}={a - b}", f"{a}*{b}={a * b}"])
        entered += text * (len(text) == width)
    easel, marks = _easel(stage, 6, width), [colours.vivid(rng), colours.vivid(rng), colours.dark(rng)]
    tiles = dict(zip(easel.cells, entered.ljust(6 * width, EMPTY), strict=True))
    guesses(easel, tiles, {cell: rng.choice(marks) for cell in easel.cells[: len(entered)]})


def menu(stage: Stage) -> None:
    words, side = stage.rng.sample(common_words(4, 7), stage.rng.randint(1, 2)), stage.rng.uniform(36, 52)
    if stage.chance(0.5):
        stage.text((MIDDLE, stage.take_top(130)), " ".join(words), 40)
    else:  # a name on tiles
        for word, y in [(word, stage.take_top(side + 14)) for word in words]:
            for place, letter in enumerate(word):
                stage.box(
                    at := (MIDDLE + side * (place - (len(word) - 1) / 2), y), (0.9 * side,) * 2, stage.theme.tile, 5
                )
                stage.text(at, letter, 0.6 * side, stage.theme.letter)
    for label in stage.rng.sample(["PLAY", "DAILY PUZZLE", "SETTINGS", "SHOP", "SCORES", "HOW TO PLAY"], 4):
        stage.box((MIDDLE, y := stage.take_top(76)), (240, 54), stage.theme.tile, 14)
        stage.text((MIDDLE, y), label, 22, stage.theme.letter)


def noise(stage: Stage) -> None:
    rng, size = stage.rng, stage.image.size
    grain = rng.choice([1, 3, 8, 20])
    pixels = np.random.default_rng(stage.style.seed).integers(256, size=(size[1] // grain, size[0] // grain, 3))
    stage.image.paste(Image.fromarray(pixels.astype(np.uint8)).resize(size, Image.Resampling.NEAREST))


def picture(stage: Stage) -> None:
    stage.image.paste(backdrop(stage.rng, stage.canvas.fonts, stage.image.size, colours.WHITE, 1).image)


NO_GAMES: dict[str, Callable[[Stage], None]] = {
    screen.__name__: screen
    for screen in (
        *(month, sudoku, periodic_table, keyboard, prose, spreadsheet, chess, keypad),
        *(merging_numbers, icons, chat, hangman, codeword, connections, nerdle, menu, noise, picture),
    )
}


def no_game(kind: str, style: Style) -> Image.Image:
    """`kind` is one of NO_GAMES."""
    on_paper = kind in ("sudoku", "prose", "month", "codeword")
    stage = Stage(style, kind, busy=0.3 * (kind in ("icons", "menu")), printed=0.4 * on_paper)
    if stage.chance(0.7):
        stage.dress()
    NO_GAMES[kind](stage)
    return stage.image
