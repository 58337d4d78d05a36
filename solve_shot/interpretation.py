"""From an image to a puzzle: each game interprets the scene, and the likeliest reading is kept."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from solve_shot.choice import chances, rules_out
from solve_shot.doubting import FEW_UNCLEAR, with_doubts
from solve_shot.games import GAMES
from solve_shot.games.game import Game
from solve_shot.games.reading import Candidate, Given
from solve_shot.options import Options
from solve_shot.puzzle import Puzzle
from solve_shot.shot import Shot
from solve_shot.solvers.board import Board
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.lexicon import Lexicon, built_in
from solve_shot.solvers.notice import Notice
from solve_shot.vision.lattice import Lattice, Matrix, project
from solve_shot.vision.looking import StoppedError
from solve_shot.vision.obscured import find_obscured
from solve_shot.vision.picture import Picture
from solve_shot.vision.restoring import restored
from solve_shot.vision.scene import HOLE, Grid, Row, Scene, SeenCell
from solve_shot.vision.views import marked_view, views
from solve_shot.vision.writing.letters import Reader
from solve_shot.vision.writing.tesseract import Tesseract
from solve_shot.vision.writing.tesseract_process import start_ahead

LIKELY = 0.8  # a game that is less likely than this is doubted, and other views of the image are tried
LIKELY_IF_UNCLEAR = 0.97  # the same, where the reading has doubts of its own or the view leaves something out
PLACED_CLUES = ("bars", "clues", "marks")  # they name cells or slots, and so hold only for a board of the same size

OCR_FAILED = Notice("ocr-failed", "{cause}", once=True)
SEVERAL_BOARDS = Notice(
    "several-boards", "The image shows several boards, and the largest was solved. Crop it to choose another."
)
ODD_BOARD = Notice("odd-board", "The board is unusual. Check that it is the right one, and whole.", doubt="edges")
DRAWN_AFRESH = Notice("drawn-afresh", "No {height}x{width} board was found in the image, so the board is drawn afresh.")


class Choice(NamedTuple):
    game: Game
    candidate: Candidate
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

    picture = picture or Picture(restored(np.asarray(shot.image)))
    reader = Reader(given.language.accented, Tesseract(given.language.tesseract))
    scenes: Iterable[Scene] = views(picture, reader, options.stop.is_set)
    try:
        if options.corners and options.size:
            lattice = _marked(np.array(options.corners) / shot.reduction, options.size[0], options.size[1], picture)
            scenes = [marked_view(picture, reader, lattice, options.stop.is_set)]
        choice = _choose(scenes, given, partial(_any_lexicon, lexicon))
        if choice and (choice.chance >= choice.no_game or given.game or options.corners):
            shot = _with_reading(shot, choice)
    except StoppedError:
        return shot
    failures = tuple(OCR_FAILED.about(cause=cause) for cause in reader.tesseract.notices)
    shot = _with_earlier_clues(replace(shot, notices=failures + shot.notices), source.puzzle)
    if shot.grid:
        shot = with_doubts(shot, shot.grid, find_obscured(picture, shot.grid.lattice), marked=bool(options.corners))
    if choice and shot.puzzle and not given.game:
        shot = replace(shot, notices=_doubts_of(choice, shot) + shot.notices)
    return shot


def candidates_of(
    scene: Scene, given: Puzzle, lexicon: Callable[[], Lexicon], *, every: bool = True
) -> dict[str, Candidate]:
    """Of the games that may be meant and find something. Unless `every`, the quick to ask may rule out the slow."""
    told, found = Given(given.given, bool(given.game), given.language, lexicon), dict[str, Candidate]()
    for game in sorted(_games_for(given), key=lambda game: (game.wordy, bool(game.sign))):
        is_open = every or not any(rules_out(name, candidate.facts, game.name) for name, candidate in found.items())
        if is_open and game.may_be_in(scene, named=told.named) and (candidate := game.interpret(scene, told)):
            found[game.name] = candidate
    return found


def _choose(scenes: Iterable[Scene], given: Puzzle, lexicon: Callable[[], Lexicon]) -> Choice | None:
    best = None
    for scene in scenes:
        candidates = candidates_of(scene, given, lexicon, every=False)
        odds = chances({name: candidate.facts for name, candidate in candidates.items()})
        for name, chance in odds.items():
            if not best or chance > best.chance:
                best = Choice(GAMES[name], candidates[name], scene, chance, 1 - sum(odds.values()))
        if best and best.no_game < 1 - (LIKELY_IF_UNCLEAR if scene.cropped else LIKELY):
            break
    return best


def _games_for(given: Puzzle) -> list[Game]:
    """The game that the user named, or those that have every clue that the user gave."""
    if given.game in GAMES:
        return [GAMES[given.game]]
    clues = given.clue_fields
    return [game for game in GAMES.values() if all(clue in game.fields for clue in clues)] or list(GAMES.values())


def _with_reading(shot: Shot, choice: Choice) -> Shot:
    """The reading's places go back from the scene to the image."""
    game, reading, scene = choice.game, choice.candidate.read(), choice.scene
    grid, to_image = reading.grid, np.eye(3) if scene.to_image is None else scene.to_image
    board = reading.board or Board.of(grid.rows if grid else [])
    read = frozenset(name for name, value in reading.clues.items() if value)
    several = bool(grid and not reading.slots and any(_is_twin(other, grid) for other in scene.boards))
    notices = (SEVERAL_BOARDS,) * several + reading.notices
    return replace(
        shot,
        puzzle=Puzzle(game.name, board, pictured=True, pictured_clues=read, **reading.clues),
        grid=grid and replace(grid, lattice=grid.lattice.moved(to_image)),
        figure=reading.figure and reading.figure.moved(to_image),
        slots=tuple(slot.moved(to_image) for slot in reading.slots),
        keys=Row(cells=tuple(reading.keys)).moved(to_image) if reading.keys else None,
        notices=shot.notices + tuple(_moved(notice, to_image) for notice in notices),
    )


