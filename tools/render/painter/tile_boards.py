"""Boards of tiles that score or are marked: premium squares, racks, rows of guesses, and tiles to trace."""

from collections.abc import Collection, Mapping, Sequence

import cv2
import numpy as np

from solve_shot.vision.lattice import Cell
from tools.render.painter import colours
from tools.render.painter.canvas import rounded, scaled
from tools.render.painter.colours import WHITE, any_colour, apart, ink_on, near
from tools.render.painter.easel import Easel, Lettering, Mark, TileLook, Tiles
from tools.render.painter.typefaces import star
from tools.render.style import Colour, mix

Worths = Mapping[Cell, int]
BONUSES = ("2L", "3L", "2W", "3W")
_SPELLINGS = (
    *[("2L", "3L", "2W", "3W"), ("DL", "TL", "DW", "TW")] * 4,
    ("DL", "TL", "2X", "3X"),
    ("DL", "TL", "2x", "3x"),
    ("2xL", "3xL", "2xW", "3xW"),
    ("L2", "L3", "W2", "W3"),
)
_WRITTEN_OUT = (
    *[("DOUBLE LETTER SCORE", "TRIPLE LETTER SCORE", "DOUBLE WORD SCORE", "TRIPLE WORD SCORE")] * 2,
    ("DOUBLE LETTER", "TRIPLE LETTER", "DOUBLE WORD", "TRIPLE WORD"),
    ("Double Letter", "Triple Letter", "Double Word", "Triple Word"),
    ("2x LETTER", "3x LETTER", "2x WORD", "3x WORD"),
    ("2x LS", "3x LS", "2x WS", "3x WS"),
)


class Values:
    """How one app prints a tile's value."""

    def __init__(self, easel: Easel, look: TileLook, lettering: Lettering) -> None:
        rng = easel.rng
        is_small = look.share < 0.88 or easel.chance(0.4)
        self.easel, self.height = easel, rng.uniform(0.075, 0.17) if is_small else rng.uniform(0.14, 0.27)
        self.face = lettering.face if easel.chance(0.6) else easel.canvas.fonts.choose(rng)
        right, down = rng.choice([(1, 1), (1, 1), (1, 1), (1, -1), (1, -1), (1, -1), (-1, -1), (-1, 1), (0, 1)])
        reach = look.share / 2 - 0.3 * look.radius / easel.pitch
        self.lettering, self.beside = lettering, right == down == 1 and easel.chance(0.25)  # as a subscript
        self.corner = (
            right * (reach - (inset := rng.uniform(0.01, 0.1))),
            down * (rng.uniform(0.18, 0.36) if self.beside else reach - inset * rng.uniform(0.6, 1.3)),
        )
        aside = 1 if self.beside else rng.choice([0, 1, 1])
        lettering.offset = -right * aside * rng.uniform(0, 0.14), -down * aside * rng.uniform(0, 0.08)
        lettering.height = min(lettering.height, (0.72 if right else 0.62) - self.height * (0.7 if right else 1))
        lettering.room = rng.choice([0.7, look.share * rng.uniform(0.75, 0.97)])
        self.faded = rng.choice([0, 0, rng.uniform(0, 0.4)])

    def print(self, cell: Cell, value: int, ink: Colour, fill: Colour) -> None:
        corner, letter = self.corner, self.easel.truth[cell].letter
        if self.beside and letter:
            letter_end = self.lettering.offset[0] + self.lettering.last_width / 2
            reach = letter_end + self.height * (0.3 + 0.7 * len(str(value)))
            corner = min(max(reach, 0.01), corner[0]), corner[1]
        self.easel.number(cell, str(value), self.face, self.height, mix(ink, fill, self.faded), corner)


