"""Games of the Scrabble family, played from a seed and drawn as an imagined app would."""

from dataclasses import dataclass, replace
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from solve_shot.games.scrabble import GAME
from solve_shot.puzzle import Puzzle
from solve_shot.solvers.answer import Entry
from solve_shot.solvers.board import BLANK, EMPTY, Board, Cell
from solve_shot.solvers.lexicon import built_in
from solve_shot.solvers.scrabble.moves import Moves
from solve_shot.solvers.scrabble.puzzle import Scrabble, laid
from solve_shot.solvers.scrabble.rules import RACK_SIZE, RULES
from solve_shot.vision.lattice import Lattice
from tools.render import chrome
from tools.render.page import MIDDLE, WIDTH, Page, Point
from tools.render.rendered import Rendered
from tools.render.style import Colour, Style, is_dark, mix, shade
from tools.render.varied.stage import Stage

_BONUSES = ("2L", "3L", "2W", "3W")
_LABELS = (
    ("DL", "TL", "DW", "TW"),
    ("DL", "TL", "DW", "TW"),
    _BONUSES,
    _BONUSES,
    ("DOUBLE LETTER SCORE", "TRIPLE LETTER SCORE", "DOUBLE WORD SCORE", "TRIPLE WORD SCORE"),
    ("2x LETTER", "3x LETTER", "2x WORD", "3x WORD"),
    ("", "", "", ""),
)
_WHITE, _BLACK = (255, 255, 255), (20, 18, 16)


class Move(NamedTuple):
    tiles: dict[Cell, str]
    blanks: tuple[Cell, ...]
    leave: str


class Turn(NamedTuple):
    position: Scrabble
    last: tuple[Cell, ...] = ()  # the tiles of the move before
    pending: Move | None = None  # one that the player has laid out and not yet sent


