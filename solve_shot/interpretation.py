"""From an image to a puzzle: reads the image, and lets each game say whether it is its own."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

import numpy as np
from PIL.Image import Image

from solve_shot import limits
from solve_shot.games import GAMES
from solve_shot.games.game import Game
from solve_shot.games.reading import LIKELY, POSSIBLE, SURE, Guess
from solve_shot.options import Options
from solve_shot.puzzle import Puzzle
from solve_shot.shot import Shot
from solve_shot.solvers.board import EMPTY, Board
from solve_shot.solvers.errors import InputError, TooLargeError
from solve_shot.solvers.lexicon import Lexicon, built_in
from solve_shot.solvers.notice import Notice
from solve_shot.vision.decode import decode
from solve_shot.vision.errors import ImageError, ImageTooLargeError
from solve_shot.vision.grid import Grid, Letter
from solve_shot.vision.lattice import Lattice, project
from solve_shot.vision.picture import Picture
from solve_shot.vision.reading import Reading
from solve_shot.vision.views import marked_view, views
from solve_shot.vision.writing.letters import Script
from solve_shot.vision.writing.tesseract import Tesseract
from solve_shot.vision.writing.tesseract_process import start_ahead

OCR_FAILED = Notice("ocr-failed", "{cause}", once=True)
SEVERAL_BOARDS = Notice(
    "several-boards", "The image shows several boards, and the largest was solved. Crop it to choose another."
)
DRAWN_AFRESH = Notice("drawn-afresh", "No {height}x{width} board was found in the image, so the board is drawn afresh.")
_ORDER = ("wheel", "wordbrain", "strands", "wordsearch", "boggle", "crossword")


def shot_of(source: Shot | Image | bytes, given: Puzzle, options: Options, lexicon: Callable[[], Lexicon]) -> Shot:
    """The image with its puzzle, which is None if it shows no game. `given` holds what the user already said."""
    if isinstance(source, Shot):
        same_game = source.puzzle and given.game in (None, source.puzzle.game)
        if not options.corners and (options.board or same_game):
            return source
        shot = Shot(source.image, source.reduction)
    else:
        shot = _decoded(source)

    start_ahead(given.language.tesseract)
    picture = Picture(np.asarray(shot.image))
    script = Script(given.language.accented, Tesseract(given.language.tesseract))
    if options.corners and options.size:
        lattice = _marked(np.array(options.corners) / shot.reduction, options.size[0], options.size[1], picture)
        readings: Iterable[Reading] = [marked_view(picture, script, lattice)]
    else:
        readings = views(picture, script)
    best = _best_guess(readings, given, partial(_any_lexicon, lexicon))
    notices = tuple(OCR_FAILED.about(cause=cause) for cause in script.tesseract.notices)
    if not best or (best[0].certainty < POSSIBLE and not given.game and not options.corners):
        return replace(shot, notices=notices)

    guess, game, reading = best
    if guess.certainty < LIKELY and not given.game:
        notices += (GAMES[game].assumed,)
    if guess.grid and reading.found and not reading.found.alone:
        notices += (SEVERAL_BOARDS,)
    grid, ring = guess.grid, guess.ring
    return replace(
        shot,
        puzzle=replace(
            guess.clues,
            game=game,
            board=Board.of(grid.rows if grid else []),
            pictured=True,
            pictured_clues=frozenset(guess.clues.given),
        ),
        grid=grid and Grid(grid.lattice.moved(reading.to_image), grid.letters),
        ring=ring and replace(ring, centres=project(reading.to_image, ring.centres)),
        notices=notices + tuple(Notice("reading", "{text}").about(text=text) for text in guess.notices),
    )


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
    same_wheel = len(typed.wheel or "") == len(read.wheel or "")
    return replace(shot, puzzle=puzzle, grid=grid, ring=shot.ring if same_wheel else None, notices=tuple(notices))


def _any_lexicon(lexicon: Callable[[], Lexicon]) -> Lexicon:
    """Reading only consults a dictionary, so the lack of one is left for the solver to report, if it needs one."""
    try:
        return lexicon()
    except InputError:
        return built_in()


def _decoded(source: Image | bytes) -> Shot:
    if not isinstance(source, Image | bytes):
        raise TypeError(f"Cannot solve a {type(source).__name__}: give a path, bytes, a Pillow image or a Puzzle.")
    try:
        return Shot(*decode(source, limits.MAX_PIXELS))
    except ImageError as error:
        raise (TooLargeError if isinstance(error, ImageTooLargeError) else InputError)(str(error)) from None


def _marked(corners: np.typing.NDArray[np.float64], height: int, width: int, picture: Picture) -> Lattice:
    edges = np.roll(corners, -1, axis=0) - corners
    following = np.roll(edges, -1, axis=0)
    clockwise = edges[:, 0] * following[:, 1] - edges[:, 1] * following[:, 0] > 4 * (height - 1) * (width - 1)
    inside = (corners >= -1) & (corners <= np.array([picture.width, picture.height]) + 1)
    if not (clockwise.all() and inside.all()):
        raise InputError("Mark the middles of the four corner cells, on the image and clockwise from the top left.")
    return Lattice.through(corners, height, width)


def _best_guess(
    readings: Iterable[Reading], given: Puzzle, lexicon: Callable[[], Lexicon]
) -> tuple[Guess, str, Reading] | None:
    best = None
    for reading in readings:
        for game in [GAMES[given.game]] if given.game else _games_for(given):
            guess = game.interpret(reading, given, lexicon)
            if guess and (not best or guess.certainty > best[0].certainty):
                best = guess, game.name, reading
            if best and best[0].certainty >= SURE:
                return best
        if best and best[0].certainty >= LIKELY:
            break
    return best


def _games_for(given: Puzzle) -> list[Game]:
    """The games that use every clue that the user gave."""
    clues = {key for game in GAMES.values() for key in _clues(game) if getattr(given, key)}
    return [game for game in map(GAMES.__getitem__, _ORDER) if clues <= _clues(game)] or list(GAMES.values())


def _clues(game: Game) -> set[str]:
    return {field.name for field in game.fields if not field.setting}