def premium_squares(easel: Easel, bonuses: Mapping[Cell, str], played: Collection[Cell]) -> Colour:
    """A board without its tiles. A bonus of `*` is the centre's star. Gives the colour of a plain square."""
    rng, canvas = easel.rng, easel.canvas
    board = canvas.ground if easel.chance(0.4) else any_colour(rng)
    plain = near(rng, board, 8, 60) if easel.chance(0.75) else any_colour(rng, board, gap=20)
    if easel.chance(0.2):  # ruled
        plain, board = canvas.ground, near(rng, canvas.ground, 20, 90)
    easel.panel(board, rng.choice([0.02, rng.uniform(0, 0.4)]))
    squares = TileLook(easel, rng.uniform(0.86, 0.98), rng.choice([0, rng.uniform(0, 0.25)]), flat=easel.chance(0.7))
    squares.lay(easel.cells, plain)
    wash = rng.choice([0, 0, rng.uniform(0, 0.75)])
    fills = {name: mix(colours.vivid(rng), plain, wash) for name in (*BONUSES, "*")}
    ink = WHITE if easel.chance(0.5) else colours.dark(rng)
    inks = {name: ink if apart(ink, fill) > 50 else ink_on(rng, fill) for name, fill in fills.items()}
    labels = dict(zip(BONUSES, rng.choice(_WRITTEN_OUT if easel.chance(0.25) else _SPELLINGS), strict=True))
    labelled, face, size = easel.chance(0.75), canvas.fonts.choose(rng), rng.uniform(0.24, 0.44) * easel.pitch
    for cell in easel.cells:
        easel.truth[cell].kind = "empty"
    for cell, name in bonuses.items():
        squares.lay([cell], fills[name])
        if cell in played:
            continue
        if name == "*":
            shape = star(rng.choice([5, 5, 5, 4, 8])) if easel.chance(0.8) else canvas.fonts.icon(rng)
            canvas.stamp(scaled(shape, rng.uniform(0.5, 0.85) * easel.pitch), easel.at(cell), inks[name])
            easel.truth[cell].bonus = Mark(name, *easel.at(cell), 0.36 * easel.pitch)
        elif labelled:
            lines = labels[name].split()
            height = size if len(lines) == 1 else (0.2 * easel.pitch + 0.6 * size) / len(lines)
            for place, line in enumerate(lines):
                x, y = easel.at(cell)
                y += (place - (len(lines) - 1) / 2) * 1.55 * height
                canvas.text((x, y), line, face, height, inks[name], room=0.82 * easel.pitch)
            easel.truth[cell].bonus = Mark(name, *easel.at(cell), size if len(lines) == 1 else 0.36 * easel.pitch)
    return plain


def played_tiles(
    easel: Easel, tiles: Tiles, values: Worths, blanks: Collection[Cell], under: Colour, *, real: bool = False
) -> None:
    """On a board or a rack of the colour `under`. A `_` has no face, and nor has a blank among `real` tiles."""
    rng, canvas = easel.rng, easel.canvas
    fill = colours.wood(rng) if real or easel.chance(0.15) else any_colour(rng, under, gap=25)
    side = rng.uniform(0.85, 0.97) if real else rng.uniform(0.88, 1.03)
    look = TileLook(easel, side, rng.uniform(0, 0.12 if real else 0.22), flat=easel.chance(0.5))
    lettering = Lettering(easel, rng.uniform(0.36, 0.64))
    lettering.lower, lettering.tilt = False, 2 * real
    printer, shown = Values(easel, look, lettering), real or easel.chance(0.92)
    ink = colours.dark(rng) if real else ink_on(rng, fill)
    blank_look = "faceless" if real else rng.choice(["bare", "bare", "zero", "disc", "ink", "ink"])
    blank_ink = any_colour(rng, fill, ink, gap=45)
    fresh = any_colour(rng) if not real and easel.height > 1 and easel.chance(0.5) else fill
    fresh_ink, last_row = ink if fresh == fill else ink_on(rng, fresh), rng.choice(list(tiles) or [(0, 0)])[0]
    if real:
        _stand(easel, look, tiles, fill)
    for cell in tiles:
        look.lay([cell], near(rng, fill, 0, 14) if real else fresh if cell[0] == last_row else fill)
    for cell, text in tiles.items():
        face, colour = (fresh, fresh_ink) if cell[0] == last_row else (fill, ink)
        easel.truth[cell].kind, shown_as = "empty", blank_look if cell in blanks else ""
        if text == "_" or shown_as == "faceless":
            continue
        if shown_as == "disc":
            solid, place = easel.chance(0.7), easel.at(cell, *lettering.offset)
            tint = mix(face, colour, rng.uniform(0.6, 1))
            canvas.disc(place, rng.uniform(0.7, 0.86) * easel.pitch, tint, 0 if solid else 0.05 * easel.pitch)
            lettering.write(cell, text, face if solid else colour, scale=0.8)
            easel.truth[cell].disc = True
            continue
        lettering.write(cell, text, blank_ink if shown_as == "ink" else colour)
        if shown and shown_as in ("", "zero"):
            printer.print(cell, 0 if shown_as else values[cell], colour, face)
    if tiles and not real and easel.chance(0.3 if easel.height > 1 else 0.1):  # the last move's score
        cell = rng.choice(list(tiles))
        place, badge = easel.at(cell, 0.5, -0.5 if printer.corner[1] > 0 else 0.5), colours.vivid(rng)
        canvas.box(place, (0.55 * easel.pitch, 0.4 * easel.pitch), badge, easel.pitch)
        canvas.text(place, str(rng.randint(4, 60)), printer.face, 0.2 * easel.pitch, WHITE)


