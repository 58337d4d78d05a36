"""The varied screen of each game. A game that has none here is drawn by its plain screen, on a varied page."""

import math
from collections.abc import Callable

from solve_shot.puzzle import Puzzle
from solve_shot.solvers.board import BLANK, EMPTY, Board, Cell
from tools.render import chrome
from tools.render.page import MIDDLE, WIDTH, Drawn, Play
from tools.render.painter import clutter, crosswords, letter_fields, tile_boards
from tools.render.painter.colours import any_colour, ink_on
from tools.render.painter.easel import Easel, Lettering
from tools.render.painter.finishes import Finish
from tools.render.screens import patterns_of, struck_paths
from tools.render.style import Style
from tools.render.varied import answers
from tools.render.varied.stage import Stage, lattice_of

_PLACES = ("under", "under", "under", "above", "beside")


def _tiles(board: Board) -> dict[Cell, str]:
    return {cell: EMPTY if tile == BLANK else tile for cell, tile in board.tiles.items()}


def wordsearch(style: Style, puzzle: Puzzle, play: Play) -> tuple[Stage, Drawn]:
    stage = Stage(style, "wordsearch", busy=0.15, printed=0.3)
    stage.dress()
    stage.plain_ground()
    answers.word_list(stage, puzzle.words, puzzle.struck, stage.rng.choice(_PLACES))
    answers.slots(stage, patterns_of(puzzle), "under")
    if stage.printed and stage.bottom - stage.top > 520:
        clutter.artwork(stage.canvas, stage.strip(70, above=stage.chance(0.5)), 30 * stage.scale)
    easel = stage.easel(puzzle.board, oblong=0.4)
    letter_fields.letter_field(easel, _tiles(puzzle.board), struck_paths(puzzle), printed=stage.printed)
    return stage, Drawn(lattice_of(easel, puzzle.board))


def boggle(style: Style, puzzle: Puzzle, play: Play) -> tuple[Stage, Drawn]:
    stage, board = Stage(style, "boggle", busy=0.4), puzzle.board
    stage.dress()
    if not board.values and stage.chance(0.25):  # a plain table, as on a web page or a worksheet
        stage.plain_ground()
        easel = stage.easel(board, oblong=0.7)
        letter_fields.letter_field(easel, _tiles(board), ruled=0.85)
    else:
        easel = stage.easel(board, oblong=0.1)
        tile_boards.traced_tiles(easel, _tiles(board), board.values, board.bonuses, play.path, obstacles=True)
    return stage, Drawn(lattice_of(easel, board))


def wordbrain(style: Style, puzzle: Puzzle, play: Play) -> tuple[Stage, Drawn]:
    stage = Stage(style, "wordbrain", busy=0.15)
    stage.dress()
    stage.plain_ground()
    answers.slots(stage, [*play.played, *patterns_of(puzzle)], stage.rng.choice(_PLACES))
    easel = stage.easel(puzzle.board)
    tile_boards.traced_tiles(easel, _tiles(puzzle.board))
    return stage, Drawn(lattice_of(easel, puzzle.board))


def crossword(style: Style, puzzle: Puzzle, play: Play) -> tuple[Stage, Drawn]:
    stage = Stage(style, "crossword", busy=0.03, printed=0.35)
    stage.dress()
    if puzzle.words:
        stage.plain_ground()
        answers.word_list(stage, puzzle.words, puzzle.struck, "under")
    elif stage.printed:
        columns = stage.strip(stage.rng.uniform(100, 220), above=stage.chance(0.2))
        clutter.print_lines(stage.canvas, columns, 22 * stage.scale)
    else:
        (chrome.keyboard if style.keyboard else chrome.clue_list)(stage)
    if stage.printed and stage.chance(0.4):  # a part of the next puzzle
        (left, right), middle = stage.column(80), (stage.top + stage.bottom) / 2
        clutter.other_grid(stage.canvas, stage.room(left, middle - 110, right, middle + 110), 22 * stage.scale)
    easel = stage.easel(puzzle.board, 70, oblong=0.08)
    crosswords.crossword(easel, _tiles(puzzle.board), printed=stage.printed)
    return stage, Drawn(lattice_of(easel, puzzle.board))


