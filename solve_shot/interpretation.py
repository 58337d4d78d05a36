"""From an image to a puzzle: each game interprets the scene, and the likeliest reading is kept."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from solve_shot.choice import chances
from solve_shot.games import GAMES
from solve_shot.games.game import Game
from solve_shot.games.reading import Given, Reading
from solve_shot.options import Options
from solve_shot.puzzle import Puzzle
from solve_shot.shot import Shot
from solve_shot.solvers.board import EMPTY, Board
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.lexicon import Lexicon, built_in
from solve_shot.solvers.notice import Notice
from solve_shot.vision.errors import StoppedError
from solve_shot.vision.grid import HOLE, Grid, Letter
from solve_shot.vision.lattice import Lattice, Matrix, project
from solve_shot.vision.obscured import find_obscured
from solve_shot.vision.picture import Picture
from solve_shot.vision.scene import Scene
from solve_shot.vision.views import marked_view, views
from solve_shot.vision.writing.letters import Reader
from solve_shot.vision.writing.tesseract import Tesseract
from solve_shot.vision.writing.tesseract_process import start_ahead

SURE = 0.75  # a game that is less likely than this is doubted, and other views of the image are tried
CONCLUSIVE = 12  # evidence that no other game reaches, so that the rest need not be asked

OCR_FAILED = Notice("ocr-failed", "{cause}", once=True)
STOPPED = Notice("stopped", "The reading was stopped before it was done.")
SEVERAL_BOARDS = Notice(
    "several-boards", "The image shows several boards, and the largest was solved. Crop it to choose another."
)
EDGES = Notice(
    "edges",
    "The board may be cut off or covered at an edge. Check it, or take a new screenshot of all of it.",
    doubt="edges",
)
DRAWN_AFRESH = Notice("drawn-afresh", "No {height}x{width} board was found in the image, so the board is drawn afresh.")


class Choice(NamedTuple):
    game: Game
    reading: Reading
    scene: Scene
    chance: float
    no_game: float  # the chance of that


def shot_of(
    source: Shot, given: Puzzle, options: Options, lexicon: Callable[[], Lexicon], picture: Picture | None
) -> Shot:
    """The image with its puzzle, which is None if it shows no game.

    `given` holds what the user already said, and `picture` the image, if work on it has begun.
    """
    same_game = source.puzzle and given.game in (None, source.puzzle.game)
    if not options.corners and (same_game or (source.puzzle and options.board)):
        return source
    start_ahead(prose=False)
    shot = Shot(source.image, source.reduction)

    picture = picture or Picture(np.asarray(shot.image))
    reader = Reader(given.language.accented, Tesseract(given.language.tesseract))
    scenes: Iterable[Scene] = views(picture, reader, options.stop.is_set)
    if options.corners and options.size:
        lattice = _marked(np.array(options.corners) / shot.reduction, options.size[0], options.size[1], picture)
        scenes = [marked_view(picture, reader, lattice)]
    try:
        choice = _choose(scenes, given, partial(_any_lexicon, lexicon))
    except StoppedError:
        return replace(shot, notices=(STOPPED,))
    shot = replace(shot, notices=tuple(OCR_FAILED.about(cause=cause) for cause in reader.tesseract.notices))
    if not choice or (choice.no_game > choice.chance and not given.game and not options.corners):
        return shot
    shot = _with_reading(shot, choice, doubted=choice.chance < SURE and not given.game)
    return _with_what_is_hidden(shot, picture, marked=bool(options.corners))


def readings_of(scene: Scene, given: Puzzle, lexicon: Callable[[], Lexicon]) -> dict[str, Reading]:
    """By each game that may be meant and finds something."""
    told = Given(given.given, bool(given.game), given.language, lexicon)
    readings = {}
    for game in sorted(_games_for(given), key=lambda game: (not game.unmistakable, not game.sign)):
        if game.may_be_in(scene, named=told.named) and (reading := game.interpret(scene, told)):
            readings[game.name] = reading
            if game.unmistakable and sum(reading.evidence.values()) >= CONCLUSIVE:
                break
    return readings


def _choose(scenes: Iterable[Scene], given: Puzzle, lexicon: Callable[[], Lexicon]) -> Choice | None:
    best = None
    for scene in scenes:
        readings = readings_of(scene, given, lexicon)
        odds = chances({name: reading.evidence for name, reading in readings.items()})
        for name, chance in odds.items():
            if not best or chance > best.chance:
                best = Choice(GAMES[name], readings[name], scene, chance, 1 - sum(odds.values()))
        if best and best.no_game < 1 - SURE:
            break
    return best


def _games_for(given: Puzzle) -> list[Game]:
    """The game that the user named, or those that have every clue that the user gave."""
    if given.game in GAMES:
        return [GAMES[given.game]]
    clues = given.clue_fields
    return [game for game in GAMES.values() if all(clue in game.fields for clue in clues)] or list(GAMES.values())


def _with_reading(shot: Shot, choice: Choice, *, doubted: bool) -> Shot:
    """The reading's places go back from the scene to the image."""
    game, reading, scene, *_ = choice
    grid, ring, to_image = reading.grid, reading.ring, np.eye(3) if scene.to_image is None else scene.to_image
    board = reading.board or Board.of(grid.rows if grid else [])
    read = frozenset(name for name, value in reading.clues.items() if value)
    several = bool(grid and scene.several_boards)
    notices = (game.assumed,) * doubted + (SEVERAL_BOARDS,) * several + reading.notices
    return replace(
        shot,
        puzzle=Puzzle(game.name, board, pictured=True, pictured_clues=read, **reading.clues),
        grid=grid and Grid(grid.lattice.moved(to_image), grid.letters),
        ring=ring and ring.moved(to_image),
        slots=tuple(slot._replace(centres=project(to_image, slot.centres)) for slot in reading.slots),
        notices=shot.notices + tuple(_moved(notice, to_image) for notice in notices),
    )