def play(seed: int, turns: int = 10, rules: str = "scrabble", size: int = 15, *, shuffled: bool = False) -> Turn:
    """The position after these turns of everyday words. `shuffled` scatters the premium squares."""
    rng, game = Random(seed), RULES[rules]
    board = Board(((EMPTY,) * size,) * size, bonuses=game.layouts[size])
    if shuffled:
        squares = rng.sample([cell for cell in board.tiles if cell != (size // 2, size // 2)], len(board.bonuses))
        board = replace(board, bonuses=dict(zip(squares, board.bonuses.values(), strict=True)))
    bag = [tile for tile, count in game.bag.items() for _ in range(count)]
    rng.shuffle(bag)
    position, last = Scrabble(board=board, rules=rules), ()
    for turn in range(turns + 1):
        rack = position.rack + "".join(bag.pop() for _ in range(min(RACK_SIZE - len(position.rack), len(bag))))
        position = replace(position, rack=rack)
        if turn == turns or not bag or not (move := _best_move(position)):
            break
        board, last = replace(board.changed(move.tiles), blanks=board.blanks | set(move.blanks)), tuple(move.tiles)
        position = replace(position, board=board, rack=move.leave)
    return Turn(replace(position, rack="".join(rng.sample(rack, len(rack))), **position.implied()), last)


def laid_out(turn: Turn) -> Turn:
    """The same turn, with the player's best move on the board but not sent."""
    return turn._replace(pending=_best_move(turn.position))


def puzzle_of(turn: Turn) -> Puzzle:
    return Puzzle.of(GAME, turn.position)


def rendered(turn: Turn, style: Style) -> Rendered:
    page = Stage(style, "scrabble", busy=0) if style.varied else Page(style)
    lattice = screen(page, turn)
    return Rendered(page.image, puzzle_of(turn).changed(pictured=True), lattice)


def _best_move(position: Scrabble) -> Move | None:
    """Of a player who likes long words."""
    moves = Moves(position, built_in(), _everyday())
    if not len(moves):
        return None
    best = int((moves.score - 6 * moves.rack.sizes[moves.leave]).argmax())
    word, path = moves.words(best)[0]
    tiles = laid(position, Entry(built_in().word(word), path))
    return Move(tiles, moves.blanks(best), moves.rack.tiles(moves.leave[best]))


@cache
def _everyday() -> np.ndarray:
    return built_in().playable & (built_in().level <= 35)


@dataclass(frozen=True)
class _Look:
    ground: Colour  # between the squares
    square: Colour
    premiums: dict[str, Colour]
    labels: dict[str, str]
    label_ink: Colour | None  # None gives each label a shade of its square
    cover: float  # a square's side, in cells
    rounding: float
    gloss: float
    tile: Colour
    ink: Colour
    recent: tuple[Colour, Colour]  # the tile and ink of the last move
    merged: bool
    letter_size: float
    value_size: float
    value_place: Point  # from the tile's centre, in its sides
    letter_place: Point
    blank: str  # none, zero or disc
    coordinates: bool
    rack_side: float  # in points
    rack_above: bool
    value_beside: bool  # the letter and its value are set as a pair
    translucent: bool  # a premium square shows through its tile
    shadow: float  # under a tile, in its sides
    rack_blank: str  # what a blank on the rack prints

    @classmethod
    def random(cls, rng: Random) -> "_Look":
        dark, hue = rng.random() < 0.3, rng.random()
        square = shade(hue, rng.uniform(0.14, 0.3) if dark else rng.uniform(0.72, 1), rng.uniform(0, 0.35))
        ground = mix(square, rng.choice([_WHITE, _BLACK]), rng.uniform(0.15, 0.6))
        if max(abs(a - b) for a, b in zip(ground, square, strict=True)) < 12:
            ground = mix(square, _WHITE if dark else _BLACK, 0.12)
        labels, pale = rng.choice(_LABELS), rng.random() < 0.25
        if labels[0] and rng.random() < 0.6:
            hues = rng.sample([0, 0.09, 0.3, 0.58, 0.78], 4)
            colours = [shade(h, 0.84 if pale else rng.uniform(0.42, 0.6), rng.uniform(0.4, 0.8)) for h in hues]
        else:
            shades = ((0.54, 0.8), (0.59, 0.5), (0.99, 0.83), (0, 0.46))
            colours = [shade(h + rng.uniform(-0.02, 0.02), light, rng.uniform(0.55, 0.85)) for h, light in shades]
        if rng.random() < 0.6:
            tile = shade(rng.uniform(0.08, 0.14), rng.uniform(0.58, 0.9), rng.uniform(0.6, 0.95))
        else:
            tile = shade(rng.random(), rng.uniform(0.3, 0.45), rng.uniform(0.4, 0.7))
        ink = _WHITE if is_dark(tile) else shade(0.05, rng.uniform(0.05, 0.2), 0.5)
        recent = rng.choice([(tile, ink), ((244, 196, 48), _BLACK), (mix(tile, (200, 120, 0), 0.4), _WHITE)])
        across, down = rng.choice([(1, -1), (1, -1), (1, 1), (1, 1), (-1, -1)])
        aside = rng.uniform(0.02, 0.1)
        return cls(
            ground,
            square,
            dict(zip(_BONUSES, colours, strict=True)),
            dict(zip(_BONUSES, labels, strict=True)),
            None if pale or rng.random() < 0.3 else _WHITE,
            cover=rng.uniform(0.86, 0.97),
            rounding=rng.choice([0, rng.uniform(0.05, 0.25)]),
            gloss=rng.choice([0, rng.uniform(0.05, 0.25)]),
            tile=tile,
            ink=ink,
            recent=recent,
            merged=rng.random() < 0.45,
            letter_size=rng.uniform(0.56, 0.74),
            value_size=rng.uniform(0.24, 0.33),
            value_place=(across * rng.uniform(0.4, 0.44), down * rng.uniform(0.27, 0.32)),
            letter_place=(-across * aside, -down * aside * rng.random()),
            blank=rng.choice(["none", "none", "zero", "disc"]),
            coordinates=rng.random() < 0.25,
            rack_side=rng.choice([rng.uniform(46, 52), rng.uniform(25, 44)]),
            rack_above=rng.random() < 0.08,
            value_beside=rng.random() < 0.12,
            translucent=rng.random() < 0.2,
            shadow=rng.choice([0, rng.uniform(0.03, 0.08)]),
            rack_blank=rng.choice(["", "", "", "0", "?"]),
        )


def screen(page: Page, turn: Turn) -> Lattice:
    """Draws the turn, and says where its board is."""
    rng, position = page.rng, turn.position
    look = _Look.random(rng)
    chrome.heading(page, "Tile Duel", f"You {rng.randrange(400)}        Robin {rng.randrange(400)}")
    chrome.buttons(page, ["Shuffle", "Play", "Swap"])
    size = position.board.height
    pitch = (WIDTH - (36 if look.coordinates else rng.uniform(2, 24))) / size
    rack_room = look.rack_side + 2 * rng.uniform(3, 22) + 14 * look.coordinates
    top = page.top + (page.bottom - page.top - size * pitch - rack_room) * rng.uniform(0.2, 1)
    rack_y = top + rack_room / 2 if look.rack_above else top + size * pitch + rack_room / 2
    first = (MIDDLE - (size - 1) * pitch / 2, top + pitch / 2 + rack_room * look.rack_above)
    centres = {(r, c): (first[0] + c * pitch, first[1] + r * pitch) for r, c in position.board.tiles}

    page.box(centres[position.centre], (size * pitch + 2,) * 2, look.ground)
    _squares(page, look, position, centres, pitch)
    _played(page, look, turn, centres, pitch)
    _rack(page, look, turn, rack_y)
    return Lattice.upright(*page.pixel(first), pitch * page.scale, pitch * page.scale, size, size)


def _squares(page: Page, look: _Look, position: Scrabble, centres: dict[Cell, Point], pitch: float) -> None:
    for cell, (x, y) in centres.items():
        bonus = position.premiums.get(cell, "")
        colour = look.premiums.get(bonus, look.square)
        _slab(page, (x, y), look.cover * pitch, colour, look)
        ink = look.label_ink or mix(colour, _BLACK, 0.65)
        if cell == position.centre:
            page.text((x, y), "+", pitch, mix(colour, _WHITE if is_dark(colour) else _BLACK, 0.6))
        elif lines := look.labels.get(bonus, "").split():
            size = page.fitted(max(lines, key=len), 0.46 * pitch, 0.76 * pitch)
            for place, line in enumerate(lines):
                page.text((x, y + (place - (len(lines) - 1) / 2) * 1.15 * size), line, size, ink)
        if look.coordinates and cell[0] == 0:
            page.text((x, y - 0.8 * pitch), chr(ord("A") + cell[1]), 0.4 * pitch, page.faint)
        if look.coordinates and cell[1] == 0:
            page.text((x - 0.85 * pitch, y), str(cell[0] + 1), 0.4 * pitch, page.faint)


def _played(page: Page, look: _Look, turn: Turn, centres: dict[Cell, Point], pitch: float) -> None:
    position, pending = turn.position, turn.pending.tiles if turn.pending else {}
    blanks = position.board.blanks | set(turn.pending.blanks if turn.pending else ())
    letters, side = {**position.letters, **pending}, pitch * (0.98 if look.merged else look.cover)
    recent = pending or turn.last
    colours = {cell: look.recent if cell in recent else (look.tile, look.ink) for cell in letters}
    for r, c in letters:
        for other in ((r + 1, c), (r, c + 1)):
            if look.merged and other in letters:
                (x, y), (u, v) = centres[r, c], centres[other]
                page.box(((x + u) / 2, (y + v) / 2), (side, side), colours[r, c][0])
    for cell, letter in letters.items():
        (x, y), (tile, ink) = centres[cell], colours[cell]
        if look.translucent and (bonus := position.game.layouts[position.board.height].get(cell)):
            colours[cell] = tile, ink = mix(tile, look.premiums[bonus], 0.15), ink
        if not look.merged:
            _slab(page, (x, y + look.shadow * side), side, mix(tile, _BLACK, 0.45), look)
        _slab(page, (x, y), side, tile, replace(look, gloss=0) if look.merged else look)
        _face(
            page, look, centres[cell], side, letter, None if cell in blanks else position.values[letter], colours[cell]
        )
    if recent and page.rng.random() < 0.3:
        x, y = centres[max(recent)]
        corner = (x + 0.5 * pitch, y + (0.45 if look.value_place[1] < 0 else -0.45) * pitch)
        page.disc(corner, 0.28 * pitch, (220, 40, 50))
        page.text(corner, str(page.rng.randint(6, 60)), 0.34 * pitch, _WHITE)


def _rack(page: Page, look: _Look, turn: Turn, y: float) -> None:
    rng, side, tiles = page.rng, look.rack_side, list(turn.position.rack.ljust(RACK_SIZE))
    for cell, letter in turn.pending.tiles.items() if turn.pending else ():
        tiles[tiles.index(BLANK if cell in turn.pending.blanks else letter)] = " "
    step = min(side * rng.uniform(1.03, 1.2), (WIDTH - 4) / RACK_SIZE)
    tray, has_slots = rng.choice([page.theme.page, look.ground, mix(look.tile, _BLACK, 0.6)]), rng.random() < 0.4
    if max(abs(a - b) for a, b in zip(tray, look.tile, strict=True)) < 30:
        tray = mix(look.tile, _BLACK, 0.5)
    page.box((MIDDLE, y), (step * RACK_SIZE + 4, side + 6), tray, 4)
    if step < 38:
        for x in (MIDDLE - 4.4 * step, MIDDLE + 4.4 * step):
            page.disc((x, y), side / 2, page.theme.accent)
            page.text((x, y), rng.choice("<>+="), 0.6 * side, _WHITE)
    for place, tile in enumerate(tiles):
        centre = (MIDDLE + (place - RACK_SIZE // 2) * step, y)
        if tile != " ":
            _slab(page, centre, side, look.tile, look)
        elif has_slots:
            page.box(centre, (side, side), mix(tray, _BLACK, 0.2), look.rounding * side)
        if tile.isalpha():
            _face(page, look, centre, side, tile, turn.position.values[tile], (look.tile, look.ink))
        elif tile == BLANK and look.rack_blank == "0":
            _face(page, replace(look, blank="zero"), centre, side, "", None, (look.tile, look.ink))
        elif tile == BLANK:
            page.text(centre, look.rack_blank, look.letter_size * side, look.ink)


def _slab(page: Page, centre: Point, side: float, colour: Colour, look: _Look) -> None:
    """A square that is lighter at its top by the look's gloss."""
    pixels, (x, y) = round(side * page.scale), page.pixel(centre)
    shades = np.linspace(mix(colour, _WHITE, look.gloss), mix(colour, _BLACK, look.gloss / 3), pixels)
    face = Image.fromarray(shades.astype(np.uint8)[:, None].repeat(pixels, axis=1))
    page.image.paste(face, (round(x - pixels / 2), round(y - pixels / 2)), _rounded(pixels, look.rounding))


@cache
def _rounded(pixels: int, rounding: float) -> Image.Image:
    mask = Image.new("L", (4 * pixels,) * 2)
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, 4 * pixels, 4 * pixels), int(4 * pixels * rounding), 255)
    return mask.reduce(4)


def _face(
    page: Page, look: _Look, centre: Point, side: float, letter: str, value: int | None, colours: tuple[Colour, Colour]
) -> None:
    """A tile's letter and value. A played blank has no value."""
    (x, y), (tile, ink) = centre, colours
    if value is None and look.blank == "disc":
        page.disc(centre, 0.38 * side, mix(tile, ink, 0.8))
        page.text(centre, letter, 0.55 * side, tile)
        return
    size = page.fitted(letter, look.letter_size * side, 0.6 * side)
    if look.value_beside:
        printed = "" if value is None and look.blank != "zero" else str(value or 0)
        size *= min(0.85, 0.8 * side / (page.width_of(letter, size) + page.width_of(printed, 0.6 * size) + 0.1))
        x += (page.width_of(letter, size) - page.width_of(printed, 0.6 * size)) / 2
        page.text((x - 0.02 * side, y), letter, size, ink, "r")
        page.text((x + 0.02 * side, y + 0.3 * size), printed, 0.6 * size, ink, "l")
        return
    page.text((x + look.letter_place[0] * side, y + look.letter_place[1] * side), letter, size, ink)
    if value is not None or look.blank == "zero":
        across, down = look.value_place
        size = page.fitted(str(value or 0), look.value_size * side, 0.28 * side)
        page.text((x + across * side, y + down * side), str(value or 0), size, ink, "r" if across > 0 else "l")