def _stand(easel: Easel, look: TileLook, cells: Collection[Cell], fill: Colour) -> None:
    """Real tiles lie loosely and have height: they cast shadows, their sides show, and their faces stand off."""
    rng, pitch = easel.rng, easel.pitch
    loose, lean = rng.uniform(0.01, 0.05) * pitch, (rng.gauss(0, 0.04) * pitch, rng.uniform(-0.17, 0.02) * pitch)
    cast, shade = (rng.gauss(0, 0.08), rng.gauss(0.03, 0.07)), rng.uniform(0.2, 0.6)
    shadow = cv2.blur(np.pad(rounded(*look.size, look.radius), round(pitch / 8)), (1 + round(pitch / 8),) * 2)
    easel.shifts = {cell: (rng.gauss(0, loose), rng.gauss(0, loose)) for cell in cells}
    for cell in cells:
        easel.canvas.stamp(shadow, easel.at(cell, *cast), colours.BLACK, shade)
    look.lay(cells, mix(fill, colours.BLACK, rng.uniform(0.15, 0.45)))
    easel.shifts = {cell: (x + lean[0], y + lean[1]) for cell, (x, y) in easel.shifts.items()}


def tray(easel: Easel) -> Colour:
    """What a rack's tiles lie on."""
    rng, under = easel.rng, easel.canvas.ground
    if easel.chance(0.5):
        easel.panel(under := any_colour(rng), rng.uniform(0.05, 0.3), rng.uniform(0, 0.2))
    return under


def guesses(easel: Easel, tiles: Tiles, fills: Mapping[Cell, Colour]) -> None:
    """Outlined cells, filled with a colour once their row is entered."""
    rng, ground = easel.rng, easel.canvas.ground
    look = TileLook(easel, rng.uniform(0.82, 0.96), rng.choice([0, 0, rng.uniform(0, 0.25)]), flat=easel.chance(0.85))
    hollow, rule = easel.chance(0.7), near(rng, ground, 16, 90)
    blank = ground if hollow else rule if easel.chance(0.7) else any_colour(rng, ground, gap=20)
    lettering, line = Lettering(easel, rng.uniform(0.24, 0.6)), max(0.8, rng.uniform(0.012, 0.045) * easel.pitch)
    ink, typed = WHITE if easel.chance(0.75) else colours.dark(rng), ink_on(rng, blank)
    for cell, text in tiles.items():
        easel.truth[cell].kind = "empty"
        if cell in fills or not hollow:
            look.lay([cell], fills.get(cell, blank))
        else:
            easel.canvas.box(easel.at(cell), look.size, rule, look.radius, line)
        if text != "_":
            colour = typed if cell not in fills else ink if apart(ink, fills[cell]) > 40 else ink_on(rng, fills[cell])
            lettering.write(cell, text, colour)