def _with_what_is_hidden(shot: Shot, picture: Picture, *, marked: bool) -> Shot:
    """Whatever the game made of them, cells that cannot be seen are doubtful."""
    if not (grid := shot.grid):
        return shot
    cells, edges = find_obscured(picture, grid.lattice)
    hidden = {cell: grid.letters.get(cell, Letter(HOLE))._replace(doubtful=True) for cell in cells}
    is_news = edges and not marked and all(notice.doubt != EDGES.doubt for notice in shot.notices)
    return replace(shot, grid=grid.changed(hidden), notices=shot.notices + (EDGES,) * is_news)


def _moved(notice: Notice, to_image: Matrix) -> Notice:
    boxes = []
    for left, top, width, height in notice.data.get("boxes", ()):
        points = project(to_image, [(x, y) for x in (left, left + width) for y in (top, top + height)])
        boxes.append((*points.min(axis=0).tolist(), *np.ptp(points, axis=0).tolist()))
    return notice.about(**{**notice.data, "boxes": boxes}) if boxes else notice


def _as_typed(read: Letter, tile: str) -> Letter:
    """A cell that the picture shows empty stays so, and the overlay writes its letter in."""
    return read._replace(text=EMPTY if read.text == EMPTY else tile, doubtful=False)


def corrected(shot: Shot, typed: Puzzle) -> Shot:
    """The shot with the user's puzzle in place of the one that was read."""
    read = shot.puzzle or Puzzle()
    puzzle = replace(typed, game=typed.game or read.game, pictured=True)
    grid, board, notices = shot.grid, typed.board, []
    if grid and (grid.lattice.height, grid.lattice.width) == (board.height, board.width):
        letters = {cell: _as_typed(grid.letters.get(cell, Letter(tile)), tile) for cell, tile in board.tiles.items()}
        grid = Grid(grid.lattice, letters).trimmed()
    elif board.tiles:
        grid = None
        notices.append(DRAWN_AFRESH.about(height=board.height, width=board.width))
    return replace(shot, puzzle=puzzle, grid=grid, notices=tuple(notices))


def _any_lexicon(lexicon: Callable[[], Lexicon]) -> Lexicon:
    """Reading only consults a dictionary, so the lack of one is left for the solver to report, if it needs one."""
    try:
        return lexicon()
    except InputError:
        return built_in()


def _marked(corners: np.typing.NDArray[np.float64], height: int, width: int, picture: Picture) -> Lattice:
    edges = np.roll(corners, -1, axis=0) - corners
    following = np.roll(edges, -1, axis=0)
    clockwise = edges[:, 0] * following[:, 1] - edges[:, 1] * following[:, 0] > 4 * (height - 1) * (width - 1)
    inside = (corners >= -1) & (corners <= np.array([picture.width, picture.height]) + 1)
    if not (clockwise.all() and inside.all()):
        raise InputError("Mark the middles of the four corner cells, on the image and clockwise from the top left.")
    return Lattice.through(corners, height, width)