def wheel(style: Style, puzzle: Puzzle, play: Play) -> tuple[Stage, Drawn]:
    stage = Stage(style, "wheel", busy=0.7 if puzzle.board.tiles else 0.3)
    rng, letters = stage.rng, puzzle.wheel or ""
    stage.dress()
    reach = rng.uniform(88, 125)
    middle, size = (MIDDLE, stage.take_bottom(2 * reach + 24)), reach * rng.uniform(0.28, 0.42)
    under = any_colour(rng, stage.theme.page, gap=40)
    ground = rng.choice(["disc", "disc", "disc", "own discs", "both", "none"])
    if ground in ("disc", "both"):
        stage.canvas.disc(stage.pixel(middle), 2 * reach * stage.scale, under, opacity=rng.choice([1, 1, 0.8]))
    around = len(letters) - (len(letters) > 4 and stage.chance(0.12))  # the last letter may be at the centre
    points = around + (rng.randint(1, 3) if stage.chance(0.2) else 0)  # some are left empty
    start, size = rng.choice([0, 0, 0, rng.random()]), min(size, 2.7 * reach / points)
    turns = [2 * math.pi * (start + place) / points for place in range(points)]
    places = [(middle[0] + 0.7 * reach * math.sin(turn), middle[1] - 0.7 * reach * math.cos(turn)) for turn in turns]
    ring = [places[n] for n in sorted(rng.sample(range(points), around))] + [middle] * (len(letters) - around)
    under = {"both": any_colour(rng, under, gap=30), "none": stage.theme.page}.get(ground, under)
    for centre in rng.choice([ring, [*places, *ring]]) if ground in ("own discs", "both") else ():
        stage.disc(centre, 0.72 * size, under)
    step = 2 * size * stage.scale
    lettering, ink = Lettering(Easel(stage.canvas, (0, 0), (step, step), 1, 1), 0.36), ink_on(rng, under)
    if stage.chance(0.2) or (ground == "none" and stage.busy):
        lettering.finish = Finish(rng)
        lettering.finish.outline = rng.uniform(0.05, 0.14)
    for letter, centre in zip(letters, ring, strict=True):
        x, y = stage.pixel(centre)
        lettering.write((y / step, x / step), letter, ink)
    for x in (30, WIDTH - 30)[: rng.randrange(3)]:
        stage.disc((x, middle[1] - 0.8 * reach), 19, stage.panel)
        stage.canvas.icon(stage.pixel((x, middle[1] - 0.8 * reach)), 20 * stage.scale, stage.theme.text)
    if not puzzle.board.tiles:
        stage.plain_ground()
        stage.take_top(rng.uniform(5, 40))
        answers.slots(stage, patterns_of(puzzle), "above", largest=46)
        return stage, Drawn(None, tuple(ring), size)
    easel = stage.easel(puzzle.board, 60)
    crosswords.wheel_crossword(easel, _tiles(puzzle.board))
    return stage, Drawn(lattice_of(easel, puzzle.board), tuple(ring), size)


def scrabble(style: Style, puzzle: Puzzle, play: Play) -> tuple[Stage, Drawn]:
    """A fifth are real boards, on which a played blank has no face. The truth still has its letter."""
    stage, position = Stage(style, "scrabble", busy=0.1, printed=0.2), puzzle.as_own_type()
    rng, side = stage.rng, stage.rng.uniform(26, 52)
    stage.dress()
    rack_first, step = stage.pixel((MIDDLE - 3 * side, stage.take_bottom(1.4 * side))), round(side * stage.scale)
    easel, rack = stage.easel(position.board), Easel(stage.canvas, rack_first, (step, step), 1, 7)
    under = tile_boards.premium_squares(easel, {**position.premiums, position.centre: "*"}, position.letters)
    if stage.chance(0.25):
        clutter.edge_labels(easel)
    rack.panel(under, 0.12)
    held, state = {(0, n): EMPTY if tile == BLANK else tile for n, tile in enumerate(position.rack)}, rng.getstate()
    for own, tiles, blanks in ((easel, position.letters, position.board.blanks), (rack, held, ())):
        rng.setstate(state)  # so that the tiles look alike
        values = {cell: position.values.get(tile, 0) for cell, tile in tiles.items()}
        tile_boards.played_tiles(own, tiles, values, blanks, under, real=stage.printed)
    return stage, Drawn(easel.lattice)


VARIED: dict[str, Callable[[Style, Puzzle, Play], tuple[Stage, Drawn]]] = {
    screen.__name__: screen for screen in (wordsearch, boggle, wordbrain, crossword, wheel, scrabble)
}