def _doubts_of(choice: Choice, shot: Shot) -> tuple[Notice, ...]:
    """Where the rival is no game at all, it is often the board that was found wrongly."""
    doubts, grid = {notice.doubt for notice in shot.notices} - {None}, shot.grid
    is_unclear = "game" not in doubts and bool(doubts or (grid and len(grid.doubtful) >= FEW_UNCLEAR))
    is_assumed = choice.chance < (LIKELY_IF_UNCLEAR if is_unclear else LIKELY)
    is_odd = bool(grid) and choice.no_game > 1 - LIKELY and ODD_BOARD.doubt not in doubts and not choice.scene.marked
    return (choice.game.assumed,) * is_assumed + (ODD_BOARD,) * is_odd


def _is_twin(other: Grid, grid: Grid) -> bool:
    """Whether it is another board of letters, apart from this one."""
    lattice, letters = other.lattice, sum(cell.text.isalpha() and not cell.doubtful for cell in other.cells.values())
    apart = not grid.lattice.holds(lattice.corners).any() and not lattice.holds(grid.lattice.corners).any()
    return apart and min(lattice.height, lattice.width) >= 4 and letters > 0.7 * len(other.cells)


def _with_earlier_clues(shot: Shot, earlier: Puzzle | None) -> Shot:
    """Marking a board's corners again loses none of the clues that were read round it."""
    if not (puzzle := shot.puzzle) or not earlier or earlier.game != puzzle.game:
        return shot
    lost = {name: earlier.given[name] for name in earlier.pictured_clues & earlier.given.keys() - puzzle.given.keys()}
    if (earlier.board.height, earlier.board.width) != (puzzle.board.height, puzzle.board.width):
        lost = {name: value for name, value in lost.items() if name not in PLACED_CLUES}
    return replace(shot, puzzle=puzzle.changed(**lost, pictured_clues=puzzle.pictured_clues | lost.keys()))


def _moved(notice: Notice, to_image: Matrix) -> Notice:
    boxes = []
    for left, top, width, height in notice.data.get("boxes", ()):
        points = project(to_image, [(x, y) for x in (left, left + width) for y in (top, top + height)])
        boxes.append((*points.min(axis=0).tolist(), *np.ptp(points, axis=0).tolist()))
    return notice.about(**{**notice.data, "boxes": boxes}) if boxes else notice


def corrected(shot: Shot, typed: Puzzle) -> Shot:
    """The shot with the user's puzzle in place of the one that was read."""
    read = shot.puzzle or Puzzle()
    puzzle = replace(typed, game=typed.game or read.game, pictured=True)
    grid, board, notices = shot.grid, typed.board, []
    if grid and (grid.lattice.height, grid.lattice.width) == (board.height, board.width):
        # The cells keep what the picture shows, so that the overlay can write in what differs.
        seen = {cell: grid.cells.get(cell, SeenCell.of(HOLE)) for cell in board.tiles}
        kept = {
            c: SeenCell.of(board.tiles[c]) if s.text == HOLE else s._replace(doubtful=False) for c, s in seen.items()
        }
        grid = Grid(grid.lattice, kept).trimmed()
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
