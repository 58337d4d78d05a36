"""From an image to a puzzle: each game interprets the scene, and the likeliest reading is kept."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from solve_shot.choice import chances, rules_out
from solve_shot.games import GAMES
from solve_shot.games.game import Game
from solve_shot.games.reading import Candidate, Given
from solve_shot.options import Options
from solve_shot.puzzle import Puzzle
from solve_shot.shot import Shot
from solve_shot.solvers.board import EMPTY, Board, Cell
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
CLEAR_LETTER = 0.97
FEW_UNCLEAR, MANY_UNCLEAR = 4, 0.15  # letters, and their share
PLACED_CLUES = ("bars", "clues", "marks")  # they name cells or slots, and so hold only for a board of the same size

OCR_FAILED = Notice("ocr-failed", "{cause}", once=True)
SEVERAL_BOARDS = Notice(
    "several-boards", "The image shows several boards, and the largest was solved. Crop it to choose another."
)
EDGES = Notice(
    "edges",
    "The board may be cut off or covered at an edge. Check it, or take a new screenshot of all of it.",
    doubt="edges",
)
ILLEGIBLE = Notice("illegible", "So many letters are unclear that any may be misread. Send a sharper picture.")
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
            shot = _with_reading(shot, choice, doubted=choice.chance < LIKELY and not given.game)
    except StoppedError:
        return shot
    failures = tuple(OCR_FAILED.about(cause=cause) for cause in reader.tesseract.notices)
    shot = _with_earlier_clues(replace(shot, notices=failures + shot.notices), source.puzzle)
    return _with_what_is_hidden(shot, picture, marked=bool(options.corners))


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
        if best and best.no_game < 1 - LIKELY:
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
    game, reading, scene = choice.game, choice.candidate.read(), choice.scene
    grid, to_image = reading.grid, np.eye(3) if scene.to_image is None else scene.to_image
    board = reading.board or Board.of(grid.rows if grid else [])
    read = frozenset(name for name, value in reading.clues.items() if value)
    several = bool(grid and not reading.slots and any(_is_twin(other, grid) for other in scene.boards))
    notices = (game.assumed,) * doubted + (SEVERAL_BOARDS,) * several + reading.notices
    return replace(
        shot,
        puzzle=Puzzle(game.name, board, pictured=True, pictured_clues=read, **reading.clues),
        grid=grid and replace(grid, lattice=grid.lattice.moved(to_image)),
        figure=reading.figure and reading.figure.moved(to_image),
        slots=tuple(slot.moved(to_image) for slot in reading.slots),
        keys=Row(cells=tuple(reading.keys)).moved(to_image) if reading.keys else None,
        notices=shot.notices + tuple(_moved(notice, to_image) for notice in notices),
    )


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


def _with_what_is_hidden(shot: Shot, picture: Picture, *, marked: bool) -> Shot:
    """Whatever the game made of them, cells that cannot be seen are doubtful."""
    if not (grid := shot.grid):
        return shot
    cells, edges, has_more = find_obscured(picture, grid.lattice)
    hidden = {cell: grid.cells.get(cell, SeenCell.of(HOLE)).doubted() for cell in cells}
    edges = edges or _is_frayed(grid) or (has_more and not (shot.puzzle and GAMES[str(shot.puzzle.game)].played_rows))
    is_news = edges and not marked and all(notice.doubt != EDGES.doubt for notice in shot.notices)
    unclear = _unclear_letters(grid, hidden.keys())
    notices = shot.notices + (EDGES,) * is_news + (ILLEGIBLE,) * (len(unclear) > max(FEW_UNCLEAR, len(grid.cells) / 2))
    return replace(shot, grid=grid.changed(unclear | hidden), notices=notices)


def _unclear_letters(grid: Grid, hidden: Collection[Cell]) -> dict[Cell, SeenCell]:
    """Where many letters are in doubt, one in 25 of the rest is wrong too; on other boards, one in 10,000."""
    letters = {at: cell for at, cell in grid.cells.items() if len(cell.text) == 1 and at not in hidden}
    letters = {at: cell for at, cell in letters.items() if cell.text not in (EMPTY, HOLE)}
    if (unclear := sum(cell.doubtful for cell in letters.values())) < FEW_UNCLEAR:
        return {}
    least = np.inf if unclear >= MANY_UNCLEAR * len(letters) else CLEAR_LETTER
    return {at: cell.doubted() for at, cell in letters.items() if cell.confidence < least}


def _is_frayed(grid: Grid) -> bool:
    """Whether it is unclear, in several places along one side, if there is a cell."""
    unclear = grid.each(lambda cell: cell.doubtful and cell.text in (EMPTY, HOLE))
    return any(np.rot90(unclear, turns)[0].sum() > 1 for turns in range(4))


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