def traced_tiles(
    easel: Easel,
    tiles: Tiles,
    values: Worths | None = None,
    bonuses: Mapping[Cell, str] | None = None,
    path: Sequence[Cell] = (),
    *,
    dice: bool = False,
    obstacles: bool = False,
) -> None:
    """Large tiles, perhaps with values, badges and the path of a finger. Dice lie any way up."""
    rng, canvas, under = easel.rng, easel.canvas, easel.canvas.ground
    if dice or easel.chance(0.4):
        easel.panel(under := any_colour(rng), rng.uniform(0.03, 0.4), rng.uniform(0, 0.4))
    look = TileLook.any(easel, round_share=0.02 if values else 0.12)
    if easel.chance(0.14):
        look = TileLook(easel, 1.02, 0, flat=True)
        look.line, look.line_colour = max(1, 0.02 * easel.pitch), any_colour(rng, under, gap=60)
    fill = colours.pale(rng) if easel.chance(0.5) else any_colour(rng)
    fill = fill if apart(fill, under) > 14 else near(rng, under, 15, 60)
    lettering = Lettering(easel, look.share * rng.uniform(0.3 if values or dice else 0.2, 0.68))
    lettering.room, lettering.tilt = look.share * 0.88, rng.choice([0, 3, 6]) if dice else 0
    lettering.lower &= not dice
    lettering.underlined = rng.choice(["", "MWZ", "MWNZ"]) if dice else ""
    printer = Values(easel, look, lettering) if values else None
    ink, lit, special = ink_on(rng, fill), any_colour(rng), rng.choice([0, 0, 0, 0.2])
    fills = {cell: lit if cell in path or easel.chance(special) else fill for cell in tiles}
    inks = {lit: ink if apart(ink, lit) > 60 else ink_on(rng, lit), fill: ink}
    rocks = [any_colour(rng, fill, gap=35) for _ in range(2)]
    for cell in easel.cells:
        if cell in tiles:
            look.lay([cell], fills[cell])
            easel.truth[cell].kind = "empty"
        elif obstacles and easel.chance(0.5):
            _obstacle(easel, look, cell, rng.choice(rocks))
            easel.truth[cell].kind = "block"
    stroke = (rng.uniform(0.06, 0.25) * easel.pitch, any_colour(rng), rng.uniform(0.4, 0.85))
    if len(path) > 1 and not (over := easel.chance(0.4)):
        canvas.line([easel.at(cell) for cell in path], stroke[0], mix(stroke[1], lit, 0.5))
    for cell, text in tiles.items():
        colour = mix(inks[fills[cell]], fills[cell], 0.55 * easel.chance(special / 3))
        if text != "_":
            lettering.write(cell, text, colour, turn=rng.randrange(4) if dice else 0)
        if printer and values and cell in values:
            printer.print(cell, values[cell], colour, fills[cell])
    if len(path) > 1 and over:
        canvas.line([easel.at(cell) for cell in path], stroke[0] * 0.7, *stroke[1:])
    _badges(easel, look, bonuses or {}, printer.corner if printer else (0, 0))


def _obstacle(easel: Easel, look: TileLook, cell: Cell, colour: Colour) -> None:
    """A rock, a crate or a prize: on a tile or not, blotched or with an emblem."""
    rng, canvas = easel.rng, easel.canvas
    if on_tile := easel.chance(0.7):
        look.lay([cell], colour)
    if not on_tile or easel.chance(0.3):
        canvas.icon(easel.at(cell), rng.uniform(0.65, 0.9) * easel.pitch, near(rng, colour, 30, 90))
    for _ in range(rng.randint(4, 9)):
        place = easel.at(cell, rng.uniform(-0.3, 0.3), rng.uniform(-0.3, 0.3))
        canvas.icon(place, rng.uniform(0.15, 0.4) * easel.pitch, near(rng, colour, 15, 70), rng.uniform(0.4, 1))


def _badges(easel: Easel, look: TileLook, bonuses: Mapping[Cell, str], taken: tuple[float, float]) -> None:
    """Each is in a corner other than the value's."""
    rng, canvas = easel.rng, easel.canvas
    labels, face = dict(zip(BONUSES, rng.choice(_SPELLINGS), strict=True)), canvas.fonts.choose(rng)
    corners = [(x, y) for x, y in [(-1, -1), (1, -1)] * 4 + [(-1, 1)] if min(x * taken[0], y * taken[1]) <= 0]
    corner, reach = rng.choice(corners), look.share / 2 - rng.uniform(0, 0.12)
    wide, rimmed, wander = rng.choice([1, 1, 1.3]), easel.chance(0.6), easel.chance(0.3)
    halo, pixels = rng.choice([0, (1 - look.share) * 0.8 * easel.pitch]), rng.uniform(0.26, 0.42) * easel.pitch
    for cell, name in bonuses.items():
        right, down = rng.choice(corners) if wander else corner
        place, tint = easel.at(cell, right * reach, down * reach), colours.vivid(rng)
        if rimmed:
            rim = look.size[0] + halo, look.size[1] + halo
            canvas.box(easel.at(cell), rim, tint, look.radius + halo / 2, rng.uniform(0.015, 0.07) * easel.pitch)
        fill = tint if easel.chance(0.55) else rng.choice([colours.dark(rng), canvas.ground])
        canvas.box(place, (pixels * wide, pixels), fill, pixels * (0.5 if wide == 1 else 0.2))
        canvas.box(place, (pixels * wide, pixels), tint, pixels * (0.5 if wide == 1 else 0.2), 0.015 * easel.pitch)
        ink, height = WHITE if apart(WHITE, fill) > 45 else colours.dark(rng), pixels * rng.uniform(0.26, 0.48)
        canvas.text(place, labels[name], face, height, ink, room=0.85 * pixels * wide)
        easel.truth[cell].bonus = Mark(name, *place, height)
